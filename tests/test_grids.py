"""Grids, their picture and their view. networkx is the oracle for costs."""

import json
from itertools import product
from math import dist, sqrt
from random import Random

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import fifteen
from fifteen import MapError, OptionError, astar, audit, draw, observe, uniform_cost, widgets
from fifteen.draw.terrain import tracks_of
from fifteen.exercises.solutions import my_astar
from fifteen.exercises.suspects import astar_three
from fifteen.grids import Grid, manhattan, octile, read_scenarios
from fifteen.heuristics import BUILT_IN, dial
from fifteen.solver.algorithms import SEARCHES

SMALL = "S..#\n.5..\n#..G"
ARENA = "type octile\nheight 3\nwidth 4\nmap\n.G@T\nS..W\nO...\n"


def random_grid(seed, diagonal):
    random = Random(seed)
    rows = ["".join(random.choices(".#39", (6, 3, 1, 1), k=9)) for _ in range(7)]
    cells = [(r, c) for r, c in product(range(7), range(9)) if rows[r][c] != "#"]
    return Grid(rows, *random.sample(cells, 2), diagonal)


def as_graph(grid):
    signs = {(r, c): sign for r, row in enumerate(grid.rows) for c, sign in enumerate(row)}
    graph = nx.DiGraph()
    graph.add_nodes_from(cell for cell in signs if signs[cell] != "#")
    for a, b in product(graph, repeat=2):
        is_clear = (a[0], b[1]) in graph and (b[0], a[1]) in graph
        if is_clear and 0 < dist(a, b) < (1.5 if grid.diagonal else 1.1):
            graph.add_edge(a, b, weight=dist(a, b) * int(signs[b].replace(".", "1")))
    return graph


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_cheapest_route_is_that_of_networkx(diagonal):
    solved = 0
    for seed in range(60):
        grid = random_grid(seed, diagonal)
        best = nx.single_source_dijkstra_path_length(as_graph(grid), grid.start).get(grid.goal)
        for result in astar(grid), astar(grid, octile), uniform_cost(grid):
            assert result.cost == pytest.approx(best)
            assert result.optimal == (best is not None) and result.reopened == 0
        assert observe(my_astar, grid).cost == pytest.approx(best)
        solved += best is not None
    assert 30 < solved < 60


def test_a_digit_is_the_cost_of_entering_and_no_corner_is_cut():
    grid = Grid.parse(SMALL, diagonal=True)
    assert (grid.start, grid.goal, grid.shape) == ((0, 0), (2, 3), (3, 4))
    assert str(grid) == f"{SMALL}\ndiagonal"
    assert grid.successors((1, 0)) == [("U", (0, 0), 1), ("R", (1, 1), 5), ("UR", (0, 1), sqrt(2))]
    assert ("DR", (1, 1), 5 * sqrt(2)) in grid.successors((0, 0))


@pytest.mark.parametrize(
    "text", ["\n    S..#\n    .5..  \n    #..G\n  ", "\ufeffS..#\r\n.5..\r\n#..G\r\n"]
)
def test_indentation_and_line_ends_change_nothing(text):
    assert Grid.parse(text) == Grid.parse(SMALL)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("S..\n.G", "row 1 has 2 cells, but row 0 has 3"),
        ("S.\n\n.G", "row 1 has 0 cells"),
        ("..G", "one S, but this has none"),
        ("SG\n.G", r"one at \(0, 1\) and another at \(1, 1\)"),
        ("S.\nxG", r"\(1, 0\) is 'x'"),
        ("S0G", r"\(0, 1\) is '0'"),
        ("S. G", "is ' '"),
        (" S.\n.G ", "row 1 has 2 cells|is ' '"),
        ("S#G\n.#.\n   ", "last row has only spaces"),
        ("\n    S#G\n       \n    ", "ground or indentation"),
        ("0,1\n0,0\nstart: 0, 0\ngoal: 1, 1", "wall=0, or wall=1"),
        ("S%G", "wall="),
        (",1,2,3\n1,S,,\n2,,#,G", "number the others"),
        ("# # # # #\n# S   G #\n# # # # #", "may part the cells"),
        ("S#.\n.#.\n  ..G", r"\(2, 0\) is ' '"),
        ("S²G", "is '²'"),
        (["SG"], "not a list"),
        (ARENA, "Grid.read"),
        ("arena.map", "Grid.read"),
    ],
)
def test_a_bad_map_is_refused_by_name(text, words):
    with pytest.raises(MapError, match=words):
        Grid.parse(text)


