"""An experiment as a numbered list of runs, and the row that each run gives."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from fifteen.catalogue import check_fit
from fifteen.errors import OptionError, RunError, SpecError
from fifteen.evidence import Evidence
from fifteen.experiments.board_sets import Case, cases_of
from fifteen.experiments.searches import Search, searches_of
from fifteen.experiments.spec import Source, file_of, specification
from fifteen.puzzle import Puzzle

Row = dict[str, Any]
COUNTS = (
    "length",
    "optimal",
    "lower_bound",
    "expanded",
    "generated",
    "reparented",
    "peak_frontier",
)


class Job(NamedTuple):
    """One search on one board."""

    number: int
    case: Case
    search: Search
    budget: Mapping[str, float]

    def __str__(self) -> str:
        search = " ".join(
            filter(None, [self.search.algorithm, self.search.heuristic, self.search.option_text])
        )
        return f"{search} on board {self.case.name} ({self.case.start})"


class Plan:
    """Every search on every board. The runs of one board are numbered together."""

    def __init__(self, source: Source) -> None:
        self.spec = specification(source)
        folder = Path() if isinstance(source, Mapping) else file_of(source).parent
        self.searches = searches_of(self.spec["searches"], folder)
        self.seed, self.budget = self.spec.get("seed", 0), dict(self.spec.get("budget", {}))
        self.cases = cases_of(self.spec["boards"], self.seed, folder)
        try:
            for search, shape in product(self.searches, {case.start.shape for case in self.cases}):
                check_fit(search.heuristic, shape)
        except OptionError as error:
            raise SpecError(f"searches.heuristic: {error}") from None

    def __len__(self) -> int:
        return len(self.cases) * len(self.searches)

    def __getitem__(self, number: int) -> Job:
        case, search = divmod(number, len(self.searches))
        return Job(number, self.cases[case], self.searches[search], self.budget)

    def __iter__(self) -> Iterator[Job]:
        return map(self.__getitem__, range(len(self)))

    def fingerprint(self) -> dict[str, str]:
        """What decides the rows, part by part. A title or a comment may change freely."""
        parts = {
            "boards": [f"{case.name}|{case.start}|{case.goal}" for case in self.cases],
            "searches": [f"{s.algorithm}|{s.heuristic}|{s.option_text}" for s in self.searches],
            "budget": [f"{key}|{float(value)}" for key, value in sorted(self.budget.items())],
        }
        return {k: hashlib.sha256("\n".join(v).encode()).hexdigest()[:16] for k, v in parts.items()}


def perform(job: Job) -> Row:
    """Run one job. This is all that a worker does."""
    case, search = job.case, job.search
    result = search.run(Puzzle(case.start, case.goal), job.budget)
    if result.status == "failed":
        raise RunError(result.reason.removesuffix("."))
    ties = dict(search.options).get("ties")
    label = replace(
        result,
        algorithm=search.algorithm if search.own_search else result.algorithm,
        heuristic=search.heuristic if search.own_heuristic else result.heuristic,
    ).label
    return {
        "run": job.number,
        "name": case.name,
        "board": str(case.start),
        "goal": str(case.goal),
        "distance": case.distance,
        "search": label + (f", ties {ties}" if ties else ""),
        "algorithm": search.algorithm,
        "heuristic": search.heuristic,
        "options": search.option_text,
        "status": result.status,
        "h_start": estimate_at_start(job),
        **{count: getattr(result, count) for count in COUNTS},
        "seconds": round(result.seconds, 6),
    }


def estimate_at_start(job: Job) -> float | None:
    """What the job's heuristic says of its board, if it has one and the board can be solved."""
    h, puzzle = job.search.function(), Puzzle(job.case.start, job.case.goal)
    return (
        Evidence(puzzle, h).estimate(puzzle.start, puzzle.goal) if h and puzzle.solvable else None
    )
