"""Digests of a user's functions and problems, which are the same in every process.

A function is its source, without comments and docstrings, and all that the source names.
Libraries are known by name alone.
"""

import ast
import hashlib
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from fifteen._support.definitions import Definition, definition_of
from fifteen._support.introspection import code_within
from fifteen._support.processes import pickled, worker
from fifteen.errors import SpecError, in_words
from fifteen.experiments.own_code import OwnCode

PLAIN = {type(None), bool, int, float, complex, str, bytes}
CIRCLE = "\0"  # in the digest of whatever leads back to something that was still being read


class Digest(NamedTuple):
    """What is known of some things."""

    wholes: list[str]  # for each: of all that it holds, which may include a cache
    parts: dict[str, str]  # of what only an edit changes: each source, and each constant in one
    is_complete: bool = True  # False if some source is not at hand


def digest_of(things: list[Any], what: str) -> Digest:
    """Read in a fresh process, as the runs are made in one: this one may hold an older import."""
    if not things:
        return Digest([], {})
    try:
        with worker() as process:
            return process.submit(_read, pickled(things)).result()
    except Exception as error:  # pickling a user's objects can raise anything
        raise SpecError(f"{what} cannot be sent to another process: {in_words(error)}") from None


def _read(things: bytes) -> Digest:
    reader = _Reader()
    loaded = [one.function() if isinstance(one, OwnCode) else one for one in pickle.loads(things)]
    wholes = list(map(reader.whole, loaded))
    parts = {part: " ".join(sorted(digests)) for part, digests in reader.parts.items()}
    return Digest(wholes, parts, reader.is_complete)


class _Reader:
    """Walks from a thing through everything that it refers to."""

    def __init__(self) -> None:
        self.parts: dict[str, set[str]] = {}  # several functions may use one name
        self.is_complete = True
        # By id, with the object, so that its id is not reused. Problems may share a large graph.
        self.seen: dict[int, tuple[Any, str]] = {}
        self.in_circles: dict[int, tuple[Any, str]] = {}

    def whole(self, thing: Any) -> str:
        self.in_circles = {}  # their digests depend on where the circle was entered
        try:
            return _digest(self.text(thing))
        except RecursionError:
            self.is_complete = False
            return "unread"

    def text(self, thing: Any) -> str:
        if _is_constant(thing):
            return repr(thing)
        if known := self.seen.get(id(thing)) or self.in_circles.get(id(thing)):
            return known[1]
        self.in_circles[id(thing)] = thing, CIRCLE
        texts = list(map(self.text, self.contents(thing)))
        content = " ".join(sorted(texts) if isinstance(thing, set | frozenset) else texts)
        if CIRCLE in content:
            self.in_circles[id(thing)] = thing, _digest(content) + CIRCLE
        else:
            self.seen[id(thing)] = thing, _digest(content)
        return self.text(thing)

    def contents(self, thing: Any) -> list[Any]:
        """What it is made of."""
        if isinstance(thing, FunctionType):
            return self.function(thing)
        if isinstance(thing, ModuleType):
            return [thing.__name__ if _is_library(thing.__name__) else _members(thing)]
        if isinstance(thing, type):
            is_library = _is_library(thing.__module__)
            return [thing.__qualname__] if is_library else [_members(thing), *thing.__bases__]
        if type(thing) is dict:
            return ["dict", *(each for item in thing.items() for each in item)]
        if type(thing) in (tuple, list) or isinstance(thing, set | frozenset):
            return [type(thing).__name__, *thing]
        return _pieces(thing)

    def function(self, function: FunctionType) -> list[Any]:
        named = _arguments_and_closure(function)
        if _is_library(str(function.__globals__.get("__name__"))):
            return [function.__qualname__, named if function.__closure__ else None]
        words = {word for code in code_within(function.__code__) for word in code.co_names}
        source, outer, changing = "", words, set[str]()
        if definition := definition_of(function):
            nodes = list(ast.walk(definition))
            source = _without_docstrings(definition)
            outer = words & {node.id for node in nodes if isinstance(node, ast.Name)}
            for node in nodes:
                changing.update(node.names if isinstance(node, ast.Global | ast.Nonlocal) else ())
            named |= _imported(nodes, function.__globals__)
        elif function.__name__ == "__call__" or not function.__name__.startswith("__"):
            self.is_complete = False  # the others are written for us, as a dataclass's are
        named |= {name: function.__globals__[name] for name in outer & function.__globals__.keys()}
        named = dict(pair for name in sorted(named) for pair in _used(name, named[name], words))
        parts = {k: repr(v) for k, v in named.items() if _is_constant(v) and k not in changing}
        if source:
            parts[f"the code of {function.__qualname__}"] = source
        for part, text in parts.items():
            self.parts.setdefault(part, set()).add(_digest(text))
        return [source, named, vars(function)]


