"""The exercises on searches."""

from collections.abc import Iterator
from itertools import product
from random import Random
from types import SimpleNamespace
from typing import Any

from fifteen.datasets import boards_at_distance, scramble
from fifteen.deepening import ida_star
from fifteen.exercises.catalogue import add
from fifteen.exercises.road_maps import RoadMap, random_maps
from fifteen.exercises.searches import for_search
from fifteen.grids import Grid
from fifteen.heuristics import manhattan, misplaced
from fifteen.problem import admissible, zero
from fifteen.puzzle import Puzzle
from fifteen.search import astar, bfs, dfs, greedy, uniform_cost

Problems = Iterator[Any]
UNSOLVABLE = [Puzzle("2 1/3 0"), Puzzle("2 1 3/4 5 0")]
#: Without re-parenting, A* goes wrong on the first of these.
ON_3X3 = [Puzzle("1 2 3/7 0 8/5 6 4"), Puzzle("2 4 3/1 0 5/7 8 6")]
#: Each town has one way in, so only the priority can be at fault.
TREES = [
    RoadMap.parse("SG1"),
    RoadMap.parse("SC9 SA1 AB1 BG1"),
    RoadMap.parse("SC1 SA1 AG1", C=9),
    RoadMap.parse("SC5 SA1 AB1 BG2", A=3, B=2),
    RoadMap.parse("SA2 AB2 BC2 SD5 DG5"),
    RoadMap.parse("SA1 SB1000 AG1000", A=998),
    RoadMap.parse("SA1 SB1000 BG1", A=1000),
    RoadMap.parse("SA0.75 SB0.5 SC0.25 AG0.5"),
]
#: Each has a second way to a town, and asks one more thing than those before it.
DETOURS = [
    RoadMap.parse("SB5 SA1 AB1 BG1"),
    RoadMap.parse("SG5 SA1 AG1"),
    RoadMap.parse("SB5 SA1 AB1 BG1 SC3 CG2"),
    RoadMap.parse("SA3 AB3 BG3 SB8 SG10", S=9, A=6),
    RoadMap.parse("SB1 SA0 AB0 BG0"),
    RoadMap.parse("SA1 SB4 AB1 BG3", A=4),
    RoadMap.parse("SG2001 SA1 AG1999", A=1999),
    RoadMap.parse("SB1001 SA500 AB500 BG1"),
]
#: Very many paths lead to each cell, so a search that follows them all explodes.
FIELD = Grid(["." * 12, *["." * 10 + "#."] * 9, "." + "#" * 10 + ".", "." * 12], (2, 2), (11, 11))
#: These find a cap on the depth, or on the number of expansions.
CORRIDOR, HARDEST = Grid(["." * 301], (0, 0), (0, 300)), Puzzle("8 6 7/2 5 4/3 0 1")
BUSH = SimpleNamespace(
    start=(),
    goal=(4, 0, 0, 0, 0, 0),  # in the middle, from whichever side it is searched
    successors=lambda s: [(m, (*s, n), 1) for n, m in enumerate("ABCDEFGH") if len(s) < 6],
)


def _small_boards(seed: int, farthest: int = 21) -> Problems:
    """From the smallest up, with an unusual goal now and then."""
    yield Puzzle("1 2/0 3")
    for shape, most in ((2, 2), 6), ((2, 3), farthest):
        for distance, goal in product(range(most + 1), ("blank-last", "snail")):
            for board in boards_at_distance(shape, distance, 1, goal=goal, seed=seed):
                yield Puzzle(board, goal)


def _boards(seed: int, farthest: int = 21) -> Problems:
    yield from [*_small_boards(seed, farthest), *ON_3X3]
    yield from (Puzzle(scramble(shape, 6, seed=seed)) for shape in [(3, 2), (3, 3), (4, 4)])


