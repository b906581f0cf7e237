"""A chart's title: the largest difference in the rows, claimed no further than it is known."""

from decimal import ROUND_FLOOR

import pandas as pd

from fifteen._support.display import counted
from fifteen.experiments.intervals import geometric_mean
from fifteen.experiments.pairing import noun_of
from fifteen.experiments.reports import rounded
from fifteen.experiments.rows import ROUNDING
from fifteen.experiments.summaries import counts


def finding(rows: pd.DataFrame, measure: str) -> str:
    """About "generated", "expanded" or "cost", from the paired rows of the common problems."""
    searches = rows.groupby("search", sort=False)
    means = searches[measure].mean().astype(float)
    stopped = rows[rows["status"] == "limit"]["search"].unique()
    finished = means.drop(stopped)
    if len(stopped) and (finished.empty or means.max() == finished.min()):
        return most_solved(rows)
    low, high = str(finished.idxmin()), str(means.idxmax())
    if measure == "cost":
        return _about_costs(means, low, high, noun_of(rows))
    noun, is_bound = f"{measure} nodes", high in stopped
    if means[low] == means[high] or not means[low]:
        claim = f"{high}: {'at least ' * is_bound}{means[high]:,.0f} {noun} on average"
    else:
        most, least = (counts(searches.get_group(each), measure) for each in (high, low))
        typical = None if is_bound else geometric_mean(most / least).value
        claim = _about_nodes(low, high, noun, means[high] / means[low], typical)
    return claim + price(rows, low)


def price(rows: pd.DataFrame, search: str) -> str:
    """What must follow a claim in favour of a search, if its solutions are not the shortest."""
    solved = rows[rows["status"] == "solved"]
    own = solved[solved["search"] == search]
    if longer := own["is_longer"].sum():
        excess = own["cost"].sum() / own["least_cost"].sum() - 1
        share = f"{longer:,} of {counted(len(own), noun_of(rows))}"
        return f". But {search} misses the optimum on {share}, and costs {excess:.1%} more in all"
    if own["over_optimal"].isna().any() and rows["search"].nunique() > 1:
        return f". But the solutions of {search} are not proven shortest"
    return ""


def _about_costs(means: pd.Series, low: str, high: str, noun: str) -> str:
    is_board, ratio = noun == "board", means[high] / means[low] if means[low] > 0 else 1
    if ratio < 1 + ROUNDING:
        amount = (
            f"{rounded(means[high])} moves" if is_board else f"a cost of {rounded(means[high])}"
        )
        return f"{'Every search' if len(means) > 1 else high}: {amount} on average"
    if ratio < 1.5:
        more = f"needs {ratio - 1:.1%} more moves" if is_board else f"costs {ratio - 1:.1%} more"
        return f"{high} {more} than {low}"
    times = f"{rounded(ratio, 2)} times as"
    claim = f"needs {times} many moves" if is_board else f"costs {times} much"
    return f"{high} {claim} as {low}"


def _about_nodes(low: str, high: str, noun: str, ratio: float, typical: float | None) -> str:
    """There is no typical ratio if the other is only a bound."""
    if typical is None:
        times = rounded(ratio, 2 if ratio > 1.5 else 3, ROUND_FLOOR)
        return f"{high} needs at least {times} times as many {noun} as {low}"
    if ratio < 1.5:
        return f"{high} needs {ratio - 1:.1%} more {noun} than {low}"
    if rounded(typical, 2) == rounded(ratio, 2):
        return f"{high} needs {rounded(ratio, 2)} times as many {noun} as {low}"
    return (
        f"{high} typically needs {rounded(typical, 2)} times as many {noun} as {low}, "
        f"and {rounded(ratio, 2)} times in all"
    )


def most_solved(rows: pd.DataFrame) -> str:
    """Who got furthest on the same budget: if they differ, the least that stopped a run."""
    is_solved, boards = rows["status"] == "solved", counted(rows["case"].nunique(), noun_of(rows))
    least = rows[~is_solved]["generated"].min()
    is_later = is_solved & (rows["generated"] > least)
    within = f"Within {least:,} nodes" if is_later.any() else "Within the budget"
    solved = (is_solved & ~is_later).groupby(rows["search"], sort=False).sum()
    # Of those that solve the most, the chart flatters the one with the fewest nodes.
    nodes = rows.groupby("search", sort=False)["generated"].sum()
    but = price(rows, str(nodes[solved == solved.max()].idxmin()))
    if is_solved.all():
        return f"The nodes that it takes to solve {boards}{but}"
    if solved.nunique() == 1:
        who = solved.index[0] if len(solved) == 1 else "each search"
        return f"{within}, {who} solves {solved.max():,} of {boards}{but}"
    return (
        f"{within}, {solved.idxmax()} solves {solved.max():,} of {boards}, "
        f"and {solved.idxmin()} solves {solved.min():,}{but}"
    )
