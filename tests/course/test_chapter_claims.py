"""Numbers in the chapters' prose that no cell beside them computes."""

from collections import Counter
from math import factorial, perm
from statistics import mean

import build
import networkx as nx
import pandas as pd

from fifteen import (
    Board,
    GraphProblem,
    Puzzle,
    astar,
    bfs,
    boards_at_distance,
    construct,
    dfs,
    distance_table,
    draw,
    engine,
    experiments,
    first_wrong_step,
    goal_board,
    greedy,
    inversions,
    linear_conflict,
    manhattan,
    misplaced,
    observe,
    random_boards,
    uniform_cost,
    walking_distance,
)
from fifteen._support.paths import DATA
from fifteen.datasets import korf100
from fifteen.exams import Question
from fifteen.exercises.suspects import astar_one, astar_three
from fifteen.heuristics import dial
from fifteen.search import explore
from fifteen.ugolki import BLACK, best_move, corner_distance, play_game


def expansion_order(result):
    return [event for event in result.trace.events if event.kind == "expand"]


def test_00_and_05_fifteen_boards_and_five_duplicates():
    for h in misplaced, manhattan:
        result = astar(Puzzle("1 2 7 3/5 6 11 4/9 10 0 8/13 14 15 12"), h, trace=True)
        assert (len(result.trace.states), result.generated) == (15, 20)


def test_01_eight_months_and_sixteen_billion_pairs():
    assert round(factorial(16) / 1e6 / 86_400 / 30.4) == 8
    assert 181_440 * 181_439 // 2 // 10**9 == 16


def test_02_nine_inversions_lose_three():
    board = Board.parse("1 2 3 4/5 10 6 8/9 0 7 11/13 14 15 12")
    assert [inversions(board.play(move)) for move in ("", "R", "U")] == [9, 9, 6]
    assert construct(Puzzle(random_boards((4, 4), 1, seed=3)[0])).length > 100


def test_03_layers_and_work():
    layers = Counter(node.g for node in explore(Board.parse("1 2 3/0 4 6/7 5 8"), Board.successors))
    assert round(layers[20], -3) == 15_000
    assert draw.trace_table(bfs(Puzzle("1 2 3/0 4 6/7 5 8"), trace=True)).event[8] == "duplicate"
    assert bfs(Puzzle("1 2 3/7 0 8/5 6 4")).expanded == 912


def test_04_greedy_jumps_after_its_fourth_expansion():
    result = greedy(Puzzle("2 4 3/1 0 5/7 8 6"), misplaced, trace=True)
    order = expansion_order(result)
    assert [event.h for event in order[:5]] == [5, 4, 3, 4, 5]
    assert [turn for turn in range(1, 9) if order[turn].parent != order[turn - 1].node] == [4]
    assert result.length == distance_table((3, 3))[result.problem.start]


def test_04_greedy_loses():
    trap = Puzzle("4 1 2/6 0 3/7 5 8")
    assert (bfs(trap).length, greedy(trap, misplaced).length) == (8, 58)


def test_03_a_typical_4x4_board_is_53_moves_from_the_goal():
    layers = pd.read_csv(DATA / "depth_counts.csv").query("shape == '4x4'")
    assert layers.states.sum() == factorial(16) // 2
    assert round((layers.depth * layers.states).sum() / layers.states.sum()) == 53


def test_04_greedy_levels_off_and_doubles_the_length():
    for moves in 20, 24, 28:
        boards = boards_at_distance((3, 3), moves, 6, seed=1)
        results = [greedy(Puzzle(board), misplaced) for board in boards]
        assert mean(result.expanded for result in results) < 1000
        assert 1.9 < mean(result.length for result in results) / moves < 2.6


def test_05_the_road_map():
    roads = nx.Graph()
    for road, cost in {"AB": 3, "AC": 8, "AD": 10, "BC": 3, "CD": 3}.items():
        roads.add_edge(*road, weight=cost)
    trip = GraphProblem(roads, "A", "D")

    def guessed(town, goal):
        return {"A": 9, "B": 6}.get(town, 0)

    result = astar(trip, guessed, trace=True)
    order = [(result.trace.states[event.node], event.g) for event in expansion_order(result)]
    assert order == [("A", 0), ("C", 8), ("B", 3), ("C", 6)]
    assert (result.cost, observe(astar_one, trip, guessed).cost) == (9, 10)


def test_05_the_witness_after_twelve_expansions():
    result = astar(Puzzle("1 2 3/7 0 8/5 6 4"), manhattan, trace=True)
    events = result.trace.events
    tree = draw.search_tree(result, until=events.index(expansion_order(result)[12]))
    known = {node["state"]: (node["g"], bool(node["expansions"])) for node in tree.nodes.values()}
    seen = [known.get(board) for board in result.states()][:6]
    assert seen == [(0, True), (1, True), (2, False), None, None, (7, False)]
    change = next(event for event in events if event.kind == "re-parent")
    assert (change.g, change.h, change.parent) == (5, 5, expansion_order(result)[14].node)
    assert manhattan(result.problem.start, goal_board((3, 3))) == 10
    assert misplaced(result.problem.start, goal_board((3, 3))) == 5
    assert str(result.trace.states[change.node]) == "1 2 3/7 4 6/5 0 8"


