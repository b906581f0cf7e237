"""What a check found, and how it shows itself in a notebook."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from fifteen.board import Board
from fifteen.display import captioned_html

Status = Literal["not attempted", "right", "slow", "wrong"]
LOOKS = {  # a sign and a word, so that the colour is never the only signal
    "not attempted": ("○", "#888"),
    "right": ("✓ Right.", "#00875f"),
    "slow": ("✓ Right, but slow.", "#d97a00"),
    "wrong": ("✗ Not yet.", "#c62828"),
}


@dataclass(frozen=True)
class RoadMap:
    """A counterexample that is a small graph, from S to G."""

    roads: tuple[tuple[str, str, int], ...]
    estimates: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        roads = [f"{a} to {b} costs {cost}" for a, b, cost in self.roads]
        return ", ".join(roads + [f"h({town}) = {h}" for town, h in self.estimates.items()])


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistake` names the likely one. `given` is the smallest input that fails, by caption."""

    status: Status
    message: str
    mistake: str = ""
    given: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)  # what was expected, what came back…

    @property
    def passed(self) -> bool:
        """Whether the answers were all correct."""
        return self.status in ("right", "slow")

    def __repr__(self) -> str:
        details = [f"{name}: {value}" for name, value in (self.given | self.facts).items()]
        return "\n".join([f"{LOOKS[self.status][0]} {self.message}", *details])

    def _repr_html_(self) -> str:
        sign, colour = LOOKS[self.status]
        html = f"<p><b>{sign}</b> {escape(self.message)}</p>"
        if self.given:
            drawn = {caption: _drawn(thing) for caption, thing in self.given.items()}
            html += f"<p>The smallest case that we found:</p>{captioned_html(drawn)}"
        for name, value in self.facts.items():
            code = f'<code style="white-space:pre-wrap">{escape(value)}</code>'
            html += f'<div style="margin-top:4px"><b>{name}:</b> {code}</div>'
        return f'<div style="border-left:4px solid {colour};padding-left:10px">{html}</div>'


class WrongAnswerError(Exception):
    """Ends a judge's work with a verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def _drawn(thing: Any) -> str:
    if isinstance(thing, Board):
        return thing._repr_html_()
    import networkx as nx

    from fifteen import draw
    from fifteen.graphs import GraphProblem

    if isinstance(thing, RoadMap):
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_weighted_edges_from(thing.roads)
        spots = {"S": (0, 0), "A": (1, 1), "B": (2, 1), "C": (1.5, -1), "G": (3, 0)}
        picture = draw.graph(
            GraphProblem(graph, "S", "G"), thing.estimates, positions={n: spots[n] for n in graph}
        )
    elif isinstance(thing, tuple):
        picture = draw.number_tree(thing)
    else:
        return f"<pre>{escape(str(thing))}</pre>"
    return f"<div>{picture._repr_mimebundle_()[0]['text/html']}</div>"
