"""Compare searches on the same problems, and say what the comparison leaves out."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from fifteen._support.display import counted
from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.experiments.intervals import Average, Range, geometric_mean, median, ratio_of_sums
from fifteen.experiments.pairing import common, compared, noun_of, paired, pooled_sets
from fifteen.experiments.published import published
from fifteen.experiments.spec import listed
from fifteen.explaining.faces import goal_name

By = str | list[str] | None
STATUSES = ("solved", "limit", "unsolvable")


def summary(runs: pd.DataFrame, baseline: str | None = None, *, by: By = None) -> pd.DataFrame:
    """A row for each search, and for each value in the columns `by`, such as "bucket".

    By default that is the distance, if the boards were drawn at several. Ratios are of generated
    nodes to those of the `baseline`, by default the first search. The columns up to `compared` are
    over all `boards`, and allow for runs that hit a budget. Those after it are over the problems
    that every search solved. docs/experiments.md lists them.
    """
    rows, source = paired(runs, baseline), source_of(runs)
    if rows.empty:
        return pd.DataFrame(index=pd.Index([], name="search"))
    base = rows[rows["search"] == rows["search"][0]].set_index("case")
    columns, table, firsts = breakdown(rows, by), [], []
    for own in groups_of(rows, columns):
        figures: dict[str, Any] = {"runs": len(own)}
        figures |= {each: int(own["status"].eq(each).sum()) for each in STATUSES}
        figures |= _over_all(common(own), base) | _over_solved(compared(own), base)
        figures["pooled"] = int(bool(pooled_sets(own)))
        table.append(figures | (published(source, own, compared(own)) if source else {}))
        firsts.append(own.index[0])
    return pd.DataFrame(table, rows.loc[firsts].set_index([*columns, "search"]).index)


def breakdown(rows: pd.DataFrame, by: By) -> list[str]:
    """The columns that part the rows of a search."""
    if by is None:
        return ["distance"] if rows["distance"].nunique(dropna=False) > 1 else []
    for column in listed(by):
        if column not in list(rows):
            raise OptionError(f"by is a column of the rows, such as bucket, not {column!r}")
    return [column for column in dict.fromkeys(listed(by)) if column != "search"]


def groups_of(rows: pd.DataFrame, columns: list[str]) -> Iterator[pd.DataFrame]:
    """The paired rows of each search for each value: by value, and then in the searches' order."""
    places = pd.Series(pd.factorize(rows["search"])[0], rows.index)
    return (own for _, own in rows.groupby([*(rows[c] for c in columns), places], dropna=False))


def source_of(runs: pd.DataFrame) -> str | None:
    """The published figures that the experiment asks for."""
    source: str | None = runs.attrs.get("specification", {}).get("published")
    return source


def counts(own: pd.DataFrame, measure: str = "generated") -> Range:
    """What one search needs on each problem. Past its budget, there is no upper limit."""
    least = own[measure].clip(lower=1).to_numpy(float)
    return Range(least, np.where(own["status"] == "limit", np.inf, least))


def _over_all(own: pd.DataFrame, baseline: pd.DataFrame) -> dict[str, Any]:
    ours = nodes = counts(own)
    base = counts(baseline.loc[own["case"]])
    if own["search"].eq(baseline["search"].iloc[0]).all():  # whatever it needs, it is the same
        base = ours = Range(nodes.least, nodes.least)
    total = ours.total() / base.total() if len(own) else [[np.nan]] * 2
    typical = geometric_mean(ours / base)
    is_known = total[0][0] == total[1][0]
    return {
        "boards": len(own),
        **_columns("median_generated", median(nodes)),
        **_columns("geometric_ratio", typical),
        "geometric_ratio_at_least": typical.at_least,
        "geometric_ratio_at_most": typical.at_most,
        **_columns("total_ratio", ratio_of_sums(ours.least, base.least) if is_known else Average()),
        "ratio_at_least": total[0][0],
        "ratio_at_most": total[1][0],
        "generated_at_least": own["generated"].mean(),
        "mean_h": own["h_start"].mean(),
        "mean_bound": own["lower_bound"].mean(),
    }


