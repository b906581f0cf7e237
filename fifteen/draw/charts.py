"""Charts. A series that bears the label of a built-in search gets its colour and its marker.

Under any other name, `like` does the same. It is a search, as its function, its label or a
Result, for all the series, or a list with one for each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import ROUND_FLOOR
from itertools import zip_longest
from math import ceil, log10
from statistics import fmean
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.ticker import (
    FixedLocator,
    FuncFormatter,
    Locator,
    LogLocator,
    MaxNLocator,
    NullFormatter,
)

from fifteen._support.display import roughly, significant
from fifteen.draw import palette
from fifteen.draw.picture import PAGE_WIDTH, TITLE_SIZE, Picture, Point, wrapped
from fifteen.draw.point_labels import move_apart, point_label
from fifteen.errors import OptionError
from fifteen.result import Result

if TYPE_CHECKING:
    import pandas as pd

TEXT_SIZE, HEIGHT = 12.5, 350
HATCHES = ["", "///", "...", "xxx", "\\\\\\", "---", "|||", "+++", "oo", "**", "OO", "/-"]
MEASURES = {
    "expanded": "nodes expanded",
    "generated": "nodes generated",
    "length": "moves in the solution",
}
#: It rises from its point.
ARROW: dict[str, Any] = {
    "marker": Path([(0, 0), (0, 1), (-0.25, 0.65), (0, 1), (0.25, 0.65)], [1, 2, 1, 2, 2]),
    "markersize": 30,
    "markerfacecolor": "none",
    "markeredgewidth": 1.6,
    "linestyle": "",
    "clip_on": False,
    "in_layout": False,
}


def lines(
    table: pd.DataFrame | Mapping[str, Any],
    title: str,
    x: str,
    y: str,
    *,
    log: bool = False,
    bands: tuple[pd.DataFrame, pd.DataFrame] | None = None,
    reference: pd.DataFrame | None = None,
    at_least: pd.DataFrame | None = None,
    like: Any = None,
) -> Picture:
    """A line for each column against the index. `x` and `y` label the axes.

    A dictionary will do for the table: under each name, y by x, or a list of y for x = 0, 1, 2…
    `bands` shades between a low and a high table. `reference` adds hollow, unjoined markers for
    published figures, under the same column names. `at_least` is true where a value is a bound.
    """
    import pandas as pd  # slow to load, and the other charts do not need it

    if not isinstance(table, pd.DataFrame):
        table = pd.DataFrame({name: pd.Series(line) for name, line in table.items()}).sort_index()
    picture, axes = _chart(title, x, y, "Lines", table.columns, log)
    styles = palette.line_styles(palette.looks_of([*map(str, table)], like))
    shade = min(0.16, 0.48 / len(styles))  # many bands would hide the lines
    for name, style in zip(table, styles, strict=True):
        series = table[name].dropna().astype(float)
        axes.plot(series.index, series, label=_literal(name), lw=2, markersize=6, **style)
        if bands:
            low, high = (band[name].reindex(series.index).astype(float) for band in bands)
            axes.fill_between(series.index, low, high, color=style["color"], alpha=shade, lw=0)
        if at_least is not None:
            bounds = series[at_least[name].reindex(series.index).astype(bool)]
            axes.plot(bounds.index, bounds, color=style["color"], **ARROW)
        if reference is not None and name in reference:
            style |= {"linestyle": "", "markerfacecolor": "none", "markersize": 11}
            axes.plot(reference.index, reference[name], **style)
    if reference is not None:
        axes.plot([], [], "o", mfc="none", markersize=11, color=palette.INK, label="published")
    if at_least is not None and at_least.any(axis=None):
        axes.plot([], [], " ", marker="$↑$", ms=12, color=palette.INK, label="at least this many")
    if table.index.dtype.kind in "iu":
        few = len(table) <= 13 and table.index.diff().nunique() <= 1
        axes.xaxis.set_major_locator(FixedLocator([*table.index]) if few else _whole_numbers())
    return _finished(picture, axes, log)


def by_distance(results: Iterable[Result], title: str, measure: str = "expanded") -> Picture:
    """A line for each search: the mean of a measure, against the distance from start to goal.

    The distance is taken from a result that is proven optimal, for the same problem object.
    A search is its function, its heuristic and its options.
    """
    if measure not in MEASURES:
        raise OptionError(f"the measure is one of {', '.join(MEASURES)}, not {measure!r}")
    results = list(results)
    distances = {id(result.problem): result.cost for result in results if result.optimal}
    values: dict[str, dict[Any, list[float]]] = {}
    for result, label in zip(results, _distinct_labels(results), strict=True):
        if result.status != "solved":  # to count it, or to leave it out, would flatter its search
            raise OptionError(f"a mean needs every search to finish. {result.headline}")
        if id(result.problem) not in distances:
            raise OptionError(f"{result.label} shares its problem with no result proven optimal")
        line = values.setdefault(label, {})
        line.setdefault(distances[id(result.problem)], []).append(getattr(result, measure))
    means = {name: {x: fmean(ys) for x, ys in line.items()} for name, line in values.items()}
    y, log = f"mean {MEASURES[measure]}", measure != "length"
    return lines(means, title, "distance from the goal", y, log=log)


def _distinct_labels(results: list[Result]) -> list[str]:
    """Each result's label, with a number where different searches have the same one."""
    recipes: dict[str, list[Any]] = {}
    for result in results:
        if result.recipe not in (known := recipes.setdefault(result.label, [])):
            known.append(result.recipe)
    numbered = {label for label, known in recipes.items() if len(known) > 1}
    return [
        f"{r.label} ({recipes[r.label].index(r.recipe) + 1})" if r.label in numbered else r.label
        for r in results
    ]