def _is_constant(thing: Any) -> bool:
    return type(thing) in PLAIN or (type(thing) is tuple and set(map(type, thing)) <= PLAIN)


def _arguments_and_closure(function: FunctionType) -> dict[str, Any]:
    """The defaults of its arguments, and the variables that it takes from an outer function."""
    code = function.__code__
    arguments, defaults = code.co_varnames[: code.co_argcount], function.__defaults__ or ()
    named = dict(zip(arguments[::-1], defaults[::-1], strict=False))
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            named[name] = cell.cell_contents
    return named | (function.__kwdefaults__ or {})


def _without_docstrings(definition: Definition) -> str:
    for node in ast.walk(definition := deepcopy(definition)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(definition)


def _imported(nodes: list[ast.AST], namespace: dict[str, Any]) -> dict[str, ModuleType]:
    """The modules that a function imports only when it is called."""
    modules: dict[str, ModuleType] = {}
    for node in nodes:
        with suppress(Exception):  # the runs will report it
            if isinstance(node, ast.Import):
                modules |= {alias.name: import_module(alias.name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                name, members = node.module or "", [alias.name for alias in node.names]
                modules[name] = __import__(name, namespace, None, members, node.level)
    return modules


def _used(name: str, value: Any, words: set[str]) -> Iterator[tuple[str, Any]]:
    """The value; or of a user's module, the members that these words may name."""
    if not isinstance(value, ModuleType) or _is_library(value.__name__):
        yield name, value
        return
    for word in sorted(words & vars(value).keys()):
        yield from _used(f"{name}.{word}", vars(value)[word], words - {word})


def _members(owner: type | ModuleType) -> dict[str, Any]:
    members = sorted(vars(owner).items())
    return {name: value for name, value in members if callable(value) or name[:2] != "__"}


def _pieces(thing: Any) -> list[Any]:
    """An object as pickling would take it apart, without what a cached_property has stored."""
    if isinstance(thing, property | cached_property):
        return [thing.fget if isinstance(thing, property) else thing.func]
    try:
        if wrapped := getattr(thing, "__wrapped__", None):  # a cache, or Numba
            return [wrapped]
        reduced = thing.__reduce_ex__(4)
    except Exception:  # a user's object can raise anything
        return [type(thing)]
    if isinstance(reduced, str):
        return [reduced]
    arguments, state, items, pairs = [*reduced, None, None, None][1:5]
    if isinstance(state, Mapping):
        kind = type(thing)
        cached = {name for name in state if isinstance(getattr(kind, name, None), cached_property)}
        state = {name: state[name] for name in sorted(state.keys() - cached)}
    return [type(thing), arguments, state, *(items or ()), *(pairs or ())]


def _is_library(module: str) -> bool:
    if module == "__main__":  # a notebook or a script, though in a worker its file is a library's
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_ours_or_pythons = module.partition(".")[0] in {"fifteen", *sys.stdlib_module_names}
    return is_ours_or_pythons or "site-packages" in file or "dist-packages" in file


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
