"""Run an experiment, or the rest of one."""

from contextlib import closing, nullcontext
from dataclasses import replace
from itertools import product
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from fifteen._support.files import write_whole
from fifteen._support.progress import note
from fifteen.errors import OptionError, RunError
from fifteen.experiments import folder, rows
from fifteen.experiments.figures import KINDS, charts
from fifteen.experiments.plan import Plan
from fifteen.experiments.resuming import StoredRows
from fifteen.experiments.spec import Source
from fifteen.experiments.summaries import seconds_caveat, summary
from fifteen.experiments.workers import Workers
from fifteen.heuristics.partitions import find_partition
from fifteen.puzzle import Puzzle, is_usual_puzzle


def run(
    experiment: Source,
    out: str | PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    rerun_changed: bool = False,
) -> pd.DataFrame:
    """Run a shipped experiment, a TOML file or a dictionary, and return one row for each run.

    With `out`, the rows, a summary and charts are kept in that folder. The same call resumes, and
    one with more problems, more searches or a larger budget extends it. If a function of yours has
    changed since, the folder is refused; with `rerun_changed`, that function's runs are made again.
    `jobs` is the number of processes, by default one for each core. `scheduler` is a Dask address.
    """
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise OptionError(f"jobs must be a whole number from 1 up, not {jobs!r}")
    plan, workers = Plan(experiment), Workers(jobs, scheduler)
    with TemporaryDirectory() if out is None else nullcontext(out) as place:
        home = Path(place)
        with folder.claimed(home, plan):
            stored = StoredRows(home, plan)
            _prepare_engine(plan, builds_tables=not scheduler and len(stored.kept) < len(plan))
            if out is not None:
                stored.check_code(workers, rerun_changed)
            _complete(plan, stored.settle(), home, workers)
            runs = folder.load(home)
            for key in "title", "chart", "published":  # scripts may count on these being there
                runs.attrs["specification"].setdefault(key, None)
            if out is not None:
                _write_report(runs, home)
    if warning := seconds_caveat(runs):
        note(warning)
    return runs


def _complete(plan: Plan, done: set[int], out: Path, workers: Workers) -> None:
    left = (job for job in plan if job.number not in done)
    try:
        with closing(workers.rows(left, len(plan) - len(done), "Runs", len(done))) as fresh:
            rows.append(out / folder.RUNS, fresh)
    except RunError:
        folder.mark_failed(out)
        raise
    rows.put_in_order(out / folder.RUNS)


def _prepare_engine(plan: Plan, builds_tables: bool) -> None:
    """Compile and build here, where messages can be seen. The workers then map the tables."""
    goals = {case.problem.goal for case in plan.cases if is_usual_puzzle(case.problem)}
    puzzles = [Puzzle(goal, goal) for goal in goals]
    for (place, search), puzzle in product(enumerate(plan.searches), puzzles):
        has_tables, prune = find_partition(search.heuristic), dict(search.options).get("prune")
        is_compiled = plan.searches[place].ran_in(puzzle) == "engine"  # until a goal refuses it
        if (has_tables and builds_tables) or (is_compiled and not has_tables):
            from fifteen import engine

            if not engine.prepare(puzzle, search.function(puzzle), prune=bool(prune)):
                plan.searches[place] = replace(search, is_refused=True)


def _write_report(runs: pd.DataFrame, out: Path) -> None:
    table = summary(runs).reset_index().map(rows.as_text)
    text = table.to_csv(index=False, float_format="%.6g", lineterminator="\n")
    write_whole(out / folder.SUMMARY, text.encode("utf-8-sig"))
    # A chart that is there already must not go on showing the rows as they once were.
    drawn_before = [kind for kind in KINDS if (out / f"chart-{kind}.png").exists()]
    for name, picture in charts(runs, drawn_before).items():
        for file_type in "png", "svg":
            write_whole(out / f"chart-{name}.{file_type}", picture.encoded(file_type))
