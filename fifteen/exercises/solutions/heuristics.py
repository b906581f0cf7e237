"""The exercises on heuristics for boards."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations
from random import Random
from typing import Any

from fifteen._support.shapes import GOAL_NAMES
from fifteen.board import Board, goal_board
from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.functions import for_function
from fifteen.exercises.solutions.boards import assuming_the_goal, boards_and_goals
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict
from fifteen.heuristics import linear_conflict, manhattan, misplaced
from fifteen.heuristics.conflicts import lines_of, must_leave
from fifteen.heuristics.distances import distances_to
from fifteen.heuristics.patterns import Cells, PatternDatabase


def _exercise(right: Any, hints: list[str], *slips: Any, cases: Any = boards_and_goals) -> Exercise:
    return for_function(right, cases, hints=hints, mistakes=[*slips, assuming_the_goal(right)])


def my_misplaced(board: Any, goal: Any) -> int:
    return sum(tile != 0 and tile != goal[cell] for cell, tile in enumerate(board))


def counts_blank(board: Board, goal: Board) -> int:
    """You counted the blank. It is not a tile: one move from the goal, h must be 1."""
    return misplaced(board, goal) + (board.blank != goal.blank)


hints = [
    "`zip(board, goal)` pairs each tile with the one that should be in its cell.",
    "Leave out the pair in which the board has its blank.",
]
add("misplaced", my_misplaced, _exercise(misplaced, hints, counts_blank))


def my_manhattan(board: Any, goal: Any) -> int:
    total = 0
    for cell, tile in enumerate(board):
        if tile:
            row, col = divmod(cell, board.cols)
            home_row, home_col = divmod(goal.index(tile), board.cols)
            total += abs(row - home_row) + abs(col - home_col)
    return total


def adds_blank(board: Board, goal: Board) -> int:
    """You added the blank's distance. It is not a tile: one move from the goal, h must be 1."""
    return manhattan(board, goal) + board.apart(board.blank, goal.blank)


def cell_numbers(board: Board, goal: Board) -> int:
    """You subtracted cell numbers. Split each into a row and a column first."""
    return sum(abs(cell - goal.index(tile)) for cell, tile in enumerate(board) if tile)


hints = [
    "A tile's home is the cell `goal.index(tile)`.",
    "`divmod(cell, board.cols)` turns a cell into a row and a column. Skip the blank.",
]
add("manhattan", my_manhattan, _exercise(manhattan, hints, adds_blank, cell_numbers))


def my_linear_conflict(board: Any, goal: Any) -> int:
    from fifteen import manhattan

    def must_leave(line: Any, wanted: Any) -> int:
        places = [wanted.index(tile) for tile in line if tile and tile in wanted]
        stay: list[int] = []  # the most tiles that can stay, if this is the last of them
        for place in places:
            before = [n for p, n in zip(places, stay, strict=False) if p < place]
            stay.append(1 + max(before, default=0))
        return len(places) - max(stay, default=0)

    def lines(each: Any) -> list[Any]:
        return [*each.grid(), *zip(*each.grid(), strict=True)]

    return manhattan(board, goal) + 2 * sum(map(must_leave, lines(board), lines(goal)))


def every_pair(board: Board, goal: Board) -> int:
    """You added 2 for each pair. One tile can settle several: count the fewest that must leave."""
    pairs = sum(a > b for line in lines_of(board, goal) for a, b in combinations(line, 2))
    return manhattan(board, goal) + 2 * pairs


def rows_only(board: Board, goal: Board) -> int:
    """You found the conflicts in the rows, but not those in the columns."""
    rows = islice(lines_of(board, goal), board.rows)
    return manhattan(board, goal) + 2 * sum(map(must_leave, rows))


def no_conflicts(board: Board, goal: Board) -> int:
    """That is plain Manhattan distance: no conflict was added."""
    return manhattan(board, goal)


def _with_long_rows(seed: int) -> Iterator[tuple[Board, Board]]:
    yield from boards_and_goals(seed)
    for row in permutations([1, 2, 3, 4]):
        yield Board([*row, 5, 6, 7, 0], (2, 4)), goal_board((2, 4))


hints = [
    "`board.grid()` gives the rows, and `zip(*board.grid())` the columns. Handle both with one "
    "helper.",
    "In a line, keep the tiles that the goal has in the same line, and replace each by its place "
    "there.",
    "The tiles that can stay are a longest rising subsequence of those places. Lines are short, so "
    "you may simply try every subset.",
]
slips = every_pair, rows_only, no_conflicts
exercise = _exercise(linear_conflict, hints, *slips, cases=_with_long_rows)
add("linear_conflict", my_linear_conflict, exercise)


