"""The three calls that a learner makes."""

import dis
import re
from collections import Counter
from typing import Any

from fifteen.display import Code, Markdown, source_text
from fifteen.errors import OptionError
from fifteen.exercises import solutions
from fifteen.exercises.isolation import judge_apart
from fifteen.exercises.questions import mark
from fifteen.exercises.texts import EXERCISES, QUESTIONS
from fifteen.exercises.verdict import Verdict

_hints_given = Counter[str]()
EMPTY_BODIES = ["...", "pass", "'A docstring.'", "...\n pass\n ...", "return None", "return ..."]
#: A solution is shown without these, so that it needs no import when it is pasted.
ANNOTATION = r"(:| ->) (Any|int|float|bool|list\[\w+\])(?=[,):\n]| =)"


def check(name: str, answer: Any) -> Verdict:
    """Judge an answer by what it does. Code runs in another process, so the kernel is safe.

    >>> check("edges", ...).status
    'not attempted'
    """
    _require(name)
    if answer is ... or answer is None or _is_empty(answer):
        message = f'Not attempted yet. If you are stuck, try exercises.hint("{name}").'
        return Verdict("not attempted", message)
    if name in QUESTIONS:
        return mark(name, answer)
    if not callable(answer):
        message = "Give check the function itself: its name, with no brackets after it."
        return Verdict("wrong", message, "wrong-type")
    return judge_apart(name, answer)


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
    code = re.sub(ANNOTATION, "", source_text(getattr(solutions, name)))
    return Code.of(code)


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
