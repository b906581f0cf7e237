"""An experiment as a numbered list of runs, and the row that each run gives."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from fifteen.errors import OptionError, RunError, SpecError
from fifteen.experiments.cases import Case
from fifteen.experiments.digests import digest_of
from fifteen.experiments.problem_sets import cases_of
from fifteen.experiments.searches import Search, option_cells, searches_of
from fifteen.experiments.spec import Source, located
from fifteen.puzzle import is_usual_puzzle
from fifteen.result import label_of

Row = dict[str, Any]
OUTCOME = ("status", "length", "optimal", "lower_bound")
COUNTS = ("expanded", "generated")
INNER_COUNTS = ("reparented", "reopened", "peak_frontier")  # unseen in a user's search


class Job(NamedTuple):
    """One search on one problem."""

    number: int
    case: Case
    search: Search
    budget: Mapping[str, float]

    def __str__(self) -> str:
        search = self.search.label or " ".join(filter(None, self.search.parts))
        noun = "problem" if self.case.digest else "board"
        return f"{search} on {noun} {self.case.name} ({self.case.cells()['board']})"


class Plan:
    """Every search on every problem. The runs of one problem are numbered together."""

    def __init__(self, source: Source) -> None:
        self.spec, folder = located(source)
        self.searches = searches_of(self.spec["searches"], folder)
        self.seed, self.budget = self.spec.get("seed", 0), dict(self.spec.get("budget", {}))
        self.cases = cases_of(self.spec, folder)
        problems = [case.problem for case in self.cases]
        puzzles = {puzzle.start.shape: puzzle for puzzle in filter(is_usual_puzzle, problems)}
        others = {at: other for at, other in enumerate(problems) if not is_usual_puzzle(other)}
        try:
            for search, problem in product(self.searches, [*puzzles.values(), *others.values()]):
                search.check_fit(problem)
        except OptionError as error:
            raise SpecError(f"searches: {error}") from None
        self.problem_code = digest_of(list(others.values()), "problems")
        for (at, problem), digest in zip(others.items(), self.problem_code.wholes, strict=True):
            self.cases[at] = self.cases[at]._replace(digest=f"{type(problem).__name__} {digest}")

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
        """Tells at a glance whether two folders have the same problems, searches and budget."""
        parts = {
            "boards": [f"{case.name}|{case.key}" for case in self.cases],
            "searches": ["|".join([*s.parts, *map(str, s.budget)]) for s in self.searches],
            "budget": [f"{key}|{float(value)}" for key, value in sorted(self.budget.items())],
        }
        return {k: hashlib.sha256("\n".join(v).encode()).hexdigest()[:16] for k, v in parts.items()}


def perform(job: Job) -> Row:
    """Run one job. This is all that a worker does."""
    problem, search = job.case.problem, job.search
    result = search.run(problem, job.budget)
    if result.status == "failed":
        raise RunError(result.reason.removesuffix("."))
    label = label_of(
        search.algorithm if search.own_search else result.algorithm,
        search.heuristic if search.own_heuristic else result.heuristic,
        result.unusual_ties,
    )
    return {
        "run": job.number,
        **job.case.cells(),
        "search": search.shown_label or label,
        "algorithm": search.algorithm,
        "heuristic": search.heuristic,
        "options": search.option_text,
        **option_cells(*search.parts),
        "h_start": search.estimate_at_start(problem),
        **{column: getattr(result, column) for column in (*OUTCOME, *COUNTS)},
        "cost": None if result.cost is None else float(result.cost),
        **{name: None if search.own_search else getattr(result, name) for name in INNER_COUNTS},
        "seconds": round(result.seconds, 6),
        "ran_in": search.ran_in(problem),
    }
