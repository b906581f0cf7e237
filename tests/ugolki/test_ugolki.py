import csv
from itertools import pairwise, product
from random import Random

import networkx as nx
import pytest

from fifteen import MoveError, OptionError, draw
from fifteen._support.paths import DATA
from fifteen.ugolki import (
    BLACK,
    LEVELS,
    WHITE,
    Position,
    best_move,
    corner_distance,
    look_ahead,
    play_game,
    random_mover,
    read_game,
    think,
    tournament,
    write_game,
)

START = Position.start()
NEAR, FAR = START.rules.houses
MIDDLE = [(row, col) for row in (3, 4) for col in range(8)]


def sequences(position, depth):
    moves = position.moves()
    return len(moves) if depth == 1 else sum(sequences(position.after(m), depth - 1) for m in moves)


def scattered(seed, diagonal=False):
    squares = Random(seed).sample(list(product(range(8), repeat=2)), 24)
    return position(squares[:12], squares[12:], seed % 2, Position.start("3x4", diagonal=diagonal))


def position(white, black, played, start=START):
    return start._replace(pieces=(frozenset(white), frozenset(black)), played=played)


@pytest.mark.parametrize(
    ("house", "counts"), [("3x3", [12, 144, 2784, 53_824]), ("3x4", [14, 196, 4412, 99_597])]
)
def test_move_counts(house, counts):
    assert [sequences(Position.start(house), depth) for depth in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize("diagonal", [False, True])
def test_moves_against_shortest_paths_in_networkx(diagonal):
    ways = [w for w in product((-1, 0, 1), repeat=2) if any(w) and (diagonal or not all(w))]
    for seed in range(40):
        now, expected = scattered(seed, diagonal), {}
        empty = set(product(range(8), repeat=2)) - now.pieces[0] - now.pieces[1]
        for piece in now.pieces[now.turn]:
            jumps = nx.DiGraph()
            jumps.add_node(piece)
            for (row, col), (r, c) in product(empty | {piece}, ways):
                if (row + 2 * r, col + 2 * c) in empty and (row + r, col + c) not in empty | {
                    piece
                }:
                    jumps.add_edge((row, col), (row + 2 * r, col + 2 * c))
            expected |= {
                (piece, to): n for to, n in nx.shortest_path_length(jumps, piece).items() if n
            }
            expected |= {
                (piece, to): 1 for r, c in ways if (to := (piece[0] + r, piece[1] + c)) in empty
            }
        assert sorted(((m.start, m.end), len(m.path) - 1) for m in now.moves()) == sorted(
            expected.items()
        )
        assert all(
            max(abs(a - c), abs(b - d)) <= 2
            for m in now.moves()
            for (a, b), (c, d) in pairwise(m.path)
        )


@pytest.mark.parametrize(
    ("white", "black", "played", "winner"),
    [
        (FAR, MIDDLE[:9], 59, "not over"),
        (FAR, MIDDLE[:9], 60, WHITE),
        (FAR, NEAR, 60, None),
        (MIDDLE[:9], NEAR, 60, BLACK),
        ([(0, 0)], MIDDLE[:9], 78, "not over"),
        ([(0, 0)], MIDDLE[:9], 80, BLACK),
        ([(0, 0)], [(7, 7)], 80, None),
        (MIDDLE[:9], [(5, 5)], 100, WHITE),
        ([(7, 7), (6, 7)], [(0, 0), (3, 3)], 158, "not over"),
        ([(7, 7), (6, 7)], [(0, 0), (3, 3)], 160, WHITE),
        ([(7, 7)], [(0, 0)], 160, None),
    ],
)
def test_endings(white, black, played, winner):
    outcome = (now := position(white, black, played)).outcome
    assert (outcome.winner if outcome else "not over") == winner and bool(now.moves()) != bool(
        outcome
    )


def test_a_side_with_no_move_passes():
    stuck = position([(0, 0)], [(0, 1), (0, 2), (1, 0), (2, 0)], 0)
    assert list(map(str, stuck.moves())) == ["pass"] and stuck.play("pass").turn == BLACK


def test_the_limits_are_options():
    assert len(play_game(random_mover(1), random_mover(2), Position.start(leave_by=3)).moves) == 6
    assert len(play_game(best_move, best_move, Position.start(last_move=5)).moves) == 10
    with pytest.raises(OptionError, match="triangle"):
        Position.start("4x4")


@pytest.mark.parametrize("seed", range(6))
def test_alpha_beta_gives_the_minimax_value_for_fewer_nodes(seed):
    now, depth = scattered(seed), 2 + (seed < 2)
    full = look_ahead(now, depth, corner_distance, prune=False)
    assert full.nodes == 1 + sum(sequences(now, d) for d in range(1, depth + 1))
    truth = {c.move: c.value for c in full.candidates}
    for ordered in False, True:
        pruned = look_ahead(now, depth, corner_distance, ordered=ordered)
        assert pruned.value == full.value == truth[pruned.move] and pruned.nodes < full.nodes
        assert not ordered or pruned.nodes < full.nodes / 2
        assert all(c.value == truth[c.move] for c in pruned.candidates if c.exact)


def test_deepening_stops_at_its_budget_with_a_finished_depth():
    thought = think(scattered(1), max_seconds=None, max_nodes=2000)
    assert thought.nodes < 2200 and thought.value == look_ahead(scattered(1), thought.depth).value
    assert think(START, max_seconds=1e-9).depth == 1


def test_plain_distance_dithers_and_the_mended_evaluation_finishes():
    plain = play_game(*[lambda now: best_move(now, corner_distance)] * 2)
    assert len(plain.moves) == 160 and plain.positions[-1].pieces == plain.positions[-5].pieces
    for house in "3x3", "3x4", "triangle":
        assert "target" in play_game(best_move, best_move, Position.start(house)).outcome.reason


@pytest.mark.slow
def test_the_recorded_tournament_meets_its_targets_and_repeats():
    with (DATA / "ugolki_tournament.csv").open(encoding="utf-8") as file:
        scores = {
            (level, rival): tuple(map(int, s)) for level, rival, *s in list(csv.reader(file))[1:]
        }
    assert all(scores[level, "random"] == (100, 0, 0) for level in LEVELS)
    assert scores["hard", "best-move"][0] + scores["hard", "best-move"][1] / 2 >= 90
    assert tournament(best_move, random_mover(seed=1)) == scores["easy", "random"]
    assert tournament(LEVELS["hard"], best_move, games=2).wins == 2


def test_a_record_is_read_back_and_a_bad_one_names_its_move():
    game = play_game(
        best_move, random_mover(1), Position.start("triangle", diagonal=True, leave_by=30)
    )
    assert read_game(write_game(game)) == read_game(f"\ufeff{write_game(game)}") == game
    for text, words in [
        ("ugolki 3x3 1. a2-a4 h7-h4", "Black's move 1, h7-h4, is wrong: no step"),
        (
            "ugolki 3x3 a2-a4 h7-h5 a2-a3",
            "White's move 2, a2-a3, is wrong: White has no piece on a2",
        ),
        (write_game(game) + " a1-a2", "the game is over"),
        ("a2-a4", "begins with its rules"),
    ]:
        with pytest.raises(MoveError, match=words):
            read_game(text)


def test_the_drawn_trees_agree():
    whole, pruned = (draw.game_tree(scattered(2), prune=prune).alt for prune in (False, True))
    assert (
        whole.split(":")[0] == pruned.split(":")[0]
        and "27 of 27" in whole
        and "27 of 27" not in pruned
    )
