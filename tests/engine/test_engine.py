import _thread
import csv
import errno
import os
import subprocess
import sys
import threading
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from oracles import solves
from own_heuristics import plain_loop

from fifteen import (
    Board,
    OptionError,
    Puzzle,
    additive_patterns,
    astar,
    distance_table,
    engine,
    ida_star,
    iterative_deepening,
    linear_conflict,
    manhattan,
    random_boards,
    scramble,
    solve,
    walking_distance,
)
from fifteen._support.paths import DATA
from fifteen.datasets import antipodes, korf100, korf_felner50
from fifteen.engine import batched, building, lookup, machine, pruning, store
from fifteen.engine.partitions import views_of
from fifteen.heuristics.partitions import NAMED_PARTITIONS
from fifteen.heuristics.patterns import PatternDatabase
from fifteen.solver.heuristics import board_heuristic

with (DATA / "korf100.csv").open(encoding="utf-8") as file:
    PUBLISHED = {row["id"]: row for row in csv.DictReader(file)}
SOLVE = """from fifteen import datasets, engine
print(engine.ida_star(datasets.korf100()["9"], "5-5-5").length)"""


def outcome(result):
    return result.moves, result.expanded, result.generated, result.optimal


def random_goal(shape, blank):
    tiles = Random(blank).sample(range(1, shape[0] * shape[1]), shape[0] * shape[1] - 1)
    return Board([*tiles[:blank], 0, *tiles[blank:]], shape)


def test_korfs_counts_digit_for_digit_on_the_cheap_boards():
    cheap = {n: p for n, p in korf100().items() if int(PUBLISHED[n]["ida_generated"]) < 20_000_000}
    assert len(cheap) > 30
    for number, puzzle in cheap.items():
        assert engine.ida_star(puzzle, "manhattan").generated == int(
            PUBLISHED[number]["ida_generated"]
        )


@pytest.mark.parametrize(("name", "step"), [("6-6-3", 1), ("5-5-5", 5)])
def test_korfs_lengths(name, step):
    for number, puzzle in list(korf100().items())[::step]:
        result = engine.ida_star(puzzle, name)
        assert result.length == int(PUBLISHED[number]["optimal_length"]) and solves(
            puzzle, result.moves
        )


@pytest.mark.parametrize(
    "shape", [(2, 2), (2, 3), (3, 3), (8, 2), (3, 5), (4, 4), (3, 6), (5, 5), (10, 10)]
)
def test_manhattan_node_for_node(shape):
    for seed in range(12):
        goal = random_goal(shape, seed % (shape[0] * shape[1]))
        puzzle = Puzzle(scramble(shape, 2 * seed + seed % 2, goal=goal, seed=seed), goal)
        assert outcome(engine.ida_star(puzzle, manhattan)) == outcome(ida_star(puzzle, manhattan))


@pytest.mark.parametrize(("name", "reflect"), [("6-6-3", True), ("5-5-5", False)])
def test_patterns_node_for_node_wherever_the_goal_has_its_blank(name, reflect):
    for blank in range(16):
        goal = random_goal((4, 4), blank)
        puzzle = Puzzle(scramble((4, 4), 3 + 2 * blank, goal=goal, seed=blank), goal)
        result = engine.ida_star(puzzle, name, reflect=reflect)
        assert outcome(result) == outcome(ida_star(puzzle, engine.pattern_heuristic(name, reflect)))
        assert result.length == engine.ida_star(puzzle, "manhattan").length


