"""A teacher's own exercises."""

import math
from functools import partial
from types import SimpleNamespace

import nbclient
import nbformat
import numpy as np
import pytest

from fifteen import (
    FifteenError,
    GraphProblem,
    Puzzle,
    astar,
    bfs,
    bidirectional,
    first_wrong_step,
    goal_board,
    manhattan,
    uniform_cost,
)
from fifteen.exercises import for_function, for_model, for_search
from fifteen.exercises.solutions.searching import my_astar, my_bfs, my_greedy, my_uniform_cost

TRIP = GraphProblem({"S": {"G": 5, "A": 1}, "A": {"G": 1}}, "S", "G")
LONGER = GraphProblem({"S": {"G": 9, "A": 1, "B": 1}, "A": {"B": 1}, "B": {"G": 1}}, "S", "G")


def jugs(a, b, names=("fill", "empty", "pour"), empties=True, spills=False, price=1):
    fill, empty, pour = names

    def successors(state):
        x, y = state
        right, left = x if spills else min(x, b - y), min(y, a - x)
        moves = {f"{fill} A": (a, y), f"{fill} B": (x, b), f"{pour} B": (x + left, y - left)}
        moves[f"{pour} A"] = (x - right, min(b, y + right))
        if empties:
            moves |= {f"{empty} A": (0, y), f"{empty} B": (x, 0)}
        return [(move, after, price) for move, after in moves.items()]

    return SimpleNamespace(start=(0, 0), is_goal=lambda s: s[0] == 2, successors=successors)


def test_a_search_fails_on_the_smallest_problem_at_its_first_wrong_step():
    mine = for_search(
        like=uniform_cost, problems=[jugs(4, 3), LONGER, TRIP], hints=["One.", "Two."]
    )
    verdict = mine.check(my_bfs)
    assert (verdict.mistake, verdict.score) == ("early-goal-test", 0)
    assert verdict.given["road map"].problem.graph == TRIP.graph and "<img" in verdict._repr_html_()
    view = eval(repr(verdict).split("run: ")[1])
    assert first_wrong_step(view.result).message in verdict.message
    assert mine.check(my_uniform_cost).score == 1
    assert mine.check(lambda problem: uniform_cost(problem).moves).mistake == "borrowed"
    assert mine.check(...).message.endswith("try mine.hint().")
    assert ["Two." in mine.hint() for _ in range(3)] == [False, True, True]


def test_a_problem_of_a_notebooks_own_class_and_its_estimates():
    class Counting:
        start, goal = 1, 9

        def successors(self, n):
            return [("add", n + 1, 1), ("double", 2 * n, 3)] if n < 9 else []

    table = {"S": 2, "A": 1, "G": 0}
    mine = for_search(astar, [Counting(), (TRIP, table)], h=lambda n, goal: int(n < goal))
    assert mine.check(my_astar).status == "right"
    assert mine.check(my_greedy).given["road map"].estimates == table
    verdict = for_search("bfs", lambda seed: [Counting()] * seed).check(
        lambda p: p.goal and None, seed=2
    )
    assert (verdict.mistake, verdict.given) == ("gives-up", {"start": "1", "goal": "9"})


