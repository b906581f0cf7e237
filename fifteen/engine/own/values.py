"""What a board, and a value from outside the function, are in compiled code.

A board is a pointer to two rows of numbers, so `index` and `blank` are look-ups. Its shape is part
of its type, so `cols` is a constant. The goal's tiles are part of its type too.
"""

import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

import numpy as np
from numba import extending
from numba.core import imputils, types
from numba.core.datamodel import models
from numba.np.numpy_support import carray
from numba.np.unsafe.ndarray import to_fixed_tuple

from fifteen.board import Board
from fifteen.engine.machine import instruction
from fifteen.engine.own.guards import guarded
from fifteen.engine.wide import as_rows

Decorator = Callable[[Callable[..., Any]], Any]
# An overload is given its arguments' types, and returns the function for them, or None.
overload: Callable[..., Decorator] = partial(extending.overload, strict=False)
method: Callable[..., Decorator] = partial(cast(Any, extending.overload_method), strict=False)
lower_builtin: Callable[..., Decorator] = imputils.lower_builtin
lower_constant: Callable[..., Decorator] = imputils.lower_constant
LONGEST_TUPLE = 100  # a longer one takes too long to compile
MOST_ROWS_AS_TUPLES = 8  # tuples know `in`, but an array is faster to index
HIGHEST_KEY = 10_000
TILES, POINTER = types.int64[::1], types.CPointer(types.int64)


class BoardType(types.IterableType):
    """A board of one shape. It is `known` if it never changes, as the goal does not."""

    iterator_type = types.ArrayIterator(TILES)

    def __init__(self, shape: tuple[int, int], known: Board | None = None) -> None:
        self.shape, self.cells, self.known = shape, shape[0] * shape[1], known
        super().__init__(f"Board<{known or shape}>")


class TableType(types.Dummy):
    """A dictionary whose keys are small whole numbers, such as tiles or cells."""

    def __init__(self, table: Mapping[int, Any]) -> None:
        self.keys, self.entries = frozen(list(table)), frozen(list(table.values()))
        self.has_tuples = all(type(value) is tuple for value in table.values())
        self.places = np.full(max(table) + 1, -1)
        self.places[list(table)] = range(len(table))
        super().__init__(f"dict<{id(self)}>")


class Constant:
    """Stands for a board or a dictionary among the globals of a compiled function."""

    def __init__(self, kind: types.Type) -> None:
        self._numba_type_ = kind


def frozen(value: Any) -> Any:
    """The value in a form that compiled code can read and cannot change, if there is one."""
    if isinstance(value, Board):
        return Constant(BoardType(value.shape, value))
    if isinstance(value, Mapping) and value:
        is_table = all(type(key) is int and 0 <= key <= HIGHEST_KEY for key in value)
        return Constant(TableType(value)) if is_table else value
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) not in (list, tuple, range, set, frozenset):
        return value
    items = tuple(value)
    try:
        array = np.array(items)
    except ValueError:  # its rows differ in length
        array = np.array(None)
    if array.dtype.kind in "bif" and not any(isinstance(item, Board) for item in items):
        is_long = len(items) > (LONGEST_TUPLE if array.ndim == 1 else MOST_ROWS_AS_TUPLES)
        if is_long or any(type(item) is list for item in items):
            return array
        if array.ndim == 1:
            return tuple(array.tolist())  # all of one type
    return tuple(map(frozen, items))


@extending.register_model(BoardType)
class _BoardModel(models.PointerModel):
    def __init__(self, manager: Any, kind: BoardType) -> None:
        models.PointerModel.__init__(self, manager, POINTER)


extending.register_model(TableType)(models.OpaqueModel)
lower_constant(TableType)(lambda context, *_: context.get_dummy_value())


@lower_constant(BoardType)
def _known_board(context: Any, builder: Any, kind: BoardType, _value: Any) -> Any:
    array = context.make_constant_array(builder, TILES, as_rows(kind.known).ravel())
    return context.make_array(TILES)(context, builder, array).data