def scrambled(shape, seeds, longest):
    """Puzzles of rising depth, each for a goal of its own."""
    for seed in range(seeds):
        goal = random_goal(shape, 5 * seed % (shape[0] * shape[1]))
        yield Puzzle(scramble(shape, longest * (seed + 1) // seeds, goal=goal, seed=seed), goal)


@pytest.mark.parametrize(
    ("h", "shape"),
    [
        *product([linear_conflict], [(2, 2), (3, 3), (4, 4), (2, 8), (6, 3), (5, 5), (9, 10)]),
        *product([walking_distance], [(2, 2), (3, 3), (2, 5), (4, 3), (4, 4)]),
    ],
)
def test_conflicts_and_walking_node_for_node(h, shape):
    for puzzle in scrambled(shape, 6, 26):
        assert outcome(engine.ida_star(puzzle, h)) == outcome(ida_star(puzzle, h))


GROUPS = {
    (2, 2): [[1, 2, 3]],
    (2, 3): [[1, 2, 3, 4, 5]],
    (3, 3): [[1, 2, 3], [8, 5], [7]],  # two tiles are in no group
    (4, 3): [[1, 4, 9], [2, 3, 11], [5, 6], [7, 8, 10]],
    (2, 12): [[n, n + 11] for n in range(1, 12)],
    (4, 4): [[1, 2, 15], [3, 4], [5, 9], [6, 7], [8, 12], [10, 11], [13, 14]],
    (5, 5): [[n, n + 1] for n in range(1, 25, 2)],
}


@pytest.mark.parametrize("shape", GROUPS)
def test_any_groups_node_for_node_with_tables_built_in_plain_python(shape):
    groups = GROUPS[shape]
    for puzzle in scrambled(shape, 3, 17):
        expected = outcome(ida_star(puzzle, additive_patterns(*groups)))
        assert outcome(engine.ida_star(puzzle, groups, reflect=False)) == expected
        reflected = engine.ida_star(puzzle, groups)
        assert outcome(reflected) == outcome(ida_star(puzzle, engine.pattern_heuristic(groups)))
        assert reflected.moves == expected[0] and reflected.optimal


@pytest.mark.parametrize(
    ("shape", "tiles"),
    [((4, 4), [1, 4, 5]), ((2, 4), [1, 2, 4, 6, 7]), ((5, 5), [7, 24]), ((7, 2), [1, 2, 13])],
)
def test_the_fast_build_makes_the_readable_table(shape, tiles):
    for blank in 0, 1, 6:
        goal, h = random_goal(shape, blank), engine.pattern_heuristic([tiles], reflect=False)
        others = [tile for tile in goal if tile not in tiles]
        for cells, moves in PatternDatabase(goal, tiles).table.items():
            placed, rest = dict(zip(cells, tiles, strict=True)), iter(others)
            board = Board([placed.get(cell) or next(rest) for cell in range(len(goal))], shape)
            assert h(board, goal) == moves


def test_one_group_of_all_the_tiles_knows_the_true_distance():
    table, h = distance_table((3, 3)), additive_patterns(range(1, 9))  # too large for plain Python
    goal = next(iter(table))
    assert all(h(board, goal) == table[board] for board in list(table)[::41])


def test_a_reflection_is_the_estimate_of_the_mirrored_board():
    groups, goal = [[1, 2, 3], [4, 7], [5, 6, 8]], Board(range(9))
    plain, both = additive_patterns(*groups), engine.pattern_heuristic(groups)
    flip = [0, 3, 6, 1, 4, 7, 2, 5, 8]
    for board in random_boards((3, 3), 200, goal=goal, seed=1):
        mirrored = Board([flip[board[cell]] for cell in flip])
        assert both(board, goal) == max(plain(board, goal), plain(mirrored, goal))


@pytest.mark.slow
def test_nine_tiles_in_a_group():
    puzzle = Puzzle(random_boards((2, 5), 1, seed=1)[0])
    perfect = engine.ida_star(puzzle, [range(1, 10)])
    assert perfect.moves == engine.ida_star(puzzle, "manhattan").moves
    assert perfect.expanded == perfect.length


@pytest.mark.slow
def test_nodes_grow_when_the_bound_outgrows_their_room_for_moves(monkeypatch):
    puzzle = Puzzle(scramble((4, 4), 44, seed=0))
    expected = engine.ida_star(puzzle, "5-5-5")
    assert engine.pattern_heuristic("5-5-5")(puzzle.start, puzzle.goal) < 32 < expected.length
    monkeypatch.setattr(batched, "MOVES_AT_FIRST", 32)
    assert outcome(engine.ida_star(puzzle, "5-5-5")) == outcome(expected)


@pytest.mark.slow
def test_korf_and_felners_easiest_board_takes_the_nodes_that_they_report(cache, capsys):
    result = engine.ida_star(korf_felner50()["38"], "6-6-6-6")
    assert (result.length, result.generated - 1) == (96, 38_173_507)  # they leave out the root
    assert "0.5 GB of disk" in capsys.readouterr().err
    assert engine.ida_star(korf_felner50()["38"], "6-6-6-6", prune=True).moves == result.moves


def test_korf_and_felners_boards():
    puzzles = korf_felner50()
    assert list(puzzles) == [str(number) for number in range(1, 51)]
    assert all(p.solvable and p.goal == Board(range(25)) for p in puzzles.values())


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ([[1, 2], [2, 3]], "tile 2 is listed twice"),
        ("1 2 2/3", "tile 2 is listed twice"),
        ([[1, 2], []], "group 2 names no tile"),
        ("1 2//3", "group 2 names no tile"),
        ([], "no groups"),
        ([[0, 1]], "the blank belongs to no group"),
        ([[1, 16]], "has no tile 16"),
        ([1, 2, 3], "each is a list of tiles"),
        ([[1.5]], "each is a list of tiles"),
        ([range(1, 16)], r"20,922\.8 GB of disk.* is free"),
        ("6-6-6-6", "needs 5x5, not 4x4"),
    ],
)
def test_bad_groups(groups, message):
    with pytest.raises(OptionError, match=message):
        engine.ida_star(korf100()["1"], groups)


