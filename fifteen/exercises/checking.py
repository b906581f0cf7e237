"""The three calls that a learner makes."""

import dis
import re
from collections import Counter
from dataclasses import replace
from numbers import Integral
from typing import Any

from fifteen._support.display import Code, Markdown, source_text
from fifteen.errors import OptionError
from fifteen.exercises import solutions
from fifteen.exercises.counterexamples import TARGETS, mark_map
from fifteen.exercises.isolation import judge_apart
from fifteen.exercises.questions import mark
from fifteen.exercises.texts import EXERCISES, QUESTIONS
from fifteen.exercises.verdict import Verdict

_hints_given = Counter[str]()
EMPTY_BODIES = ["...", "pass", "'A docstring.'", "...\n pass\n ...", "return None", "return ..."]
#: A solution is shown without these, so that it needs no import when it is pasted.
ANNOTATION = r"(:| ->) (Any|int|float|bool|list\[\w+\])(?=[,):\n]| =)"


def check(name: str, answer: Any, *, seed: int = 0) -> Verdict:
    """Judge an answer by what it does. Code runs in another process, so the kernel is safe.

    Another `seed` draws other cases. The verdict can be asserted.

    >>> check("edges", ...).status
    'not attempted'
    """
    _require(name)
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise OptionError(f"the seed is a whole number, not {seed!r}")
    if answer is ... or answer is None or _is_empty(answer):
        message = f'Not attempted yet. If you are stuck, try exercises.hint("{name}").'
        return Verdict("not attempted", message)
    if name in QUESTIONS:
        return mark(name, answer)
    if name in TARGETS:
        return replace(mark_map(name, answer), call=f'exercises.check("{name}", …)')
    if not callable(answer):
        message = "Give check the function itself: its name, with no brackets after it."
        return Verdict("wrong", message, "wrong-type")
    arguments = f'"{name}", {getattr(answer, "__name__", "…")}' + (f", seed={seed}" if seed else "")
    verdict = judge_apart(name, answer, int(seed))
    return replace(verdict, search=answer, call=f"exercises.check({arguments})")


def hint(name: str) -> Markdown:
    """The next hint. Each call gives one more."""
    _require(name)
    hints = EXERCISES[name]["hints"]
    _hints_given[name] = shown = min(len(hints), _hints_given[name] + 1)
    lines = [f"**Hint {n} of {len(hints)}.** {text}" for n, text in enumerate(hints[:shown], 1)]
    if shown == len(hints):
        lines.append(f'That was the last. `exercises.solution("{name}")` shows a worked solution.')
    return Markdown("\n\n".join(lines))


def solution(name: str) -> Markdown:
    """A worked solution."""
    _require(name)
    function = getattr(solutions, "my_heuristic" if name == "better_heuristic" else f"my_{name}")
    return Code.of(re.sub(ANNOTATION, "", source_text(function)))


def _require(name: str) -> None:
    if not isinstance(name, str) or name not in EXERCISES:
        names = ", ".join(EXERCISES)
        raise OptionError(f"the first argument is the name of an exercise, in quotes: {names}")


def _is_empty(answer: Any) -> bool:
    """Whether the function has no step but those that this Python makes of an empty body."""
    if not hasattr(answer, "__code__"):
        return False
    empty = []
    for body in EMPTY_BODIES:
        names: dict[str, Any] = {}
        exec(f"def answer():\n {body}", names)
        empty += _steps(names["answer"])
    return all(step in empty for step in _steps(answer))


def _steps(function: Any) -> list[tuple[int, Any]]:
    return [(step.opcode, step.argval) for step in dis.get_instructions(function)]
