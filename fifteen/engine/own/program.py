"""The text of a translation, the one array `m` that it reads, and their machine code."""

import math
import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import count, islice
from typing import Any, cast

import numba

from fifteen.board import Board
from fifteen.engine.lookup import lookup_for, pattern_sum
from fifteen.engine.own import checks
from fifteen.engine.own.values import BOARD, NUMBER, Stored, Value, Written, number, one_kind, width
from fifteen.engine.stepwise import STEPWISE
from fifteen.errors import CompileError

SEQUENCES = tuple, list, range, set, frozenset
MOST_STORED = 5_000_000
SIGNATURE = "float64(CPointer(int64))"
#: NaN says that Python must be asked.
ENTRY = """
def entry(m):
    m[{turns}] = 0
    try:
{call}
        return float({result})
    except Exception:
        return math.nan
"""


class Program:
    """`m` has the tile in each cell, the cell of each tile, a count of turns, and then tables."""

    def __init__(self, goal: Board) -> None:
        self.goal, self.turns = goal, 2 * len(goal)
        self.memory = [0] * (self.turns + 1)
        self.functions: list[str] = []
        self.ours: list[Hashable] = []  # the built-in heuristics that it calls
        self.lines: list[str] = []  # of the function that is being translated
        self.depth, self.serials = 1, count()
        self.tables: dict[int, tuple[Any, Value]] = {}

    def name(self) -> str:
        return f"v{next(self.serials)}"

    def emit(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)

    def let(self, expression: str) -> str:
        self.emit(f"{(name := self.name())} = {expression}")
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.emit(f"{header}:")
        self.depth += 1
        if header.startswith(("for ", "while ")):
            self.emit(f"m[{self.turns}] += 1")
            self.emit(f"require(m[{self.turns}] <= MOST_TURNS)")
        yield
        self.emit("pass")
        self.depth -= 1

    def sequence(self, value: Value) -> Value:
        """The value as one that is `Written` or `Stored`."""
        if value.kind == BOARD:
            return Value(Stored(tuple, NUMBER), ("0", str(len(self.goal)), "1"))
        if value.kind == NUMBER:
            raise CompileError("it uses a number as a sequence")
        return value if isinstance(value.kind, Written | Stored) else self.stored(value.thing)

    def stored(self, thing: Any) -> Value:
        """A table from outside, copied into the memory. A dictionary stands for its keys."""
        if type(thing) is int and abs(thing) < checks.LIMIT:
            return number(thing)
        is_board = type(thing) is type(self.goal)  # each shape has its class
        if not is_board and type(thing) not in (*SEQUENCES, dict):
            raise CompileError(f"a table is or holds {type(thing).__name__}, not small integers")
        if id(thing) not in self.tables:
            if len(self.memory) + len(thing) > MOST_STORED:
                raise CompileError(f"its tables hold more than {MOST_STORED:,} numbers")
            items = [self.stored(item) for item in thing]
            kind = one_kind([item.kind for item in items] or [NUMBER])
            parts = len(self.memory), len(items), width(kind)
            self.memory += [int(part) for item in items for part in item.parts]
            table = Stored(tuple if is_board else type(thing), kind)
            self.tables[id(thing)] = thing, Value(table, tuple(map(str, parts)))
        return self.tables[id(thing)][1]

    def length(self, value: Value) -> str:
        kind, parts = self.sequence(value)
        return str(len(kind.items)) if isinstance(kind, Written) else parts[1]

    def item(self, value: Value, place: str) -> Value:
        """At a place that is known to be inside it."""
        kind, parts = value = self.sequence(value)
        if isinstance(kind, Written):
            rest = iter(parts)
            items = [Value(each, tuple(islice(rest, width(each)))) for each in kind.items]
            if place.isdecimal() and int(place) < len(items):
                return items[int(place)]
            columns = zip(*(item.parts for item in items), strict=False)
            chosen = tuple(self.let(f"({', '.join(column)},)[{place}]") for column in columns)
            return Value(one_kind(list(kind.items)), chosen)
        assert isinstance(kind, Stored)
        at = f"{parts[0]} + {place} * {parts[2]}"
        if kind.item is None:
            return number(self.let(at))
        return Value(kind.item, tuple(self.let(f"m[{at} + {n}]") for n in range(width(kind.item))))

    def entry(self, table: dict[Any, Any], key: Value) -> Value:
        """Of a dictionary whose keys are tiles, cells or other small whole numbers."""
        if not table or not all(type(each) is int and 0 <= each < 100_000 for each in table):
            raise CompileError("it looks in a dictionary whose keys are not small whole numbers")
        ranks = {each: rank for rank, each in enumerate(table)}
        places = self.stored([ranks.get(each, -1) for each in range(max(table) + 1)])
        self.emit(f"require(0 <= {key.whole} < {places.parts[1]})")
        self.emit(f"require({(rank := self.item(places, key.whole).parts[0])} >= 0)")
        return self.item(self.stored(list(table.values())), rank)

    def cells_of(self, board: Value) -> Value:
        """The cell of each tile."""
        if board.kind == BOARD:
            return Value(Stored(tuple, NUMBER), (str(len(self.goal)), str(len(self.goal)), "1"))
        tiles = board.thing
        return self.stored(sorted(range(len(tiles)), key=tiles.__getitem__))

    def equal(self, one: Value, other: Value) -> str:
        if one.kind == other.kind == NUMBER:
            return self.let(f"int({one.parts[0]} == {other.parts[0]})")
        one, other = self.sequence(one), self.sequence(other)
        if {getattr(value.kind, "type", None) for value in (one, other)} not in ({tuple}, {list}):
            raise CompileError(f"it compares {one} with {other}")
        same, place = self.let(f"int({self.length(one)} == {self.length(other)})"), self.name()
        with self.block(f"for {place} in range({self.length(one)} * {same})"):
            self.emit(f"{same} = {self.equal(self.item(one, place), self.item(other, place))}")
            self.emit(f"if not {same}: break")
        return same

    def compiled(self, result: str) -> Any:
        """A C function of the memory. Its text holds every number and function that it uses."""
        call = "\n".join(f"    {line}" for line in self.lines)
        text = "\n".join(self.functions) + ENTRY.format(turns=self.turns, call=call, result=result)
        if not (machine_code := _compiled(text, tuple(self.ours), self.goal)):
            raise CompileError("it may use a fraction as an index, or in //, % or sum")
        return machine_code


