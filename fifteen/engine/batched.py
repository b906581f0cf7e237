"""IDA* with pattern databases. Its enemy is the wait for memory, and its tricks are about that.

One group at a time. A move shifts one tile, so in each view only one group's address changes, and
that address is updated in a few instructions (see `indexing`).

Many waits at once. A large table fits in no cache, and one look-up takes as long as several hundred
instructions. So the loop takes a batch of nodes from the top of the stack, *prefetches* the entries
of all their children, and only then reads them. The waits overlap.

The cheap view first. Every move is horizontal in one of the two views, where it keeps the order and
so lands near its parent's entry. Only the children that pass this first *look* get the second, and
only those that pass both become nodes.

The same answer, and the same counts. The stack stays in depth-first order, but a batch runs ahead
of where a plain search would be. Each node therefore knows how many of the nodes counted so far
come `later` than it. When a goal turns up, the later nodes are dropped and taken off the counts,
and the earlier ones are finished, in case one of them leads to a goal too.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np

from fifteen.board import MOVES
from fifteen.engine.indexing import cell_ranks, jump_of, rank_of, reorderings
from fifteen.engine.lookup import Lookup, entry_of
from fifteen.engine.machine import (
    EXPANDED,
    FOUND,
    GENERATED,
    TOP,
    Array,
    compiled,
    copy_record,
    inlined,
    new_counters,
    prefetch,
    signed,
    u,
)
from fifteen.engine.pruning import LETTERS, START, exits_of, state_after
from fifteen.puzzle import Puzzle

BATCH = 32
MOVES_AT_FIRST = 128  # that a node has room for
NEVER = 1 << 14  # higher than any f
#: A child that is not yet a node.
CHILD = np.dtype(
    [
        ("address", "u8"),
        *[(field, "u4", 2) for field in ("cells", "order", "f", "value")],  # one for each look
        *[(field, "u4") for field in ("parent", "move", "blank", "cell", "mover", "highest_f")],
    ]
)
#: What one look needs to know of a *mover*: a tile, and the direction in which it goes. `bits` is 0
#: for a tile in no group, whose move so changes nothing.
MOVER = np.dtype(
    [
        *[(field, "u4") for field in ("view", "slot", "size", "rows")],
        *[(field, "u8") for field in ("start", "sets")],
        ("bits", "u4", 32),
    ]
)


@cache
def _node_type(cells: int, groups: int, moves: int) -> np.dtype[Any]:
    """Each type needs its own machine code, so the sizes are rounded up."""
    slots = 2 * max(groups, 3)
    fields = [
        ("tiles", "u1", 16 if cells <= 16 else 32),
        ("moves", "u8", moves // 32),  # 2 bits each
        *[(field, "u4", slots) for field in ("cells", "order")],
        ("state", "u4"),  # of the automaton
        ("f", "u2", 2),
        *[(field, "u2") for field in ("g", "blank", "later_generated", "later_expanded")],
        ("value", "u1", slots),
    ]
    return np.dtype(fields, align=True)


@compiled
def _search(
    stack: Array, parents: Array, children: Array, alive: Array, best: Array,
    tally: Array, bounds: Array, limit: int, goal: Array, exits: Array, states: Array,
    cheap: Array | None, costly: Array, *tables: Array,
) -> None:  # fmt: skip
    top, bound, next_bound = tally[TOP], u(bounds[0]), u(bounds[1])
    while top and tally[GENERATED] + 4 <= limit:
        batch = min(top, BATCH, (limit - tally[GENERATED]) // 4)
        top -= batch
        count = u(0)
        for place in range(batch):
            parent = parents[u(place)]
            copy_record(parent, stack[u(top + place)])
            allowed = exits[parent.blank].moves & parent.state
            for move in range(3, -1, -1):  # the stack gives back the last one first
                alive[count] = 4 * place + move
                count += u(allowed >> move & 1)  # no branch: see `packed`
        tally[EXPANDED] += batch
        tally[GENERATED] += signed(count)
        for index in range(count):
            child, place, move = children[u(index)], alive[u(index)] >> u(2), alive[u(index)] & u(3)
            parent, alive[u(index)] = parents[place], index
            blank = parent.blank
            cell = exits[blank].cells[move]
            mover = u(4) * parent.tiles[cell] + move
            child.parent, child.move, child.blank, child.cell = place, move, blank, cell
            child.mover, child.highest_f = mover, 0
            if cheap is not None:
                _ask(child, parent, cheap[mover], 0, tables)
        if cheap is not None:  # an f that could be the next bound must be exact, and so must go on
            count, _ = _read(children, alive, count, 0, tables[0], next_bound, next_bound)
        for index in range(count):
            child = children[alive[u(index)]]
            _ask(child, parents[child.parent], costly[child.mover], 1, tables)
        count, next_bound = _read(children, alive, count, 1, tables[0], bound + u(1), next_bound)

        for index in range(count):
            number = alive[u(index)]
            child, node = children[number], stack[u(top)]
            parent, move = parents[child.parent], u(child.move)
            blank, cell, g = child.blank, child.cell, u(parent.g)
            copy_record(node, parent)
            node.tiles[blank], node.tiles[cell], node.blank = child.mover >> u(2), 0, cell
            node.moves[g >> u(5)] = parent.moves[g >> u(5)] | move << u(2) * (g & u(31))
            node.g, node.state = g + u(1), state_after(states, parent.state, move)
            node.later_generated = parent.later_generated + number
            node.later_expanded = parent.later_expanded + child.parent
            if cheap is not None:
                _take_over(node, child, cheap[child.mover], 0)
            _take_over(node, child, costly[child.mover], 1)
            top += 1
            if child.highest_f == g + u(1) and _is_goal(node, goal):
                copy_record(best[0], node)
                tally[FOUND], top = g + u(1), 0
    tally[TOP], bounds[1] = top, next_bound


@inlined
def _ask(child: Any, parent: Any, mover: Any, look: int, tables: tuple[Array, ...]) -> None:
    """Find the child's entry, and start to fetch it."""
    values, ranks, rows, reorder = tables
    slot, source, target = mover.slot, mover.bits[child.cell], mover.bits[child.blank]
    others, order = parent.cells[slot] ^ source, u(parent.order[slot])
    if look:
        order = u(reorder[rows[mover.rows + jump_of(others, source, target)] + order])
    address = mover.start + order * mover.sets + rank_of(others | target, mover.size, ranks)
    prefetch(values, address)
    child.f[look] = parent.f[mover["view"]] + u(1) - parent.value[slot]
    child.address, child.cells[look], child.order[look] = address, others | target, order


