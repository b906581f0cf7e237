"""The boards that a specification asks for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, islice
from math import prod
from pathlib import Path
from random import Random
from typing import Any

from fifteen import datasets
from fifteen._support.display import printable
from fifteen._support.progress import progress_bar
from fifteen.board import OPPOSITE, Board, goal_board
from fifteen.errors import FifteenError, SpecError
from fifteen.experiments.cases import Case
from fifteen.experiments.spec import TEXT, Rule, listed, one_of
from fifteen.heuristics.distances import distance_table
from fifteen.notation import Entry, read_file, read_shape
from fifteen.puzzle import Puzzle

SETS = {
    "korf100": datasets.korf100,
    "antipodes": datasets.antipodes,
    "korf-felner50": datasets.korf_felner50,
}
MOST_BOARDS, MOST_TILES, MOST_MOVES = 1_000_000, 25_000_000, 10_000
USUAL_COUNT = 100
MOST_REPEATS = 100  # draws in a row; by then few boards are left, and all can be listed
COUNT = Rule(lambda v: type(v) is int and 0 < v <= MOST_BOARDS, f"from 1 to {MOST_BOARDS:,}")
NUMBERS = Rule(
    lambda v: listed(v) and all(type(n) is int for n in listed(v)), "a list such as [6, 12]"
)
RULES = {
    "shape": Rule(lambda v: isinstance(v, str | tuple), 'rows and columns, such as "3x3"'),
    "goal": Rule(lambda v: isinstance(v, str | Board), "blank-last, blank-first, snail or a board"),
    "count": COUNT,
    "distances": NUMBERS,
    "scrambles": Rule(
        lambda v: listed(v) and all(type(n) is int and 0 <= n <= MOST_MOVES for n in listed(v)),
        f"a number of moves up to {MOST_MOVES:,}, or a list such as [30, 60]",
    ),
    "set": one_of(SETS),
    "numbers": NUMBERS,
    "file": TEXT,
    "list": Rule(
        lambda v: isinstance(v, list | Mapping) and v, "a list of boards, or a table of named ones"
    ),
}
#: The keys that go with each source of boards.
COMPANIONS = {
    "set": ("count", "numbers"),
    "file": ("shape", "goal", "count"),
    "list": ("shape", "goal", "count"),
    "shape": ("goal", "count", "distances", "scrambles"),
}


def check_size(tables: Mapping[str, Mapping[str, Any]]) -> None:
    """Refuse, before any is drawn, more random boards than memory should have to hold."""
    boards = tiles = 0
    for where, table in tables.items():
        if _is_drawn(table) and "distances" not in table:
            try:
                cells = prod(read_shape(table["shape"]))
            except FifteenError as error:
                raise SpecError(f"{where}: {error}") from None
            wanted = table.get("count", USUAL_COUNT) * len(set(listed(table.get("scrambles"))))
            boards, tiles = boards + wanted, tiles + wanted * cells
        if tiles > MOST_TILES or boards > MOST_BOARDS:
            raise SpecError(
                f"{where}: {boards:,} boards in all, with {tiles:,} tiles, are over the limit of "
                f"{MOST_TILES:,} tiles or {MOST_BOARDS:,} boards. Lower the count"
            )


def boards_of(table: Mapping[str, Any], seed: int, folder: Path) -> list[Case]:
    """The boards of one [boards] table."""
    if _is_drawn(table):
        return list(progress_bar("Boards", None, " boards", iterable=_drawn(table, seed)))
    return list(_given(table, folder))[: table.get("count")]


def set_name(table: Mapping[str, Any]) -> str:
    """What a table's boards are called in the rows."""
    if "file" in table:
        return printable(Path(table["file"]).name).strip()
    if _is_drawn(table):
        return "boards at a distance" if "distances" in table else "random boards"
    return str(table.get("set", "a list"))


def _is_drawn(table: Mapping[str, Any]) -> bool:
    return not {"set", "file", "list"} & table.keys()


def _drawn(table: Mapping[str, Any], seed: int) -> Iterator[Case]:
    shape, most = read_shape(table["shape"]), table.get("count", USUAL_COUNT)
    goal, source = goal_board(shape, table.get("goal", "blank-last")), set_name(table)
    if "distances" in table and "scrambles" in table:
        raise SpecError("give distances or scrambles, or each in a [[boards]] table of its own")
    if "distances" not in table and "scrambles" not in table:
        draws = datasets.endless_random_boards(goal, seed)
        for board in islice(_distinct(draws, lambda: distance_table(shape, goal)), most):
            yield Case(Puzzle(board, goal), "", source)
    for moves in dict.fromkeys(listed(table.get("scrambles", []))):
        for board in islice(_scrambles(goal, moves, seed), most):
            yield Case(Puzzle(board, goal), "", f"scrambles of {moves} moves", scramble=moves)
    for far in dict.fromkeys(listed(table.get("distances", []))):
        for board in datasets.boards_at_distance(shape, far, most, goal=goal, seed=seed + far):
            yield Case(Puzzle(board, goal), "", source, distance=far, optimal_cost=far)


def _scrambles(goal: Board, moves: int, seed: int) -> Iterator[Board]:
    def every_scramble() -> set[Board]:
        walks = {(goal, "")}  # where each has got to, and the move that would undo its last
        for _ in range(moves):
            walks = {
                (after, OPPOSITE[move])
                for board, back in walks
                for move, after, _ in board.successors()
                if move != back
            }
        return {board for board, _ in walks}

    seeds = Random(f"{seed} {moves}")
    draws = (
        datasets.scramble(goal.shape, moves, goal=goal, seed=seeds.getrandbits(64)) for _ in count()
    )
    return _distinct(draws, every_scramble)


def _distinct(draws: Iterator[Board], everything: Callable[[], Iterable[Board]]) -> Iterator[Board]:
    """Each board once, until there are no more. So a larger count begins as a smaller one does."""
    seen: set[Board] = set()
    while board := next((new for new in islice(draws, MOST_REPEATS) if new not in seen), None):
        seen.add(board)
        yield board
    rest = sorted(set(everything()) - seen)
    yield from Random(0).sample(rest, len(rest))


def _given(table: Mapping[str, Any], folder: Path) -> Iterator[Case]:
    source = set_name(table)
    if "set" in table:
        puzzles, published = SETS[source](), datasets.rows_of_set(SETS[source].__name__)
        lengths = {row["id"]: int(row["optimal_length"]) for row in published}
        for name in dict.fromkeys(map(str, listed(table.get("numbers", list(puzzles))))):
            if name not in puzzles:
                raise SpecError(f"{source} has the numbers 1 to {len(puzzles)}, not {name}")
            yield Case(puzzles[name], name, source, optimal_cost=lengths[name])
        return
    shape = read_shape(table["shape"]) if "shape" in table else None
    if "file" in table:
        entries = read_file(folder / table["file"], shape)
    elif isinstance(table["list"], Mapping):
        entries = [
            Entry(str(name), Board.parse(board, shape)) for name, board in table["list"].items()
        ]
    else:
        entries = [Entry("", Board.parse(board, shape)) for board in table["list"]]
    goals = {
        s: goal_board(s, table.get("goal", "blank-last")) for s in {e.board.shape for e in entries}
    }
    for entry in entries if "goal" in table else []:
        if entry.goal and entry.goal != goals[entry.board.shape]:
            raise SpecError(f"the file gives the goal {entry.goal}, but the key goal gives another")
    for entry in entries:
        yield Case(Puzzle(entry.board, entry.goal or goals[entry.board.shape]), entry.name, source)
