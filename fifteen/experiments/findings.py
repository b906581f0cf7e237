"""A chart's title: the largest difference in the rows, claimed no further than it is known."""

from decimal import ROUND_FLOOR

import pandas as pd

from fifteen._support.display import counted
from fifteen.experiments.intervals import geometric_mean
from fifteen.experiments.reports import rounded
from fifteen.experiments.summaries import counts


def finding(rows: pd.DataFrame, measure: str) -> str:
    """About "generated", "expanded" or "length", from the paired rows of the common boards."""
    searches = rows.groupby("search", sort=False)
    means = searches[measure].mean().astype(float)
    stopped = rows[rows["status"] == "limit"]["search"].unique()
    finished = means.drop(stopped)
    if len(stopped) and (finished.empty or means.max() == finished.min()):
        return boards_solved(rows)
    low, high = str(finished.idxmin()), str(means.idxmax())
    noun = "moves" if measure == "length" else f"{measure} nodes"
    if means[low] == means[high] or not means[low]:
        return f"{high}: {'at least ' * (high in stopped)}{means[high]:,.0f} {noun} on average"
    ratio = means[high] / means[low]
    if high in stopped:
        times = rounded(ratio, 2 if ratio > 1.5 else 3, ROUND_FLOOR)
        return f"{high} needs at least {times} times as many {noun} as {low}"
    if measure != "length":
        most, least = (counts(searches.get_group(each), measure) for each in (high, low))
        typical = geometric_mean(most / least).value
        if rounded(typical, 2) != rounded(ratio, 2) and ratio >= 1.5:
            return (
                f"{high} typically needs {rounded(typical, 2)} times as many {noun} as {low}, "
                f"and {rounded(ratio, 2)} times in all"
            )
    if ratio < 1.5:
        return f"{high} needs {ratio - 1:.1%} more {noun} than {low}"
    return f"{high} needs {rounded(ratio, 2)} times as many {noun} as {low}"


def boards_solved(rows: pd.DataFrame) -> str:
    """Who got furthest on the same budget: if they differ, the least that stopped a run."""
    is_solved, boards = rows["status"] == "solved", counted(rows["case"].nunique(), "board")
    least = rows[~is_solved]["generated"].min()
    is_later = is_solved & (rows["generated"] > least)
    within = f"Within {least:,} nodes" if is_later.any() else "Within the budget"
    solved = (is_solved & ~is_later).groupby(rows["search"], sort=False).sum()
    if is_solved.all():
        return f"The nodes that it takes to solve {boards}"
    if solved.nunique() == 1:
        who = solved.index[0] if len(solved) == 1 else "each search"
        return f"{within}, {who} solves {solved.max():,} of {boards}"
    return (
        f"{within}, {solved.idxmax()} solves {solved.max():,} of {boards}, "
        f"and {solved.idxmin()} solves {solved.min():,}"
    )
