"""The students' names in a class list, as a registry or a spreadsheet exports one."""

import re
from pathlib import Path
from typing import NamedTuple

from fifteen._support.files import check_size, decoded, read_bytes
from fifteen._support.progress import note
from fifteen._support.tables import delimiters_for, fields_of, lines_of, rows_of
from fifteen.errors import FileError, OptionError

#: Column titles, without spaces or signs.
FULL = re.compile(
    r"(students?|full|display|participant)?names?|nameofstudent|students?|participants?"
    r"|фио|nombre|naam|姓名|氏名"
)
GIVEN = re.compile(
    r"\w*(first|given|fore|christian|other)names?|first|given|initials|vornamen?|prénom|имя|imi[ęe]"
)
FAMILY = re.compile(
    r"\w*(last|family|sur)names?|last|family|(nach|familien)name|apellidos?|фамилия|nazwisko"
)
EITHER = re.compile(r"name|nom|nombre")  # as in "Vorname, Name" and in "Name, Surname"
#: Rows that gradebooks and spreadsheets add.
NOT_STUDENTS = {"points possible", "student, test", "test student", "average", "mean", "total"}
LINES_BEFORE_TITLES = 20
Rows = list[tuple[int, list[str]]]


class ClassList(NamedTuple):
    """The names, and in words where they were found."""

    names: list[str]
    source: str


def read_class_list(file: Path, columns: list[str]) -> ClassList:
    """Names from the `columns`, given by title or number, or else from those titled as names."""
    try:
        with file.open("rb") as stream:
            check_size(content := read_bytes(stream))
        text = decoded(content).replace("\ufeff", "")
        found = _from_table(text, columns) or _from_lines(text, file.suffix.lower())
    except FileError as error:
        raise OptionError(f"{file}: {error}") from None
    names = [" ".join(name.replace("\0", "").split()) for name in found.names]
    return found._replace(names=[n for n in names if n and n.lower() not in NOT_STUDENTS])


def _from_table(text: str, columns: list[str]) -> ClassList | None:
    opening = [*lines_of(text[:100_000])][:LINES_BEFORE_TITLES]
    by_number = bool(columns) and all(map(str.isdecimal, columns))
    for line, content in enumerate(opening, 1):
        delimiter = max(delimiters_for(text)[::-1], key=lambda d: len(fields_of(content, d)))
        titles = fields_of(content, delimiter)
        places = _places(titles, [] if by_number else columns)
        if places and (len(titles) > 1 or line == 1 or not _has_titles_below(opening[line:])):
            places = [int(number) - 1 for number in columns] if by_number else places
            rows = [row for row in rows_of(text, delimiter) if row[0] > line and row[1] != titles]
            return _columns(rows, titles, places, delimiter)
    if by_number:
        delimiter = max(delimiters_for(text), key=text.count)
        return _columns(list(rows_of(text, delimiter)), [], [int(n) - 1 for n in columns], "")
    if columns:
        raise FileError(f"no row has the title {' and '.join(map(repr, columns))}")
    return None


def _has_titles_below(lines: list[str]) -> bool:
    return any(_places(fields_of(line, d), []) for line in lines for d in ",;\t" if d in line)


def _places(titles: list[str], wanted: list[str]) -> list[int]:
    keys = [_key(title) for title in titles]
    if wanted:
        places = [keys.index(key) for key in map(_key, wanted) if key in keys]
        return places if len(places) == len(wanted) else []
    full, given, family, beside = (
        [place for place, key in enumerate(keys) if kind.fullmatch(key)]
        for kind in (FULL, GIVEN, FAMILY, EITHER)
    )
    if given and not family and beside:
        return [given[0], beside[0]]
    if family and not given and beside:  # Name, Surname
        return [beside[0], family[0]]
    named = [place for place in full if "name" in keys[place]]  # "Student" may be a number
    return named[:1] or (
        given[:1] + family[:1] if given and family else full[:1] or given or family
    )


def _key(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())


def _columns(rows: Rows, titles: list[str], places: list[int], delimiter: str) -> ClassList:
    if len(titles) == 1 and places == [0]:  # a comma in the only column is part of the name
        names = [f"{delimiter} ".join(filter(None, fields)) for _, fields in rows]
        return ClassList(names, f"the column {titles[0]!r}")
    width = len(titles) or max((len(fields) for _, fields in rows), default=0)
    if not all(0 <= place < width for place in places):
        raise FileError(f"the columns are numbered from 1 to {width}")
    if titles and len(places) == 1 and FAMILY.fullmatch(_key(titles[places[0]])):
        note("These are surnames only. To join a column of first names, give --column twice.")
    names = []
    for line, fields in rows:
        if any(fields[width:]):
            raise FileError(f"line {line} has more fields than there are titles: quote its name")
        names.append(" ".join(fields[place] for place in places if place < len(fields)))
        if not names[-1].strip():
            note(f"Line {line} has no name, so it gets no sheet.")
    taken = " and ".join(repr(titles[place]) if titles else str(place + 1) for place in places)
    return ClassList(names, f"the column{'s' if places[1:] else ''} {taken}")


def _from_lines(text: str, suffix: str) -> ClassList:
    """With no titles, each line must be one name and nothing else."""
    is_table, names = suffix in (".csv", ".tsv"), []
    delimiter = max(delimiters_for(text), key=text.count)
    for line, fields in rows_of(text, delimiter) if is_table else _lines(text):
        filled = [field for field in fields if field]
        if len(filled) > 1 or re.search(r"[@;]|,.*\d|\d.*,", filled[0]):
            raise FileError(
                f'line {line} has several columns: title the right one "Name", or give --column'
            )
        names.append(filled[0])
    return ClassList(names, "each line")


def _lines(text: str) -> Rows:
    return [(n, line.split("\t")) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
