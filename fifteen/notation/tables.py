"""A table in which one field of each row holds a whole board."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from fifteen._support.progress import note
from fifteen._support.tables import delimiters_for, fields_of, lines_of, rows_of
from fifteen.errors import BoardError
from fifteen.notation import words
from fifteen.notation.grids import PlacedError
from fifteen.notation.pieces import Title
from fifteen.notation.records import Field, has_tiles, read_record, size_of_board
from fifteen.notation.text import Page, Written, read_text
from fifteen.notation.words import Sides

LINES_LOOKED_AT = 50
COMMENTS = "# ", "//", "% "  # "#4" is a name


def find_table(text: str) -> tuple[str, int] | None:
    """The delimiter and the column of the boards, if the text is such a table."""
    lines = list(islice(lines_of(text), LINES_LOOKED_AT))
    start = "".join(lines)
    if re.fullmatch(r"\[.*\]", start.strip()):  # a list on one line
        return None
    # A board may have one delimiter inside it, but the titles above it have only the right one.
    for delimiter in sorted(filter(start.count, delimiters_for(text)), key=start.index):
        titled: list[int] = []
        for line in lines:
            fields = fields_of(line, delimiter) if delimiter in line else []
            if sum(map(bool, fields)) < 2 or line.lstrip().startswith(COMMENTS):
                continue
            holders = [column for column, field in enumerate(fields) if has_tiles(field)]
            boards = [column for column in holders if size_of_board(fields[column])]
            if found := [column for column in holders if column in titled]:
                return delimiter, found[0]
            spaced = [column for column in holders if not fields[column].isdecimal()]
            if boards and set(spaced) <= set(boards):
                return delimiter, (spaced or boards)[0]
            if not holders:
                titled = titled or [n for n, f in enumerate(fields) if words.is_board_title(f)]
    return None


def read_table(text: str, delimiter: str, column: int, sides: Sides) -> list[Written]:
    """Every board in the table. A row without one is a title."""
    titles, page = _titles(text, delimiter, column), Page(sides)
    names = [*titles, *[""] * (column + 1 - len(titles))]
    names[column] = "tiles"

    def pieces() -> Iterator[Title | Written]:
        for line, fields in rows_of(text, delimiter):
            if fields == titles or not any(map(str.isalnum, "".join(fields))):
                continue
            is_title = _is_title(fields) and not any(map(has_tiles, fields))
            is_comment = fields[0].startswith(COMMENTS)
            record = [] if is_title or is_comment else zip_longest(names, fields, fillvalue="")
            try:
                found = read_record(record, _read_field, page.sides if any(page.sides) else sides)
            except BoardError as error:
                raise PlacedError(str(error), line) from None
            if not found and page.boards:
                note(f"Line {line} has no board, so it is left out.")
            yield from found if found else [Title(line, " ".join(fields).strip("#%/ "))]

    return page.read(pieces())


def _titles(text: str, delimiter: str, column: int) -> list[str]:
    """Of the rows above the first board, one that says "tiles" over it; or else the fullest."""
    above = []
    for _, fields in rows_of(text, delimiter):
        if any(map(has_tiles, fields)):
            break
        if column < len(fields) and fields[column] and not _is_title(fields):
            above.append(fields)
    return max(
        above,
        key=lambda row: (words.is_board_title(row[column]), sum(map(bool, row))),
        default=[],
    )


def _is_title(fields: list[str]) -> bool:
    return sum(map(bool, fields)) == 1


def _read_field(field: Field, sides: Sides) -> list[Written]:
    return read_text(field[1], sides)
