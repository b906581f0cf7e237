import heapq
import os
import queue
import subprocess
import sys
from collections import deque
from functools import partial
from itertools import combinations, count, pairwise, permutations
from math import comb, inf, perm
from types import SimpleNamespace

import networkx as nx
import pytest

import fifteen
from fifteen import Board, Puzzle, goal_board
from fifteen.exercises import check, hint, solution
from fifteen.exercises.catalogue import COURSE
from fifteen.exercises.solutions.counterexamples import my_fool_one, my_fool_two
from fifteen.exercises.solutions.modelling import my_pancakes
from fifteen.exercises.solutions.questions import QUESTIONS
from fifteen.exercises.solutions.searching import my_astar, my_bfs, my_dfs
from fifteen.frontier import Node, PriorityQueue, Queue, lowest_f
from fifteen.heuristics.conflicts import lines_of
from fifteen.heuristics.patterns import PatternDatabase
from fifteen.search import best_first, breadth_first
from fifteen.ugolki import Position


def moves_to(end):
    return end and [node.move for node in end.path()[1:]]


def bfs_with(problem, key=lambda state: state, memory=set, take=deque.popleft, queue=deque):
    frontier, seen = queue([(problem.start, [])]), memory([key(problem.start)])
    while frontier:
        state, moves = take(frontier)
        if state == problem.goal:
            return moves
        for move, child, _ in problem.successors(state):
            if key(child) not in seen:
                (seen.add if memory is set else seen.append)(key(child))
                frontier.append((child, [*moves, move]))


def astar_with_copies(problem, h, reopen=True, early=False, weights=(1, 1)):
    """No parent links at all: duplicates go in the heap, and the newest wins a tie."""
    order, best = count(0, -1), {}
    frontier = [(0, next(order), 0, problem.start, ())]
    while frontier:
        _, _, g, state, moves = heapq.heappop(frontier)
        if state == problem.goal:
            return moves
        if state in best and (not reopen or best[state] <= g):
            continue
        best[state] = g
        for move, child, cost in problem.successors(state):
            if early and child == problem.goal:
                return (*moves, move)
            f = weights[0] * (g + cost) + weights[1] * h(child, problem.goal)
            heapq.heappush(frontier, (f, next(order), g + cost, child, (*moves, move)))


def astar_mending(problem, h, mend="fresh"):
    root, order = Node(problem.start), count()
    frontier, reached = [(0, next(order), root)], {root.state: root}
    while frontier:
        node = heapq.heappop(frontier)[-1]
        if node.state == problem.goal:
            return moves_to(node)
        for move, state, cost in problem.successors(node.state):
            child = Node(state, node, move, node.g + cost)
            if state not in reached:
                reached[state] = child
                heapq.heappush(frontier, (child.g + h(state, problem.goal), next(order), child))
            elif child.g < reached[state].g:
                wrong = child if mend == "fresh" else reached[state]
                wrong.parent, wrong.move, wrong.g = node, move, child.g


def astar_scanning(problem, h):
    waiting, g, moves = {problem.start}, {problem.start: 0}, {problem.start: []}
    f = {problem.start: 0}
    while waiting:
        waiting.remove(state := min(waiting, key=f.get))
        if state == problem.goal:
            return moves[state]
        for move, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], moves[child] = g[state] + cost, [*moves[state], move]
                f[child] = g[child] + h(child, problem.goal)
                waiting.add(child)


def astar_bare_heap(problem, h):
    frontier, best = [(0, Node(problem.start))], {}
    while frontier:
        _, node = heapq.heappop(frontier)
        if node.state == problem.goal:
            return moves_to(node)
        if node.g < best.get(node.state, inf):
            best[node.state] = node.g
            for move, state, cost in problem.successors(node.state):
                heapq.heappush(
                    frontier,
                    (
                        node.g + cost + h(state, problem.goal),
                        Node(state, node, move, node.g + cost),
                    ),
                )


def ida_with(problem, h, step=None, visited=False, eager=False, price=lambda cost: cost):
    bound = h(problem.start, problem.goal)
    while True:
        stack, seen, cut_off = [(problem.start, None, 0, "")], set(), []
        while stack:
            state, parent, g, moves = stack.pop()
            if eager and state == problem.goal:
                return moves
            if (f := g + h(state, problem.goal)) > bound:
                cut_off.append(f)
                continue
            if visited and state in seen:
                continue
            seen.add(state)
            if state == problem.goal:
                return moves
            stack += [
                (s, state, g + price(c), moves + m)
                for m, s, c in problem.successors(state)[::-1]
                if s != parent
            ]
        bound = bound + step if step else min(cut_off)


