"""One set of colours for the whole course. A marker, a dash or a label always backs a colour up."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

from fifteen._support.display import FRAME, TILE_FILL, TILE_INK
from fifteen.errors import OptionError
from fifteen.heuristics import BUILT_IN
from fifteen.result import Result
from fifteen.solver.algorithms import ALGORITHMS, OWN_COLOUR, Mark, find_algorithm, known_algorithm
from fifteen.solver.heuristics import HEURISTICS, usual_name

T = TypeVar("T")
INK, TILE, TRAY = TILE_INK, TILE_FILL, FRAME
MUTED, FAINT, PAPER = "#59636e", "#c4cad1", "#ffffff"
MARKED = "#ffc247"  # the tile that a figure is about
SETTLED = "#cfe3f3"  # a tile that is locked in place
REPARENT = "#b5179e"
SHORTER = "#00724f"
WARNING = "#c62828"

MINIMAX, ALPHA_BETA = "#0072b2", "#00875f"
OTHER_COLOURS = [
    "#37474f", "#b5179e", "#8d7b00", "#00838f", "#7b52ab", "#c62828",
    "#0072b2", "#d97a00", "#00875f", "#d6538f", "#a0522d", "#3a9bd5",
]  # fmt: skip
LONG_DASHES, TWO_DOTS = (0, (7, 2)), (0, (5, 1.5, 1, 1.5, 1, 1.5))
OTHER_MARKS: list[tuple[str, Any]] = [
    ("X", "-"), ("*", "--"), (">", "-."), ("P", ":"), ("s", LONG_DASHES), ("d", TWO_DOTS),
    ("^", "-"), ("o", "--"), ("v", "-."), ("<", ":"), ("$Y$", LONG_DASHES), ("p", TWO_DOTS),
]  # fmt: skip


class Look(NamedTuple):
    """How a series is drawn. What is None is chosen by its place in the chart."""

    colour: str | None = None
    mark: Mark | None = None
    second_colour: str | None = None  # its heuristic's, for when the first would tell nothing


def search_look(
    algorithm: Any, heuristic: Any = None, options: Mapping[str, Any] | None = None
) -> Look:
    """The algorithm gives the colour, and the heuristic the marker. Both are names or functions."""
    row, named = known_algorithm(algorithm), HEURISTICS.get(usual_name(heuristic))
    colour = row.variant(options or {}).colour if row else None
    if named:
        return Look(colour, named.mark, named.colour)
    return Look(colour, row.mark if row else None)


@cache
def _looks_by_name() -> dict[str, Look]:
    """Every name that the catalogue can give a series: "A*", "manhattan", "A* with manhattan"."""
    looks = {"minimax": Look(MINIMAX), "alpha-beta": Look(ALPHA_BETA)}
    heuristics = [*HEURISTICS, *(h.__name__ for h in BUILT_IN)]
    for h in heuristics:
        look = search_look(None, h)
        looks[h] = look._replace(colour=look.second_colour)
    for row in ALGORITHMS.values():
        for label, colour in [(row.label, row.colour), *row.variants.values()]:
            looks[label] = Look(colour, row.mark)
            for h in heuristics:
                looks[f"{label} with {h}"] = looks[h]._replace(colour=colour)
    return looks


def looks_of(names: Sequence[str], like: Any = None) -> list[Look]:
    """A look for each series: that of the search that it is `like`, or is named exactly after."""
    if like is None:
        return [_looks_by_name().get(name, Look()) for name in names]
    if not isinstance(like, list):
        return [_look(like)] * len(names)
    if len(like) != len(names):
        raise OptionError(f"there are {len(names)} series, but `like` lists {len(like)}")
    return [_look(each) for each in like]


def _look(search: Any) -> Look:
    if isinstance(search, Result) and search.like:
        return search_look(None, search.heuristic)._replace(colour=OWN_COLOUR)
    if isinstance(search, Result):
        return search_look(search.search, search.heuristic, search.options)
    if isinstance(search, Look):
        return search
    return _looks_by_name().get(search) or search_look(find_algorithm(search).function)


def colours_of(looks: Sequence[Look]) -> list[str]:
    """The colour of each series in one chart."""
    return [look.colour or spare for look, spare in zip(looks, cycle(OTHER_COLOURS))]


def line_styles(looks: Sequence[Look]) -> list[dict[str, Any]]:
    """The colour, marker and dashes of each series in one chart. No two of twelve share a marker.

    If all are the same algorithm, its colour would tell nothing, so the heuristics give theirs.
    A series that would look like an earlier one gets a spare colour.
    """
    colours = [look.colour for look in looks]
    if len(set(colours)) == 1 < len(looks):
        colours = [look.second_colour for look in looks]
    marks = [look.mark for look in looks]
    colours = _first_of_each(colours, [*zip(colours, marks, strict=True)])
    marks = _first_of_each(marks, marks)
    taken = [part for mark in marks if mark for part in mark]
    free = [mark for mark in OTHER_MARKS if mark[0] not in taken]
    spare_marks = cycle(sorted(free, key=lambda mark: mark[1] in taken))
    spare_colours = cycle([c for c in OTHER_COLOURS if c not in colours] or OTHER_COLOURS)
    styles = []
    for colour, mark in zip(colours, marks, strict=True):
        marker, dashes = mark or next(spare_marks)
        colour = colour or next(spare_colours)
        styles.append({"color": colour, "marker": marker, "linestyle": dashes})
    return styles


def _first_of_each(values: Sequence[T], kinds: Sequence[Any]) -> list[T | None]:
    """The values, with None for any whose kind has come before."""
    return [None if kinds[at] in kinds[:at] else value for at, value in enumerate(values)]
