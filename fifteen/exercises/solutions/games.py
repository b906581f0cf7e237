"""The exercise on games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from random import Random
from typing import Any

from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import GameTree
from fifteen.ugolki.evaluation import WIN
from fifteen.ugolki.lookahead import alpha_beta, minimax
from fifteen.ugolki.rules import SIDE_NAMES

ENDING_EARLY = [(3, (1, 2)), ((1, 4), 2)]
BELOW = "where the search stops above the leaves, evaluate gives the sum of those below"
ADVICE = {
    "wrong-answer": "White takes the highest and Black the lowest. A cut must not change it.",
    "ignores-outcome": "One line ends before the depth is used up. Evaluate an outcome at once.",
    "large-values": "A win scores a million, so only infinity is sure to be beyond every value.",
    "no-pruning": "A cut was missed. Stop as soon as alpha ≥ beta, for either side.",
    "shallow-pruning": "A deeper cut was missed. Hand both alpha and beta down to each child.",
}


def my_alpha_beta(position: Any, depth: int, evaluate: Any) -> Any:
    from math import inf

    def value_of(position: Any, depth: int, alpha: float, beta: float) -> Any:
        if depth == 0 or position.outcome:
            return evaluate(position)
        best = -inf if position.turn == 0 else inf
        for move in position.moves():
            value = value_of(position.play(move), depth - 1, alpha, beta)
            if position.turn == 0:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta:
                break
        return best

    return value_of(position, depth, -inf, inf)


@dataclass(frozen=True)
class ToyPosition:
    """A game that is nothing but a tree of numbers, with the same members as a Position."""

    tree: Any
    turn: int
    moves_left: int

    @property
    def outcome(self) -> str | None:
        return "over" if self.moves_left and not self.moves() else None

    def moves(self) -> list[int]:
        return list(range(len(self.tree))) if isinstance(self.tree, tuple) else []

    def play(self, move: int) -> "ToyPosition":
        return ToyPosition(self.tree[move], 1 - self.turn, self.moves_left - 1)

    after = play


def _sum_of(tree: Any) -> Any:
    return sum(map(_sum_of, tree)) if isinstance(tree, tuple) else tree


def _random_tree(random: Random, depth: int, width: int) -> Any:
    # The leaves all differ, so that there are no ties to argue about.
    level: list[Any] = random.sample(range(-20, 20), width**depth)
    while len(level) > 1:
        level = [tuple(level[start : start + width]) for start in range(0, len(level), width)]
    return level[0]


def _trees(random: Random) -> Iterator[tuple[Any, int, str]]:
    """A tree, the depth to search, and what is new in it, should its value come out wrong."""
    for a, b in permutations((1, 2)):
        yield (a, b), 1, "wrong-answer"
    for a, b, c, d in permutations((1, 2, 3, 4)):
        yield ((a, b), (c, d)), 2, "wrong-answer"
    for depth, width in [(2, 3)] * 20 + [(3, 2)] * 60 + [(4, 2)] * 60 + [(3, 3)] * 20:
        yield _random_tree(random, depth, width), depth, "wrong-answer"
    for tree in ENDING_EARLY:
        yield tree, 2, "ignores-outcome"
    for depth in 1, 0:
        yield ((1, 2), (3, 4)), depth, "wrong-answer"
    for sign, delays in product((1, -1), ((0, 1, 2, 3), (3, 2, 1, 0))):
        a, b, c, d = (sign * (WIN - moves) for moves in delays)
        yield (a, b), 1, "large-values"
        yield ((a, b), (c, d)), 2, "large-values"


def _judge(trial: Trial) -> None:
    looked_at: list[ToyPosition] = []
    trial.forbid(alpha_beta, minimax)

    def evaluate(position: Any) -> Any:
        looked_at.append(position)
        return _sum_of(position.tree)

    def children(position: Any) -> Any:
        return map(position.play, position.moves())

    for (tree, depth, mistake), turn in product(_trees(trial.random), (0, 1)):
        root: Any = ToyPosition(tree, turn, depth)
        looked_at.clear()
        value, needed = alpha_beta(root, depth, evaluate, children), len(looked_at)
        given: dict[str, Any] = {f"{SIDE_NAMES[turn]} to move, depth {depth}": GameTree(tree)}
        if looked_at[0].moves():
            given["values"] = BELOW
        looked_at.clear()
        got = trial.call(given, root, depth, evaluate)
        if (deepest := depth - min([0, *(seen.moves_left for seen in looked_at)])) > depth:
            message = f"It evaluated a position {deepest} moves ahead, but the depth was {depth}."
            trial.fail("past-the-depth", message)
        message = f"That is not the minimax value. {ADVICE[mistake]}"
        trial.expect(value, trial.number(got), mistake, message)
        leaves = list(dict.fromkeys(seen.tree for seen in looked_at if not seen.moves()))
        if len(leaves) > needed:
            mistake = "no-pruning" if depth == 2 else "shallow-pruning"
            message = f"The value is right. {ADVICE[mistake]}"
            trial.fail(mistake, message, Expected=f"{needed} leaves", It_evaluated=leaves)


hints = [
    "Write plain minimax first. The check will tell you when its values are right.",
    "Add two parameters, `alpha` and `beta`, that begin at minus and plus infinity. Hand both to "
    "every child.",
    "White's values raise alpha, and Black's lower beta. Leave the loop as soon as alpha ≥ beta.",
]
add("alpha_beta", my_alpha_beta, Exercise(_judge, hints))