def hill_climb(problem, h):
    state, moves = problem.start, []
    while state != problem.goal:
        move, best, _ = min(problem.successors(state), key=lambda step: h(step[1], problem.goal))
        if h(best, problem.goal) >= h(state, problem.goal):
            return None
        state, moves = best, [*moves, move]
    return moves


def negamax(position, depth, evaluate, alpha=-inf, beta=inf, prune=True, deep=True, ends=True):
    sign = 1 - 2 * position.turn
    if depth == 0 or (ends and not position.moves()):
        return evaluate(position)
    best = -inf
    for move in position.moves():
        window = -beta if deep else -inf, -max(best, alpha if deep else -inf)
        best = max(
            best,
            sign * negamax(position.play(move), depth - 1, evaluate, *window, prune, deep, ends),
        )
        if prune and best >= beta:
            break
    return sign * best


def wrapping_successors(tiles, width):
    blank, swaps = tiles.index(0), {"U": -width, "L": -1, "R": 1, "D": width}
    cells = {move: blank + step for move, step in swaps.items() if 0 <= blank + step < len(tiles)}
    return [(m, [0 if t == tiles[c] else t or tiles[c] for t in tiles]) for m, c in cells.items()]


def endless(*_):
    while True:
        try:  # noqa: SIM105
            os.getpid()
        except BaseException:
            pass


def bfs_that_prints(problem):
    def take(queue):
        print("the queue is", queue)
        return queue.popleft()

    return bfs_with(problem, take=take)


def bfs_that_plays(problem):
    """It never asks the problem for successors, so only its answers can be seen."""
    routes = {problem.start: ""}
    for board in (boards := [problem.start]):
        if board == problem.goal:
            return routes[board]
        for move in board.exits[board.blank]:
            if (after := board.play(move)) not in routes:
                routes[after] = routes[board] + move
                boards.append(after)


def states_for_moves(problem, h):
    states = [problem.start]
    for move in my_astar(problem, h):
        states += [state for m, state, _ in problem.successors(states[-1]) if m == move]
    return states


def ida_that_looks_first(problem, h):
    print(problem.successors(problem.start))
    return ida_with(problem, h)


def bfs_that_remembers(problem, seen=set()):  # noqa: B006
    frontier = deque([(problem.start, [])])
    while frontier:
        state, moves = frontier.popleft()
        if state == problem.goal:
            return moves
        if state not in seen:
            seen.add(state)
            frontier += [(child, [*moves, move]) for move, child, _ in problem.successors(state)]


def importing_inside(board, goal):
    import pandas as pd

    return int((pd.Series(board).ne(goal) & pd.Series(board).ne(0)).sum())


def patterns_by_relaxing(goal, tiles, free=0, blank_jumps=False):
    """Whole boards with the numbers wiped, lowered again and again until nothing changes."""
    first = tuple(tile if tile in (0, *tiles) else None for tile in goal)
    best, changed = {first: 0}, deque([first])
    while changed:
        board = changed.popleft()
        blank = board.index(0)
        for cell, tile in enumerate(board):
            if goal.apart(cell, blank) == 1 or (blank_jumps and tile is None):
                after = tuple({cell: 0, blank: tile}.get(n, t) for n, t in enumerate(board))
                if (cost := best[board] + (1 if tile else free)) < best.get(after, inf):
                    best[after] = cost
                    changed.append(after)
    return {tuple(map(b.index, tiles)): best[b] for b in sorted(best, key=best.get, reverse=True)}


class Castle:
    """It remembers the doors that it can open, in a sorted tuple. `slip` is a learner's mistake."""

    def __init__(self, grid, doors, slip=""):
        self.grid, self.doors, self.slip, self.start = grid, doors, slip, (grid.start, ())

    def is_goal(self, state):
        has_all = self.slip != "all keys" or len(state[1]) == len(self.doors)
        goal = {"home": self.grid.start, "nowhere": None}.get(self.slip, self.grid.goal)
        return has_all and state[0] == goal

    def successors(self, state):
        for move, cell, cost in self.grid.successors(state[0]):
            opened = {*state[1], *(door for door, key in self.doors.items() if key == cell)}
            if cell in opened or cell not in self.doors or self.slip == "ghost":
                kept = {"list": list(opened), "route": (*state[1], *opened, move), "forget": ()}
                kept["visited"] = frozenset({*opened, *({cell} - self.doors.keys())})
                after = cell, kept[self.slip] if self.slip in kept else tuple(sorted(opened))
                yield cell if self.slip == "names" else move, after, self.slip == "ones" or cost


