"""What each exercise asks for, written afresh. An oracle raises if the function is wrong.

They share no judge, case or reading of a trace with the package. They use only its Board, and
for a learner's problem its Grid and one search.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations, product
from math import dist, inf, isclose
from random import Random
from types import SimpleNamespace
from typing import Any

import networkx as nx

from fifteen import Board, uniform_cost
from fifteen.grids import Grid

SHAPES = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 4), (4, 3), (4, 4), (2, 5), (5, 5)]
STEPS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}
Function = Callable[..., Any]


@cache
def pairs_of_boards() -> list[tuple[Board, Board]]:
    random, pairs = Random(15), []
    for (rows, cols), _ in product(SHAPES, range(100)):
        one, two = (random.sample(range(rows * cols), rows * cols) for _ in range(2))
        pairs.append((Board(one, (rows, cols)), Board(two, (rows, cols))))
    return pairs


def places(board: Board) -> dict[int, tuple[int, int]]:
    return {tile: divmod(cell, board.cols) for cell, tile in enumerate(board)}


def slides(board: Board) -> Iterator[tuple[str, tuple[int, ...]]]:
    row, col = places(board)[0]
    for (move, (down, right)), (tile, place) in product(STEPS.items(), places(board).items()):
        if place == (row + down, col + right):
            yield move, tuple({0: tile, tile: 0}.get(each, each) for each in board)


def distances_home(board: Board, goal: Board) -> list[int]:
    """For the blank, and then for each tile."""
    now, home = places(board), places(goal)
    return [abs(now[t][0] - home[t][0]) + abs(now[t][1] - home[t][1]) for t in range(len(board))]


def manhattan(board: Board, goal: Board) -> int:
    return sum(distances_home(board, goal)[1:])


def misplaced(board: Board, goal: Board) -> int:
    return sum(map(bool, distances_home(board, goal)[1:]))


def solvable(board: Board, goal: Board) -> bool:
    swaps = sum(a > b for a, b in combinations(map(goal.index, board), 2))
    return swaps % 2 == distances_home(board, goal)[0] % 2


def linear_conflict(board: Board, goal: Board) -> int:
    now, home, leavers = places(board), places(goal), 0
    for axis, line in product((0, 1), range(max(board.shape))):
        homes = [home[t] for t in board if t and now[t][axis] == home[t][axis] == line]
        subsets = (some for size in range(len(homes) + 1) for some in combinations(homes, size))
        leavers += len(homes) - max(len(some) for some in subsets if list(some) == sorted(some))
    return manhattan(board, goal) + 2 * leavers


def agrees_with(right: Function) -> Function:
    def oracle(function: Function) -> None:
        for board, goal in pairs_of_boards():
            assert function(board, goal) == right(board, goal)

    return oracle


def successors(function: Function) -> None:
    for board, _ in pairs_of_boards():
        found = [(move, tuple(tiles)) for move, tiles in function(tuple(board), board.cols)]
        assert sorted(found) == sorted(slides(board))


def distinct(function: Function) -> None:
    boards = [board for board, _ in pairs_of_boards()[:100]]
    assert function(boards) == len({str(board) for board in boards})


def inversions(function: Function) -> None:
    for board, _ in pairs_of_boards():
        assert function(board) == sum(a > b > 0 for a, b in combinations(board, 2))


@cache
def state_space(goal: Board) -> nx.DiGraph:
    graph, boards = nx.DiGraph(), [goal]
    for board in boards:
        for move, tiles in slides(board):
            if (after := Board(tiles, goal.shape)) not in graph:
                boards.append(after)
            graph.add_edge(board, after, move=move, weight=1)
    return graph


@cache
def all_3x3() -> list[tuple[Board, int, int]]:
    goal = Board([1, 2, 3, 4, 5, 6, 7, 8, 0])
    distances = nx.single_source_shortest_path_length(state_space(goal), goal)
    return [(board, manhattan(board, goal), distance) for board, distance in distances.items()]


def better_heuristic(function: Function) -> None:
    goal, gain = all_3x3()[0][0], 0
    for board, floor, distance in all_3x3():
        h = function(board, goal)
        assert floor <= h <= distance
        gain += h - floor
    assert gain


def pattern_database(function: Function) -> None:
    for order, shape, tiles in [
        ([1, 2, 3, 4, 5, 0], (2, 3), (3, 5)),
        ([3, 0, 1, 5, 2, 4], (3, 2), (5, 3, 1)),
        ([7, 1, 2, 3, 4, 0, 6, 5], (4, 2), (6, 2, 3, 4)),
    ]:
        goal, table = Board(order, shape), {}

        def cost(before: Board, after: Board, _edge: object, tiles: object = tiles) -> int:
            return int(after[before.blank] in tiles)

        distances = nx.single_source_dijkstra_path_length(state_space(goal), goal, weight=cost)
        for board, moves in distances.items():
            table.setdefault(tuple(map(board.index, tiles)), moves)
        assert function(goal, tiles) == table


def fair_ratio(function: Function) -> None:
    random = Random(15)
    for _ in range(100):
        both = [(random.randint(1, 99), random.randint(1, 99)) for _ in range(3)]
        first, second = map(list, zip(*both, (None, 7), (5, None), (None, None), strict=True))
        assert isclose(function(first, second), sum(first[:3]) / sum(second[:3]))


def ratio_bound(function: Function) -> None:
    random = Random(15)
    for _ in range(100):
        a, b, c, d = (random.randint(1, 99) for _ in range(4))
        assert isclose(function([a, None, None], [b, c, d], 150), (a + 300) / (b + c + d))
        assert isclose(function([a, b], [c, d], 150), (a + b) / (c + d))
        assert function([a, b], [None, d], 150) == function([None, b], [c, None], 150) == 0


def searched(function: Function, graph: nx.DiGraph, start: Any, goal: Any, *h: Function) -> Any:
    """The states that were expanded and the solution's cost, which is inf if there is none."""
    expanded = []

    def noting(state: Any) -> list[Any]:
        expanded.append(state)
        assert len(expanded) < 20_000
        return [(edge["move"], to, edge["weight"]) for to, edge in graph[state].items()]

    moves = function(SimpleNamespace(start=start, goal=goal, successors=noting), *h)
    if moves is None:
        assert goal not in graph or not nx.has_path(graph, start, goal)
        return expanded, inf
    assert isinstance(moves, list)
    state, cost = start, 0
    for move in moves:
        (to,) = (to for to, edge in graph[state].items() if edge["move"] == move)
        state, cost = to, cost + graph[state][to]["weight"]
    assert state == goal and goal not in expanded
    return expanded, cost


