"""A line is one search: its function, its heuristic and its options."""

from statistics import fmean

import pytest

from fifteen import Puzzle, astar, bfs, boards_at_distance, draw, manhattan, misplaced

PUZZLES = [Puzzle(board) for board in boards_at_distance((3, 3), 12, 3, seed=0)]


def lines_of(*searches):
    runs = [[search(puzzle) for puzzle in PUZZLES] for search in (bfs, *searches)]
    axes = draw.by_distance([result for run in runs for result in run], "Work").axes[0]
    lines = {line.get_label(): line.get_ydata()[0] for line in axes.lines}
    assert list(lines.values()) == [fmean(result.expanded for result in run) for run in runs]
    return list(lines)[1:]


def test_two_tie_rules_are_two_lines():
    labels = lines_of(astar, lambda puzzle: astar(puzzle, ties="high-h"))
    assert labels == ["A* with manhattan", "A* with manhattan, ties high-h"]


def scaled(share):
    return lambda board, goal: share * manhattan(board, goal)


@pytest.mark.parametrize(
    "heuristics",
    [
        (lambda b, g: manhattan(b, g), lambda b, g: misplaced(b, g)),
        (scaled(1), scaled(0.5)),
    ],
)
def test_two_heuristics_with_one_name_are_two_lines(heuristics):
    first, second = heuristics
    assert len(lines_of(lambda p: astar(p, first), lambda p: astar(p, second))) == 2


def test_a_lambda_that_is_written_in_a_loop_is_one_line():
    assert len(lines_of(lambda puzzle: astar(puzzle, lambda b, g: manhattan(b, g)))) == 1
