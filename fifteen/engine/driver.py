"""The outer loop of the compiled IDA*: its rising bounds, in plain Python."""

from functools import partial
from math import inf
from time import perf_counter
from typing import Any

from fifteen import deepening
from fifteen._support.line_watch import estimate_or_explain
from fifteen._support.progress import note
from fifteen.board import Board
from fifteen.engine.batched import BatchedSearch
from fifteen.engine.lookup import TableSum, is_pattern_sum, lookup_for, pattern_loop
from fifteen.engine.machine import EXPANDED, FOUND, GENERATED, TOP
from fifteen.engine.own.search import OwnSearch
from fifteen.engine.packed import PackedSearch
from fifteen.engine.partitions import PARTITIONS
from fifteen.engine.pruning import automaton
from fifteen.engine.stepwise import is_stepwise, stepwise_estimator
from fifteen.engine.wide import Estimator, WideSearch
from fifteen.errors import OptionError, StopError
from fifteen.frontier import Node, check_weight
from fifteen.heuristics import BUILT_IN, manhattan
from fifteen.heuristics.partitions import NAMED_PARTITIONS, find_partition
from fifteen.heuristics.patterns import PatternSum
from fifteen.problem import Heuristic
from fifteen.puzzle import Puzzle, require_usual_puzzle
from fifteen.result import Result
from fifteen.run import Run

#: The names that suit any 4×4 board.
HEURISTICS = ("manhattan", *PARTITIONS, "linear-conflict", "walking-distance")
BY_NAME = {h.__name__.replace("_", "-"): h for h in BUILT_IN}
DEFAULT_MAX_NODES = 10_000_000_000  # memory is no concern here; this is about a minute of Manhattan
WIDEST_STEP = 4  # the most nodes that one expansion generates
SLICE_SECONDS = 0.03
Search = PackedSearch | WideSearch | BatchedSearch


def ida_star(
    puzzle: Puzzle,
    heuristic: Any = None,
    *,
    reflect: bool = True,
    prune: bool = False,
    weight: float = 1,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    progress: bool = True,
    quiet: bool = False,
) -> Result:
    """IDA* with a heuristic's name, groups of tiles, or your own function h(board, goal).

    The default is 6-6-3 on 4×4 and Manhattan distance elsewhere. `prune` skips move sequences that
    lead where an earlier one does, and `weight` multiplies h. Compiling and building tables happen
    on first use, and count neither towards `max_seconds` nor in the result's `seconds`.
    A function that is not compiled runs in Python, and unless `quiet`, a line says why.

    >>> ida_star(Puzzle("8 6 7/2 5 4/3 0 1")).length
    31
    """
    check_weight(weight)
    h = _function(puzzle, heuristic, reflect)
    max_nodes = DEFAULT_MAX_NODES if max_nodes is None else max_nodes
    run = Run(puzzle, h, max_nodes=max_nodes, max_seconds=max_seconds, progress=progress)
    run.advice = "Try a stronger heuristic, a larger budget, or construct for a longer solution."
    if not prune:
        run.advice += " With prune=True the same search needs fewer nodes."
    if not run.unsolvable:
        _search(run, puzzle, prune, weight, quiet)
    pruned = {"prune": True} if prune else {}  # without it, this is the readable search exactly
    return run.result(deepening.ida_star, "IDA*", weight=weight, **pruned)


def _search(run: Run, puzzle: Puzzle, prune: bool, weight: float, quiet: bool) -> None:
    search = None if puzzle.start == puzzle.goal else _ready_search(puzzle, run, prune, weight)
    estimate = partial(estimate_or_explain, run.estimate)
    bounds = [deepening.weighted(estimate, weight)(puzzle.start, puzzle.goal)]
    if isinstance(search, OwnSearch) and search.refusal and not quiet:
        note(search.refusal)
    run.search(_deepen, search, bounds)
    if run.end and isinstance(search, OwnSearch):  # the path may show that h is not admissible
        for node in run.end.path():
            node.h = estimate(node.state, puzzle.goal)
    if weight <= 1:
        run.prove(bounds[-1])


