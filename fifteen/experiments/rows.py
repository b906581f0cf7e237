"""The file of rows, as we write it and as it comes back from a spreadsheet."""

import codecs
import csv
from collections.abc import Iterator
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, cast

import pandas as pd

from fifteen._support.files import decoded, write_whole
from fifteen._support.progress import note
from fifteen._support.tables import delimiters_for, fields_of, rows_of
from fifteen.errors import FileError, FolderError
from fifteen.experiments.plan import Row

COLUMNS = {
    "run": "int64", "name": "str", "board": "str", "goal": "str", "distance": "Int64",
    "search": "str", "algorithm": "str", "heuristic": "str", "options": "str", "status": "str",
    "length": "Int64", "optimal": "bool", "lower_bound": "float64", "h_start": "float64",
    "expanded": "int64", "generated": "int64", "reparented": "int64", "peak_frontier": "int64",
    "seconds": "float64", "board_set": "str", "ran_in": "str",
}  # fmt: skip
BOARD, SEARCH = ["name", "board", "goal"], ["algorithm", "heuristic", "options"]
NEWER_COLUMNS = ("board_set", "ran_in")  # format 1 lacks them
PLACES = ("engine", "python")
TITLES_LENGTH = 200  # letters, roughly
USERS_TEXT = ("name", "search", "algorithm", "heuristic", "board_set")
DECIMAL = r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?"
#: What a cell of each kind, or column, must be, and the same in words.
FORMS = {
    "int64": (r"[0-9]{1,18}(\.0*)?", "a whole number, written in full"),
    "Int64": (r"([0-9]{1,18}(\.0*)?)?", "a whole number"),
    "float64": (rf"(-?{DECIMAL}|-?inf)?", "a number"),
    "seconds": (DECIMAL, "a finite number from 0 up"),
    "status": (r"(?-i:solved|unsolvable|limit)", "solved, unsolvable or limit"),
    "ran_in": (r"(?-i:engine|python)?", "engine or python"),
    "bool": (r"true|false", "True or False"),
}


class Table(NamedTuple):
    """The cells as text. Our columns come first, and then any that the user has added."""

    titles: list[str]
    cells: pd.DataFrame  # its index is the line, and its columns are numbered


