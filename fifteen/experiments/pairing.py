"""Line up the rows of one experiment or of several, problem by problem."""

from typing import Literal

import pandas as pd

from fifteen.errors import OptionError
from fifteen.experiments.rows import COLUMNS, ROUNDING, keys_of

NEEDED = ["board", "goal", "search", "status", "length", "expanded", "generated"]
SEVERAL_SETS = "several sets"  # of rows that do not say which
STATED_TO = 0.005  # some files of scenarios give their costs to two decimals


def paired(runs: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """The rows search by search, the baseline first, with a number for each problem in `case`.

    Nothing depends on the order of the problems in `runs`. A run that is there twice counts once.
    """
    if not isinstance(runs, pd.DataFrame):
        raise OptionError("give the rows that experiments.run or experiments.load(folder) returns")
    runs = _as_loaded(runs)
    searches = _searches(runs, baseline)
    runs = _without_repeats(runs).assign(letters=runs["name"].str.len())
    runs = runs.sort_values(["letters", "name", "case_key"])  # 9 comes before 10
    # Names may differ between experiments. They only tell apart a problem that is there twice.
    repeat = runs.groupby(["search", "case_key"]).cumcount()
    case = runs.groupby([runs["case_key"], repeat], sort=False).ngroup()
    runs = runs.assign(case=case, place=runs["search"].map(searches.index))
    runs = runs.sort_values(["place", "case"], ignore_index=True).drop(columns=["letters", "place"])
    return _with_what_others_found(runs, len(searches))


def common(rows: pd.DataFrame) -> pd.DataFrame:
    """The paired rows of the solvable problems on which every search ran."""
    return rows[rows["all_ran"]]


def compared(rows: pd.DataFrame) -> pd.DataFrame:
    """The paired rows of the problems that every search solved."""
    return rows[rows["all_solved"]]


def noun_of(rows: pd.DataFrame) -> str:
    """What to call the problems."""
    return "board" if rows["problem"].eq("").all() else "problem"


def pooled_sets(rows: pd.DataFrame) -> list[str]:
    """What the problems are pooled from, if from more than one source."""
    problems = rows.drop_duplicates("case")
    sets = sorted(set(problems["board_set"]) - {""})
    if len(sets) > 1 or SEVERAL_SETS in sets:
        return sets
    return [SEVERAL_SETS] if problems["name"].duplicated().any() else []


def _with_what_others_found(rows: pd.DataFrame, searches: int) -> pd.DataFrame:
    """The optimal cost is the one that came with the problem, or else one that a search proved."""

    def of_case(values: pd.Series, how: Literal["min", "sum", "any"]) -> pd.Series:
        return values.groupby(rows["case"]).transform(how)

    cost, stated = rows["cost"], of_case(rows["optimal_cost"], "min")
    best = of_case(cost, "min")
    is_above_best = cost - best > ROUNDING * best.abs()
    is_proven = of_case(rows["optimal"].eq(True) & ~is_above_best, "any")
    optimum = stated.mask((best - stated).abs() <= STATED_TO, best).fillna(best.where(is_proven))
    is_optimal = (cost - optimum).abs() <= ROUNDING * optimum.abs()
    return rows.assign(
        all_ran=of_case(rows["status"] != "unsolvable", "sum") == searches,
        all_solved=of_case(rows["status"] == "solved", "sum") == searches,
        is_longer=is_above_best | (cost - stated > STATED_TO),
        least_cost=optimum.fillna(best),
        over_optimal=(cost / optimum.where(optimum > 0)).mask(is_optimal, 1),
    )


def _as_loaded(runs: pd.DataFrame) -> pd.DataFrame:
    """Rows may come from pandas.read_csv, which takes names for numbers and no text for NaN."""
    if missing := [column for column in NEEDED if column not in runs]:
        raise OptionError(f"the rows need all of their columns, but lack {', '.join(missing)}")
    runs = runs.reset_index(drop=True)
    runs.attrs = {}  # pandas would copy them at every step
    runs = runs.reindex(columns=list(dict.fromkeys([*runs, *COLUMNS])))
    texts = [column for column, kind in COLUMNS.items() if kind == "str"]
    runs[texts] = runs[texts].astype(object).where(runs[texts].notna(), "").astype(str)
    moves_on_boards = runs["length"].astype(float).where(runs["problem"] == "")
    costs = runs["cost"].astype(float).fillna(moves_on_boards)
    stated = runs["optimal_cost"].astype(float)
    return runs.assign(case_key=keys_of(runs), cost=costs, optimal_cost=stated)


def _searches(runs: pd.DataFrame, baseline: str | None) -> list[str]:
    """In the order of their experiment. Rows that were joined have only the order given."""
    numbered = runs.sort_values("run") if runs["run"].is_unique else runs
    cases = numbered.groupby(["name", "case_key"]).ngroup()
    is_one_experiment = cases.diff().ne(0).sum() == cases.nunique()
    searches = list((numbered if is_one_experiment else runs)["search"].unique())
    if baseline is not None and baseline not in searches:
        raise OptionError(f"the baseline is one of {searches}, not {baseline!r}")
    return sorted(searches, key=lambda search: search != baseline)


def _without_repeats(runs: pd.DataFrame) -> pd.DataFrame:
    """Of a search's runs on one problem, keep the one that got furthest."""
    same_run = ["search", "name", "case_key"]
    runs = runs.assign(is_solved=runs["status"] == "solved")
    needed = runs["generated"].where(runs["is_solved"])
    needed = needed.groupby([runs[column] for column in same_run]).transform("min")
    for search, name in runs.loc[runs["generated"] > needed, ["search", "name"]].to_numpy():
        raise OptionError(
            f"two different searches are called {search}: their counts differ on "
            f"{noun_of(runs)} {name}. Give one a label, or another name in the column search"
        )
    runs = runs.sort_values(["is_solved", "generated", "seconds"], ascending=[False, False, True])
    return runs.drop_duplicates(same_run).drop(columns="is_solved")