def test_05_and_06_the_careless_search_and_the_dial():
    sample = [Puzzle(b) for b in random_boards((3, 3), 300, seed=1)]
    distance = distance_table((3, 3))
    right = sum(astar(p, reparent=False).length == distance[p.start] for p in sample)
    assert round(right / 300, 1) == 0.9
    assert all(astar(p).length == distance[p.start] for p in sample)
    puzzles = [Puzzle(b) for b in boards_at_distance((3, 3), 20, 6, seed=1)]

    def work(h):
        return sum(astar(puzzle, h).expanded for puzzle in puzzles) / 6

    assert 70 < work(dial(0)) / work(dial(0.5)) < 90
    assert round(work(misplaced) / work(manhattan)) == 6
    assert work(dial(1)) == 20
    assert work(linear_conflict) < work(walking_distance)


def test_07_korfs_boards():
    totals = experiments.recorded("korf100").groupby("heuristic").generated.sum()
    assert totals["manhattan"] // 10**9 == 36
    assert round(totals["manhattan"] / totals["7-8"], -3) == 9000
    seconds = experiments.recorded("korf100").groupby("heuristic").seconds.sum()
    assert 200 < seconds["manhattan"] / seconds["7-8"] < 1000
    assert list(experiments.recorded("antipodes").length) == [80] * 17


def test_07_strips_beat_blocks_partly_by_reflection():
    ten = [korf100()[str(number)] for number in (12, 79, 55, 42, 73, 94, 85, 48, 31, 19)]
    blocks, strips, scattered = (
        "5-5-5",
        "1 2 3 4 5/6 7 8 9 10/11 12 13 14 15",
        "1 3 6 9 12/2 5 8 11 14/4 7 10 13 15",
    )

    def nodes(groups, reflect=True):
        return sum(engine.ida_star(p, groups, reflect=reflect).generated for p in ten)

    assert 2 * nodes(strips) < nodes(blocks) < nodes(scattered) / 5
    assert nodes(strips, False) / nodes(strips) > 2 > nodes(blocks, False) / nodes(blocks)


