"""A text as its pieces in order: titles, sizes and boards. No tile is lost on the way."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from fifteen._support.progress import note
from fifteen._support.tables import lines_of
from fifteen.errors import BoardError
from fifteen.notation import words
from fifteen.notation.grids import Grid, PlacedError, grids_in, parted
from fifteen.notation.lines import CELL, Row, holds_tiles, read_line, split_comment

MAX_LINES, MAX_LINE = 20_000, 1_000_000
WRAPPED = re.compile(r"\[[\d .]{68,}\n[\d\s.]*\]")  # as numpy prints a long row
TWO_TITLES = re.compile(r"(\S.*?)(?:  |\t|[,;]{2})[\s,;]*(\S.*)")


class Title(NamedTuple):
    """A line of words alone."""

    line: int
    text: str


Piece = Title | Row | Grid  # a row by itself is a size


def pieces_of(text: str) -> Iterator[Piece]:
    """Rows gather in a block until a title, a label, an empty line or their own layout ends it."""
    block: list[Row] = []
    skipped: dict[int, str] = {}  # remarks, titles and comments, by line
    has_goal_beside, last_read = False, 0

    def read(rows: list[Row]) -> Iterator[Piece]:
        nonlocal has_goal_beside, last_read
        if rows:
            for half in _halves(rows) if has_goal_beside else [rows]:
                yield from (_whole(found, skipped) for found in grids_in(half))
            has_goal_beside, last_read = False, rows[-1].line
            del block[: len(rows)]

    for line, content in enumerate(lines_of(WRAPPED.sub(_unwrapped, text)), 1):
        rows, title, skipped[line] = _read_with_comment(line, content.rstrip("\r\n"))
        if line - last_read > MAX_LINES:
            yield from read(_finished_rows(block, line))
        for row in rows:
            if row.begins or (row.label and block and not block[-1].label):
                yield from read(block[:])
            block.append(row)
        if rows[1:]:  # a board on one line
            yield from read(block[:])
        elif title is not None:
            _check_is_no_row(title, line, block)
            yield from read(block[:])
            two = TWO_TITLES.fullmatch(title)
            if two and words.is_goal_label(two[2]) and not words.mentions_goal(two[1]):
                title, has_goal_beside = two[1], True
            yield Title(line, title)
        elif not content.strip(" \t,;\r\n") and block[1:] and block[-2].line + 1 >= block[-1].line:
            yield from read(block[:])  # but double-spaced rows are one board
    yield from read(block[:])


def _read_with_comment(line: int, content: str) -> tuple[list[Row], str | None, str]:
    """A line's rows, or else its title; and the text that it holds beside any tiles."""
    if len(content) > MAX_LINE and "[" not in content:
        raise PlacedError(f"the line is longer than the limit of {MAX_LINE:,} characters", line)
    content, comment = split_comment(content)
    is_statement = bool(comment) and words.is_statement(comment)
    rows, rest = read_line(line, re.sub(r"[,;\t] *$", "", content) if comment else content)
    if is_statement and not rows:
        return _read_with_comment(line, f"{content} {re.sub('[#%]|//', ' ', comment)}".strip())
    if rows:
        rows[-1].remark = f"{rest} {comment}" if is_statement else rest
        rows[0].spaced = "" if comment else rows[0].spaced
        return rows, None, rest + comment
    if words.is_prose(rest) and not words.is_statement(rest):
        return [], "", rest
    if any(map(str.isalnum, rest)):
        return [], rest.strip(" \t,;|\"'"), rest + comment
    left_out = read_line(line, comment.lstrip("#%/"))[0] if comment else []
    if any(len(row.filled) > 1 or holds_tiles(row.filled[0]) for row in left_out):
        with suppress(BoardError):
            if any(isinstance(found, Grid) for found in grids_in(left_out)):
                note(f"Line {line} is a comment, so its board is left out.")
                return [], "", ""
        return [], "", comment  # as an empty title, since what a title above it spoke of is gone
    return [], None, comment


def _check_is_no_row(title: str, line: int, block: list[Row]) -> None:
    """Below "1 2 3", the line "4 five 6" is a row with a fault."""
    cells = CELL.findall(title)
    strays = [cell for cell in cells if not cell.isdecimal()]
    fits_below = block and block[-1].line == line - 1 and len(cells) == len(block[-1].filled) > 2
    if fits_below and len(strays) == 1 and cells[0].isdecimal():
        raise PlacedError(f"{strays[0][:20]!r} is not a tile", line)


def _unwrapped(row: re.Match[str]) -> str:
    return row[0].replace("\n", " ") + "\n" * row[0].count("\n")


def _halves(rows: list[Row]) -> list[list[Row]]:
    """A board and its goal, as we print them side by side."""
    half = (len(rows[0].filled) + 1) // 2
    goal = [Row(row.line, row.filled[half:] or row.filled) for row in rows]
    goal[0].label = "goal"
    return [[Row(row.line, row.filled[:half]) for row in rows], goal]


def _finished_rows(block: list[Row], line: int) -> list[Row]:
    """A long list is read in parts, so that it needs little memory and a fault shows soon."""
    boards = [part for part in parted(block) if isinstance(part, list)] if block else []
    if len(boards) < 3:
        raise PlacedError(f"no board in {MAX_LINES:,} lines; one has at most 128x128 cells", line)
    return [row for row in block if row.line < boards[-2][0].line]


def _whole(found: Grid | Row, skipped: dict[int, str]) -> Grid | Row:
    """A nearly solved board whose last row is taken for words would pass for a smaller one."""
    if isinstance(found, Grid):
        size, rows = len(found.tiles), found.rows
        cols = size // len(rows) if rows[1:] else isqrt(size)
        for line in range(rows[0].line - 1, rows[-1].line + 2):
            if text := skipped.get(line):
                lacks_blank = any(str(size) in row.cells for row in rows)
                text = text if lacks_blank else split_comment(text)[0]
                numbers = re.findall(r"\d" if lacks_blank and size < 9 else r"\d{1,9}", text)
                further = [number for number in map(int, numbers) if size <= number < size + cols]
                if len(further) >= max(cols - 1, 1 if lacks_blank else 2):
                    raise PlacedError(f"{text[:40]!r} looks like tiles of this board", line)
    return found
