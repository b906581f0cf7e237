"""The three calls that a learner makes."""

import dis
import re
from collections import Counter
from typing import Any

from fifteen.display import Markdown, source_text
from fifteen.errors import OptionError
from fifteen.exercises import solutions
from fifteen.exercises.isolation import judge_apart
from fifteen.exercises.questions import mark
from fifteen.exercises.texts import EXERCISES, QUESTIONS
from fifteen.exercises.verdict import Verdict

_hints_given = Counter[str]()
#: All that is left of a function whose body is `...`, `pass` or a docstring.
EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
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
    return Markdown(f"```python\n{code}```")


def _require(name: str) -> None:
    if not isinstance(name, str) or name not in EXERCISES:
        names = ", ".join(EXERCISES)
        raise OptionError(f"the first argument is the name of an exercise, in quotes: {names}")


def _is_empty(answer: Any) -> bool:
    if not hasattr(answer, "__code__"):
        return False
    steps = list(dis.get_instructions(answer))
    return all(
        step.opname in EMPTY_BODY and ("CONST" not in step.opname or step.argval in (None, ...))
        for step in steps
    )
