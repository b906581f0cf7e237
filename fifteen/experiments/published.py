"""The published figures, for the searches and the boards that they belong to."""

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


def published(source: str, rows: pd.DataFrame, over: pd.DataFrame) -> pd.DataFrame:
    """By the label that each search has in `rows`. Means are for the boards of `over`."""
    figures = _figures(source, rows["distance"].iloc[0], over).add_prefix("published_")
    names = {parts: name for name, parts in MEASURED_WITH.items()}
    searches = rows.drop_duplicates("search").set_index("search")
    parts = searches[SEARCH].itertuples(index=False)
    return figures.reindex([names.get(each, "") for each in parts]).set_axis(searches.index)


def _figures(source: str, distance: int, over: pd.DataFrame) -> pd.DataFrame:
    if source in BY_BOARD:
        file, search, columns = BY_BOARD[source]
        table = pd.read_csv(DATA / file, index_col="tiles")[list(columns)].rename(columns=columns)
        boards = over.drop_duplicates("case")["board"].str.replace("/", " ")
        return table.reindex(boards).mean(skipna=False).to_frame(search).T
    if source == "textbook":
        table = pd.read_csv(DATA / "textbook_3x3.csv", index_col="depth")
        return table.reindex([distance]).T.set_axis(["generated"], axis="columns")
    table = pd.read_csv(DATA / "pattern_databases_4x4.csv", index_col="heuristic")
    return table.rename(columns={"mean_h": "h", "mean_generated": "generated"})
