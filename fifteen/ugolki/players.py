"""Computer players. A player is a function from a position to a move."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from heapq import heappushpop
from math import inf
from random import Random
from time import perf_counter
from typing import NamedTuple

from fifteen._support.budget import checked_limit
from fifteen.errors import MoveError, OptionError
from fifteen.ugolki.evaluation import WIN, Evaluation, mended, with_results
from fifteen.ugolki.lookahead import alpha_beta, minimax
from fifteen.ugolki.position import Move, Position
from fifteen.ugolki.rules import WHITE

DEEPEST = 12


class Candidate(NamedTuple):
    """A move and its value. If it is not `exact`, the move is no better than that for its side."""

    move: Move
    value: float
    exact: bool = True


class Thought(NamedTuple):
    """The candidates, best first; how many moves ahead they were judged; the positions visited."""

    candidates: list[Candidate]
    depth: int
    nodes: int

    @property
    def move(self) -> Move:
        """The move to play."""
        return self.candidates[0].move

    @property
    def value(self) -> float:
        """Its value: higher favours White."""
        return self.candidates[0].value


#: Gives a move, or the Thought behind one.
Player = Callable[[Position], Move | Thought]


class _BudgetSpentError(Exception):
    """Unwinds a look-ahead."""


class _Children:
    """Gives a position's children, counts them, and stops the search when its budget is spent."""

    def __init__(self, ordered: bool) -> None:
        self.ordered, self.nodes = ordered, 1
        self.most, self.deadline = inf, inf

    def moves(self, position: Position) -> list[Move]:
        """With ordering, the moves that gain the most ground come first."""
        moves = position.moves()
        if self.ordered and len(moves) > 1:
            moves.sort(
                key=lambda m: sum(m.path[-1]) - sum(m.path[0]), reverse=position.turn == WHITE
            )
        return moves

    def __call__(self, position: Position) -> Iterator[Position]:
        if self.nodes > self.most or perf_counter() > self.deadline:
            raise _BudgetSpentError
        for move in self.moves(position):
            self.nodes += 1
            yield position.after(move)


def best_move(position: Position, evaluate: Evaluation = mended) -> Thought:
    """Score the position that each move leads to, and take the best: greedy search again.

    >>> best_move(Position.start()).nodes
    13
    """
    return look_ahead(position, 1, evaluate)


def look_ahead(
    position: Position,
    depth: int,
    evaluate: Evaluation = mended,
    *,
    prune: bool = True,
    ordered: bool = True,
    exact: int = 1,
) -> Thought:
    """Search so many moves ahead, counting both sides': with alpha-beta, or else plain minimax.

    The first `exact` candidates are truly the best, with their true values.
    """
    for name, value in ("the depth", depth), ("exact", exact):
        if type(value) is not int or value < 1:
            raise OptionError(f"{name} must be a whole number from 1 up, not {value!r}")
    children = _Children(ordered)
    return _judge(position, children.moves(position), depth, evaluate, children, prune, exact)


def think(
    position: Position,
    evaluate: Evaluation = mended,
    *,
    max_seconds: float | None = 1,
    max_nodes: float | None = None,
) -> Thought:
    """Iterative deepening: look 1, 2, 3… moves ahead until the budget is spent.

    Each search tries first what the last one liked best. A budget of nodes alone is repeatable.
    """
    children = _Children(ordered=True)
    children.most = checked_limit("max_nodes", max_nodes, inf)
    children.deadline = perf_counter() + checked_limit("max_seconds", max_seconds, inf)
    thought = _judge(position, children.moves(position), 1, evaluate, children)
    with suppress(_BudgetSpentError):  # the last depth that was finished stands
        while thought.depth < DEEPEST and abs(thought.value) < WIN / 2:
            moves = [candidate.move for candidate in thought.candidates]
            thought = _judge(position, moves, thought.depth + 1, evaluate, children)
    return thought._replace(nodes=children.nodes)


def _judge(
    position: Position,
    moves: list[Move],
    depth: int,
    evaluate: Evaluation,
    children: _Children,
    prune: bool = True,
    exact: int = 1,
) -> Thought:
    if not moves:
        raise MoveError(f"the game is over. {position.outcome}")
    sign, judge = 1 if position.turn == WHITE else -1, with_results(evaluate)
    leaders, candidates = [-inf] * exact, []  # a heap: a move must beat the least of them
    for move in moves:
        children.nodes += 1
        search = (position.after(move), depth - 1, judge, children)
        window = (leaders[0], inf) if sign > 0 else (-inf, -leaders[0])
        value = alpha_beta(*search, *window) if prune else minimax(*search)
        is_exact = not prune or depth == 1 or sign * value > leaders[0]
        candidates.append(Candidate(move, value, is_exact))
        heappushpop(leaders, sign * value)
    return Thought(sorted(candidates, key=lambda c: -sign * c.value), depth, children.nodes)


def random_mover(seed: int | None = None) -> Player:
    """A player that picks any legal move."""
    random = Random(seed)
    return lambda position: random.choice(position.moves())


#: Each takes a position, and optionally `evaluate`. None depends on the clock, so games repeat.
LEVELS: dict[str, Callable[..., Thought]] = {
    "easy": best_move,
    "medium": partial(look_ahead, depth=2),
    "hard": partial(think, max_seconds=None, max_nodes=4000),
}
