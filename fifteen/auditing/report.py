"""What an audit found, in numbers and in words."""

from collections import Counter
from dataclasses import dataclass, field
from html import escape
from math import nan
from typing import Any

from fifteen._support.display import captioned_html, figure, summary_html
from fifteen.board import Board
from fifteen.explaining.faces import face_of

NO_PROOF = (
    "A sample can find a fault, but it proves nothing about the other boards: "
    "h may be too high on any of them."
)


@dataclass(frozen=True, repr=False)
class Audit:
    """What `audit` found. A counterexample is the one nearest the goal, with a caption a state."""

    name: str
    boards: int  # or states
    mean: float  # this and the next two leave out dead ends, from which no goal can be reached
    mean_distance: float
    errors: Counter[float]  # how many boards have each value of true distance − h
    inadmissible_boards: int  # h is above the true distance, or below 0
    inadmissible_example: dict[str, Any]
    inconsistent_example: dict[str, Any]
    dominates: list[str]  # never lower than these, and somewhere higher
    problem: Any = field(default=None, compare=False)
    sample: int = 0  # the random boards, over which the means are taken; 0 if all were tried
    has_rivals: bool = True
    only_reachable: bool = False  # the problem may have states that the start cannot reach

    @property
    def admissible(self) -> bool | None:
        """Whether h is between 0 and the true distance on every state. None if it is not known."""
        return self._verdict(self.inadmissible_example)

    @property
    def consistent(self) -> bool | None:
        """Whether h is 0 at the goal, and no move lowers it by more than the move costs."""
        return self._verdict(self.inconsistent_example)

    def _verdict(self, counterexample: dict[str, Any]) -> bool | None:
        return False if counterexample else None if self.sample else True

    @property
    def mean_error(self) -> float:
        """How far h falls short of the true distance, on average."""
        return self.mean_distance - self.mean

    @property
    def accuracy(self) -> float:
        """The mean of h as a share of the mean distance."""
        return self.mean / self.mean_distance if self.mean_distance else nan

    @property
    def _noun(self) -> str:
        return "board" if isinstance(self.problem.start, Board) else "state"

    def _summary(self) -> tuple[str, list[str]]:
        admissible = {
            True: "admissible",
            False: f"NOT admissible on {self.inadmissible_boards:,} of them",
            None: "no overestimate found",
        }
        consistent = {True: "consistent", False: "NOT consistent", None: "no inconsistency found"}
        verdict = f"{admissible[self.admissible]}, and {consistent[self.consistent]}"
        dominated = ", ".join(self.dominates) or "none of the others"
        extent, its, it = "all", "Its", "It"
        if self.sample:
            extent, its, it = (
                "a sample of",
                f"On {self.sample:,} random boards its",
                "In the sample it",
            )
        covered = f"{extent} {self.boards:,} {self._noun}s"
        if self.only_reachable:
            covered += " that the start can reach"
        return f"{self.name}, on {covered}: {verdict}", [
            *([NO_PROOF] if self.sample else []),
            f"{its} mean is {self.mean:.2f}, or {self.accuracy:.0%} of the mean distance.",
            f"Its error, distance − h, is {self.mean_error:.2f} on average, "
            f"and runs from {figure(min(self.errors))} to {figure(max(self.errors))}.",
            *([f"{it} dominates {dominated}."] if self.has_rivals else []),
        ]

    def _examples(self) -> dict[str, dict[str, Any]]:
        smallest = "In the sample, the smallest" if self.sample else "The smallest"
        both = {
            f"{smallest} {self._noun} on which it is not admissible": self.inadmissible_example,
            f"{smallest} case in which it is not consistent": self.inconsistent_example,
        }
        return {title: example for title, example in both.items() if example}

    def __repr__(self) -> str:
        headline, lines = self._summary()
        for title, example in self._examples().items():
            lines.append(f"{title}: " + "; ".join(f"{b} ({note})" for note, b in example.items()))
        return "\n".join([headline, *lines])

    def _repr_html_(self) -> str:
        html = summary_html(*self._summary())
        for title, example in self._examples().items():
            drawn = {note: _html(face_of(self.problem, s)) for note, s in example.items()}
            html += f"<p>{title}:</p>{captioned_html(drawn)}"
        return html


def _html(face: Board | str) -> str:
    return face._repr_html_() if isinstance(face, Board) else f"<pre>{escape(face)}</pre>"