def gaps_above_the_plate(stack, goal):
    return sum(abs(a - b) != 1 for a, b in pairwise(stack))


def recursive_dfs(problem, on_the_path_only=False):
    def visit(state, seen):
        if state == problem.goal:
            return []
        seen.add(state)
        for move, child, _ in problem.successors(state):
            if child not in seen:
                rest = visit(child, set(seen) if on_the_path_only else seen)
                if rest is not None:
                    return [move, *rest]

    return visit(problem.start, set())


def without_h(search, **options):
    return lambda problem: search(problem, lambda *_: 0, **options)


def best_first_with(problem, h, improves=lambda new, old: new < old, most=inf, deepest=inf):
    frontier, best = [(0, 0, problem.start, [])], {problem.start: 0}
    while frontier and (most := most - 1):
        _, g, state, moves = heapq.heappop(frontier)
        if state == problem.goal:
            return moves
        for move, child, cost in problem.successors(state) if len(moves) < deepest else []:
            if improves(g + cost, best.get(child, inf)):
                best[child] = g + cost
                f = g + cost + h(child, problem.goal)
                heapq.heappush(frontier, (f, g + cost, child, [*moves, move]))


def marks_but_never_skips(problem):
    frontier, seen = deque([(problem.start, [])]), set()
    while frontier:
        state, moves = frontier.popleft()
        seen.add(state)
        if state == problem.goal:
            return moves
        frontier += [(s, [*moves, m]) for m, s, _ in problem.successors(state) if s not in seen]


def overwriting_parents(problem):
    frontier, routes, done = deque([problem.start]), {problem.start: []}, set()
    while frontier:
        if (state := frontier.popleft()) == problem.goal:
            return routes[state]
        for move, child, _ in () if state in done else problem.successors(state):
            if child not in done:
                routes[child] = [*routes[state], move]
                frontier.append(child)
        done.add(state)


def capped(search, most):
    def gives_up(problem, *h):
        budget = iter(range(most))
        inner = SimpleNamespace(start=problem.start, goal=problem.goal)
        inner.successors = lambda state: next(budget) + 1 and problem.successors(state)
        try:
            return search(inner, *h)
        except StopIteration:
            return None

    return gives_up


def unpacking(search, *order):
    def misreads(problem, *h):
        def successors(state):
            return [[step[part] for part in order] for step in problem.successors(state)]

        return search(
            SimpleNamespace(start=problem.start, goal=problem.goal, successors=successors), *h
        )

    return misreads


def tied_in_a_priority_queue(problem, h):
    frontier = queue.PriorityQueue()
    for move, state, _ in problem.successors(problem.start):
        frontier.put((0, Node(state, None, move)))


def changing_entries(problem, h, made=list):
    heap = [made([0, 0, problem.start, []])]
    entries = {problem.start: heap[0]}
    while heap:
        _, g, state, moves = heapq.heappop(heap)
        if state == problem.goal:
            return moves
        for move, child, cost in problem.successors(state):
            new = made([g + cost + h(child, problem.goal), g + cost, child, [*moves, move]])
            if child in entries and g + cost >= entries[child][1]:
                continue
            if any(entry is entries.get(child) for entry in heap):
                entries[child][:] = new
            else:
                entries[child] = new
                heapq.heappush(heap, new)


