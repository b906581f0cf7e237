"""What chapters 06 to 09 claim, and no cell beside the claim computes."""

import tracemalloc
from itertools import pairwise
from math import inf
from statistics import mean

import build
import pytest
from oracles import distances

from fifteen import (
    Board,
    Puzzle,
    additive_patterns,
    astar,
    boards_at_distance,
    distance_table,
    engine,
    experiments,
    goal_board,
    ida_star,
    linear_conflict,
    manhattan,
    misplaced,
    random_boards,
    walking_distance,
)
from fifteen.datasets import korf100
from fifteen.deepening import deepen
from fifteen.draw.estimates import sorting_moves
from fifteen.heuristics import BUILT_IN, dial
from fifteen.heuristics.combined import larger
from fifteen.heuristics.conflicts import lines_of
from fifteen.heuristics.patterns import PatternDatabase
from fifteen.heuristics.walking import ROWS
from fifteen.search import explore
from fifteen.ugolki import best_move, look_ahead, play_game
from fifteen.ugolki.players import LEVELS

GOAL = goal_board((3, 3))
WALL = Puzzle(random_boards((4, 4), 1, seed=5)[0])


def test_06_the_two_boards():
    first, second = Board.parse("3 1 2/7 0 6/8 5 4"), Board.parse("1 5 2/4 3 6/7 8 0")
    assert next(lines_of(first, GOAL)) == (2, 0, 1)
    assert manhattan(first, GOAL) == walking_distance(first, GOAL) < linear_conflict(first, GOAL)
    assert linear_conflict(second, GOAL) < walking_distance(second, GOAL) == 6
    assert distance_table((3, 3))[second] == 6
    assert [tile for _, tile in sorting_moves(second, GOAL, ROWS)] == [6, 5, 3, 6, 0]


def test_06_even_errors_and_the_score_of_linear_conflict():
    table = distance_table((3, 3))
    totals = {}
    for h in manhattan, linear_conflict, walking_distance:
        errors = [distance - h(board, GOAL) for board, distance in table.items()]
        assert not any(error % 2 for error in errors)
        totals[h] = sum(errors)
    assert round(100 * (1 - totals[linear_conflict] / totals[manhattan])) == 14
    assert (1 - 7 / len(table)) ** 1000 > 0.95


def test_06_and_08_neither_rival_leads():
    def gaps(count):
        puzzles = map(Puzzle, boards_at_distance((3, 3), 20, count, seed=1))
        return [
            astar(p, walking_distance).expanded - astar(p, linear_conflict).expanded
            for p in puzzles
        ]

    assert sum(gaps(6)) > 0
    hundred = gaps(100)
    assert sum(gap > 0 for gap in hundred) == sum(gap < 0 for gap in hundred) == 50
    runs = experiments.recorded("accuracy")
    rivals = runs[runs.heuristic.isin(["linear-conflict", "walking-distance"])]
    walking = experiments.summary(rivals).iloc[1]
    assert walking.geometric_ratio_low < 1 < walking.geometric_ratio_high


def test_10_weights_on_ninety_journeys():
    runs = experiments.recorded("maps").query("algorithm == 'astar'")
    means = runs.groupby(["reopen", "weight"])[["expanded", "cost"]].mean()
    closed, reopening = means.loc[False], means.loc[True].drop(1)
    assert runs.name.nunique() == 90 and closed.expanded.is_monotonic_decreasing
    assert (closed.expanded < reopening.expanded).all()
    assert (closed.cost / reopening.cost).between(1, 1.015).all()
    assert reopening.expanded[1.5] > 0.95 * reopening.expanded[1.2]
    two = runs[runs.weight == 2]
    reopened = two.groupby("board_set").reopened.sum()
    assert reopened["rooms.map.scen"] > 0.9 * reopened.sum()
    assert round((two.cost / two.optimal_cost).mean(), 2) == 1.05


def test_06_and_08_on_3x3_a_modest_weight_buys_most():
    puzzles = [Puzzle(board) for board in random_boards((3, 3), 30, seed=1)]
    runs = {w: [astar(puzzle, weight=w) for puzzle in puzzles] for w in (1, 2, 5)}
    work = {w: mean(run.expanded for run in runs[w]) for w in runs}
    length = {w: mean(run.length for run in runs[w]) for w in runs}
    assert work[1] - work[2] > (work[1] - work[5]) / 2 and length[2] - length[1] < 3
    recorded = experiments.recorded("weights").groupby("search", sort=False).expanded.mean()
    saved = recorded.iloc[0] - recorded
    share = saved["weighted A* (w = 2) with manhattan"] / saved["greedy with manhattan"]
    assert share == pytest.approx(2 / 3, abs=0.02)