def staircases(
    steps: Mapping[str, Iterable[float]],
    ends: Mapping[str, float],
    most: int,
    title: str,
    x: str,
    y: str,
    *,
    like: Any = None,
) -> Picture:
    """For each name, how many of its steps lie at or below x. Nothing is known past its end."""
    picture, axes = _chart(title, f"{x} (log scale)", y, "Rising steps", steps, False)
    places = {name: sorted(values) for name, values in steps.items()}
    every = [*ends.values(), *(value for values in places.values() for value in values)]
    left, right = max(1, min(every) / (2 if any(places.values()) else 100)), 2 * max(1, *every)
    styles = palette.line_styles(palette.looks_of([*steps], like))
    for place, ((name, values), style) in enumerate(zip(places.items(), styles, strict=True)):
        across, up = [left, *values, ends.get(name, right)], [*range(len(values) + 1), len(values)]
        # Lines end together, so each also has markers on its way up, at heights of its own.
        shares = [(third + (place + 0.5) / len(places)) / 3 for third in range(3)]
        marked = [*{ceil(share * len(values)) for share in shares} - {0}, -1]
        axes.step(across, up, where="post", label=_literal(name), lw=2, markevery=marked, **style)
        axes.lines[-1].set(clip_on=False, markersize=8)
    axes.set(xscale="log", ylim=(-0.03 * most, 1.04 * most))
    axes.xaxis.set(major_formatter=FuncFormatter(_tick), minor_formatter=NullFormatter())
    axes.xaxis.set_major_locator(_log_ticks(left, right, most=6))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    return _finished(picture, axes, False)


def scatter(
    series: Mapping[str, Point | list[Point] | Mapping[str, Point]],
    title: str,
    x: str,
    y: str,
    *,
    log: bool = False,
    like: Any = None,
) -> Picture:
    """For each name, one point (x, y), or a line: a list of points, or a dictionary by label."""
    picture, axes = _chart(title, x, y, "Points", series, log)
    styles = palette.line_styles(palette.looks_of([*series], like))
    labels: list[Annotation] = []
    for (name, given), style in zip(series.items(), styles, strict=True):
        labelled = given if isinstance(given, Mapping) else {}
        points = [given] if isinstance(given, tuple) else given
        points = [*points.values()] if isinstance(points, Mapping) else points
        style |= {"markersize": 7} if len(points) > 1 else {"markersize": 11, "linestyle": ""}
        axes.plot(*zip(*points, strict=True), label=_literal(name), **style)
        labels += [point_label(axes, _literal(k), at, style["color"]) for k, at in labelled.items()]
    axes.margins(0.09)
    if not log:
        axes.set_ylim(0, 1.09 * axes.dataLim.ymax or 1)
    _finished(picture, axes, log)
    move_apart(labels, axes)
    return picture


