"""The comparison in a form to read or to quote: the reliable figures first, and the small print."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN
from html import escape
from math import inf, isfinite
from textwrap import fill
from typing import Any

import pandas as pd

from fifteen._support.display import roughly, significant
from fifteen.errors import OptionError
from fifteen.experiments.pairing import noun_of, paired
from fifteen.experiments.summaries import By, caveats, seconds_caveat, summary


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A table of text, and the notes that belong under it."""

    table: pd.DataFrame
    notes: str

    def __repr__(self) -> str:
        return f"{self.table.to_string()}\n\n{fill(self.notes, 100)}"

    def _repr_html_(self) -> str:
        content = f"{self.table.to_html(border=0)}<p>{escape(self.notes)}</p>"
        return f'<div class="mathjax_ignore tex2jax_ignore">{content}</div>'


def report(runs: pd.DataFrame, baseline: str | None = None, *, by: By = None) -> Report:
    """Problems solved, median nodes, and ratios to the `baseline`, with intervals or bounds.

    If some solutions are not shortest, it gives their cost too. `by` is as in `summary`.
    """
    figures, rows = summary(runs, baseline, by=by), paired(runs, baseline)
    if figures.empty:
        raise OptionError("there are no rows to report on")
    searches = rows["search"].unique()
    table = pd.DataFrame(map(_cells, figures.to_dict("records")), figures.index)
    notes = [caveats(runs, drops_stopped=False), "Nodes are those generated."]
    if len(searches) > 1:
        notes.append(f"Ratios are to {searches[0]}; the typical one is their geometric mean.")
        is_baseline = figures.index.get_level_values("search") == searches[0]
        table.loc[is_baseline, ["typical ratio", "ratio of totals"]] = "1"
    else:
        table = table.drop(columns=["typical ratio", "ratio of totals"])
    if (figures["cost_over_optimal_max"] > 1).any():
        table["cost over optimal"] = list(map(_cost, figures.to_dict("records")))
        notes.append(f"The cost is a mean of ratios, on {noun_of(rows)}s that all solved.")
    notes.append("In brackets are 95% intervals.")
    if len(searches) > 1 and not figures["limit"].all():
        notes.append(f"That of the totals is too narrow if a few hard {noun_of(rows)}s carry them.")
    return Report(table, " ".join(filter(None, [*notes, seconds_caveat(runs)])))


def rounded(value: float, digits: int = 3, rounding: str = ROUND_HALF_EVEN) -> str:
    return f"{significant(value, digits, rounding):,f}"


def _cells(row: Mapping[Any, Any]) -> dict[str, str]:
    nodes = "over budget" if row["boards"] else "-"
    if isfinite(row["median_generated"]):
        nodes = _with_interval(row, "median_generated", roughly)
    return {
        "solved": f"{row['solved']:,} of {row['runs']:,}",
        "median nodes": nodes,
        "typical ratio": _ratio(row, "geometric_ratio", bounds="geometric_ratio"),
        "ratio of totals": _ratio(row, "total_ratio", bounds="ratio"),
    }


def _cost(row: Mapping[Any, Any]) -> str:
    if not row["optimum_known"]:
        return "unknown"
    if row["cost_over_optimal"] == row["cost_over_optimal_max"] == 1:
        return "1"
    return _with_interval(row, "cost_over_optimal", "{:.3f}".format)


def _ratio(row: Mapping[Any, Any], name: str, bounds: str) -> str:
    least, most = row[f"{bounds}_at_least"], row[f"{bounds}_at_most"]
    if least == most:
        return _with_interval(row, name, rounded)
    if least > 0:
        return f"at least {rounded(least, 3, ROUND_FLOOR)}"
    return f"at most {rounded(most, 3, ROUND_CEILING)}" if most < inf else "unknown"


def _with_interval(row: Mapping[Any, Any], name: str, written: Callable[[float], str]) -> str:
    value, low, high = (row[name + end] for end in ("", "_low", "_high"))
    if not isfinite(low):
        return written(value)
    upwards = f"to {written(high)}" if high < inf else "or more"
    return f"{written(value)} ({written(low)} {upwards})"
