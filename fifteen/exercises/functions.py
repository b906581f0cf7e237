"""An exercise whose answer is a plain function. It is held to the right answers."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from fifteen._support.user_code import is_users
from fifteen.errors import OptionError, in_words
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.trial import DIFFERS, Trial, WrongAnswerError

Function = Callable[..., Any]
#: A list of cases, or a function that draws them from a seed, the smallest first.
Cases = Iterable[Any] | Callable[[int], Iterable[Any]]
NO_ENTRY = "no entry"


class Case(NamedTuple):
    """Some arguments, the same by their captions, and what is right for them."""

    arguments: tuple[Any, ...]
    given: dict[str, Any]
    right: Any


def for_function(
    right: Function | Iterable[tuple[Any, Any]],
    cases: Cases | None = None,
    *,
    hints: Sequence[str] = (),
    tidy: Function = lambda value: value,
    mistakes: Sequence[Function] = (),
    forbidden: Sequence[Function] = (),
) -> Exercise:
    """An exercise from pairs of arguments and answers, or from a right function and its `cases`.

    `tidy`, such as `sorted`, is applied to both answers. Each of the `mistakes` is a function that
    makes one, with its advice as the docstring. An answer may call none that is `forbidden`.

    >>> for_function([((2, 3), 5), ((0, 0), 0)]).check(lambda a, b: a * b).given
    {'arguments': '2, 3'}
    """
    for function in forbidden:
        if not (inspect.isbuiltin(function) or _file_of(function)):
            raise OptionError(f"only a function can be forbidden, and {function!r} is none")
    if inspect.isbuiltin(right) or (_file_of(right) and not is_users(_file_of(right))):
        forbidden = [*forbidden, right]  # type: ignore[list-item]
    return Exercise(partial(_judge, drawer(right, cases), tidy, mistakes, forbidden), hints)


def _file_of(function: Any) -> str:
    return str(getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", ""))


def drawer(right: Any, cases: Cases | None) -> Callable[[int], list[Case]]:
    """What gives the cases for a seed. A list is worked out now, so that its faults show now."""
    if callable(right) != (cases is not None):
        raise OptionError("give pairs of arguments and answers, or a right function and cases=")
    if callable(cases):
        return lambda seed: [_case(arguments, right) for arguments in cases(seed)]
    listed = list(
        right.items() if isinstance(right, Mapping) else right if cases is None else cases
    )
    if not listed:
        raise OptionError("an exercise needs at least one case")
    for entry in listed if cases is None else ():
        if not isinstance(entry, tuple | list) or len(entry) != 2:
            raise OptionError(
                f"a case is (arguments, answer), as in ((2, 3), 5); not {entry!r:.80}"
            )
    fixed = [_case(e[0], answer=e[1]) if cases is None else _case(e, right) for e in listed]
    fixed.sort(key=lambda case: len(repr(case.arguments)))
    return lambda seed: fixed


def _case(arguments: Any, right: Function | None = None, answer: Any = None) -> Case:
    """A plain tuple holds the arguments. Anything else is the only one."""
    arguments = arguments if type(arguments) is tuple else (arguments,)
    given = {"arguments": ", ".join(map(repr, arguments))} if arguments else {}
    if right is None:
        return Case(arguments, given, answer)
    try:
        answer = right(*deepcopy(arguments))
    except Exception as error:
        fault = f"the right answer for {given.get('arguments'):.200} raised {in_words(error)}"
        form = ". A case is a tuple of arguments, as in ((1, 2),)" * isinstance(error, TypeError)
        raise OptionError(fault + form) from error
    if inspect.isfunction(right) or inspect.isclass(right):
        given = dict(inspect.signature(right).bind(*arguments).arguments)
    return Case(arguments, given, list(answer) if inspect.isgenerator(answer) else answer)


def _judge(
    draw: Callable[[int], list[Case]],
    tidy: Function,
    mistakes: Sequence[Function],
    forbidden: Sequence[Function],
    trial: Trial,
) -> None:
    """A mistake is named only if it, and no other, gives the learner's answer in every case."""
    cases = draw(trial.seed)
    trial.forbid(*forbidden)

    def theirs(case: Case) -> Any:
        value = trial.call(case.given, *case.arguments)
        value = value.tolist() if hasattr(value, "tolist") else value
        _require_a_kind(trial, value, case.right)
        try:
            return tidy(value)
        except (TypeError, ValueError):
            trial.wrong_type(f"an answer such as {case.right!r:.100}", value)

    def explains(wrong: Function) -> bool:
        try:
            return all(_same(theirs(c), tidy(wrong(*deepcopy(c.arguments)))) for c in cases)
        except WrongAnswerError:
            return False

    for case in cases:
        if not _same(got := theirs(case), expected := tidy(case.right)):
            printed, causes = trial.printed.getvalue(), list(filter(explains, mistakes))
            trial.begin(case.given)
            trial.printed.write(printed)
            mistake, message = "wrong-answer", DIFFERS
            if len(causes) == 1:
                mistake = causes[0].__name__.strip("_").replace("_", "-")
                message = " ".join((causes[0].__doc__ or DIFFERS).split())
            trial.fail(mistake, message, **_difference(got, expected))


def _require_a_kind(trial: Trial, value: Any, right: Any) -> None:
    if value is None and right is not None:
        trial.fail("wrong-type", "It returned None. Is a `return` missing?", Expected=repr(right))
    if isinstance(right, bool):
        if not (isinstance(value, Real) and value in (0, 1)):
            trial.wrong_type("True or False", value)
    elif isinstance(right, Real) and value is not None:
        trial.number(value)
    elif isinstance(right, Mapping) and not isinstance(value, Mapping):
        trial.wrong_type("a dictionary", value)


def _same(got: Any, right: Any) -> bool:
    """A list may stand for a tuple, and a float may be off in the sixth place."""
    got, right = (each.tolist() if hasattr(each, "tolist") else each for each in (got, right))
    if isinstance(got, list | tuple) and isinstance(right, list | tuple):
        return len(got) == len(right) and all(map(_same, got, right))
    if isinstance(got, Mapping) and isinstance(right, Mapping):
        return got.keys() == right.keys() and all(_same(got[key], right[key]) for key in right)
    if isinstance(got, Real) and isinstance(right, float):
        return isclose(got, right, rel_tol=1e-6, abs_tol=0 if right else 1e-9)
    return bool(got == right)


def _difference(got: Any, right: Any) -> dict[str, Any]:
    """The two answers or, of two dictionaries, the first entry in which they differ."""
    if isinstance(got, Mapping) and isinstance(right, Mapping):
        for key in [*right, *got]:
            if not _same(theirs := got.get(key, NO_ENTRY), ours := right.get(key, NO_ENTRY)):
                return {"For_the_key": key, "Expected": ours, "Came_back": theirs}
    return {"Expected": repr(right), "Came_back": repr(got)}
