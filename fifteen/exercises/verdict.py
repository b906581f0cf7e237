"""What a check found, and how it shows itself in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, NamedTuple

from fifteen._support.display import captioned_html
from fifteen.board import Board
from fifteen.exercises.road_maps import RoadMap
from fifteen.grids import Grid

Status = Literal["not attempted", "right", "slow", "wrong"]
LOOKS = {  # a sign and a word, so that the colour is never the only signal
    "not attempted": ("○", "#888"),
    "right": ("✓ Right.", "#00875f"),
    "slow": ("✓ Right, but slow.", "#d97a00"),
    "wrong": ("✗ Not yet.", "#c62828"),
}


class GameTree(NamedTuple):
    """Nested tuples of numbers, to be drawn as a tree."""

    branches: Any


@dataclass(frozen=True, repr=False)
class Verdict:
    """It is true if the answer passed. `given` is the smallest input that fails, by caption."""

    status: Status
    message: str
    mistake: str = ""  # a name for what happened
    given: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)  # what was expected, what came back…
    merit: float = 1  # how good it is, where some right answers are better than others
    case: int | None = None  # the number of the one to watch
    to_watch: Callable[[], dict[str, Any]] | None = None  # the stepper's arguments
    call: str = ""  # how a learner can get this verdict again

    @property
    def passed(self) -> bool:
        """Whether the answers were all correct."""
        return self.status in ("right", "slow")

    @property
    def score(self) -> float:
        """From 0 to 1. It is 0 for every answer that did not pass."""
        return self.merit if self.passed else 0

    def stepper(self) -> Any:
        """Step through the case that failed, or a small one that passed. With none, this again."""
        from fifteen.widgets import stepper

        return stepper(**self.to_watch()) if self.to_watch else self

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        details = [f"{name}: {value}" for name, value in (self.given | self._facts()).items()]
        return "\n".join([f"{LOOKS[self.status][0]} {self.message}", *details])

    def _repr_html_(self) -> str:
        return self.html(_drawn)

    def html(self, drawn: Callable[[Any], str]) -> str:
        """With each thing that was given as this function draws it."""
        sign, colour = LOOKS[self.status]
        html = f"<p><b>{sign}</b> {escape(self.message)}</p>"
        html += captioned_html({name: drawn(thing) for name, thing in self.given.items()})
        for name, value in self._facts().items():
            code = f'<code style="white-space:pre-wrap">{escape(value)}</code>'
            html += f'<div style="margin-top:4px"><b>{name}:</b> {code}</div>'
        return f'<div style="border-left:4px solid {colour};padding-left:10px">{html}</div>'

    def _facts(self) -> dict[str, str]:
        if not (self.to_watch and self.given):
            return self.facts
        how = "run" if self.call else "end the line of your check with"
        return self.facts | {f"To watch it, {how}": f"{self.call}.stepper()"}


def _drawn(thing: Any) -> str:
    if isinstance(thing, Board):
        return thing._repr_html_()
    from fifteen import draw

    if isinstance(thing, RoadMap):
        picture = draw.graph(thing.problem, thing.estimates or None)
    elif isinstance(thing, Grid):
        picture = draw.grid(thing)
    elif isinstance(thing, GameTree):
        picture = draw.number_tree(thing.branches)
    else:
        return f'<pre style="white-space:pre-wrap">{escape(str(thing)[:1000])}</pre>'
    return f"<div>{picture._repr_mimebundle_()[0]['text/html']}</div>"