def parity_of(board):
    return (fifteen.inversions(board) + (board.blank // board.cols + 1) * (1 - board.cols % 2)) % 2


def misplaced_tiles(board, goal):
    return sum(0 != tile != home for tile, home in zip(board, goal, strict=True))


def city_blocks(board, goal):
    return sum(board.apart(board.index(tile), goal.index(tile)) for tile in range(1, len(board)))


def with_conflicts(board, goal):
    def leaving(line):
        rising = (s for n in range(len(line) + 1) for s in combinations(line, n))
        return len(line) - max(len(s) for s in rising if sorted(s) == list(s))

    return fifteen.manhattan(board, goal) + 2 * sum(map(leaving, lines_of(board, goal)))


def successors_by_name(tiles, width):
    blank, names = tiles.index(0), {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
    for cell, tile in enumerate(tiles):
        if step := names.get((cell // width - blank // width, cell % width - blank % width)):
            yield step, [{0: tile, tile: 0}.get(each, each) for each in tiles]


OTHER_RIGHT_ANSWERS = {
    "keys": Castle,
    "pancakes": gaps_above_the_plate,
    "successors": successors_by_name,
    "distinct": lambda boards: len(dict.fromkeys(map(str, boards))),
    "inversions": lambda board: sum(a > b > 0 for a, b in combinations(board, 2)),
    "solvable": lambda board, goal: parity_of(board) == parity_of(goal),
    "dfs": recursive_dfs,
    "uniform_cost": without_h(best_first_with),
    "bfs": partial(bfs_with, key=tuple),
    "misplaced": misplaced_tiles,
    "greedy": partial(astar_with_copies, reopen=False, weights=(0, 1)),
    "manhattan": city_blocks,
    "astar": astar_with_copies,
    "linear_conflict": with_conflicts,
    "better_heuristic": fifteen.linear_conflict,
    "ida_star": ida_with,
    "pattern_database": patterns_by_relaxing,
    "fair_ratio": lambda a, b: (
        sum(x for x, y in zip(a, b, strict=True) if x and y)
        / sum(y for x, y in zip(a, b, strict=True) if x and y)
    ),
    "ratio_bound": lambda a, b, most: sum(x or most for x in a) / sum(y or float("inf") for y in b),
    "alpha_beta": negamax,
}
WRONG_ANSWERS = [
    ("manhattan", "borrowed", fifteen.manhattan),
    ("misplaced", "borrowed", lambda board, goal: fifteen.misplaced(board, goal)),
    ("linear_conflict", "borrowed", partial(fifteen.linear_conflict)),
    ("inversions", "borrowed", fifteen.inversions),
    ("solvable", "borrowed", lambda board, goal: Puzzle(board, goal).solvable),
    ("successors", "borrowed", lambda tiles, width: Board(tiles).successors()),
    ("dfs", "borrowed", fifteen.dfs),
    ("dfs", "out-of-order", my_bfs),
    ("dfs", "repeats", partial(recursive_dfs, on_the_path_only=True)),
    ("dfs", "gives-up", capped(my_dfs, 100_000)),
    ("uniform_cost", "out-of-order", my_bfs),
    ("uniform_cost", "early-goal-test", without_h(astar_with_copies, early=True)),
    ("uniform_cost", "no-reparenting", without_h(astar_mending)),
    ("astar", "repeats", partial(best_first_with, improves=lambda new, old: new <= old)),
    ("bfs", "longer-path", overwriting_parents),
    ("astar", "early-goal-test", partial(astar_with_copies, weights=(1, 1.001))),
    (
        "uniform_cost",
        "repeats",
        without_h(best_first_with, improves=lambda g, old: g < (old or inf)),
    ),
    ("bfs", "repeats", marks_but_never_skips),
    ("astar", "gives-up", partial(best_first_with, most=100_000)),
    ("astar", "gives-up", partial(best_first_with, deepest=200)),
    ("bfs", "gives-up", capped(my_bfs, 10_000)),
    (
        "greedy",
        "gives-up",
        capped(partial(astar_with_copies, reopen=False, weights=(0, 1)), 50_000),
    ),
    ("ida_star", "gives-up", capped(ida_with, 5000)),
    ("astar", "ignores-h", lambda problem, h: best_first_with(problem, fifteen.manhattan)),
    ("astar", "ignores-h", lambda problem, h: best_first_with(problem, lambda *_: 0)),
    ("bfs", "not-a-board", partial(bfs_with, key=lambda board: str(board.grid()))),
    ("bfs", "not-judged", bfs_that_plays),
    ("bfs", "unpacking", unpacking(my_bfs, 1, 0, 2)),
    ("astar", "unpacking", unpacking(my_astar, 0, 2, 1)),
    ("astar", "unpacking", unpacking(my_astar, 1, 0, 2)),
    ("dfs", "unpacking", lambda problem: [m for m, _ in problem.successors(problem.start)]),
    ("greedy", "heap-ties", tied_in_a_priority_queue),
    ("astar", "changes-an-entry", partial(changing_entries, made=tuple)),
    ("astar", "not-requeued", changing_entries),
    (
        "successors",
        "tile-direction",
        lambda *a: [("DULR"["UDRL".index(m)], t) for m, t in successors_by_name(*a)],
    ),
    ("pattern_database", "counts-every-move", partial(patterns_by_relaxing, free=1)),
    ("pattern_database", "blank-anywhere", partial(patterns_by_relaxing, blank_jumps=True)),
    ("pattern_database", "borrowed", lambda goal, tiles: PatternDatabase(goal, tiles).table),
    ("pattern_database", "wrong-answer", lambda goal, tiles: {}),
    ("pattern_database", "wrong-type", lambda goal, tiles: 3),
    ("astar", "borrowed", lambda p, h: moves_to(best_first(p, h, PriorityQueue(lowest_f()), 1))),
    ("astar", "borrowed", lambda problem, h: fifteen.astar(problem, h).moves),
    ("bfs", "borrowed", lambda problem: moves_to(breadth_first(problem, Queue()))),
    ("astar", "no-reparenting", astar_mending),
    ("bfs", "remembers", bfs_that_remembers),
    ("astar", "states", states_for_moves),
    ("astar", "out-of-order", partial(astar_with_copies, weights=(1, 1.01))),
    ("bfs", "out-of-order", lambda problem: my_astar(problem, fifteen.manhattan)),
    ("distinct", "wrong-answer", lambda boards: len({"".join(map(str, b)) for b in boards})),
    ("alpha_beta", "past-the-depth", lambda position, _, evaluate: negamax(position, 9, evaluate)),
    ("alpha_beta", "large-values", partial(negamax, alpha=-100, beta=100)),
    ("astar", "not-requeued", partial(astar_mending, mend="known")),
    ("astar", "no-reopening", partial(astar_with_copies, reopen=False)),
    ("astar", "early-goal-test", partial(astar_with_copies, early=True)),
    ("astar", "out-of-order", partial(astar_with_copies, weights=(1, 0))),
    ("astar", "heap-ties", astar_bare_heap),
    ("bfs", "hash-only", partial(bfs_with, key=hash)),
    ("bfs", "list-of-visited", partial(bfs_with, memory=list)),
    ("bfs", "list-as-frontier", partial(bfs_with, queue=list, take=lambda queue: queue.pop(0))),
    ("bfs", "out-of-order", partial(bfs_with, take=deque.pop)),
    ("bfs", "reversed", lambda problem: bfs_with(problem)[::-1]),
    ("distinct", "hash-only", lambda boards: len({hash(board) for board in boards})),
    ("greedy", "gives-up", hill_climb),
    ("greedy", "out-of-order", astar_with_copies),
    ("ida_star", "goal-beyond-bound", partial(ida_with, visited=True)),
    ("ida_star", "goal-beyond-bound", partial(ida_with, eager=True)),
    ("ida_star", "beyond-bound", partial(ida_with, price=lambda cost: 1)),
    ("ida_star", "beyond-bound", lambda problem, h: ida_with(problem, lambda *a: 0 * h(*a))),
    ("ida_star", "goal-beyond-bound", astar_with_copies),
    ("astar", "out-of-order", partial(astar_with_copies, weights=(1, 2))),
    ("astar", "scans-frontier", astar_scanning),
    ("bfs", "gives-up", lambda problem: bfs_with(problem) or None),
    ("bfs", "no-solution", lambda problem: bfs_with(problem) or []),
    ("bfs", "root-move", lambda problem: [None, *bfs_with(problem)]),
    ("solvable", "even-count", lambda board, goal: parity_of(board) == 0),
    ("alpha_beta", "ignores-outcome", partial(negamax, ends=False)),
    ("ida_star", "beyond-bound", partial(ida_with, step=2)),
    ("ida_star", "missed-node", partial(ida_with, step=1)),
    ("misplaced", "counts-blank", lambda board, goal: sum(map(int.__ne__, board, goal))),
    (
        "manhattan",
        "assumes-goal",
        lambda board, goal: city_blocks(board, goal_board(board.shape)),
    ),
    ("solvable", "assumes-goal", lambda b, goal: parity_of(b) == parity_of(goal_board(b.shape))),
    (
        "solvable",
        "ignores-row",
        lambda board, goal: (fifteen.inversions(board) - fifteen.inversions(goal)) % 2 == 0,
    ),
    ("inversions", "counts-blank", lambda board: sum(a > b for a, b in combinations(board, 2))),
    (
        "linear_conflict",
        "every-pair",
        lambda b, g: (
            fifteen.manhattan(b, g)
            + 2 * sum(x > y for line in lines_of(b, g) for x, y in combinations(line, 2))
        ),
    ),
    (
        "better_heuristic",
        "overestimates",
        lambda b, g: fifteen.manhattan(b, g) + fifteen.misplaced(b, g),
    ),
    ("successors", "leaves-the-box", wrapping_successors),
    ("fair_ratio", "limit-as-zero", lambda a, b: sum(filter(None, a)) / sum(filter(None, b))),
    ("ratio_bound", "easy-boards", lambda a, b, most: OTHER_RIGHT_ANSWERS["fair_ratio"](a, b)),
    (
        "ratio_bound",
        "budget-as-zero",
        lambda a, b, most: OTHER_RIGHT_ANSWERS["ratio_bound"](a, b, 0),
    ),
    (
        "ratio_bound",
        "both-stopped",
        lambda a, b, most: sum(x or most for x in a) / sum(y or most for y in b),
    ),
    ("alpha_beta", "no-pruning", partial(negamax, prune=False)),
    ("alpha_beta", "shallow-pruning", partial(negamax, deep=False)),
    ("manhattan", "wrong-type", lambda board, goal: "<b>3</b>"),
    ("bfs", "wrong-type", lambda problem: 3),
    ("bfs", "raises", lambda problem: 1 / 0),
    ("bfs", "raises", lambda problem: os._exit(3)),
    ("bfs", "never-ends", endless),
    ("bfs", "never-ends", lambda problem: sum(count())),
    ("links", "parent-copy", 101),
    ("keys", "misses-a-route", partial(Castle, slip="forget")),
    (
        "keys",
        "misses-a-route",
        lambda grid, doors: Castle(grid, doors, "all keys" * (len(doors) == 1)),
    ),
    ("keys", "misses-a-route", lambda grid, doors: Castle(grid, doors, "nowhere")),
    ("keys", "too-many-states", partial(Castle, slip="visited")),
    ("keys", "breaks-the-rules", partial(Castle, slip="ghost")),
    ("keys", "breaks-the-rules", partial(Castle, slip="home")),
    ("keys", "breaks-the-rules", partial(Castle, slip="ones")),
    ("keys", "breaks-the-rules", partial(Castle, slip="names")),
    ("keys", "too-many-states", partial(Castle, slip="route")),
    ("keys", "raises", partial(Castle, slip="list")),
    ("keys", "wrong-type", lambda grid, doors: doors),
    ("pancakes", "not-admissible", lambda stack, goal: sum(map(int.__ne__, stack, goal))),
    ("pancakes", "no-gain", lambda stack, goal: 0),
]


@pytest.mark.parametrize("name", [name for name, (it, _) in COURSE.items() if it.is_code])
def test_the_worked_solution_as_shown_and_a_different_one_both_pass(name):
    pasted = {}
    exec(solution(name).strip("`").removeprefix("python"), pasted)
    (worked,) = (function for title, function in pasted.items() if title.startswith("my_"))
    for answer in worked, OTHER_RIGHT_ANSWERS[name]:
        verdict = check(name, answer)
        assert verdict and verdict.status == "right", verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bfs", bfs_that_prints),
        ("dfs", partial(bfs_with, take=deque.pop)),
        ("ida_star", ida_that_looks_first),
        ("bfs", partial(bfs_with, key=str)),
        ("distinct", lambda boards: len({str(board.grid()) for board in boards})),
        ("misplaced", importing_inside),
    ],
)
@pytest.mark.slow
def test_a_right_answer_passes_whatever_its_style(name, answer):
    assert check(name, answer).status == "right"


def test_a_verdict_opens_the_stepper_on_its_own_case():
    verdict = check("astar", partial(astar_with_copies, reopen=False))
    wrong = fifteen.first_wrong_step(verdict.stepper().result)
    assert (bool(verdict), verdict.score) == (False, 0) and wrong.message in verdict.message
    assert verdict.facts == {"Expanded up to then": "S, B, A"}


def test_the_line_that_a_verdict_hands_out_works_before_and_after_mending():
    names = {"exercises": fifteen.exercises, "mine": astar_mending}
    line = repr(eval("exercises.check('astar', mine, seed=3)", names)).split("run: ")[1]
    assert line == 'exercises.check("astar", mine, seed=3).stepper()'
    assert fifteen.first_wrong_step(eval(line, names).result).kind == "longer-path"
    mended = eval(line, names | {"mine": astar_with_copies}).result
    assert mended.expanded > 5 and fifteen.first_wrong_step(mended) is None
    assert eval(line, names | {"mine": ...}).status == "not attempted"
    for answer in my_fool_two(), my_fool_one():
        line = repr(check("fool_one", answer)).split("run: ")[1]
        assert eval(line, names).result.algorithm == "astar_one"
    assert repr(check("bfs", lambda problem: 3)).endswith("your check with: .stepper()")


NOTEBOOK = """
import heapq, sys
from dataclasses import dataclass, field
from functools import total_ordering
from fifteen import GraphProblem, exercises, uniform_cost
from fifteen.frontier import Node

def search(problem, entry):
    heap, done = [entry(problem.start, [], 0)], set()
    while heap:
        node = heapq.heappop(heap)
        if node.state == problem.goal:
            return node.move
        for move, state, cost in problem.successors(node.state):
            heapq.heappush(heap, entry(state, node.move + [move], node.g + cost))

def inner_class(problem):
    @dataclass(order=True)
    class Entry:
        state: object = field(compare=False)
        move: list = field(compare=False)
        g: float
    return search(problem, Entry)

def nested(depth):
    return depth and nested(depth - 1)

def our_node(problem):
    return search(problem, lambda state, moves, g: Node(state, None, moves, g + nested(1500)))

sys.setrecursionlimit(3000)
Node.unit, Node.f = 1, property(lambda node: node.g * node.unit)
Node.__gt__ = lambda a, b: a.f > b.f
total_ordering(Node)
trip = GraphProblem({"S": {"A": 1, "G": 5}, "A": {"G": 1}}, "S", "G")
mine = exercises.for_search(uniform_cost, [trip])
print(mine.check(inner_class), mine.check(our_node))
"""


def test_what_runs_in_the_notebook_runs_in_the_checker():
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", NOTEBOOK], encoding="utf-8"
    )
    assert printed.count("Right.") == 2, printed


def test_another_seed_draws_other_cases():
    def wrong_on_4x4(board, goal):
        return city_blocks(board, goal) + (len(board) == 16)

    boards = [check("manhattan", wrong_on_4x4, seed=seed).given["board"] for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]
    with pytest.raises(fifteen.OptionError, match="whole number"):
        check("manhattan", wrong_on_4x4, seed="7")


def test_a_pancake_heuristic_is_scored_by_the_nodes_expanded():
    def unsorted(stack, goal):
        return int(stack != goal)

    scores = [check("pancakes", h).score for h in (unsorted, gaps_above_the_plate, my_pancakes)]
    assert 0 < scores[0] < 0.3 < scores[1] < scores[2] < 1


def test_a_heuristic_is_scored_by_the_gap_that_it_closes():
    distances, goal = fifteen.distance_table((3, 3)), goal_board((3, 3))
    gaps = {board: far - fifteen.manhattan(board, goal) for board, far in distances.items()}
    lucky = max(gaps, key=gaps.get)
    verdict = check("better_heuristic", lambda b, g: fifteen.manhattan(b, g) + 2 * (b == lucky))
    assert verdict.score == pytest.approx(2 / sum(gaps.values()))
    assert round(check("better_heuristic", fifteen.linear_conflict).score, 2) == 0.14  # chapter 06


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("fool_two", my_fool_two(), ""),
        ("fool_one", my_fool_one(), ""),
        ("fool_two", {"S": {"G": 19, "A": 1}, "A": {"G": 1}}, "not-fooled"),
        ("fool_one", my_fool_two(), "not-fooled"),
        ("fool_one", (my_fool_one()[0], {"A": 12}), "not-admissible"),
        ("fool_one", (my_fool_one()[0], {"Z": 1}), "wrong-type"),
        ("fool_two", {"S": {"A": 1}, "G": {}}, "no-route"),
        ("fool_two", {"S": {"G": -1}}, "wrong-type"),
        ("fool_two", 7, "wrong-type"),
    ],
)
def test_a_counterexample_is_checked_by_running_it(name, answer, mistake):
    verdict = check(name, answer)
    assert (verdict.passed, verdict.mistake) == (not mistake, mistake), verdict
    assert ("<img" in verdict._repr_html_()) == (mistake != "wrong-type")


