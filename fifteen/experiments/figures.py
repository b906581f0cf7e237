"""An experiment's charts. Each says which boards it leaves out."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import pandas as pd

from fifteen import draw
from fifteen.draw.charts import staircases
from fifteen.draw.palette import Look, search_look
from fifteen.errors import OptionError
from fifteen.experiments.findings import boards_solved, finding
from fifteen.experiments.pairing import common, compared, paired
from fifteen.experiments.published import published
from fifteen.experiments.spec import CHARTS, PUBLISHED
from fifteen.experiments.summaries import caveats, has_distances, source_of, summary
from fifteen.solver.algorithms import known_algorithm
from fifteen.solver.heuristics import dial_share

KINDS = (*CHARTS, "length")
MEASURES = {"nodes": "generated", "length": "length"}
SHOW_EVERY_BOARD = ("nodes", "solved")  # the other kinds need a solution from every search


def chart(
    runs: pd.DataFrame,
    kind: str | None = None,
    title: str | Literal[False] | None = None,
    *,
    footnote: bool = True,
) -> draw.Picture:
    """One chart of the rows: "nodes", "solved", "length", "accuracy" or "trade-off".

    The default is the experiment's own. Without a title, it states the largest difference. For a
    paper, give `title=False` and `footnote=False`: the picture's `alt` has their words.
    """
    rows, notes = paired(runs), []
    kind = kind or runs.attrs.get("specification", {}).get("chart") or "nodes"
    if kind not in KINDS:
        raise OptionError(f"a chart is one of {', '.join(KINDS)}, not {kind!r}")
    by_distance = kind in MEASURES and has_distances(rows)
    if by_distance and (others := rows[rows["distance"].isna()]["case"].nunique()):
        rows = paired(rows.dropna(subset="distance"))
        notes.append(f"Boards that were not drawn at a distance are left out: {others:,}.")
    if has_distances(rows) and not by_distance:
        notes.append("The distances are pooled.")
    shown = common(rows) if kind in SHOW_EVERY_BOARD else compared(rows)
    if shown.empty:
        raise OptionError(
            "no board was solved by every search, so there is nothing to compare"
            + '; try the kind "solved"' * (not common(rows).empty)
        )
    heading = _heading(common(rows), kind, by_distance)
    drawn = heading if title is None else title or ""
    if kind == "solved":
        picture = _solved(shown, drawn)
    elif kind in MEASURES:
        source = source_of(runs) if kind == "nodes" else None
        picture = _means(rows, MEASURES[kind], drawn, source, notes)
    else:
        picture = _points(shown, kind, drawn)
    if not drawn:
        picture.alt = f"{heading}. {picture.alt}"
    small_print = " ".join([caveats(rows, drops_stopped=kind not in SHOW_EVERY_BOARD), *notes])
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
    if compared(paired(runs)).groupby("search")["length"].mean().nunique() > 1:
        kinds.append("length")
    pictures = {}
    for kind in dict.fromkeys(kinds):
        with suppress(OptionError):  # no board is left for it
            pictures[kind] = chart(runs, kind)
    return pictures


def _heading(rows: pd.DataFrame, kind: str, by_distance: bool) -> str:
    if kind == "solved":
        return boards_solved(rows)
    boards, solved = rows["case"].nunique(), compared(rows)["case"].nunique()
    if kind not in SHOW_EVERY_BOARD and solved < boards:
        return f"Only the easy boards: every search solved {solved:,} of {boards:,}"
    measure = MEASURES.get(kind, "expanded")
    if not by_distance:
        return finding(rows, measure)
    farthest = rows["distance"].max()
    found = finding(rows[rows["distance"] == farthest], measure)
    return f"At distance {farthest}, {found.replace('Within', 'within', 1)}"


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
    x, y, boards = "budget of generated nodes", "boards solved", rows["case"].nunique()
    return staircases(needed, ends, boards, title, x, y, like=_looks(rows))


def _means(
    rows: pd.DataFrame, measure: str, title: str, source: str | None, notes: list[str]
) -> draw.Picture:
    """Bars, or lines by distance. It adds to the `notes` what its marks mean."""
    table = _plotted(rows, measure, source)
    is_nodes, reference = measure == "generated", table.get("published_generated")
    label = "mean nodes generated" if is_nodes else "mean moves in the solution"
    if reference is not None and reference.isna().all():
        reference = None
    if has_distances(rows):
        where = ", where no run hit its budget" if table["at_least"].any() else ""
        notes.append(f"Bands are 95% bootstrap intervals{where}.")

        def wide(column: pd.Series) -> pd.DataFrame:
            return column.unstack("search")[table.index.unique("search")].rename(index=int)

        picture = draw.lines(
            wide(table["mean"]),
            title,
            "distance from the goal",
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


def _plotted(rows: pd.DataFrame, measure: str, source: str | None) -> pd.DataFrame:
    """The summary, with the mean to draw, its interval, and whether it is only a bound."""
    table = summary(rows)
    table[["mean", "low", "high"]] = table[[measure, f"{measure}_low", f"{measure}_high"]]
    table["at_least"] = False
    if measure == "generated":
        table["mean"] = table["generated_at_least"]
        table.loc[table["compared"] < table["boards"], ["low", "high"]] = float("nan")
        table["at_least"] = (table["limit"] > 0) & (table["compared"] < table["boards"])
    if source and has_distances(rows):
        groups = rows.groupby("distance")
        figures = {at: published(source, group, common(group)) for at, group in groups}
        return table.join(pd.concat(figures, names=["distance"]))
    return table.join(published(source, rows, common(rows))) if source else table


def _points(shared: pd.DataFrame, kind: str, title: str) -> draw.Picture:
    by_search = shared.fillna({"h_start": 0}).groupby("search", sort=False)
    means = by_search[["h_start", "length", "expanded"]].mean()
    if kind == "accuracy":
        across = means["h_start"] / (means["length"].min() or 1)
        x_label = "accuracy: mean h as a share of the mean distance"
    else:
        across, x_label = means["length"], "mean moves in the solution"
    points = pd.DataFrame({"x": across, "y": means["expanded"]}).astype(float)
    searches = _searches(shared)
    series: dict[str, Any] = {}
    looks: dict[str, Look] = {}
    for label, x, y in points.itertuples():  # settings of one dial or one weight make one line
        algorithm, heuristic, options = searches[label]
        name = label
        if "weight" in options:
            name = _family(algorithm, heuristic, options, "weight")
            series.setdefault(name, {})[f"w = {options['weight']}"] = x, y
        elif dial_share(heuristic) is not None:  # its setting is its place on the axis
            name = _family(algorithm, "dial", options)
            series.setdefault(name, []).append((x, y))
        else:
            series[name] = x, y
        looks[name] = search_look(algorithm, heuristic, options)
    y_label, log = "mean nodes expanded", kind == "accuracy"
    return draw.scatter(series, title, x_label, y_label, log=log, like=list(looks.values()))


def _family(algorithm: str, heuristic: str, options: dict[str, str], varied: str = "") -> str:
    """A name for the searches that differ only in one setting."""
    others = [f"{key}={value}" for key, value in options.items() if key != varied]
    row = known_algorithm(algorithm)
    label = row.variant(options).label if row else algorithm
    return ", ".join([f"{label} with {heuristic}", *others])
