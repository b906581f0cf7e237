"""Find the first step of a user's search that the algorithm could not have made.

It reads the trace alone, as it was due. Any order among ties is allowed, and so is expanding a
state a few times over.
"""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from fifteen._support.display import counted, figure
from fifteen._support.numbers import is_shorter
from fifteen.explaining.faces import name_of, noun_for
from fifteen.explaining.rankings import DIGITS, Ranking, Score
from fifteen.explaining.replay import Replay, trace_of
from fifteen.problem import goal_test
from fifteen.result import Result
from fifteen.trace import Event

DEEDS = ("stopped", "returned", "expanded")
NOT_JUDGED = "not-judged"
#: So many expansions of a state, for each shorter path to it, are no old entry and no stray print.
REPEATS = 10
MOST_PATHS = 50_000  # followed to find the least that a bound can have become


class WrongStep(NamedTuple):
    """What happened, and at which step. Steps count from 1, as in the stepper.

    If the steps could not be judged, it is false, and its message says why.
    """

    step: int
    kind: str
    message: str
    node: int | None = None  # the node that the step was about
    rival: int | None = None  # the one that was waiting

    @property
    def tags(self) -> dict[int, str]:
        """For each of its nodes, the word that the message says of it."""
        deed = next((word for word in DEEDS if word in self.message), "")
        tags = {
            self.node: deed,
            self.rival: "due again" if "due again" in self.message else "waiting",
        }
        return {node: word for node, word in tags.items() if node is not None}

    def __bool__(self) -> bool:
        return self.kind != NOT_JUDGED

    def __repr__(self) -> str:
        return f"Step {self.step}: {self.message}" if self else self.message


def wrong_step_in(result: Result, ranking: Ranking, algorithm: str) -> WrongStep | None:
    """The first step that an algorithm of this name, which ranks nodes so, could not have made."""
    habits, unjudged = ranking.habits, trace_of(result).unjudged
    if not habits.can_be_checked:
        return _not_judged(f"The steps of {algorithm} cannot be judged from outside.")
    reader = _BoundReader if habits.deepens else _StackReader if habits.stacks else _Reader
    wrong = _not_judged(unjudged) if unjudged else reader(result, ranking, algorithm).read()
    repeat = None if habits.deepens else _first_repeat(result)
    return repeat if repeat and not (wrong and wrong.step <= repeat.step) else wrong


def _not_judged(why: str) -> WrongStep:
    return WrongStep(0, NOT_JUDGED, why)


def _first_repeat(result: Result) -> WrongStep | None:
    """The step at which it is plain that a state is expanded again and again."""
    trace, paths, times = trace_of(result), Counter[int](), Counter[int]()
    for step, event in enumerate(trace.due, 1):
        paths[event.node] += event.kind in ("generate", "re-parent")
        times[event.node] += event.kind == "expand"
        if event.kind == "expand" and times[event.node] == REPEATS * paths[event.node]:
            name = name_of(result.problem, trace.states[event.node])
            name = (name or f"this {noun_for(result.problem)}") if event.node else "the start"
            states = len({each.node for each in trace.due if each.kind == "expand"})
            message = (
                f"You expanded {name} again and again: this makes {times[event.node]} times, with "
                f"no shorter path to call for it. In all, your {result.expanded:,} expansions were "
                f"of only {counted(states, 'state')}."
            )
            return WrongStep(step, "repeats", message, event.node)
    return None


