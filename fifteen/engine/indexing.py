"""Where a placing of k tiles on a board of n cells is kept in its table.

The address has two parts: *which* cells the tiles occupy, and their *order* when the board is read
row by row. It is rank(order) × C(n, k) + rank(cells), so no byte is wasted.

A horizontal move keeps the order. A vertical one carries a tile past less than a row of others, and
a small table knows the result. The order comes first in the address because most moves keep it: a
child's entry then lies close to its parent's, in memory that the processor has just visited.
"""

from functools import cache
from itertools import permutations
from math import comb, factorial

import numpy as np

from fifteen.engine.machine import Array, count_ones, inlined, u
from fifteen.heuristics.partitions import MOST_CELLS

MOST_TILES = 12  # in a group: the rank of an order has 32 bits
LOW_BITS = 10
LOW_SETS, HIGH_SETS = 1 << LOW_BITS, 1 << MOST_CELLS - LOW_BITS


@cache
def cell_ranks() -> Array:
    """The two parts of the rank of a set of cells among those of its size: see `rank_of`."""
    low_sizes, low = np.bitwise_count(np.arange(LOW_SETS)), np.zeros(LOW_SETS, np.int64)
    for size in range(LOW_BITS + 1):
        low[low_sizes == size] = np.arange(comb(LOW_BITS, size))
    high_sizes, parts = np.bitwise_count(np.arange(HIGH_SETS)).astype(np.int64), [low]
    for size in range(MOST_TILES + 1):
        ways = np.array([comb(LOW_BITS, size - n) if n <= size else 0 for n in range(MOST_CELLS)])
        parts.append(np.cumsum(ways[high_sizes]) - ways[high_sizes])
    return np.concatenate(parts).astype(np.uint32)


@inlined
def rank_of(cells: int, size: int, ranks: Array) -> int:
    """How many sets of this size are smaller numbers. One table of them all would fit no cache."""
    high = u(LOW_SETS) + u(size) * u(HIGH_SETS) + (u(cells) >> u(LOW_BITS))
    rank: int = u(ranks[high]) + u(ranks[u(cells) & u(LOW_SETS - 1)])
    return rank


@inlined
def jump_of(others: int, source: int, target: int) -> int:
    """16i + j, for a move between two bits that makes the i-th tile of its group the j-th."""
    i, j = count_ones(u(others) & u(source) - u(1)), count_ones(u(others) & u(target) - u(1))
    jump: int = u(16) * i + j
    return jump


@cache
def reorderings(tiles: int, cols: int) -> tuple[Array, Array]:
    """A table of each order's new rank, and for each jump its row there. Row 0 changes nothing."""
    orders = np.fromiter(permutations(range(tiles)), (np.uint8, (tiles,)), factorial(tiles))
    digits = tiles ** np.arange(tiles)[::-1]
    keys = orders @ digits  # ascending, so a search among them finds an order's rank
    jumps = [(0, 0), *((i, j) for i, j in permutations(range(tiles), 2) if abs(i - j) < cols)]
    table, row_of = np.empty((len(jumps), len(orders)), order_type(tiles)), np.zeros(256, np.uint64)
    for row, (i, j) in enumerate(jumps):
        places = list(range(tiles))
        places.insert(j, places.pop(i))
        table[row], row_of[16 * i + j] = np.searchsorted(keys, orders[:, places] @ digits), row
    return table, row_of


def order_type(tiles: int) -> np.dtype[np.unsignedinteger]:
    """The smallest number that holds the rank of an order."""
    return np.dtype(np.uint16 if factorial(tiles) <= 1 << 16 else np.uint32)