def test_06_and_08_on_4x4_it_takes_a_large_weight():
    puzzles = [Puzzle(board) for board in random_boards((4, 4), 20, seed=1)]
    lengths = {}
    for weight in 1, 1.5, 2, 5:
        runs = [astar(p, linear_conflict, weight=weight, max_nodes=10_000) for p in puzzles]
        lengths[weight] = [run.length for run in runs if run.status == "solved"]
    assert 0 == len(lengths[1]) < len(lengths[1.5]) < 10 < len(lengths[2]) < len(lengths[5]) == 20
    shortest = mean(engine.ida_star(puzzle, "6-6-3").length for puzzle in puzzles)
    assert round(shortest) == 50 and 1.7 < mean(lengths[5]) / shortest < 1.8
    two, three = (astar(puzzles[0], linear_conflict, weight=w).expanded for w in (2, 3))
    assert three > two


def test_07_opens_with_the_board_that_is_tested_here():
    text = (build.SOURCES / "07_real_4x4.md").read_text(encoding="utf-8")
    assert "puzzle = Puzzle(random_boards((4, 4), 1, seed=5)[0])" in text


@pytest.mark.slow
@pytest.mark.parametrize("h", [*BUILT_IN, larger], ids=lambda h: h.__name__)
def test_07_astar_cannot(h):
    result = astar(WALL, h)
    assert result.status == "limit" and result.generated == pytest.approx(2_000_000, abs=4)


def test_07_a_board_takes_a_few_hundred_bytes():
    boards = len(astar(WALL, max_nodes=20_000, trace=True).trace.states)
    tracemalloc.start()
    astar(WALL, max_nodes=20_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 200 < peak / boards < 700


def test_07_how_the_bound_rises():
    events = ida_star(Puzzle("2 4 3/0 1 5/7 8 6"), misplaced, trace=True).trace.events
    first = events[: [event.kind for event in events].index("restart")]
    assert [event.g + event.h for event in first if event.kind == "cut off"] == [6, 6, 7]
    bounds = []
    assert deepen(Puzzle("1 6 5/4 2 0/7 3 8"), dial(0.7), bounds).g == 13
    steps = [round(higher - lower, 9) for lower, higher in pairwise(bounds)]
    assert steps[:5] == [0.3] * 5 and min(steps) == 0.1


def length_with_a_table(puzzle, turns_away):
    """IDA* that asks `turns_away(g, earlier g)` of each board that this iteration has reached."""

    def search(board, g):
        if board in lowest_g and turns_away(g, lowest_g[board]):
            return inf
        lowest_g[board] = g
        if (f := g + manhattan(board, puzzle.goal)) > bound:
            return f
        if board == puzzle.goal:
            solutions.append(g)
        return min(search(after, g + 1) for _, after, _ in board.successors())

    bound, solutions = 0, []
    while not solutions:
        lowest_g = {}
        bound = search(puzzle.start, 0)
    return solutions[0]


def test_07_a_table_of_lowest_g_is_safe_and_a_visited_set_is_not():
    truth, too_long = distances(goal_board((2, 3))), 0
    for tiles, distance in truth.items():
        puzzle = Puzzle(Board(tiles, (2, 3)))
        assert length_with_a_table(puzzle, lambda g, earlier: g >= earlier) == distance
    for board in random_boards((3, 3), 20, seed=1):
        distance = distance_table((3, 3))[board]
        assert length_with_a_table(Puzzle(board), lambda g, earlier: g >= earlier) == distance
        too_long += length_with_a_table(Puzzle(board), lambda g, earlier: True) > distance
    assert too_long


def test_07_each_iteration_is_about_six_times_the_last():
    easy, sizes, bounds = korf100()["12"], {}, []

    def counted(board, goal):
        sizes[len(bounds)] = sizes.get(len(bounds), 0) + 1
        return manhattan(board, goal)

    deepen(easy, counted, bounds)
    *earlier, full, _ = sizes.values()
    assert 5.5 < full / earlier[-1] < 7.5 and round(full / sum(earlier)) in (5, 6)
    runs = experiments.recorded("korf100").query("heuristic == 'manhattan'")
    assert "12" in list(runs.nsmallest(3, "generated").name)


def test_07_patterns_of_one_tile_are_manhattan_distance():
    singles = additive_patterns(*([tile] for tile in range(1, 9)))
    assert all(singles(b, GOAL) == manhattan(b, GOAL) for b in random_boards((3, 3), 500, seed=1))


def test_07_forgetting_the_blank_is_what_breaks_consistency():
    database, after = PatternDatabase(GOAL, [1, 2, 3, 4]), Board.parse("5 2 3/1 4 0/7 8 6")

    def state(board):
        return database.cells(board), database.region(board.blank, database.cells(board))

    relaxed = {node.state: node.g for node in explore(state(GOAL), database.successors)}
    before = after.play("U")
    assert database.moves(before) - database.moves(after) > 1
    assert relaxed[state(before)] - relaxed[state(after)] <= 1


def test_09_what_ordering_and_deepening_are_worth():
    position = play_game(best_move, best_move).positions[8]
    nodes = [look_ahead(position, depth).nodes for depth in (1, 2, 3, 4)]
    assert nodes[3] < look_ahead(position, 3, prune=False).nodes
    assert all(deeper > 2 * shallower for shallower, deeper in pairwise(nodes))
    assert sum(nodes[:3]) < nodes[3] / 3
    assert LEVELS["hard"].keywords["max_nodes"] == 4000 and LEVELS["medium"].keywords["depth"] == 2
