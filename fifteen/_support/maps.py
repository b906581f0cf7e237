"""Maps as people write them, turned into the signs of a `Grid`. docs/grids.md states the rules."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from inspect import cleandoc
from itertools import zip_longest
from typing import Any

from fifteen.errors import MapError

Cell = tuple[int, int]
#: Each row is a text with a sign for each cell, or a tuple of signs if a cost has two digits.
Rows = tuple[Sequence[str], ...]
OPEN, WALL, WATER = ".", "#", "~"
DEAREST = 1_000_000
USUAL_ENDS = ("S", "G"), ("S", "E"), ("A", "B")
SETTING = re.compile(
    r"(?m)^[ \t]*(?:diagonal|(start|goal): *\(?(\d{1,9}), *(\d{1,9})\)?)[ \t]*\r?$\n?"
)
NUMBER = re.compile(r"-?\d+(\.\d*)?")
MOVING_AI_HEADER = re.compile(r"\s*type\s+octile\s+height\s+(\d+)\s+width\s+(\d+)\s+map\s", re.I)
MOVING_AI_SIGNS = dict.fromkeys(".GS", OPEN) | dict.fromkeys("@OT", WALL) | {"W": WATER}


def ground_of(rows: Any, wall: Any = None) -> Rows:
    """Rows of texts, lists or arrays, in our own signs. `wall` is one value, or several."""
    rows = rows.values if hasattr(rows, "columns") else rows  # a DataFrame
    try:
        table = [row if isinstance(row, str) else [*map(_sign, row)] for row in rows]
    except TypeError:
        table = None
    if table is None or isinstance(rows, str):
        raise MapError(
            "the rows of a grid are a list of texts or of lists; for one text, use Grid.parse"
        )
    _check_rectangle(table)
    walls, signs = _walls(wall), set().union(*table)
    meanings = {sign: _meaning(sign, walls, "1" in signs) for sign in signs}
    for number, row in enumerate(table if None in meanings.values() else []):
        for column, sign in enumerate(row):
            if meanings[sign] is None:
                raise MapError(f"the cell {number, column} is {sign[:20]!r}, {_advice(sign)}")
    ground = [[meanings[sign] or "" for sign in row] for row in table]
    is_wide = any(len(meaning or "") > 1 for meaning in meanings.values())
    return tuple(map(tuple if is_wide else "".join, ground))


def read_map(text: str, wall: Any, start: Any, goal: Any) -> tuple[Rows, Any, Any, bool]:
    """The ground, the two ends, and whether the text says "diagonal"."""
    settings = {found[1]: found.groups()[1:] for found in SETTING.finditer(text)}
    ends = [
        given if given is not None or end not in settings else tuple(map(int, settings[end]))
        for end, given in (("start", start), ("goal", goal))
    ]
    marks = {end for end in ends if isinstance(end, str)}
    table = _cells(SETTING.sub("", text.removeprefix("\ufeff")), _walls(wall), marks)
    _check_rectangle(table)
    signs = set().union(*table)
    usual = next((pair for pair in USUAL_ENDS if pair[1] in signs), USUAL_ENDS[0])
    ends = [own if end is None else end for end, own in zip(ends, usual, strict=True)]
    marks = {end if isinstance(end, str) else own for end, own in zip(ends, usual, strict=True)}
    start, goal = (_only(end, table) if isinstance(end, str) else end for end in ends)
    is_open = marks - _walls(wall) | {"", " "}
    ground = [[OPEN if sign in is_open else sign for sign in row] for row in table]
    return ground_of(ground, wall), start, goal, None in settings


def map_text(rows: Rows, start: Cell, goal: Cell, diagonal: bool) -> str:
    """What `read_map` reads. An end that would hide something gets a line of its own."""
    table, settings = [list(row) for row in rows], []
    for end, mark, (row, column) in ("start", "S", start), ("goal", "G", goal):
        if table[row][column] == OPEN:
            table[row][column] = mark
        else:
            settings.append(f"{end}: {row}, {column}")
    lines = ["".join(row) if isinstance(rows[0], str) else ",".join(row) + "," for row in table]
    return "\n".join([*lines, *settings, *["diagonal"] * diagonal])


def moving_ai_rows(text: str) -> Rows:
    """The ground of a map in Moving AI's format."""
    if not (header := MOVING_AI_HEADER.match(text)):
        raise MapError(
            "a Moving AI map begins with the lines 'type octile', 'height H', 'width W' and 'map'; "
            "for a map with an S and a G, give its text to Grid.parse"
        )
    rows = text[header.end() :].split()
    _check_rectangle(rows)
    for number, row in enumerate(rows):
        if strangers := set(row) - MOVING_AI_SIGNS.keys():
            column = min(map(row.index, strangers))
            raise MapError(
                f"the cell {number, column} is {row[column]!r}, "
                f"but a Moving AI map has only {' '.join(MOVING_AI_SIGNS)}"
            )
    promised, found = f"{int(header[1])}×{int(header[2])}", f"{len(rows)}×{len(rows[0])}"
    if promised != found:
        raise MapError(f"its height and width say {promised}, but its rows make {found}")
    return tuple(row.translate(str.maketrans(MOVING_AI_SIGNS)) for row in rows)


