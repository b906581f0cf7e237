"""The search stepper, and its mode in which the learner is the algorithm."""

from base64 import b64encode
from typing import Any

from fifteen import draw
from fifteen.catalogue import SEARCHES, find_algorithm, ranking_of
from fifteen.errors import OptionError
from fifteen.problem import Problem
from fifteen.replay import trace_of
from fifteen.widgets.inputs import Subject, name_in
from fifteen.widgets.narration import sentences
from fifteen.widgets.searches import TRACED, Choice, algorithm_menu, packed, shortened
from fifteen.widgets.stills import hard_choice, turning_point
from fifteen.widgets.view import Reply, View, bundle


class StepperView(View):
    """The kernel runs the real search once. The browser steps through its trace."""

    _esm = bundle("stepper.js")

    def __init__(self, subject: Subject, choice: Choice, **settings: Any) -> None:
        self.subject, self.weight = subject, choice.weight
        self.menu = subject.heuristic_menu([choice.h])
        controls = self._controls(choice)
        super().__init__(
            lambda: self.on_search(subject.source, **controls),
            text=subject.text,
            algorithms=algorithm_menu(),
            heuristics=list(self.menu),
            controls=controls,
            **settings,
        )

    def on_search(self, text: Any, algorithm: str, heuristic: str, reparent: bool) -> None:
        choice = Choice(SEARCHES[algorithm], self.menu[heuristic], self.weight, reparent)
        self._show_search(choice, self.subject.problem(text), [])

    def on_pick(self, step: int, node: int) -> None:
        """Go on from a step with another node than the search took, one that ties with it."""
        done = trace_of(self.result).events[:step]
        picks = [event.node for event in done if event.kind == "expand"] + [node]
        self._show_search(self.choice, self.result.problem, picks, picked_at=step)

    def on_save(self, step: int, file_type: str) -> Reply:
        if file_type == "gif":
            if self.result.moves is None:
                raise OptionError("This search found no solution, so there is none to save.")
            name, content = "solution.gif", draw.animation(self.result).gif
        else:
            name = f"tree.{file_type}"
            content = draw.tree(self.result, until=step).encoded(file_type)
        return {"name": name, "content": b64encode(content).decode()}

    def _show_search(
        self, choice: Choice, problem: Problem, picks: list[int], picked_at: int | None = None
    ) -> None:
        self.result = shortened(choice.run(problem, **TRACED | {"picks": picks}))
        self.choice = choice
        self.show(
            search=packed(self.result) | self._words(),
            text=self.subject.text_of(problem),
            controls=self._controls(choice),
            picked_at=picked_at,
        )

    def _controls(self, choice: Choice) -> Reply:
        return {
            "algorithm": choice.algorithm.name,
            "heuristic": name_in(self.menu, choice.h),
            "reparent": choice.reparent,
        }

    def _words(self) -> Reply:
        """All that the stepper says of this search. The browser fills in what was picked."""
        ranking, numbers = ranking_of(self.result), dict[str, int]()
        told = [numbers.setdefault(sentence, len(numbers)) for sentence in sentences(self.result)]
        return {
            "sentences": list(numbers),
            "told": told,
            "ending": self.result.reason,
            "order": ranking.order,
            "praise": f"Right: {{picked}} is {ranking.best}{{ties}}.",
            "objection": "Not that one: it has {picked}, and another waiting node has {best}.",
            "temptations": ranking.temptations,
            "rule": ranking.rule,
        }

    def still(self) -> draw.Picture:
        return (hard_choice if self.settings["practice"] else turning_point)(self.result)


def stepper(
    problem: Any = "1 2 3/7 0 8/5 6 4",
    algorithm: Any = "astar",
    h: Any = None,
    *,
    goal: Any = "blank-last",
    weight: float = 1,
    reparent: bool = True,
    practice: bool = False,
    controls: bool = True,
) -> StepperView:
    """Watch any of our searches think, one step at a time, on a board or on any other problem.

    On a board, `h` is Manhattan distance unless you give another. `practice=True` opens "You be the
    algorithm". `controls=False` hides the settings, for a slide. Up to 2,500 nodes are shown.
    """
    subject = Subject(problem, goal)
    choice = Choice(find_algorithm(algorithm, SEARCHES), subject.heuristic(h), weight, reparent)
    return StepperView(subject, choice, practice=practice, show_controls=controls)
