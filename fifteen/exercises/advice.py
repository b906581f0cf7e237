"""What to tell the author of a search that failed: the rule that it broke, or a proven cause."""

import re
from contextlib import redirect_stdout
from io import StringIO
from itertools import permutations
from typing import Any

from fifteen._support.line_watch import Watch
from fifteen._support.user_code import failing_line
from fifteen.errors import BoardError
from fifteen.explaining.replay import trace_of
from fifteen.heuristics import manhattan
from fifteen.observing.observer import Observer, StandIn
from fifteen.puzzle import Puzzle
from fifteen.result import Result
from fifteen.solver.algorithms import Algorithm

BOARD = Puzzle("0 3/2 1")
ORDERS = [*permutations(range(3)), *permutations(range(3), 2)][1:]  # but for the right one
NO_ORDER = r"'[<>]' not supported between instances of '(\w+)' and '\1'"
FROZEN = "does not support item assignment|can't set attribute|cannot assign to field"

NEW_ENTRY = "A heap does not notice a change to one of its entries, so a new path needs a new one."
RULES = {
    "reversed": "Parent links lead from the goal back to the start.",
    "passed-goal": "A search ends when it takes a goal.",
    "gives-up": "{} goes on while any node is waiting, however deep, and however long it takes.",
    "repeats": "Queue a state again only by a strictly shorter path, or skip one that is done.",
    "stopped-early": "{} stops only when it takes the goal, with no better node waiting.",
    "longer-path": "In {}, a node takes any shorter path to it: the new parent, move and g.",
    "not-requeued": "In {}, a node takes any shorter path to it, and waits with its new score.",
    "no-reopening": "{} reopens such a node, so that its children hear of the shorter path.",
    "goal-beyond-bound": "A goal counts only if its f is within the bound.",
    "missed-node": "Either a path within your bound was passed over, or the bound rose too little.",
}
REMEMBERS = (
    "Your search solves this when it is first called, and not when it is called again. Make its "
    "sets and dictionaries afresh inside the function: a global or a default argument lasts."
)
HASH_ONLY = (
    "Your search solves this puzzle, but gives up on it when different boards share a hash. "
    "Remember the boards themselves, not their hashes."
)
IGNORES_H = (
    "Your search never calls the h that it is given. Not every problem is a board, so no estimate "
    "of your own can suit them all: use h(state, problem.goal)."
)
NOT_A_BOARD = (
    "Not every problem is a board. Use only problem.start, problem.goal, problem.successors(state) "
    "and the h that you are given, if there is one."
)
UNPACKING = (
    "Your search works if the parts of a successor come in another order, or one is left out. "
    "They come as (move, state, cost): write `for move, state, cost in problem.successors(…)`."
)
HEAP_TIES = (
    "Two things that have no order were compared. When two priorities tie, a heap or a "
    "PriorityQueue goes on to the next item, so put a counter there: (f, next(counter), node)."
)


def followed_by_rule(seen: str, kind: str, result: Result, model: Algorithm) -> str:
    """What was seen, and then what the algorithm does."""
    assert model.ranking
    rule = model.ranking.rule if kind == "out-of-order" else RULES.get(kind, "")
    if kind == "longer-path" and not model.habits.reparents:
        rule = "In {}, a node keeps the parent that first reached it."
    if kind == "gives-up" and result.fault and "upon the goal" in result.fault.message:
        rule = "The goal had been generated: see what becomes of the moves that lead to it."
    if (
        kind == "passed-goal"
        and getattr(result.problem, "goal", None) not in trace_of(result).states
    ):
        rule += " Here that is no single state: fifteen.problem.goal_test(problem) gives the test."
    rule = rule.format(model.label[0].upper() + model.label[1:] if rule[:1] == "{" else model.label)
    is_late = kind in ("out-of-order", "not-requeued", "stopped-early")
    return " ".join([seen, rule, NEW_ENTRY * (is_late and _found_a_shorter_path(result))]).strip()


def cause_of(
    error: BaseException | None, search: Any, result: Result, model: Algorithm
) -> tuple[str, str] | None:
    """A name and words for why a search failed, if its error or an experiment shows that."""
    problem, words = result.problem, str(error)
    if error and (re.search(NO_ORDER, words) or ("'<'" in words and "heap" in failing_line(error))):
        return "heap-ties", HEAP_TIES
    if re.search(FROZEN, words) and _found_a_shorter_path(result):
        return "changes-an-entry", f"It failed once it had found a shorter path. {NEW_ENTRY}"
    if any(_solving(_reordered(search, order), problem, result.h, model) for order in ORDERS):
        return "unpacking", UNPACKING
    if error and not isinstance(problem, Puzzle):
        on_a_board = _solving(search, BOARD, result.h and manhattan, model)
        if on_a_board and result.h and not on_a_board.asked_for_h:
            return "ignores-h", IGNORES_H
        if on_a_board and _is_about_boards(error):
            return "not-a-board", NOT_A_BOARD
    return None


def _is_about_boards(error: BaseException) -> bool:
    missing = error.name if isinstance(error, AttributeError) else ""
    return isinstance(error, BoardError) or missing in dir(BOARD) + dir(BOARD.start)


def _found_a_shorter_path(result: Result) -> bool:
    return any(event.kind == "re-parent" for event in (result.trace.due if result.trace else []))


def _solving(search: Any, problem: Any, h: Any, model: Algorithm) -> Observer | None:
    """The observer of a short run, if that makes some moves that reach the goal."""
    observer = Observer(problem, h, model.habits, Watch(30_000), max_nodes=1000, progress=False)
    with redirect_stdout(StringIO()):
        result = observer.result(search, "", model.function, model.takes_heuristic)
    return observer if result.moves else None


def _reordered(search: Any, order: tuple[int, ...]) -> Any:
    def with_another_order(problem: Any, *h: Any) -> Any:
        def successors(state: Any) -> list[Any]:
            return [tuple(step[part] for part in order) for step in problem.successors(state)]

        return search(StandIn(problem, problem.start, successors), *h)

    return with_another_order
