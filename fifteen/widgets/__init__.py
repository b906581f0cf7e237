"""Live views for a notebook. Each is one call, and takes your own board and your own heuristic."""

from fifteen.widgets.grid_view import grid
from fifteen.widgets.play_view import play
from fifteen.widgets.race_view import race
from fifteen.widgets.stepper_view import stepper
from fifteen.widgets.ugolki_view import ugolki

__all__ = ["grid", "play", "race", "stepper", "ugolki"]
