"""Digests of a user's function and of all that it uses, which are the same in every process.

Comments, docstrings and line numbers do not count. Libraries are known by name alone.
"""

import dis
import hashlib
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any

from fifteen._support.introspection import LIBRARIES, members_used, steps_of, used_by
from fifteen.heuristics.patterns import PatternSum

Digests = dict[str, str]
PLAIN = {type(None), bool, int, float, complex, str, bytes}
FEW_KEYS = 30  # a small dictionary may hold both settings and counters, so each key is a part


def digests(function: Any, name: str, use: Callable[[], object]) -> Digests:
    """A digest for each named part. What changes when it is `use`d, as a cache does, is no part."""
    before = _Reader(function, name).digests
    with suppress(Exception):  # the runs will report it, with its board
        use()
    after = _Reader(function, name).digests
    return {part: digest for part, digest in before.items() if after.get(part) == digest}


def changed_parts(old: Digests, new: Digests) -> list[str]:
    """A part that comes or goes needs no mention: the code that names it has changed too."""
    return [part for part in new if old.get(part, new[part]) != new[part]]


class _Reader:
    """Walks from a function through everything that it refers to."""

    def __init__(self, function: Any, name: str) -> None:
        self.digests: Digests = {}
        self.tables: set[str] = set()
        self.stored_into: set[str] = set()
        self.seen: dict[int, tuple[Any, str]] = {}  # with the object, so that its id is not reused
        self.add(name, function, None)
        # A notebook's cache is as full as it happens to be, so its list of keys cannot count.
        for part in self.tables:
            if part.rpartition(".")[2] in self.stored_into:
                del self.digests[part]

    def add(self, name: str, thing: Any, user: FunctionType | None) -> None:
        """Make a part of something that the function `user` refers to."""
        if isinstance(thing, PatternSum):  # it is ours, so only its settings are the user's
            name, thing = f"the groups of {name}", [thing.partition.groups, thing.reflect]
        if isinstance(thing, dict):
            self.tables.add(name)
        try:
            text = self.text(thing, name, user)
        except RecursionError:
            text = ""
        self.digests[name] = _digest(self.digests.get(name, "") + text)

    def text(self, thing: Any, name: str, user: FunctionType | None) -> str:
        if type(thing) in PLAIN:
            return repr(thing)
        if isinstance(thing, tuple | list) and set(map(type, thing)) <= PLAIN:
            return repr(list(thing))
        key = hash((id(thing), id(user))) if isinstance(thing, ModuleType) else id(thing)
        if key not in self.seen:
            self.seen[key] = thing, "a circle"
            self.seen[key] = thing, _digest(self.described(thing, name, user))
        return self.seen[key][1]

    def described(self, thing: Any, name: str, user: FunctionType | None) -> str:
        """Its own content as text. What it holds under a name becomes a part of its own."""
        if isinstance(thing, CodeType):
            steps = [(step.opname, step.argval) for step in dis.get_instructions(thing)]
            return self.text(steps, name, user)
        if isinstance(thing, FunctionType):
            return self.function(thing, name)
        if isinstance(thing, ModuleType):
            if user is None or _is_library(thing.__name__):
                return thing.__name__
            return self.members(members_used(thing, user), name, user)
        if isinstance(thing, type):
            if _is_library(thing.__module__):
                return thing.__qualname__
            members = {k: v for k, v in vars(thing).items() if callable(v) or k[:2] != "__"}
            return self.members(members | {"__bases__": thing.__bases__}, thing.__name__, user)
        if isinstance(thing, Mapping):
            if len(thing) <= FEW_KEYS:
                keys = [k if isinstance(k, str) else self.text(k, name, user) for k in thing]
                return self.members(dict(zip(keys, thing.values(), strict=True)), name, user)
            return str(sorted(self.text(item, name, user) for item in thing.items()))
        if isinstance(thing, set | frozenset):
            return str(sorted(self.text(item, name, user) for item in thing))
        if type(thing) in (tuple, list):
            return str([self.text(item, name, user) for item in thing])
        return self.text(_content(thing), name, user)

    def function(self, function: FunctionType, name: str) -> str:
        is_library = _is_library(str(function.__globals__.get("__name__")))
        if is_library and not function.__closure__:
            return function.__qualname__
        for part, value in (used_by(function) | _imported_by(function)).items():
            if not is_library or part in function.__code__.co_freevars:
                self.add(part, value, function)
        code = function.__code__
        arguments = code.co_varnames[: code.co_argcount]
        defaults = dict(zip(arguments[::-1], (function.__defaults__ or ())[::-1], strict=False))
        self.members(defaults | (function.__kwdefaults__ or {}) | vars(function), name, function)
        if is_library:
            return function.__qualname__
        self.stored_into |= _stored_into(function)
        # A part of its own, or it would be dropped with a cache that is kept beside it.
        self.add(f"the code of {name}", [arguments, code], function)
        return "a function"

    def members(self, members: Mapping[str, Any], name: str, user: FunctionType | None) -> str:
        for key in sorted(members):
            self.add(f"{name}.{key}", members[key], user)
        return str(sorted(members))


def _stored_into(function: FunctionType) -> set[str]:
    """The names in `a.b[key] = ...` and `a.b.setdefault`: they begin where the store begins."""
    steps = [((at.lineno, at.col_offset), s) for s in steps_of(function) if (at := s.positions)]
    stores = {at for at, s in steps if s.opname == "STORE_SUBSCR" or s.argval == "setdefault"}
    return {str(step.argval) for at, step in steps if at in stores}


def _content(thing: Any) -> Any:
    """What an object is made of, as pickling would take it apart."""
    if isinstance(thing, property):
        return thing.fget
    try:
        if wrapped := getattr(thing, "__wrapped__", None):  # a cache, or Numba
            return wrapped
        pieces = thing.__reduce_ex__(4)
    except Exception:  # a user's object can raise anything
        return type(thing)
    if isinstance(pieces, str):
        return pieces
    return [type(thing), *pieces[1:3], *(list(items or ()) for items in pieces[3:5])]


def _imported_by(function: FunctionType) -> dict[str, ModuleType]:
    """The user's modules that it imports only when it is called."""
    modules = {}
    for step in steps_of(function):
        if step.opname == "IMPORT_NAME" and not _is_library(step.argval):
            with suppress(Exception):
                modules[step.argval] = import_module(step.argval)
    return modules


def _is_library(module: str) -> bool:
    if module == "__main__":  # a notebook or a script, though in a worker its file is a library's
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module.partition(".")[0] in {*LIBRARIES, "fifteen"} or "site-packages" in file


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
