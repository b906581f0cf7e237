"""The classic sets of boards. `data/README.md` gives their sources."""

import csv

from fifteen.paths import DATA
from fifteen.puzzle import Puzzle

__all__ = ["DATA", "antipodes", "korf100", "korf_felner50"]


def korf100() -> dict[str, Puzzle]:
    """Korf's 100 random boards, by number. Their goal has the blank first."""
    return _puzzles("korf100", "blank-first")


def antipodes() -> dict[str, Puzzle]:
    """The 17 boards that need 80 moves, the most that any 4×4 board needs."""
    return _puzzles("antipodes", "blank-last")


def korf_felner50() -> dict[str, Puzzle]:
    """Korf and Felner's 50 random 5×5 boards, by number. Their goal has the blank first."""
    return _puzzles("korf_felner50", "blank-first")


def _puzzles(name: str, goal: str) -> dict[str, Puzzle]:
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return {row["id"]: Puzzle(row["tiles"], goal) for row in csv.DictReader(file)}