class _Reader:
    """Replays the trace, and asks at each expansion whether a better node was waiting."""

    def __init__(self, result: Result, ranking: Ranking, algorithm: str) -> None:
        self.result, self.ranking, self.trace = result, ranking, trace_of(result)
        self.algorithm, self.noun = algorithm, noun_for(result.problem)
        self.replay, self.step = Replay(self.trace, until=0), 0
        self.heap: list[tuple[float, int, Event]] = []  # a rank, its step, and the node's placing
        self.detour: WrongStep | None = None
        self.best_rank: dict[int, float] = {}  # of the nodes that the solution hangs elsewhere

    def read(self) -> WrongStep | None:
        is_goal, last_judged = goal_test(self.result.problem), self._end_of_the_search()
        for step, event in enumerate(self.trace.due, 1):
            self.step, wrong = step, None
            if event.kind == "return" and event.node not in self.replay.nodes:
                return _not_judged(
                    f"Its solution goes through {self.trace.states[event.node]}, to which no call "
                    "of problem.successors had led. So its steps cannot be judged."
                )
            if event.kind == "return":
                self._note_detour(event)
                continue  # what was due stays due, whichever way the solution goes
            if event.kind == "goal":
                is_longer = is_shorter(self.best_rank.get(event.node, inf), self.rank(event))
                wrong = self.detour if is_longer else self.judge_goal(event)
            elif event.kind in ("expand", "restart") and self.step <= last_judged:
                wrong = self.judge(event)
                if not wrong and is_goal(self.trace.states[event.node]):
                    wrong = self.wrong("passed-goal", "You expanded the goal, and went on.", event)
            if wrong:
                return wrong
            self.follow(event)
        return self._judge_ending()

    def follow(self, event: Event) -> None:
        if event.kind == "restart":
            self.heap = []
        self.replay.apply(event)
        if event.kind in ("generate", "re-parent", "restart"):
            self.replay.nodes[event.node].waiting = True
            heappush(self.heap, (self.rank(event), self.step, event))

    def judge(self, event: Event) -> WrongStep | None:
        if not self.replay.nodes[event.node].waiting:
            return None
        return self._overtaking(event, "out-of-order", f"You expanded {self.name(event)}")

    def judge_goal(self, event: Event) -> WrongStep | None:
        if self.ranking.habits.may_stop_at_sight:
            return None
        return self._overtaking(event, "stopped-early", "You stopped at the goal")

    def score(self, event: Event) -> Score:
        return self.ranking.score(event, self.result)

    def rank(self, event: Event) -> float:
        return self.score(event).rank

    def name(self, event: Event, pointer: str = "this") -> str:
        name = name_of(self.result.problem, self.trace.states[event.node])
        return name or f"{pointer} {self.noun}"

    def best_waiting(self) -> Event | None:
        while self.heap:
            node = self.replay.nodes[self.heap[0][-1].node]
            if node.waiting and node.placed is self.heap[0][-1]:
                return node.placed
            heappop(self.heap)
        return None

    def while_waiting(self, rival: Event) -> str:
        """Words for the node that `best_waiting` has just given."""
        name, score, found = self.name(rival, "that"), self.score(rival), self.heap[0][1]
        if rival.kind != "re-parent":
            path = f", by the path that you found at step {found}" if rival.depth else ""
            return f"while {name} was waiting with {score}{path}"
        state = "due again" if self.replay.nodes[rival.node].expansions else "waiting"
        return f"while {name} was {state}: the shorter path to it, at step {found}, gives {score}"

    def own_score(self, event: Event) -> str:
        """The score of this step's node. The search may have known it by a longer path."""
        is_sure = self.trace.events[self.step - 1].g == event.g
        return f"with {self.score(event)}" + ("" if is_sure else " at best")

    def wrong(
        self, kind: str, message: str, event: Event | None, rival: Event | None = None
    ) -> WrongStep:
        return WrongStep(self.step, kind, message, event and event.node, rival and rival.node)

    def _overtaking(self, event: Event, kind: str, deed: str) -> WrongStep | None:
        rival = self.best_waiting()
        if not rival or not is_shorter(self.rank(rival), self.rank(event)):
            return None
        message = f"{deed}, {self.own_score(event)}, {self.while_waiting(rival)}."
        if figure(self.rank(event), DIGITS) == figure(self.rank(rival), DIGITS):
            message += (
                f" Before rounding, they differ by {self.rank(event) - self.rank(rival):.2g}."
            )
        if rival.kind == "re-parent":
            was_closed = self.replay.nodes[rival.node].expansions
            kind = "no-reopening" if was_closed else "not-requeued"
            message += " You had expanded it before that path was known." * bool(was_closed)
        return self.wrong(kind, message, event, rival)

    def _note_detour(self, event: Event) -> None:
        known = self.replay.nodes[event.node].placed
        self.best_rank[event.node] = self.rank(known)
        if not self.detour and is_shorter(self.rank(known), self.rank(event)):
            found = next(n for n, placing in enumerate(self.trace.due, 1) if placing is known)
            message = (
                f"The solution that you returned reaches {self.name(event)} with "
                f"g = {figure(event.g, DIGITS)}, though at step {found} you had found a path to it "
                f"with g = {figure(known.g, DIGITS)}."
            )
            self.detour = self.wrong("longer-path", message, event)

    def _judge_ending(self) -> WrongStep | None:
        if self.trace.strays:
            message = f"Next you expanded {self.trace.strays[0]}, to which no move had led."
            return self.wrong("stray", message, None)
        gave_up = self.result.fault and self.result.fault.kind == "gives-up"
        if gave_up and (rival := self.best_waiting()):
            message = f"You returned None {self.while_waiting(rival)}."
            return self.wrong("gives-up", message, None, rival)
        return None

    def _end_of_the_search(self) -> int:
        """The last step before the search only retraces its solution, to name the moves."""
        solution, is_goal = set(self.result.states()), goal_test(self.result.problem)
        expanded, last = set[object](), 0
        for step, event in enumerate(self.trace.due, 1):
            if event.kind == "expand":
                state = self.trace.states[event.node]
                if not (state in solution and (state in expanded or is_goal(state))):
                    last = step
                expanded.add(state)
        return last


