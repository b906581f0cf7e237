"""Settle what kind of input there is: an object, JSON, a table or free text. Then read it once."""

import ast
import json
import re
import unicodedata
import warnings
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any

from fifteen._support.files import check_size, decoded, read_bytes
from fifteen.errors import BoardError, FileError
from fifteen.notation.grids import PlacedError
from fifteen.notation.objects import read_object
from fifteen.notation.tables import find_table, read_table
from fifteen.notation.text import Tiles, Written, read_text
from fifteen.notation.words import UNKNOWN, Sides, is_statement, read_shape

MAX_LITERAL = 1_000_000  # Python's own parser needs a lot of memory for more
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x1a\ufeff\u200b-\u200f\u2060]|^```\\w*(?=\r?$)", re.M)
LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")
#: Brackets around numbers alone are free text. These have keys or strings, or a number a line.
DATA = re.compile(r"""\s*(?:\[[\s\[(\d,]*["']|[\[\s]*\{\s*["']|\[[\[\s]*\d+,\r?\n)""")
SIGN_AS_BLANK = re.compile(r"(?m)(?:^|[\d/])[ ,;\t]*[#%][\d ,;\t/]*\r?$")
BETWEEN_VALUES = re.compile(r"(?:[\s,]|(?:#|//).*)*+(?=.)")


def read_all(
    source: Any, shape: Any = None, origin: str = "", encoding: str | None = None
) -> list[Written]:
    """Every board in the source, in order. `origin` is what error messages call it."""
    sides, text = UNKNOWN if shape is None else read_shape(shape), ""
    try:
        if isinstance(source, PathLike):
            origin, source = str(source), _content(Path(source))
        if isinstance(source, str | bytes):
            boards = _read_any_text(text := _plain_text(source, encoding), sides)
        else:
            boards = read_object(source, sides)
        if not boards:
            raise BoardError("no board was found: write one like 1 2 3/4 5 6/7 8 0")
    except (BoardError, FileError) as error:
        raise BoardError(_placed(PlacedError(error), origin, text)) from None
    return boards


def _placed(fault: PlacedError, origin: str, text: str) -> str:
    """A message that begins with the file, and the line or the keys."""
    cause = str(fault)
    if SIGN_AS_BLANK.search(text[:MAX_LITERAL]):
        cause += "; # and % begin a comment, so write the blank as 0"
    has_line = fault.line and not fault.path and (origin or "\n" in text.strip())
    line = f"line {fault.line}" if has_line and not cause.startswith("line ") else ""
    where = ", ".join(filter(None, [origin, fault.path.lstrip("."), line]))
    joint = ", " if cause.startswith(("row ", "line ")) else ": "
    return f"{where}{joint}{cause}" if where else cause


def read_one(source: Any, shape: Any = None) -> Tiles:
    """Exactly one board."""
    boards = read_all(source, shape)
    if len(boards) > 1:
        raise BoardError(f"there are {len(boards)} boards here, not one: use notation.read_boards")
    if boards[0].goal:
        raise BoardError("there is a goal here as well as a board: give the two separately")
    return boards[0].board


def _content(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return read_bytes(stream)
    except OSError as error:
        raise FileError(error.strerror) from None


def _plain_text(content: str | bytes, encoding: str | None) -> str:
    """The text, with full-width digits, odd spaces and the like made plain."""
    check_size(content)
    text = content if isinstance(content, str) else decoded(content, encoding)
    if "\0" in text:
        raise BoardError("this is binary data, not text")
    return unicodedata.normalize("NFKC", LINE_ENDS.sub("\n", INVISIBLE.sub("", text)))


def _read_any_text(text: str, sides: Sides) -> list[Written]:
    first = BETWEEN_VALUES.match(text)
    if first and DATA.match(text, first.end()):
        if is_statement(first[0]):
            raise BoardError("a goal or a shape is in a comment: in JSON, give it a key")
        return read_object(_data(text), sides)
    if table := find_table(text):
        return read_table(text, *table, sides)
    return read_text(text, sides)


def _data(text: str) -> Any:
    """The value of JSON, of JSON on each line, or of the same as Python writes it."""
    is_python = re.match(r"""[^"]*'""", text) or re.search(r"\bNone\b|,\s*[\]}]|^\W*\(", text)
    decoder, values, end = json.JSONDecoder(object_pairs_hook=_without_repeats), [], 0
    try:
        while gap := BETWEEN_VALUES.match(text, end):
            value, end = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        if is_python and len(text) <= MAX_LITERAL:
            return _literal(text)
        raise PlacedError(f"this is not valid JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        raise BoardError("the data is nested too deep") from None
    except ValueError as error:  # a number of thousands of digits, or a repeated key
        raise BoardError(str(error)[:100]) from None
    return values[0] if len(values) == 1 else values


def _without_repeats(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(key for key, count in Counter(keys).items() if count > 1)
        raise BoardError(f"the key {repeated!r} appears twice")
    return table


def _literal(text: str) -> Any:
    listed = re.sub(r"(?<=[\]}])(?=\r?\n[\[{])", ",", text.strip())  # a value on each line
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"[{listed}\n]", mode="eval")
        for table in (node for node in ast.walk(tree) if isinstance(node, ast.Dict)):
            _without_repeats([(ast.unparse(key), None) for key in table.keys if key])
        values = ast.literal_eval(tree)
    except BoardError:
        raise
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", 1)
        raise PlacedError("this is neither JSON nor plain data", line) from None
    return values[0] if len(values) == 1 else values