def takes_the_lowest(graph: nx.DiGraph, start: Any, expanded: list[Any], rank: Function) -> None:
    g, waiting = {start: 0}, {start}
    for state in expanded:
        if state in waiting:
            assert rank(g[state], state) == min(rank(g[other], other) for other in waiting)
        waiting.discard(state)
        for to, edge in graph[state].items():
            known, offer = g.get(to, inf), g[state] + edge["weight"]
            if known == inf or rank(offer, to) < rank(known, to):
                g[to] = offer
                waiting.add(to)


@cache
def puzzles() -> list[tuple[nx.DiGraph, Board, Board]]:
    random, found = Random(15), []
    for goal in Board([1, 2, 3, 0]), Board([0, 1, 2, 3]), Board([4, 0, 2, 5, 1, 3], (3, 2)):
        graph = state_space(goal)
        found += [(graph, start, goal) for start in [goal, *random.sample(list(graph), 12)]]
    return [*found, (found[0][0], found[0][1], Board([2, 1, 3, 0]))]


@cache
def maps() -> list[tuple[nx.DiGraph, Function, float]]:
    """Graphs from 0 to 7, each with an admissible heuristic and the least cost."""
    random, found = Random(15), []
    for seed in range(1500):
        graph = nx.gnp_random_graph(8, 0.35, seed=seed, directed=True)
        for tail, head, edge in graph.edges(data=True):
            edge.update(
                move=f"{tail} to {head}", weight=random.randint(1, 8 * abs(head - tail)) / 2
            )
        left = nx.single_source_dijkstra_path_length(graph.reverse(), 7)
        h = {town: random.randint(0, 4) / 4 * left.get(town, 9) for town in graph}
        estimate = lambda town, goal, h=h: {7: h}[goal][town]  # noqa: E731
        found.append((graph, estimate, left.get(0, inf)))
    return found