def bars(
    values: Mapping[str, float] | pd.Series[Any],
    title: str,
    x: str,
    *,
    log: bool = False,
    intervals: tuple[Iterable[float], Iterable[float]] | None = None,
    reference: Iterable[float] | None = None,
    medians: Iterable[float] | None = None,
    at_least: Iterable[bool] = (),
    like: Any = None,
) -> Picture:
    """A horizontal bar for each name, with its value at the end.

    `intervals` adds whiskers from low to high values, `medians` diamonds, and `reference` rings for
    published values. `at_least` is true for each value that is only a bound.
    """
    names, sizes = [str(name) for name, _ in values.items()], [v for _, v in values.items()]
    height = 100 + 30 * len(names)
    picture, axes = _chart(title, x + " (log scale)" * log, "", "Bars", names, False, height)
    colours = [look.colour or palette.OTHER_COLOURS[0] for look in palette.looks_of(names, like)]
    places, ends = range(len(names)), np.array(sizes, float)
    axes.barh(places, sizes, color=colours, height=0.66, log=log)
    axes.set_yticks(places, [_literal(name) for name in names])
    starts = ends
    if intervals:
        low, high = (np.fromiter(side, float) for side in intervals)
        is_open = np.isinf(high)
        high[is_open] = 1.1 * np.fmax(ends, low).max()
        if is_open.any():
            tips = np.where(is_open, high, np.nan)
            axes.plot(tips, places, ">", color=palette.INK, ms=8, label="no upper limit")
        axes.hlines(places, low, high, color=palette.INK, lw=2.5)
        starts, ends = np.fmin(starts, low), np.fmax(ends, high)
    for label, given, marker in ("median", medians, "D"), ("published", reference, "o"):
        if given is not None and not np.isnan(points := np.fromiter(given, float)).all():
            fill, size = (palette.PAPER, 9) if given is reference else (palette.MARKED, 7)
            axes.plot(points, places, marker, mfc=fill, color=palette.INK, ms=size, label=label)
            ends = np.fmax(ends, points)
    if axes.lines:
        picture.legend(loc="outside lower center", frameon=False, fontsize=TEXT_SIZE, ncols=3)
        picture.set_figheight(picture.get_figheight() + 30 / 72)
    for place, (value, is_bound) in enumerate(zip_longest(sizes, at_least)):
        style: dict[str, Any] = {"textcoords": "offset points", "va": "center", "size": TEXT_SIZE}
        text = (
            f"≥ {roughly(float(significant(value, 3, ROUND_FLOOR)))}"
            if is_bound
            else roughly(value)
        )
        axes.annotate(
            text if medians is None else f"mean {text}", (ends[place], place), (8, 0), **style
        )
    axes.xaxis.set_major_formatter(FuncFormatter(_tick))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(x=0.22 if medians is None else 0.36)
    if not log and np.nanmax(ends) >= 1e4:  # its labels are long
        axes.xaxis.set_major_locator(MaxNLocator(4))
    if log:
        axes.xaxis.set_major_locator(LogLocator(numticks=4))
        axes.set_xlim(left=10 ** int(log10(max(1, np.nanmin(starts) / 2))))
    axes.invert_yaxis()
    axes.yaxis.grid(visible=False)
    return picture