def _cells(text: str, walls: set[str], marks: set[str]) -> list[Sequence[str]]:
    """Cells are parted by a delimiter, or by spaces if ground has a sign, or not at all."""
    lines = text.strip("\r\n").splitlines()
    filled = [line.strip(" ") for line in lines if line.strip(" ")]
    for delimiter in ",;\t":
        is_even = len({line.count(delimiter) for line in filled}) == 1
        is_ragged = len({line.startswith(delimiter) for line in filled}) > 1  # so not indentation
        is_used = any(delimiter in line.strip() for line in filled) or (is_even and is_ragged)
        if is_used and delimiter not in walls | marks:
            return _fields(filled, delimiter)
    filled = [line.strip() for line in filled if line.strip()]
    parted = [line.split() for line in filled]
    signs = set("".join(filled)) - walls - marks
    has_dots, has_costs = OPEN in signs, any(map(str.isdecimal, signs))
    are_cells = all(len(cell) == 1 or NUMBER.fullmatch(cell) for row in parted for cell in row)
    is_parted = are_cells and len({*map(len, parted)}) == 1 and len(parted[0]) > 1
    has_gaps = any(len(row) > 1 for row in parted)
    if has_dots or (has_costs and (is_parted or not has_gaps)):
        rows = _without_margins(lines)
        if is_parted:
            return [row.split() for row in rows]
        for number, row in enumerate(rows):
            if " " in row:
                raise MapError(
                    f"the cell {number, row.index(' ')} is ' ': write open ground as . or as "
                    "a space, but not as both; part all cells by spaces or none; and add no title"
                )
        return [*rows]
    return [*_with_spaces_as_ground(lines, walls, is_indented=text.startswith(("\n", "\r")))]


def _fields(lines: list[str], delimiter: str) -> list[Sequence[str]]:
    """An empty field is open ground, unless it is in a margin, beside ground that is written."""
    try:
        table = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
    except csv.Error as error:
        raise MapError(f"this is not CSV: {error}") from None
    numberings = [["", *map(str, range(first, first + len(table[0]) - 1))] for first in (0, 1)]
    if table[0] in numberings and table[1:] and all(row[0].isdecimal() for row in table[1:]):
        raise MapError("its first row and column seem to number the others: delete them")
    columns = zip_longest(*filter(any, table), fillvalue="")
    inner = list(zip(*filter(any, columns), strict=True))
    has_ground = any(cell == OPEN or cell.isdecimal() for row in inner for cell in row)
    return [*inner] if has_ground and all(map(all, inner)) else [*table]


def _without_margins(lines: list[str]) -> list[str]:
    width = max(len(line.rstrip()) for line in lines)
    if any(line.isspace() and len(line) == width for line in (lines[0], lines[-1])):
        raise MapError("a first or last row has only spaces: write its ground as . or delete it")
    # A first row that follows the opening quotes has no indentation. Any other has the rest's.
    text = cleandoc("\n" * lines[0].startswith(" ") + "\n".join(lines))
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _with_spaces_as_ground(lines: list[str], walls: set[str], is_indented: bool) -> list[str]:
    """Spaces outside a closed wall are a margin. Others count, unless they may be indentation."""
    rows = [line.strip() for line in "\n".join(lines).strip().splitlines()]
    edges = "".join(rows[:1] + rows[-1:] + [row[:1] + row[-1:] for row in rows])
    if set(edges) <= walls and len({*map(len, rows)}) < 2:
        return rows
    if rows[1:] and len(rows[0]) > 3 and not any(row[1::2].strip() for row in rows):
        raise MapError("spaces here may be ground or may part the cells: write open ground as .")
    if is_indented and all(line.startswith((" ", "\t")) for line in lines):
        raise MapError("spaces here may be ground or indentation: write open ground as .")
    return lines


def _sign(value: Any) -> str:
    """So that 1, 1.0, True and "1" are one sign."""
    if isinstance(value, str) and len(value) < 2:
        return value
    with suppress(TypeError, ValueError, OverflowError):
        if float(value).is_integer():
            return str(int(float(value)))
    return str(value)


def _walls(wall: Any) -> set[str]:
    if isinstance(wall, str) and NUMBER.fullmatch(wall):
        wall = [wall]
    given = wall if isinstance(wall, Iterable) else [] if wall is None else [wall]
    return {WALL, *map(_sign, given)}


def _meaning(sign: str, walls: set[str], has_ones: bool) -> str | None:
    if sign in walls:
        return WALL
    if sign == "0":  # nothing is free, so beside a cost of 1 it would be a guess
        return OPEN if len(walls) > 1 and ("1" in walls or not has_ones) else None
    is_cost = sign.isascii() and sign.isdecimal() and len(sign) < 9 and int(sign) <= DEAREST
    return OPEN if sign == "1" else sign if is_cost or sign in (OPEN, WATER) else None


def _advice(sign: str) -> str:
    if sign == "0":
        return "which may be a wall or open ground: give wall=0, or wall=1 if 1 is the wall"
    return (
        f"but ground is . or a whole cost up to {DEAREST:,}, and a wall is #. "
        "Name other walls with wall=. Grid.parse reads an S and a G, or others by start= and goal="
    )


def _check_rectangle(rows: Sequence[Sequence[str]]) -> None:
    if not any(rows):
        raise MapError("the map is empty")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise MapError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")


def _only(mark: str, rows: Sequence[Sequence[str]]) -> Cell:
    cells = [
        (r, c) for r, row in enumerate(rows) if mark in row for c, s in enumerate(row) if s == mark
    ]
    if len(cells) != 1:
        has = (
            f"one at {cells[0]} and another at {cells[1]}"
            if cells
            else "none: give start= and goal= as signs or cells"
        )
        raise MapError(f"a map has exactly one {mark}, but this has {has}")
    return cells[0]
