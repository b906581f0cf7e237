"""The students' names in a class list, as a registry or a spreadsheet exports one."""

import re
from collections import Counter
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from fifteen._support.display import printable
from fifteen._support.files import check_size, decoded, read_bytes
from fifteen._support.tables import delimiters_for, fields_of, lines_of, rows_of
from fifteen.errors import FileError, OptionError
from fifteen.teaching.name_columns import id_column, is_name_title, name_columns, titled_columns

#: Rows that gradebooks and spreadsheets add. "Mean" is also a name.
NOT_STUDENTS = {"points possible", "student, test", "test student", "average", "total"}
LINES_BEFORE_TITLES, MOST_LINES = 20, 10_000


class Row(NamedTuple):
    """A row that is not empty, without the empty fields at its end."""

    line: int
    fields: list[str]

    def at(self, place: int) -> str:
        """A field, on one line."""
        return " ".join("".join(self.fields[place : place + 1]).replace("\0", "").split())

    def pattern(self) -> list[bool | None]:
        """Which fields hold a number or an address, which hold words, and which nothing."""
        return [bool(re.search(r"[\d@]", field)) if field else None for field in self.fields]

    def __str__(self) -> str:
        return f"line {self.line} ({printable(', '.join(filter(None, self.fields)))[:50]})"


class ClassList(NamedTuple):
    """The names, where they were found, and the rows that were left out."""

    names: list[str]
    source: str
    left_out: list[Row]


def read_class_list(
    file: Path, columns: list[str], encoding: str | None = None, has_titles: bool = True
) -> ClassList:
    """Names from the `columns`, given by title or number, or else from those titled as names."""
    try:
        with file.open("rb") as stream:
            check_size(content := read_bytes(stream))
        text = decoded(content, encoding).replace("\ufeff", "")
        if max(text.count("\n"), text.count("\r")) > MOST_LINES:
            raise FileError(f"it is longer than the limit of {MOST_LINES:,} lines")
        rows = _rows(text, file.suffix.lower() in (".csv", ".tsv"), bool(columns))
        return _students(rows, columns, has_titles) if rows else ClassList([], "each line", [])
    except FileError as error:
        raise OptionError(f"{file}: {error}") from None


def _rows(text: str, is_csv: bool, is_table: bool) -> list[Row]:
    lines = [line for line in lines_of(text) if line.strip()]

    def evidence_for(mark: str) -> float:
        parted = sum(len(fields_of(line, mark)) > 1 for line in lines)
        return parted / 2 if mark == "," else parted  # "Smith, Anna" has a comma too

    delimiter = max(delimiters_for(text), key=evidence_for)
    opening = [fields_of(line, delimiter) for line in lines[:LINES_BEFORE_TITLES]]
    titles = [fields for fields in opening if any(map(is_name_title, fields))]
    is_one_column = all(len(fields) == 1 for fields in titles) and bool(titles)
    if not titles and not is_csv and not is_table and delimiter == ",":
        is_one_column = not re.search(r"@|,.*\d|\d.*,", text)
        if is_one_column:  # not CSV, so a quote is only a quote
            if len(lines) == 1 and text.count(",") > 1:
                raise FileError("it has one line with several commas: put each name on a line")
            numbered = enumerate(text.splitlines(), 1)
            return [Row(line, [name]) for line, name in numbered if name.strip()]
    rows = []
    for line, fields in rows_of(text, delimiter):
        while not fields[-1]:
            fields.pop()
        if is_one_column and delimiter == "," and not any(re.search(r"[\d@]", f) for f in fields):
            fields = [", ".join(filter(None, fields))]
        rows.append(Row(line, fields))
    return rows


def _students(rows: list[Row], columns: list[str], has_titles: bool) -> ClassList:
    by_number = bool(columns) and all(map(str.isdecimal, columns))
    titles = _title_row(rows, [] if by_number else columns) if has_titles else None
    width = median_low(len(row.fields) for row in rows)
    first = titles or next(row for row in rows if len(row.fields) >= width)
    if by_number and has_titles and not titles:
        titles = first if _is_unlike_those_below(first, rows) else None
    body = [row for row in rows if row.line > first.line or (row is first and not titles)]
    body = [row for row in body if not titles or row.fields != titles.fields]
    places = _places(first, titles, body, columns)
    students = _without_captions(body, places)
    students = [row for row in students if _name(row, places).lower() not in {"", *NOT_STUDENTS}]
    if titles and (wide := [row for row in students if len(row.fields) > len(titles.fields)]):
        raise FileError(f"{wide[0]} has more fields than there are titles: quote its name")
    names = [_name(row, places) for row in students]
    numbers = [name for name in names if re.fullmatch(r"\w?[\d\W]+", name)]
    if not columns and 2 * len(numbers) > len(names):
        raise _which_column(first)
    if titles and (place := id_column(titles.fields)) is not None:
        names = _told_apart(names, [row.at(place) for row in students])
    taken = " and ".join(repr(titles.at(place)) if titles else str(place + 1) for place in places)
    source = f"the column{'s' if places[1:] else ''} {taken}" if titles or columns else "each line"
    used = {row.line for row in students} | {first.line if titles else 0}
    return ClassList(names, source, [row for row in rows if row.line not in used])