def histogram(
    series: Mapping[str, Iterable[float] | Mapping[Any, int]],
    title: str,
    x: str,
    y: str = "boards",
    *,
    bin_width: float = 1,
    mean: float | None = None,
    log: bool = False,
    like: Any = None,
) -> Picture:
    """How often each value occurs, for each name. A series is its values, or their counts."""
    picture, axes = _chart(title, x, y, "A histogram", series, log)
    width, bins = 0.86 * bin_width / len(series), set[float]()
    colours = palette.colours_of(palette.looks_of([*series], like))
    for place, (name, values) in enumerate(series.items()):
        counts = Counter[float]()
        for value, times in Counter(values).items():
            counts[round(value / bin_width) * bin_width] += times
        bins |= counts.keys()
        axes.bar(
            [value + (place - (len(series) - 1) / 2) * width for value in counts],
            list(counts.values()),
            width,
            label=_literal(name),
            color=colours[place],
            hatch=HATCHES[place % len(HATCHES)],
            edgecolor=palette.PAPER,
            linewidth=0,
        )
    if mean is not None:
        axes.axvline(mean, color=palette.INK, lw=2, linestyle="--")
        axes.annotate(" the mean", (mean, 0.93), xycoords=("data", "axes fraction"), size=TEXT_SIZE)
    if len(bins) <= 6:
        axes.set_xticks(sorted(bins))
        for drawn in axes.containers:
            axes.bar_label(cast(BarContainer, drawn), fmt=roughly, padding=2, fontsize=TEXT_SIZE)
        axes.margins(y=0.1)
    elif bin_width >= 1:
        axes.xaxis.set_major_locator(_whole_numbers())
    return _finished(picture, axes, log)


def _chart(
    title: str, x: str, y: str, kind: str, names: Iterable[Any], log: bool, height: float = HEIGHT
) -> tuple[Picture, Axes]:
    if not (listed := ", ".join(map(str, names))):
        raise OptionError("there is nothing to chart")
    alt = f"{title.rstrip('.')}. {kind} of {f'{y} against ' if y else ''}{x}, for: {listed}."
    alt = alt.removeprefix(". ")
    heading = "\n".join(wrapped(title, PAGE_WIDTH - 20, TITLE_SIZE))
    height += 1.25 * TITLE_SIZE * max(0, heading.count("\n") - 1)  # there is room for two lines
    picture = Picture(
        PAGE_WIDTH, height, alt, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.12)
    )
    if title:
        picture.suptitle(_literal(heading), fontsize=TITLE_SIZE, weight="bold", color=palette.INK)
    axes = picture.add_subplot(facecolor=palette.PAPER)
    axes.set_xlabel(_literal(x), fontsize=TEXT_SIZE, color=palette.INK)
    axes.set_ylabel(_literal(y) + " (log scale)" * log, fontsize=TEXT_SIZE, color=palette.INK)
    axes.tick_params(labelsize=TEXT_SIZE - 0.5, colors=palette.INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e9ec")
    axes.set_axisbelow(True)
    return picture, axes


def _finished(picture: Picture, axes: Axes, log: bool) -> Picture:
    if log:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(_log_ticks(*axes.get_ylim()))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(_tick))
    labels = axes.get_legend_handles_labels()[1]
    if len(labels) > 1:
        fit = max(1, int(PAGE_WIDTH // (62 + 0.58 * TEXT_SIZE * max(map(len, labels)))))
        rows = -(-len(labels) // fit)
        options: dict[str, Any] = {"ncols": -(-len(labels) // rows), "handlelength": 2.6}
        picture.legend(loc="outside lower center", frameon=False, fontsize=TEXT_SIZE, **options)
        picture.set_figheight(picture.get_figheight() + 18 * rows / 72)
    return picture


def _log_ticks(low: float, high: float, most: int | None = None) -> Locator:
    if high < 4 * low:
        return MaxNLocator(5)
    return LogLocator(subs=(1, 2, 5)) if high < 60 * low else LogLocator(numticks=most)


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator(12, integer=True, steps=[1, 2, 5, 10])


def _tick(value: float, _position: object) -> str:
    return roughly(value)


def _literal(text: object) -> str:
    """Text that matplotlib will neither read as mathematics nor hide from the legend."""
    return str(text).replace("$", r"\$").replace("_", " _", str(text).startswith("_"))
