"""Build a pattern database: the backward search of `PatternDatabase`, many placings at a time.

Regions, not blanks. Moving the other tiles is free, so all that matters about the blank is the
region of empty cells that it is in. A *room* is a set of occupied cells with one such region.

A bitset of orders for each room. Which moves are possible depends on the room alone, so the search
moves all its orders at once. A move that keeps the order is an OR of two bitsets, 64 orders a step.

One array for two layers. Every move changes a tile's colour on a chessboard, so a room is only ever
in even layers or only in odd ones, and a layer cannot disturb itself while it writes the next.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, comb, factorial, perm
from typing import Any

import numpy as np
import psutil

from fifteen._support.progress import note, progress_bar
from fifteen._support.shapes import Shape
from fifteen.engine.indexing import (
    MOST_TILES,
    cell_ranks,
    jump_of,
    order_type,
    rank_of,
    reorderings,
)
from fifteen.engine.machine import Array, compiled, inlined, lowest_one, u
from fifteen.engine.partitions import Layout
from fifteen.engine.store import cache_folder
from fifteen.errors import OptionError

UNSEEN = 255
ENTRIES_IN_A_SLICE = 20_000_000
LARGE = 100_000_000  # bytes of memory, from which a build is announced
Advance = Callable[[int], object]


def build_tables(layout: Layout) -> Array:
    """The tables of all the groups, end to end."""
    cells = layout.shape[0] * layout.shape[1]
    sizes = [perm(cells, len(homes)) for homes in layout.homes]
    needs = _announce(layout, sizes)
    try:
        tables = np.empty(sum(sizes), np.uint8)
        parts = np.split(tables, np.cumsum(sizes[:-1], dtype=np.int64))
        title = f"Building {layout.title}"
        with progress_bar(title, len(tables), " entries", unit_scale=True) as bar:
            for homes, table in zip(layout.homes, parts, strict=True):
                build_table(layout.shape, homes, layout.blank, table, bar.update)
    except MemoryError:
        raise OptionError(f"{needs}, and there is not enough: use smaller groups") from None
    return tables


def _announce(layout: Layout, sizes: list[int]) -> str:
    """Say what a large build will take, or refuse it before the system has to kill it."""
    tiles = max(map(len, layout.homes))
    reordering = (
        tiles * min(tiles, 2 * layout.shape[1]) * factorial(tiles) * order_type(tiles).itemsize
    )
    # Beside the tables there is first one being built, with its bitsets, and then their saved copy.
    memory = sum(sizes) + max(1.5 * max(sizes), sum(sizes)) + 2 * reordering
    disk = f"the tables for {layout.title} tiles need {_size(sum(sizes))} of disk"
    needs = f"{disk}, and about {_size(memory)} of memory to build"
    free = psutil.virtual_memory().available
    if memory > free or tiles > MOST_TILES:
        raise OptionError(f"{needs}, but {_size(free)} is free: use smaller groups")
    if memory > LARGE:
        note(f"Building once, in {cache_folder()}: {needs}.")
    return needs


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e8 else f"{ceil(count / 1e6)} MB"


@inlined
def _neighbours(cells: int, box: tuple[int, int, int]) -> int:
    cols, whole, left_edge = box
    sideways = cells << 1 & ~left_edge | (cells & ~left_edge) >> 1
    return (cells << cols | cells >> cols | sideways) & whole


@partial(compiled, allocates=True)
def _find_rooms(tiles: int, box: tuple[int, int, int], room_at: Array) -> Array:
    """Each room's (cells, region). This also fills in the room of each set of cells and blank."""
    rooms: list[tuple[int, int]] = []
    cells = (1 << tiles) - 1
    for rank in range(len(room_at)):
        empty = ~cells & box[1]
        while empty:
            region = empty & -empty
            while _neighbours(region, box) & empty & ~region:
                region |= _neighbours(region, box) & empty
            for blank in range(room_at.shape[1]):
                if region >> blank & 1:
                    room_at[rank, blank] = len(rooms)
            rooms.append((cells, region))
            empty &= ~region
        carried = cells + (cells & -cells)  # on to the next number with as many ones
        cells = carried | (cells ^ carried) >> lowest_one(cells) + 2
    return np.array(rooms)


