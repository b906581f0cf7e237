"""Rows of cells, and what printers and spreadsheets do to them: packing, margins and gaps."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isqrt
from typing import NamedTuple

from fifteen._support.shapes import MAX_SIDE, Shape
from fifteen.errors import BoardError
from fifteen.reading.cells import BLANK, Cell, is_packed, is_packed_board, tile_of, unprefixed
from fifteen.reading.words import Sides, completed


class LineError(BoardError):
    """A fault at a known line. The reader adds the file's name."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(str(cause))
        self.line = line


class Row(NamedTuple):
    """Cells that were written side by side."""

    line: int
    cells: list[Cell]
    label: str = ""
    remark: str = ""
    text: str = ""  # as written, for when the blank is just a gap


class Shapes(NamedTuple):
    """The shape that a board must have, and those that the words around it have suggested."""

    required: Shape | None = None
    suggested: Sequence[Sides] = ()


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell != ""]


def unpacked(rows: list[Row]) -> list[Row]:
    """The rows with a cell for each tile, if they were written as 135704862 or 135/704/862."""
    cells = [cell for row in rows[:400] for cell in filled(row)]
    if "1" in cells and max(len(str(cell)) for cell in cells) < 3:
        return [_with_whole_board(row) for row in rows] if rows[400:] else rows
    are_floats = len(rows[0].cells) > 1 and sum("." in str(cell) for cell in cells) > 1
    long = 0 if are_floats else sum(map(is_packed, cells))
    pairs = len(cells) > 1 and all(len(str(c)) == 2 and tile_of(c) != 1 for c in cells)
    if not pairs and (3 * long < len(cells) or len({c for c in cells if len(str(c)) < 3}) > 60):
        return [_with_whole_board(row) for row in rows]
    split = []
    for row in map(_with_whole_board, rows):
        words = [str(cell) for cell in filled(row)]
        if re.fullmatch(r"\w \w", row.text.strip()):
            words = [BLANK.join(words)]
        if all(len(word) > 1 for word in words) and len(words) <= MAX_SIDE:
            split += [row._replace(cells=[*word], text="") for word in words]
        else:
            split.append(row)
    return split


def _with_whole_board(row: Row) -> Row:
    if len(row.cells) > 3 or not (words := filled(row)) or not is_packed_board(words[-1]):
        return row
    if len(words) > 2 or (len(words) == 2 and len(str(words[0])) > 7):
        return row
    label = row.label or "".join(map(str, words[:-1]))
    return row._replace(cells=[*unprefixed(str(words[-1]))], label=label, text="")


def evened(rows: list[Row], shapes: Shapes) -> list[Row]:
    """The rows without the empty columns of a sheet, and with a blank that is only a gap."""
    if any("" in row.cells for row in rows):
        used = sorted({place for row in rows for place, c in enumerate(row.cells) if c != ""})
        size = len(used) + 1
        is_whole = isqrt(size) ** 2 == size or completed(shapes.required or (0, 0), size)
        if is_whole and all({*map(tile_of, filled(row))} == {*range(1, size)} for row in rows):
            used = _with_the_blank(used, len(rows[0].cells))
        rows = [
            row._replace(
                cells=[row.cells[place] for place in used[: bisect(used, len(row.cells) - 1)]]
            )
            for row in rows
        ]
    if len({len(row.cells) for row in rows}) == 1:
        return rows
    return _without_headings(rows) or _with_gap(rows) or _unwrapped(rows)


def _without_headings(rows: list[Row]) -> list[Row] | None:
    """A printed DataFrame has a row of column numbers, and then rows that are one cell longer."""
    runs = by_width(rows)
    pairs = list(zip(runs[::2], runs[1::2], strict=False))
    for (heading, *more), body in pairs:
        is_numbered = counts_up(heading.cells) and counts_up([row.cells[0] for row in body])
        if more or not is_numbered or len(body[0].cells) != len(heading.cells) + 1:
            return None
    bare = [row._replace(cells=row.cells[1:]) for _, body in pairs for row in body]
    return bare if 2 * len(pairs) == len(runs) else None


def _with_the_blank(used: list[int], fields: int) -> list[int]:
    """In a board on one line, one empty field is no margin, if it is clear which."""
    inner = sorted(set(range(used[0], used[-1])) - set(used))
    outer = [place for place in (used[0] - 1, used[-1] + 1) if 0 <= place < fields]
    return sorted(used + (inner or outer)) if len(inner or outer) == 1 else used


def _with_gap(rows: list[Row]) -> list[Row] | None:
    """The blank as an empty place in columns that line up."""
    width = max(len(row.cells) for row in rows)
    short, *others = [row for row in rows if len(row.cells) != width]
    if others or len(short.cells) != width - 1 or max(width, len(rows)) > MAX_SIDE:
        return None
    spans = [[m.span() for m in re.finditer(r"\S+", r.text)] for r in rows if r is not short]
    if any(len(each) != width for each in spans):
        return None
    columns = [(min(column)[0], max(b for _, b in column)) for column in zip(*spans, strict=True)]
    # At the end of a line the gap must really be typed: a forgotten 0 would look the same.
    gaps = [
        place
        for place, (a, b) in enumerate(columns)
        if not short.text[max(0, a - 1) : b + 1].strip() and len(short.text) >= a
    ]
    if len(gaps) != 1 or any(left[1] >= right[0] for left, right in pairwise(columns)):
        return None
    mended = short._replace(cells=[*short.cells[: gaps[0]], BLANK, *short.cells[gaps[0] :]])
    return [mended if row is short else row for row in rows]


def _unwrapped(rows: list[Row]) -> list[Row]:
    """One long list that was printed over several lines has no tile twice."""
    cells = [cell for row in rows[: MAX_SIDE**2] for cell in row.cells]
    is_one_list = len(rows[0].cells) > 8 and len(set(cells)) == len(cells)
    return [rows[0]._replace(cells=cells)] if is_one_list else rows


def by_width(rows: list[Row]) -> list[list[Row]]:
    return [list(run) for _, run in groupby(rows, lambda row: len(row.cells))]


def ragged_error(rows: list[Row]) -> LineError | None:
    """The fault of rows that should all be as long, if they are not."""
    widths = [len(row.cells) for row in rows]
    usual = max(widths[:9], key=widths[:9].count, default=0)
    for number, (row, width) in enumerate(zip(rows, widths, strict=True), 1):
        if width < usual and (words := (row.remark or row.label).split()):
            return LineError(row.line, f"{words[0][:20]!r} is not a tile")
        if width != usual:
            place = f"line {row.line}" if rows[0].line != rows[-1].line else f"row {number}"
            cells = "1 cell" if width == 1 else f"{width} cells"
            hint = "; write 0 for the blank" if width == usual - 1 else ""
            return LineError(row.line, f"{place} has {cells}, where {usual} were expected{hint}")
    return None


def counts_up(cells: list[Cell]) -> bool:
    """Whether they run 0 1 2…, 1 2 3… or a b c…"""
    codes = [t if isinstance(t, int) else ord(t.lower()[0]) - ord("a") for t in map(tile_of, cells)]
    return len(codes) > 1 and codes in (list(range(len(codes))), list(range(1, len(codes) + 1)))
