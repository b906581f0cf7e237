"""Draw random questions until one is worth asking."""

from itertools import pairwise
from random import Random

from fifteen.errors import OptionError
from fifteen.exams.question import Question
from fifteen.graphs import GraphProblem
from fifteen.search import astar, uniform_cost

#: How many nodes stand in each column between S and G.
SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (2, 2, 2), (2, 3, 2), (3, 2, 2), (2, 2, 3)]
NAMES = "ABCDEFK"  # G is the goal, and H would look like the heuristic


def random_question(seed: int | str = 0) -> Question:
    """A question on 6 to 9 nodes, with one-way edges that do not cross.

    At least four of its orders differ. Its estimates are consistent, only admissible or neither,
    about equally often, and in most A* re-parents a node.
    """
    if not isinstance(seed, int | str):
        raise OptionError(f"the seed is a whole number or a text, not {seed!r}")
    random = Random(seed)
    wanted = random.choice([(True, True), (True, False), (False, False)])
    misleads = not wanted[1] and random.random() < 0.4  # so that A* misses the cheapest path
    reparents = not misleads and random.random() < 0.8
    while True:
        columns = _columns(random.choice(SHAPES), random)
        problem = GraphProblem(_roads(columns, random), "S", "G")
        estimates = _estimates(problem, random, *wanted)
        run = astar(problem, estimates, ties="alphabetical", reopen=False)
        if run.expanded < 4 or (reparents and not run.reparented):
            continue
        if misleads and run.cost == uniform_cost(problem).cost:
            continue
        question = Question(problem, estimates, _positions(columns))
        if (question.admissible, question.consistent) == wanted and _disagree(question):
            return question


def _positions(columns: list[list[str]]) -> dict[str, tuple[float, float]]:
    heights = {1: [0.0], 2: [0.13, -0.13], 3: [0.17, 0, -0.17]}
    return {
        name: (x / (len(columns) - 1), y)
        for x, column in enumerate(columns)
        for name, y in zip(column, heights[len(column)], strict=True)
    }


def _columns(shape: tuple[int, ...], random: Random) -> list[list[str]]:
    names = random.sample(NAMES[: sum(shape)], sum(shape))
    return [["S"], *([names.pop() for _ in range(size)] for size in shape), ["G"]]


def _roads(columns: list[list[str]], random: Random) -> dict[str, dict[str, int]]:
    """Each gap between columns is cut into triangles, so no two edges cross."""
    edges: list[tuple[str, ...]] = []
    for left, right in pairwise(columns):
        a = b = 0
        edges.append((left[0], right[0]))
        while (a, b) != (len(left) - 1, len(right) - 1):
            # The end that lags goes down, so that no edge runs from the top row to the bottom.
            lag = (a + 1) / len(left) - (b + 1) / len(right) or random.choice([-1, 1])
            a, b = (a + 1, b) if lag < 0 else (a, b + 1)
            edges.append((left[a], right[b]))
        edges += [(*random.sample(pair, 2),) for pair in pairwise(right) if random.random() < 0.7]
    roads: dict[str, dict[str, int]] = {name: {} for column in columns for name in column}
    for tail, head in sorted(edges):
        roads[tail][head] = random.randint(1, 9)
    return roads


def _estimates(
    problem: GraphProblem, random: Random, admissible: bool, consistent: bool
) -> dict[str, int]:
    """Estimates a little below the truth, which are then mended or spoilt."""
    true = {
        n: int(uniform_cost(GraphProblem(problem.graph, n, "G")).cost or 0) for n in problem.graph
    }
    h = {name: max(min(1, cost), cost - random.randint(0, 6)) for name, cost in true.items()}
    for _ in true if consistent else ():
        for tail, head, cost in problem.edges():
            h[tail] = min(h[tail], int(cost) + h[head])
    if not admissible:
        name = random.choice(sorted(true.keys() - {"S", "G"}))
        h[name] = true[name] + random.randint(1, 4)
    return h


def _disagree(question: Question) -> bool:
    results = question.results().values()
    return len({tuple(r.order) for r in results}) >= 4 and len({r.cost for r in results}) > 1
