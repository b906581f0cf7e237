"""The rows of a table, as a spreadsheet or a person saves one."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from fifteen.errors import FileError

DELIMITERS = "\t;|,"
STATED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n')  # Excel's first line
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def lines_of(text: str) -> Iterator[str]:
    """Each line with its end, whichever kind that is, without a copy of them all."""
    return (line[0] for line in LINE.finditer(text))


def delimiters_for(text: str) -> str:
    """The delimiter that the text states, or else all the usual ones."""
    stated = STATED_DELIMITER.match(text)
    return stated[1] if stated else DELIMITERS


def fields_of(line: str, delimiter: str) -> list[str]:
    """One line by itself, for choosing a delimiter."""
    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [field.strip() for field in fields]


def rows_of(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number of the line on which it begins."""
    # Where a quote is never closed, this last line ends up inside the field.
    lines = chain(lines_of(text), ["\0"])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            if fields and "\0" in fields[-1] and fields != ["\0"]:
                raise FileError(f"the quote on line {line} is never closed")
            is_stated = line == 1 and STATED_DELIMITER.match(text)
            if "".join(fields).strip(" \t\0") and not is_stated:
                yield line, [field.strip() for field in fields]
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(f"line {line} has a field that is too long, or an open quote") from None
