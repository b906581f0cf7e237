from collections import deque
from itertools import combinations

import networkx as nx
import pytest
from oracles import STEPS, distances, slide, solves

from fifteen import (
    Board,
    GraphProblem,
    HeuristicError,
    OptionError,
    Puzzle,
    additive_patterns,
    audit,
    draw,
    goal_board,
    ida_star,
    linear_conflict,
    manhattan,
    misplaced,
    random_boards,
    uniform_cost,
    walking_distance,
)
from fifteen.datasets import korf100
from fifteen.heuristics.conflicts import lines_of
from fifteen.heuristics.patterns import PatternDatabase
from fifteen.heuristics.walking import moves_to_sort


@pytest.mark.parametrize(
    ("shape", "goal"), [((2, 3), "snail"), ((3, 2), "4 0/1 5/3 2"), ((2, 4), "blank-first")]
)
@pytest.mark.parametrize(
    "h", [linear_conflict, walking_distance, additive_patterns([1, 2], [3, 4, 5])]
)
def test_never_above_the_true_distance(h, shape, goal):
    goal = goal_board(shape, goal)
    assert all(0 <= h(Board(t, shape), goal) <= d for t, d in distances(goal).items())


@pytest.mark.parametrize("h", [linear_conflict, walking_distance])
def test_the_audit_of_3x3(h):
    report = audit(h, against=[misplaced, manhattan])
    assert report.admissible and report.consistent and report.boards == 181_440
    assert report.dominates == ["misplaced", "manhattan"]
    assert round(report.mean_distance, 3) == 21.972 and report.errors.total() == 181_440


def test_linear_conflict_counts_tiles_and_not_pairs():
    for text, extra in ("3 1 2/4 5 0", 2), ("2 1 4 3/5 6 7 0", 4), ("3 2 1/4 5 0", 4):
        board = Board.parse(text)
        goal = goal_board(board.shape)
        assert linear_conflict(board, goal) - manhattan(board, goal) == extra


def test_the_audit_finds_the_shipped_mistakes():
    def every_pair(board, goal):
        pairs = sum(a > b for line in lines_of(board, goal) for a, b in combinations(line, 2))
        return manhattan(board, goal) + 2 * pairs

    report = audit(every_pair, against=[])
    assert report.inadmissible_boards == 7 and not report.consistent
    assert list(report.inadmissible_example) == ["h = 28, distance 26"]
    blank = audit(lambda b, goal: sum(x != y for x, y in zip(b, goal, strict=True)), against=[])
    assert blank.inadmissible_boards == 78 and "h = 2, distance 1" in blank._repr_html_()


def test_the_audit_tells_admissible_from_consistent():
    report = audit(lambda b, goal: manhattan(b, goal) * (b.blank % 2), (2, 3))
    assert report.admissible and not report.consistent and report.dominates == []
    with pytest.raises(HeuristicError, match=r"On 1 2 3/4 5 0.*KeyError"):
        audit(lambda board, goal: {}[1], (2, 3))


def test_the_sizes_of_the_walking_tables():
    assert [len(moves_to_sort(goal_board((n, n)), 0)) for n in (3, 4)] == [105, 24_964]
    with pytest.raises(OptionError, match="5x5"):
        walking_distance(goal_board((5, 5)), goal_board((5, 5)))


@pytest.mark.parametrize("goal", ["blank-last", "snail"])
def test_a_pattern_database_against_a_search_that_moves_the_blank(goal):
    goal, tiles = goal_board((3, 3), goal), (2, 4, 7)
    start = tuple(t if t in (0, *tiles) else -1 for t in goal)
    cost, queue, expected = {start: 0}, deque([start]), {}
    while queue:
        state = queue.popleft()
        for move in STEPS:
            (row, col), (down, right) = divmod(state.index(0), 3), STEPS[move]
            if slide(tuple(1 + i if t else 0 for i, t in enumerate(state)), 3, move):
                after, cell = list(state), (row + down) * 3 + col + right
                after[row * 3 + col], after[cell] = state[cell], 0
                if cost[state] + (state[cell] > 0) < cost.get(tuple(after), 99):
                    cost[tuple(after)] = cost[state] + (state[cell] > 0)
                    queue.append(tuple(after))
    for state, moves in cost.items():
        cells = tuple(map(state.index, tiles))
        expected[cells] = min(moves, expected.get(cells, 99))
    assert PatternDatabase(goal, tiles).table == expected


def test_patterns_may_not_overlap():
    with pytest.raises(OptionError, match="tile 2"):
        additive_patterns([1, 2], [2, 3])


def test_ida_star_is_optimal():
    truth = distances(goal_board((3, 3)))
    for board in [Board.parse("3 1 4/0 2 6/8 5 7"), *random_boards((3, 3), 40, seed=2)]:
        result = ida_star(Puzzle(board), manhattan)
        assert result.length == truth[tuple(board)] and solves(Puzzle(board), result.moves)


def test_ida_star_on_weighted_graphs():
    for seed in range(30):
        graph = nx.connected_watts_strogatz_graph(9, 4, 0.4, seed=seed)
        nx.set_edge_attributes(
            graph, {(a, b): 2 + (a * b + seed) % 7 for a, b in graph.edges}, "weight"
        )
        problem = GraphProblem(graph, 0, 5)
        assert ida_star(problem, lambda *_: 0).cost == uniform_cost(problem).cost


def test_ida_star_counts_as_korf_did_and_keeps_to_its_budget():
    assert ida_star(korf100()["12"], manhattan).generated == 546_344
    result = ida_star(korf100()["1"], manhattan, max_nodes=1000)
    assert (result.status, result.generated) == ("limit", 1000) and 41 < result.lower_bound < 57


def test_ida_star_survives_a_board_deeper_than_the_call_stack():
    path = GraphProblem(nx.path_graph(5000), 0, 4999)
    assert ida_star(path, lambda node, goal: goal - node).status == "limit"


def test_drawings():
    for h in misplaced, manhattan, linear_conflict, walking_distance:
        assert h.__name__ in draw.heuristic("3 1 2/7 0 6/8 5 4", h).alt
    puzzle = Puzzle("1 6 5/4 2 0/7 3 8")
    counts = draw.contours(puzzle, manhattan).alt.split(" of ")[1].split(" expanded")[0]
    assert sum(map(int, counts.split(","))) == ida_star(puzzle, manhattan).expanded