def _over_solved(own: pd.DataFrame, baseline: pd.DataFrame) -> dict[str, Any]:
    row: dict[str, Any] = {"compared": len(own)}
    for column in "expanded", "generated", "length", "cost":
        row |= _columns(column, _mean(own[column]))
    base = baseline["generated"].loc[own["case"]].to_numpy(float)
    row |= _columns("ratio", ratio_of_sums(own["generated"].to_numpy(float), base))
    known = own["over_optimal"].dropna()
    row |= {"optimum_known": len(known), **_columns("cost_over_optimal", _mean(known))}
    row["cost_over_optimal_max"] = known.max()
    for column in "h_start", "reparented", "reopened", "seconds":
        row[column] = own[column].astype(float).mean(skipna=False)
    row["share_compiled"] = own["ran_in"].map({"engine": 1, "python": 0}).mean()
    row["share_reparenting"] = (own["reparented"] > 0).astype(float).mean(skipna=False)
    row["share_longer"] = own["is_longer"].mean()
    return row


def _mean(values: pd.Series) -> Average:
    return ratio_of_sums(values.to_numpy(float), np.ones(len(values)))


def _columns(name: str, average: Average) -> dict[str, float]:
    return {name: average.value, f"{name}_low": average.low, f"{name}_high": average.high}


def caveats(runs: pd.DataFrame, *, drops_stopped: bool = True) -> str:
    """What a reader must know about means of these rows: which problems are in, and which not.

    Means either drop the problems on which a search hit its budget, or give a bound.
    """
    rows = paired(runs)
    solved, everywhere, noun = compared(rows), common(rows), noun_of(rows)
    notes = [_in_words(solved if drops_stopped else everywhere, rows)]
    stopped = everywhere[everywhere["status"] == "limit"].groupby("search", sort=False).size()
    who = "; ".join(f"{search} on {count:,}" for search, count in stopped.items())
    if who and not (drops_stopped and solved.empty):
        notes.append(
            f"These are the easy ones: those on which a search hit its budget are left out ({who})."
            if drops_stopped
            else f"A run that hit its budget gives only a bound: {who}."
        )
    if unsolvable := rows[rows["status"] == "unsolvable"]["case"].nunique():
        notes.append(f"Unsolvable {noun}s left out: {unsolvable:,}.")
    if lacking := rows["case"].nunique() - everywhere["case"].nunique() - unsolvable:
        notes.append(f"{noun.title()}s on which some search has no row are left out: {lacking:,}.")
        if not who:
            notes.append(f"If those rows hit a budget, what remains describes easy {noun}s alone.")
    longer = rows[rows["is_longer"]]
    if len(longer):
        who, *others = longer["search"].unique()
        who += f" and {len(others)} more" * bool(others)
        notes.append(f"Some solutions are not shortest, from {who}.")
    for search in longer[longer["optimal"].eq(True)]["search"].unique():
        notes.append(f"{search} calls them optimal, so its heuristic is wrongly marked admissible.")
    return " ".join(notes)


def _in_words(used: pd.DataFrame, rows: pd.DataFrame) -> str:
    sets, noun = pooled_sets(rows), noun_of(rows)
    pooling = f" They are pooled from {' and '.join(sets)}." if sets else ""
    if used.empty:
        return f"No {noun} was solved by every search, so no means are compared.{pooling}"
    count, distinct = used["case"].nunique(), used["case_key"].nunique()
    repeats = f", of which {distinct:,} are distinct" if distinct < count else ""
    shapes = _shapes_in_words(used) if noun == "board" else ""
    return f"Over the same {counted(count, noun)}{shapes}{repeats}.{pooling}"


def _shapes_in_words(used: pd.DataFrame) -> str:
    goals = [Board.parse(goal) for goal in used["goal"].unique()]
    shapes = " and ".join(dict.fromkeys(f"{goal.rows}x{goal.cols}" for goal in goals))
    goal = f" (goal: {goal_name(goals[0]) or goals[0]})"
    return f" of {shapes}" + (goal if len(goals) == 1 else f", pooled over {len(goals)} goals")


def seconds_caveat(runs: pd.DataFrame) -> str:
    """A warning if some runs were compiled and others not. Otherwise nothing."""
    if "ran_in" not in runs or runs["ran_in"].nunique() < 2:
        return ""
    in_python = "; ".join(runs[runs["ran_in"] == "python"]["search"].unique())
    return (
        "Compare nodes, not seconds: some runs were in the compiled engine, and others in plain "
        f"Python, which is far slower for each node ({in_python})."
    )
