"""Generated heuristics, with Python as the oracle for what the engine makes of them."""

import math
import random
import runpy

import numpy as np
import pytest

from fifteen import HeuristicError, Puzzle, engine, goal_board, ida_star, scramble
from fifteen.engine.own.statements import translate
from fifteen.engine.wide import as_rows
from fifteen.errors import CompileError

GOAL = goal_board((4, 4))
HEAD = """import math
from fifteen import admissible, manhattan
LIST, TUPLE, SET = [3, -7, 0, 12, 5], ((1, 2), (0, -3), (9, 9)), {1, 4, 6, 15}
DICT = {tile: (tile * 7 % 5, -tile) for tile in range(1, 16)}
def helper(a, b=3):
    for step in range(3):
        if a > b * step:
            continue
        return a - step
    return b
"""
ATOMS = ["board.blank", "board.cols", "len(board)", "True", "0", "1", "2", "-3", "7", "0.5", "2.0"]
ATOMS += ["board[0]", "board[-2]", "board[5]", "94906267", "4503599627370497"]
#: N is a number, I a small whole number, S a sequence, and each T is the comprehension's name.
NUMBERS = """(N + N); (N - N); (N * N); (N / N); (I // I); (I % I); (I ** 2); (-N); (not N)
(N and N); (N or N); (N if N else N); (N < N <= N); (N == N); (N != N); (N in S); (I in SET)
(I not in DICT); (S == S); (S != S); S[I]; len(S); sum(S); min(S); max(S); any(S); all(S)
abs(N); int(N); float(N); bool(N); min(N, N); max(N, N, N); math.floor(N); math.ceil(N)
math.sqrt(N); divmod(I, I)[1]; helper(N); helper(N, N); goal.index(I); board.index(I)
board.apart(I, I); sum(T * I for T in S if N); max([T - N for T in S]); (N // N); (N % N)
sum(a * b for a, b in zip(S, S)); sum(a - b for a, b in enumerate(S)); manhattan(board, goal)"""
WHOLE = "(I + I); (I - I); (I * I); (I % 5); (I // 3); board[I]; board.blank; 1; 2; -1; 4; board[3]"
SEQUENCES = """board; goal; LIST; TUPLE[I % 3]; DICT[I]; range(I); range(I, I, I); board[I:I]
goal[::I]; LIST[I::-1]; board.grid()[I % 4]; (I, I); [I, I, I]; board[I:][:I]"""
FORMS = {"N": NUMBERS, "I": WHOLE, "S": SEQUENCES}
ENDS = {"N": ATOMS, "I": ["1", "3", "-2", "board[1]", "board.blank"], "S": ["board", "LIST"]}


def expression(rng, sort, depth):
    if not depth:
        return rng.choice(ENDS[sort])
    form = rng.choice(FORMS[sort].replace("\n", "; ").split("; "))
    for letter in "TNIS":
        places = [at for at in range(len(form)) if stands_alone(form, at, letter)]
        for at in reversed(places):
            inner = "t" if letter == "T" else expression(rng, letter, rng.randrange(depth))
            form = form[:at] + inner + form[at + 1 :]
    return form


def stands_alone(text, at, letter):
    around = text[max(at - 1, 0) : at] + text[at + 1 : at + 2]
    return text[at] == letter and not any(map(str.isalpha, around))


def defined(folder, seed, body):
    path = folder / f"generated_{seed}.py"
    path.write_text(f"{HEAD}@admissible\ndef h(board, goal):\n{body}\n")
    return runpy.run_path(str(path))["h"]


def in_python(h, board):
    try:
        return h(board, GOAL)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))]
)
def test_machine_code_gives_pythons_value_or_none_at_all(batch, tmp_path):
    boards, compared = [scramble((4, 4), 60, seed=seed) for seed in range(40)], 0
    for seed in range(12 * batch, 12 * batch + 12):
        text = expression(random.Random(seed), "N", 3)
        h = defined(tmp_path, seed, f"    return {text}")
        try:
            machine_code, memory = translate(h, GOAL)
        except CompileError:
            continue
        for board in boards:
            numbers = np.array([*as_rows(board).ravel(), *memory[32:]], np.int64)
            pointer = numbers.ctypes.data_as(machine_code.ctypes.argtypes[0])
            if not math.isnan(value := machine_code.ctypes(pointer)):
                assert value == in_python(h, board), (text, board)
                compared += 1
    assert compared > 4 * len(boards)


#: Ways to recognise the board {tiles}. Some are never true in Python, and some only there.
TRAPS = [
    "board == {tiles}",
    "board[:] == {as_list}",
    "board.grid()[0] == {tiles}[:4] and board == {tiles}",
    "board == {tiles} and key(board) > 0",
    "board == {tiles} and key(board) < 0",
    "board == {tiles} and (board.blank - 16) // 5 * 5 <= board.blank - 16",
    "board == {tiles} and 4503599627370497 * 2 + board.cols - 3 == 9007199254740996.0",
    "board == {tiles} and 1 / (board.blank - {blank}) > 0",
    "board == {tiles} and board[board.blank - {blank} - 17] > 0",
    "sum(a != b for a, b in zip(board, {as_list})) == 0",
]
TRAPPED = """    return manhattan(board, goal) + {error} * ({trap})
def key(board):
    total = 0
    for tile in board[::-1]:
        total = total * 16 + tile
    return total"""


def outcome(search, puzzle, h):
    try:
        result = search(puzzle, h)
    except (HeuristicError, ArithmeticError, LookupError) as error:
        return type(error.__cause__ or error)
    return result.moves, result.optimal, result.lower_bound, result.generated


@pytest.mark.parametrize(
    "seed", [0, 4, *(pytest.param(n, marks=pytest.mark.slow) for n in range(10, 30))]
)
def test_a_heuristic_that_is_wrong_on_one_board_is_as_wrong_in_the_engine(seed, tmp_path):
    rng = random.Random(seed)
    puzzle = Puzzle(scramble((4, 4), 14, seed=seed))
    moves = ida_star(puzzle).moves
    board = puzzle.start.play(moves[: rng.randrange(1, len(moves))])
    trap = TRAPS[seed % len(TRAPS)]
    trap = trap.format(tiles=tuple(board), as_list=list(board), blank=board.blank)
    h = defined(tmp_path, seed, TRAPPED.format(error=rng.choice([6, -30]), trap=trap))
    assert outcome(engine.ida_star, puzzle, h) == outcome(ida_star, puzzle, h)
