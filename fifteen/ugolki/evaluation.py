"""How good a position looks. An evaluation is any function of a position; higher favours White."""

from collections.abc import Callable
from functools import lru_cache

from fifteen.ugolki.position import Position
from fifteen.ugolki.rules import BLACK, SQUARES, WHITE, Square

Evaluation = Callable[[Position], float]
WIN = 1_000_000


def corner_distance(position: Position) -> float:
    """How many steps Black's pieces are from their far corner, less the same for White's."""
    white = sum(14 - row - col for row, col in position.pieces[WHITE])
    black = sum(row + col for row, col in position.pieces[BLACK])
    return black - white


def mended(position: Position) -> float:
    """The way that Black has left to go, less White's, measured so that games get finished."""
    (white, black), (near, far) = position.pieces, position.rules.houses
    # Dawdling at home costs nothing at first, and more and more as the deadline nears.
    hurry = max(0, 4 * min(1, position.played / 2 / position.rules.leave_by) - 1)
    dawdling = steps_out(black & far, far) - steps_out(white & near, near)
    return way_left(black, near) - way_left(white, far) + hurry * dawdling


@lru_cache(maxsize=100_000)
def way_left(pieces: frozenset[Square], target: frozenset[Square]) -> float:
    """Pair the pieces' rows with the target's in sorted order, then the columns, and add the gaps.

    This is 0 only when the target is full. A gap is also squared, so that stragglers weigh most.
    """
    total = 0.0
    for axis in 0, 1:
        have = sorted([square[axis] for square in pieces])
        want = sorted([square[axis] for square in target])
        for line, wanted in zip(have, want, strict=True):
            total += abs(line - wanted) + (line - wanted) ** 2 / 8
    return total


@lru_cache(maxsize=10_000)
def steps_out(pieces: frozenset[Square], house: frozenset[Square]) -> int:
    """How many steps these pieces need to get out of their house."""
    outside = [square for square in SQUARES if square not in house]
    return sum(min(abs(row - r) + abs(col - c) for r, c in outside) for row, col in pieces)


def with_results(evaluate: Evaluation) -> Evaluation:
    """The evaluation, except that a finished game gets its true value. Sooner wins are better."""

    def judge(position: Position) -> float:
        if not (outcome := position.outcome):
            return evaluate(position)
        return {WHITE: 1, BLACK: -1, None: 0}[outcome.winner] * (WIN - position.played)

    return judge
