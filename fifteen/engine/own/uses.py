"""Which of the things that a function uses are compiled with it, and what that code depends on."""

import pickle
from collections.abc import Hashable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from numba.core.dispatcher import Dispatcher

from fifteen._support.introspection import LIBRARIES, members_used, used_by
from fifteen._support.processes import CachedFunction
from fifteen.heuristics import misplaced, zero
from fifteen.heuristics.combined import larger
from fifteen.heuristics.conflicts import lines_of

PLAIN_ENOUGH = (misplaced, zero, lines_of, larger)  # ours, compiled as a user's own would be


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
