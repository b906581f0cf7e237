"""The one table of algorithms.

`solve`, the command line, experiments, pictures and views know an algorithm only by its row here.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from fifteen._support.numbers import is_shorter
from fifteen.both_ends import bidirectional
from fifteen.construction import construct
from fifteen.deepening import ida_star, iterative_deepening
from fifteen.errors import OptionError
from fifteen.explaining import rankings
from fifteen.explaining.rankings import Habits, Ranking
from fifteen.observing.observer import Observer
from fifteen.observing.signatures import name_of_search, wants_heuristic
from fifteen.problem import Estimates, Problem, heuristic_for
from fifteen.result import Result
from fifteen.search import astar, bfs, dfs, greedy, uniform_cost

Mark = tuple[str, str]  # a marker and dashes, in matplotlib's notation
OWN_COLOUR = "#607d8b"  # of any search that is not ours
GLANCE = 100_000  # the nodes that ours may spend, to compare with a search whose steps are unseen


class Variant(NamedTuple):
    """What an algorithm is called in a menu or a legend, and its colour."""

    label: str
    colour: str


@dataclass(frozen=True, eq=False)
class Algorithm:
    """An algorithm, under the name that users type."""

    name: str
    function: Callable[..., Result]
    label: str
    colour: str
    ranking: Ranking | None = None  # None if it does not search, and so has no tree and no budget
    takes_heuristic: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # each with its default
    variants: Mapping[str, Variant] = field(default_factory=dict)  # by the option that makes one
    compiled: bool = False  # whether the engine has it too
    mark: Mark | None = None
    alias: str = ""  # what it is called on a map
    edition: int = 1  # it rises when the search changes, so that old runs are not mixed with new
    like: "Algorithm | None" = None  # for a user's own search: the one that it is meant to be
    own: Callable[..., Any] | None = None  # and the user's function

    @property
    def habits(self) -> Habits:
        """What a user's own version of it is held to."""
        return self.ranking.habits if self.ranking else Habits()

    @property
    def has_use_for_h(self) -> bool:
        """Whether it takes a heuristic or, having its own, can be judged by one."""
        return self.takes_heuristic or bool(self.like and self.like.takes_heuristic)

    def variant(self, options: Mapping[str, Any]) -> Variant:
        """Its label and its colour, with these options."""
        for option, variant in self.variants.items():
            if options.get(option, self.options[option]) != self.options[option]:
                return variant
        return Variant(self.label, self.colour)

    def takes(self, option: str, value: Any) -> bool:
        """Whether it has this option. One that orders successors has no rule about nodes."""
        if option == "ties" and self.options.get(option, "") is None:
            return value in (None, "alphabetical") or callable(value)
        return option in self.options

    def run(self, problem: Problem, h: Estimates | None, **settings: Any) -> Result:
        """Run the readable search, with the heuristic if it has a use for one."""
        if self.has_use_for_h:
            return self.function(problem, h, **settings)
        return self.function(problem, **settings)


_ALGORITHMS = [
    Algorithm(
        "bfs",
        bfs,
        "BFS",
        "#0072b2",
        Ranking(
            rankings.by_depth,
            order="oldest first",
            rule="BFS finishes a layer before it goes deeper.",
            because="it has waited longest, at depth {value}",
            habits=Habits(can_be_checked=True, may_stop_at_sight=True),
        ),
        options={"ties": None},
        mark=("v", "-"),
    ),
    Algorithm(
        "dfs",
        dfs,
        "DFS",
        "#d6538f",
        Ranking(
            rankings.deepest_first,
            order="top of the stack first",
            rule="DFS goes on from the deepest node that it has.",
            because="it is on top of the stack, at depth {value}",
            best="the deepest",
            restacks=True,
            habits=Habits(can_be_checked=True, stacks=True, may_stop_at_sight=True),
        ),
        options={"ties": None},
        edition=2,
    ),
    Algorithm(
        "iterative-deepening",
        iterative_deepening,
        "iterative deepening",
        "#6b8e23",
        Ranking(
            rankings.deepest_first,
            order="",
            because="{score} is within the bound of {bound}",
            habits=Habits(deepens=True),
        ),
    ),
    Algorithm(
        "bidirectional",
        bidirectional,
        "bidirectional",
        "#5c6bc0",
        Ranking(
            rankings.by_layer_of_either_tree,
            order="oldest first",
            rule="The two trees take turns, a whole layer at a time, and the start's goes first.",
            because="it has waited longest, in layer {value} of its tree",
            best="in the layer whose turn it is",
        ),
    ),
    Algorithm(
        "uniform-cost",
        uniform_cost,
        "uniform cost",
        "#3a9bd5",
        Ranking(
            rankings.by_g,
            order="lowest g first",
            rule="Uniform-cost search takes the cheapest path yet.",
            habits=Habits(can_be_checked=True, reparents=True),
        ),
        options={"ties": "oldest"},
        alias="Dijkstra",
    ),
    Algorithm(
        "greedy",
        greedy,
        "greedy",
        "#d97a00",
        Ranking(
            rankings.by_h,
            order="lowest h first",
            rule="Greedy search takes the lowest h anywhere in the tree.",
            habits=Habits(can_be_checked=True, estimates=True, may_stop_at_sight=True),
        ),
        takes_heuristic=True,
        options={"ties": "oldest"},
    ),
    Algorithm(
        "astar",
        astar,
        "A*",
        "#00875f",
        Ranking(
            rankings.by_f,
            order="lowest f first",
            rule="A* takes the lowest sum.",
            temptations=(
                ("h", "Yours looks nearer the goal, but A* also counts the way already travelled."),
                ("g", "Yours is nearer the start, but A* also counts the way still to go."),
            ),
            habits=Habits(can_be_checked=True, estimates=True, reparents=True),
        ),
        takes_heuristic=True,
        options={"weight": 1, "reparent": True, "reopen": True, "ties": "low-h"},
        variants={
            "weight": Variant("weighted A*", "#7b52ab"),
            "reparent": Variant("A* (no re-parenting)", "#c62828"),
        },
    ),
    Algorithm(
        "ida",
        ida_star,
        "IDA*",
        "#a0522d",
        Ranking(
            rankings.by_f,
            order="",
            because="{score} is within the bound of {bound}",
            habits=Habits(can_be_checked=True, estimates=True, reparents=True, deepens=True),
        ),
        takes_heuristic=True,
        options={"reflect": True, "prune": False, "weight": 1},  # the first two are the engine's
        variants={"weight": Variant("weighted IDA*", "#7b52ab")},
        compiled=True,
    ),
    Algorithm("construct", construct, "construct", "#59636e"),
]
ALGORITHMS = {algorithm.name: algorithm for algorithm in _ALGORITHMS}
SEARCHES = {name: algorithm for name, algorithm in ALGORITHMS.items() if algorithm.ranking}
OTHER_NAMES = {
    "breadthfirst": "bfs",
    "depthfirst": "dfs",
    "dijkstra": "uniform-cost",
    "ucs": "uniform-cost",
    "gbfs": "greedy",
    "myida": "ida",
    "idaastar": "ida",
    "iterativedeepeningastar": "ida",
}


