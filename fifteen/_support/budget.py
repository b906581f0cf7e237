"""How long a search may go on: its nodes, its clock and its progress bar."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from numbers import Real
from time import perf_counter
from typing import Any

from fifteen._support.progress import progress_bar
from fifteen.errors import OptionError, StopError

DEFAULT_MAX_NODES = 2_000_000
DEFAULT_STATE_BYTES = 400_000_000  # large states get fewer nodes, so that memory stays under 1 GB
QUIET_SECONDS, NODES_BETWEEN_LOOKS = 3, 300  # when a progress bar appears, and how often it moves


class Budget:
    """The limits of one search. Call `look` whenever its count of nodes passes `next_look`."""

    def __init__(self, max_nodes: Any, max_seconds: Any, progress: bool, usual_nodes: int) -> None:
        self.max_nodes = checked_limit("max_nodes", max_nodes, usual_nodes)
        self.max_seconds = checked_limit("max_seconds", max_seconds, inf)
        self.progress = progress
        self.bar: Any = None
        self.began = self.seconds = self.next_look = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        """Time the search, and clear its bar away afterwards."""
        self.began = perf_counter()
        try:
            with collector_paused():
                yield
        finally:
            self.seconds = perf_counter() - self.began
            if self.bar is not None:
                self.bar.close()

    def look(self, generated: int) -> None:
        """Stop the search if it may not generate so many nodes, or is out of time."""
        seconds = perf_counter() - self.began
        if generated > self.max_nodes:
            raise _out_of(f"{self.max_nodes:,.0f} generated nodes (max_nodes)")
        if seconds > self.max_seconds:
            raise _out_of(f"{self.max_seconds:g} seconds (max_seconds)")
        if self.max_seconds == inf:  # otherwise the clock is read every time
            self.next_look = min(self.max_nodes, generated + NODES_BETWEEN_LOOKS)
        if self.progress and seconds > QUIET_SECONDS:
            if self.bar is None:
                options = {"initial": generated, "unit_scale": True, "delay": 0}
                self.bar = progress_bar("Generated", None, " nodes", **options)
            self.bar.update(generated - self.bar.n)


def nodes_that_fit(state: Any, trace: bool) -> int:
    """The usual budget for states of this size. A trace takes as much memory again."""
    nodes = min(DEFAULT_MAX_NODES, DEFAULT_STATE_BYTES // sys.getsizeof(state))
    return nodes // 2 if trace else nodes


def checked_limit(name: str, value: Any, default: float) -> float:
    """A budget as a number. None means the default."""
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise OptionError(f"{name} must be a number above 0, not {value!r}")
    return float(value)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search tree has no cycles, so the garbage collector would only scan it again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _out_of(budget: str) -> StopError:
    return StopError("limit", f"The budget of {budget} ran out.")
