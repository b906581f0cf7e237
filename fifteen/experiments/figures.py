"""An experiment's charts. Each says which boards it leaves out."""

from typing import Any

import pandas as pd

from fifteen import draw
from fifteen.catalogue import dial_share, known_algorithm
from fifteen.draw.palette import Look, search_look
from fifteen.errors import OptionError
from fifteen.experiments.spec import CHARTS, PUBLISHED
from fifteen.experiments.summaries import caveats, checked_rows, compared, summary

KINDS = (*CHARTS, "length")


def chart(runs: pd.DataFrame, kind: str | None = None, title: str | None = None) -> draw.Picture:
    """One chart of the rows: "nodes", "length", "accuracy" or "trade-off".

    The default is the experiment's own. Without a title, it states the largest difference.
    """
    spec = checked_rows(runs).attrs.get("specification", {})
    kind = kind or spec.get("chart") or "nodes"
    if kind not in KINDS:
        raise OptionError(f"a chart is one of {', '.join(KINDS)}, not {kind!r}")
    means, notes = kind in ("nodes", "length"), []
    by_distance = means and runs["distance"].nunique(dropna=False) > 1
    if by_distance and (others := runs[runs["distance"].isna()]["name"].nunique()):
        runs = runs.dropna(subset="distance")
        notes.append(f"Boards that were not drawn at a distance are left out: {others:,}.")
    shared = compared(runs)
    if shared.empty:
        raise OptionError("no board was solved by every search, so there is nothing to compare")
    measure = {"nodes": "generated", "length": "length"}.get(kind, "expanded")
    if not title and by_distance:
        farthest = shared["distance"].max()
        title = (
            f"At distance {farthest}, {_finding(shared[shared['distance'] == farthest], measure)}"
        )
    title = title or _finding(shared, measure)
    picture = _means(runs, measure, title) if means else _points(shared, kind, title)
    if means:
        notes.append("Intervals are 95%.")
    if kind == "nodes" and spec.get("published"):
        notes.append(f"Hollow markers are from {PUBLISHED[spec['published']]}.")
    picture.footnote(" ".join([caveats(runs), *notes]))
    return picture


def charts(runs: pd.DataFrame) -> dict[str, draw.Picture]:
    """The charts that are worth drawing for these rows, by kind."""
    shared = compared(runs)
    if shared.empty or (runs["distance"].notna().any() and shared["distance"].isna().all()):
        return {}
    kinds = ["nodes", runs.attrs["specification"].get("chart") or "nodes"]
    if shared.groupby("search")["length"].mean().nunique() > 1:
        kinds.append("length")
    return {kind: chart(runs, kind) for kind in dict.fromkeys(kinds)}


def _searches(runs: pd.DataFrame) -> dict[str, tuple[str, str, dict[str, str]]]:
    """The algorithm, the heuristic and the options behind each label, from their own columns."""
    searches = {}
    for row in runs.drop_duplicates("search").to_dict("records"):
        options = dict(option.split("=") for option in row.get("options", "").split())
        searches[row["search"]] = row.get("algorithm", ""), row.get("heuristic", ""), options
    return searches


def _means(runs: pd.DataFrame, measure: str, title: str) -> draw.Picture:
    table, searches = summary(runs), _searches(runs)
    looks = [search_look(*searches[label]) for label in table.index.unique("search")]
    label, log = (
        ("mean moves in the solution", False)
        if measure == "length"
        else ("mean nodes generated", True)
    )
    columns = [table[name] for name in (measure, f"{measure}_low", f"{measure}_high")]
    published = table.get(f"published_{measure}")
    if "distance" not in table.index.names:
        mean, low, high = columns
        log = log and bool(mean.max() > 20 * mean.min())
        return draw.bars(
            mean, title, label, log=log, intervals=(low, high), reference=published, like=looks
        )

    def wide(column: pd.Series) -> pd.DataFrame:
        spread = column.unstack("search")[table.index.unique("search")]
        return spread[spread.index.notna()].rename(index=int)

    means, lows, highs = map(wide, columns)
    reference = None if published is None else wide(published)
    return draw.lines(
        means,
        title,
        "distance from the goal",
        label,
        log=log,
        bands=(lows, highs),
        reference=reference,
        like=looks,
    )


def _points(shared: pd.DataFrame, kind: str, title: str) -> draw.Picture:
    means = (
        shared.fillna({"h_start": 0})
        .groupby("search", sort=False)[["h_start", "length", "expanded"]]
        .mean()
    )
    if kind == "accuracy":
        across, x_label = (
            means["h_start"] / (means["length"].min() or 1),
            "accuracy: mean h as a share of the mean distance",
        )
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


def _finding(shared: pd.DataFrame, measure: str) -> str:
    means = shared.groupby("search", sort=False)[measure].mean()
    low, high, least, most = means.idxmin(), means.idxmax(), means.min(), means.max()
    noun = "moves" if measure == "length" else f"{measure} nodes"
    if least == most or not least:
        return f"{high}: {most:,.0f} {noun} on average"
    gap = (
        f"{most / least - 1:.1%} more"
        if most < 1.5 * least
        else f"{float(f'{most / least:.2g}'):,g} times as many"
    )
    return f"{high} needs {gap} {noun} {'than' if gap.endswith('more') else 'as'} {low}"
