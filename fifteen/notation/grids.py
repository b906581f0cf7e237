"""Rows of cells become boards: where one ends, which cell is the blank, and what its shape is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from math import isqrt
from string import ascii_lowercase
from typing import NamedTuple

from fifteen._support.shapes import MAX_SIDE, Shape, check_tiles, checked_shape
from fifteen.errors import BoardError
from fifteen.notation.lines import BLANK_WORD, NUMBER, Row
from fifteen.notation.words import Sides

BLANK = re.compile(rf"[\W_]*|-1(?:\.0)?|{BLANK_WORD}", re.IGNORECASE)
WHOLE = re.compile(NUMBER, re.IGNORECASE)


class PlacedError(BoardError):
    """A fault, with its line in a text and the keys that lead to it in data."""

    def __init__(self, cause: object, line: int = 0, path: str = "") -> None:
        super().__init__(str(cause))
        self.line: int = line or getattr(cause, "line", 0)
        self.path: str = path + getattr(cause, "path", "")


class Grid(NamedTuple):
    """Valid tiles, and the rows that they were written in. One row gives no shape."""

    tiles: list[int]
    rows: list[Row]

    @property
    def line(self) -> int:
        """Where it begins."""
        return self.rows[0].line

    def shape(self, sides: Sides) -> Shape:
        """As it was written; or else with these sides; or else square."""
        size = len(self.tiles)
        if len(self.rows) > 1:
            return len(self.rows), size // len(self.rows)
        if any(sides):
            rows, cols = sides
            rows, cols = rows or size // (cols or 1), cols or size // (rows or 1)
            check_tiles(self.tiles, rows, cols)
            return checked_shape((rows, cols))
        if isqrt(size) ** 2 == size:
            return isqrt(size), isqrt(size)
        shapes = [f"{rows}x{size // rows}" for rows in range(2, size) if size % rows == 0]
        raise BoardError(f"{size} cells in one row could be {' or '.join(shapes)}: give the shape")


def grids_in(block: list[Row]) -> list[Grid | Row]:
    """The boards in rows that follow each other. A number alone, or a shape, stays a row."""
    block = _unpacked(block)
    if len(block) > 2 and _heads_columns(block):
        with suppress(PlacedError):
            if len(found := _first_valid(block[1:])) == 1:
                return found
    return _first_valid(block)


def _first_valid(block: list[Row]) -> list[Grid | Row]:
    """As written, or without row numbers. These repeat a tile, so only one of the two is valid."""
    faults = []
    for reading in chain([block], _without_row_numbers(block)):
        try:
            return [_grid(part) if isinstance(part, list) else part for part in parted(reading)]
        except PlacedError as fault:
            faults.append(fault)
    raise max(faults, key=lambda fault: fault.line)  # of the reading that got furthest


def parted(block: list[Row]) -> Iterator[list[Row] | Row]:
    """A board ends where the tiles of the next row are mostly ones that it has already."""
    is_narrow = max(len(row.filled) for row in block) == 2
    rows: list[Row] = []
    seen: set[str] = set()
    for row, below in zip_longest(block, block[1:]):
        cells = row.filled
        repeats = 2 * len(seen.intersection(cells)) > min(len(seen), len(cells))
        stands_alone = _is_size(row, below, is_narrow)
        if rows and (stands_alone or (repeats and len(cells) > 1)):
            yield rows
            rows, seen = [], set()
        if stands_alone:
            yield row
        else:
            rows.append(row)
            seen.update(cells)
    if rows:
        yield rows


def _is_size(row: Row, below: Row | None, is_narrow: bool) -> bool:
    cells = row.filled
    if len(cells) > 2 or not all(re.fullmatch(r"\d{1,9}(x\d{1,3})?", cell) for cell in cells):
        return False
    if below and below.line == row.line:
        return False
    if len(cells) == 1:  # but in a board of two columns, the blank's row has only one number
        has_gap = len(row.cells) > 1 or len(row.spaced) > len(cells[0]) + 1
        return not (is_narrow and has_gap)
    if not below or len(row.cells) > 2 or len(below.filled) < 3 or "x" in "".join(cells):
        return False
    rows, cols = map(int, cells)
    has_gap = len(row.spaced) >= len(below.spaced.rstrip()) > 0
    return len(below.filled) in (cols, rows * cols) and not has_gap


def _is_packed(row: Row) -> bool:
    cells = row.filled
    if len(cells) > 4 or len(cells[0]) < 3 or len(set(map(len, cells))) > 1:
        return False
    letters = "".join(cells)
    if len(letters) in (9, 16, 18):
        return len(cells) == 1 or len(set(letters)) > len(letters) - 3  # but not 1.0 2.0 3.0
    return len(set(letters)) == len(letters) == len(cells[0])


def _unpacked(block: list[Row]) -> list[Row]:
    """With "123456780", "123 456 780" and "123" above "456" as single characters."""
    packed = [row for row in block if _is_packed(row)]
    if not packed or (len(packed) == 1 and len("".join(packed[0].cells)) == 3):  # 2x8 is a shape
        return block
    rows = []
    for row in block:
        if _is_packed(row):  # the last 16 leave out a 0x
            rows += [replace(row, cells=[*cell[-16:]], spaced="") for cell in row.filled]
        elif len(row.filled) > 1 and max(map(len, row.cells)) > 2:
            return block  # these are the tiles of a large board
        else:
            rows.append(row)
    return rows


def _heads_columns(block: list[Row]) -> bool:
    """Whether the first row counts the columns, or gives the shape of two columns below it."""
    titles = [cell.lower() for cell in block[0].filled]
    numbers = [str(number) for number in range(len(titles) + 1)]
    letters = [*ascii_lowercase[: len(titles)]]
    counts = titles in (numbers[:-1], numbers[1:], letters, [str(len(block) - 1), "2"])
    return counts and max(len(row.filled) for row in block[1:]) - len(titles) in (0, 1)


def _without_row_numbers(block: list[Row]) -> Iterator[list[Row]]:
    firsts = [row.filled[0] for row in block]
    numbers = [int(first) for first in firsts if first.isdecimal() and len(first) < 9]
    is_rising = len(numbers) == len(block) and numbers == sorted(set(numbers))
    if not is_rising or (len(block) == 1 and numbers[0] > 1):
        return
    rests = [row.cells[row.cells.index(row.filled[0]) + 1 :] for row in block]
    if min(map(len, rests)) < 2 or not all(map(any, rests)):
        return
    size = isqrt(len(rests[0])) ** 2
    if size > 3 and (size == len(rests[0]) or (block[1:] and size > 4)):  # figures may follow each
        yield [
            Row(row.line, rest[:size], row.label or first, row.remark)
            for row, first, rest in zip(block, firsts, rests, strict=True)
        ]
    if numbers[-1] - numbers[0] < len(block):
        yield [replace(row, cells=rest, spaced="") for row, rest in zip(block, rests, strict=True)]


def _grid(rows: list[Row]) -> Grid:
    cells = _one_row(rows[0]) if len(rows) == 1 else _rectangle(rows)
    size, tiles = len(cells), []
    try:
        shape = checked_shape((len(rows), size // len(rows))) if rows[1:] else _a_shape_for(size)
        tiles = _tiles(cells)
        check_tiles(tiles, *shape)
    except BoardError as error:
        row = _place_of_fault(tiles) * len(rows) // size if tiles else 0
        cause = f"row {row + 1}: {error}" if tiles and rows[1:] and not rows[0].line else error
        raise PlacedError(cause, rows[row].line) from None
    return Grid(tiles, rows)


def _a_shape_for(size: int) -> Shape:
    for rows in range(isqrt(size), 1, -1):
        if size % rows == 0 and size // rows <= MAX_SIDE:
            return rows, size // rows
    limits = f"2x2 to {MAX_SIDE}x{MAX_SIDE}"
    raise BoardError(f"{size:,} cells cannot make a board, which is from {limits}")


def _one_row(row: Row) -> list[str]:
    """An empty field is the blank, unless the board is whole without it."""
    filled = row.filled
    if len(filled) == len(row.cells):
        return filled
    is_whole = isqrt(len(filled)) ** 2 == len(filled) or 0 in map(_number, filled)
    return filled if is_whole else row.cells


def _rectangle(rows: list[Row]) -> list[str]:
    widest = max(rows, key=lambda row: len(row.cells))
    if all(len(row.filled) == len(widest.cells) for row in rows):
        return [cell for row in rows for cell in row.cells]
    columns = zip_longest(*(_with_gap(row, widest) for row in rows))
    table = list(zip(*filter(any, columns), strict=True))  # a sheet's margins are empty
    widths = [len(row) - row.count(None) for row in table]
    for place, (row, width) in enumerate(zip(rows, widths, strict=True)):
        if width < max(widths) and row.remark:
            raise PlacedError(f"{row.remark[:20]!r} is not a tile", row.line)
        if width != widths[0]:
            on_one_line = row.line == rows[0].line
            which = f"row {place + 1}" if on_one_line else f"line {row.line}"
            cause = f"{which} has {width} cells, but the first row has {widths[0]}"
            raise PlacedError(cause, row.line)
    return [cell for row in table for cell in row]


def _with_gap(row: Row, full: Row) -> list[str]:
    """In columns that line up, a gap is an empty cell."""
    if row.spaced and full.spaced and len(row.cells) + 1 == len(full.cells):
        for edge in re.Match.end, re.Match.start:
            own, columns = ([*map(edge, re.finditer(r"\S+", r.spaced))] for r in (row, full))
            if set(own) < set(columns) and len(row.spaced) >= columns[-1]:
                cells = dict(zip(own, row.cells, strict=True))
                return [cells.get(column, "") for column in columns]
    return row.cells


def _number(cell: str) -> int | None:
    """What a cell holds, with 0 for a blank. A letter's number depends on the other cells."""
    if BLANK.fullmatch(cell):
        return 0
    if WHOLE.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    if len(cell) == 1 and cell.lower() in ascii_lowercase:
        return None
    raise BoardError(f"{cell[:20]!r} is not a tile")


def _tiles(cells: list[str]) -> list[int]:
    numbers = [int(cell) if cell.isdecimal() and len(cell) < 9 else _number(cell) for cell in cells]
    size, letters = len(cells), numbers.count(None)
    # Among digits, A is 10. A lone letter, or one past the last tile, is the blank.
    first_letter = 1 if not letters or not any(numbers) else 10
    tiles = []
    for cell, number in zip(cells, numbers, strict=True):
        if number is None:
            number = ascii_lowercase.index(cell.lower()) + first_letter
            number = number if letters > 1 and number < size else 0
        tiles.append(number)
    return tiles if 0 in tiles else [tile if tile != size else 0 for tile in tiles]


def _place_of_fault(tiles: list[int]) -> int:
    unused = set(range(len(tiles)))
    for place, tile in enumerate(tiles):
        if tile not in unused:
            return place
        unused.remove(tile)
    return 0