def prepare(puzzle: Puzzle, heuristic: Any = None, *, prune: bool = False) -> bool:
    """Compile and build tables, without searching. False if the function will run in Python."""
    search = _ready_search(puzzle, Run(puzzle, _function(puzzle, heuristic, reflect=True)), prune)
    if refusal := search.refusal if isinstance(search, OwnSearch) else "":
        note(refusal)
    return not refusal


def pattern_heuristic(name: Any = "6-6-3", reflect: bool = True) -> Heuristic:
    """Pattern databases, by their name or their groups of tiles, as a function h(board, goal)."""
    if not (partition := find_partition(name)):
        names = ", ".join(NAMED_PARTITIONS)
        raise OptionError(f"the pattern databases are {names} or groups of tiles, not {name!r}")
    return TableSum(partition, reflect)


def _function(puzzle: Puzzle, heuristic: Any, reflect: bool) -> Heuristic:
    require_usual_puzzle(puzzle, "the engine")
    if heuristic is None:
        heuristic = "6-6-3" if puzzle.start.shape == (4, 4) else manhattan
    if partition := find_partition(heuristic):
        partition.check_fit(puzzle.goal.shape)
        return TableSum(partition, reflect)
    h = heuristic if callable(heuristic) else BY_NAME.get(str(heuristic).replace("_", "-"))
    if not h:
        raise OptionError(
            f"the engine takes a function, groups of tiles, or one of "
            f"{', '.join([*BY_NAME, *NAMED_PARTITIONS])}; not {heuristic!r:.60}"
        )
    return h


def _ready_search(puzzle: Puzzle, run: Run, prune: bool, weight: float = 1) -> Search:
    search: Search
    h, states = run.h, automaton(bool(prune))
    if isinstance(h, PatternSum) and is_pattern_sum(h):
        lookup = lookup_for(h.partition, puzzle.goal, h.reflect)
        if weight == 1:
            search = BatchedSearch(puzzle, states, lookup)
        else:
            search = WideSearch(puzzle, states, Estimator(pattern_loop, lookup.arrays, 0))
    elif h is manhattan and len(puzzle.start) <= 16 and weight == 1:
        search = PackedSearch(puzzle, states)
    elif is_stepwise(h, puzzle.goal):
        search = WideSearch(puzzle, states, stepwise_estimator(h, puzzle.start, puzzle.goal))
    else:
        search = OwnSearch(puzzle, states, run)
    if isinstance(search, WideSearch):
        search.weight = float(weight)
    search.run(1)  # the stack is empty, so this only loads the machine code
    return search


def _deepen(run: Run, search: Search | None, bounds: list[float]) -> Node:
    """Raise the bound until there is a solution. A board that is home already needs no search."""
    if search is None:
        return Node(run.start)
    budget, tally, nodes = run.budget, search.tally, search.first_slice
    most = int(min(budget.max_nodes, 2**62))
    while bounds[-1] < inf:
        budget.look(run.generated + WIDEST_STEP)
        if budget.bar is not None:
            budget.bar.set_postfix_str(f"bound {bounds[-1]:g}", refresh=False)
        if not tally[TOP]:
            search.begin(bounds[-1])
        began = perf_counter()
        search.run(min(most, run.generated + nodes))
        if tally[TOP]:  # the slice was used up, so its time says how long the next should be
            pace = min(4, SLICE_SECONDS / (perf_counter() - began + 1e-9))
            nodes = WIDEST_STEP + int(pace * nodes)
        moves = search.finish() if tally[FOUND] and not tally[TOP] else None  # settles the counts
        run.expanded, run.generated = int(tally[EXPANDED]), int(tally[GENERATED])
        if moves is not None:
            return _played(run.start, moves)
        if not tally[TOP]:
            lowest = float(search.bounds[1])
            bounds.append(int(lowest) if lowest.is_integer() else lowest)
    raise StopError("limit", f"Every route leads to what {run.h_name} calls a dead end.")


def _played(start: Board, moves: str) -> Node:
    """The last node of the path that the moves make."""
    node = Node(start)
    for move in moves:
        node = Node(node.state.play(move), node, move)
    return node