def product_of(a, b):
    """You multiplied."""
    return a * b


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake"),
    [
        (partial(for_function, [((2, 3), 5), ((0, 0), 0)]), lambda a, b: np.int64(a + b), ""),
        (partial(for_function, {(1, 2): 0.3}), lambda a, b: a / 10 + b / 10, ""),
        (partial(for_function, [(3, (0, 1, 2))]), np.arange, ""),
        (partial(for_function, [([2, 1], [1, 2])], tidy=sorted), set, ""),
        (partial(for_function, math.gcd, [(4, 6)]), lambda a, b: b % a, ""),
        (partial(for_function, product_of, [(4, 6)]), product_of, ""),
        (partial(for_function, lambda xs: xs.pop(), [[1, 2]]), lambda xs: xs.pop(), ""),
        (partial(for_function, [(10**9, 10**9)]), lambda n: n + 1, "wrong-answer"),
        (partial(for_function, [(1, 1e-15)]), lambda n: 0.0, "wrong-answer"),
        (partial(for_function, math.gcd, [(4, 6)]), lambda a, b: math.gcd(b, a), "borrowed"),
        (partial(for_function, [([1], [1])], forbidden=[sorted, np.sort]), sorted, "borrowed"),
        (
            partial(for_function, [([1], [1])], forbidden=[np.sort]),
            lambda a: np.sort(a),
            "borrowed",
        ),
        (
            partial(for_function, [([1], [1])], forbidden=[sorted], tidy=lambda a: sorted(a)),
            list.copy,
            "",
        ),
        (partial(for_model, [((4, 4), math.inf)]), jugs, ""),
        (partial(for_function, [(1, 1)]), lambda n: True, "wrong-type"),
        (partial(for_function, [((2, 3), 5)], mistakes=[product_of]), int.__mul__, "product-of"),
        (partial(for_function, manhattan, [(goal_board((2, 2)),) * 2]), manhattan, "borrowed"),
        (partial(for_model, jugs, [(4, 3), (4, 4)]), partial(jugs, names="xyz"), ""),
        (partial(for_model, [((4, 3), 6), ((4, 4), None)]), jugs, ""),
        (partial(for_model, jugs, [(4, 3)]), partial(jugs, empties=False), "no-route"),
        (partial(for_model, [((4, 3), 6)]), partial(jugs, price=2), "too-dear"),
        (partial(for_model, [((4, 3), 6)]), partial(jugs, price=0.5), "too-cheap"),
        (partial(for_model, [((4, 3), None)]), jugs, "too-cheap"),
        (partial(for_model, jugs, [(4, 3)]), lambda a, b: (a, b), "wrong-type"),
    ],
)
def test_functions_and_models(exercise, answer, mistake):
    verdict = exercise().check(answer)
    assert (verdict.passed, verdict.mistake) == (not mistake, mistake), verdict
    assert verdict._repr_html_()


def test_a_model_with_named_moves_has_a_first_wrong_move_and_a_stepper():
    mine = for_model(jugs, [(5, 3), (4, 3)], named_moves=True)
    verdict = mine.check(partial(jugs, price=2))
    assert "fails at move 1, fill A for 2" in verdict.message and verdict.given == {"a": 5, "b": 3}
    assert verdict.stepper().result.cost == 4
    assert "in your problem it" in mine.check(partial(jugs, spills=True, empties=False)).message


def test_a_function_fails_on_its_smallest_case():
    verdict = for_function([((200, 300), 500), ((2, 3), 5)]).check(product_of)
    assert verdict.given == {"arguments": "2, 3"} and verdict.stepper() is verdict


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: for_search(bidirectional, [TRIP]), "like is one of"),
        (lambda: for_search(bfs, []), "at least one"),
        (lambda: for_search(bfs, ["1 2/0 3"]), "takes a problem"),
        (lambda: for_search(bfs, [TRIP], manhattan), "uses no heuristic"),
        (lambda: for_search(astar, [TRIP], {"S": 1}), "no estimate for"),
        (lambda: for_function(product_of), "a right function and cases"),
        (lambda: for_function([(2, 3, 5)]), r"is \(arguments, answer\)"),
        (lambda: for_function(product_of, [(1, 2, 3)]), "raised TypeError"),
        (lambda: for_model(jugs, [(4, 3)], max_nodes=5), "takes over 5 nodes"),
        (lambda: for_model(product_of, [("a", 3)]), "a problem or its least cost"),
        (lambda: for_search("ida", [Puzzle("2 1/3 0")]), "need never end"),
        (lambda: for_function([(1, 1)], forbidden=[set]), "only a function"),
        (lambda: for_model([((4, 3), 6)], named_moves=True), "needs the right model"),
    ],
)
def test_a_teachers_mistake_is_refused_when_the_exercise_is_made(make, words):
    with pytest.raises(FifteenError, match=words):
        make()


def test_a_notebook_shows_our_error_without_our_code():
    cell = nbformat.v4.new_code_cell("from fifteen import Puzzle\nPuzzle('1 2/2 3')")
    ran = nbclient.execute(nbformat.v4.new_notebook(cells=[cell]), allow_errors=True)
    message, line = ran.cells[0].outputs[0].traceback
    assert message.startswith("BoardError: ")
    assert line == "  at line 2, in the cell: Puzzle('1 2/2 3')"
