"""A learner's function under test: call it, and turn whatever goes wrong into a verdict."""

import builtins
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from itertools import islice
from numbers import Real
from random import Random
from typing import Any, NoReturn
from unittest.mock import patch

from fifteen._support.line_watch import EndlessError, Watch, failing_line
from fifteen.errors import in_words
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.verdict import Case, Verdict, WrongAnswerError

#: For each named mistake, a function that makes it.
Mistakes = Mapping[str, Callable[..., Any]]
MOST_LINES, MOST_LETTERS = 3_000_000, 400  # in one call; of one fact
WATCHED_CALLS = 10_000  # counting lines is slow, so the clock alone guards any later ones
_print = print


class _Printed(StringIO):
    """The beginning of what a call prints. The rest is never even made into text."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_LETTERS else len(text)

    def print(self, *things: Any, **options: Any) -> None:
        if self.tell() < MOST_LETTERS or options.get("file"):
            _print(*things, **options)


class Trial:
    """Remembers the case in hand, so that any failure can show it."""

    def __init__(
        self,
        exercise: str,
        answer: Any,
        seed: int = 0,
        on_call: Callable[[int], object] = lambda calls: None,
    ) -> None:
        self.exercise, self.answer, self.on_call = exercise, answer, on_call
        self.seed, self.random = seed, Random(seed)
        self.calls, self.watch, self.printed = 0, Watch(MOST_LINES), _Printed()
        self.given: dict[str, Any] = {}
        self.case: Case | None = None  # for the stepper
        self.borrowed = False

    @contextmanager
    def printing_aside(self) -> Iterator[None]:
        with redirect_stdout(self.printed), patch.object(builtins, "print", self.printed.print):
            yield

    def forbid(self, *functions: Callable[..., Any]) -> None:
        """These would do the learner's work for them."""
        for function in functions:
            self.watch.on_call[function.__code__] = lambda frame: setattr(self, "borrowed", True)

    def begin(self, given: dict[str, Any], case: Case | None = None) -> None:
        """Take up a new case. `given` is what to draw if it fails."""
        self.given, self.case = given, case
        self.printed.seek(0)
        self.printed.truncate()
        self.watch.stop = None
        self.watch.refill()
        self.calls += 1
        self.on_call(self.calls)

    def call(self, given: dict[str, Any], *arguments: Any) -> Any:
        """What the function returns."""
        self.begin(given)
        try:
            if self.calls > WATCHED_CALLS:
                return self.answer(*arguments)
            with self.watch:
                value = self.answer(*arguments)
                value = list(islice(value, 100_000)) if isinstance(value, Iterator) else value
        except EndlessError as error:
            self.fail("never-ends", self.watch.most_lines, At=failing_line(error))
        except BaseException as error:  # even exit() must come back as a message
            self.raised(type(error), in_words(error), failing_line(error))
        self.require_own_work()
        return value

    def require_own_work(self) -> None:
        if self.borrowed:
            self.given, self.case = {}, None
            self.fail("our-search")

    def raised(self, kind: type[BaseException], words: str, line: str) -> NoReturn:
        if kind is NotImplementedError:
            raise WrongAnswerError(Verdict("not attempted", "Not attempted yet."))
        mistake = "endless-recursion" if kind is RecursionError else "raises"
        if "'<' not supported" in words and "heap" in line:
            mistake = "heap-ties"
        self.fail(mistake, Error=words, At=line)

    def fail(self, mistake: str, *details: object, seen: str = "", **facts: Any) -> NoReturn:
        facts["It printed"] = self.printed.getvalue()
        texts = {name.replace("_", " "): str(value)[:MOST_LETTERS] for name, value in facts.items()}
        shown = {name: text for name, text in texts.items() if text}
        message = diagnosis(self.exercise, mistake, *details, seen=seen)
        verdict = Verdict("wrong", message, mistake, self.given, shown, case=self.case)
        raise WrongAnswerError(verdict)

    def expect(self, expected: Any, got: Any, mistake: str = "wrong-answer") -> None:
        if got != expected:
            self.fail(mistake, Expected=expected, Came_back=got)

    def wrong_type(self, wanted: str, value: Any) -> NoReturn:
        self.fail("wrong-type", wanted, Came_back=repr(value))

    def number(self, value: Any) -> Any:
        """The value, if it is a number."""
        if isinstance(value, bool) or not isinstance(value, Real):
            self.wrong_type("a number", value)
        return value


def compare(
    trial: Trial,
    cases: Iterable[dict[str, Any]],
    right: Callable[..., Any],
    mistakes: Mistakes,
    tidy: Callable[[Any], Any] | None = None,
) -> None:
    """Hold a plain function to the right one, smallest case first. A case holds its arguments.

    A mistake is named only if it, and no other, gives the learner's answer in every case.
    """
    all_cases = list(cases)

    def theirs(case: dict[str, Any]) -> Any:
        return (tidy or trial.number)(trial.call(case, *case.values()))

    def explains(wrong: Callable[..., Any]) -> bool:
        try:
            return all(theirs(case) == wrong(*case.values()) for case in all_cases)
        except WrongAnswerError:
            return False

    for case in all_cases:
        if (got := theirs(case)) != (expected := right(*case.values())):
            printed = trial.printed.getvalue()
            causes = [name for name, wrong in mistakes.items() if explains(wrong)]
            trial.begin(case)
            trial.printed.write(printed)
            trial.expect(expected, got, causes[0] if len(causes) == 1 else "wrong-answer")
