"""An experiment's specification: found by name or in a file, and checked key by key."""

import tomllib
from collections.abc import Callable, Collection, Mapping, ValuesView
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from fifteen.errors import SpecError
from fifteen.grids import Scenario
from fifteen.problem import is_problem

Spec = dict[str, Any]
Source = str | PathLike[str] | Mapping[str, Any]
SHIPPED_FOLDER = Path(__file__).parent / "shipped"
SHIPPED = tuple(sorted(file.stem for file in SHIPPED_FOLDER.glob("*.toml")))
CHARTS = ("nodes", "solved", "accuracy", "trade-off")
PUBLISHED = {
    "textbook": "Russell and Norvig",
    "korf100": "Korf",
    "pattern-databases": "Korf, Felner and Hanan",
    "korf-felner50": "Korf and Felner",
}


class Rule(NamedTuple):
    """What a key's value must be, as a test and in words."""

    holds: Callable[[Any], object]
    wanted: str


def one_of(choices: Collection[str]) -> Rule:
    return Rule(lambda v: isinstance(v, str) and v in choices, f"one of {', '.join(choices)}")


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


ANYTHING = Rule(lambda v: True, "")
TEXT = Rule(lambda v: isinstance(v, str), "text in quotes")
SWITCH = Rule(lambda v: isinstance(v, bool), "true or false")
POSITIVE = Rule(lambda v: is_number(v) and v > 0, "a number above 0")
TABLES = Rule(lambda v: v and all(isinstance(t, Mapping) for t in listed(v)), "one or more tables")
BUDGET_RULES = {"max_nodes": POSITIVE, "max_seconds": POSITIVE}
TOP_RULES = {
    "title": TEXT,
    "seed": Rule(lambda v: type(v) is int, "a whole number"),
    "chart": one_of(CHARTS),
    "published": one_of(PUBLISHED),
    "budget": Rule(lambda v: isinstance(v, Mapping), "a table, [budget]"),
    "boards": TABLES,
    "problems": Rule(
        lambda v: are_problems(v) or TABLES.holds(v),
        'a table with scenarios = "arena.map.scen", or in Python a list of problems',
    ),
    "searches": TABLES,
}


def listed(value: Any) -> list[Any]:
    """One value may stand for a list of one."""
    return list(value) if type(value) in (list, tuple, range) else [value]


def are_problems(value: Any) -> bool:
    """Whether it is some problems or scenarios: in a list, or in a dictionary by name."""
    given = list(value.values()) if isinstance(value, Mapping) else listed(value)
    return bool(given) and all(isinstance(one, Scenario) or is_problem(one) for one in given)


def check(table: Mapping[str, Any], where: str, rules: Mapping[str, Rule], *needed: str) -> None:
    """Refuse an unknown key, a wrong value or a missing key, and say what would be right."""
    for key, value in table.items():
        if key not in rules:
            guess = "".join(f" Did you mean {k}?" for k in get_close_matches(str(key), rules, 1))
            raise SpecError(f"{where}{key} is not a key here; there are {', '.join(rules)}.{guess}")
        if not rules[key].holds(value):
            shown = shorten(repr(value), 200)
            raise SpecError(f"{where}{key} is {shown}, but it must be {rules[key].wanted}")
    for key in needed:
        if key not in table:
            raise SpecError(f"{where}{key} is missing; it must be {rules[key].wanted}")


def specification(source: Source) -> Spec:
    """A shipped experiment or a TOML file as a dictionary, to change and pass to `run`.

    >>> specification("ties")["boards"]
    {'shape': '3x3', 'count': 500}
    """
    spec, folder = located(source)
    for table in listed(spec.get("problems")):
        if isinstance(table, dict) and isinstance(table.get("scenarios"), str):
            table["scenarios"] = str(folder / table["scenarios"])
    return spec


def located(source: Source) -> tuple[Spec, Path]:
    """The specification as it is written, and the folder of the files that it names."""
    if isinstance(source, Mapping):
        spec, folder = _plain(source), Path()
    else:
        file = SHIPPED_FOLDER / f"{source}.toml" if source in SHIPPED else Path(source)
        spec, folder = _read(file), file.parent
    check(spec, "", TOP_RULES, "searches")
    check(spec.get("budget", {}), "budget.", BUDGET_RULES)
    if "boards" not in spec and "problems" not in spec:
        raise SpecError("boards is missing; an experiment needs [boards] or [problems]")
    return spec, folder


def _plain(value: Any) -> Any:
    """With lists and numbers in place of those of NumPy and pandas."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    if isinstance(value, ValuesView):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _read(file: Path) -> Spec:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        shipped = ", ".join(SHIPPED)
        raise SpecError(
            f"{file}: {error.strerror}. Give a TOML file, or one of {shipped}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise SpecError(f"{file} is not valid TOML in UTF-8: {error}") from None
