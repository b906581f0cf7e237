"""An experiment's charts. Each says which problems it leaves out."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import pandas as pd

from fifteen import draw
from fifteen.draw.charts import staircases
from fifteen.draw.palette import Look, search_look
from fifteen.errors import OptionError
from fifteen.experiments.findings import finding, most_solved, price
from fifteen.experiments.pairing import common, compared, noun_of, paired
from fifteen.experiments.published import published
from fifteen.experiments.spec import CHARTS, PUBLISHED
from fifteen.experiments.summaries import breakdown, caveats, groups_of, source_of, summary
from fifteen.solver.algorithms import known_algorithm
from fifteen.solver.heuristics import dial_share

KINDS = (*CHARTS, "length")
MEASURES = {"nodes": "generated", "length": "cost"}
AXES = {"distance": "distance from the goal", "scramble": "moves in the scramble"}
SHOW_EVERY_PROBLEM = ("nodes", "solved")  # the other kinds need a solution from every search


def chart(
    runs: pd.DataFrame,
    kind: str | None = None,
    title: str | Literal[False] | None = None,
    *,
    footnote: bool = True,
    by: str | None = None,
) -> draw.Picture:
    """One chart of the rows: "nodes", "solved", "length", "accuracy" or "trade-off".

    The default is the experiment's own. Without a title, it states the largest difference. For a
    paper, give `title=False` and `footnote=False`: the picture's `alt` has their words. The kinds
    "nodes" and "length" can be drawn against a column `by`, such as "bucket".
    """
    rows, notes = paired(runs), []
    kind = kind or runs.attrs.get("specification", {}).get("chart") or "nodes"
    if kind not in KINDS:
        raise OptionError(f"a chart is one of {', '.join(KINDS)}, not {kind!r}")
    if by and kind not in MEASURES:
        raise OptionError(f"by is for the kinds {' and '.join(MEASURES)}, not {kind}")
    across, noun = "".join(breakdown(rows, by)[:1]), noun_of(rows)
    if across and kind not in MEASURES:
        across, notes = "", ["The distances are pooled."]
    if across:
        rows, notes = _along(rows, across)
    shown = common(rows) if kind in SHOW_EVERY_PROBLEM else compared(rows)
    if shown.empty:
        raise OptionError(
            f"no {noun} was solved by every search, so there is nothing to compare"
            + '; try the kind "solved"' * (not common(rows).empty)
        )
    heading = _heading(common(rows), kind, across)
    drawn = heading if title is None else title or ""
    if kind == "solved":
        picture = _solved(shown, drawn)
    elif kind in MEASURES:
        source = source_of(runs) if kind == "nodes" else None
        picture = _means(rows, MEASURES[kind], across, drawn, source, notes)
    else:
        picture = _points(shown, kind, drawn)
    if not drawn:
        picture.alt = f"{heading}. {picture.alt}"
    small_print = " ".join([caveats(rows, drops_stopped=kind not in SHOW_EVERY_PROBLEM), *notes])
    if footnote:
        picture.footnote(small_print)
    else:
        picture.alt += f" {small_print}"
    return picture


def charts(runs: pd.DataFrame, also: Iterable[str] = ()) -> dict[str, draw.Picture]:
    """The charts that are worth drawing for these rows, by kind."""
    kinds = ["nodes", runs.attrs["specification"].get("chart") or "nodes", *also]
    if (runs["status"] == "limit").any():
        kinds.append("solved")
    if compared(paired(runs)).groupby("search")["cost"].mean().round(6).nunique() > 1:
        kinds.append("length")
    pictures = {}
    for kind in dict.fromkeys(kinds):
        with suppress(OptionError):  # no problem is left for it
            pictures[kind] = chart(runs, kind)
    return pictures


def _along(rows: pd.DataFrame, across: str) -> tuple[pd.DataFrame, list[str]]:
    """The rows that have a number in this column, and a note of the others."""
    numbers = pd.to_numeric(rows[across], errors="coerce")
    if numbers.isna().all():
        raise OptionError(f"a chart is drawn against a column of numbers, and {across} has none")
    placed = paired(rows.assign(**{across: numbers}).dropna(subset=across))
    notes = []
    for what, column in (f"{noun_of(rows).title()}s", "case"), ("Searches", "search"):
        if others := rows[column].nunique() - placed[column].nunique():
            notes.append(f"{what} with no {across} are left out: {others:,}.")
    return placed, notes


def _heading(rows: pd.DataFrame, kind: str, across: str) -> str:
    if kind == "solved":
        return most_solved(rows)
    count, solved = rows["case"].nunique(), compared(rows)["case"].nunique()
    if kind not in SHOW_EVERY_PROBLEM and solved < count:
        lightest = compared(rows).groupby("search")["expanded"].sum().idxmin()
        but = "" if kind in MEASURES else price(rows, str(lightest))
        return f"Only the easy {noun_of(rows)}s: every search solved {solved:,} of {count:,}{but}"
    measure = MEASURES.get(kind, "expanded")
    if not across or rows.groupby("case")[across].nunique().max() > 1:  # or it is the searches'
        return finding(rows, measure)
    farthest = rows[across].max()
    found = finding(rows[rows[across] == farthest], measure)
    if found.startswith(("Within ", "Every search")):  # and not with a search's label
        found = found[0].lower() + found[1:]
    return f"At {across} {farthest:g}, {found}"


def _searches(runs: pd.DataFrame) -> dict[str, tuple[str, str, dict[str, str]]]:
    """The algorithm, the heuristic and the options behind each label, from their own columns."""
    searches = {}
    for row in runs.drop_duplicates("search").to_dict("records"):
        options = dict(option.split("=") for option in row["options"].split())
        searches[row["search"]] = row["algorithm"], row["heuristic"], options
    return searches


def _looks(rows: pd.DataFrame) -> list[Look]:
    return [search_look(*parts) for parts in _searches(rows).values()]


def _solved(rows: pd.DataFrame, title: str) -> draw.Picture:
    needed, ends = {}, {}
    for search, own in rows.groupby("search", sort=False):
        needed[str(search)] = own[own["status"] == "solved"]["generated"].clip(lower=1)
        if (own["status"] == "limit").any():
            ends[str(search)] = own["generated"].max()
    x, y = "budget of generated nodes", f"{noun_of(rows)}s solved"
    return staircases(needed, ends, rows["case"].nunique(), title, x, y, like=_looks(rows))


def _means(
    rows: pd.DataFrame, measure: str, across: str, title: str, source: str | None, notes: list[str]
) -> draw.Picture:
    """Bars, or lines against a column. It adds to the `notes` what its marks mean."""
    table = _plotted(rows, measure, [across] if across else [], source)
    is_nodes, reference = measure == "generated", table.get("published_generated")
    label = "mean nodes generated" if is_nodes else _cost_label(rows)
    if reference is not None and reference.isna().all():
        reference = None
    if across:
        where = ", where no run hit its budget" if table["at_least"].any() else ""
        notes.append(f"Bands are 95% bootstrap intervals{where}.")

        def wide(column: pd.Series) -> pd.DataFrame:
            return column.unstack("search")[list(_searches(rows))].rename(index=_plain)

        picture = draw.lines(
            wide(table["mean"]),
            title,
            AXES.get(across, across),
            label,
            log=is_nodes,
            bands=(wide(table["low"]), wide(table["high"])),
            reference=None if reference is None else wide(reference),
            at_least=wide(table["at_least"]),
            like=_looks(rows),
        )
    else:
        mean, medians, interval = table["mean"], None, (table["low"], table["high"])
        whiskers = "Whiskers are 95% bootstrap intervals."
        if is_nodes:
            medians = table["median_generated"]
            interval = table["median_generated_low"], table["median_generated_high"]
            label = "nodes generated"
            whiskers = "Bars are these runs' means. Whiskers are 95% intervals of the medians."
        notes.append(whiskers)
        largest = table.filter(["mean", "published_generated"]).max(axis=None)
        picture = draw.bars(
            mean,
            title,
            label,
            log=is_nodes and bool(largest > 20 * mean.min()),
            intervals=interval,
            reference=reference,
            medians=medians,
            at_least=table["at_least"],
            like=_looks(rows),
        )
    if source and reference is not None:
        notes.append(f"Hollow markers are means from {PUBLISHED[source]}.")
    return picture


def _plain(number: Any) -> float:
    return int(number) if number % 1 == 0 else float(number)


def _cost_label(rows: pd.DataFrame) -> str:
    return "mean moves in the solution" if noun_of(rows) == "board" else "mean cost of the solution"


def _plotted(rows: pd.DataFrame, measure: str, by: list[str], source: str | None) -> pd.DataFrame:
    """The summary, with the mean to draw, its interval, and whether it is only a bound."""
    table = summary(rows, by=by)
    table[["mean", "low", "high"]] = table[[measure, f"{measure}_low", f"{measure}_high"]]
    table["at_least"] = False
    if measure == "generated":
        table["mean"] = table["generated_at_least"]
        table.loc[table["compared"] < table["boards"], ["low", "high"]] = float("nan")
        table["at_least"] = (table["limit"] > 0) & (table["compared"] < table["boards"])
    if not source:
        return table
    figures = [published(source, own, common(own)) for own in groups_of(rows, by)]
    return table.assign(published_generated=[each["published_generated"] for each in figures])


def _points(shared: pd.DataFrame, kind: str, title: str) -> draw.Picture:
    by_search = shared.fillna({"h_start": 0}).groupby("search", sort=False)
    means = by_search[["h_start", "cost", "expanded"]].mean()
    if kind == "accuracy":
        across = means["h_start"] / (means["cost"].min() or 1)
        x_label = "accuracy: mean h as a share of the mean distance"
    else:
        across, x_label = means["cost"], _cost_label(shared)
    points = pd.DataFrame({"x": across, "y": means["expanded"]}).astype(float)
    searches = _searches(shared)
    weighted = {_family(*parts) for parts in searches.values() if "weight" in parts[2]}
    series: dict[str, Any] = {}
    looks: dict[str, Look] = {}
    weights = {label: float(options.get("weight", 1)) for label, (*_, options) in searches.items()}
    for label in sorted(searches, key=weights.__getitem__):  # a weight or a dial makes one line
        algorithm, heuristic, options = searches[label]
        family, point = _family(algorithm, heuristic, options), tuple(points.loc[label])
        name, setting = f"{family}, by weight", f"w = {weights[label]:g}"
        if family in weighted and setting not in series.get(name, {}):
            series.setdefault(name, {})[setting] = point
        elif dial_share(heuristic) is not None:  # its setting is its place on the axis
            name = _family(algorithm, "dial", options)
            series.setdefault(name, []).append(point)
        else:
            name, series[label] = label, point
        looks[name] = search_look(algorithm, heuristic, options)
    y_label = "mean nodes expanded"
    log = kind == "accuracy" or bool(0 < 10 * points.y.min() < points.y.max())
    return draw.scatter(series, title, x_label, y_label, log=log, like=list(looks.values()))


def _family(algorithm: str, heuristic: str, options: dict[str, str]) -> str:
    """A name for the searches that differ only in their weight."""
    others = [f"{key}={value}" for key, value in options.items() if key != "weight"]
    row = known_algorithm(algorithm)
    return ", ".join([f"{row.label if row else algorithm} with {heuristic}", *others])
