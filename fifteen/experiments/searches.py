"""The searches that a specification asks for, in a form that can be sent to another process."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import inf
from pathlib import Path
from typing import Any

from fifteen._support.display import function_name, printable
from fifteen._support.progress import note
from fifteen.errors import OptionError, SpecError
from fifteen.experiments.own_code import OwnCode, forget_loaded, is_own, own_code
from fifteen.experiments.spec import (
    ANYTHING,
    BUDGET_RULES,
    SWITCH,
    Rule,
    check,
    is_number,
    listed,
    one_of,
)
from fifteen.frontier import TIE_RULES
from fifteen.heuristics import manhattan
from fifteen.heuristics.partitions import find_partition
from fifteen.problem import Heuristic, as_heuristic
from fifteen.puzzle import is_usual_puzzle
from fifteen.result import Result
from fifteen.run import Run
from fifteen.search import astar
from fifteen.solver.algorithms import SEARCHES, Algorithm, find_algorithm, known_algorithm
from fifteen.solver.heuristics import board_heuristic, check_fit, find_heuristic, usual_name

MOST_READABLE_CELLS = 9  # up to here, plain Python is quicker than compiling
OPTIONS = ("weight", "ties", "reparent", "reopen", "reflect", "prune")
#: The keys of a table that are not combined with the others.
TABLE_RULES = BUDGET_RULES | {
    "label": Rule(
        lambda v: all(isinstance(text, str) and text.strip() for text in listed(v)),
        "text, or a list with one for each search",
    )
}
#: An option with no rule here is left to its algorithm to check.
RULES = {option: ANYTHING for row in SEARCHES.values() for option in row.options} | {
    "algorithm": Rule(
        lambda v: known_algorithm(v, SEARCHES) or (is_own(v) and not known_algorithm(v)),
        f"one of {', '.join(SEARCHES)}, or module:function",
    ),
    "heuristic": Rule(
        lambda v: (isinstance(v, str) and v) or callable(v),
        "a name such as manhattan, groups of tiles, or module:function",
    ),
    "weight": Rule(lambda v: is_number(v) and 0 <= v < inf, "a number from 0 up"),
    "reparent": SWITCH,
    "reopen": SWITCH,
    "ties": one_of(TIE_RULES),
    "reflect": SWITCH,
    "prune": SWITCH,
}


@dataclass(frozen=True)
class Search:
    """An algorithm, a heuristic, and the options that differ from the defaults."""

    algorithm: str
    heuristic: str = ""
    options: tuple[tuple[str, Any], ...] = ()
    own_search: OwnCode | None = None
    own_heuristic: OwnCode | None = None
    is_refused: bool = False  # whether the engine cannot compile its heuristic
    budget: tuple[tuple[str, float], ...] = ()  # where it differs from the experiment's
    label: str = ""
    stored_label: str = ""  # of the rows that a folder has of it

    @property
    def parts(self) -> tuple[str, str, str]:
        """What its rows have under algorithm, heuristic and options."""
        return self.algorithm, self.heuristic, self.option_text

    @property
    def shown_label(self) -> str:
        """Empty if its results are to name it."""
        return self.label or self.stored_label

    @property
    def own_names(self) -> str:
        """The user's functions in it, if any."""
        codes = {self.algorithm: self.own_search, self.heuristic: self.own_heuristic}
        return " or ".join(name for name, code in codes.items() if code)

    @property
    def row(self) -> Algorithm:
        return find_algorithm(self.own_search.function() if self.own_search else self.algorithm)

    @property
    def edition(self) -> int:
        """That of our algorithm. A user's own is known by its code."""
        return 1 if self.own_search else self.row.edition

    @property
    def option_text(self) -> str:
        return " ".join(f"{key}={value}".lower() for key, value in self.options)

    def check_fit(self, problem: Any) -> None:
        """Refuse, before any work is done, what cannot run on this problem."""
        self.function(problem)
        if is_usual_puzzle(problem):
            check_fit(self.heuristic, problem.start.shape)
        elif dict(self.options).get("prune"):
            raise OptionError("prune is for the usual puzzle alone")

    def is_compiled(self, problem: Any) -> bool:
        """Whether the engine runs it on this problem."""
        if not (self.row.compiled and is_usual_puzzle(problem)):
            return False
        is_ours = not self.own_heuristic
        always = is_ours and (self.function(problem) is manhattan or find_partition(self.heuristic))
        is_worth_it = len(problem.start) > MOST_READABLE_CELLS and not self.is_refused
        return bool(always or dict(self.options).get("prune") or is_worth_it)

    def ran_in(self, problem: Any) -> str:
        """Where its time is spent. A pruned search may ask Python for each estimate."""
        return "engine" if self.is_compiled(problem) and not self.is_refused else "python"

    def function(self, problem: Any) -> Heuristic | None:
        """Its heuristic, if it has one. A name means what it means for this problem."""
        reflect = dict(self.options).get("reflect", True)
        if self.own_heuristic:
            return as_heuristic(self.own_heuristic.function())
        if self.heuristic and is_usual_puzzle(problem):
            return _board_heuristic(self.heuristic, reflect)
        return find_heuristic(self.heuristic or None, problem, reflect)

    def estimate_at_start(self, problem: Any) -> float | None:
        """What its heuristic says, unless it has none or the problem is known to be hopeless."""
        if not (h := self.function(problem)):
            return None
        run = Run(problem, h)
        return None if run.unsolvable else run.estimate(run.start, run.goal)

    def run(self, problem: Any, budget: Mapping[str, float]) -> Result:
        h, options = self.function(problem), {**dict(self.options), **budget}
        if self.is_compiled(problem):
            from fifteen import engine

            return engine.ida_star(problem, h, progress=False, quiet=True, **options)
        return self.row.run(problem, h, progress=False, **options)


