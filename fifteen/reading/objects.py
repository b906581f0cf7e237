"""Python's values, and so JSON's too: lists, arrays, dictionaries and DataFrames."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, cast

from fifteen._support.shapes import Shape
from fifteen.errors import BoardError
from fifteen.reading.cells import cell_of, is_cell
from fifteen.reading.grids import boards_in
from fifteen.reading.records import BY_NAME, looks_like_board, read_record
from fifteen.reading.rows import LineError, Row, by_width, ragged_error
from fifteen.reading.sheet import Sheet, Written
from fifteen.reading.text import MAX_NESTING, read_text
from fifteen.reading.words import (
    NAME_WORDS,
    Sides,
    is_board_title,
    is_goal_label,
    mentions_goal,
    shape_words,
)

MAX_ITEMS = 2_000_000


class PathError(BoardError):
    """A fault inside a value, with the keys and the places that lead to it."""

    def __init__(self, step: str, error: BoardError) -> None:
        super().__init__(str(error))
        self.path: str = step + getattr(error, "path", "")
        self.line: int = getattr(error, "line", 0)


def read_value(
    value: Any, key: str, shape: Shape | None, suggested: list[Sides], depth: int = 0
) -> list[Written]:
    """The boards in a value, which stands under a key or in a column."""
    sheet = Sheet(shape)
    sheet.suggested = suggested
    try:
        read_object(value, sheet, depth + 1)
        return sheet.finish()
    except BoardError as error:
        raise PathError(f".{key}", error) from None


def read_object(value: Any, sheet: Sheet, depth: int = 0) -> None:
    """Put every board in the value on the sheet."""
    if depth > MAX_NESTING:
        raise BoardError(f"the data is nested more than {MAX_NESTING} deep")
    if isinstance(value, str) or (depth and isinstance(value, int) and looks_like_board(value)):
        read_text(str(value), sheet)
    elif isinstance(value, Mapping):
        sheet.boards += _from_mapping(value, sheet, depth)
    elif hasattr(value, "columns") and hasattr(value, "itertuples"):
        _read_frame(value, sheet, depth)
    elif hasattr(value, "grid") and isinstance(value, tuple):  # a Board
        _read_rows(cast(Any, value).grid(), sheet)
    else:
        _read_list(_items(value), sheet, depth)


def _read_list(items: list[Any], sheet: Sheet, depth: int) -> None:
    if all(map(_is_one_cell, items)):
        _read_rows([items], sheet)
        return
    if all(isinstance(item, str) for item in items):
        read_text("\n".join(items), sheet)
        return
    items = [_items(item) if _is_list(item) else item for item in items]
    if all(isinstance(item, list) and all(map(_is_one_cell, item)) for item in items):
        _read_rows(items, sheet)
        return
    for place, item in enumerate(items):
        try:
            if not (isinstance(item, int) and len(items) == 2 and not place):  # (number, board)
                read_object(item, sheet, depth + 1)
        except BoardError as error:
            raise PathError(f"[{place}]", error) from None


def _read_rows(values: list[list[Any]], sheet: Sheet) -> None:
    rows = []
    for line, row in enumerate(values, 1):
        is_labelled = row and isinstance(row[0], str) and not is_cell(row[0].strip() or "_")
        label = row[0] if is_labelled else ""
        try:
            rows.append(Row(line, [*map(cell_of, row[1:] if label else row)], label))
        except BoardError as error:
            raise LineError(line, error) from None
    rows = [row for row in rows if row.cells]
    for run in by_width(rows):
        try:
            for found in boards_in(run, sheet.shapes):
                sheet.add_board(found)
        except LineError as error:
            raise ragged_error(rows) or error from None


def _read_frame(frame: Any, sheet: Sheet, depth: int) -> None:
    rows = [[_plain(value) for value in row] for row in frame.itertuples(index=False)]
    if not any(looks_like_board(value) or _is_list(value) for row in rows[:99] for value in row):
        _read_rows(rows, sheet)
        return
    for place, row in enumerate(rows):
        try:
            fields = dict(zip(map(str, frame.columns), row, strict=True))
            sheet.boards += _from_record(fields, sheet, depth)
        except BoardError as error:
            raise PathError(f"[{place}]", error) from None


def _from_mapping(table: Mapping[Any, Any], sheet: Sheet, depth: int) -> list[Written]:
    """A record with a key such as "tiles"; or else boards by name, with a goal for them all."""
    fields = {str(key): _plain(value) for key, value in table.items()}
    if _is_record(fields):
        return _from_record(fields, sheet, depth)
    shared = {key: value for key, value in fields.items() if _is_setting(key, value)}
    entries = []
    for key, value in fields.items():
        if key not in shared and (looks_like_board(value) or not _is_one_cell(value)):
            record = {"name": fields.get("name", key), **shared, BY_NAME: value}
            entries += _from_record(record, sheet, depth, path=key)
    if shared and not entries:
        return _from_record(shared, sheet, depth)
    return entries


def _is_record(fields: dict[str, Any]) -> bool:
    holders = [
        key
        for key, value in fields.items()
        if looks_like_board(value) and not _is_setting(key, value)
    ]
    if any(map(is_board_title, fields)):
        return sum(map(is_board_title, holders)) < 2  # or else "board 1" and "board 2" are names
    others = fields.keys() - holders
    return len(holders) == 1 and any(key.lower() in NAME_WORDS for key in others)


def _is_setting(key: str, value: Any) -> bool:
    is_size = bool(shape_words(key)) and not looks_like_board(value)
    return is_size or is_goal_label(key) or mentions_goal(key)


def _from_record(fields: dict[str, Any], sheet: Sheet, depth: int, path: str = "") -> list[Written]:
    def read(value: Any, key: str, shape: Shape | None, suggested: list[Sides]) -> list[Written]:
        return read_value(value, path if path and key == BY_NAME else key, shape, suggested, depth)

    flat = []
    for key, value in fields.items():  # settings may stand a level down: {"options": {"goal": …}}
        if value is None and is_board_title(key):
            raise BoardError(f"{key} is empty")
        if isinstance(value, Mapping) and not is_board_title(key) and not _is_setting(key, value):
            flat += [(str(k), v) for k, v in value.items() if _is_setting(str(k), v)]
        else:
            flat.append((key, value))
    return read_record(flat, read, sheet)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _is_list(value: Any) -> bool:
    is_board = hasattr(value, "grid") or hasattr(value, "columns")
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping) and not is_board


def _is_one_cell(value: Any) -> bool:
    if isinstance(value, str):
        return len(value.strip()) < 3 or value.isalpha() or value == "N/A"
    return not isinstance(value, Iterable)


def _items(value: Any) -> list[Any]:
    value = _plain(value)
    if not _is_list(value) or isinstance(value, Set | bytes):
        raise BoardError(
            f"a board cannot be read from {type(value).__name__}: give text, or a list"
        )
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise BoardError(f"the list is longer than the limit of {MAX_ITEMS:,} items")
    return items