@compiled
def _expand(
    layer: Array, depth: int, table: Array, arriving: Array, seen: Array, touched: Array,
    orders: Array, tiles: int, box: tuple[int, int, int],
    rooms: Array, room_at: Array, ranks: Array, reorder: Array, row_of: Array,
) -> int:  # fmt: skip
    """Take the orders that have arrived in these rooms one move further. Count the new entries."""
    entered = 0
    for room in layer:
        cells, region = rooms[room, 0], rooms[room, 1]
        fresh, old, count = arriving[room], seen[room], u(0)
        for word in range(len(fresh)):
            bits = fresh[word] = fresh[word] & ~old[word]
            old[word] |= bits
            while bits:
                orders[count] = u(64 * word) + lowest_one(bits)
                count += u(1)
                bits &= bits - u(1)
        if not count:
            continue
        row = table[rank_of(cells, tiles, ranks)]
        for place in range(count):
            known = row[orders[u(place)]]  # from another region, if it is known at all
            row[orders[u(place)]] = min(known, depth)
            entered += known == UNSEEN
        sources = cells
        while sources:
            source = sources & -sources
            sources ^= source
            targets = _neighbours(source, box) & region
            while targets:
                target = targets & -targets
                targets ^= target
                others = cells ^ source
                next_room = room_at[rank_of(others | target, tiles, ranks), lowest_one(source)]
                touched[next_room], onward = True, arriving[next_room]
                reordering = row_of[jump_of(others, source, target)]
                if reordering:
                    moved = reorder[reordering]
                    for place in range(count):
                        order = u(moved[orders[u(place)]])
                        onward[order >> u(6)] |= u(1) << (order & u(63))
                else:
                    for word in range(len(fresh)):
                        onward[word] |= fresh[word]
        fresh[:] = 0
    return entered


def build_table(
    shape: Shape, homes: Sequence[int], blank: int, table: Array, advance: Advance
) -> None:
    """Fill the table for these homes, in rising order. `advance` hears of the entries made."""
    rows = _search_backwards(shape, homes, blank, advance)
    # The build wants a row for each set of cells, and the search a row for each order.
    by_order = table.reshape(rows.T.shape)
    for begin in range(0, len(rows), 256):
        by_order[:, begin : begin + 256] = rows[begin : begin + 256].T


def _search_backwards(shape: Shape, homes: Sequence[int], blank: int, advance: Advance) -> Array:
    tiles, cols, cells = len(homes), shape[1], shape[0] * shape[1]
    box = cols, (1 << cells) - 1, sum(1 << cell for cell in range(0, cells, cols))
    rows = np.full((comb(cells, tiles), factorial(tiles)), UNSEEN, np.uint8)
    room_at = np.zeros((len(rows), cells), np.uint32)
    rooms = _find_rooms(tiles, box, room_at)
    arriving, seen = np.zeros((2, len(rooms), -(-rows.shape[1] // 64)), np.uint64)
    touched = (rooms[:, 0] == sum(1 << home for home in homes)) & (rooms[:, 1] >> blank & 1 == 1)
    arriving[touched, 0] = 1  # at home, the tiles are in the first of all orders
    orders: Array = np.zeros(rows.shape[1], order_type(tiles))
    work = rows, arriving, seen, touched, orders
    plan: tuple[Any, ...] = tiles, box, rooms, room_at, cell_ranks(), *reorderings(tiles, cols)
    depth, step = 0, 1 + ENTRIES_IN_A_SLICE // rows.shape[1]
    while len(layer := np.flatnonzero(touched)):
        touched[:] = False
        for begin in range(0, len(layer), step):
            advance(_expand(layer[begin : begin + step], depth, *work, *plan))
        depth += 1
    return rows
