"""Every chart can be read, in grey too, and its title tells the whole truth."""

from itertools import combinations

import pytest
from matplotlib.text import Text

from fifteen import OptionError, admissible, draw, experiments, manhattan
from fifteen.experiments.figures import KINDS


def named_lines(picture):
    lines = [line for line in picture.axes[0].lines if not line.get_label().startswith("_")]
    return [line for line in lines if line.get_label() not in ("published", "at least this many")]


@pytest.mark.parametrize("name", ["ties", "weights", "maps", "pattern-databases", "accuracy"])
def test_no_two_series_share_a_marker(name):
    runs = experiments.recorded(name)
    lines = named_lines(experiments.chart(runs, "solved"))
    assert len({line.get_marker() for line in lines}) == runs.search.nunique()
    assert all(len(line.get_markevery()) == 4 for line in lines)


@pytest.mark.parametrize(
    "like", [None, "A*", "A* with manhattan", ["BFS", "A* with misplaced"] * 6]
)
def test_twelve_series_differ_in_marker_and_variants_in_colour(like):
    lines = named_lines(draw.lines({f"s{n}": [n, n] for n in range(12)}, "", "x", "y", like=like))
    assert len({line.get_marker() for line in lines}) == 12
    assert len({line.get_color() for line in lines}) == 12


@pytest.mark.parametrize("kind", ["trade-off", "accuracy"])
@pytest.mark.parametrize(("name", "weights"), [("weights", 6), ("maps", 9)])
@pytest.mark.parametrize("footnote", [True, False])
def test_no_label_overprints_another(name, weights, kind, footnote):
    picture = experiments.chart(experiments.recorded(name), kind, footnote=footnote)
    picture.draw_without_rendering()
    boxes = [Text.get_window_extent(label) for label in picture.axes[0].texts]
    assert len(boxes) == weights
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_chart_against_any_column_of_numbers():
    runs = experiments.recorded("maps").query("weight == 2")
    picture = experiments.chart(runs, "nodes", by="bucket")
    means = runs[runs.reopen].groupby("bucket").generated.mean()
    assert named_lines(picture)[0].get_xydata().tolist() == [[*item] for item in means.items()]
    assert picture.alt.startswith("At bucket 18,")
    with pytest.raises(OptionError, match="a column of numbers"):
        experiments.chart(runs, "nodes", by="ties")


@pytest.fixture(scope="module")
def with_a_cheat():
    @admissible
    def cheat(board, goal):
        return 3 * manhattan(board, goal)

    searches = {"algorithm": "astar", "heuristic": ["manhattan", cheat]}
    return experiments.run({"boards": {"shape": "3x3", "count": 20}, "searches": searches}, jobs=1)


def title_of(runs, kind):
    return experiments.chart(runs, kind).get_suptitle().replace("\n", " ")


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "length"])
def test_long_solutions_are_in_the_title(with_a_cheat, kind):
    fair, long = (with_a_cheat.length[first::2].to_numpy() for first in (0, 1))
    price = f"on {(long > fair).sum()} of 20 boards, and costs {long.sum() / fair.sum() - 1:.1%}"
    assert f"But A* with cheat misses the optimum {price} more" in title_of(with_a_cheat, kind)
    assert "cost over optimal" in repr(experiments.report(with_a_cheat))


@pytest.mark.parametrize("kind", ["nodes", "solved"])
def test_so_they_are_when_no_rival_finished(with_a_cheat, kind):
    runs = with_a_cheat.assign(optimal=False)
    runs.loc[::2, ["status", "length", "cost"]] = "limit", None, None
    assert "the solutions of A* with cheat are not proven shortest" in title_of(runs, kind)
    runs["optimal_cost"] = with_a_cheat.groupby("name").cost.transform("min")
    assert "misses the optimum" in title_of(runs, kind)
    assert "misses the optimum" in title_of(runs[1::2], kind)


def test_the_classic_sets_come_with_their_optimal_lengths():
    searches = {"algorithm": "greedy", "heuristic": "linear-conflict"}
    runs = experiments.run({"boards": {"set": "korf100", "count": 1}, "searches": searches}, jobs=1)
    assert experiments.summary(runs).cost_over_optimal.item() == runs.length[0] / 57
