"""What a function takes from outside itself."""

import builtins
import dis
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from numbers import Real
from types import CodeType, FunctionType
from typing import Any

UNDEFINED = object()
LOOKUPS = "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"  # the last two in a class's body


def code_within(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def used_by(function: FunctionType) -> dict[str, Any]:
    """The values of the names that a function takes from outside."""
    known, enclosed = vars(builtins) | function.__globals__, function.__code__.co_freevars
    for name, cell in zip(enclosed, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            known[name] = cell.cell_contents
    steps = [s for code in code_within(function.__code__) for s in dis.get_instructions(code)]
    names = [step.argval for step in steps if step.opname in LOOKUPS]
    return {name: known.get(name, UNDEFINED) for name in [*names, *enclosed]}


def recipe_of(*things: Any) -> list[Any]:
    """Something that is equal for two calls that were given the same functions and values.

    A lambda or an inner function is made afresh whenever its line runs. It is known by its code,
    and by the values that it takes from outside at this moment.
    """
    recipe: list[Any] = []
    for thing in things:
        if isinstance(thing, dict):
            thing = [list(thing), *recipe_of(*thing.values())]
        elif isinstance(thing, partial):
            thing = recipe_of(thing.func, thing.keywords, *thing.args)
        elif isinstance(thing, FunctionType) and "<" in thing.__code__.co_qualname:
            defaults = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
            thing = [thing.__code__, *map(_Held, [*defaults, *used_by(thing).values()])]
        recipe.append(thing)
    return recipe


class _Held:
    """A value that is compared by identity, unless it is plain. An array has no simple `==`."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Held):
            return False
        are_plain = all(isinstance(held.value, Real | str) for held in (self, other))
        return bool(self.value == other.value) if are_plain else self.value is other.value
