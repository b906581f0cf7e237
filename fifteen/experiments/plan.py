"""An experiment as a numbered list of runs, and the row that each run gives."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from fifteen.errors import OptionError, RunError, SpecError
from fifteen.experiments.board_sets import Case, cases_of
from fifteen.experiments.searches import Search, searches_of
from fifteen.experiments.spec import Source, file_of, specification
from fifteen.puzzle import Puzzle
from fifteen.result import label_of
from fifteen.solver.heuristics import check_fit

Row = dict[str, Any]
OUTCOME = ("status", "length", "optimal", "lower_bound")
COUNTS = ("expanded", "generated", "reparented", "peak_frontier")


class Job(NamedTuple):
    """One search on one board."""

    number: int
    case: Case
    search: Search
    budget: Mapping[str, float]

    def __str__(self) -> str:
        search = self.search.label or " ".join(filter(None, self.search.parts))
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
        case, place = divmod(number, len(self.searches))
        search = self.searches[place]
        return Job(number, self.cases[case], search, self.budget_of(search))

    def __iter__(self) -> Iterator[Job]:
        return map(self.__getitem__, range(len(self)))

    def budget_of(self, search: Search) -> dict[str, float]:
        return self.budget | dict(search.budget)

    def fingerprint(self) -> dict[str, str]:
        """Tells at a glance whether two folders have the same boards, searches and budget."""
        parts = {
            "boards": [f"{case.name}|{case.start}|{case.goal}" for case in self.cases],
            "searches": ["|".join([*s.parts, *map(str, s.budget)]) for s in self.searches],
            "budget": [f"{key}|{float(value)}" for key, value in sorted(self.budget.items())],
        }
        return {k: hashlib.sha256("\n".join(v).encode()).hexdigest()[:16] for k, v in parts.items()}


def perform(job: Job) -> Row:
    """Run one job. This is all that a worker does."""
    case, search = job.case, job.search
    puzzle = Puzzle(case.start, case.goal)
    result = search.run(puzzle, job.budget)
    if result.status == "failed":
        raise RunError(result.reason.removesuffix("."))
    label = label_of(
        search.algorithm if search.own_search else result.algorithm,
        search.heuristic if search.own_heuristic else result.heuristic,
        result.unusual_ties,
    )
    return {
        "run": job.number,
        "name": case.name,
        "board": str(case.start),
        "goal": str(case.goal),
        "distance": case.distance,
        "search": search.shown_label or label,
        "algorithm": search.algorithm,
        "heuristic": search.heuristic,
        "options": search.option_text,
        "h_start": search.estimate_at_start(puzzle),
        **{column: getattr(result, column) for column in (*OUTCOME, *COUNTS)},
        "seconds": round(result.seconds, 6),
        "board_set": case.board_set,
        "ran_in": search.ran_in(len(case.start)),
    }
