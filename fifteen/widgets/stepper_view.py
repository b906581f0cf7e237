"""The search stepper, and its mode in which the learner is the algorithm."""

from base64 import b64encode
from typing import Any

from fifteen import draw
from fifteen.errors import OptionError
from fifteen.explaining.replay import trace_of
from fifteen.frontier import Ties
from fifteen.problem import Problem
from fifteen.result import Result
from fifteen.solver.algorithms import SEARCHES, find_algorithm, own_algorithm, ranking_of
from fifteen.solver.own_searches import first_wrong_step
from fifteen.widgets.inputs import Subject, name_in
from fifteen.widgets.narration import sentences
from fifteen.widgets.searches import TRACED, Choice, packed, packed_menu, search_menu, shortened
from fifteen.widgets.stills import hard_choice, turning_point
from fifteen.widgets.view import Reply, View, bundle


class StepperView(View):
    """The kernel runs the real search once. The browser steps through its trace."""

    script_without_kernel = "stepper.js"
    _esm = bundle(script_without_kernel)

    def __init__(self, subject: Subject, choice: Choice, **settings: Any) -> None:
        self.subject, self.options = subject, choice.options
        self.menu = subject.heuristic_menu([choice.h])
        self.searches = search_menu([choice])
        controls = self._controls(choice)
        super().__init__(
            lambda: self.on_search(subject.source, **controls),
            text=subject.text,
            algorithms=packed_menu(self.searches),
            heuristics=list(self.menu),
            controls=controls,
            **settings,
        )

    def on_search(self, text: Any, algorithm: str, heuristic: str, reparent: bool) -> None:
        options = {**self.options, "reparent": reparent}
        choice = Choice(self.searches[algorithm], self.menu[heuristic], options)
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
        whole = choice.run(problem, **TRACED | {"picks": picks})
        self.result, self.choice = shortened(whole), choice
        self.show(
            search=packed(self.result) | self._words() | {"observed": self._findings(whole)},
            text=self.subject.text_of(problem),
            controls=self._controls(choice),
            picked_at=picked_at,
        )

    def _controls(self, choice: Choice) -> Reply:
        return {
            "algorithm": name_in(self.searches, choice.algorithm),
            "heuristic": name_in(self.menu, choice.h),
            "reparent": choice.options["reparent"],
        }

    def _words(self) -> Reply:
        """All that the stepper says of this search. The browser fills in what was picked."""
        ranking, numbers = ranking_of(self.result), dict[str, int]()
        told = [numbers.setdefault(sentence, len(numbers)) for sentence in sentences(self.result)]
        return {
            "sentences": list(numbers),
            "told": told,
            "ending": "" if self.result.fault else self.result.reason,
            "order": ranking.order,
            "praise": f"Right: {{picked}} is {ranking.best}{{ties}}.",
            "objection": "Not that one: it has {picked}, and another waiting node has {best}.",
            "temptations": ranking.temptations,
            "rule": ranking.rule,
        }

    def _findings(self, whole: Result) -> Reply | None:
        """For a user's own search: how it failed, and where it first went wrong."""
        if not whole.like:
            return None
        model, wrong = find_algorithm(whole.like).label, first_wrong_step(whole)
        if not ranking_of(whole).habits.can_be_checked:
            clear = f"The steps of {model} cannot be checked from outside."
        elif whole.fault:
            clear = f"Up to here, {model} could have made every step. {whole.reason}"
        else:
            clear = f"No wrong step: {model} could have made every one of them."
        return {
            "fault": f"{whole.headline}. {whole.reason}" if whole.fault else "",
            "wrong": wrong and wrong._asdict(),
            "clear": clear,
            "heading": f"as {model} ranks them",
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
    reopen: bool = True,
    ties: Ties | None = None,
    practice: bool = False,
    controls: bool = True,
    like: Any = None,
) -> StepperView:
    """Watch a search think, ours or your own, one step at a time, on any problem.

    On a board, `h` is Manhattan distance unless you give another. `practice=True` opens "You be the
    algorithm". `controls=False` hides the settings, for a slide. Up to 2,500 nodes are shown.
    Your own search is held to the one of ours that it is `like`: see `observe`.
    """
    subject = Subject(problem, goal)
    row = find_algorithm(algorithm, SEARCHES)
    if like is not None:
        if not row.like:
            raise OptionError(f"like is for your own function, but {row.label} is one of ours")
        row = own_algorithm(algorithm, like)
    options: dict[str, Any] = {"weight": weight, "reparent": reparent, "reopen": reopen}
    if ties is not None:
        options["ties"] = ties
    choice = Choice(row, subject.heuristic(h), options)
    return StepperView(subject, choice, practice=practice, show_controls=controls)
