"""The search stepper, and its mode in which the learner is the algorithm."""

from collections.abc import Sequence
from typing import Any

from fifteen.errors import OptionError
from fifteen.explaining.replay import trace_of
from fifteen.frontier import Ties
from fifteen.result import Result
from fifteen.solver.algorithms import SEARCHES, find_algorithm, own_algorithm, ranking_of
from fifteen.solver.own_searches import first_wrong_step
from fifteen.views.inputs import Subject
from fifteen.views.narration import sentences
from fifteen.views.searches import TRACED, Choice, Menus, packed, shortened
from fifteen.views.view import Reply, View


class StepperView(View):
    """The kernel runs the real search once. The browser steps through its trace."""

    script = "stepper.js"

    def __init__(self, subject: Subject, choice: Choice, **settings: Any) -> None:
        self.subject, self.choice, self.menus = subject, choice, Menus(subject, [choice])
        settings |= self.menus.packed() | {"text": subject.text, "lane": self.menus.lane_of(choice)}
        super().__init__(lambda: self._show_search(choice, subject.source), **settings)

    def on_search(self, text: str, lane: Reply) -> None:
        self._show_search(self.menus.changed(self.choice, lane), text)

    def on_pick(self, step: int, node: int) -> None:
        """Go on from a step with another node than the search took, one that ties with it."""
        done = trace_of(self.result).events[:step]
        picks = [event.node for event in done if event.kind == "expand"] + [node]
        self._show_search(self.choice, self.result.problem, picks, picked_at=step)

    def _show_search(
        self, choice: Choice, given: Any, picks: Sequence[int] = (), picked_at: int | None = None
    ) -> None:
        problem = self.subject.problem(given)
        whole = choice.run(problem, **TRACED | {"picks": picks})
        self.result, self.choice = shortened(whole), choice
        findings = {"observed": self._findings(whole)}
        self.show(
            search=packed(self.result, with_young_trees=True) | self._words() | findings,
            text=self.subject.text_of(problem),
            lane=self.menus.lane_of(choice),
            picked_at=picked_at,
        )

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
        if wrong is not None and not wrong:
            clear, wrong = wrong.message, None
        elif whole.fault:
            clear = f"Up to here, {model} could have made every step. {whole.reason}"
        else:
            clear = f"No wrong step: {model} could have made every one of them."
        return {
            "fault": f"{whole.headline}. {whole.reason}" if whole.fault else "",
            "wrong": wrong and wrong._asdict() | {"tags": list(wrong.tags.items())},
            "clear": clear,
            "heading": "lowest g first" if trace_of(whole).unjudged else f"as {model} ranks them",
        }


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
    choice = Choice(row, subject.heuristic(h), options, is_usual_h=h is None)
    return StepperView(subject, choice, practice=practice, show_controls=controls)
