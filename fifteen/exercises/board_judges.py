"""Judges for the exercises on boards and heuristics."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from itertools import combinations, islice, pairwise, permutations
from math import prod
from types import SimpleNamespace
from typing import Any

from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import MOVES, OPPOSITE, Board, goal_board
from fifteen.datasets import random_boards
from fifteen.exercises.meter import Meter
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.trial import Mistakes, Trial, compare
from fifteen.exercises.verdict import Verdict
from fifteen.heuristics import manhattan, misplaced
from fifteen.heuristics.conflicts import linear_conflict, lines_of, must_leave
from fifteen.heuristics.distances import distances_to
from fifteen.heuristics.patterns import Cells, PatternDatabase
from fifteen.parity import blank_row, inversions, parity

SMALL, LARGE = [(2, 2), (2, 3), (3, 2)], [(3, 3), (3, 4), (4, 3), (4, 4)]
Case = dict[str, Any]


def _boards(seed: int, goal_name: str = "blank-last") -> Iterator[Case]:
    """Small shapes first, and on each the boards nearest the goal first."""
    for shape in SMALL + LARGE:
        goal = goal_board(shape, goal_name)
        drawn = random_boards(shape, 80, goal=goal, seed=seed)
        for board in distances_to(goal) if shape in SMALL else drawn:
            yield {"board": board, "goal": goal}


def _any_goal(seed: int) -> list[Case]:
    return [case for name in GOAL_NAMES for case in _boards(seed, name)]


def _with_usual_goal(function: Callable[[Board, Board], Any]) -> Mistakes:
    return {"assumes-goal": lambda board, goal: function(board, goal_board(goal.shape))}


def successors(trial: Trial) -> None:
    for board in (case["board"] for case in _boards(trial.seed)):
        value = trial.call({"board": board}, tuple(board), board.cols)
        try:
            got = sorted((str(move), tuple(map(int, tiles))) for move, tiles in dict(value).items())
        except (TypeError, ValueError):
            trial.wrong_type("a list of (move, tiles) pairs", value)
        expected = sorted((move, tuple(after)) for move, after, _ in board.successors())
        facts = {"Expected": expected, "Came_back": value}
        if got == sorted((OPPOSITE[move], tiles) for move, tiles in expected):
            trial.fail("tile-direction", **facts)
        if any(move in MOVES and move not in dict(expected) for move, _ in got):
            trial.fail("leaves-the-box", **facts)
        if got != expected or len(value) != len(expected):
            trial.fail("wrong-answer", **facts)


def _java_hash(board: Board) -> int:
    return sum(tile * 31**power for power, tile in enumerate(reversed(board))) % 2**32


def distinct(trial: Trial) -> Verdict | None:
    def count(boards: list[Board], made: Callable[[Board], Any], mistake: str) -> None:
        given = {f"board {n}": board for n, board in enumerate(boards, 1)}
        got = trial.number(trial.call(given, [*map(made, boards)]))
        trial.expect(len(set(boards)), got, mistake)

    one, twin = Board.parse("2 0 3/8 7 4/1 5 6"), Board.parse("2 7 4/1 5 3/8 6 0")
    others = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 15, 0]
    same_digits = [Board([1, 11, *others]), Board([11, 1, *others])]
    for boards in [one], [one, one.play("L")], [one, one], [one, twin, one], same_digits, []:
        count(boards, Board, "wrong-answer")
    count([one, twin, one], Meter(trial.watch, _java_hash).watched, "hash-only")
    many, meter = random_boards((3, 3), 300, seed=trial.seed), Meter(trial.watch)
    got = trial.call({"boards": "300 random ones, each twice"}, [*map(meter.watched, many * 2)])
    trial.expect(len(set(many)), got)
    return meter.slowness(trial.exercise, len(many))


def count_inversions(trial: Trial) -> None:
    mistakes: Mistakes = {
        "counts-blank": lambda board: sum(a > b for a, b in combinations(board, 2)),
        "neighbours-only": lambda board: sum(a > b for a, b in pairwise(filter(None, board))),
    }
    compare(trial, ({"board": case["board"]} for case in _boards(trial.seed)), inversions, mistakes)


def solvable(trial: Trial) -> None:
    def right(board: Board, goal: Board) -> bool:
        return parity(board) == parity(goal)

    def rule(uses_row: Callable[[Board], bool]) -> Callable[[Board, Board], bool]:
        return lambda *pair: sum(inversions(b) + blank_row(b) * uses_row(b) for b in pair) % 2 == 0

    def with_cell(board: Board) -> int:
        return inversions(board) + board.blank * (board.cols % 2 == 0)

    def tidy(value: Any) -> bool:
        if not isinstance(value, Hashable) or value not in (True, False):
            trial.wrong_type("True or False", value)
        return bool(value)

    def spoilt(board: Board) -> Board:
        return Board([{1: 2, 2: 1}.get(tile, tile) for tile in board], board.shape)

    mistakes: Mistakes = {
        **_with_usual_goal(right),
        "even-count": lambda board, goal: parity(board) == 0,
        "cell-for-row": lambda *pair: sum(map(with_cell, pair)) % 2 == 0,
        "ignores-row": rule(lambda board: False),
        "row-on-odd-width": rule(lambda board: True),
        "height-for-width": rule(lambda board: board.rows % 2 == 0),
    }
    cases = [both for c in _any_goal(trial.seed) for both in (c, c | {"board": spoilt(c["board"])})]
    compare(trial, cases, right, mistakes, tidy)


def count_misplaced(trial: Trial) -> None:
    mistakes: Mistakes = {
        "counts-blank": lambda board, goal: misplaced(board, goal) + (board.blank != goal.blank),
        **_with_usual_goal(misplaced),
    }
    compare(trial, _any_goal(trial.seed), misplaced, mistakes)


def manhattan_distance(trial: Trial) -> None:
    def with_blank(board: Board, goal: Board) -> int:
        return manhattan(board, goal) + board.apart(board.blank, goal.blank)

    def flat(board: Board, goal: Board) -> int:
        return sum(abs(cell - goal.index(tile)) for cell, tile in enumerate(board) if tile)

    mistakes = {"counts-blank": with_blank, "cell-numbers": flat, **_with_usual_goal(manhattan)}
    compare(trial, _any_goal(trial.seed), manhattan, mistakes)


def conflicts(trial: Trial) -> None:
    def every_pair(board: Board, goal: Board) -> int:
        pairs = sum(a > b for line in lines_of(board, goal) for a, b in combinations(line, 2))
        return manhattan(board, goal) + 2 * pairs

    def rows_only(board: Board, goal: Board) -> int:
        rows = islice(lines_of(board, goal), board.rows)
        return manhattan(board, goal) + 2 * sum(map(must_leave, rows))

    mistakes: Mistakes = {
        "every-pair": every_pair,
        "rows-only": rows_only,
        "no-conflicts": manhattan,
        **_with_usual_goal(linear_conflict),
    }
    top_rows = [Board([*row, 5, 6, 7, 0], (2, 4)) for row in permutations([1, 2, 3, 4])]
    long_rows = [{"board": board, "goal": goal_board((2, 4))} for board in top_rows]
    compare(trial, _any_goal(trial.seed) + long_rows, linear_conflict, mistakes)


def better_heuristic(trial: Trial) -> Verdict:
    goal, gained, gap = goal_board((3, 3)), 0, 0
    trial.watch.most_lines *= 10  # its first call may build a table
    for board, distance in distances_to(goal).items():
        h, floor = trial.number(trial.call({"board": board}, board, goal)), manhattan(board, goal)
        if not floor <= h <= distance:
            mistake = "overestimates" if h > distance else "below-manhattan"
            trial.fail(mistake, Expected=f"at least {floor}, and at most {distance}", Came_back=h)
        gained, gap = gained + h - floor, gap + distance - floor
    if not gained:
        trial.given = {}
        trial.fail("no-gain")
    score = float(gained / gap)
    return Verdict("right", diagnosis(trial.exercise, "scored", 100 * score), merit=score)


class _BlankAnywhere(PatternDatabase):
    def region(self, blank: int, walls: Cells) -> frozenset[int]:
        return frozenset(range(len(self.goal))) - set(walls)


def _counting_every_move(goal: Board, tiles: Cells) -> dict[Cells, int]:
    from_the_farthest = reversed([*distances_to(goal).items()])
    return {tuple(map(board.index, tiles)): moves for board, moves in from_the_farthest}


def pattern_database(trial: Trial) -> None:
    def entry_in(build: Callable[[Board, Cells], Any]) -> Callable[..., Any]:
        table_for = cache(build)
        return lambda goal, tiles, cells: table_for(goal, tiles).get(cells, "no entry")

    def right(goal: Board, tiles: Cells) -> dict[Cells, int]:
        return PatternDatabase(goal, tiles).table

    def theirs(goal: Board, tiles: Cells, answer: Any = trial.answer) -> Any:
        table = answer(goal, tiles)
        return table if isinstance(table, Mapping) else SimpleNamespace(get=lambda *_: [table])

    def tidy(value: Any) -> Any:
        if isinstance(value, list):
            trial.wrong_type("a dictionary", value[0])
        return value if value == "no entry" else trial.number(value)

    patterns = [
        (goal_board(shape, name), tuple(trial.random.sample(range(1, prod(shape)), size)))
        for shape, size in [((2, 3), 1), ((2, 3), 2), ((3, 2), 3), ((2, 4), 3)]
        for name in GOAL_NAMES
    ]
    patterns.append((goal_board((3, 3)), (6, 8, 5)))  # these can wall the blank in at home
    cases = [{"goal": g, "tiles": t, "cells": cells} for g, t in patterns for cells in right(g, t)]
    mistakes = {
        "counts-every-move": entry_in(_counting_every_move),
        "blank-anywhere": entry_in(lambda goal, tiles: _BlankAnywhere(goal, tiles).table),
    }
    trial.answer = entry_in(theirs)
    trial.forbid(PatternDatabase.__init__)
    compare(trial, cases, entry_in(right), mistakes, tidy)