@pytest.mark.parametrize(
    ("rows", "wall", "words"),
    [
        ("..", None, "list of texts"),
        (7, None, "list of texts"),
        ([1, 1], None, "list of texts"),
        ([[0, 1]], None, "wall=0, or wall=1"),
        (np.zeros((2, 2), bool), None, "wall=0, or wall=1"),
        ([[0, 1, 9]], 9, r"\(0, 0\) is '0'"),
        ([[1, 1.5]], None, "'1.5'.* a whole cost"),
        ([[1, -1]], None, "'-1'.*wall="),
        ([[1, 1], [1]], None, "row 1 has 1 cells"),
    ],
)
def test_rows_that_leave_a_doubt_are_refused(rows, wall, words):
    with pytest.raises(MapError, match=words):
        Grid(rows, (0, 0), (0, 1), wall=wall)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("S#E\n...", {}),
        ("A#B\n   ", {}),
        ("A#B\r\n   \r\n", {}),
        ("S # G\n. . .", {}),
        ("\n    S # G\n    1 1 1\n    ", {}),
        ("P%.\n   ", {"wall": "%", "start": "P", "goal": "."}),
        ("0,1,0\n0,0,0", {"wall": "1", "start": (0, 0), "goal": (0, 2)}),
        ("1 0 1\n1 1 1", {"wall": 0, "start": (0, 0), "goal": (0, 2)}),
        (",,,\n,0,1,0\n,,,\n,0,0,0", {"wall": 1, "start": (0, 0), "goal": (0, 2)}),
        (".#.\n...\nstart: (0, 0)\ngoal: (0, 2)", {}),
        ("S1G\n000", {"wall": 1}),
        ('\ufeff"S";"#";"G"\r\n;;\r\n', {}),
        ("S\t-1\tG\n\t\t", {"wall": -1}),
    ],
)
def test_a_map_as_people_write_it(text, legend):
    assert Grid.parse(text, **legend) == Grid([".#.", "..."], (0, 0), (0, 2))


@pytest.mark.parametrize("margin", ["", "    "])
def test_spaces_inside_a_wall_are_ground_however_it_is_indented(margin):
    rows = ["#####", "#A# #", "#   #", "#+#B#", "#####"]
    grid = Grid.parse("\n".join(["", *(f"{margin}{row} " for row in rows), margin]), wall="+")
    assert (grid.shape, grid.start, uniform_cost(grid).cost) == ((5, 5), (1, 1), 4)


@pytest.mark.parametrize(
    ("rows", "wall", "cost"),
    [
        ([[1, 9, 1], [1, 1, 1]], None, 4),
        ([[0, 1, 0], [0, 0, 0]], 1, 4),
        ([[1, 0, 1], [1, 12, 1]], 0, 15),
        ([[1, 300, 1], [1, 1000, 1]], None, 301),
        (np.array([[1, np.inf, 1], [1, 2, 1]]), np.inf, 5),
        (np.array([[0, 1, 0], [0, 0, 0]], bool), True, 4),
        (pd.DataFrame([[1, -1, 1], [1, 1, 1]]), -1, 4),
    ],
)
def test_lists_and_arrays_of_numbers(rows, wall, cost):
    grid = Grid(rows, (0, 0), (0, 2), wall=wall)
    assert astar(grid).cost == cost
    assert widgets.grid(grid).results[-1].cost == cost


def test_the_text_of_a_map_holds_all_of_it():
    for seed in range(300):
        random = Random(seed)
        height, width = random.randint(1, 4), random.randint(1, 4)
        signs = random.choice([".#", ".#5~", [".", "#", "7", "12"], "35"])
        rows = [random.choices(signs, k=width) for _ in range(height)]
        if cells := [(r, c) for r, c in product(range(height), range(width)) if rows[r][c] != "#"]:
            grid = Grid(rows, *random.choices(cells, k=2), random.random() < 0.5)
            assert Grid.parse(str(grid)) == grid, str(grid)


def test_water_can_be_crossed_but_not_entered_from_land():
    lake = ["~~~", "~.~", "..."]
    assert astar(Grid(lake, (1, 0), (1, 2), True)).moves == "URRD"
    assert astar(Grid(lake, (0, 0), (1, 1), True)).cost == sqrt(2)
    assert astar(Grid(lake, (1, 1), (0, 0), True)).status == "unsolvable"
    assert astar(Grid(lake, (1, 1), (2, 2), True)).cost == 2  # water is a corner not to be cut
    assert not Grid(lake, (0, 0), (1, 1)).reversible


SCENARIOS = (
    "version 1\n0\tmaps/arena.map\t4\t3\t0\t0\t3\t2\t3.82843\n1\tarena.map\t4\t3\t1\t2\t1\t0\t2\n"
)


