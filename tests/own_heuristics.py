"""Heuristics as users write them, for the engine to compile or to run in Python."""

import math
from collections import Counter
from functools import cache, lru_cache, partial, wraps
from itertools import combinations

import numba
import numpy as np

import fifteen
from fifteen import (
    Board,
    additive_patterns,
    admissible,
    goal_board,
    linear_conflict,
    manhattan,
    misplaced,
    walking_distance,
)
from fifteen.heuristics import homes
from fifteen.heuristics.conflicts import lines_of

GOAL = goal_board((4, 4))
HOME = {tile: divmod(cell, 4) for cell, tile in enumerate(GOAL)}
STEPS = [[GOAL.apart(a, b) for b in range(16)] for a in range(16)]
CORNERS = {0, 3, 12}
PATTERNS = additive_patterns([1, 2, 5], [3, 4, 8], [9, 13, 14])
NAMES, CALLS, SEEN = {"one": 1}, Counter(), []
START = GOAL.play("UULLDRRULDLDLU")
RARE = START.play("U")  # the search meets it, but it is on no solution


@admissible
def plain_loop(board, goal):
    total = 0
    for cell in range(len(board)):
        tile = board[cell]
        if tile != 0:
            home = goal.index(tile)
            total += abs(cell // board.cols - home // board.cols)
            total += abs(cell % board.cols - home % board.cols)
    if board[0] != goal[0] and board[1] == goal[1] and board[board.cols] == goal[board.cols]:
        total += 2 * (board.blank != 0)
    return total


@admissible
def corners(board: Board, goal: Board) -> int:
    walled_in = all(board[cell] == goal[cell] != 0 for cell in (1, board.cols))
    return manhattan(board, goal) + 2 * (walled_in and board[0] != goal[0])


def best_of_ours(board, goal):
    ours = max(linear_conflict(board, goal), fifteen.walking_distance(board, goal))
    return max(ours, misplaced(board, goal), PATTERNS(board, goal))


def every_pair(board, goal):
    pairs = sum(a > b for line in lines_of(board, goal) for a, b in combinations(line, 2))
    return manhattan(board, goal) + 2 * pairs


def steps(cell, home, cols=4):
    (row, col), (home_row, home_col) = divmod(cell, cols), divmod(home, cols)
    return abs(row - home_row) + abs(col - home_col)


@cache
def cells_in(goal):
    return {tile: cell for cell, tile in enumerate(goal)}


@lru_cache
def twice(number):
    return 2 * number


@numba.njit
def halved(number):
    return number // 2


def with_helpers(board, goal):
    if board == goal:
        return 0
    cell_of = cells_in(goal)
    return sum(steps(cell, cell_of[tile]) for cell, tile in enumerate(board) if tile)


def with_other_helpers(board, goal):
    return halved(twice(manhattan(board, goal)))


def with_tables(board, goal):
    by_dict = 0
    for r, row in enumerate(board.grid()):
        for c, tile in enumerate(row):
            if tile and tile in HOME:
                by_dict += abs(r - HOME[tile][0]) + abs(c - homes(goal)[tile][1])
    by_list = sum([STEPS[board.index(t)][GOAL.index(t)] for t in range(1, 16)])
    wrong = any(c in CORNERS for c, (a, b) in enumerate(zip(board, goal, strict=True)) if a != b)
    top_done = board[: board.cols] == goal[: board.cols] and board[-1] in goal
    return math.floor((by_dict + by_list) / 2) + wrong * top_done


@lru_cache(maxsize=1000)
def with_lists(board, goal):
    tiles, swaps = list(board), 0
    while tuple(tiles) != goal:  # Gaschnig's: any tile may jump into the blank
        blank = tiles.index(0)
        cell = tiles.index(goal[blank])
        if cell == blank:
            cell = next(c for c in range(len(tiles)) if tiles[c] != goal[c])
        tiles[blank], tiles[cell], swaps = tiles[cell], 0, swaps + 1
    columns = sum(a != b for a, b in zip(zip(*board.grid()), zip(*goal.grid())))  # noqa: B905
    away = [t for t, home in HOME.items() if t and divmod(board.index(t), 4) != home]
    is_cornered = HOME.get(board[0], (1, 1)) in [(0, 3), (3, 0)]
    return max(
        swaps,
        columns // 2,
        len(away),
        np.sum(np.array(board) != np.array(goal)) - 1,
        int(is_cornered),
    )


def with_homes(board, goal):
    home, total = homes(goal), 0
    for cell, tile in enumerate(board):
        if tile:
            row, col = home[tile]
            total += abs(cell // board.cols - row) + abs(cell % board.cols - col)
        else:
            blank = cell  # always reached, though no compiler can know it
    return total + board[blank] + min(abs(blank), 0) + 0 * steps(blank, blank // 2)


def weighted(weight):
    return lambda board, goal: weight * manhattan(board, goal)


def avoids_a_corner(board, goal):
    return math.inf if board.blank == 0 else manhattan(board, goal)


@admissible
def below_zero(board, goal):
    return manhattan(board, goal) - 20 * (board == RARE)


@admissible
def too_high(board, goal):
    return 3 * manhattan(board, goal)


@wraps(PATTERNS)
def wrapped(board, goal):
    return max(PATTERNS(board, goal), manhattan(board, goal))


def straight_lines(board, goal):
    total: float = 0
    for tile in goal[:-1]:
        (row, col), home = divmod(board.index(tile), 4), HOME[tile]
        total += math.sqrt((row - home[0]) ** 2 + (col - home[1]) ** 2)
    return total


COMPILED = [plain_loop, corners, best_of_ours, with_helpers, with_tables, with_homes]
COMPILED += [weighted(1.3), avoids_a_corner, below_zero, too_high, wrapped, straight_lines]


def beyond_the_board(board, goal):
    return manhattan(board, goal) + 0 * board[10**9 if board == RARE else 0]


def beyond_a_table(board, goal):
    return manhattan(board, goal) + STEPS[10**9 if board == RARE else 0][0]


def divides_by_zero(board, goal):
    return manhattan(board, goal) + 0 * (1 // sum(abs(board[c] - RARE[c]) for c in range(16)))


def never_assigned(board, goal):
    if board != RARE:
        values = [manhattan(board, goal)]
    return values[0]


def sometimes_assigned(board, goal):
    if board != RARE:
        extra = 2
    return manhattan(board, goal) + extra


def no_return(board, goal):
    if board != RARE:
        return manhattan(board, goal)


def not_a_number(board, goal):
    return np.nan if board == RARE else manhattan(board, goal)


def never_ends(board, goal):
    while board == RARE:
        pass
    return manhattan(board, goal)


FAILING = {
    beyond_the_board: "IndexError",
    beyond_a_table: "IndexError",
    divides_by_zero: "ZeroDivisionError",
    never_assigned: "UnboundLocalError",
    sometimes_assigned: "UnboundLocalError",
    no_return: "returned None",
    not_a_number: "returned nan",
    never_ends: "without returning",
}


def by_name(board, goal):
    return manhattan(board, goal) * NAMES["one"]


def counting(board, goal):
    SEEN.append(0)
    return manhattan(board, goal)


def tallying(board, goal):
    CALLS["h"] += 1
    return manhattan(board, goal)


def looks_ahead(board, goal):
    return min(manhattan(after, goal) for _, after, _ in board.successors())


def down_to_zero(number):
    return down_to_zero(number - 1) + 1 if number else 0


def recursive(board, goal):
    return down_to_zero(manhattan(board, goal))


def misspelt(board, goal):
    return manhatan(board, goal) if len(board) == 1 else manhattan(board, goal)  # noqa: F821


def two_types(board, goal):
    value = "far" if board.blank > 20 else walking_distance(board, goal)
    return value + 0


def in_words(board, goal):
    if len(board) == 1:
        return "here"
    return manhattan(board, goal)


def slice_and_list(board, goal):
    return manhattan(board, goal) + 20 * (board[:2] == [1, 2])


def with_arrays(board, goal):
    return np.array([manhattan(board, goal)]).sum()


def by_keyword(board, goal):
    return manhattan(board, goal=goal)


def with_bits(board, goal):
    return manhattan(board, goal) << 0


def with_a_fraction(board, goal):
    return manhattan(board, goal) // 1.5


#: Each with a part of the reason why it runs in Python.
IN_PYTHON = {
    counting: "in line {} of counting, it uses .append",
    recursive: "calls itself",
    by_name: "keys are not small whole numbers",
    tallying: "Counter",
    looks_ahead: ".successors",
    misspelt: "manhatan may have no value",
    two_types: "type str",
    in_words: "different kinds",
    slice_and_list: "type tuple with a value of type list",
    with_arrays: "in line {} of with_arrays",
    by_keyword: "an argument by name",
    with_bits: "this operator",
    with_a_fraction: "a fraction",
    every_pair: "of lines_of",
    with_other_helpers: "twice has a cache",
    with_lists: "not a plain function",
    partial(manhattan): "not a plain function",
}


def key_of(board):
    key = 0
    for tile in board:
        key = key * 16 + tile
    return key


def overflows(board, goal):
    """In 64 bits, a key is negative if its first tile is above 7."""
    return manhattan(board, goal) + 20 * (key_of(board[::-1]) < 0)
