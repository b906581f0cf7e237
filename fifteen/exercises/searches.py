"""An exercise whose answer is a search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fifteen.errors import OptionError
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.functions import Cases
from fifteen.exercises.search_judge import Task, judge, run_of_ours
from fifteen.problem import Estimates, completed, heuristic_for, is_problem
from fifteen.solver.algorithms import SEARCHES, Algorithm, known_algorithm


def for_search(
    like: Any, problems: Cases, h: Estimates | None = None, *, hints: Sequence[str] = ()
) -> Exercise:
    """An exercise to write the search that is `like` one of ours, and is tried on these problems.

    The answer is f(problem), or f(problem, h) if ours takes a heuristic. That is the one that is
    paired with the problem, as in (problem, estimates), or else `h`, or else its usual one.
    """
    judged = {name: row for name, row in SEARCHES.items() if row.habits.can_be_checked}
    if not (model := known_algorithm(like, judged)):
        raise OptionError(f"like is one of {', '.join(judged)}, not {like!r}")
    if h is not None and not model.takes_heuristic:
        raise OptionError(f"{model.label} uses no heuristic")

    def task_for(entry: Any) -> Task:
        is_pair = isinstance(entry, tuple) and len(entry) == 2 and not is_problem(entry)
        problem, its_h = entry if is_pair else (entry, h)
        completed(problem)  # which refuses what is no problem
        return Task(problem, heuristic_for(problem, its_h) if takes_h else None)

    takes_h, like = model.takes_heuristic, model.function
    draw: Callable[[int], list[Task]]
    if callable(problems):
        draw = lambda seed: list(map(task_for, problems(seed)))  # noqa: E731
    else:
        tasks = map(task_for, [problems] if is_problem(problems) else problems)
        if not (fixed := sorted(tasks, key=partial(_size, model))):
            raise OptionError("an exercise needs at least one problem")
        draw = lambda seed: fixed  # noqa: E731

    def to_watch(search: Any, seed: int, number: int) -> dict[str, Any]:
        return draw(seed)[number]._asdict() | {"algorithm": search, "like": like}

    return Exercise(partial(judge, model.name, draw), hints, to_watch)


def _size(model: Algorithm, task: Task) -> int:
    ours = run_of_ours(model, task)
    if ours.status == "unsolvable" and model.habits.deepens:
        raise OptionError(f"{model.label} need never end on a problem that has no solution")
    return ours.generated
