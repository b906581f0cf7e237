"""The boards that a specification asks for."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fifteen import datasets
from fifteen._support.display import printable
from fifteen.board import Board, goal_board
from fifteen.datasets import boards_at_distance, random_boards, scramble
from fifteen.errors import FifteenError, SpecError
from fifteen.experiments.spec import TEXT, Rule, check, listed, one_of
from fifteen.notation import Entry, read_file, read_shape

SETS = {
    "korf100": datasets.korf100,
    "antipodes": datasets.antipodes,
    "korf-felner50": datasets.korf_felner50,
}
MOST_BOARDS, MOST_TILES, MOST_MOVES = 1_000_000, 25_000_000, 10_000
SEVERAL_SETS = "several sets"  # of rows that did not record their own
RULES = {
    "shape": Rule(lambda v: isinstance(v, str | tuple), 'rows and columns, such as "3x3"'),
    "goal": Rule(lambda v: isinstance(v, str | Board), "blank-last, blank-first, snail or a board"),
    "count": Rule(lambda v: type(v) is int and 0 < v <= MOST_BOARDS, f"from 1 to {MOST_BOARDS:,}"),
    "distances": Rule(
        lambda v: listed(v) and all(type(d) is int for d in listed(v)), "a list such as [6, 8]"
    ),
    "scrambles": Rule(
        lambda v: listed(v) and all(type(n) is int and 0 <= n <= MOST_MOVES for n in listed(v)),
        f"a number of moves up to {MOST_MOVES:,}, or a list such as [30, 60]",
    ),
    "set": one_of(SETS),
    "numbers": Rule(
        lambda v: listed(v) and all(type(n) is int for n in listed(v)), "a list such as [12, 79]"
    ),
    "file": TEXT,
    "list": Rule(
        lambda v: isinstance(v, list | Mapping) and v, "a list of boards, or a table of named ones"
    ),
}
#: The keys that go with each source of boards.
COMPANIONS = {
    "set": ("count", "numbers"),
    "file": ("shape", "goal", "count"),
    "list": ("shape", "goal", "count"),
    "shape": ("goal", "count", "distances", "scrambles"),
}


class Case(NamedTuple):
    """One board of an experiment. `distance` is set if the board was drawn at that distance."""

    name: str
    start: Board
    goal: Board
    distance: int | None = None
    board_set: str = ""


def cases_of(tables: Any, seed: int, folder: Path) -> list[Case]:
    """The boards of every [boards] table, in order. Files are looked for in `folder`."""
    cases: list[Case] = []
    for number, table in enumerate(listed(tables), 1):
        where = "boards" if isinstance(tables, Mapping) else f"boards[{number}]"
        check(table, f"{where}.", RULES)
        source = next((key for key in COMPANIONS if key in table), None)
        if source is None:
            raise SpecError(f"{where} needs one of the keys {', '.join(COMPANIONS)}")
        check(table, f"{where}.", {key: RULES[key] for key in (source, *COMPANIONS[source])})
        try:
            if source == "shape":
                found = list(_drawn(table, seed + 1000 * (number - 1)))
            else:
                found = list(_given(table, folder))[: table.get("count")]
        except FifteenError as error:
            raise SpecError(f"{where}: {error}") from None
        taken, usual = {case.board_set for case in cases}, set_name(table)
        for case in found:
            name = case.board_set or usual
            cases.append(case._replace(board_set=f"{name} ({number})" if name in taken else name))
    return _with_distinct_names(cases)


def set_name(table: Mapping[str, Any]) -> str:
    """What a table's boards are called in the rows."""
    if "file" in table:
        return printable(Path(table["file"]).name).strip()
    if "shape" in table and "list" not in table:
        return "boards at a distance" if "distances" in table else "random boards"
    return str(table.get("set", "a list"))


def _drawn(table: Mapping[str, Any], seed: int) -> Iterator[Case]:
    shape, count = read_shape(table["shape"]), table.get("count", 100)
    if "distances" not in table and count * shape[0] * shape[1] > MOST_TILES:
        raise SpecError(
            f"{count:,} boards of {shape[0]}x{shape[1]} are over the limit of {MOST_TILES:,} tiles"
        )
    goal = goal_board(shape, table.get("goal", "blank-last"))
    if "distances" in table and "scrambles" in table:
        raise SpecError("give distances or scrambles, or each in a [[boards]] table of its own")
    if "distances" not in table and "scrambles" not in table:
        yield from (Case("", b, goal) for b in random_boards(shape, count, goal=goal, seed=seed))
    for moves in dict.fromkeys(listed(table.get("scrambles", []))):
        seeds = Random(f"{seed} {moves}")
        for _ in range(count):
            board = scramble(shape, moves, goal=goal, seed=seeds.getrandbits(64))
            yield Case("", board, goal, board_set=f"scrambles of {moves} moves")
    for distance in dict.fromkeys(listed(table.get("distances", []))):
        boards = boards_at_distance(shape, distance, count, goal=goal, seed=seed + distance)
        yield from (Case("", board, goal, distance) for board in boards)


def _given(table: Mapping[str, Any], folder: Path) -> Iterator[Case]:
    if "set" in table:
        puzzles = SETS[table["set"]]()
        for name in dict.fromkeys(map(str, listed(table.get("numbers", list(puzzles))))):
            if name not in puzzles:
                raise SpecError(f"{table['set']} has the numbers 1 to {len(puzzles)}, not {name}")
            yield Case(name, puzzles[name].start, puzzles[name].goal)
        return
    shape = read_shape(table["shape"]) if "shape" in table else None
    if "file" in table:
        entries = read_file(folder / table["file"], shape)
    elif isinstance(table["list"], Mapping):
        entries = [
            Entry(str(name), Board.parse(board, shape)) for name, board in table["list"].items()
        ]
    else:
        entries = [Entry("", Board.parse(board, shape)) for board in table["list"]]
    goals = {
        s: goal_board(s, table.get("goal", "blank-last")) for s in {e.board.shape for e in entries}
    }
    for entry in entries if "goal" in table else []:
        if entry.goal and entry.goal != goals[entry.board.shape]:
            raise SpecError(f"the file gives the goal {entry.goal}, but the key goal gives another")
    yield from (Case(e.name, e.board, e.goal or goals[e.board.shape]) for e in entries)


def _with_distinct_names(cases: list[Case]) -> list[Case]:
    """A name is one line of text. A board without one gets its number, and so does a repeat."""
    names = [printable(case.name).strip() for case in cases]
    uses = Counter(names)
    for place, name in enumerate(names, 1):
        if not name or uses[name] > 1:
            names[place - 1] = f"{name} ({place})" if name else str(place)
    return [case._replace(name=name) for case, name in zip(cases, names, strict=True)]
