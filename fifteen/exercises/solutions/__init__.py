"""The course's own exercises, each in one place: its worked solution, its cases and its hints.

A solution imports what it needs by itself, so that it runs when it is pasted into a cell.
"""

from fifteen.exercises.solutions import (  # noqa: F401 (each adds its exercises)
    boards,
    counterexamples,
    experiments,
    games,
    heuristics,
    modelling,
    questions,
)
from fifteen.exercises.solutions.searching import my_astar

__all__ = ["my_astar"]  # a teacher's model answer may call it