_board_heuristic = cache(board_heuristic)


def option_cells(algorithm: str, heuristic: str, options: str) -> dict[str, str]:
    """A search's options as cells, with their defaults. One that it does not have is empty."""
    row = known_algorithm(algorithm)
    defaults = row.options if row else {}
    cells = {key: "" if defaults.get(key) is None else str(defaults[key]) for key in OPTIONS}
    for key, _, value in (each.partition("=") for each in options.split()):
        cells[key] = value.title() if RULES.get(key) is SWITCH else value
    return cells if find_partition(heuristic) else cells | {"reflect": ""}


def searches_of(tables: Any, folder: Path) -> list[Search]:
    """Every combination of the values in each [[searches]] table, once."""
    forget_loaded()
    found: dict[Any, Search] = {}
    meanings: dict[Any, Any] = {}
    for number, table in enumerate(listed(tables), 1):
        where = f"searches[{number}]."
        for settings, search in _labelled(table, where, folder):
            unique = [
                ("algorithms", search.algorithm, settings["algorithm"]),
                ("heuristics", search.heuristic, settings["heuristic"]),
                ("searches", search.label or " ".join(search.parts), (search.parts, search.budget)),
            ]
            for kind, name, meaning in unique:
                if meanings.setdefault((kind, name, search.label), meaning) != meaning:
                    raise SpecError(
                        f"{where}label: two different {kind} are named {name.strip()}, "
                        "so give each search a label of its own"
                    )
            found.setdefault(search.label or search.parts, search)
    return list(found.values())


def _labelled(
    table: Mapping[str, Any], where: str, folder: Path
) -> Iterator[tuple[dict[str, Any], Search]]:
    """A table's searches, each with its label and the table's budget."""
    check({key: table[key] for key in TABLE_RULES if key in table}, where, TABLE_RULES)
    budget = tuple((key, table[key]) for key in BUDGET_RULES if key in table)
    combined = {key: value for key, value in table.items() if key not in TABLE_RULES}
    made = {search: settings for settings, search in _combinations(combined, where, folder)}
    labels = listed(table.get("label", [""] * len(made)))
    if len(labels) != len(made):
        raise SpecError(f"{where}label must have one for each of {len(made)} searches: {labels}")
    for (search, settings), label in zip(made.items(), labels, strict=True):
        yield settings, replace(search, label=printable(label).strip(), budget=budget)