def my_heuristic(board: Any, goal: Any) -> int:
    from fifteen import manhattan

    # The last move brings 6 or 8 home from the bottom right corner, so one of them must go there.
    # If 6 is above the bottom row and 8 left of the right column, that is a detour of two moves.
    detour = board != goal and board.index(6) // 3 < 2 and board.index(8) % 3 < 2
    return manhattan(board, goal) + (2 if detour else 0)


def _judge_heuristic(trial: Trial) -> Verdict:
    goal, gained, gap = goal_board((3, 3)), 0, 0
    trial.watch.most_lines *= 10  # its first call may build a table
    for board, distance in distances_to(goal).items():
        h, floor = trial.number(trial.call({"board": board}, board, goal)), manhattan(board, goal)
        if not floor <= h <= distance:
            fault = "below-manhattan", "It is lower than Manhattan distance here."
            if h > distance:
                fault = "overestimates", "It is not admissible: this board is nearer than it says."
            trial.fail(*fault, Expected=f"at least {floor}, and at most {distance}", Came_back=h)
        gained, gap = gained + h - floor, gap + distance - floor
    if not gained:
        message = "It equals Manhattan distance on every board. It must be higher on some."
        return Verdict("wrong", message, "no-gain")
    message = (
        f"It is admissible, and it closes {100 * gained / gap:.3g}% of the gap between Manhattan "
        "distance and the true distance, over all boards. That is its score."
    )
    return Verdict("right", message, merit=float(gained / gap))


hints = [
    "The maximum of admissible heuristics is admissible, so you could build on this chapter's. But "
    "try for an idea of your own.",
    "Think about the very last move. Which tiles can it bring home, and where must they be just "
    "before?",
]
add("better_heuristic", my_heuristic, Exercise(_judge_heuristic, hints))


def my_pattern_database(goal: Any, tiles: Any) -> Any:
    from collections import deque

    table: dict[Any, int] = {}
    waiting, done = deque([(tuple(goal.index(tile) for tile in tiles), goal.blank, 0)]), set()
    while waiting:
        cells, blank, moves = waiting.popleft()
        if (cells, blank) in done:
            continue
        done.add((cells, blank))
        table.setdefault(cells, moves)  # states come off in order of cost, so the first is the best
        for beside in goal.exits[blank].values():
            if beside in cells:
                after = tuple(blank if cell == beside else cell for cell in cells)
                waiting.append((after, beside, moves + 1))
            else:
                waiting.appendleft((cells, beside, moves))  # free, so it goes to the front
    return table


class _BlankAnywhere(PatternDatabase):
    def region(self, blank: int, walls: Cells) -> frozenset[int]:
        return frozenset(range(len(self.goal))) - set(walls)


def blank_anywhere(goal: Board, tiles: Cells) -> Any:
    """You let a tile step into any free cell. The blank must get there, and can be walled in."""
    return _BlankAnywhere(goal, tiles).table


def counts_every_move(goal: Board, tiles: Cells) -> Any:
    """You counted the wiped tiles' moves. They are free, or two databases could not be added."""
    from_the_farthest = reversed([*distances_to(goal).items()])
    return {tuple(map(board.index, tiles)): moves for board, moves in from_the_farthest}


def _patterns(seed: int) -> Iterator[tuple[Board, Cells]]:
    random = Random(seed)
    for shape, size in ((2, 3), 1), ((2, 3), 2), ((3, 2), 3), ((2, 4), 3):
        for goal in (goal_board(shape, name) for name in GOAL_NAMES):
            yield goal, tuple(random.sample(range(1, len(goal)), size))
    yield goal_board((3, 3)), (6, 8, 5)  # these can wall the blank in at home


hints = [
    "Search backwards from the goal. Let a state be the cells of the pattern's tiles together with "
    "the blank's cell.",
    "The blank swaps with a neighbour. That costs 1 if the neighbour is in the pattern, and 0 if "
    "not.",
    "Use a `deque`: a free move goes on at the front, and a paid one at the back. States then come "
    "off in order of cost, so the first with some placing gives its entry.",
]
exercise = for_function(
    lambda goal, tiles: PatternDatabase(goal, tiles).table,
    _patterns,
    hints=hints,
    mistakes=[counts_every_move, blank_anywhere],
    forbidden=[PatternDatabase.__init__],
)
add("pattern_database", my_pattern_database, exercise)
