"""Ugolki: positions per second, the time for a reply, and the recorded tournament.

uv run python benchmarks/ugolki.py [--tournament]
"""

import argparse
import csv
from time import process_time

from fifteen._support.paths import DATA
from fifteen.ugolki import LEVELS, Position, best_move, play_game, random_mover, tournament

GAMES = 100


def speed() -> None:
    positions = play_game(best_move, best_move, Position.start("3x4")).positions[:-1:3]
    for level, player in LEVELS.items():
        nodes, times = 0, []
        for position in positions:
            began = process_time()
            nodes += player(position).nodes
            times.append(process_time() - began)
        print(f"{level}: {nodes / sum(times):,.0f} positions a second; slowest {max(times):.3f} s")


def record_tournament() -> None:
    rows = []
    for level, player in LEVELS.items():
        for name, rival in ("random", random_mover(seed=1)), ("best-move", best_move):
            rows.append([level, name, *tournament(player, rival, GAMES, seed=1)])
            print(*rows[-1], flush=True)
    with (DATA / "ugolki_tournament.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [["level", "rival", "wins", "draws", "losses"], *rows]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournament", action="store_true", help="play it again, into data/")
    (record_tournament if parser.parse_args().tournament else speed)()