@instruction
def as_board(_context: Any, rows: Any, like: BoardType) -> Any:
    """The search's own two rows, seen as a board."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.make_array(rows)(context, builder, args[0]).data

    return BoardType(like.shape)(rows, like), emit


@instruction
def numbers_of(_context: Any, board: BoardType) -> Any:
    """The tiles, and then the cell of each tile."""
    return POINTER(board), lambda context, builder, signature, args: args[0]


@lower_builtin("getiter", BoardType)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cells = signature.args[0].cells
    view = TILES(POINTER)
    tiles = context.compile_internal(builder, lambda numbers: carray(numbers, cells), view, args)
    return context.get_function("getiter", signature.return_type(TILES))(builder, [tiles])


def _attribute(name: str, getter_for: Callable[[BoardType], Any]) -> None:
    extending.overload_attribute(BoardType, name)(lambda board: getter_for(board))


def _constant(value: Any) -> Any:
    return lambda board: value


def _number(place: int) -> Any:
    return lambda board: numbers_of(board)[place]


_attribute("rows", lambda kind: _constant(kind.shape[0]))
_attribute("cols", lambda kind: _constant(kind.shape[1]))
_attribute("shape", lambda kind: _constant(kind.shape))
_attribute("blank", lambda kind: _number(kind.cells))


@overload(len)
def _length(board: Any) -> Any:
    return _constant(board.cells) if isinstance(board, BoardType) else None


@overload(operator.getitem)
def _item(whole: Any, key: Any) -> Any:
    if isinstance(whole, BoardType) and isinstance(key, types.SliceType):
        return lambda whole, key: list(carray(numbers_of(whole), len(whole))[key])
    if not isinstance(key, types.Integer):
        return None
    if isinstance(whole, BoardType):
        return _tile
    if isinstance(whole, TableType):
        return _entry_of(whole)
    return None


def _entry_of(table: TableType) -> Any:
    places, entries = table.places, table.entries

    @guarded
    def entry(key: int) -> Any:
        if not 0 <= key < len(places) or places[key] < 0:
            raise KeyError
        return entries[places[key]]

    if table.has_tuples and isinstance(entries, np.ndarray) and entries.ndim == 2:
        width, as_tuple = entries.shape[1], cast(Any, to_fixed_tuple)
        return lambda whole, key: as_tuple(entry(key), width)
    return lambda whole, key: entry(key)


def _tile(whole: Any, key: int) -> Any:
    if not -len(whole) <= key < len(whole):
        raise IndexError
    return numbers_of(whole)[key + len(whole) * (key < 0)]


@overload(operator.contains)
def _contains(whole: Any, key: Any) -> Any:
    if isinstance(whole, TableType):
        places = whole.places
        return lambda whole, key: 0 <= key < len(places) and places[key] >= 0
    return (lambda whole, key: 0 <= key < len(whole)) if isinstance(whole, BoardType) else None


def _same_tiles(one: Any, other: Any) -> bool:
    cell = 0
    while cell < min(len(one), len(other)) and one[cell] == other[cell]:
        cell += 1
    return cell == len(one) == len(other)


def _are_tiles(one: Any, other: Any) -> bool:
    """Whether Numba cannot compare them itself. A list may stand for a slice or a tuple here."""
    kinds = {type(one), type(other)}
    if kinds == {types.Array, types.UniTuple}:  # a row of a list of tuples
        return True
    are_rows = kinds <= {BoardType, types.UniTuple, types.List}
    return are_rows and (len(kinds) == 2 or BoardType in kinds)


@overload(operator.eq)
def _equal(one: Any, other: Any) -> Any:
    return _same_tiles if _are_tiles(one, other) else None


@overload(operator.ne)
def _unequal(one: Any, other: Any) -> Any:
    return (lambda one, other: not one == other) if _are_tiles(one, other) else None  # noqa: SIM201


@method(BoardType, "index")
def _index(board: Any, tile: Any) -> Any:
    def cell_of(board: Any, tile: int) -> Any:
        if not 0 <= tile < len(board):
            raise ValueError
        return numbers_of(board)[len(board) + tile]

    return cell_of


@method(BoardType, "apart")
def _apart(board: Any, a: Any, b: Any) -> Any:
    return Board.apart


@method(BoardType, "grid")
def _grid(board: Any) -> Any:
    return Board.grid


@overload(np.array)
def _as_array(board: Any) -> Any:
    return (lambda board: np.array(list(board))) if isinstance(board, BoardType) else None


@method(TableType, "get")
def _get(table: Any, key: Any, default: Any = None) -> Any:
    return lambda table, key, default=None: table[key] if key in table else default  # noqa: SIM401


@method(TableType, "items")
def _items(table: Any) -> Any:
    keys = table.keys
    return lambda table: [(key, table[key]) for key in keys]