def _combinations(
    table: Mapping[str, Any], where: str, folder: Path
) -> Iterator[tuple[dict[str, Any], Search]]:
    for key, value in table.items():
        if not listed(value):
            raise SpecError(f"{where}{key} is an empty list; it needs at least one value")
    if "heuristic" in table:
        table = {**table, "heuristic": _with_groups_named(table["heuristic"], where)}
    kept_from = _kept_for_astar(table)
    for key, (first, *_) in kept_from.items():
        note(
            f"{where}{key} does not go to {first.name} here. For that, give it a table of its own."
        )
    for values in product(*map(listed, table.values())):
        settings = dict(zip(table, values, strict=True))
        check(settings, where, RULES | TABLE_RULES, "algorithm")
        bare = _bare_search(settings["algorithm"], where, folder)
        keys = [key for key in _keys(bare) if bare.row not in kept_from.get(key, ())]
        for other in filter(RULES["algorithm"].holds, listed(table["algorithm"])):
            for key in set(_keys(_bare_search(other, where, folder))) - set(keys):
                settings.pop(key, None)  # it is meant for that one
        needed = ["heuristic"] if bare.row.takes_heuristic else []
        check(settings, where, {key: RULES[key] for key in keys}, *needed)
        if "ties" in settings and not bare.row.takes("ties", settings["ties"]):
            raise SpecError(f'{where}ties must be "alphabetical" for {bare.algorithm}')
        if not bare.own_search:
            settings["algorithm"] = bare.algorithm
        settings["heuristic"] = usual_name(settings.get("heuristic", ""))
        yield settings, _completed(bare, settings, where, folder)


def _kept_for_astar(table: Mapping[str, Any]) -> dict[str, list[Algorithm]]:
    """Beside A*, a weight or ties go to it alone, as stored files mean them. Who goes without?"""
    rows = [*filter(None, map(known_algorithm, listed(table.get("algorithm"))))]
    others = [row for row in rows if row.function is not astar]
    keys = [key for key in ("weight", "ties") if key in table and others != rows]
    return {key: kept for key in keys if (kept := [row for row in others if key in row.options])}


def _with_groups_named(value: Any, where: str) -> list[Any]:
    """A list of lists of tiles is one heuristic, where any other list is several."""
    if any(isinstance(each, Mapping) for each in listed(value)):
        return [as_heuristic(h) if isinstance(h, Mapping) else h for h in listed(value)]
    is_one = any(type(tile) is int for each in listed(value) for tile in listed(each))
    try:
        wanted = [listed(value)] if is_one and listed(value) != [value] else listed(value)
        return [found.name if (found := find_partition(each)) else each for each in wanted]
    except OptionError as error:
        raise SpecError(f"{where}heuristic: {error}") from None


def _bare_search(wanted: Any, where: str, folder: Path) -> Search:
    """The algorithm alone."""
    if row := known_algorithm(wanted):
        return Search(row.name)
    code = own_code(wanted, folder, f"{where}algorithm")
    name = wanted if isinstance(wanted, str) else find_algorithm(wanted).name
    return Search(name, own_search=code)


def _keys(search: Search) -> list[str]:
    row = search.row
    return ["algorithm", *(["heuristic"] if row.takes_heuristic else []), *row.options]


def _completed(bare: Search, settings: dict[str, Any], where: str, folder: Path) -> Search:
    h, defaults = settings["heuristic"], bare.row.options
    if not find_partition(h):
        settings.pop("reflect", None)  # only a pattern database has a reflection
    changed = [key for key, default in defaults.items() if settings.get(key, default) != default]
    options = tuple((key, settings[key]) for key in changed)
    code = own_code(h, folder, f"{where}heuristic") if is_own(h) else None
    name = function_name(h) if callable(h) else h
    return replace(bare, heuristic=name, options=options, own_heuristic=code)