@pytest.mark.parametrize("text", [SCENARIOS, SCENARIOS.replace("\t", " ").replace("\n", "\r\n")])
def test_scenarios_give_x_before_y_and_their_optimal_costs(tmp_path, text):
    (tmp_path / "arena.map").write_text(ARENA)
    (tmp_path / "arena.map.scen").write_bytes(text.encode())
    scenarios = read_scenarios(tmp_path / "arena.map.scen")
    assert [(grid.start, grid.goal, bucket) for grid, _, bucket in scenarios] == [
        ((0, 0), (2, 3), 0),
        ((2, 1), (0, 1), 1),
    ]
    for grid, cost, _ in scenarios:
        assert astar(grid).cost == pytest.approx(cost, abs=1e-5)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("maps/arena", "other", "line 2: cannot read .*other.map"),
        ("4\t3\t1", "8\t6\t1", "line 3: it is for a 6×8 map"),
        ("1\t0\t2\n", "2\t0\t2\n", r"line 3: .*the goal \(0, 2\) is a wall"),
        ("\t3.82843", "", "line 2: a scenario is"),
        (SCENARIOS, "version 1", "no scenarios"),
    ],
)
def test_a_bad_scenario_is_refused_by_its_line(tmp_path, old, new, words):
    (tmp_path / "arena.map").write_text(ARENA)
    (tmp_path / "arena.map.scen").write_text(SCENARIOS.replace(old, new))
    with pytest.raises(MapError, match=words):
        read_scenarios(tmp_path / "arena.map.scen")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_moving_ai_map_is_read(tmp_path, encoding):
    (file := tmp_path / "arena.map").write_bytes(ARENA.replace("\n", "\r\n").encode(encoding))
    grid = Grid.read(file, [0, 0], np.array([2, 3]))
    assert grid == Grid(["..##", "...~", "#..."], (0, 0), (2, 3), diagonal=True)
    assert astar(grid).cost == pytest.approx(1 + 2 * sqrt(2))


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        (ARENA, (0, 2), r"start \(0, 2\) is a wall; a cell is \(row, column\)"),
        (ARENA, (3, 2), "outside the 3×4 map"),
        (ARENA, (-1, 1), "outside"),
        (ARENA, (0.5, 1), "two whole numbers"),
        (ARENA.replace("O...\n", ""), (0, 0), "say 3×4, but its rows make 2×4"),
        (ARENA + "....\n", (0, 0), "make 4×4"),
        (ARENA.replace("T", "5"), (0, 0), r"\(0, 3\) is '5'"),
        (SMALL, (0, 0), "Grid.parse"),
        (None, (0, 0), "cannot read"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, start, words):
    if text:
        (tmp_path / "arena.map").write_text(text)
    with pytest.raises(MapError, match=words) as caught:
        Grid.read(tmp_path / "arena.map", start, (1, 1))
    assert "arena.map" in str(caught.value)


def test_a_heuristic_is_trusted_only_under_its_own_moves():
    class Leaping(Grid):
        def successors(self, cell):
            return [*super().successors(cell), *([("leap", self.goal, 1)] * (cell == (0, 0)))]

    straight, diagonal = Grid.parse("S.\n.G"), Grid.parse("S.\n.G", diagonal=True)
    assert audit(manhattan, straight).consistent and audit(octile, diagonal).consistent
    assert not audit(manhattan, diagonal).admissible and not astar(diagonal, manhattan).optimal
    leaping = astar(Leaping.parse(".S....G"))
    assert (leaping.cost, leaping.optimal) == (5, False)  # and 2 would do


@pytest.mark.parametrize("h", [*BUILT_IN, fifteen.additive_patterns([1, 2]), dial(0.5)])
def test_a_heuristic_for_boards_is_told_where_the_right_ones_are(h):
    with pytest.raises(fifteen.HeuristicError, match=r"try fifteen\.grids\.manhattan"):
        astar(Grid.parse(SMALL), h)


def test_a_name_means_what_it_means_on_a_grid():
    grid = Grid.parse(SMALL)
    for h in manhattan, octile:
        result = fifteen.solve(grid, "astar", h.__name__)
        assert result.h is h and result.optimal and result.cost == uniform_cost(grid).cost
    with pytest.raises(OptionError, match="'manhattan', 'octile'; not 'misplaced'"):
        fifteen.solve(grid, "astar", "misplaced")


def test_a_heuristic_for_cells_refuses_a_board():
    for h in manhattan, octile:
        with pytest.raises(
            fifteen.HeuristicError, match=r"try fifteen\.heuristics\.tiles\.manhattan"
        ):
            astar(fifteen.Puzzle("1 2/0 3"), h)


