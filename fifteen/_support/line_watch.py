"""Follow a user's code line by line, so that a loop that never ends can be stopped and shown."""

import dis
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from queue import Empty, Queue
from types import CodeType, FrameType
from typing import Any, Self

from fifteen._support.user_code import PACKAGE, failing_line, is_users
from fifteen.errors import HeuristicError, in_words

NODES = PACKAGE + "frontier.py"  # a user's parent links can send Node.path round for ever


class EndlessError(BaseException):
    """The code has used up its lines. Its own `except Exception` must not catch this."""


class Watch:
    """Counts the lines that are run, which a busy machine does not change. Libraries' are free."""

    def __init__(self, most_lines: int) -> None:
        self.most_lines = self.lines_left = most_lines
        self.on_call: dict[CodeType, Callable[[FrameType], object]] = {}
        self.on_call[Queue.get.__code__] = self._took_from_a_queue
        self.threads = threading.active_count()
        self.stop: BaseException | None = None  # to be raised in the code
        self.last_line = 0
        self.is_paused = False

    def __enter__(self) -> Self:
        self.earlier = sys.gettrace()
        sys.settrace(None if self.is_paused else self._called)
        return self

    def __exit__(self, *_: Any) -> None:
        sys.settrace(self.earlier)

    def refill(self) -> None:
        """The code has made progress, so it starts its count afresh."""
        self.lines_left = self.most_lines

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_paused, self.is_paused = self.is_paused, True
        try:
            yield
        finally:
            self.is_paused = was_paused

    def _called(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if self.is_paused:
            return None
        if (code := frame.f_code) in self.on_call:
            self.on_call[code](frame)
        if not is_users(code.co_filename) and code.co_filename != NODES:
            return None
        frame.f_trace_opcodes = _spins_in_place(code)
        return self._stepped

    def _took_from_a_queue(self, frame: FrameType) -> None:
        """With no thread of the user's to fill it, an empty queue would hold the code for ever."""
        given, caller = frame.f_locals, frame.f_back
        would_wait = given["block"] and given["timeout"] is None and given["self"].empty()
        is_alone = threading.active_count() <= self.threads
        if would_wait and is_alone and caller and is_users(caller.f_code.co_filename):
            raise Empty("get() would wait for ever. A queue is true even when it is empty()")

    def _stepped(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if event in ("line", "opcode"):
            self.lines_left -= 1
            if self.lines_left < 0 and not self.stop:
                self.stop = EndlessError()
            # We get one throw. At the top of a loop, no `try` inside that loop can catch it.
            if self.stop and frame.f_lineno <= self.last_line:
                raise self.stop
            self.last_line = frame.f_lineno
        return self._stepped


def estimate_or_explain(h: Callable[[Any, Any], float], state: Any, goal: Any) -> float:
    """The estimate. Whatever goes wrong is a HeuristicError that shows the user's line."""
    try:
        return h(state, goal)
    except HeuristicError:
        raise
    except Exception as error:
        line = failing_line(error)
        raise HeuristicError(in_words(error) + (line and f"\n  {line}")) from error


@cache
def _spins_in_place(code: CodeType) -> bool:
    """In `while True: pass`, Python 3.11 reports no line, so we must ask for every instruction."""
    jumps = (step for step in dis.get_instructions(code) if step.opcode in dis.hasjrel)
    return any(jump.argval == jump.offset for jump in jumps)
