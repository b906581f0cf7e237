"""Run an experiment, or the rest of one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import isclose
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import loky
import pandas as pd

from fifteen.errors import CompileError, FolderError, OptionError, SpecError
from fifteen.experiments import folder, rows
from fifteen.experiments.figures import charts
from fifteen.experiments.plan import Plan, Row, estimate_at_start
from fifteen.experiments.spec import Source
from fifteen.experiments.summaries import summary
from fifteen.experiments.workers import cluster_lanes, local_lanes, rows_from
from fifteen.files import write_whole
from fifteen.heuristics.partitions import find_partition
from fifteen.progress import note, progress_bar
from fifteen.puzzle import Puzzle

RERUNS_ON_RESUME = 3


def run(
    experiment: Source,
    out: str | PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Run a shipped experiment, a TOML file or a dictionary, and return one row for each run.

    With `out`, the rows, a summary and charts are kept in that folder, and the same call resumes.
    `jobs` is the number of processes, by default one for each core. `scheduler` is a Dask address.
    """
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise OptionError(f"jobs must be a whole number from 1 up, not {jobs!r}")
    plan = Plan(experiment)
    if out is None:
        with TemporaryDirectory() as scratch, folder.claimed(Path(scratch), plan):
            return _complete(plan, Path(scratch), jobs, scheduler)
    with folder.claimed(Path(out), plan):
        runs = _complete(plan, Path(out), jobs, scheduler)
        _write_report(runs, Path(out))
    return runs


def _complete(plan: Plan, out: Path, jobs: int | None, scheduler: str | None) -> pd.DataFrame:
    before = folder.load(out)
    if not before.attrs.get("compiles_any_heuristic"):  # its seconds and budgets must stay alike
        plan.searches = [replace(search, readable=True) for search in plan.searches]
    _prepare_engine(plan, builds_tables=not scheduler and len(before) < len(plan))
    _check_own_functions(plan, before, out)
    done = set(before["run"])
    if left := len(plan) - len(done):
        pool = (
            cluster_lanes(scheduler)
            if scheduler
            else local_lanes(min(left, jobs or loky.cpu_count()))
        )
        with pool as lanes, progress_bar("Runs", len(plan), " runs", initial=len(done)) as bar:

            def counted() -> Iterator[Row]:
                for row in rows_from(lanes, (job for job in plan if job.number not in done)):
                    yield row
                    bar.update()

            rows.append(out / folder.RUNS, counted())
    rows.put_in_order(out / folder.RUNS)
    runs = folder.load(out)
    # The report follows today's title and choice of chart, which are not part of the fingerprint.
    wishes = {key: plan.spec.get(key) for key in ("title", "chart", "published")}
    runs.attrs["specification"] |= wishes
    return runs


def _prepare_engine(plan: Plan, builds_tables: bool) -> None:
    """Compile and build here, where messages can be seen. The workers then map the tables."""
    goals = {case.goal for case in plan.cases}
    for (place, search), goal in product(enumerate(plan.searches), goals):
        has_tables, prune = find_partition(search.heuristic), dict(search.options).get("prune")
        is_compiled = plan.searches[place].is_compiled(len(goal))  # until some goal refuses it
        if (has_tables and builds_tables) or (is_compiled and not has_tables):
            from fifteen import engine

            try:
                engine.prepare(Puzzle(goal, goal), search.function(), prune=bool(prune))
            except CompileError as error:
                if prune:
                    raise SpecError(f"searches.prune needs the engine. {error}") from None
                note(str(error))
                plan.searches[place] = replace(search, readable=True)


def _check_own_functions(plan: Plan, before: pd.DataFrame, out: Path) -> None:
    """A function can change and keep its name. Its old rows must not pass for the new one's."""
    if not before["run"].between(0, len(plan) - 1).all():
        raise FolderError(f"{out} has rows that are not part of this experiment")
    for place, search in enumerate(plan.searches):
        own = before[before["run"] % len(plan.searches) == place]
        if not (search.own_search or search.own_heuristic) or own.empty:
            continue
        starts = own.set_index("run")["h_start"].dropna().items()
        solved = own[own["status"] == "solved"]
        reruns = solved.nsmallest(len(solved) // 2 + 1, "generated").tail(RERUNS_ON_RESUME)
        same_starts = all(
            isclose(estimate_at_start(plan[cast(int, number)]) or 0, h) for number, h in starts
        )
        if not (same_starts and all(_repeats(plan, row) for row in reruns.to_dict("records"))):
            codes = [
                (search.algorithm, search.own_search),
                (search.heuristic, search.own_heuristic),
            ]
            names = " or ".join(name for name, code in codes if code)
            raise FolderError(f"{out} holds rows from another version of {names}: use a new folder")


def _repeats(plan: Plan, old: Mapping[Any, Any]) -> bool:
    _, case, search, _ = plan[old["run"]]
    new = search.run(Puzzle(case.start, case.goal), {"max_nodes": old["generated"]})
    # A stored row may claim too much for the very same function. Then the new run gives a reason.
    same_claim = new.optimal == old["optimal"] or bool(new.reason)
    return bool(new.generated == old["generated"] and new.status == "solved" and same_claim)


def _write_report(runs: pd.DataFrame, out: Path) -> None:
    table = summary(runs).reset_index().map(rows.as_text)
    text = table.to_csv(index=False, float_format="%.6g", lineterminator="\n")
    write_whole(out / folder.SUMMARY, text.encode("utf-8-sig"))
    for name, picture in charts(runs).items():
        for file_type in "png", "svg":
            write_whole(out / f"chart-{name}.{file_type}", picture.encoded(file_type))