def test_arguments_in_the_wrong_place_are_refused():
    grid = Grid.parse(SMALL)
    for call, words in [
        (lambda: Grid.parse(SMALL, (0, 0)), "True or False"),
        (lambda: Grid(["SG"], (0, 0), (0, 1)), "Grid.parse reads an S"),
        (lambda: draw.grid(grid, astar(grid)), "list of results"),
        (lambda: widgets.grid(grid, astar, octile), "write h=octile"),
    ]:
        with pytest.raises(OptionError, match=words):
            call()


def test_a_cheapest_route_is_not_called_shortest():
    lanes = widgets.race(Grid.parse("S9G\n..."), uniform_cost, astar).opening["results"]
    assert [lane["outcome"] for lane in lanes] == ["4 moves, proven cheapest"] * 2


def test_an_audit_shows_no_rounding_and_no_rivals_that_it_lacks():
    said = repr(audit(octile, Grid(["." * 9] * 9, (0, 0), (8, 5), diagonal=True)))
    assert "runs from 0 to 0." in said and "dominates" not in said


def test_rounding_neither_shortens_a_path_nor_settles_a_tie():
    field = Grid(["." * 200] * 200, (0, 0), (120, 199), diagonal=True)
    result = astar(field)
    assert (result.expanded, result.length, result.reopened) == (199, 199, 0)


@pytest.mark.parametrize("name", SEARCHES)
def test_every_search_is_drawn_and_shown(name):
    grid = Grid.parse("S..#\n....\n#..G")
    result = fifteen.solve(grid, name, trace=True)
    tracks = tracks_of(result)
    assert sum(track.expansions for track in tracks.values()) == result.expanded
    assert f"{result.expanded} expanded; cost {result.cost}" in draw.grid(result).alt
    assert draw.grid(result, numbers="g").png() != draw.solution(result).png()
    (lane,) = json.loads(json.dumps(widgets.grid(grid, name).opening))["results"]
    assert lane["marks"].count("e") == result.expanded == len(lane["sentences"]) - 1
    assert lane["route"] == [4 * row + column for row, column in result.states()]


def test_what_cannot_be_drawn_is_refused():
    grid = Grid.parse(SMALL)
    for shown, numbers, words in [
        (astar(fifteen.Puzzle("1 2/0 3")), None, "a Grid"),
        (astar(grid), "g", "trace=True"),
        (astar(grid, trace=True), "x", "one of g, h"),
    ]:
        with pytest.raises(OptionError, match=words):
            draw.grid(shown, numbers=numbers)


def test_the_view_searches_the_painted_map_with_the_heuristic_that_suits_it():
    view = widgets.grid(SMALL, "dijkstra", astar, {"h": "manhattan"}, {"ties": "oldest"})
    assert [lane["note"] for lane in view.opening["lanes"]] == ["", "", "", "ties: oldest"]
    assert "the rule for ties is “oldest”" in " ".join(view.opening["results"][3]["sentences"])
    painted = {"rows": ["....", "....", "...."], "start": [0, 0], "goal": [2, 2], "diagonal": True}
    view.on_search(painted, view.opening["lanes"])
    assert view.grid == Grid.parse("S...\n....\n..G.", diagonal=True)
    assert [lane["h"] for lane in view.opening["lanes"][1:]] == ["octile", "manhattan", "octile"]
    assert [(r["label"], r["outcome"]) for r in view.opening["results"][::2]] == [
        ("Dijkstra", "cost 2.828, proven optimal"),
        ("A* with manhattan", "cost 2.828, not proven optimal"),
    ]


def test_the_view_finds_an_own_searchs_wrong_step_and_survives_its_errors():
    def weighted_astar(problem, h):
        return astar_three(problem, lambda cell, goal: 9 * h(cell, goal))

    view = widgets.grid("S9G\n...", my_astar, weighted_astar, lambda problem: 1 / 0)
    right, wrong, failed = view.opening["results"]
    assert "wrong" not in right and wrong["wrong"]["cells"] == [1, 3]
    assert wrong["outcome"] == "cost 10, 6 more than the best here"
    assert failed["failed"] and "ZeroDivisionError" in failed["why"]
    assert "KeyError" in widgets.grid(SMALL, h=lambda cell, goal: {}[cell]).opening["error"]


@pytest.mark.slow
def test_every_cell_of_a_512_by_512_map_can_be_searched_and_drawn(tmp_path):
    (file := tmp_path / "open.map").write_text(
        "type octile\nheight 512\nwidth 512\nmap\n" + ("." * 512 + "\n") * 512
    )
    grid = Grid.read(file, (0, 0), (511, 511))
    result = uniform_cost(grid, trace=True)
    assert result.expanded == 512 * 512 - 1 and result.cost == pytest.approx(511 * sqrt(2))
    assert len(draw.grid(result).png()) < 200_000