@inlined
def _read(
    children: Array, alive: Array, count: int, look: int, values: Array, too_high: int, lowest: int
) -> tuple[int, int]:
    """Keep the children whose f is not too high. Give their number, and the others' lowest f."""
    kept, least_over = u(0), lowest - too_high
    for index in range(count):
        number = alive[u(index)]
        child = children[number]
        value = values[child.address]
        f = child.f[look] + value
        highest = max(f, u(child.highest_f)) if look else f
        child.f[look], child.value[look], child.highest_f = f, value, highest
        least_over = min(least_over, highest - too_high)  # a lower f wraps round
        alive[kept] = number
        kept += u(highest < too_high)
    return kept, too_high + least_over


@inlined
def _take_over(node: Any, child: Any, mover: Any, look: int) -> None:
    slot = mover.slot
    node.cells[slot], node.order[slot] = child.cells[look], child.order[look]
    node.value[slot], node.f[mover["view"]] = child.value[look], child.f[look]


@inlined
def _is_goal(node: Any, goal: Array) -> bool:
    wrong = 0
    for cell in range(len(goal)):
        wrong += node.tiles[cell] != goal[cell]
    return wrong == 0


@compiled
def _make_root(
    stack: Array, where: Array, slots: Array, bits: Array, tables: Array, ranks: Array
) -> None:
    root = stack[0]
    root.blank, root.state = where[0], START
    for tile, cell in enumerate(where):
        root.tiles[cell] = tile
    for view in range(len(slots)):
        for group in range(slots.shape[1]):
            slot = view * slots.shape[1] + group
            cells, order, value = entry_of(where, slots[view, group], bits[view], tables, ranks)
            root.cells[slot], root.order[slot], root.value[slot] = cells, order, value
            root.f[view] += value


