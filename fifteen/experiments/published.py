"""The published figures, for the searches and the boards that they belong to."""

from functools import cache
from typing import Any

import pandas as pd

from fifteen._support.paths import DATA
from fifteen.experiments.rows import SEARCH

#: For each published column or row: its algorithm, heuristic and options.
MEASURED_WITH = {
    "bfs_generated": ("bfs", "", ""),
    "astar_misplaced_generated": ("astar", "misplaced", ""),
    "astar_manhattan_generated": ("astar", "manhattan", ""),
    "manhattan": ("ida", "manhattan", ""),
    "5-5-5": ("ida", "papers-5-5-5", "reflect=false"),
    "6-6-3": ("ida", "papers-6-6-3", ""),
    "7-8": ("ida", "7-8", "reflect=false"),
    "7-8 reflected": ("ida", "7-8", ""),
    "6-6-6-6": ("ida", "6-6-6-6", ""),
}
#: Sources that list every board: the file, its search, and our names for its columns.
BY_BOARD = {
    "korf100": ("korf100.csv", "manhattan", {"manhattan": "h", "ida_generated": "generated"}),
    "korf-felner50": (
        "korf_felner50.csv",
        "6-6-6-6",
        {"optimal_length": "length", "generated": "generated"},
    ),
}


def published(source: str, own: pd.DataFrame, over: pd.DataFrame) -> dict[str, Any]:
    """The figures for the search whose rows are `own`. Means are for the boards of `over`."""
    names = {parts: name for name, parts in MEASURED_WITH.items()}
    name = names.get(tuple(own[SEARCH].iloc[0]), "")
    figures = _figures(source, own["distance"], over).reindex([name])
    return {f"published_{column}": figure for column, figure in figures.iloc[0].items()}


def _figures(source: str, distances: pd.Series, over: pd.DataFrame) -> pd.DataFrame:
    if source in BY_BOARD:
        file, search, columns = BY_BOARD[source]
        table = _table(file, "tiles")[list(columns)].rename(columns=columns)
        boards = over["board"].str.replace("/", " ")
        return table.reindex(boards).mean(skipna=False).to_frame(search).T
    if source == "textbook":
        distance = distances.iloc[0] if distances.nunique(dropna=False) == 1 else None
        table = _table("textbook_3x3.csv", "depth")
        return table.reindex([distance]).T.set_axis(["generated"], axis="columns")
    table = _table("pattern_databases_4x4.csv", "heuristic")
    return table.rename(columns={"mean_h": "h", "mean_generated": "generated"})


@cache
def _table(file: str, index: str) -> pd.DataFrame:
    return pd.read_csv(DATA / file, index_col=index)
