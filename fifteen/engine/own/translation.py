"""Hand a function to Numba together with all that it uses, and put a refusal in plain words."""

import builtins
import dis
import linecache
import pickle
import re
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from inspect import isgeneratorfunction
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from numba.core.dispatcher import Dispatcher

from fifteen.engine.own.guards import guarded
from fifteen.engine.own.rewriting import code_within, rewritten
from fifteen.engine.own.standins import ADDED_NAMES, STANDINS, heuristic_standin, overloaded
from fifteen.engine.own.values import frozen
from fifteen.engine.stepwise import STEPWISE
from fifteen.heuristics import misplaced, zero
from fifteen.heuristics.conflicts import lines_of
from fifteen.heuristics.patterns import PatternSum
from fifteen.processes import CachedFunction

LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba", "pandas"}  # left to Numba as they are
PLAIN_ENOUGH = (misplaced, zero, lines_of)  # ours, compiled as a user's own would be
#: What Numba says, and what it means.
REASONS = {
    r"Untyped global name '(\w+)'": "{0} is {what}",
    r"as_estimate cannot take": "what it returns is not a number",
    r"unexpected keyword argument '(\w+)'": "compiled code has no {0}= for this call",
    r"setitem\((readonly|UniTuple|Tuple|dict<)|STORE_GLOBAL|'append' of type (Uni)?Tuple": (
        "it changes something outside itself"
    ),
    r"Unknown attribute '(\w+)'": "compiled code has no .{0} for this value",
    r"[Cc]an(not|'t) unify": "one name, list or result holds values of different types",
    r"yield in a closure": "a generator expression needs the source, which is not at hand",
    r"unsupported opcode \((\w+)": "compiled code lacks this kind of statement ({0})",
    r">>> \w*[gs]etitem\(": "compiled code cannot use [ ] on such values",
    r">>> (eq|ne|lt|le|gt|ge|contains)\(": "compiled code cannot compare such values",
    r">>> (?!placeholder)(\w+)\(": "compiled code has no {0} for such values",
    r">>> placeholder": "our heuristics take a board, and then the goal itself",
}
UNDEFINED = object()


def _package_of(module_globals: dict[str, Any]) -> str:
    return str(module_globals.get("__name__")).partition(".")[0]


def _is_followed(thing: Any) -> bool:
    """Whether it is a module whose functions may need translating."""
    return isinstance(thing, ModuleType) and _package_of(vars(thing)) not in LIBRARIES


def _is_translated(thing: Any) -> bool:
    if not isinstance(thing, FunctionType):
        return False
    return thing in PLAIN_ENOUGH or _package_of(thing.__globals__) not in {*LIBRARIES, "fifteen"}


def _used_by(function: FunctionType) -> dict[str, Any]:
    """The values of the names that a function takes from outside."""
    codes, known = list(code_within(function.__code__)), vars(builtins) | function.__globals__
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            known[name] = cell.cell_contents
    steps = [step for code in codes for step in dis.get_instructions(code)]
    names = [s.argval for s in steps if s.opname == "LOAD_GLOBAL"] + [*codes[0].co_freevars]
    return {name: known.get(name, UNDEFINED) for name in names}


def _members(module: ModuleType, function: FunctionType) -> dict[str, Any]:
    names = [name for code in code_within(function.__code__) for name in code.co_names]
    return {name: vars(module)[name] for name in names if name in vars(module)}


def fingerprint(thing: Any, user: Any = None, above: tuple[Any, ...] = ()) -> Iterator[Hashable]:
    """All that the machine code of a function depends on."""
    if any(thing is each for each in above):
        return
    if isinstance(thing, CachedFunction | Dispatcher):
        thing = vars(thing)["__wrapped__"]
    if _is_translated(thing):
        yield thing.__code__
        parts = [*_used_by(thing).values(), thing.__defaults__, thing.__kwdefaults__]
        yield from (f for part in parts for f in fingerprint(part, thing, (*above, thing)))
    elif _is_followed(thing):
        parts = list(_members(thing, user).values())
        yield from (f for part in parts for f in fingerprint(part, user, (*above, thing)))
    elif callable(thing) or isinstance(thing, ModuleType):
        yield thing if isinstance(thing, Hashable) else id(thing)
    else:
        try:
            yield pickle.dumps(thing)
        except Exception:  # whatever cannot be pickled cannot be compiled either
            yield id(thing)


