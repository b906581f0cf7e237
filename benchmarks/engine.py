"""The compiled IDA* against the C baseline. T is the baseline's time on Korf's board 1.

uv run python benchmarks/engine.py [--all]      # needs cc, 1.4 GB of memory, 1.1 GB of disk
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fifteen import engine, ida_star
from fifteen.datasets import antipodes, korf100, korf_felner50

ROUNDS = 3
BUILD = """
import resource, time
from fifteen import engine, goal_board
engine.pattern_heuristic("1 2")(*[goal_board((4, 4))] * 2)  # so that compiling is not timed
began, goal = time.perf_counter(), goal_board(({side}, {side}), "blank-first")
engine.pattern_heuristic({name!r})(goal, goal)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9)
"""


def with_corners(board, goal):
    """Manhattan distance, and 2 for each corner whose tile is shut out by its neighbours."""
    cols, last, total = board.cols, len(board) - 1, 0
    for cell in range(len(board)):
        if board[cell] != 0:
            home = goal.index(board[cell])
            total += abs(cell // cols - home // cols) + abs(cell % cols - home % cols)
    corners = (cols - 1, -1, cols), (last - cols + 1, 1, -cols), (last, -1, -cols)
    for corner, across, down in corners:
        beside, below = corner + across, corner + down
        is_wrong = corner != board.blank and board[corner] != goal[corner]
        if is_wrong and board[beside] == goal[beside] and board[below] == goal[below]:
            total += 2
    return total


def output_of(*command: object) -> list[float]:
    text = subprocess.check_output(list(map(str, command)), text=True)
    return list(map(float, text.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", "--antipodes", action="store_true", help="the long rows too")
    arguments, korf = parser.parse_args(), korf100()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIFTEEN_CACHE"], baseline = folder, Path(folder, "baseline")
        output_of("cc", "-O2", "-o", baseline, Path(__file__).with_name("ida_manhattan.c"))
        t = min(output_of(baseline, *korf["1"].start)[2] for _ in range(ROUNDS))
        print(f"T = {t:.2f} s")

        def report(work: str, seconds: float, remark: str) -> None:
            print(f"{work:36} {seconds:7.2f} s {seconds / t:7.3f} T   {remark}", flush=True)

        def search(work: str, puzzles: list, name: str, rounds: int, prune: bool = False) -> None:
            runs = [
                [engine.ida_star(p, name, prune=prune, progress=False) for p in puzzles]
                for _ in range(rounds)
            ]
            nodes, moves = sum(r.generated for r in runs[0]), sum(r.length for r in runs[0])
            seconds = min(sum(result.seconds for result in run) for run in runs)
            title = f"{work}, {name}, pruned" if prune else f"{work}, {name}"
            report(title, seconds, f"{nodes:,} generated, {moves:,} moves")

        for name, side in ("6-6-3", 4), ("7-8", 4), ("6-6-6-6", 5):
            seconds, peak = output_of(sys.executable, "-c", BUILD.format(name=name, side=side))
            report(f"Build {name}", seconds, f"{peak:.2f} GB at the peak")
        readable, compiled = (f(korf["12"], with_corners) for f in (ida_star, engine.ida_star))
        assert readable.generated == compiled.generated
        share = f"1/{readable.seconds / compiled.seconds:.0f} of the readable search's time"
        report("Board 12, a user's function", compiled.seconds, share)
        hundred = list(korf.values())
        search("Board 1", hundred[:1], "manhattan", ROUNDS)
        search("Board 1", hundred[:1], "manhattan", ROUNDS, prune=True)
        search("Korf's 100", hundred, "6-6-3", ROUNDS)
        search("Korf's 100", hundred, "7-8", ROUNDS)
        search("Korf's 100", hundred, "7-8", ROUNDS, prune=True)
        if arguments.all:
            five = [korf_felner50()[number] for number in ("25", "32", "38", "40", "44")]
            search("The antipodes", list(antipodes().values()), "7-8", 1, prune=True)
            search("Five 24-puzzles", five, "6-6-6-6", 1, prune=True)
            search("Korf's 100", hundred, "linear-conflict", 1)
            search("Korf's 100", hundred, "walking-distance", 1)


if __name__ == "__main__":
    main()
