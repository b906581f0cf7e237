"""Compare searches on the same boards, with intervals, beside the published figures."""

from typing import Any

import numpy as np
import pandas as pd

from fifteen.board import Board
from fifteen.catalogue import known_algorithm
from fifteen.errors import OptionError
from fifteen.goals import goal_name
from fifteen.paths import DATA

RESAMPLES, AT_ONCE = 1000, 20  # a few at a time, to bound the memory
#: Our names for the published columns and rows.
TEXTBOOK_SEARCHES = {
    "bfs_generated": "BFS",
    "astar_misplaced_generated": "A* with misplaced",
    "astar_manhattan_generated": "A* with manhattan",
}
PATTERN_SEARCHES = {
    "manhattan": "IDA* with manhattan",
    "5-5-5": "IDA* with 5-5-5 unreflected",
    "6-6-3": "IDA* with 6-6-3 unreflected",
    "7-8": "IDA* with 7-8 unreflected",
    "7-8 reflected": "IDA* with 7-8",
}


def summary(runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each search, and for each distance if the boards were drawn at several.

    Means are taken over the `compared` boards: those that *every* search solved. `limit` counts
    the runs that hit a budget. `_low` and `_high` are 95% bootstrap intervals, and `ratio` is the
    generated nodes as a multiple of the first search's, on the same boards.
    """
    by_distance = checked_rows(runs)["distance"].nunique(dropna=False) > 1
    groups = runs.groupby("distance", dropna=False) if by_distance else [(None, runs)]
    rows = [
        ({"distance": distance} if by_distance else {}) | row
        for distance, group in groups
        for row in _compare(group, list(runs["search"].unique()))
    ]
    index = ["distance", "search"] if by_distance else ["search"]
    table = pd.DataFrame(rows, columns=None if rows else index).set_index(index)
    published = runs.attrs.get("specification", {}).get("published")
    return table.join(_published(published, runs, by_distance)) if published else table


def checked_rows(runs: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(runs, pd.DataFrame):
        raise OptionError("give the rows that experiments.run or experiments.load(folder) returns")
    return runs


def caveats(runs: pd.DataFrame) -> str:
    """What a reader must know about these means: which boards are in them, and which are not."""
    shared = compared(runs)
    goals = [Board.parse(goal) for goal in shared["goal"].unique()]
    shapes = " and ".join(dict.fromkeys(f"{goal.rows}x{goal.cols}" for goal in goals))
    boards = len(shared) // runs["search"].nunique()
    notes = [f"Means over the same {boards:,} boards of {shapes}{_goal_words(goals)}."]
    notes = notes if boards else ["No board was solved by every search, so none is compared."]
    stopped = runs[runs["status"] == "limit"].groupby("search", sort=False).size()
    if len(stopped):
        who = "; ".join(f"{search} on {count:,}" for search, count in stopped.items())
        notes.append(f"Boards on which any search hit its budget are left out: {who}.")
    if unsolvable := runs[runs["status"] == "unsolvable"]["name"].nunique():
        notes.append(f"Unsolvable boards left out: {unsolvable:,}.")
    longer = shared[shared["length"] > shared["length"].groupby(_boards(shared)).transform("min")]
    if len(longer):
        who, *others = longer["search"].unique()
        who += f" and {len(others)} more" * bool(others)
        notes.append(f"Some solutions are not shortest, from {who}.")
    for search in longer[longer["optimal"]]["search"].unique():
        notes.append(f"{search} calls them optimal, so its heuristic is wrongly marked admissible.")
    return " ".join(notes)


def _goal_words(goals: list[Board]) -> str:
    if len(goals) != 1:
        return f", pooled over {len(goals)} goals"
    return f" (goal: {goal_name(goals[0]) or goals[0]})"


def compared(runs: pd.DataFrame, searches: int | None = None) -> pd.DataFrame:
    """The rows of the boards that every search solved."""
    solved = (runs["status"] == "solved").groupby(_boards(runs)).transform("sum")
    return runs[solved == (searches or runs["search"].nunique())]


def _boards(runs: pd.DataFrame) -> list[pd.Series]:
    return [runs[column] for column in ("name", "board", "goal")]


def _compare(runs: pd.DataFrame, searches: list[str]) -> list[dict[str, Any]]:
    shared, rows = compared(runs, len(searches)), []
    shortest = shared["length"].groupby(_boards(shared)).transform("min")
    first = shared[shared["search"] == searches[0]]["generated"].to_numpy(float)
    for search in searches:
        status, own = runs[runs["search"] == search]["status"], shared[shared["search"] == search]
        row: dict[str, Any] = {"search": search, "runs": len(status)}
        row |= {
            outcome: int((status == outcome).sum()) for outcome in ("solved", "limit", "unsolvable")
        }
        row["compared"] = len(own)
        for column in "expanded", "generated", "length":
            row |= _interval(column, own[column].to_numpy(float), np.ones(len(own)))
        row |= _interval("ratio", own["generated"].to_numpy(float), first)
        row |= {
            column: own[column].astype(float).mean()
            for column in ("h_start", "reparented", "seconds")
        }
        row["share_reparenting"] = (own["reparented"] > 0).mean()
        if not all(map(known_algorithm, own["algorithm"].unique())):  # it cannot be seen
            row |= {"reparented": np.nan, "share_reparenting": np.nan}
        row["share_longer"] = (own["length"] > shortest[own.index]).astype(float).mean()
        rows.append(row)
    return rows


def _interval(name: str, values: np.ndarray, per: np.ndarray) -> dict[str, float]:
    """sum(values) / sum(per), and how it varies when the boards are resampled."""
    middle = low = high = np.nan
    if len(values):
        middle = values.sum() / per.sum()
    if len(values) > 1:
        random, size = np.random.default_rng(0), len(values)
        draws = (random.integers(size, size=(AT_ONCE, size)) for _ in range(RESAMPLES // AT_ONCE))
        ratios = [values[drawn].sum(axis=1) / per[drawn].sum(axis=1) for drawn in draws]
        low, high = np.percentile(ratios, [2.5, 97.5])
    return {name: middle, f"{name}_low": low, f"{name}_high": high}


def _published(source: str, runs: pd.DataFrame, by_distance: bool) -> pd.DataFrame:
    if source == "textbook":
        table = pd.read_csv(DATA / "textbook_3x3.csv").rename(
            columns={"depth": "distance", **TEXTBOOK_SEARCHES}
        )
        long = table.melt(
            "distance", list(TEXTBOOK_SEARCHES.values()), "search", "published_generated"
        )
        if by_distance:
            return long.set_index(["distance", "search"])
        return long[long["distance"].isin(runs["distance"].dropna())].set_index("search")[
            ["published_generated"]
        ]
    if source == "korf100":
        korf = pd.read_csv(DATA / "korf100.csv")
        korf = korf[korf["tiles"].isin(compared(runs)["board"].str.replace("/", " "))]
        table = pd.DataFrame(
            {
                "heuristic": ["manhattan"],
                "mean_h": korf["manhattan"].mean(),
                "mean_generated": korf["ida_generated"].mean(),
            }
        )
    else:
        table = pd.read_csv(DATA / "pattern_databases_4x4.csv")
    table.index = pd.Index(table.pop("heuristic").map(PATTERN_SEARCHES), name="search")
    return table.rename(columns={"mean_h": "published_h", "mean_generated": "published_generated"})
