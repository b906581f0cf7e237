"""Python's values, and so JSON's too: lists, arrays, dictionaries and DataFrames."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from typing import Any

from fifteen.errors import BoardError
from fifteen.notation.grids import BLANK, PlacedError, grids_in
from fifteen.notation.lines import Row
from fifteen.notation.records import Field, has_tiles, is_setting, read_record
from fifteen.notation.text import MAX_NESTING, Page, Written, read_text
from fifteen.notation.words import Sides, is_board_title

MAX_ITEMS = 2_000_000


def read_object(value: Any, sides: Sides, depth: int = 0) -> list[Written]:
    """Every board in the value."""
    if depth > MAX_NESTING:
        raise BoardError(f"the data is nested more than {MAX_NESTING} deep")

    def read(field: Field, sides: Sides) -> list[Written]:
        key, item = field
        try:
            return read_object(item, sides, depth + 1)
        except BoardError as error:
            raise PlacedError(error, path=key if key.startswith("[") else f".{key}") from None

    if isinstance(value, str) or (depth and isinstance(value, int)):
        return read_text(str(value), sides)
    if isinstance(value, Mapping):
        return read_record(_fields(value), read, sides)
    items = _items(value)
    if all(map(_is_cell, items)):
        return _read_rows([items], sides)
    if all(isinstance(item, str) for item in items):
        return read_text("\n".join(items), sides)
    if any(map(_is_cell, items)):  # such as ("easy", board)
        return read_record([("", item) for item in items], read, sides)
    items = [_items(item) if _is_list(item) else item for item in items]
    if all(isinstance(item, list) and all(map(_is_cell, item)) for item in items):
        return _read_rows(items, sides)
    found = (read((f"[{place}]", item), sides) for place, item in enumerate(items))
    return Page(sides).read(chain.from_iterable(found))


def _fields(table: Mapping[Any, Any]) -> list[Field]:
    fields = []
    for key, value in table.items():
        title = str(key)
        if value is None and is_board_title(title):
            raise BoardError(f"{title} is empty")
        if isinstance(value, Mapping) and not is_board_title(title) and not is_setting(title):
            settings = [(str(key), inner) for key, inner in value.items() if is_setting(str(key))]
            if not has_tiles([inner for key, inner in value.items() if not is_setting(str(key))]):
                fields += settings  # as in {"options": {"goal": …}}
                continue
        fields.append((title, value.tolist() if hasattr(value, "tolist") else value))
    return fields


def _read_rows(values: list[list[Any]], sides: Sides) -> list[Written]:
    rows = [Row(0, [_cell(item) for item in items]) for items in values if items]
    for row in rows:
        if len(row.cells[0]) > 1 and row.cells[0].isalpha() and not BLANK.fullmatch(row.cells[0]):
            row.label = row.cells.pop(0)
    return Page(sides).read(grids_in(rows) if rows else [])


def _cell(item: Any) -> str:
    if item is None or type(item).__name__ == "NAType":
        return "_"
    return str(item).strip() or "_"


def _is_cell(value: Any) -> bool:
    if isinstance(value, str):
        return len(value.strip()) < 3 or value.isalpha() or value == "N/A"
    return not isinstance(value, Iterable)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping | Set | bytes)


def _items(value: Any) -> list[Any]:
    if hasattr(value, "itertuples"):  # a DataFrame is a grid, or else a record in each row
        records = value.to_dict("records")
        has_boards = any(has_tiles(item) for record in records[:99] for item in record.values())
        return records if has_boards else [list(row) for row in value.itertuples(index=False)]
    if isinstance(value, tuple) and hasattr(value, "grid"):  # a Board
        return list(value.grid())
    value = value.tolist() if hasattr(value, "tolist") else value
    if not _is_list(value):
        kind = type(value).__name__
        raise BoardError(f"a board cannot be read from {kind}: give text, or a list")
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise BoardError(f"the list is longer than the limit of {MAX_ITEMS:,} items")
    return items