def bfs(function: Function) -> None:
    for graph, start, goal in puzzles():
        expanded, cost = searched(function, graph, start, goal)
        assert cost == inf or cost == nx.shortest_path_length(graph, start, goal)
        takes_the_lowest(graph, start, expanded, lambda g, state: g)


def dfs(function: Function) -> None:
    """Each state is a successor of the latest one that still has a successor to try."""
    problems = [*puzzles(), *((graph, 0, 7) for graph, _, _ in maps()[:300])]
    for graph, start, goal in problems:
        done: list[Any] = []
        for state in dict.fromkeys(searched(function, graph, start, goal)[0]):
            untried = (set(graph[each]).difference(done) for each in reversed(done))
            assert state in next(filter(None, untried), {start})
            done.append(state)


def does_not_explode(function: Function, *h: Function) -> None:
    """On an open field, where very many paths tie."""
    field = nx.grid_2d_graph(8, 8).to_directed()
    for _, head, edge in field.edges(data=True):
        edge.update(move=head, weight=1)
    assert len(searched(function, field, (0, 0), (7, 7), *h)[0]) < 4 * len(field)


def cheapest_first(function: Function) -> None:
    does_not_explode(function)
    for graph, _, best in maps():
        expanded, cost = searched(function, graph, 0, 7)
        assert cost == best
        takes_the_lowest(graph, 0, expanded, lambda g, town: g)


def greedy(function: Function) -> None:
    for (graph, start, goal), h in product(puzzles(), (misplaced, manhattan)):
        expanded, _ = searched(function, graph, start, goal, h)
        takes_the_lowest(graph, start, expanded, lambda g, s, h=h, goal=goal: h(s, goal))


def astar(function: Function) -> None:
    does_not_explode(function, lambda cell, goal: 0)
    for graph, h, best in maps():
        expanded, cost = searched(function, graph, 0, 7, h)
        assert cost == best
        takes_the_lowest(graph, 0, expanded, lambda g, town, h=h: g + h(town, 7))


def ida_star(function: Function) -> None:
    """All iterations but the last must expand just the towns that the bound lets in."""
    for whole, h, _ in maps():
        graph = nx.DiGraph(whole.edge_subgraph([(a, b) for a, b in whole.edges if a < b]))
        if not (0 in graph and 7 in graph and nx.has_path(graph, 0, 7)):
            continue
        expanded, cost = searched(function, graph, 0, 7, h)
        assert cost == nx.dijkstra_path_length(graph, 0, 7)
        paths = [(0, 0, h(0, 7))]  # a town, g, and the highest f on the way
        for town, g, peak in paths:
            for to, edge in graph[town].items():
                paths.append((to, g + edge["weight"], max(peak, g + edge["weight"] + h(to, 7))))
        bounds = sorted({peak for _, _, peak in paths if peak <= cost})
        iterations: list[set[int]] = []
        for town in expanded:
            iterations += [set()] if town == 0 else []
            iterations[-1].add(town)
        for bound, towns in zip(bounds, iterations, strict=True):
            within = {town for town, _, peak in paths if peak <= bound}
            assert towns <= within if bound == cost else towns == within
    for graph, start, goal in puzzles()[:26]:
        best = nx.shortest_path_length(graph, start, goal)
        assert searched(function, graph, start, goal, manhattan)[1] == best