@lru_cache(maxsize=16)
def _compiled(text: str, ours: tuple[Any, ...], goal: Board) -> Any:
    names: dict[str, Any] = {**vars(checks), "math": math, "inf": math.inf, "int64": numba.int64}
    names |= {f"ours{place}": _built_in(h, goal) for place, h in enumerate(ours)}
    exec(text, names)  # our own translation, which has none of the user's names or texts
    try:
        with warnings.catch_warnings(action="ignore"):
            return numba.cfunc(SIGNATURE)(names["entry"])
    except Exception:  # Numba's errors have no common base
        return None


@cache
def never_sure() -> Any:
    """The machine code of a function that runs in Python."""
    return numba.cfunc(SIGNATURE)(lambda m: math.nan)


def _built_in(h: Any, goal: Board) -> Any:
    """One of `STEPWISE`, or else a partition and whether it is reflected."""
    shape, carray = (2, len(goal)), cast(Any, numba).carray
    if isinstance(h, tuple):
        slots, bits, values, ranks = lookup_for(h[0], goal, h[1]).arrays
        return numba.njit(lambda m: pattern_sum(carray(m, shape)[1], slots, bits, values, ranks))
    tables_for, of_whole_board, _ = STEPWISE[h]
    tables = tables_for(goal)
    return numba.njit(lambda m: of_whole_board(tables, carray(m, shape)))
