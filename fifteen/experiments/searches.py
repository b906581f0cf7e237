"""The searches that a specification asks for, in a form that can be sent to another process."""

import pickle
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import product
from math import inf
from pathlib import Path
from types import ModuleType
from typing import Any

from fifteen.catalogue import (
    COMPILED_NAMES,
    HEURISTICS,
    PATTERN_NAMES,
    SEARCHES,
    Algorithm,
    find_algorithm,
    find_heuristic,
    is_heuristic_name,
    known_algorithm,
    usual_name,
)
from fifteen.errors import SpecError
from fifteen.experiments.spec import ANYTHING, SWITCH, Rule, check, is_number, listed, one_of
from fifteen.frontier import TIE_RULES
from fifteen.problem import Heuristic, heuristic_name
from fifteen.processes import pickled
from fifteen.puzzle import Puzzle
from fifteen.result import Result

IMPORTED = re.compile(r"\w[\w.]*:\w+")
#: An option with no rule here is left to its algorithm to check.
RULES = {option: ANYTHING for row in SEARCHES.values() for option in row.options} | {
    "algorithm": Rule(lambda v: known_algorithm(v, SEARCHES), f"one of {', '.join(SEARCHES)}"),
    "heuristic": Rule(
        lambda v: callable(v) or is_heuristic_name(v) or IMPORTED.fullmatch(str(v)),
        f"one of {', '.join(HEURISTICS)}, or like dial-0.5, or module:function",
    ),
    "weight": Rule(lambda v: is_number(v) and 0 <= v < inf, "a number from 0 up"),
    "reparent": SWITCH,
    "ties": one_of(TIE_RULES),
    "reflect": SWITCH,
}


@dataclass(frozen=True)
class Search:
    """An algorithm, a heuristic, and the options that differ from the defaults."""

    algorithm: str
    heuristic: str = ""
    options: tuple[tuple[str, Any], ...] = ()
    origin: bytes | str | None = None  # a user's heuristic: pickled, or the folder of its module
    source: bytes = b""  # the module's text, if it is in that folder

    @property
    def option_text(self) -> str:
        return " ".join(f"{key}={value}".lower() for key, value in self.options)

    @property
    def compiled(self) -> bool:
        """Whether the engine runs it."""
        built_in = not self.origin and self.heuristic in COMPILED_NAMES
        return SEARCHES[self.algorithm].compiled and built_in

    def function(self) -> Heuristic | None:
        return _function(self) if self.heuristic else None

    def run(self, puzzle: Puzzle, budget: Mapping[str, float]) -> Result:
        options = {**dict(self.options), **budget}
        if self.compiled:
            from fifteen import engine

            return engine.ida_star(puzzle, self.heuristic, progress=False, **options)
        return SEARCHES[self.algorithm].run(puzzle, self.function(), progress=False, **options)


def searches_of(tables: Any, folder: Path) -> list[Search]:
    """Every combination of the values in each [[searches]] table, once."""
    found: dict[tuple[Any, ...], Search] = {}
    functions: dict[str, Any] = {}
    for number, table in enumerate(listed(tables), 1):
        where = f"searches[{number}]."
        for settings in _combinations(table, where):
            search = _search(settings, where, folder)
            if functions.setdefault(search.heuristic, h := settings.get("heuristic")) != h:
                raise SpecError(
                    f"{where}heuristic: two different heuristics are named {search.heuristic}"
                )
            found.setdefault((search.algorithm, search.heuristic, search.options), search)
    return list(found.values())


def _combinations(table: Mapping[str, Any], where: str) -> Iterator[dict[str, Any]]:
    for key, value in table.items():
        if not listed(value):
            raise SpecError(f"{where}{key} is an empty list; it needs at least one value")
    for values in product(*map(listed, table.values())):
        settings = dict(zip(table, values, strict=True))
        check(settings, where, RULES, "algorithm")
        algorithm = find_algorithm(settings["algorithm"])
        keys = _keys(algorithm)
        for other in filter(None, map(known_algorithm, listed(table["algorithm"]))):
            for key in set(_keys(other)) - set(keys):  # it is meant for that one
                settings.pop(key, None)
        needed = ["heuristic"] if algorithm.takes_heuristic else []
        check(settings, where, {key: RULES[key] for key in keys}, *needed)
        yield settings | {"algorithm": algorithm.name}


def _keys(algorithm: Algorithm) -> list[str]:
    return ["algorithm", *(["heuristic"] if algorithm.takes_heuristic else []), *algorithm.options]


def _search(settings: dict[str, Any], where: str, folder: Path) -> Search:
    h = usual_name(settings.get("heuristic", ""))
    if h not in PATTERN_NAMES:
        settings.pop("reflect", None)  # only a pattern database has a reflection
    defaults = SEARCHES[settings["algorithm"]].options
    options = tuple(
        (key, settings[key])
        for key in defaults
        if settings.get(key, defaults[key]) != defaults[key]
    )
    try:
        if callable(h):
            return Search(settings["algorithm"], heuristic_name(h), options, pickled(h))
        settings["heuristic"] = h
        if ":" not in h:
            return Search(settings["algorithm"], h, options)
        file = folder / f"{h.partition(':')[0]}.py"
        source = file.read_bytes() if file.is_file() else b""
        search = Search(settings["algorithm"], h, options, str(folder.resolve()), source)
        search.function()
        return search
    except Exception as error:  # importing or pickling a user's code can raise anything
        raise SpecError(
            f"{where}heuristic: {h} cannot be used: {type(error).__name__}: {error}"
        ) from None


@cache
def _function(search: Search) -> Heuristic | None:
    if not search.origin:
        return find_heuristic(search.heuristic, dict(search.options).get("reflect", True))
    if isinstance(search.origin, bytes):
        return find_heuristic(pickle.loads(search.origin))
    module, function = search.heuristic.split(":")
    sys.path[:] = [search.origin, *(entry for entry in sys.path if entry != search.origin)]
    return find_heuristic(getattr(_module(module, search.origin, search.source), function))


def _module(name: str, folder: str, source: bytes) -> ModuleType:
    """The module as it is written now. An import would give whichever was first loaded."""
    if not source:
        return import_module(name)
    module = sys.modules[f"_experiment_{name}"] = ModuleType(f"_experiment_{name}")
    module.__file__ = str(Path(folder, f"{name}.py"))
    exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    return module
