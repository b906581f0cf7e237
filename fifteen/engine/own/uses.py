"""What a function takes from outside itself, and so what its machine code depends on."""

import builtins
import dis
import pickle
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from numba.core.dispatcher import Dispatcher

from fifteen.engine.own.rewriting import code_within
from fifteen.heuristics import misplaced, zero
from fifteen.heuristics.conflicts import lines_of
from fifteen.processes import CachedFunction

LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba", "pandas"}  # left to Numba as they are
PLAIN_ENOUGH = (misplaced, zero, lines_of)  # ours, compiled as a user's own would be
UNDEFINED = object()


def _package_of(module_globals: dict[str, Any]) -> str:
    return str(module_globals.get("__name__")).partition(".")[0]


def is_followed(thing: Any) -> bool:
    """Whether it is a module whose functions may need translating."""
    return isinstance(thing, ModuleType) and _package_of(vars(thing)) not in LIBRARIES


def is_translated(thing: Any) -> bool:
    """Whether it is a function that is compiled from its own code."""
    if not isinstance(thing, FunctionType):
        return False
    return thing in PLAIN_ENOUGH or _package_of(thing.__globals__) not in {*LIBRARIES, "fifteen"}


def used_by(function: FunctionType) -> dict[str, Any]:
    """The values of the names that a function takes from outside."""
    codes, known = list(code_within(function.__code__)), vars(builtins) | function.__globals__
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            known[name] = cell.cell_contents
    steps = [step for code in codes for step in dis.get_instructions(code)]
    names = [s.argval for s in steps if s.opname == "LOAD_GLOBAL"] + [*codes[0].co_freevars]
    return {name: known.get(name, UNDEFINED) for name in names}


def members_used(module: ModuleType, function: FunctionType) -> dict[str, Any]:
    """The parts of a module that a function may name."""
    names = [name for code in code_within(function.__code__) for name in code.co_names]
    return {name: vars(module)[name] for name in names if name in vars(module)}


def fingerprint(thing: Any, user: Any = None, above: tuple[Any, ...] = ()) -> Iterator[Hashable]:
    """All that the machine code of a function depends on."""
    if any(thing is each for each in above):
        return
    if isinstance(thing, CachedFunction | Dispatcher):
        thing = vars(thing)["__wrapped__"]
    if is_translated(thing):
        yield thing.__code__
        parts = [*used_by(thing).values(), thing.__defaults__, thing.__kwdefaults__]
        yield from (f for part in parts for f in fingerprint(part, thing, (*above, thing)))
    elif is_followed(thing):
        parts = list(members_used(thing, user).values())
        yield from (f for part in parts for f in fingerprint(part, user, (*above, thing)))
    elif callable(thing) or isinstance(thing, ModuleType):
        yield thing if isinstance(thing, Hashable) else id(thing)
    else:
        try:
            yield pickle.dumps(thing)
        except Exception:  # whatever cannot be pickled cannot be compiled either
            yield id(thing)
