"""A learner's function under test: call it, and turn whatever goes wrong into a verdict."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from inspect import isbuiltin, unwrap
from io import StringIO
from itertools import islice
from numbers import Real
from random import Random
from types import FrameType
from typing import Any, NoReturn

from fifteen._support.display import figure
from fifteen._support.line_watch import EndlessError, Watch
from fifteen._support.user_code import failing_line, is_users
from fifteen.errors import in_words
from fifteen.exercises.verdict import Verdict

#: It calls `fail`, or gives a verdict of its own, or else the answer is right.
Judge = Callable[["Trial"], Verdict | None]
MOST_LINES, MOST_LETTERS = 3_000_000, 400  # in one call; of one fact
WATCHED_CALLS = 10_000  # counting lines is slow, so the clock alone guards any later ones
DIFFERS = "Your function gives another answer than it should. Work this case by hand."


class WrongAnswerError(Exception):
    """Ends a judge's work. Its argument is the verdict."""


class _Printed(StringIO):
    """The beginning of what a call prints."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_LETTERS else len(text)


def judged(judge: Judge, answer: Any, seed: int, on_call: Callable[[], object] = int) -> Verdict:
    """The judge's verdict, in this process."""
    trial = Trial(answer, seed, on_call)
    try:
        with redirect_stdout(trial.printed):
            verdict = judge(trial)
    except WrongAnswerError as wrong:
        verdict = wrong.args[0]
    return trial.passed(trial.calls) if verdict is None else verdict


class Trial:
    """Remembers the case in hand, so that any failure can show it."""

    def __init__(self, answer: Any, seed: int, on_call: Callable[[], object]) -> None:
        self.answer, self.on_call = answer, on_call
        self.seed, self.random = seed, Random(seed)
        self.calls, self.watch, self.printed = 0, Watch(MOST_LINES), _Printed()
        self.given: dict[str, Any] = {}
        self.case: int | None = None  # for the stepper
        self.borrowed, self.builtins = False, list[Any]()  # those that are forbidden

    def forbid(self, *functions: Callable[..., Any]) -> None:
        """These would do the learner's work for them."""
        for function in functions:
            self.borrowed |= function is self.answer
            if isbuiltin(function):
                self.builtins.append(function)
            else:
                self.watch.on_call[unwrap(function).__code__] = self._borrows

    def _borrows(self, frame: FrameType) -> None:
        self.borrowed = True

    def _notice_builtins(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call" and called in self.builtins and is_users(frame.f_code.co_filename):
            self.borrowed = True

    def begin(self, given: dict[str, Any], case: int | None = None) -> None:
        """Take up a new case. `given` is what to draw if it fails."""
        self.given, self.case = given, case
        self.printed.seek(0)
        self.printed.truncate()
        self.watch.stop = None
        self.watch.refill()
        self.calls += 1
        self.on_call()

    def call(self, given: dict[str, Any], *arguments: Any, function: Any = None) -> Any:
        """What the answer returns, or a `function` that runs its code."""
        self.begin(given)
        function = function or self.answer
        copies = [deepcopy(a) if isinstance(a, list | dict | set) else a for a in arguments]
        try:
            if self.calls > WATCHED_CALLS:
                return function(*copies)
            sys.setprofile(self._notice_builtins if self.builtins else None)
            with self.watch:
                value = function(*copies)
                value = list(islice(value, 100_000)) if isinstance(value, Iterator) else value
        except EndlessError as error:
            message = f"It ran {self.watch.most_lines:,} lines on this case, and was stopped."
            self.fail("never-ends", message, At=failing_line(error))
        except BaseException as error:  # even exit() must come back as a message
            self.raised(error)
        finally:
            sys.setprofile(None)
        self.require_own_work()
        return value

    def require_own_work(self) -> None:
        if self.borrowed:
            self.given, self.case = {}, None
            message = (
                "This is a ready-made function, ours or a library's, or calls one. Write your own."
            )
            self.fail("borrowed", message)

    def raised(self, error: BaseException, mistake: str = "", cause: str = "") -> NoReturn:
        if isinstance(error, NotImplementedError):
            raise WrongAnswerError(Verdict("not attempted", "Not attempted yet."))
        if isinstance(error, RecursionError):
            mistake, cause = "endless-recursion", "Its calls went deeper than Python allows."
        cause = cause or "Your code led to an error."
        self.fail(mistake or "raises", cause, Error=in_words(error), At=failing_line(error))

    def fail(self, mistake: str, message: str, **facts: Any) -> NoReturn:
        facts["It printed"] = self.printed.getvalue()
        texts = {name.replace("_", " "): str(value)[:MOST_LETTERS] for name, value in facts.items()}
        shown = {name: text for name, text in texts.items() if text}
        given = {caption: _portable(thing) for caption, thing in self.given.items()}
        raise WrongAnswerError(Verdict("wrong", message, mistake, given, shown, case=self.case))

    def passed(self, cases: int) -> Verdict:
        message = f"It passed all {cases:,} cases." if cases > 1 else "It passed the one case."
        return Verdict("right", message, case=self.case)

    def expect(self, expected: Any, got: Any, mistake: str = "", message: str = "") -> None:
        if got != expected:
            self.fail(
                mistake or "wrong-answer", message or DIFFERS, Expected=expected, Came_back=got
            )

    def wrong_type(self, wanted: str, value: Any) -> NoReturn:
        self.fail("wrong-type", f"Your function should return {wanted}.", Came_back=repr(value))

    def require_admissible(self, state: Any, h: float, left: float) -> None:
        if not 0 <= h <= left:
            true = f"it must lie between 0 and {figure(left)}, the true cost from there"
            self.fail("not-admissible", f"The estimate for {state} is {figure(h)}, but {true}.")

    def number(self, value: Any) -> Any:
        """The value, if it is a number."""
        if isinstance(value, bool) or not isinstance(value, Real):
            self.wrong_type("a number", value)
        return value


def _portable(thing: Any) -> Any:
    """The thing or, if only a copy of a notebook's class could carry it back, its text."""
    try:
        pickle.dumps(thing)
    except (pickle.PicklingError, AttributeError, TypeError):
        return str(thing)
    return thing
