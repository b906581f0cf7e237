"""Line up the rows of one experiment or of several, board by board."""

import pandas as pd

from fifteen.errors import OptionError
from fifteen.experiments.board_sets import SEVERAL_SETS
from fifteen.experiments.rows import BOARD, COLUMNS

NEEDED = ["board", "goal", "search", "status", "length", "expanded", "generated"]


def paired(runs: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """The rows search by search, the baseline first, with a number for each board in `case`.

    Nothing depends on the order of the boards in `runs`. A run that is there twice counts once.
    """
    if not isinstance(runs, pd.DataFrame):
        raise OptionError("give the rows that experiments.run or experiments.load(folder) returns")
    runs = _as_loaded(runs)
    searches = _searches(runs, baseline)
    runs = _without_repeats(runs).assign(letters=runs["name"].str.len())
    runs = runs.sort_values(["letters", *BOARD])  # 9 comes before 10
    # Names may differ between experiments. They only tell apart a board that was drawn twice.
    repeat = runs.groupby(["search", "board", "goal"]).cumcount()
    case = runs.groupby([runs["board"], runs["goal"], repeat], sort=False).ngroup()
    runs = runs.assign(case=case, place=runs["search"].map(searches.index))
    return runs.sort_values(["place", "case"], ignore_index=True).drop(columns=["letters", "place"])


def common(rows: pd.DataFrame, searches: int | None = None) -> pd.DataFrame:
    """The paired rows of the solvable boards on which every search ran."""
    return _where_all(rows, rows["status"] != "unsolvable", searches)


def compared(rows: pd.DataFrame, searches: int | None = None) -> pd.DataFrame:
    """The paired rows of the boards that every search solved."""
    return _where_all(rows, rows["status"] == "solved", searches)


def pooled_sets(rows: pd.DataFrame) -> list[str]:
    """What the boards are pooled from, if from more than one source."""
    boards = rows.drop_duplicates("case")
    sets = sorted(set(boards["board_set"]) - {""})
    if len(sets) > 1 or SEVERAL_SETS in sets:
        return sets
    return [SEVERAL_SETS] if boards["name"].duplicated().any() else []


def _as_loaded(runs: pd.DataFrame) -> pd.DataFrame:
    """Rows may come from pandas.read_csv, which takes names for numbers and no text for NaN."""
    if missing := [column for column in NEEDED if column not in runs]:
        raise OptionError(f"the rows need all of their columns, but lack {', '.join(missing)}")
    runs = runs.reset_index(drop=True)
    runs.attrs = {}  # pandas would copy them at every step
    runs = runs.reindex(columns=list(dict.fromkeys([*runs, *COLUMNS])))
    texts = [column for column, kind in COLUMNS.items() if kind == "str"]
    runs[texts] = runs[texts].astype(object).where(runs[texts].notna(), "").astype(str)
    return runs


def _where_all(rows: pd.DataFrame, holds: pd.Series, searches: int | None) -> pd.DataFrame:
    count = holds.groupby(rows["case"]).transform("sum")
    return rows[count == (searches or rows["search"].nunique())]


def _searches(runs: pd.DataFrame, baseline: str | None) -> list[str]:
    """In the order of their experiment. Rows that were joined have only the order given."""
    numbered = runs.sort_values("run") if runs["run"].is_unique else runs
    boards = numbered.groupby(BOARD).ngroup()
    is_one_experiment = boards.diff().ne(0).sum() == boards.nunique()
    searches = list((numbered if is_one_experiment else runs)["search"].unique())
    if baseline is not None and baseline not in searches:
        raise OptionError(f"the baseline is one of {searches}, not {baseline!r}")
    return sorted(searches, key=lambda search: search != baseline)


def _without_repeats(runs: pd.DataFrame) -> pd.DataFrame:
    """Of a search's runs on one board, keep the one that got furthest."""
    same_run = ["search", *BOARD]
    runs = runs.assign(is_solved=runs["status"] == "solved")
    needed = runs["generated"].where(runs["is_solved"])
    needed = needed.groupby([runs[column] for column in same_run]).transform("min")
    for search, name in runs.loc[runs["generated"] > needed, ["search", "name"]].to_numpy():
        raise OptionError(
            f"two different searches are called {search}: their counts differ on board {name}. "
            "Give one a label, or another name in the column search"
        )
    runs = runs.sort_values(["is_solved", "generated", "seconds"], ascending=[False, False, True])
    return runs.drop_duplicates(same_run).drop(columns="is_solved")
