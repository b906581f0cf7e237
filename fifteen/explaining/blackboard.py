"""The open and the closed list after each step of a search, as they are kept on a blackboard."""

from collections.abc import Iterator
from typing import NamedTuple

from fifteen._support.display import figure
from fifteen.errors import OptionError
from fifteen.explaining.faces import face_of
from fifteen.explaining.rankings import DIGITS, Ranking, Score
from fifteen.explaining.replay import Replay, trace_of, turns_of
from fifteen.result import Result
from fifteen.trace import Event


class Entry(NamedTuple):
    """A node on a list. It has no `number` if the search goes by the order of arrival."""

    name: str
    score: Score
    number: str
    parent: str

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.number else self.name


class Row(NamedTuple):
    """The node that was taken, if one has been, and the lists once it has been dealt with."""

    taken: Entry | None
    open: list[Entry]  # the next to be taken comes first
    closed: list[str]

    def cells(self) -> dict[str, str]:
        return {
            "taken": str(self.taken or ""),
            "parent": self.taken.parent if self.taken else "",
            "open": ", ".join(map(str, self.open)),
            "closed": ", ".join(self.closed),
        }


def blackboard(result: Result, ranking: Ranking) -> Iterator[Row]:
    """A row for the beginning, and one for each node that the search took."""
    trace = trace_of(result)
    if result.like or not ranking.order:
        raise OptionError(f"{result.algorithm} keeps no open list that can be seen")
    replay, turns = Replay(trace, until=0), turns_of(trace)
    places: dict[int, tuple[int, int]] = {}  # in the open list

    def name(node: int | None) -> str:
        return "" if node is None else str(face_of(result.problem, trace.states[node]))

    def entry(event: Event) -> Entry:
        score = ranking.score(event, result)
        number = "" if ranking.because else figure(score.value, DIGITS)
        return Entry(name(event.node), score, number, name(event.parent))

    def row(taken: Entry | None) -> Row:
        waiting = sorted((n for n in places if replay.nodes[n].waiting), key=places.__getitem__)
        done = [n for n, node in replay.nodes.items() if node.expansions and not node.waiting]
        done.sort(key=lambda n: replay.nodes[n].expansions[-1])
        return Row(taken, [entry(replay.nodes[n].placed) for n in waiting], [*map(name, done)])

    taken = None
    for time, event in enumerate(trace.events):
        if event.kind in ("expand", "goal"):
            yield row(taken)
            taken = entry(event)
        elif event.kind in ("generate", "re-parent"):
            places[event.node] = turns[time], time
        replay.apply(event)
    yield row(taken)