def test_tables_that_do_not_fit_are_refused_before_they_are_begun(cache, monkeypatch):
    memory = SimpleNamespace(available=10**9)
    monkeypatch.setattr(building.psutil, "virtual_memory", lambda: memory)
    with pytest.raises(OptionError, match=r"0\.6 GB of disk, and about 1\.4 GB .* 1\.0 GB is free"):
        engine.ida_star(korf100()["1"], "7-8")
    assert not [*cache.glob("*.table")]
    with pytest.raises(OptionError, match="up to 25 cells"):
        engine.ida_star(Puzzle(scramble((6, 6), 5)), [[1, 2]])


def test_every_redundant_sequence_has_an_earlier_one_with_its_effect():
    """Against a search that knows nothing of boxes, on small boards and on a large one."""
    states = pruning.automaton(True)
    for shape, cell in [*product([(2, 3), (3, 3)], range(6)), ((6, 6), 14)]:
        start = random_goal(shape, cell)
        first, layer, allowed = {start: ""}, [start], 0
        for _ in range(9 if shape == (6, 6) else 14):
            ways = [(first[b] + move, after) for b in layer for move, after, _ in b.successors()]
            layer = [b for moves, b in ways if b not in first and first.setdefault(b, moves)]
        for moves, board in ways:
            choices = pruning.choices_along(start, moves, states)
            is_allowed = all(move in each for move, each in zip(moves, choices, strict=True))
            assert is_allowed or first[board] != moves
            allowed += is_allowed
        assert allowed <= 1.05 * len(layer)  # so nearly all the others are forbidden


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (4, 2), (3, 3)])
def test_pruning_never_changes_a_length(shape):
    table = distance_table(shape)
    for board in list(table)[:: -1 - len(table) // 150]:
        assert engine.ida_star(Puzzle(board), prune=True).length == table[board]


@pytest.mark.parametrize("shape", [(4, 4), (3, 5), (5, 5)])
def test_pruning_keeps_the_solution_and_every_loop_counts_it_alike(shape):
    singles = [[tile] for tile in range(1, shape[0] * shape[1])]  # this is Manhattan distance too
    for puzzle in scrambled(shape, 4, 44):
        plain = engine.ida_star(puzzle, "manhattan")
        pruned = engine.ida_star(puzzle, "manhattan", prune=True)
        assert outcome(pruned) == outcome(engine.ida_star(puzzle, singles, prune=True))
        assert pruned.moves == plain.moves and pruned.optimal
    assert pruned.generated < plain.generated


def test_solve_takes_what_the_engine_takes():
    puzzle, groups = korf100()["12"], GROUPS[4, 4]
    for heuristic in "linear-conflict", walking_distance, groups:
        expected = outcome(engine.ida_star(puzzle, heuristic))
        assert outcome(solve(puzzle, heuristic=heuristic)) == expected
    pruned = solve(puzzle, "ida", "manhattan", prune=True)
    assert outcome(pruned) == outcome(engine.ida_star(puzzle, "manhattan", prune=True))
    assert pruned.label == "IDA* (pruned) with manhattan"
    assert solve("1 2/0 3", prune=True).algorithm == "IDA* (pruned)"
    near = Puzzle(scramble((4, 4), 12, seed=1))
    assert solve(near, "astar", groups).moves == astar(near, engine.pattern_heuristic(groups)).moves
    with pytest.raises(OptionError, match="only the engine's IDA"):
        solve(puzzle, "astar", prune=True)


def test_a_numba_without_its_private_parts_still_compiles(monkeypatch):
    monkeypatch.setattr(machine, "FunctionCache", object)
    monkeypatch.setattr(machine, "CPUTargetOptions", object)
    assert machine.compiled(lambda number: number + 1)(1) == 2


@pytest.mark.parametrize("name", ["manhattan", "6-6-3", "linear-conflict", "walking-distance"])
def test_budgets(name):
    for budget in 1, 7, 1000, 2_000_000:
        result = engine.ida_star(antipodes()["1"], name, max_nodes=budget)
        assert result.status == "limit" and budget - 4 <= result.generated <= budget
        assert 50 < result.lower_bound < 80 and "max_nodes" in result.reason
    assert "max_seconds" in engine.ida_star(antipodes()["1"], name, max_seconds=0.01).reason
    assert (
        engine.ida_star(Puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), name).status
        == "unsolvable"
    )


