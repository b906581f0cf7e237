"""An exercise, ours or a teacher's: a judge, and some hints."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any

from fifteen._support.display import Markdown
from fifteen._support.line_watch import EndlessError, Watch
from fifteen._support.user_code import name_for
from fifteen.errors import OptionError
from fifteen.exercises.isolation import judged_apart
from fifteen.exercises.trial import Judge, judged
from fifteen.exercises.verdict import Verdict


@dataclass(repr=False, eq=False)
class Exercise:
    """Make one with `for_search`, `for_function` or `for_model`."""

    judge: Judge
    hints: Sequence[str] = ()
    #: From an answer, a seed and the number of a case, the arguments of the stepper on that case.
    to_watch: Callable[[Any, int, int], dict[str, Any]] | None = None
    is_code: bool = True
    name: str = ""  # in the course
    hints_given: int = 0

    def __post_init__(self) -> None:
        self.hints = [self.hints] if isinstance(self.hints, str) else list(self.hints)

    def check(self, answer: Any, *, seed: int = 0) -> Verdict:
        """Judge an answer by what it does. Where cases are random, another `seed` draws others."""
        if isinstance(seed, bool) or not isinstance(seed, Integral):
            raise OptionError(f"the seed is a whole number, not {seed!r}")
        if answer is ... or answer is None or _does_nothing(answer):
            ask = f'exercises.hint("{self.name}")' if self.name else f"{name_for(self)}.hint()"
            advice = f" If you are stuck, try {ask}." if self.hints else ""
            return Verdict("not attempted", f"Not attempted yet.{advice}")
        if self.is_code and not callable(answer):
            message = "Give check the function itself: its name, with no brackets after it."
            return Verdict("wrong", message, "wrong-type")
        verdict = (judged_apart if self.is_code else judged)(self.judge, answer, int(seed))
        if not self.to_watch or verdict.case is None:
            return verdict
        to_watch = partial(self.to_watch, answer, int(seed), verdict.case)
        return replace(verdict, to_watch=to_watch, call=self._call_for(answer, seed))

    def hint(self) -> Markdown:
        """The next hint. Each call gives one more."""
        self.hints_given = min(total := len(self.hints), self.hints_given + 1)
        given = enumerate(self.hints[: self.hints_given], 1)
        lines = [f"**Hint {number} of {total}.** {text}" for number, text in given]
        if self.hints_given == total and self.name:
            worked = f'`exercises.solution("{self.name}")` shows a worked solution.'
            lines.append(f"That was the last. {worked}")
        return Markdown("\n\n".join(lines) or "This exercise has no hints.")

    def __repr__(self) -> str:
        return "An exercise: give your answer to its check(…), or ask for a hint()."

    def _call_for(self, answer: Any, seed: int) -> str:
        """The line that makes this check again, if the caller has a name for each part of it."""
        own, given = name_for(self), name_for(answer) if self.is_code else repr(answer)
        if not given or "<" in given or not (self.name or own):
            return ""
        callee = f'exercises.check("{self.name}", ' if self.name else f"{own}.check("
        return f"{callee}{given}, seed={seed})" if seed else f"{callee}{given})"


def _does_nothing(answer: Any) -> bool:
    """Whether it names nothing and combines nothing, so that it is safe to call; and gives None."""
    code = getattr(answer, "__code__", None)
    if code and not code.co_names and code.co_stacksize <= 1:
        with suppress(Exception, EndlessError), Watch(most_lines=100):
            return answer(*[True] * code.co_argcount) in (None, ...)
    return False
