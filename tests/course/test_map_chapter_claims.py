"""The numbers in the prose of chapter 10, computed by the chapter's own cells."""

import build
import pytest

from fifteen import astar, audit, greedy, iterative_deepening, uniform_cost
from fifteen.exercises import check
from fifteen.exercises.solutions.modelling import my_pancakes
from fifteen.grids import Grid, manhattan
from fifteen.views.grid_view import FIRST_MAP

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def names():
    names = {}
    for cell in build.read_source(build.SOURCES / "10_maps.md").cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


def test_costs_ties_and_diagonals(names):
    marsh, (fewest, cheapest) = names["marsh"], names["walks"]
    assert marsh == Grid.parse(FIRST_MAP)  # the lecture shows it too
    assert fewest.length < cheapest.length and cheapest.cost < fewest.cost < greedy(marsh).cost
    assert (cheapest.expanded, astar(marsh).expanded) == (202, 57)
    assert (names["oldest"].expanded, names["nearest"].expanded) == (99, 18)
    misled, right = names["routes"]
    assert misled.cost > right.cost and (1, 1) in misled.states() and (7, 2) in right.states()
    assert not audit(manhattan, names["yard"]).admissible
    root = names["diagonal"]
    assert 1 + root + root + root != root + root + root + 1


def test_what_forgetting_costs(names):
    layers, deepening, best, bounded = names["on_the_puzzle"]
    assert {result.length for result in names["on_the_puzzle"]} == {13}
    assert deepening.generated < 3 * layers.generated and bounded.generated < 3 * best.generated
    ends = [0]
    for time, event in enumerate(iterative_deepening(layers.problem, trace=True).trace.events):
        ends += [time] * (event.kind == "restart")
    assert 1.5 < (ends[-1] - ends[-2]) / (ends[-2] - ends[-3]) < 2
    remembering, forgetting = names["in_the_maze"]
    assert remembering.generated == pytest.approx(200, rel=0.1) and forgetting.generated > 300_000


def test_what_meeting_in_the_middle_saves(names):
    one, two = names["ripples"]
    assert two.expanded / one.expanded == pytest.approx(0.5, abs=0.05)
    one, two = (names[search](names["hardest"]) for search in ("bfs", "bidirectional"))
    assert two.length == 31 and two.expanded / one.expanded == pytest.approx(0.1, abs=0.03)


def test_the_bridge_and_the_pancakes(names):
    assert uniform_cost(names["four"]).cost == 17
    with pytest.raises(ValueError, match="no two"):
        names["bridge"]([1, 2, 5, 5])
    assert not audit(names["total"], names["four"]).admissible
    report = audit(names["no_torch"], names["ten"], against=names["slowest"])
    assert report.consistent and report.dominates == ["slowest"]
    blind, weak, strong = names["crossings"]
    assert blind.cost == weak.cost == strong.cost
    assert blind.expanded > weak.expanded > strong.expanded
    assert check("pancakes", my_pancakes).score > 0.9
    assert audit(my_pancakes, names["pancakes"]((3, 1, 4, 2))).admissible
