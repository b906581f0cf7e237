"""The shapes, tiles and named goals that a board can have. `Board` and the reader share them."""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import Any

from fifteen.errors import BoardError

Shape = tuple[int, int]
MAX_SIDE = 128
GOAL_NAMES = ("blank-last", "blank-first", "snail")


def checked_shape(shape: Any) -> Shape:
    """The shape as (rows, columns), if a board can have it."""
    try:
        rows, cols = map(operator.index, shape)
    except (TypeError, ValueError):
        raise BoardError(f"a shape is (rows, columns), such as (3, 3), not {shape!r}") from None
    if not (2 <= rows <= MAX_SIDE and 2 <= cols <= MAX_SIDE):
        raise BoardError(f"a board is from 2x2 to {MAX_SIDE}x{MAX_SIDE}, not {rows}x{cols}")
    return rows, cols


def check_tiles(tiles: Sequence[int], rows: int, cols: int) -> None:
    """Refuse anything but each tile once, and one blank."""
    size = rows * cols
    if len(tiles) != size:
        raise BoardError(f"a {rows}x{cols} board has {size} cells, not {len(tiles)}")
    if sorted(tiles) == list(range(size)):
        return
    counts = Counter(tiles)
    extra = next(tile for tile in tiles if counts[tile] > 1 or not 0 <= tile < size)
    missing = next(tile for tile in range(size) if tile not in counts)
    times = "twice" if counts[extra] == 2 else f"{counts[extra]} times"
    fault = f"appears {times}" if 0 <= extra < size else f"is not a tile of a {rows}x{cols} board"
    raise BoardError(f"{extra or 'the blank'} {fault} and {missing or 'the blank'} is missing")


def goal_tiles(name: str, rows: int, cols: int) -> list[int]:
    """The tiles of one of `GOAL_NAMES`, row by row."""
    size = rows * cols
    if name == "blank-first":
        return list(range(size))
    order = _spiral(rows, cols) if name == "snail" else range(size)
    tile_at = {cell: (place + 1) % size for place, cell in enumerate(order)}
    return [tile_at[cell] for cell in range(size)]


def _spiral(rows: int, cols: int) -> list[int]:
    """The cells in clockwise order, from the top left corner inwards."""
    grid = [tuple(range(row * cols, (row + 1) * cols)) for row in range(rows)]
    order: list[int] = []
    while grid:
        order += grid[0]
        grid = list(zip(*grid[1:], strict=True))[::-1]  # turn the rest a quarter to the left
    return order
