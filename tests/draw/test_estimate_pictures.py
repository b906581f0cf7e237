"""The pictures of heuristics and of contours show what the real functions do."""

from itertools import combinations, pairwise

import pytest

from fifteen import (
    Board,
    GraphProblem,
    OptionError,
    Puzzle,
    draw,
    goal_board,
    ida_star,
    linear_conflict,
    manhattan,
    misplaced,
    random_boards,
    walking_distance,
)
from fifteen.draw.contours import AGAIN, CUT, LOWEST, NEW, merged
from fifteen.draw.estimates import detours, sorting_moves
from fifteen.heuristics import dial
from fifteen.heuristics.walking import COLUMNS, ROWS, tally

SHAPES = [((3, 3), "blank-last"), ((4, 4), "blank-first"), ((2, 5), "snail"), ((4, 3), "snail")]
ROADS = GraphProblem({"A": {"B": 1.5, "C": 4}, "B": {"C": 1, "D": 9}, "C": {"D": 2}}, "A", "D")
SEARCHES = [
    (Puzzle("2 4 3/0 1 5/7 8 6"), misplaced),
    (Puzzle("1 2 3/4 0 5/7 8 6"), dial(0.7)),
    (Puzzle("1 4 2/3 7 5/6 8 0", "blank-first"), misplaced),
    (ROADS, lambda town, goal: 0),
]


def texts(picture):
    return [text.get_text() for text in picture.axes[0].texts]


def assert_legible(picture):
    picture.draw_without_rendering()
    boxes = [t.get_window_extent().padded(-1) for t in picture.axes[0].texts if t.get_text()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(picture.bbox.contains(*corner) for box in boxes for corner in box.corners())


@pytest.mark.parametrize(("shape", "name"), SHAPES)
def test_there_is_a_detour_for_each_tile_that_is_counted(shape, name):
    goal = goal_board(shape, name)
    for board in random_boards(shape, 300, goal=goal, seed=1):
        found = list(detours(board, goal))
        assert manhattan(board, goal) + 2 * len(found) == linear_conflict(board, goal)
        for _, tile, rivals in found:
            assert rivals
            for rival in rivals:
                comes_first = board.index(tile) < board.index(rival)
                assert comes_first != (goal.index(tile) < goal.index(rival))


def test_the_conflict_and_its_detour_are_marked():
    picture = draw.heuristic("3 1 2/7 0 6/8 5 4", linear_conflict)
    assert texts(picture).count("×") == texts(picture).count("+1") == 2
    assert "tile 3 out of its row and back, to get past 1 and 2" in picture.alt
    assert "no conflict, so h = 1" in texts(draw.heuristic("1 2/0 3", linear_conflict))


def test_detours_that_are_left_out_are_owned_up_to():
    mirrored = Board([tile for row in goal_board((5, 5)).grid() for tile in row[::-1]], (5, 5))
    assert "5 more detours not drawn" in draw.heuristic(mirrored, linear_conflict).alt


@pytest.mark.parametrize(("shape", "name"), SHAPES)
def test_the_tables_are_a_shortest_way_to_sort_the_lines(shape, name):
    goal = goal_board(shape, name)
    for board in random_boards(shape, 20, goal=goal, seed=1):
        ways = {axis: list(sorting_moves(board, goal, axis)) for axis in (ROWS, COLUMNS)}
        assert sum(len(way) - 1 for way in ways.values()) == walking_distance(board, goal)
        for axis, way in ways.items():
            assert way[0][0] == board and tally(way[-1][0], goal, axis) == tally(goal, goal, axis)
            for (before, tile), (after, _) in pairwise(way):
                assert (after.index(tile), after.blank) == (before.blank, before.index(tile))
                lines = [divmod(each.blank, board.cols)[axis] for each in (before, after)]
                assert abs(lines[0] - lines[1]) == 1


@pytest.mark.parametrize("board", ["1 5 2/4 3 6/7 8 0", "1 2/3 0", "4 1 2 3/0 5 6 7"])
def test_the_tables_can_be_read(board):
    picture = draw.heuristic(board, walking_distance)
    assert texts(picture).count("sorted") == 2
    assert_legible(picture)


@pytest.mark.parametrize(("problem", "h"), SEARCHES)
def test_the_lowest_cut_off_is_the_next_bound(problem, h):
    result = ida_star(problem, h, trace=True)
    tree, bounds = merged(result.trace), result.trace.bounds
    for roles, (bound, following) in zip(tree.roles, pairwise(bounds), strict=False):
        f = {role: [tree.f[n] for n in roles if roles[n] == role] for role in roles.values()}
        assert max(f[NEW] + f.get(AGAIN, [])) <= bound
        assert set(f[LOWEST]) == {following} and all(cut > following for cut in f.get(CUT, []))
    assert len(tree.solution) == result.length + 1


@pytest.mark.parametrize(("problem", "h"), SEARCHES)
def test_small_contours_show_each_f(problem, h):
    picture = draw.contours(problem, h)
    events = ida_star(problem, h, trace=True).trace.events
    wanted = [f"{e.g + e.h:.3g}" for e in events if e.kind in ("expand", "cut off")]
    assert sorted(text for text in texts(picture) if text[:1].isdigit()) == sorted(wanted)
    assert_legible(picture)


def test_large_contours_shrink_and_then_refuse():
    picture = draw.contours(Puzzle("3 1 4/0 2 6/8 5 7"), linear_conflict)
    assert picture.get_figheight() * 96 < 900
    assert_legible(picture)
    with pytest.raises(OptionError, match="6 iterations"):
        draw.contours(Puzzle("1 6 5/4 2 0/7 3 8"), dial(0.7))
