"""What summaries, reports and charts may claim, held to the recorded rows."""

import re
import runpy
import statistics
from math import comb, exp, inf, log
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from fifteen import OptionError, experiments
from fifteen.experiments.intervals import Range, geometric_mean, median

ROOT = Path(__file__).parents[2]
MANHATTAN, SIXES, LARGEST = "IDA* with manhattan", "IDA* with 6-6-3", "IDA* with 7-8"


@pytest.fixture(scope="module")
def korf():
    return experiments.recorded("korf100")


@pytest.fixture(scope="module")
def two(korf):
    return korf[korf.search.isin([MANHATTAN, SIXES])]


def nodes(runs, search):
    return list(runs[runs.search == search].generated)


def under(budget, runs):
    """The rows that this budget would have given."""
    runs, over = runs.copy(), runs.generated > budget
    runs.loc[over, ["status", "length", "optimal", "generated"]] = "limit", None, False, budget
    return runs


def words_of(picture):
    return " ".join(" ".join(text.get_text() for text in picture.findobj(Text)).split())


def test_the_new_averages_are_those_of_the_standard_library(two):
    row = experiments.summary(two, baseline=SIXES).loc[MANHATTAN]
    ratios = [a / b for a, b in zip(nodes(two, MANHATTAN), nodes(two, SIXES), strict=True)]
    assert round(row.ratio) == round(row.ratio_at_least) == round(row.ratio_at_most) == 894
    assert row.median_generated == statistics.median(nodes(two, MANHATTAN))
    assert row.geometric_ratio == pytest.approx(statistics.geometric_mean(ratios))
    margin = 1.984 * statistics.stdev(map(log, ratios)) / 10  # Student's t, from a table
    assert row.geometric_ratio_high == pytest.approx(row.geometric_ratio * exp(margin), rel=1e-3)
    ranked = sorted(nodes(two, MANHATTAN))
    assert (row.median_generated_low, row.median_generated_high) == (ranked[39], ranked[60])


@pytest.mark.parametrize("size", [1, 2, 5, 6, 9, 20, 101])
def test_the_medians_interval_is_the_narrowest_that_holds_95_times_in_100(size):
    counts = np.arange(1.0, size + 1)
    found = median(Range(counts, counts))
    ranks = [k for k in range(1, size) if 40 * sum(comb(size, i) for i in range(k)) <= 2**size]
    assert found.value == (size + 1) / 2
    if ranks:
        assert (found.low, found.high) == (ranks[-1], size + 1 - ranks[-1])
    else:
        assert np.isnan(found.low)


@pytest.mark.parametrize(("size", "tabled"), [(2, 12.706), (5, 2.776), (21, 2.086)])
def test_students_t_is_within_a_hundredth_of_the_tables(size, tabled):
    logs = np.arange(size) / size
    found = geometric_mean(Range(np.exp(logs), np.exp(logs)))
    error = statistics.stdev(logs) / size**0.5
    assert log(found.high / found.value) / error == pytest.approx(tabled, rel=0.01)


@pytest.mark.parametrize(("budget", "on_the_easy"), [(2e8, 321), (2e7, 199), (2e6, 156)])
def test_a_budget_leaves_bounds_that_hold_and_no_claim_of_a_ratio(two, budget, on_the_easy):
    truth = experiments.summary(two, SIXES).loc[MANHATTAN]
    runs = under(int(budget), two)
    row = experiments.summary(runs, SIXES).loc[MANHATTAN]
    assert round(row.ratio) == on_the_easy and row.ratio_high < truth.ratio
    for name in "ratio", "geometric_ratio":
        assert row[f"{name}_at_least"] <= truth[name] <= row[f"{name}_at_most"] == inf
    assert np.isnan(row.geometric_ratio)
    assert np.isnan(row.median_generated) or row.median_generated == truth.median_generated
    both_stopped = budget < max(nodes(two, SIXES))
    cells = experiments.report(runs, SIXES).table.loc[MANHATTAN]
    bound = sum(nodes(runs, MANHATTAN)) / sum(nodes(runs, SIXES))
    if both_stopped:
        assert cells["ratio of totals"] == "unknown" and row.ratio_at_least == 0
    else:
        assert 0.99 * bound < float(cells["ratio of totals"].removeprefix("at least ")) <= bound
    for kind in "nodes", "length", "accuracy", "trade-off", "solved":
        title = experiments.chart(runs, kind).get_suptitle().replace("\n", " ")
        assert title.startswith(("Within the budget", "Only the easy")) or " at least " in title
        assert not both_stopped or "times" not in title


