"""The exercises on boards and their parity."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import Any

from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import OPPOSITE, Board, goal_board
from fifteen.datasets import random_boards
from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.functions import for_function
from fifteen.exercises.meter import Meter
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.heuristics.distances import distances_to
from fifteen.parity import blank_row, inversions, parity

SMALL, LARGE = [(2, 2), (2, 3), (3, 2)], [(3, 3), (3, 4), (4, 3), (4, 4)]


def boards_and_goals(seed: int, goals: Any = GOAL_NAMES) -> Iterator[tuple[Board, Board]]:
    """Small shapes first, and on each the boards nearest the goal first."""
    for goal in (goal_board(shape, name) for name in goals for shape in SMALL + LARGE):
        drawn = random_boards(goal.shape, 80, goal=goal, seed=seed)
        yield from ((each, goal) for each in (distances_to(goal) if goal.shape in SMALL else drawn))


def assuming_the_goal(right: Callable[[Board, Board], Any]) -> Callable[[Board, Board], Any]:
    def assumes_goal(board: Board, goal: Board) -> Any:
        """That is the answer for the blank-last goal. Use the goal that you are given."""
        return right(board, goal_board(goal.shape))

    return assumes_goal


def _boards(seed: int) -> list[Board]:
    return [board for board, _ in boards_and_goals(seed, ["blank-last"])]


def my_successors(tiles: Any, width: int) -> Any:
    blank = tiles.index(0)
    row, col = divmod(blank, width)
    found = []
    for move, r, c in (
        ("U", row - 1, col),
        ("L", row, col - 1),
        ("R", row, col + 1),
        ("D", row + 1, col),
    ):
        if 0 <= r < len(tiles) // width and 0 <= c < width:
            after = list(tiles)
            after[blank], after[r * width + c] = after[r * width + c], 0
            found.append((move, tuple(after)))
    return found


def _slides(tiles: Any, width: int) -> list[tuple[str, tuple[int, ...]]]:
    board = Board(tiles, (len(tiles) // width, width))
    return [(move, tuple(after)) for move, after, _ in board.successors()]


def tile_direction(tiles: Any, width: int) -> Any:
    """Each move has the opposite name. It is named after where the blank goes, not the tile."""
    return [(OPPOSITE[move], after) for move, after in _slides(tiles, width)]


def leaves_the_box(tiles: Any, width: int) -> Any:
    """The blank goes over the side. A move must keep both its row and its column in the box."""
    blank, steps = tiles.index(0), {"U": -width, "L": -1, "R": 1, "D": width}
    slid = {m: tiles[blank + step] for m, step in steps.items() if 0 <= blank + step < len(tiles)}
    return [(move, [{0: t, t: 0}.get(each, each) for each in tiles]) for move, t in slid.items()]


def _in_order(found: Any) -> Any:
    pairs = found.items() if isinstance(found, Mapping) else found
    return sorted((str(move), tuple(map(int, tiles))) for move, tiles in pairs)


hints = [
    "`divmod(tiles.index(0), width)` gives the blank's row and column.",
    "A move is legal if the new row *and* the new column are both inside the box. The height is "
    "`len(tiles) // width`.",
    "Copy the tiles into a list, swap the blank with the cell `row * width + col`, and make a "
    "tuple again.",
]
exercise = for_function(
    _slides,
    lambda seed: [(tuple(board), board.cols) for board in _boards(seed)],
    hints=hints,
    tidy=_in_order,
    mistakes=[tile_direction, leaves_the_box],
    forbidden=[Board.successors],
)
add("successors", my_successors, exercise)


def my_distinct(boards: Any) -> int:
    return len(set(boards))


def _java_hash(board: Board) -> int:
    return sum(tile * 31**power for power, tile in enumerate(reversed(board))) % 2**32


def _judge_distinct(trial: Trial) -> Verdict | None:
    def count(boards: list[Board], made: Callable[[Board], Any], *mistake: str) -> None:
        given = {f"board {n}": board for n, board in enumerate(boards, 1)}
        got = trial.number(trial.call(given, function=lambda: trial.answer([*map(made, boards)])))
        trial.expect(len(set(boards)), got, *mistake)

    one, twin = Board.parse("2 0 3/8 7 4/1 5 6"), Board.parse("2 7 4/1 5 3/8 6 0")
    others = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 15, 0]
    same_digits = [Board([1, 11, *others]), Board([11, 1, *others])]
    for boards in [one], [one, one.play("L")], [one, one], [one, twin, one], same_digits, []:
        count(boards, Board)
    collide = "Hashed as by java_hash, two of these collide. Keep the boards, not their hashes."
    count([one, twin, one], Meter(trial.watch, _java_hash).watched, "hash-only", collide)
    many, meter = random_boards((3, 3), 300, seed=trial.seed), Meter(trial.watch)
    watched, given = [*map(meter.watched, many * 2)], {"boards": "300 random ones, each twice"}
    trial.expect(len(set(many)), trial.call(given, function=lambda: trial.answer(watched)))
    return meter.slowness(len(many))


hints = ["Which of Python's containers holds each value only once?", "Put the boards in a set."]
add("distinct", my_distinct, Exercise(_judge_distinct, hints))


def my_inversions(board: Any) -> int:
    tiles = [tile for tile in board if tile]
    return sum(later < tile for place, tile in enumerate(tiles) for later in tiles[place:])


def counts_blank(board: Board) -> int:
    """You counted the blank as a tile numbered 0. Skip it."""
    return sum(a > b for a, b in combinations(board, 2))


def neighbours_only(board: Board) -> int:
    """You compared only neighbours. Any two tiles can be an inversion, however far apart."""
    return sum(a > b for a, b in pairwise(filter(None, board)))


hints = [
    "First make a list of the tiles without the blank.",
    "For each tile, count the smaller ones anywhere after it.",
]
exercise = for_function(inversions, _boards, hints=hints, mistakes=[counts_blank, neighbours_only])
add("inversions", my_inversions, exercise)


def my_solvable(board: Any, goal: Any) -> bool:
    from fifteen import inversions

    def parity(each: Any) -> int:
        k: int = each.blank // each.cols + 1
        return (inversions(each) + (k if each.cols % 2 == 0 else 0)) % 2

    return parity(board) == parity(goal)


def _solvable(board: Board, goal: Board) -> bool:
    return parity(board) == parity(goal)


def _half_of_them_spoilt(seed: int) -> Iterator[tuple[Board, Board]]:
    for board, goal in boards_and_goals(seed):
        yield board, goal
        yield Board([{1: 2, 2: 1}.get(tile, tile) for tile in board], board.shape), goal


def even_count(board: Board, goal: Board) -> bool:
    """You asked whether the count is even. Ask whether its parity is the goal's."""
    return parity(board) == 0


