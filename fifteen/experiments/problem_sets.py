"""The problems that a specification asks for: boards, scenarios on maps, or any others."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fifteen._support.display import printable
from fifteen.errors import FifteenError, SpecError
from fifteen.experiments import board_sets
from fifteen.experiments.board_sets import COUNT, NUMBERS
from fifteen.experiments.cases import Case
from fifteen.experiments.spec import TEXT, Rule, Spec, are_problems, check, listed
from fifteen.grids import Scenario, read_scenarios

RULES = {
    "scenarios": TEXT,
    "list": Rule(are_problems, "a list of problems, or a dictionary of named ones"),
    "count": COUNT,
    "buckets": NUMBERS,
}
#: The keys that go with each source of problems.
COMPANIONS = {"scenarios": ("buckets", "count"), "list": ("buckets", "count")}
Table = Mapping[str, Any]


def cases_of(spec: Spec, folder: Path) -> list[Case]:
    """The problems of every table, in order. Files are looked for in `folder`."""
    boards = _tables(spec, "boards", board_sets.RULES, board_sets.COMPANIONS)
    board_sets.check_size(boards)
    seeds = {where: spec.get("seed", 0) + 1000 * place for place, where in enumerate(boards)}
    cases: list[Case] = []
    tables = boards | _tables(spec, "problems", RULES, COMPANIONS)
    for number, (where, table) in enumerate(tables.items(), 1):
        try:
            if where in boards:
                found = board_sets.boards_of(table, seeds[where], folder)
            else:
                found = _problems_of(table, folder)
        except FifteenError as error:
            raise SpecError(f"{where}: {error}") from None
        taken = {case.board_set for case in cases}
        for case in found:
            is_taken = case.board_set in taken
            cases.append(case._replace(board_set=case.board_set + f" ({number})" * is_taken))
    return _with_distinct_names(cases)


def _tables(
    spec: Spec, key: str, rules: Mapping[str, Rule], companions: Mapping[str, tuple[str, ...]]
) -> dict[str, Table]:
    """The tables under a key, checked, by what messages call them."""
    given = spec.get(key, [])
    if are_problems(given):
        given = {"list": given}
    tables = {}
    for number, table in enumerate(listed(given), 1):
        where = key if isinstance(given, Mapping) else f"{key}[{number}]"
        check(table, f"{where}.", rules)
        source = next((name for name in companions if name in table), None)
        if source is None:
            raise SpecError(f"{where} needs one of the keys {', '.join(companions)}")
        check(table, f"{where}.", {name: rules[name] for name in (source, *companions[source])})
        tables[where] = table
    return tables


def _problems_of(table: Table, folder: Path) -> list[Case]:
    given = table["list"] if "list" in table else read_scenarios(folder / table["scenarios"])
    source = printable(Path(table.get("scenarios", "a list")).name).strip()
    named = given.items() if isinstance(given, Mapping) else [("", one) for one in listed(given)]
    cases = []
    for name, one in named:
        case = Case(one, str(name), source)
        if isinstance(one, Scenario):
            case = case._replace(problem=one.grid, bucket=one.bucket, optimal_cost=one.optimal_cost)
        cases.append(case)
    buckets = listed(table.get("buckets", []))
    if missing := set(buckets) - {case.bucket for case in cases}:
        raise SpecError(f"no scenario is in bucket {min(missing)}")
    return [case for case in cases if case.bucket in buckets or not buckets][: table.get("count")]


def _with_distinct_names(cases: list[Case]) -> list[Case]:
    """A name is one line of text. A problem without one gets its number, and so does a repeat."""
    names = [printable(case.name).strip() for case in cases]
    uses = Counter(names)
    for place, name in enumerate(names, 1):
        if not name or uses[name] > 1:
            names[place - 1] = f"{name} ({place})" if name else str(place)
    return [case._replace(name=name) for case, name in zip(cases, names, strict=True)]
