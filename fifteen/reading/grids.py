"""From rows of cells to boards. A board holds each tile once, and that says where one ends."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt, prod
from typing import NamedTuple

from fifteen._support.shapes import MAX_SIDE, Shape, check_tiles, checked_shape
from fifteen.errors import BoardError
from fifteen.reading.cells import Cell, tile_of
from fifteen.reading.rows import LineError, Row, Shapes, counts_up, filled
from fifteen.reading.words import completed, shapes_stated

MOST_EXTRAS = 4  # numbers, such as its length, after a numbered board on one line


class Grid(NamedTuple):
    """A board that has passed its check."""

    tiles: tuple[int, ...]
    shape: Shape


class Found(NamedTuple):
    """A board, and the rows that it was made of."""

    grid: Grid
    rows: Sequence[Row]
    blank_implied: bool  # no blank was written, so the last number stands for it


def boards_in(rows: list[Row], shapes: Shapes) -> list[Found]:
    """The boards in rows of one length. Numbering is dropped only if it cannot be tiles."""
    heading = rows[0].cells
    if str(heading[0]).isalpha() and counts_up(heading) and len(rows) > 1:
        below = {tile_of(cell) for row in rows[1:MAX_SIDE] for cell in row.cells}
        if {1, 2} <= below:  # A B C above numbers could pass for hex
            title = rows[0].remark  # of a last column, which may be the goal's
            rows = [
                r._replace(remark=f"{title}: {r.remark}") if title and r.remark else r
                for r in rows[1:]
            ]
    try:
        return _stacked(rows, shapes)
    except LineError as error:
        fault = error
    for bare in _without_numbering(rows, shapes):
        try:
            return _stacked(bare, shapes)
        except LineError as error:
            fault = error if error.line > fault.line + 1 and len(heading) <= MAX_SIDE else fault
    raise fault


def _without_numbering(rows: list[Row], shapes: Shapes) -> Iterator[list[Row]]:
    bodies = [rows]
    if len(rows) > 1 and not rows[0].label and counts_up(filled(rows[0])):
        bodies.append(rows[1:])
        yield rows[1:]
    for body in bodies:
        index, width = [row.cells[0] for row in body], len(body[0].cells) - 1
        numbers = [tile for tile in map(tile_of, index) if isinstance(tile, int)]
        rising = len(numbers) == len(body) > 1 and all(a < b for a, b in pairwise(numbers))
        if width and (counts_up(index) or (rising and width > 8)):
            bare = [r._replace(cells=r.cells[1:], label=r.label or str(r.cells[0])) for r in body]
            yield bare
            size = prod(shapes.required) if shapes.required else isqrt(width) ** 2
            is_larger = all({*map(tile_of, row.cells)} >= set(range(1, width)) for row in bare)
            if size > 8 and 0 < width - size <= MOST_EXTRAS and not is_larger:
                yield [row._replace(cells=row.cells[:size]) for row in bare]


def _stacked(rows: list[Row], shapes: Shapes) -> list[Found]:
    """One board, or several below each other, or one on each row: whichever fits best."""
    width = len(rows[0].cells)
    if width == 1:
        return [_board([rows[0]._replace(cells=[row.cells[0] for row in rows])], shapes)]
    sample = [[*map(tile_of, row.cells)] for row in rows[: 1 + 4 * MAX_SIDE**2 // width][:600]]
    largest = max((tile for row in sample for tile in row if isinstance(tile, int)), default=0)
    heights = dict.fromkeys([len(rows), 1, width, -(-largest // width)])
    possible = [h for h in heights if 0 < h <= len(sample) and (h > 1 or width > 3)] or [1]

    def sound_tiles(height: int) -> int:
        size = height * width
        parts = (sample[top : top + height] for top in range(0, len(sample), height))
        return sum(
            len({t for row in part for t in row if isinstance(t, str) or t <= size})
            for part in parts
        )

    height = max(possible, key=sound_tiles) if len(possible) > 1 else possible[0]
    found = [_board(rows[top : top + height], shapes) for top in range(0, len(rows), height)]
    if len(found[-1].rows) < height:
        raise LineError(rows[-1].line, f"this board has fewer than the {height} rows of the others")
    return found


def _board(rows: list[Row], shapes: Shapes) -> Found:
    width, faulty = len(rows[0].cells), rows[0]
    try:
        shape = checked_shape(_shape_of(rows, shapes))
        written = _numbers([cell for row in rows for cell in row.cells])
        implied = 0 not in written
        tiles = [0 if tile == len(written) else tile for tile in written] if implied else written
        if sorted(tiles) != list(range(len(tiles))) or len(tiles) != shape[0] * shape[1]:
            faulty = rows[_first_fault(tiles) // width]
            check_tiles(tiles, *shape)
    except BoardError as error:
        raise LineError(faulty.line, error) from None
    return Found(Grid(tuple(tiles), shape), rows, implied)


def _shape_of(rows: list[Row], shapes: Shapes) -> Shape:
    height, width = len(rows), len(rows[0].cells)
    if height > 1:
        if (required := shapes.required) and required != (height, width):
            raise BoardError(
                f"the board is written as {height}x{width}, not {required[0]}x{required[1]}"
            )
        return height, width
    words = rows[0].label + " " + rows[0].remark
    stated = (words != " " and shapes_stated(words)) or shapes.suggested
    suggested = [shape for sides in stated if (shape := completed(sides, width))]
    if shapes.required or len(set(suggested)) == 1:
        return shapes.required or suggested[0]
    if (isqrt(width) ** 2 == width > 1 and not suggested) or width > MAX_SIDE**2:
        return isqrt(width), -(-width // isqrt(width))
    sides = [side for side in range(2, MAX_SIDE + 1) if width % side == 0 and side < width]
    if not sides:
        raise BoardError(
            f"{width} cells cannot make a board" if width > 1 else "1 cell is no board"
        )
    choices = " or ".join(f"{side}x{width // side}" for side in sides[:6])
    hint = ", or write 0 for the blank" if isqrt(width + 1) ** 2 == width + 1 else ""
    raise BoardError(f"{width} cells in one row could be {choices}: give the shape{hint}")


def _numbers(cells: list[Cell]) -> list[int]:
    """Letters go on from 9, or else stand for 1, 2, 3… One letter alone is the blank."""
    tiles = [*map(tile_of, cells)]
    letters = [tile for tile in tiles if isinstance(tile, str)]
    numbers, first = {}, 10 if any(tile for tile in tiles if isinstance(tile, int)) else 1
    for letter in letters:
        is_alone = len(letters) == 1 and (letter.lower() != "a" or 0 not in tiles)
        if len(letter) > 1 or not (letter.isascii() or is_alone):
            raise BoardError(f"{letter[:20]!r} is not a tile")
        place = ord(letter.lower()[0]) - ord("a") + first
        numbers[letter] = 0 if is_alone or letter in "xX" else place
    return [numbers[tile] if isinstance(tile, str) else tile for tile in tiles]


def _first_fault(tiles: list[int]) -> int:
    seen: set[int] = set()
    for place, tile in enumerate(tiles):
        if tile in seen or tile >= len(tiles):
            return place
        seen.add(tile)
    return 0