def _told_apart(names: list[str], numbers: list[str]) -> list[str]:
    times = Counter(names)
    pairs = zip(names, numbers, strict=True)
    return [f"{name} ({number})" if number and times[name] > 1 else name for name, number in pairs]


def _name(row: Row, places: list[int]) -> str:
    return " ".join(filter(None, map(row.at, places)))


def _title_row(rows: list[Row], wanted: list[str]) -> Row | None:
    """The first row that has the titles, and is as wide as most rows below it."""
    for place, row in enumerate(rows[:LINES_BEFORE_TITLES]):
        below = rows[place + 1 : place + 1 + LINES_BEFORE_TITLES] or [row]
        is_wide = len(row.fields) >= median_low(len(other.fields) for other in below)
        if is_wide and (titled_columns(row.fields, wanted) if wanted else _has_name_title(row)):
            return row
        if not wanted and is_wide and len(row.fields) > 2 and all(row.fields):
            return None  # the table has begun, and "Student" further down is a role
    if wanted:
        for row in rows[:LINES_BEFORE_TITLES]:  # the rows below may have commas that lack quotes
            if titled_columns(row.fields, wanted):
                return row
        raise FileError(f"no row has the title {' and '.join(map(repr, wanted))}")
    return None


def _has_name_title(row: Row) -> bool:
    """Captions such as "Students; 2" and "Name:; Search" have none."""
    is_caption = len(row.fields) == 2 and (row.at(0).endswith(":") or row.at(1).isdecimal())
    return any(map(is_name_title, row.fields)) and not is_caption


def _is_unlike_those_below(first: Row, rows: list[Row]) -> bool:
    """Whether a row of unknown words is the titles: it is, if numbers or addresses stand below."""
    below = [row.pattern() for row in rows if row.line > first.line]
    if True in first.pattern() and (first.pattern() in below or not below):
        return False
    if True not in first.pattern() and below and all(True in pattern for pattern in below):
        return True
    raise FileError(
        f"{first} may be the titles or a student. "
        "If it is the titles, give --column by title. If it is a student, add --no-titles"
    )


def _places(first: Row, titles: Row | None, body: list[Row], columns: list[str]) -> list[int]:
    width = max(len(row.fields) for row in [first, *body])
    if columns and all(map(str.isdecimal, columns)):
        if not all(1 <= int(number) <= width for number in columns):
            raise FileError(f"the columns are numbered from 1 to {width}")
        return [int(number) - 1 for number in columns]
    if titles and columns:
        return titled_columns(titles.fields, columns)
    filled = sorted({place for row in body for place, field in enumerate(row.fields) if field})
    if titles and (places := name_columns(titles.fields, [row.fields for row in body])):
        return places
    if not titles and len(filled) == 1 and not columns:
        return filled
    raise _which_column(titles or next(row for row in body if len(row.fields) == width))


def _which_column(row: Row) -> FileError:
    listed = ", ".join(f"{n} {printable(field)[:30]!r}" for n, field in enumerate(row.fields, 1))
    return FileError(
        f"line {row.line} has several columns, and it is not plain which hold the names: {listed}. "
        "Give --column with a title or a number, once for each part of the name"
    )


def _without_captions(body: list[Row], places: list[int]) -> list[Row]:
    """Without the first and last rows that differ from most, in having a number or a colon."""

    def kind(row: Row) -> tuple[bool, bool]:
        is_numbered = 0 not in places and re.search(r"\d", row.at(0))
        return bool(is_numbered), bool(re.search(r"[\d:]|^\W+$", _name(row, places)))

    kinds = [kind(row) for row in body]
    usual = max([(True, False), (False, False), *kinds], key=Counter(kinds).__getitem__)
    names = [place for place, (_, is_odd) in enumerate(kinds) if is_odd == usual[1]]
    whole = [place for place in names if kinds[place] == usual or not body[place].at(0)]
    return body[names[0] : whole[-1] + 1] if whole else []