class BatchedSearch:
    """One iteration after another of IDA* with pattern databases."""

    first_slice = 500_000

    def __init__(self, puzzle: Puzzle, states: Array, lookup: Lookup) -> None:
        self.puzzle, self.lookup = puzzle, lookup
        self.tally, self.bounds = new_counters()
        goal = np.array(puzzle.goal, np.uint8)
        exits, steps = exits_of(puzzle.goal.shape), _steps(lookup, puzzle.goal.cols)
        self.tables: tuple[Any, ...] = goal, exits, states, *steps
        self.root = np.zeros(0)
        self._make_room(0)

    def _make_room(self, bound: int) -> None:
        moves = (bound // MOVES_AT_FIRST + 1) * MOVES_AT_FIRST
        kind = _node_type(len(self.puzzle.start), self.lookup.slots.shape[1], moves)
        if kind is self.root.dtype:
            return
        self.root, self.best = np.zeros((2, 1), kind)
        _make_root(self.root, np.argsort(self.puzzle.start), *self.lookup.arrays)
        self.stack = np.empty(3 * BATCH * moves, kind)
        children = np.empty(4 * BATCH + 1, CHILD), np.empty(4 * BATCH + 1, np.uint64)
        self.work = self.stack, np.empty(BATCH, kind), *children, self.best

    def begin(self, bound: float) -> None:
        self._make_room(int(bound))
        self.stack[:1], self.tally[TOP], self.bounds[:] = self.root, 1, (bound, NEVER)

    def run(self, limit: int) -> None:
        _search(*self.work, self.tally, self.bounds, limit, *self.tables)

    def finish(self) -> str:
        (goal,) = self.best
        self.tally[GENERATED] -= int(goal["later_generated"])
        self.tally[EXPANDED] -= int(goal["later_expanded"])
        bits = sum(int(word) << 64 * place for place, word in enumerate(goal["moves"]))
        return "".join(LETTERS[bits >> 2 * depth & 3] for depth in range(goal["g"]))


@lru_cache(maxsize=16)
def _steps(lookup: Lookup, cols: int) -> tuple[Array | None, ...]:
    """The movers for the two looks, and the tables with which they find an entry."""
    sizes = np.unique(lookup.slots["size"]).tolist()
    parts, rows, length = [], [], 0
    for table, row_of in (reorderings(size, cols) for size in sizes):
        parts.append(table.ravel())
        rows.append(length + row_of * table.shape[1])
        length += table.size
    (views, groups), cells = lookup.slots.shape, lookup.bits.shape[1]
    tiles = np.zeros((views, cells), MOVER)
    for view, group in product(range(views), range(groups)):
        start, size, sets, members = lookup.slots[view, group].tolist()
        facts = view, view * groups + group, size, 256 * sizes.index(size), start, sets, 0
        tiles[view, members[:size] if group else slice(None)] = facts
        tiles["bits"][view, members[:size], :cells] = lookup.bits[view]
    is_turned = abs(int(lookup.bits[0, 0]).bit_length() - int(lookup.bits[0, 1]).bit_length()) > 1
    level = np.array([(down != 0) != is_turned for down, _ in MOVES.values()], int)  # in this view
    cheap = tiles[level].T.ravel() if views == 2 else None
    costly = tiles[(1 - level) % views].T.ravel()
    return cheap, costly, lookup.tables, cell_ranks(), np.concatenate(rows), np.concatenate(parts)