def _road_maps(seed: int, cycles: bool) -> Problems:
    random = Random(seed)
    maps = [*TREES, *DETOURS, *random_maps(random, 200, cycles)]
    if cycles:
        maps += [RoadMap.parse("SA1 AB1 BS1 GA1"), RoadMap.parse("SA0 AS0 AG1")]
        maps += random_maps(random, 30, cycles, among="ABCDEFHIJK")
    return ((problem, admissible(estimates)) for problem, estimates in maps)


def my_bfs(problem: Any) -> Any:
    from collections import deque

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    frontier = deque([Node(problem.start)])
    reached = {problem.start}
    while frontier:
        node = frontier.popleft()
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]  # the root has no move
        for move, state, _ in problem.successors(node.state):
            if state not in reached:
                reached.add(state)
                frontier.append(Node(state, node, move))
    return None


def _for_bfs(seed: int) -> Problems:
    # On boards and fields, no move joins two states of one layer.
    triangles = map(RoadMap.parse, ["SA1 SB1 AB1 BG1", "SB1 SA1 AB1 BG1"])
    yield from [*_boards(seed), *UNSOLVABLE, *triangles, FIELD, CORRIDOR, HARDEST]


hints = [
    "Keep a `collections.deque` of nodes, and a set of the states that you have reached.",
    "`append` adds at the back, and `popleft` takes from the front.",
    "Add a state to the set when you put it in the queue, so that it never goes in twice.",
    "`Node(state, parent, move)` is in `fifteen.frontier`. At the goal, `node.path()` lists the "
    "nodes from the root.",
]
add("bfs", my_bfs, for_search(bfs, _for_bfs, hints=hints))


def my_dfs(problem: Any) -> Any:
    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    stack = [Node(problem.start)]
    expanded = set()
    while stack:
        node = stack.pop()
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]
        if node.state not in expanded:  # a newer node may have got to this state first
            expanded.add(node.state)
            for move, state, _ in problem.successors(node.state):
                stack.append(Node(state, node, move))
    return None


def _for_dfs(seed: int) -> Problems:
    yield from [*TREES, *DETOURS, *random_maps(Random(seed), 50, cycles=True)]
    yield from [*_small_boards(seed), *UNSOLVABLE, FIELD, CORRIDOR, BUSH]


hints = [
    "Begin with your BFS, and take the newest node: a list's `pop()` gives what `append` added "
    "last.",
    "Skip a node whose state has been expanded, or the search will go round a loop for ever.",
]
add("dfs", my_dfs, for_search(dfs, _for_dfs, hints=hints))


def my_greedy(problem: Any, h: Any) -> Any:
    from heapq import heappop, heappush
    from itertools import count

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test
    arrivals = count()  # settles every tie, so that the heap never compares two nodes
    frontier = [(h(problem.start, goal), next(arrivals), Node(problem.start))]
    reached = {problem.start}
    while frontier:
        _, _, node = heappop(frontier)
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]
        for move, state, _ in problem.successors(node.state):
            if state not in reached:
                reached.add(state)
                child = Node(state, node, move)
                heappush(frontier, (h(state, goal), next(arrivals), child))
    return None


def _for_greedy(seed: int) -> Problems:
    yield from product([*_boards(seed), *UNSOLVABLE], (misplaced, manhattan))
    yield from [FIELD, CORRIDOR, (Puzzle("4 1 2/6 0 3/7 5 8"), misplaced), (BUSH, zero)]


hints = [
    "Begin with your BFS, and change only the frontier.",
    "`heapq.heappush` and `heapq.heappop` keep a list of tuples so that the smallest comes out "
    "first.",
    "Push `(h(state, problem.goal), number, node)`, where the number goes up each time.",
]
add("greedy", my_greedy, for_search(greedy, _for_greedy, hints=hints))


