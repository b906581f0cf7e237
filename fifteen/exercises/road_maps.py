"""Small road maps from S to G, on which a search can be followed by hand."""

from collections.abc import Mapping
from itertools import combinations
from math import inf
from random import Random
from typing import Any, NamedTuple

from fifteen.graphs import GraphProblem
from fifteen.search import uniform_cost


class RoadMap(NamedTuple):
    """A graph, and the estimate for each town if there are any."""

    problem: GraphProblem
    estimates: Mapping[Any, float]

    @staticmethod
    def of(roads: Any, estimates: Mapping[Any, float]) -> "RoadMap":
        """One-way roads from S to G. A town with no estimate has h = 0."""
        problem = GraphProblem(roads, "S", "G")
        return RoadMap(problem, dict.fromkeys(problem.nodes(), 0) | dict(estimates))

    @staticmethod
    def parse(text: str, **estimates: float) -> "RoadMap":
        """Roads are written like "SA1 AG2.5"."""
        roads: dict[str, dict[str, float]] = {"S": {}, "G": {}}
        for road in text.split():
            cost = float(road[2:])
            roads.setdefault(road[0], {})[road[1]] = int(cost) if cost.is_integer() else cost
        return RoadMap.of(roads, estimates)

    def distance_from(self, town: Any) -> float:
        cost = uniform_cost(GraphProblem(self.problem.graph, town, "G")).cost
        return inf if cost is None else cost

    def __str__(self) -> str:
        roads = [f"{a} to {b} costs {cost:g}" for a, b, cost in self.problem.edges()]
        return ", ".join(roads + [f"h({town}) = {h:g}" for town, h in self.estimates.items() if h])


def random_maps(random: Random, count: int, cycles: bool, among: str = "ABCD") -> list[RoadMap]:
    """Maps with a way to G, the smallest first. Their estimates are admissible, and no more."""
    maps: list[RoadMap] = []
    while len(maps) < count:
        towns = ["S", *random.sample(among, random.randint(2, len(among))), "G"]
        unit, roads = random.choice([1, 1, 0.25, 100]), []
        for (i, a), (j, b) in combinations(enumerate(towns), 2):
            if random.random() < 0.65:
                ends = b + a if cycles and random.random() < 0.2 else a + b
                # Long leaps are dear, so that the first path to a town is seldom the cheapest.
                roads.append(f"{ends}{unit * random.randint(1, 4 * (j - i))}")
        random.shuffle(roads)
        bare = RoadMap.parse(" ".join(roads))
        if bare.distance_from("S") < inf:
            left = {town: min(bare.distance_from(town), 9 * unit) for town in bare.problem.nodes()}
            guesses = {town: random.choice([0, left[town] // 2, left[town]]) for town in left}
            maps.append(RoadMap(bare.problem, guesses))
    return sorted(maps, key=lambda each: len(list(each.problem.edges())))
