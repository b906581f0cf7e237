"""Check an answer, ask for a hint, or see a worked solution. Each takes the exercise's name."""

from fifteen.exercises.checking import check, hint, solution

__all__ = ["check", "hint", "solution"]