class _StackReader(_Reader):
    """The same for DFS, which may or may not move a waiting state up when it reaches it again."""

    def __init__(self, result: Result, ranking: Ranking, algorithm: str) -> None:
        super().__init__(result, ranking, algorithm)
        self.stack: list[tuple[int, Event]] = []  # each node with the step that first led to it
        self.last_led_to: dict[int, int] = {}  # by node
        self.expanding = 0  # the step at which the last expansion began

    def follow(self, event: Event) -> None:
        super().follow(event)
        if event.kind == "expand":
            self.expanding = self.step
        elif event.kind in ("generate", "duplicate"):
            self.last_led_to[event.node] = self.expanding
        if event.kind == "generate":
            self.stack.append((self.expanding, event))

    def judge(self, event: Event) -> WrongStep | None:
        if not self.replay.nodes[event.node].waiting:
            return None
        while not self.replay.nodes[self.stack[-1][1].node].waiting:
            self.stack.pop()
        (newest, rival), its = self.stack[-1], self.last_led_to[event.node]
        if its >= newest:
            return None
        message = (
            f"You expanded {self.name(event)}, which came from the expansion at step {its}, while "
            f"{self.name(rival, 'that')} was waiting, from the later one at step {newest}."
        )
        return self.wrong("out-of-order", message, event, rival)

    def _note_detour(self, event: Event) -> None:
        """DFS promises no short path."""


class _BoundReader(_Reader):
    """The same for a deepening search. Its bound cannot be seen, but it lies between two numbers.

    They differ because a search may, or may not, count the paths to states that it knows already.
    """

    def __init__(self, result: Result, ranking: Ranking, algorithm: str) -> None:
        super().__init__(result, ranking, algorithm)
        self.least = self.most = self.rank(self.trace.due[0])
        self.root = 0
        self.edges: dict[int, set[tuple[int, float]]] = defaultdict(set)

    def follow(self, event: Event) -> None:
        is_root = event.kind == "restart" or (event.kind, event.node) == ("expand", self.root)
        if is_root and (rival := self.best_waiting()):
            self.most = max(self.most, self.rank(rival))
        if event.kind == "restart":
            self.least, self.root = self._lowest_cut_off(), event.node
            self.edges.clear()
        elif event.kind == "expand":
            self.least = max(self.least, self.rank(event))
        elif event.kind in ("generate", "duplicate", "re-parent") and event.parent is not None:
            cost = event.g - self.replay.nodes[event.parent].placed.g
            self.edges[event.parent].add((event.node, cost))
        super().follow(event)

    def judge(self, event: Event) -> WrongStep | None:
        if event.kind == "expand":
            return self._beyond(event, "beyond-bound", f"You expanded {self.name(event)}")
        rival = self.best_waiting()
        if not rival or is_shorter(self.least, self.rank(rival)):
            return None
        message = (
            f"You began again {self.while_waiting(rival)}. By then the bound had to be at least "
            f"{figure(self.least, DIGITS)}, so {self.algorithm} would have gone there."
        )
        return self.wrong("missed-node", message, None, rival)._replace(step=self.step - 1)

    def judge_goal(self, event: Event) -> WrongStep | None:
        return self._beyond(event, "goal-beyond-bound", "You stopped at the goal")

    def _beyond(self, event: Event, kind: str, deed: str) -> WrongStep | None:
        if not is_shorter(self.most, self.rank(event)):
            return None
        message = (
            f"{deed}, {self.own_score(event)}, when the bound could be at most "
            f"{figure(self.most, DIGITS)}. {self.algorithm} raises its bound only to the lowest f "
            "that was cut off. So either yours rose too far, or "
        )
        if self.replay.iteration:
            message += "it had passed over a path that was within it."
        else:
            message += (
                f"it began again from stored successors. {self.algorithm} keeps only a path, "
                "and asks for the start's successors in every iteration."
            )
        return self.wrong(kind, message, event)

    def _lowest_cut_off(self) -> float:
        """The lowest f above the least bound, over every path, cycles and all."""
        paths: list[tuple[int, float]] = [(self.root, 0)]
        known, lowest = set(paths), inf
        for node, g in paths:
            if len(paths) > MOST_PATHS:
                return self.least
            for child, cost in self.edges[node]:
                f = g + cost + self.replay.nodes[child].placed.h
                if is_shorter(self.least, f):
                    lowest = min(lowest, f)
                elif (child, g + cost) not in known:
                    known.add((child, g + cost))
                    paths.append((child, g + cost))
        return self.least if lowest == inf else lowest