@pytest.mark.parametrize("h", ["manhattan", "linear-conflict", [[1, 2], [3]], plain_loop])
def test_an_interrupt_ends_a_search_that_would_take_days_and_the_engine_works_on(h):
    engine.prepare(antipodes()["1"], h)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        engine.ida_star(antipodes()["1"], h, max_nodes=float("inf"))
    assert engine.ida_star(korf100()["12"], "manhattan").length == 45


def test_bad_requests():
    with pytest.raises(OptionError, match="4x4"):
        engine.ida_star(Puzzle("1 2/0 3"), "6-6-3")
    with pytest.raises(OptionError, match="5-5-5"):
        engine.ida_star(Puzzle("1 2/0 3"), "6-6")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FIFTEEN_CACHE", str(tmp_path))
    return tmp_path


def reload_tables():
    lookup._tables.cache_clear()
    layout, _ = views_of(NAMED_PARTITIONS["5-5-5"], korf100()["1"].goal)
    return lookup.tables_for(layout).tobytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-1],
        lambda b: b[:1000],
        lambda b: b + b"x",
        lambda b: b[:9] + b"\xfe" + b[10:],
    ],
)
def test_a_damaged_table_is_rebuilt(cache, damage, capsys):
    good = reload_tables()
    lookup._tables.cache_clear()
    (file,) = cache.glob("*.table")
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert reload_tables() == good and file.read_bytes() == whole
    assert "damaged" in capsys.readouterr().err


def test_an_outdated_table_is_rebuilt(cache, monkeypatch, capsys):
    reload_tables()
    monkeypatch.setattr(store, "TABLE_FORMAT", 0)
    reload_tables()
    assert "out of date" in capsys.readouterr().err


def test_a_full_disk_leaves_no_draft_and_the_table_in_memory(cache, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "replace", full)
    assert reload_tables()
    assert "No space left" in capsys.readouterr().err and not [
        *cache.glob("*.draft"),
        *cache.glob("*.table"),
    ]


def test_a_cache_that_cannot_be_made(cache, monkeypatch, capsys):
    (cache / "file").touch()
    monkeypatch.setenv("FIFTEEN_CACHE", str(cache / "file" / "below"))
    assert reload_tables() and "kept in memory" in capsys.readouterr().err


@pytest.mark.slow
def test_two_processes_at_once_and_a_third_that_loads_the_compiled_code(cache):
    pair = [subprocess.Popen([sys.executable, "-c", SOLVE], stdout=subprocess.PIPE) for _ in "ab"]
    assert [process.communicate()[0].strip() for process in pair] == [b"46", b"46"]
    hits = "; from fifteen.engine.batched import _search; print(len(_search.stats.cache_hits))"
    assert subprocess.check_output([sys.executable, "-c", SOLVE + hits]).split() == [b"46", b"1"]


@pytest.mark.slow
def test_damaged_machine_code_is_compiled_again(tmp_path):
    code = "from fifteen import Puzzle, engine; print(engine.ida_star(Puzzle('1 2/0 3')).moves)"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for _ in range(2):
        for file in tmp_path.rglob("*.nb?"):
            file.write_bytes(b"")
        assert subprocess.check_output([sys.executable, "-c", code], env=env).strip() == b"R"
        sizes = [file.stat().st_size for file in tmp_path.rglob("*.nbi")]
        assert sizes and all(sizes)


@pytest.mark.parametrize("weight", [0.9, 1.3, 2])
@pytest.mark.parametrize("name", ["manhattan", "linear-conflict", "5-5-5"])
def test_a_weight_gives_the_nodes_of_the_readable_search_and_a_bounded_length(name, weight):
    puzzle, h = Puzzle(scramble((4, 4), 22, seed=5)), board_heuristic(name)
    shortest = astar(puzzle).length
    ours, readable = engine.ida_star(puzzle, h, weight=weight), ida_star(puzzle, h, weight=weight)
    for field in "moves", "generated", "expanded", "optimal", "lower_bound", "label", "reason":
        assert getattr(ours, field) == getattr(readable, field)
    assert ours.lower_bound <= shortest <= ours.length <= max(1, weight) * shortest
    assert ours.optimal == (weight < 1) and ours.reason == ""
    assert ours.label.startswith(f"weighted IDA* (w = {weight})")
    assert ours.generated != engine.ida_star(puzzle, h).generated


def test_a_weight_is_checked_and_may_be_0():
    puzzle = Puzzle("1 2 3/0 4 5")
    for search in ida_star, engine.ida_star:
        assert search(puzzle, weight=0).generated == iterative_deepening(puzzle).generated
        with pytest.raises(OptionError, match="weight must be a number from 0 up"):
            search(puzzle, weight=-1)
