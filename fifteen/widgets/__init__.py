"""Live views for a notebook. Each is one call, and takes your own board and your own heuristic."""

from fifteen.views import grid_view, play_view, race_view, stepper_view, ugolki_view
from fifteen.widgets import quizzes
from fifteen.widgets.adapter import live

__all__ = ["grid", "play", "quiz", "race", "stepper", "ugolki"]

grid = live(grid_view.grid)
play = live(play_view.play)
quiz = live(quizzes.quiz)
race = live(race_view.race)
stepper = live(stepper_view.stepper)
ugolki = live(ugolki_view.ugolki)