def my_uniform_cost(problem: Any) -> Any:
    from heapq import heappop, heappush

    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    pushes = 0  # settles every tie, so that the heap never compares two states
    frontier: Any = [(0, pushes, problem.start, [])]
    best = {problem.start: 0}
    while frontier:
        g, _, state, moves = heappop(frontier)
        if g > best[state]:
            continue  # an old entry: a cheaper path has been found since
        if is_goal(state):
            return moves
        for move, after, cost in problem.successors(state):
            if after not in best or g + cost < best[after]:
                best[after] = g + cost
                pushes += 1
                heappush(frontier, (g + cost, pushes, after, [*moves, move]))
    return None


def _for_cheapest(seed: int) -> Problems:
    yield from [*_road_maps(seed, cycles=True), *_boards(seed), *UNSOLVABLE]
    yield from [FIELD, CORRIDOR, (HARDEST, misplaced)]


hints = [
    "Push `(0, 0, problem.start, [])`, and keep `best = {problem.start: 0}`.",
    "For each successor, add its cost to g. If `after` is not in `best`, or this is lower than "
    "`best[after]`, note it there and push an entry.",
    "Stop when the goal is *popped*, and not when it is pushed.",
]
add("uniform_cost", my_uniform_cost, for_search(uniform_cost, _for_cheapest, hints=hints))


def my_astar(problem: Any, h: Any) -> Any:
    from heapq import heappop, heappush

    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test
    pushes = 0  # settles every tie, so that the heap never compares two states
    frontier: Any = [(h(problem.start, goal), pushes, 0, problem.start, [])]
    best = {problem.start: 0}
    while frontier:
        _, _, g, state, moves = heappop(frontier)
        if g > best[state]:
            continue  # an old entry: a cheaper path has been found since
        if is_goal(state):
            return moves
        for move, after, cost in problem.successors(state):
            if after not in best or g + cost < best[after]:  # new, or else re-parented
                best[after] = g + cost
                pushes += 1
                f = g + cost + h(after, goal)
                heappush(frontier, (f, pushes, g + cost, after, [*moves, move]))
    return None


hints = [
    "Copy your uniform-cost search, and let an entry be `(f, number, g, state, moves)`.",
    "f only orders the heap. Add the costs to g, and keep g in the dictionary.",
    "When a known state is reached with a lower g, note that g and push it again, with its new "
    "moves. That re-parents it, even if it has been expanded.",
    "Stop when the goal is *popped*, and not when it is pushed.",
]
add("astar", my_astar, for_search(astar, _for_cheapest, hints=hints))


def my_ida_star(problem: Any, h: Any) -> Any:
    from math import inf

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test

    def depth_first(node: Any, bound: float) -> Any:
        """A goal's node within the bound, or else the lowest f beyond it."""
        f = node.g + h(node.state, goal)
        if f > bound:
            return f
        if is_goal(node.state):
            return node
        lowest = inf
        for move, state, cost in problem.successors(node.state):
            # Only the present path is avoided. Other paths to the state must get their turn.
            if all(state != above.state for above in node.path()):
                found = depth_first(Node(state, node, move, node.g + cost), bound)
                if isinstance(found, Node):
                    return found
                lowest = min(lowest, found)
        return lowest

    bound = h(problem.start, goal)
    while bound < inf:
        found = depth_first(Node(problem.start), bound)
        if isinstance(found, Node):
            return [step.move for step in found.path()[1:]]
        bound = found
    return None


def _for_ida_star(seed: int) -> Problems:
    yield from [*_road_maps(seed, cycles=False), *_boards(seed, farthest=8)]
    yield SimpleNamespace(start=0, goal=110, successors=lambda n: [("R", n + 1, 1)])  # a long way


hints = [
    "Write a recursive helper that takes the path so far and its g, and turns back when g + h is "
    "above the bound.",
    "Collect the values of f at which it turns back. The lowest is the next bound.",
    "You may skip a child that is on the present path, or that this iteration has already reached "
    "with a g no higher; but never one merely because it was visited.",
]
add("ida_star", my_ida_star, for_search(ida_star, _for_ida_star, hints=hints))