def test_the_chart_of_boards_solved_counts_them_at_every_budget(two):
    lines = experiments.chart(under(20_000_000, two), "solved").axes[0].lines
    for line, search in zip(lines, [MANHATTAN, SIXES], strict=True):
        for budget, solved in line.get_xydata():
            assert solved == sum(count <= budget for count in nodes(two, search))
    assert lines[0].get_xdata()[-1] == 20_000_000


def test_searches_with_unlike_budgets_are_compared_at_the_least(two):
    runs = pd.concat([two[two.search == MANHATTAN], under(500_000, two[two.search == SIXES])])
    sixes, plain = (sum(n <= 500_000 for n in nodes(two, each)) for each in (SIXES, MANHATTAN))
    title = f"Within 500,000 nodes, {SIXES} solves {sixes} of 100 boards, and {MANHATTAN} solves "
    assert experiments.chart(runs, "solved").alt.startswith(f"{title}{plain}.")
    assert "Within" not in experiments.chart(two, "solved").alt


def test_a_stopped_search_takes_nothing_from_the_others(korf, two):
    runs = pd.concat([two, under(10_000, korf[korf.search == LARGEST])])
    assert experiments.report(runs).table[:2].equals(experiments.report(two).table)


def test_removing_the_stopped_runs_does_not_pass_unremarked(two):
    runs = under(2_000_000, two).query("status == 'solved'")
    for words in experiments.report(runs).notes, experiments.chart(runs).alt:
        assert "easy boards alone" in words


def test_a_median_with_no_upper_limit_has_an_open_whisker(two):
    words = words_of(experiments.chart(under(50_000_000, two)))
    assert "no upper limit" in words and "mean ≥" in words


@pytest.mark.parametrize("name", ["korf100", "textbook"])
def test_rows_that_pandas_read_are_as_good_as_loaded_ones(name):
    loaded = experiments.recorded(name)[:60]
    loaded.attrs = {}
    read = pd.read_csv(ROOT / "data" / "results" / name / "runs.csv")[:60]
    for runs in read, pd.concat([read, loaded]):
        assert repr(experiments.report(runs)) == repr(experiments.report(loaded))
        assert experiments.chart(runs).alt == experiments.chart(loaded).alt
    with pytest.raises(OptionError, match="lack goal"):
        experiments.report(read.drop(columns="goal"))


def test_mean_h_and_the_bounds_are_given_when_every_run_hit_its_budget(tmp_path):
    spec = {
        "boards": {"shape": "3x3", "distances": [20], "count": 4},
        "searches": {"algorithm": "astar", "heuristic": ["misplaced", "manhattan"]},
        "budget": {"max_nodes": 20},
    }
    runs = experiments.run(spec, tmp_path, jobs=1)
    table, means = experiments.summary(runs), runs.groupby("search", sort=False)
    assert list(table.limit) == [4, 4] and list(table.mean_h) == list(means.h_start.mean())
    assert list(table.mean_bound) == list(means.lower_bound.mean())
    assert "unknown" in repr(experiments.report(runs))
    assert {"chart-solved.png", "chart-nodes.png"} <= {file.name for file in tmp_path.iterdir()}
    with pytest.raises(OptionError, match='try the kind "solved"'):
        experiments.chart(runs, "length")


@pytest.mark.parametrize("name", ["korf100", "ties"])
def test_the_order_of_the_rows_changes_nothing(name):
    runs = experiments.recorded(name)
    for moved in runs.sort_values("generated"), runs.sample(frac=1, random_state=1):
        assert experiments.summary(moved).equals(experiments.summary(runs))


def test_released_columns_have_their_released_values():
    folder = Path(__file__).parents[1] / "format_1"
    table = experiments.summary(experiments.load(folder))
    assert list(table.loc[4].generated) == [31.5, 11] and list(table.compared) == [2, 2, 1, 1]
    row = experiments.summary(experiments.recorded("ties")).iloc[-1]
    assert [round(row[f"ratio{end}"], 3) for end in ("", "_low", "_high")] == [2.069, 2.0, 2.136]


def test_joined_rows_count_a_shared_baseline_once(korf, two):
    other = korf[korf.search.isin([MANHATTAN, LARGEST])].assign(run=range(200))
    three = korf[korf.search.isin([MANHATTAN, SIXES, LARGEST])]
    joined = pd.concat([under(10**7, two[two.search == MANHATTAN]), two, other])
    assert experiments.summary(joined).equals(experiments.summary(three))
    assert experiments.chart(joined).alt == experiments.chart(three).alt


