"""The file of rows, as we write it and as it comes back from a spreadsheet."""

import codecs
import csv
from collections.abc import Callable, Iterable
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any, cast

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
    "expanded": "int64", "generated": "int64", "reparented": "Int64", "peak_frontier": "Int64",
    "seconds": "float64", "cost": "float64", "reopened": "Int64", "weight": "float64",
    "ties": "str", "reparent": "boolean", "reopen": "boolean", "reflect": "boolean",
    "prune": "boolean", "problem": "str", "scramble": "Int64", "bucket": "Int64",
    "optimal_cost": "float64", "board_set": "str", "ran_in": "str",
}  # fmt: skip
SEARCH = ["algorithm", "heuristic", "options"]
PLACES = ("engine", "python")
TITLES_LENGTH = 200  # letters, roughly
ROUNDING = 1e-9  # of a number that a spreadsheet has saved, as a share of it
DECIMAL = r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?"
#: What a cell of each kind, or column, must be, and the same in words.
FORMS = {
    "int64": (r"[0-9]{1,18}(\.0*)?", "a whole number, written in full"),
    "Int64": (r"([0-9]{1,18}(\.0*)?)?", "a whole number"),
    "float64": (rf"(-?{DECIMAL}|-?inf)?", "a number"),
    "seconds": (DECIMAL, "a finite number from 0 up"),
    "status": (r"(?-i:solved|unsolvable|limit)", "solved, unsolvable or limit"),
    "ran_in": (r"(?-i:engine|python)", "engine or python"),
    "bool": (r"true|false", "True or False"),
    "boolean": (r"(true|false)?", "True or False"),
}
#: The rows as text, by their line. Our columns come first, and then any that the user has added.
Cells = pd.DataFrame


def as_text(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula. `typed` takes it off."""
    return f"'{value}" if isinstance(value, str) and value.startswith((*"=+-@\t\r'",)) else value


def keys_of(runs: pd.DataFrame) -> pd.Series:
    """For each row, the `key` of its case."""
    return runs["problem"].where(runs["problem"] != "", runs["board"] + "|" + runs["goal"])


def read(file: Path, migrated: Callable[[Cells], Cells] = lambda cells: cells) -> Cells:
    """The cells of a file, checked."""
    try:
        text = decoded(file.read_bytes()).removeprefix("\ufeff") if file.exists() else ""
        delimiter = max(delimiters_for(text), key=text[:TITLES_LENGTH].count)
        cells = _parsed(text, delimiter)
        return _checked(migrated(cells), has_decimal_commas=delimiter != ",")
    except (OSError, FileError) as error:
        raise FolderError(f"{file} cannot be read, and was left as it is: {error}") from None


def typed(cells: Cells) -> pd.DataFrame:
    """The rows with each column in its own type."""
    runs = cells.copy()
    for title, kind in COLUMNS.items():
        if kind == "str":
            runs[title] = runs[title].str.removeprefix("'")
        elif kind == "float64":
            runs[title] = runs[title].replace("", "nan").map(float).astype(float)
        elif kind.startswith("bool"):
            truths = runs[title].str.lower().map({"true": True, "false": False})
            runs[title] = truths.astype(cast(Any, kind))
        else:
            runs[title] = pd.to_numeric(runs[title]).astype(cast(Any, kind))
    return runs


def write(file: Path, cells: Cells) -> None:
    """Save the cells in our own form."""
    lines = map(_line, [cells.columns, *cells.itertuples(index=False, name=None)])
    content = b"".join([codecs.BOM_UTF8, *lines])
    if not file.exists() or file.read_bytes() != content:
        write_whole(file, content)


def set_aside(file: Path, cells: Cells) -> Path:
    """Save these cells in a new file beside this one."""
    files = (file.with_name(f"set-aside-{number}.csv") for number in count(1))
    write(aside := next(free for free in files if not free.exists()), cells)
    return aside


def append(file: Path, rows: Iterable[Row]) -> None:
    """Add each row, as it comes, to a file that we wrote. A row is there whole, or not at all."""
    with file.open(encoding="utf-8-sig", newline="") as lines:
        added = [""] * (len(next(csv.reader(lines))) - len(COLUMNS))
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


def put_in_order(file: Path) -> None:
    """Sort the rows by run, so that the file does not depend on which worker was quickest."""
    write(file, read(file).sort_values("run", key=pd.to_numeric))


def require(cells: Cells, titles: Iterable[str]) -> None:
    """Refuse cells that lack one of these columns, or have it twice."""
    for title in titles:
        if list(cells.columns).count(title) != 1:
            raise FileError(f"its first row must have the column {title!r} once")


def _line(cells: Any) -> bytes:
    csv.writer(text := StringIO(), lineterminator="\n").writerow(cells)
    return text.getvalue().encode()


def _parsed(text: str, delimiter: str) -> Cells:
    last = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    titles = next(rows_of(text, delimiter), (0, list(COLUMNS)))[1]
    titles = [title.lower() if title.lower() in COLUMNS else title for title in titles]
    needed, width = len(COLUMNS.keys() & titles), len(titles)
    if last.strip(f' "{delimiter}') and _is_cut(fields_of(last, delimiter), titles, needed):
        text = text.removesuffix(last)  # a crash cut it off, or it is being written just now
        note("The last line of the rows is not complete, so that run counts as not yet made.")
    shared: dict[str, str] = {}  # most cells repeat, and need be kept only once
    rows = {n: [shared.setdefault(f, f) for f in row] for n, row in rows_of(text, delimiter)}
    if not rows or text == last:  # even the titles may have been cut off
        return pd.DataFrame(columns=list(COLUMNS), dtype="str")
    del rows[next(iter(rows))]
    for line, row in rows.items():
        if len(row) < needed or any(row[width:]):
            raise FileError(f"line {line} has {len(row)} cells, under {width} titles")
        row[:] = (row + [""] * width)[:width]
    return pd.DataFrame([*rows.values()], [*rows], titles, dtype="str")


def _is_cut(fields: list[str], titles: list[str], needed: int) -> bool:
    """Whether a line lacks some of our cells, or ends inside the last."""
    if len(fields) < needed or not any(fields[needed - 1 :]):
        return True
    return titles[len(fields) - 1 :][:1] == ["ran_in"] and fields[-1] not in PLACES


def _checked(cells: Cells, has_decimal_commas: bool) -> Cells:
    require(cells, COLUMNS)
    is_used = (cells.columns != "") | cells.ne("").any().to_numpy()
    is_added = is_used & ~cells.columns.isin(COLUMNS)
    cells = pd.concat([cells[list(COLUMNS)], cells.loc[:, is_added]], axis="columns")
    for title, kind in COLUMNS.items():
        if kind == "float64" and has_decimal_commas:
            cells[title] = cells[title].str.replace(",", ".")
        if rule := FORMS.get(title) or FORMS.get(kind):
            values, (form, wanted) = cells[title].drop_duplicates(), rule
            for line, value in values[~values.str.fullmatch(form, case=False)].items():
                raise FileError(f"on line {line}, {title} is {value!r}, not {wanted}")
    for line in cells.index[cells["status"].eq("solved") & cells["cost"].eq("")]:
        raise FileError(f"on line {line}, the run is solved, but its cost or length is empty")
    if len(again := cells["run"][cells["run"].duplicated()]):
        raise FileError(f"line {again.index[0]} lists run {again.iloc[0]} a second time")
    return cells