def cell_for_row(*pair: Board) -> bool:
    """K is the blank's row, and not its cell."""
    return sum(inversions(b) + b.blank * (b.cols % 2 == 0) for b in pair) % 2 == 0


def ignores_row(*pair: Board) -> bool:
    """You left out K. With an even width, a vertical move changes the parity of N."""
    return sum(map(inversions, pair)) % 2 == 0


def row_on_odd_width(*pair: Board) -> bool:
    """You added K with an odd width. There, N keeps its parity by itself."""
    return sum(inversions(b) + blank_row(b) for b in pair) % 2 == 0


def height_for_width(*pair: Board) -> bool:
    """You looked at the height. It is the width that decides."""
    return sum(inversions(b) + blank_row(b) * (b.rows % 2 == 0) for b in pair) % 2 == 0


hints = [
    "Write a helper that gives the parity of one board. `board.cols` is the width, and "
    "`board.blank` the blank's cell.",
    "K is `board.blank // board.cols + 1`. It counts only when the width is even.",
    "Do not ask whether the parity is even. Ask whether it is the goal's.",
]
slips: list[Any] = [even_count, cell_for_row, ignores_row, row_on_odd_width, height_for_width]
slips.append(assuming_the_goal(_solvable))
exercise = for_function(
    _solvable, _half_of_them_spoilt, hints=hints, mistakes=slips, forbidden=[parity]
)
add("solvable", my_solvable, exercise)