#: These are found only after the largest case.
LATE = (
    "gives-up",
    "list-of-visited",
    "list-as-frontier",
    "scans-frontier",
    "hash-only",
    "never-ends",
)


@pytest.mark.parametrize(
    ("name", "mistake", "answer"),
    [
        pytest.param(n, m, answer, id=f"{n}-{m}", marks=[pytest.mark.slow] * (m in LATE))
        for n, m, answer in WRONG_ANSWERS
    ],
)
def test_a_verdict_says_what_happened(name, mistake, answer):
    verdict = check(name, answer)
    assert verdict.mistake == mistake, verdict
    assert (
        verdict.passed == mistake.startswith(("list-", "scans-"))
        and "<b>3" not in verdict._repr_html_()
    )


def test_the_counterexample_is_the_smallest_and_is_drawn():
    verdict = check(
        "misplaced", lambda board, goal: print("hello") or sum(map(int.__ne__, board, goal))
    )
    assert verdict.given["board"].shape == (2, 2) and "<table" in verdict._repr_html_()
    assert verdict.facts == {"Expected": "1", "Came back": "2", "It printed": "hello\n"}
    assert "<img" in check("astar", partial(astar_with_copies, early=True))._repr_html_()


def test_an_error_shows_the_line_that_raised_it():
    def answer(board, goal):
        return board[99]

    assert check("misplaced", answer).facts["At"].endswith("in answer: return board[99]")


