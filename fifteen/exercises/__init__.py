"""Check an answer to one of the course's exercises, by its name, or set an exercise of your own."""

from fifteen.exercises import solutions  # noqa: F401 (it fills the catalogue)
from fifteen.exercises.catalogue import check, hint, solution
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.functions import for_function
from fifteen.exercises.models import for_model
from fifteen.exercises.searches import for_search

__all__ = ["Exercise", "check", "for_function", "for_model", "for_search", "hint", "solution"]