def test_07_splits_and_the_24_puzzle():
    assert [perm(16, k + 1) // perm(16, k) for k in (5, 6)] == [11, 10]
    assert perm(25, 6) == 127_512_000 and round(factorial(25) / factorial(16), -10) == 740e9
    published = pd.read_csv(DATA / "korf_felner50.csv", index_col="id")
    assert published.optimal_length.mean() == 100.78
    assert round(published.generated.max() / published.generated[1], -3) == 2000
    runs, easiest = experiments.recorded("24-puzzle"), published.nsmallest(10, "generated")
    assert list(runs.name) == list(map(str, easiest.index)) and runs.optimal.all()
    assert list(runs.length) == list(easiest.optimal_length)
    assert list(runs.generated - 1) == list(easiest.generated)  # they leave out the root


def summary_of(name):
    return experiments.summary(experiments.recorded(name))


def test_08_beside_the_textbook():
    table = summary_of("textbook").dropna(subset="published_generated")
    ours = (table.generated / table.published_generated).unstack()
    assert round(ours["BFS"].max(), 1) == 1.7
    assert ours["BFS"][28] < 1.05
    assert ours.loc[8:, ["A* with misplaced", "A* with manhattan"]].max().max() < 1
    assert ours.loc[24:, "A* with manhattan"].max() < 0.5


def test_08_the_bounds_on_the_ratio():
    runs = experiments.recorded("korf100")
    nodes = runs.pivot(index="name", columns="heuristic", values="generated")
    bounds = [nodes["manhattan"].clip(upper=b).sum() / nodes["6-6-3"].sum() for b in (2e6, 2e8)]
    assert (int(10 * bounds[0]), int(bounds[1])) == (47, 215)
    assert ((nodes["manhattan"] <= 2e6).sum(), (nodes["6-6-3"] > 2e6).sum()) == (12, 5)


def test_08_shallow_boards_show_less_of_a_gain():
    totals = experiments.recorded("korf100").query("length <= 46").groupby("heuristic").generated
    assert round(totals.sum()["manhattan"] / totals.sum()["6-6-3"]) == 300


def test_08_beside_the_pattern_databases():
    table = summary_of("pattern-databases").rename(lambda name: name.removeprefix("IDA* with "))
    ours, theirs = table.generated, table.published_generated
    for name in "manhattan", "7-8", "7-8 unreflected":
        assert 0.9 < ours[name] / theirs[name] < 1.1
    pairs = [("5-5-5", "papers-5-5-5 unreflected", 1.1), ("6-6-3", "papers-6-6-3", 0.7)]
    for name, fitting, too_low in pairs:
        assert 2.4 < ours[f"{name} unreflected"] / theirs[fitting] < 2.6
        assert (
            round(table.published_h[fitting] - table.h_start[f"{name} unreflected"], 1) == too_low
        )
        assert abs(table.published_h[fitting] - table.h_start[fitting]) < 0.1
        assert abs(ours[fitting] / theirs[fitting] - 1) < 1 / 8
    assert experiments.recorded("pattern-databases").groupby("search").h_start.sem().max() < 1 / 6


def test_08_the_heuristics_on_korfs_boards():
    table = summary_of("heuristics")
    _, conflicts, walking, larger, _ = table.geometric_ratio
    assert 2 * larger < conflicts < walking < 1.2 * conflicts
    assert list(table.solved) == [100, 100, 100, 100, 0]


def test_08_ties_and_reparenting():
    assert round(summary_of("ties").ratio.max()) == 2
    careful, careless = summary_of("reparenting").itertuples()
    assert round(careful.share_reparenting, 1) == 0.9
    assert round(1 / careless.share_longer) == 8
    assert careless.ratio >= 1


def test_09_the_positions_show_what_the_captions_say():
    def plain(position):
        return best_move(position, corner_distance)

    dull, game = play_game(plain, plain), play_game(best_move, best_move)
    assert (7, 7) in dull.positions[44].pieces[BLACK]
    assert not game.positions[44].pieces[BLACK] & game.positions[0].pieces[BLACK]
    white = dull.positions[-1].pieces[0]
    assert (
        sum(14 - row - col for row, col in white) == 18
        and len(white & dull.positions[0].pieces[BLACK]) == 7
    )
    assert len(dull.moves) == 160 > len(game.moves)
    assert dull.moves[-8:-4] == dull.moves[-4:]
    assert len(game.positions[74].chains((4, 3))) == 7
    assert 25 < mean(len(position.moves()) for position in game.positions[10:-10]) < 35
    assert "13 of 27" in draw.game_tree(dull.positions[64], prune=True).alt


def test_the_lectures_boards():
    assert bfs(Puzzle("1 2 7 3/5 6 11 4/9 10 0 8/13 14 15 12")).expanded == 167
    boards = ["1 2 3/4 0 5/7 8 6", "2 4 3/1 0 5/7 8 6", "3 2 1/4 5 6/8 7 0"]
    assert [distance_table((3, 3))[Board.parse(board)] for board in boards] == [2, 6, 24]


def test_03_and_05_the_lengths_that_a_learner_must_match():
    distances = distance_table((3, 3))
    boards = "1 2 3/7 0 8/5 6 4", "5 0 6/3 1 2/4 7 8", "3 1 4/0 2 6/8 5 7"
    assert [distances[Board.parse(board)] for board in boards] == [10, 13, 23]


def test_05_each_suspect_is_caught_where_the_chapter_says():
    for board in random_boards((3, 3), 5, seed=5):
        assert not first_wrong_step(observe(astar_one, Puzzle(board), manhattan, trace=True))
    assert observe(astar_three, Puzzle("5 0 6/3 1 2/4 7 8"), manhattan).length == 15


def test_03_dfs_walks_round_the_ring():
    tiny = Puzzle("1 2/0 3")
    assert (bfs(tiny).moves, dfs(tiny).moves[0], dfs(tiny).length) == ("R", "U", 11)
    assert len(explore(tiny.start, Board.successors)) == 12


def test_11_the_questions_as_the_text_works_them():
    names = {}
    for cell in build.read_source(build.SOURCES / "11_on_paper.md").cells:
        if cell.cell_type == "code" and "exams.Question(" in cell.source:
            exec(cell.source, names)
    question, trap = names["question"], names["trap"]
    lists = [row.cells()["open"] for row in question.tables()["astar"]]
    assert lists[2:5] == ["D (6), B (7), C (11)", "B (7), C (11), G (11)", "C (7), G (11)"]
    assert question.paths()["astar"] == (list("SBCG"), 8) and question.paths()["greedy"][1] == 11
    assert question.consistent and question.orders(tree=True)["bfs"].count("C") == 2
    true = [uniform_cost(GraphProblem(names["roads"], town, "G")).cost for town in "CDBAS"]
    assert true == [4, 7, 5, 9, 8]
    raised = [Question(question.problem, question.estimates | {"A": h}) for h in (4, 5, 9, 10)]
    assert [q.consistent + q.admissible for q in raised] == [2, 1, 1, 0]
    assert trap.admissible and list(trap.inconsistencies) == [("A", "B")]
    assert [trap.paths(tree)["astar"][1] for tree in (False, True)] == [7, 5]
    assert trap.orders()["astar"] == list("SBAG")