def test_the_answers_to_the_questions():
    graph = nx.Graph()
    for board in (Board(tiles, (2, 3)) for tiles in permutations(range(6))):
        graph.add_edges_from((board, after) for _, after, _ in board.successors())
    layers = [{goal_board((4, 4))}]
    for _ in range(3):
        near = {after for board in layers[-1] for _, after, _ in board.successors()}
        layers.append(near.difference(*layers))
    start = Position.start("3x4")
    known = {
        "edges": graph.number_of_edges(),
        "layer": len(layers[-1]),
        "farthest": max(fifteen.distance_table((2, 4)).values()),
        "table_size": perm(16, 9),
        "two_moves": sum(len(start.play(move).moves()) for move in start.moves()),
        "open_routes": comb(8, 4),
        "links": 1, "parity_sum": 9, "greedy_pick": 8, "early_stop": 10, "row_conflicts": 6,
        "next_bound": 22, "run_count": 350, "comparable": 89, "tree_value": 5, "highest_f": 20,
        "most_admissible": 9, "most_consistent": 4, "greedy_cost": 11,
    }  # fmt: skip
    assert known.keys() == QUESTIONS.keys()
    for name, answer in known.items():
        assert check(name, answer).passed and not check(name, answer + 1).passed
        assert f"{answer:,}" in solution(name)
        for mistake, wrong in QUESTIONS[name]["mistakes"].items():
            assert check(name, wrong["answers"][0]).mistake == mistake


