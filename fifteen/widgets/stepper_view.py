"""The search stepper, and its mode in which the learner is the algorithm."""

from base64 import b64encode
from typing import Any

from fifteen import draw
from fifteen.board import Board
from fifteen.catalogue import SEARCHES, find_algorithm, ranking_of
from fifteen.errors import OptionError
from fifteen.replay import trace_of
from fifteen.widgets.inputs import Subject, name_in
from fifteen.widgets.narration import sentences
from fifteen.widgets.searches import (
    TRACED,
    Choice,
    Place,
    algorithm_menu,
    packed,
    places_of,
    shortened,
)
from fifteen.widgets.view import Reply, View, bundle

EXPANSIONS_IN_STILL = {"board": 3, "other": 8}  # boards take room, and a still may fill a slide


class StepperView(View):
    """The kernel runs the real search once. The browser steps through its trace."""

    _esm = bundle("stepper.js")

    def __init__(self, subject: Subject, choice: Choice, **settings: Any) -> None:
        self.subject, self.weight = subject, choice.weight
        self.menu = subject.heuristic_menu([choice.h])
        controls: dict[str, Any] = {
            "algorithm": choice.algorithm.name,
            "heuristic": name_in(self.menu, choice.h),
            "reparent": choice.reparent,
        }
        super().__init__(
            lambda: self.on_search(subject.source, **controls),
            text=subject.text,
            algorithms=algorithm_menu(),
            heuristics=list(self.menu),
            controls=controls,
            **settings,
        )

    def on_search(self, text: Any, algorithm: str, heuristic: str, reparent: bool) -> Reply:
        choice = Choice(SEARCHES[algorithm], self.menu[heuristic], self.weight, reparent)
        self.result = shortened(choice.run(self.subject.problem(text), **TRACED))
        self.choice = choice
        return self._reply([])

    def on_pick(self, step: int, node: int) -> Reply:
        """Go on from a step with another node than the search took, one that ties with it."""
        done = trace_of(self.result).events[:step]
        picks = [event.node for event in done if event.kind == "expand"] + [node]
        self.result = shortened(self.choice.run(self.result.problem, **TRACED | {"picks": picks}))
        return self._reply(self.places[: sum(event.kind == "generate" for event in done)])

    def on_save(self, step: int, file_type: str) -> Reply:
        if file_type == "gif":
            if self.result.moves is None:
                raise OptionError("This search found no solution, so there is none to save.")
            name, content = "solution.gif", draw.animation(self.result).gif
        else:
            name = f"tree.{file_type}"
            content = draw.tree(self.result, until=step).encoded(file_type)
        return {"name": name, "content": b64encode(content).decode()}

    def _reply(self, kept: list[Place]) -> Reply:
        self.places: list[Place] = places_of(trace_of(self.result), kept)
        return {"search": packed(self.result, self.places) | self._words()}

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
        events = trace_of(self.result).events
        expansions = [step for step, event in enumerate(events) if event.kind == "expand"]
        kind = "board" if isinstance(self.result.problem.start, Board) else "other"
        until = [*expansions[EXPANSIONS_IN_STILL[kind] :], None][0]
        title = f"The first steps of {self.result.label} (live when the cell is run)"
        return draw.tree(self.result, title, until=until)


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
