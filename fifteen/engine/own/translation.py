"""Hand a function to Numba together with all that it uses."""

from inspect import isgeneratorfunction
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from numba.core.dispatcher import Dispatcher

from fifteen._support.introspection import members_used, used_by
from fifteen._support.processes import CachedFunction
from fifteen.engine.own.guards import guarded
from fifteen.engine.own.rewriting import rewritten
from fifteen.engine.own.standins import ADDED_NAMES, STANDINS, heuristic_standin, overloaded
from fifteen.engine.own.uses import PLAIN_ENOUGH, is_followed, is_translated
from fifteen.engine.own.values import frozen
from fifteen.engine.stepwise import STEPWISE
from fifteen.heuristics.patterns import PatternSum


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
        if is_translated(thing):
            return self._function(thing)
        if is_followed(thing):
            twin = ModuleType(thing.__name__)
            members = members_used(thing, user).items()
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
        used: dict[str, Any] = used_by(function)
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