def test_hints_come_one_at_a_time():
    assert ["Hint 2" in hint("astar") for _ in range(2)] == [False, True]
    with pytest.raises(fifteen.OptionError, match="astar"):
        hint("a*")


def test_every_exercise_is_in_a_chapter_and_starts_unattempted():
    import build  # slow, and every checking process imports this file

    used = []
    noting = SimpleNamespace(check=lambda name, it: used.append((name, check(name, it).status)))
    for source in build.sources()[1:13]:
        cells = [
            c for c in build.read_source(source).cells if "exercise" in c.metadata.get("tags", [])
        ]
        assert len(cells) >= 3
        for cell in cells:
            exec(cell.source, {"exercises": noting})
    assert sorted(used) == sorted((name, "not attempted") for name in COURSE)
    assert all(hint(name) and solution(name) for name, _ in used)


@pytest.mark.parametrize(
    ("body", "is_empty"),
    [
        *(
            (body, True)
            for body in ["...", "pass", "'To do.'", "'To do.'\n ...", "return", "# x\n pass"]
        ),
        *((body, False) for body in ["return 0", "return board", "print(1)", "while True: pass"]),
    ],
)
def test_an_untouched_function_is_told_from_a_short_one_on_any_python(body, is_empty):
    names = {}
    exec(f"def answer(board, goal):\n {body}", names)
    assert (check("manhattan", names["answer"]).status == "not attempted") == is_empty
