"""Small road maps from S to G, on which a search can be followed by hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from math import inf
from random import Random
from typing import Any

from fifteen.graphs import GraphProblem
from fifteen.search import uniform_cost

#: Round an oval, so that no road runs through a town.
SPOTS = {
    "S": (0, 0), "A": (0.8, 1), "B": (2.2, 1), "C": (0.8, -1), "D": (2.2, -1), "G": (3, 0),
}  # fmt: skip


@dataclass(frozen=True)
class RoadMap:
    """One-way roads with their costs, and the estimates. A town with no estimate has h = 0."""

    roads: Any
    estimates: Mapping[Any, float]

    @staticmethod
    def parse(text: str, **estimates: float) -> "RoadMap":
        """Roads are written like "SA1 AG2.5"."""
        roads: dict[str, dict[str, float]] = {"S": {}, "G": {}}
        for road in text.split():
            cost = float(road[2:])
            roads.setdefault(road[0], {})[road[1]] = int(cost) if cost.is_integer() else cost
        return RoadMap(roads, estimates)

    @property
    def problem(self) -> GraphProblem:
        return GraphProblem(self.roads, "S", "G")

    def h(self, town: Any, goal: Any) -> float:
        return self.estimates.get(town, 0)

    def distance_from(self, town: Any) -> float:
        cost = uniform_cost(GraphProblem(self.roads, town, "G")).cost
        return inf if cost is None else cost

    def __str__(self) -> str:
        roads = [f"{a} to {b} costs {cost:g}" for a, b, cost in self.problem.edges()]
        return ", ".join(roads + [f"h({town}) = {h:g}" for town, h in self.estimates.items()])


def random_maps(random: Random, count: int, cycles: bool) -> list[RoadMap]:
    """Maps with a way to G, the smallest first. Their estimates are admissible, and no more."""
    maps: list[RoadMap] = []
    while len(maps) < count:
        towns = ["S", *random.sample("ABCD", random.randint(2, 4)), "G"]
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
            maps.append(RoadMap(bare.roads, {town: h for town, h in guesses.items() if h}))
    return sorted(maps, key=lambda each: len(list(each.problem.edges())))
