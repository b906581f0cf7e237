"""A table in which one field of each row holds a whole board."""

import re
from itertools import islice

from fifteen._support.progress import note
from fifteen._support.tables import delimiters_for, fields_of, lines_of, rows_of
from fifteen.errors import BoardError
from fifteen.reading.cells import COMMENT, is_packed_board, runs_in
from fifteen.reading.objects import read_value
from fifteen.reading.records import ONLY_CELLS, looks_like_board, read_record
from fifteen.reading.rows import LineError
from fifteen.reading.sheet import Sheet
from fifteen.reading.words import (
    NAME_WORDS,
    goal_named,
    is_board_title,
    is_goal_label,
    mentions_goal,
    shape_words,
)

LINES_SAMPLED = 60


def table_delimiter(text: str) -> str | None:
    """The delimiter, if the text is such a table: by its titles, or else by all its first rows."""
    lines = [line for line in islice(lines_of(text), 20 * LINES_SAMPLED) if line.strip()]
    lines = lines[:LINES_SAMPLED]
    for delimiter in delimiters_for(text):
        rows = [fields_of(line, delimiter) for line in lines if delimiter in line]
        has_titles = False
        for fields in rows:
            if has_titles and any(map(_is_much_like_a_board, fields)):
                return delimiter
            has_titles |= any(map(_is_known_title, fields)) and sum(map(bool, fields)) > 1
        records = sum(map(_is_record, rows))
        if records and records >= sum(map(_has_tiles, lines)):
            return delimiter
    return None


def _is_much_like_a_board(field: str) -> bool:
    return looks_like_board(field) or (len(field) > 16 and bool(ONLY_CELLS.fullmatch(field)))


def _is_known_title(field: str) -> bool:
    is_known = is_board_title(field) or is_goal_label(field) or field.lower() in NAME_WORDS
    return is_known and not re.search(r"\d", field)


def _has_tiles(text: str) -> bool:
    runs = [] if COMMENT.match(text) else runs_in(text[:2000].strip())
    cells = [cell for run in runs for row in run.rows for cell in row]
    return len(cells) > 1 or any(map(is_packed_board, cells))


def _is_record(fields: list[str]) -> bool:
    boards = [field for field in fields if looks_like_board(field)]
    others = [f for f in fields if f and f not in boards and not f.startswith(("# ", "//"))]
    if any(mentions_goal(f) or (_has_tiles(f) and not f.isdecimal()) for f in others):
        return False
    return bool(boards and (others or boards[1:]))


def read_table(text: str, delimiter: str, sheet: Sheet) -> None:
    """Put the board of every row on the sheet. A row without one must plainly be a title."""
    titles: list[str] = []
    for line, fields in rows_of(text, delimiter):
        has_board = any(map(looks_like_board, fields))
        try:
            if not has_board and _are_titles(fields, is_first=not titles):
                titles = fields
            elif re.match(r"(#|%|//) ", fields[0]):
                if has_board:
                    note(f"Line {line} is a comment, so its board is left out.")
            else:
                _read_row(line, fields, titles, sheet)
        except BoardError as error:
            raise LineError(line, error) from None


def _are_titles(fields: list[str], is_first: bool) -> bool:
    if sum(map(bool, fields)) < 2 or any(goal_named(f) or _has_tiles(f) for f in fields):
        return False
    known = [field for field in fields if _is_known_title(field)]
    return is_first or len(known) > 1 or any(map(is_board_title, known))


def _read_row(line: int, fields: list[str], titles: list[str], sheet: Sheet) -> None:
    if titles and any(fields[len(titles) :]):  # a comma in a name has moved the columns
        if any(mentions_goal(title) or shape_words(title) for title in titles):
            raise BoardError(f"there are more fields than the {len(titles)} columns")
        titles = []
    record = list(zip([*titles, *[""] * len(fields)], fields, strict=False))
    filled = [field for field in fields if field]
    is_title = len(filled) == 1 or not titles
    if is_title and not any(looks_like_board(f) or (f and is_board_title(t)) for t, f in record):
        entries = []
        sheet.add_title(" ".join(filled), line)
    else:
        entries = read_record(record, read_value, sheet)
    if len(entries) > 1 or (not entries and _has_tiles(" ".join(filled))):
        raise BoardError(f"{' '.join(filled)[:40]!r} is not one board")
    if titles and not entries:
        note(f"Line {line} has no board, so it is read as a title.")
    for entry in entries:
        if is_goal_label(entry.name) and mentions_goal(entry.name):
            sheet.add_goal(entry.grid, line)
        else:
            sheet.boards.append(entry)