def as_text(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula. `read` takes it off."""
    return f"'{value}" if isinstance(value, str) and value.startswith((*"=+-@\t\r'",)) else value


def read(file: Path) -> pd.DataFrame:
    """The rows in order, each column in its own type."""
    titles, cells = _table(file)
    runs = cells.set_axis(titles, axis="columns")
    for title, kind in COLUMNS.items():
        if kind == "bool":
            runs[title] = runs[title].str.lower() == "true"
        elif kind == "float64":
            runs[title] = runs[title].replace("", "nan").map(float).astype(float)
        elif kind != "str":
            runs[title] = pd.to_numeric(runs[title]).astype(cast(Any, kind))
        elif title in USERS_TEXT:
            runs[title] = runs[title].str.removeprefix("'")
    return runs.sort_values("run", ignore_index=True)


def append(file: Path, rows: Iterator[Row]) -> None:
    """Add each row as it comes. A row is in the file whole, or not at all."""
    table = _table(file, quiet=True)
    _rewrite(file, table)
    added = [""] * (len(table.titles) - len(COLUMNS))
    with file.open("ab", buffering=0) as stream:
        size = stream.tell()
        for row in rows:
            try:
                rest = data = _line([*(as_text(row[title]) for title in COLUMNS), *added])
                while rest:
                    rest = rest[stream.write(rest) :]
            except BaseException:
                stream.truncate(size)
                raise
            size += len(data)


def revise(file: Path, kept: pd.DataFrame) -> Path | None:
    """Give the runs in the index of `kept` its cells. Move any others to the file returned."""
    titles, cells = _table(file, quiet=True)
    cells = cells.set_axis(pd.to_numeric(cells[0]))
    aside = None
    if len(kept) < len(cells):
        files = (file.with_name(f"set-aside-{number}.csv") for number in count(1))
        aside = next(free for free in files if not free.exists())
        _rewrite(aside, Table(titles, cells.drop(kept.index)))
    cells = cells[cells.index.isin(kept.index)]
    for title in kept:
        cells[titles.index(str(title))] = kept[title].map(as_text)
    _rewrite(file, Table(titles, cells))
    return aside


def put_in_order(file: Path) -> None:
    """Sort the rows by run, so that the file does not depend on which worker was quickest."""
    titles, cells = _table(file, quiet=True)
    if not (runs := pd.to_numeric(cells[0])).is_monotonic_increasing:
        _rewrite(file, Table(titles, cells.loc[runs.sort_values().index]))


def _rewrite(file: Path, table: Table) -> None:
    lines = map(_line, [table.titles, *table.cells.itertuples(index=False)])
    content = b"".join([codecs.BOM_UTF8, *lines])
    if not file.exists() or file.read_bytes() != content:
        write_whole(file, content)


def _line(cells: Any) -> bytes:
    csv.writer(text := StringIO(), lineterminator="\n").writerow(cells)
    return text.getvalue().encode()


def _table(file: Path, quiet: bool = False) -> Table:
    try:
        return _checked(_parsed(decoded(file.read_bytes()) if file.exists() else "", quiet))
    except (OSError, FileError) as error:
        raise FolderError(f"{file} cannot be read, and was left as it is: {error}") from None


def _parsed(text: str, quiet: bool) -> Table:
    text = text.removeprefix("\ufeff")
    delimiter = max(delimiters_for(text), key=text[:TITLES_LENGTH].count)
    whole, last = text, text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    titles = next(rows_of(text, delimiter), (0, list(COLUMNS)))[1]
    titles = [title.lower() if title.lower() in COLUMNS else title for title in titles]
    missing = [title for title in NEWER_COLUMNS if title not in titles]
    needed = len(COLUMNS) - len(missing)
    if last.strip(f' "{delimiter}') and _is_cut(fields_of(last, delimiter), titles, needed):
        whole = text.removesuffix(last)  # a crash cut it off, or it is being written just now
        if not quiet:
            note("The last line of the rows is not complete, so that run counts as not yet made.")
    shared: dict[str, str] = {}  # most cells repeat, and need be kept only once
    rows = {n: [shared.setdefault(f, f) for f in row] for n, row in rows_of(whole, delimiter)}
    if not rows:
        return Table(list(COLUMNS), pd.DataFrame(columns=range(len(COLUMNS)), dtype="str"))
    del rows[next(iter(rows))]
    width, titles = len(titles), titles + missing
    for title in COLUMNS:
        if titles.count(title) != 1:
            raise FileError(f"its first row must have the column {title!r} once")
    for line, row in rows.items():
        if len(row) < needed or any(row[width:]):
            raise FileError(f"line {line} has {len(row)} cells, under {width} titles")
        row[:] = (row + [""] * len(titles))[: len(titles)]
    cells = pd.DataFrame([*rows.values()], [*rows], range(len(titles)), dtype="str")
    added = [
        p
        for p, title in enumerate(titles)
        if title not in COLUMNS and (title or cells[p].ne("").any())
    ]
    order = [*map(titles.index, COLUMNS), *added]
    cells = cells[order].set_axis(range(len(order)), axis="columns")
    for place, kind in enumerate(COLUMNS.values()):
        if kind == "float64" and delimiter != ",":
            cells[place] = cells[place].str.replace(",", ".")
    return Table([titles[place] for place in order], cells)


def _is_cut(fields: list[str], titles: list[str], needed: int) -> bool:
    """Whether a line lacks some of our cells, or ends inside the last."""
    if len(fields) < needed or not any(fields[needed - 1 :]):
        return True
    return titles[len(fields) - 1 :][:1] == ["ran_in"] and fields[-1] not in PLACES


def _checked(table: Table) -> Table:
    for place, (title, kind) in enumerate(COLUMNS.items()):
        if rule := FORMS.get(title) or FORMS.get(kind):
            values, (form, wanted) = table.cells[place].drop_duplicates(), rule
            for line, value in values[~values.str.fullmatch(form, case=False)].items():
                raise FileError(f"on line {line}, {title} is {value!r}, not {wanted}")
    if len(again := table.cells[0][table.cells[0].duplicated()]):
        raise FileError(f"line {again.index[0]} lists run {again.iloc[0]} a second time")
    return table