def game(random: Random, turn: int, height: int) -> Any:
    branches = random.randint(1, 3) if height and random.random() < 0.9 else 0
    children = [game(random, 1 - turn, height - 1) for _ in range(branches)]
    return SimpleNamespace(
        value=random.uniform(-1e6, 1e6),
        turn=turn,
        outcome=None if children else "over",
        moves=lambda: list(range(branches)),
        play=children.__getitem__,
    )


def negamax(position: Any, depth: int, low: float, high: float, seen: list[float]) -> float:
    if depth == 0 or position.outcome:
        seen.append(position.value)
        return position.value * (1 - 2 * position.turn)
    for move in position.moves():
        if low < high:
            low = max(low, -negamax(position.play(move), depth - 1, -high, -low, seen))
    return low


def alpha_beta(function: Function) -> None:
    random = Random(15)
    for turn, depth, _ in product((0, 1), range(6), range(60)):
        root, needed, seen = game(random, turn, 5), [], set()
        value = negamax(root, depth, -inf, inf, needed) * (1 - 2 * turn)
        assert function(root, depth, lambda at, seen=seen: seen.add(at.value) or at.value) == value
        assert seen <= set(needed)


def keys(function: Function) -> None:
    """The cheapest route, against networkx on every (cell, set of keys)."""
    walled_off = Grid(["....#."] * 5, (0, 0), (0, 5))  # where a state that holds too much explodes
    assert uniform_cost(function(walled_off, {}), max_nodes=30_000).status == "unsolvable"
    random = Random(15)
    for _ in range(150):
        rows = ["".join(random.choices(".#3", (6, 2, 1), k=5)) for _ in range(3)]
        cells = [(r, c) for r, c in product(range(3), range(5)) if rows[r][c] != "#"]
        if len(cells) < 6:
            continue
        start, goal, *places = random.sample(cells, 6)
        doors, graph = dict([places[:2], places[2:]]), nx.DiGraph()
        for a, b, has in product(cells, cells, product((False, True), repeat=2)):
            is_open = b not in doors or has[[*doors].index(b)]
            if dist(a, b) == 1 and is_open:
                then = tuple(had or key == b for had, key in zip(has, doors.values(), strict=True))
                graph.add_edge((a, has), (b, then), weight=3 if rows[b[0]][b[1]] == "3" else 1)
        graph.add_node(root := (start, (False, False)))
        costs = nx.single_source_dijkstra_path_length(graph, root)
        best = min((cost for (cell, _), cost in costs.items() if cell == goal), default=None)
        result = uniform_cost(function(Grid(rows, start, goal), doors), max_nodes=30_000)
        assert result.status != "limit" and result.cost == best
        assert isinstance(result.moves or "", str)


def pancakes(function: Function) -> None:
    for height in range(2, 8):
        goal, graph = tuple(range(1, height + 1)), nx.Graph()
        for stack, n in product(permutations(goal), range(2, height + 1)):
            graph.add_edge(stack, (*reversed(stack[:n]), *stack[n:]))
        distances = nx.shortest_path_length(graph, goal)
        assert all(0 <= function(stack, goal) <= moves for stack, moves in distances.items())
    assert any(function(stack, goal) for stack in distances)


ORACLES = {
    "successors": successors,
    "distinct": distinct,
    "inversions": inversions,
    "solvable": agrees_with(solvable),
    "bfs": bfs,
    "dfs": dfs,
    "uniform_cost": cheapest_first,
    "misplaced": agrees_with(misplaced),
    "greedy": greedy,
    "manhattan": agrees_with(manhattan),
    "astar": astar,
    "linear_conflict": agrees_with(linear_conflict),
    "better_heuristic": better_heuristic,
    "ida_star": ida_star,
    "pattern_database": pattern_database,
    "fair_ratio": fair_ratio,
    "ratio_bound": ratio_bound,
    "alpha_beta": alpha_beta,
    "keys": keys,
    "pancakes": pancakes,
}
