"""Compare searches on the same boards, and say what the comparison leaves out."""

from typing import Any

import numpy as np
import pandas as pd

from fifteen._support.display import counted
from fifteen.board import Board
from fifteen.experiments.intervals import Average, Range, geometric_mean, median, ratio_of_sums
from fifteen.experiments.pairing import common, compared, paired, pooled_sets
from fifteen.experiments.published import published
from fifteen.explaining.faces import goal_name
from fifteen.solver.algorithms import known_algorithm


def summary(runs: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """A row for each search, and for each distance if the boards were drawn at several.

    Ratios are of generated nodes to those of the `baseline`, by default the first search. The
    columns up to `compared` are over all `boards`, and allow for runs that hit a budget. Those
    after it are over the boards that every search solved. docs/experiments.md lists them.
    """
    rows = paired(runs, baseline)
    searches, source = list(rows["search"].unique()), source_of(runs)
    if rows.empty:
        return pd.DataFrame(index=pd.Index([], name="search"))
    if not has_distances(rows):
        return _table(rows, searches, source)
    groups = rows.groupby("distance", dropna=False)
    tables = [_table(group, searches, source).assign(distance=at) for at, group in groups]
    return pd.concat(tables).reset_index().set_index(["distance", "search"])


def has_distances(rows: pd.DataFrame) -> bool:
    return rows["distance"].nunique(dropna=False) > 1


def source_of(runs: pd.DataFrame) -> str | None:
    """The published figures that the experiment asks for."""
    source: str | None = runs.attrs.get("specification", {}).get("published")
    return source


def counts(own: pd.DataFrame, measure: str = "generated") -> Range:
    """What one search needs on each board. Past its budget, there is no upper limit."""
    least = own[measure].clip(lower=1).to_numpy(float)
    return Range(least, np.where(own["status"] == "limit", np.inf, least))


def _table(rows: pd.DataFrame, searches: list[str], source: str | None) -> pd.DataFrame:
    everywhere, solved = common(rows, len(searches)), compared(rows, len(searches))
    sets, table = len(pooled_sets(rows)), []
    for search in searches:
        status = rows[rows["search"] == search]["status"]
        row: dict[str, Any] = {"search": search, "runs": len(status)}
        row |= {each: int((status == each).sum()) for each in ("solved", "limit", "unsolvable")}
        row |= _over_all(everywhere, search, searches[0])
        row |= _over_solved(solved, search, searches[0])
        table.append(row | {"pooled": int(sets > 0)})
    result = pd.DataFrame(table).set_index("search")
    return result.join(published(source, rows, solved)) if source else result


def _over_all(rows: pd.DataFrame, search: str, baseline: str) -> dict[str, Any]:
    own = rows[rows["search"] == search]
    ours = nodes = counts(own)
    base = counts(rows[rows["search"] == baseline])
    if search == baseline:  # whatever it would have needed, it is the same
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


def _over_solved(rows: pd.DataFrame, search: str, baseline: str) -> dict[str, Any]:
    own = rows[rows["search"] == search]
    row: dict[str, Any] = {"compared": len(own)}
    for column in "expanded", "generated", "length":
        row |= _columns(column, ratio_of_sums(own[column].to_numpy(float), np.ones(len(own))))
    base = rows[rows["search"] == baseline]["generated"].to_numpy(float)
    row |= _columns("ratio", ratio_of_sums(own["generated"].to_numpy(float), base))
    row |= {each: own[each].astype(float).mean() for each in ("h_start", "reparented", "seconds")}
    row["share_compiled"] = own["ran_in"].map({"engine": 1, "python": 0}).mean()
    row["share_reparenting"] = (own["reparented"] > 0).mean()
    if not all(map(known_algorithm, own["algorithm"].unique())):  # it cannot be seen
        row |= {"reparented": np.nan, "share_reparenting": np.nan}
    row["share_longer"] = _is_longer(rows)[own.index].mean()
    return row


def _columns(name: str, average: Average) -> dict[str, float]:
    return {name: average.value, f"{name}_low": average.low, f"{name}_high": average.high}


def _is_longer(solved: pd.DataFrame) -> pd.Series:
    lengths = solved["length"].astype(float)
    return lengths > lengths.groupby(solved["case"]).transform("min")


def caveats(runs: pd.DataFrame, *, drops_stopped: bool = True) -> str:
    """What a reader must know about means of these rows: which boards are in them, and which not.

    Means either drop the boards on which a search hit its budget, or give a bound.
    """
    rows = paired(runs)
    solved, everywhere = compared(rows), common(rows)
    notes = [_boards_in_words(solved if drops_stopped else everywhere, rows)]
    stopped = everywhere[everywhere["status"] == "limit"].groupby("search", sort=False).size()
    who = "; ".join(f"{search} on {count:,}" for search, count in stopped.items())
    if who and not (drops_stopped and solved.empty):
        notes.append(
            f"These are the easy ones: those on which a search hit its budget are left out ({who})."
            if drops_stopped
            else f"A run that hit its budget gives only a bound: {who}."
        )
    if unsolvable := rows[rows["status"] == "unsolvable"]["case"].nunique():
        notes.append(f"Unsolvable boards left out: {unsolvable:,}.")
    if lacking := rows["case"].nunique() - everywhere["case"].nunique() - unsolvable:
        notes.append(f"Boards on which some search has no row are left out: {lacking:,}.")
        if not who:
            notes.append("If those rows hit a budget, what remains describes easy boards alone.")
    longer = solved[_is_longer(solved)]
    if len(longer):
        who, *others = longer["search"].unique()
        who += f" and {len(others)} more" * bool(others)
        notes.append(f"Some solutions are not shortest, from {who}.")
    for search in longer[longer["optimal"].eq(True)]["search"].unique():
        notes.append(f"{search} calls them optimal, so its heuristic is wrongly marked admissible.")
    return " ".join(notes)


def _boards_in_words(used: pd.DataFrame, rows: pd.DataFrame) -> str:
    sets = pooled_sets(rows)
    pooling = f" They are pooled from {' and '.join(sets)}." if sets else ""
    if used.empty:
        return f"No board was solved by every search, so no means are compared.{pooling}"
    goals = [Board.parse(goal) for goal in used["goal"].unique()]
    shapes = " and ".join(dict.fromkeys(f"{goal.rows}x{goal.cols}" for goal in goals))
    goal = f" (goal: {goal_name(goals[0]) or goals[0]})"
    goal = goal if len(goals) == 1 else f", pooled over {len(goals)} goals"
    return f"Over the same {counted(used['case'].nunique(), 'board')} of {shapes}{goal}.{pooling}"


def seconds_caveat(runs: pd.DataFrame) -> str:
    """A warning if some runs were compiled and others not. Otherwise nothing."""
    if "ran_in" not in runs or runs["ran_in"].nunique() < 2:
        return ""
    in_python = "; ".join(runs[runs["ran_in"] == "python"]["search"].unique())
    return (
        "Compare nodes, not seconds: some runs were in the compiled engine, and others in plain "
        f"Python, which is far slower for each node ({in_python})."
    )
