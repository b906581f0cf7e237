"""What each search ranks its nodes by, in numbers and in words. Every picture and view uses it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fifteen._support.display import figure
from fifteen.result import Result
from fifteen.trace import Event

DIGITS = 4


class Score(NamedTuple):
    """A node's score, such as f = 3 + 2×4 = 11."""

    name: str
    value: float
    rank: float  # the lowest is taken first, and any node that ties with it would do
    terms: str = ""  # the sum that the value comes from, if there is one
    formula: str = ""  # the same sum in letters

    @property
    def unsummed(self) -> str:
        return f"{self.name} = {self.terms or figure(self.value, DIGITS)}"

    @property
    def on_card(self) -> str:
        return (self.terms or self.unsummed).replace(" ", "")

    def __str__(self) -> str:
        return f"{self.unsummed} = {figure(self.value, DIGITS)}" if self.terms else self.unsummed


class Habits(NamedTuple):
    """What a user's own version of a search is held to, beside the order of its scores."""

    can_be_checked: bool = False
    estimates: bool = False  # its order depends on h
    reparents: bool = False
    stacks: bool = False  # it goes on from the newest node
    deepens: bool = False
    may_stop_at_sight: bool = False  # of the goal, as soon as it is generated


@dataclass(frozen=True)
class Ranking:
    """How a search chooses its next node, and the words that explain it."""

    score: Callable[[Event, Result], Score]
    order: str  # how its frontier is listed; empty if it keeps none
    rule: str = ""  # for a learner who picks the wrong node
    because: str = ""  # why a node was taken, unless it is simply for the lowest score
    best: str = "the lowest"
    restacks: bool = False  # a waiting node that is reached again moves to the top
    #: Said in place of the rule, if the learner's node has a lower g, or h, than the right one.
    temptations: tuple[tuple[str, str], ...] = ()
    habits: Habits = Habits()  # noqa: RUF009 (it is immutable)


def by_g(event: Event, result: Result) -> Score:
    return Score("g", event.g, event.g)


def by_h(event: Event, result: Result) -> Score:
    return Score("h", event.h, event.h)


def by_f(event: Event, result: Result) -> Score:
    weight = result.options.get("weight", 1)
    f = event.g + weight * event.h if weight else event.g
    times = "" if weight == 1 else f"{weight:g}×"
    terms = f"{figure(event.g, DIGITS)} + {times}{figure(event.h, DIGITS)}"
    return Score("f", f, f, terms, f"g + {times}h")


def by_depth(event: Event, result: Result) -> Score:
    is_g = result.trace is not None and result.trace.unit_costs
    return Score("g" if is_g else "depth", event.depth, event.depth)


def deepest_first(event: Event, result: Result) -> Score:
    return Score("depth", event.depth, -event.depth)


def by_layer_of_either_tree(event: Event, result: Result) -> Score:
    name = "back" if event.backward else "depth"  # moves back from the goal, or on from the start
    return Score(name, event.depth, 2 * event.depth + event.backward)
