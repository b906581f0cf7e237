"""The course's exercises by name, and the three calls that a learner makes."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fifteen._support.display import Code, Markdown, source_text
from fifteen.errors import OptionError
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.verdict import Verdict

#: Each exercise, with its worked solution: a function, or words.
COURSE: dict[str, tuple[Exercise, Callable[..., Any] | str]] = {}
#: A solution is shown without these, so that it needs no import when it is pasted.
ANNOTATION = r"(:| ->) (Any|int|float|bool|list\[\w+\])(?=[,):\n]| =)"


def add(name: str, worked: Callable[..., Any] | str, exercise: Exercise) -> None:
    COURSE[name] = replace(exercise, name=name), worked


def check(name: str, answer: Any, *, seed: int = 0) -> Verdict:
    """Judge an answer by what it does. Code runs in another process, so the kernel is safe.

    Another `seed` draws other cases. The verdict can be asserted.

    >>> check("edges", ...).status
    'not attempted'
    """
    return _entry(name)[0].check(answer, seed=seed)


def hint(name: str) -> Markdown:
    """The next hint. Each call gives one more."""
    return _entry(name)[0].hint()


def solution(name: str) -> Markdown:
    """A worked solution."""
    if callable(worked := _entry(name)[1]):
        return Code.of(re.sub(ANNOTATION, "", source_text(worked)))
    return Markdown(worked)


def _entry(name: str) -> tuple[Exercise, Callable[..., Any] | str]:
    if not isinstance(name, str) or name not in COURSE:
        names = ", ".join(COURSE)
        raise OptionError(f"the first argument is the name of an exercise, in quotes: {names}")
    return COURSE[name]
