"""Which moves may come next: an automaton that reads the moves, and forbids the redundant ones.

A sequence of moves is *redundant* if a shorter one, or one as long that the search tries earlier,
has the same effect. The first shortest solution contains none, or it would not be the first. The
shortest are the moves straight back, and an ordinary search forbids only those. Half way round a
2×2 square is the next: six moves clockwise do what six do anticlockwise. The idea is Taylor and
Korf's, "Pruning duplicate nodes in depth-first search" (1993).

A sequence is kept as a number: a leading 1, then two bits a move. So an earlier one is smaller.
"""

from functools import cache

import numpy as np

from fifteen.board import MOVES, Board, goal_board
from fifteen.engine.machine import Array, inlined, u
from fifteen.engine.store import kept_on_disk

LETTERS = list(MOVES)
LONGEST = 14  # moves in a redundant sequence; two more cost four times the work, and gain little
SIDE = 4  # of the box in which they are looked for. What holds there holds on any board
#: A state is 16 × its row in the automaton + a bit for each move that it allows.
START = 15


@cache
def automaton(prune: bool, /) -> Array:
    """The table that `state_after` reads."""
    if not prune:
        return _automaton_for(2)
    content = kept_on_disk("pruning", (LONGEST, SIDE), lambda: _automaton_for(LONGEST).view("u1"))
    return np.array(content).view(np.uint32)


@inlined
def state_after(states: Array, state: int, move: int) -> int:
    """The automaton's next state."""
    after: int = states[(u(state) >> u(4) << u(2)) + u(move)]
    return after


@cache
def exits_of(shape: tuple[int, int]) -> Array:
    """For each cell of the blank: the cell that each move leads to, and a bit for each open one."""
    rows = [
        ([ways.get(move, 0) for move in MOVES], sum(1 << LETTERS.index(move) for move in ways))
        for ways in goal_board(shape).exits
    ]
    return np.array(rows, [("cells", "u2", 4), ("moves", "u8")])


def choices_along(start: Board, moves: str, states: Array) -> list[list[str]]:
    """The moves that were allowed before each move of a path."""
    blank, state, choices = start.blank, START, []
    for move in moves:
        choices.append([m for m in start.exits[blank] if state >> LETTERS.index(m) & 1])
        blank, state = start.exits[blank][move], states.item(state // 16 * 4 + LETTERS.index(move))
    return choices


def redundant_sequences(longest: int) -> Array:
    """Those of up to so many moves that contain no shorter one."""
    found = np.unique(np.concatenate([_redundant_from(c, longest) for c in range(SIDE * SIDE)]))
    for length in range(2, longest):
        ending = found & (4**length - 1) | 4**length
        found = found[(ending >= found) | ~np.isin(ending, found[found >> 2 * length == 1])]
    return found


def _redundant_from(start: int, longest: int) -> Array:
    """Search breadth first from one cell, and note each sequence that meets an old board."""
    exits, cells = exits_of((SIDE, SIDE)), np.arange(SIDE * SIDE)
    lines = 1 << cells // SIDE | 1 << SIDE + cells % SIDE  # a cell's row and column, as bits
    # Each tile is named so that the blank is 0. A `box` is the lines that the blank has been in.
    board = sum((cell ^ start) << 4 * cell for cell in range(SIDE * SIDE))
    kind = np.dtype([("board", "u8"), ("blank", "i8"), ("sequence", "i8"), ("box", "i8")])
    older, layer = np.zeros(0, kind), np.array([(board, start, 1, lines[start])], kind)
    found = []
    for _ in range(longest):
        parents, moves = np.nonzero(
            exits["moves"][layer["blank"], None] >> np.arange(4, dtype="u8") & 1
        )
        after = layer[parents]
        cell = exits["cells"][after["blank"], moves]
        source, target = (4 * cell).astype("u8"), (4 * after["blank"]).astype("u8")
        tile = after["board"] >> source & 15
        after["board"] ^= tile << source ^ tile << target
        after["blank"], after["sequence"] = cell, 4 * after["sequence"] + moves
        after["box"] |= lines[cell]
        both = np.concatenate([older, after])  # a move leads one layer on, or one layer back
        _, firsts, same = np.unique(both["board"], return_index=True, return_inverse=True)
        first = both[firsts[same[len(older) :]]]
        is_new = first["sequence"] == after["sequence"]
        # The earlier sequence must be playable wherever this one is, even beside a wall.
        found.append(after["sequence"][~is_new & (first["box"] & ~after["box"] == 0)])
        older, layer = layer, after[is_new]
    return np.concatenate(found)


def _automaton_for(longest: int) -> Array:
    after, dead = _matcher(redundant_sequences(longest), longest)
    after, dead = _smallest(after, dead)
    allowed = ~dead[after] @ (1 << np.arange(4))
    return np.array(16 * after + allowed[after], np.uint32).ravel()


def _matcher(sequences: Array, longest: int) -> tuple[Array, Array]:
    """Aho and Corasick's automaton. A state is the longest ending that begins some sequence."""
    states = np.unique([sequences >> 2 * cut for cut in range(longest + 1)])
    states = states[states > 0]
    after, shorter = np.zeros((len(states), 4), np.int64), np.zeros(len(states), np.int64)
    for length in range(longest + 1):
        layer = np.flatnonzero(states >> 2 * length == 1)
        after[layer] = after[shorter[layer]]
        children = np.flatnonzero(states >> 2 * length + 2 == 1)
        edges = np.searchsorted(states, states[children] >> 2), states[children] & 3
        shorter[children] = after[edges]
        after[edges] = children
    return after, np.isin(states, sequences)


def _smallest(after: Array, dead: Array) -> tuple[Array, Array]:
    """Merge the states that no moves can tell apart, so that the table stays in the cache."""
    after[dead] = np.flatnonzero(dead)[0]
    kinds, count = dead.astype(np.int64), 0
    while count < kinds.max():
        count = kinds.max()
        for move in range(4):
            pairs = kinds * len(kinds) + kinds[after[:, move]]
            _, firsts, kinds = np.unique(pairs, return_index=True, return_inverse=True)
    order = np.argsort(firsts)  # the start comes first, and then the commonest states
    return np.argsort(order)[kinds[after[firsts[order]]]], dead[firsts[order]]
