"""Give the quiz its questions."""

from functools import cache
from typing import Any

from fifteen.errors import OptionError
from fifteen.exams import Question, random_question
from fifteen.solver.algorithms import SEARCHES, known_algorithm
from fifteen.views.quiz_view import QuizView

MOST_NODES, LONGEST_NAME = 12, 3


def quiz(
    question: Question | None = None, search: Any = "astar", *, seed: int = 1, tree: bool = False
) -> QuizView:
    """Name the nodes in the order that a search takes them, and then judge h.

    It begins with your `question`, or with the random one of this `seed`. *New graph* gives the
    next seed's. `tree=True` asks for tree search.
    """
    if not isinstance(question, Question | None) or not isinstance(seed, int):
        raise OptionError("a quiz takes an exams.Question, or a whole number as seed=")
    names = [str(node) for node in question.estimates] if question else []
    if len(names) > MOST_NODES or any(len(name) > LONGEST_NAME for name in names):
        raise OptionError(
            f"a quiz has room for {MOST_NODES} nodes, with names of up to {LONGEST_NAME} letters. "
            'For more, use widgets.stepper(problem, astar, h, ties="alphabetical", practice=True)'
        )

    @cache
    def questions(number: int) -> Question:
        return question if question and number == seed else random_question(number)

    asked = {name: SEARCHES[name] for name in questions(seed).results()}
    if not (row := known_algorithm(search, asked)):
        raise OptionError(f"the search is one of {', '.join(asked)}, not {search!r}")
    return QuizView(questions, seed, tree, search=row.name)