class Translation:
    """The compiled twins of a function and of its helpers."""

    def __init__(self) -> None:
        self.twins: dict[FunctionType, Any] = {}
        self.originals: dict[str, Any] = {}  # by the name under which each was used
        self.codes: list[CodeType] = []  # the user's own

    def of(self, thing: Any, user: Any = None) -> Any:
        """What stands for a value in compiled code. Numba objects to the rest only if it must."""
        if isinstance(thing, PatternSum) or any(thing is h for h in STEPWISE):
            return heuristic_standin(thing)
        if isinstance(thing, CachedFunction):
            return self._cached(thing)
        if isinstance(thing, Dispatcher):  # the user's own njit would skip the guards
            return self.of(thing.py_func)
        if _is_translated(thing):
            return self._function(thing)
        if _is_followed(thing):
            twin = ModuleType(thing.__name__)
            members = _members(thing, user).items()
            vars(twin).update({n: self.of(v, user) for n, v in members if v is not thing})
            return twin
        standin = next((STANDINS[f] for f in STANDINS if f is thing), None)
        return guarded(standin) if standin else frozen(thing)

    def _cached(self, function: Any) -> Any:
        """A cached function of the goal alone is run now, in Python, and may be anything."""
        twin = self.of(function.__wrapped__)

        def choose(*kinds: Any) -> Any:
            known = [getattr(kind, "known", None) for kind in kinds]
            if all(known):
                value = frozen(function(*known))
                return lambda *_: value
            return lambda *arguments: twin(*arguments)

        return overloaded(choose)

    def _function(self, function: FunctionType) -> Any:
        if function in self.twins:  # None while it is being made: a recursion could overflow
            return self.twins[function] or function
        self.twins[function], code = None, function.__code__
        used: dict[str, Any] = _used_by(function)
        scope: dict[str, Any] = {"__name__": __name__, "__package__": None}
        if module := rewritten(code, code.co_filename):
            exec(module, scope)  # only imports and definitions
        defined = {n: f for n, f in scope.items() if getattr(f, "__globals__", None) is scope}
        used = used | {n: v for n, v in scope.items() if n not in defined and n[:2] != "__"}
        self.originals |= used
        if function not in PLAIN_ENOUGH:
            self.codes.append(code)
        scope |= {name: self.of(value, function) for name, value in used.items()}
        scope |= {name: guarded(f) for name, f in [*defined.items(), *ADDED_NAMES.items()]}
        cells = tuple(CellType(scope.get(name)) for name in code.co_freevars)
        twin = defined.get("function_") or FunctionType(code, scope, closure=cells)
        if isgeneratorfunction(twin):
            return function
        defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        twin.__defaults__ = tuple(map(frozen, defaults)) or None
        self.twins[function] = guarded(twin)
        return self.twins[function]

    def complaint(self, error: Exception) -> str:
        """Where Numba stopped, and why."""
        text = re.sub(r"\x1b\[\d*m", "", str(error))
        why = "compiled code cannot do this; a plain loop over numbers always works"
        for pattern, reason in REASONS.items():
            if match := re.search(pattern, text):
                why = reason.format(*match.groups(), what=self._what(match[match.lastindex or 0]))
                break
        return f"{why}.{self._place(text)}"

    def _what(self, name: str) -> str:
        thing = self.originals.get(name)
        if thing is UNDEFINED:
            return "not defined"
        if _is_translated(thing):
            return "a generator" if isgeneratorfunction(thing) else "a function that calls itself"
        return f"a {type(thing).__name__} that compiled code cannot use"

    def _place(self, text: str) -> str:
        """The first of Numba's places that is the user's. It is the innermost."""
        files = {Path(code.co_filename).name: code.co_filename for code in self.codes}
        for path, line in re.findall(r'File "(.+?)", line (\d+)', text):
            if file := files.get(Path(path).name):
                return _line(file, int(line))
        return "".join(_line(code.co_filename, code.co_firstlineno) for code in self.codes[:1])


def _line(file: str, number: int) -> str:
    source, name = linecache.getline(file, number).strip(), Path(file).name
    where = f" of {name}" if Path(file).is_file() else ""  # a cell's name would mean nothing
    return f"\n  line {number}{where}" + (f": {source}" if source else "")