def find_algorithm(wanted: Any, among: Mapping[str, Algorithm] = ALGORITHMS) -> Algorithm:
    """The row for a name in the table, for any function, or for the name in Python of ours."""
    if algorithm := known_algorithm(wanted, among):
        return algorithm
    if callable(wanted) and not known_algorithm(wanted):
        return own_algorithm(wanted)
    given = getattr(wanted, "__name__", wanted)
    raise OptionError(f"the algorithm is your function or one of {', '.join(among)}, not {given!r}")


def own_algorithm(search: Callable[..., Any], like: Any = None) -> Algorithm:
    """A row for a user's function, which is observed, and held to the search that it is `like`.

    By default that is the one in its name, or else A* if it takes a heuristic, or else BFS.
    """
    name, takes_heuristic = name_of_search(search), wants_heuristic(search)
    if like is None:
        like = _named_in(name) or (astar if takes_heuristic else bfs)
    if not (model := known_algorithm(like, SEARCHES)):
        raise OptionError(f"like is one of {', '.join(SEARCHES)}, not {like!r}")
    label = f"your {name}" if known_algorithm(name) else name
    function = partial(_observed, search, label, model, takes_heuristic)
    return Algorithm(
        label, function, label, OWN_COLOUR, model.ranking, takes_heuristic, like=model, own=search
    )


def _observed(
    search: Callable[..., Any],
    label: str,
    model: Algorithm,
    takes_heuristic: bool,
    problem: Problem,
    h: Estimates | None = None,
    **limits: Any,
) -> Result:
    estimate = heuristic_for(problem, h) if takes_heuristic or h is not None else None
    observer = Observer(problem, estimate, model.habits, **limits)
    result = observer.result(search, label, model.function, takes_heuristic, is_its_h=h is not None)
    if result.cost and not result.expanded:
        ours = model.run(problem, estimate, max_nodes=GLANCE, progress=False)
        if ours.cost is not None and is_shorter(ours.cost, result.cost):
            return replace(result, reason=f"{result.reason} {model.label} needs only {ours.size}.")
    return result


def _named_in(name: str) -> Algorithm | None:
    """The search whose name is part of this one, as A* is of my_a_star. The longest wins."""
    letters = name.lower().replace("_", "")
    by_letters = {row.function.__name__.replace("_", ""): row for row in SEARCHES.values()}
    by_letters |= {word: SEARCHES[row] for word, row in OTHER_NAMES.items()}
    found = [word for word in by_letters if word in letters]
    return by_letters[max(found, key=len)] if found else None


def known_algorithm(wanted: Any, among: Mapping[str, Algorithm] = ALGORITHMS) -> Algorithm | None:
    """The row for a name in the table or a function of ours, or else None."""
    for algorithm in among.values():
        if wanted in (algorithm, algorithm.name, algorithm.function, algorithm.function.__name__):
            return algorithm
        if isinstance(wanted, str) and wanted and wanted.lower() == algorithm.alias.lower():
            return algorithm
    return None


def ranking_of(result: Result) -> Ranking:
    """How the search that gave a result chose its nodes."""
    ranking = find_algorithm(result.like or result.search, SEARCHES).ranking
    assert ranking
    if result.like and ranking.habits.estimates and result.h is None:
        return replace(ranking, score=rankings.by_g)  # all that is known of its nodes
    return ranking


def colour_of(result: Result) -> str:
    """The colour of the search that gave a result."""
    if result.like:
        return OWN_COLOUR
    return find_algorithm(result.search).variant(result.options).colour


def name_on_a_map(result: Result) -> str:
    """The search in words, by the name that route planners use if it has one."""
    algorithm = known_algorithm(result.search)
    if algorithm and algorithm.alias:
        return result.label.replace(algorithm.label, algorithm.alias)
    return result.label