def test_boards_are_paired_under_other_names_and_those_not_shared_are_counted(korf):
    mine = korf[korf.search == SIXES][::-10].assign(name=list("abcdefghij"), run=range(10))
    joined = pd.concat([korf[korf.search == MANHATTAN], mine])
    expected = mine.generated.sum() / sum(nodes(korf, MANHATTAN)[::-10])
    assert experiments.summary(joined).ratio[SIXES] == pytest.approx(expected)
    notes = experiments.report(joined).notes
    assert "same 10 boards" in notes and "left out: 90" in notes and "pooled" not in notes


def test_two_searches_under_one_label_are_refused(two):
    with pytest.raises(OptionError, match="two different searches are called mine"):
        experiments.summary(two.assign(search="mine"))
    with pytest.raises(OptionError, match="the baseline is one of"):
        experiments.summary(two, "BFS")


def test_pooling_and_unlike_seconds_are_always_said(capsys):
    searches = {"algorithm": ["astar", "ida"], "heuristic": "manhattan"}
    boards = [{"shape": "3x3", "scrambles": [5, 9], "count": 2}, {"shape": "3x3", "count": 1}]
    runs = experiments.run({"boards": boards, "searches": searches}, jobs=1)
    assert "Compare nodes, not seconds" in capsys.readouterr().err
    table, report = experiments.summary(runs), experiments.report(runs)
    assert list(table.share_compiled) == [0, 1] and list(table.pooled) == [1, 1]
    assert "plain Python, which is far slower for each node (A* with manhattan)" in report.notes
    for words in report.notes, *(experiments.chart(runs, k).alt for k in ("nodes", "trade-off")):
        assert "pooled from random boards and scrambles of 5 moves and scrambles of 9" in words
    assert "pooled" not in experiments.report(runs[runs.board_set == "random boards"]).notes
    ties = experiments.recorded("ties")
    seeds = pd.concat([ties[:8], ties[8:16].assign(name=ties.name[:8].to_numpy())])
    assert "pooled from several sets" in experiments.chart(seeds).alt
    textbook = experiments.recorded("textbook").query("distance < 8")
    assert "The distances are pooled" in experiments.chart(textbook, "solved").alt


def test_a_figure_for_a_paper(two):
    full, bare = experiments.chart(two), experiments.chart(two, title=False, footnote=False)
    assert "times" in words_of(full) and "Whiskers" in words_of(full)
    assert "times" not in words_of(bare) and "Whiskers" not in words_of(bare)
    assert bare.alt == full.alt
    pdf = bare.encoded("pdf")
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf


def test_a_label_stays_text_in_a_report(two):
    page = experiments.report(two.replace({"search": {MANHATTAN: "<b>x</b>"}}))._repr_html_()
    assert "<b>" not in page and page.count("&lt;b&gt;") == 2


def test_published_figures_stand_beside_the_searches_that_they_measured():
    runs = experiments.recorded("pattern-databases")
    table = experiments.summary(runs.assign(search=runs.search.str.removeprefix("IDA* with ")))
    assert set(table.compared) == {1000}
    assert table.published_generated.dropna().to_dict() == {
        "manhattan": 401_189_630,
        "papers-5-5-5 unreflected": 3_090_405,
        "papers-6-6-3": 617_555,
        "7-8 unreflected": 136_288,
        "7-8": 36_710,
    }
    ours = table.loc[["papers-5-5-5 unreflected", "papers-6-6-3"]]
    assert list(ours.generated.round()) == [2_734_281, 615_175]
    assert list(ours.h_start.round(3)) == [41.633, 42.943]


def test_the_24_puzzles_have_korf_and_felners_lengths_and_counts():
    row = experiments.summary(experiments.recorded("24-puzzle")).iloc[0]
    assert row.length == row.published_length
    assert row.generated == pytest.approx(row.published_generated + 1, abs=1e-3)


def test_the_documented_times_are_those_of_the_rows():
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `([\w-]+)` \|.* \((\d+ \w+)\) \|$", page, re.MULTILINE))
    measured = {}
    for name in experiments.SHIPPED:
        seconds = experiments.recorded(name).seconds.sum()
        measured[name] = f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
    assert documented == measured


@pytest.mark.slow
def test_the_documented_coverage_is_measured():
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "intervals.py"))
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    population = "4×4, Manhattan and 6-6-3"
    for size in benchmark["SIZES"]:
        shares = benchmark["coverage"](population, size)
        assert min(shares["median"], shares["typical ratio"]) > 0.935 > shares["mean"]
        cells = " | ".join(f"{share:.0%}" for share in shares.values())
        assert f"| {size} of {population} | {cells} |" in page
