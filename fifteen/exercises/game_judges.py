"""The judge for the exercise on games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import Any

from fifteen.exercises.trial import Trial
from fifteen.ugolki.lookahead import alpha_beta, minimax
from fifteen.ugolki.rules import SIDE_NAMES

ENDING_EARLY = [((3, (1, 2)), 2), (((1, 4), 2), 2)]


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


def _trees() -> Iterator[tuple[Any, int]]:
    yield from (((a, b), 1) for a, b in permutations((1, 2)))
    yield from ((((a, b), (c, d)), 2) for a, b, c, d in permutations((1, 2, 3, 4)))
    random = Random(1)
    for depth in [3] * 60 + [4] * 60:
        # The leaves all differ, so that there are no ties to argue about.
        level: list[Any] = random.sample(range(-20, 20), 2**depth)
        while len(level) > 1:
            level = list(zip(level[::2], level[1::2], strict=True))
        yield level[0], depth
    yield from ENDING_EARLY


def pruning(trial: Trial) -> None:
    looked_at: list[Any] = []

    def evaluate(position: Any) -> Any:
        looked_at.append(position.tree)
        return position.tree

    def children(position: Any) -> Any:
        return map(position.play, position.moves())

    for (tree, depth), turn in ((case, turn) for case in _trees() for turn in (0, 1)):
        root: Any = ToyPosition(tree, turn, depth)
        value = minimax(root, depth, evaluate, children)
        looked_at.clear()
        alpha_beta(root, depth, evaluate, children)
        needed = len(looked_at)
        looked_at.clear()
        got = trial.call({f"{SIDE_NAMES[turn]} to move": tree}, root, depth, evaluate)
        mistake = "ignores-outcome" if (tree, depth) in ENDING_EARLY else "wrong-answer"
        trial.expect(value, trial.number(got), mistake)
        if len(set(looked_at)) > needed:
            facts = {
                "Expected": f"{needed} leaves evaluated",
                "Came_back": f"the leaves {looked_at}",
            }
            trial.fail("no-pruning" if depth == 2 else "shallow-pruning", **facts)
