"""Boards that notice what a learner's code does with them. Work is counted, and never timed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fifteen._support.line_watch import Watch
from fifteen.board import Board
from fifteen.exercises.verdict import Verdict

SLOW_ON_LISTS = {"pop", "remove", "insert", "sort"}


class Meter:
    """Counts comparisons, lookups and list shuffling, except while the watch is paused."""

    def __init__(self, watch: Watch, hashing: Callable[[Board], int] = tuple.__hash__) -> None:
        self.watch, self.hashing = watch, hashing
        self.comparisons = self.shuffled = self.lookups = 0
        self.kinds: dict[type, Any] = {}

    def watched(self, board: Board) -> Any:
        """An equal board that reports to this meter, as do all its successors."""

        def equal(one: Board, other: object) -> bool:
            self.comparisons += not self.watch.is_paused
            return tuple.__eq__(one, other) is True

        def hashed(one: Board) -> int:
            self.lookups += not self.watch.is_paused
            return self.hashing(one)

        if (plain := type(board)) not in self.kinds:
            members = {"__slots__": (), "__eq__": equal, "__hash__": hashed}
            self.kinds[plain] = type("Board", (plain,), members)
        return tuple.__new__(self.kinds[plain], board)

    @contextmanager
    def watching_lists(self) -> Iterator[None]:
        """Add up the lengths of the lists that are sorted, or changed at the front or middle."""
        last: list[Any] = []

        def notice(_frame: Any, event: str, method: Any) -> None:
            items = getattr(method, "__self__", None) if event.startswith("c_") else None
            if type(items) is list and method.__name__ in SLOW_ON_LISTS:
                if event == "c_call":
                    last[:] = items[-1:]
                elif method.__name__ == "sort" or (last and items and items[-1] is last[0]):
                    self.shuffled += len(items)

        sys.setprofile(notice)
        try:
            yield
        finally:
            sys.setprofile(None)

    def slowness(self, boards: int) -> Verdict | None:
        """A verdict if the work on so many boards grew with their square."""
        for mistake, count, allowed, steps, cure in [
            ("scans-frontier", self.lookups, 80, "lookups", "heapq finds the best node at once."),
            ("list-of-visited", self.comparisons, 40, "comparisons", "Use a set, and not a list."),
            ("list-as-frontier", self.shuffled, 40, "shifts in lists", "Use a deque, or heapq."),
        ]:
            if count > allowed * boards:  # sets and heaps need a handful, and lists hundreds
                work = f"It made {count:,} {steps} for {boards:,} boards"
                message = f"{work}, so its time grows with their square. {cure}"
                return Verdict("slow", message, mistake)
        return None
