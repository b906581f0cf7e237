"""The errors that bad input raises, and what can end a search. Each names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import Literal, NamedTuple

from fifteen._support.user_code import failing_line


class FifteenError(ValueError):
    """The base of every error that this package raises on purpose."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message and the user's line, and none of our own code."""
        lines = [f"{type(self).__name__}: {self}", *getattr(self, "__notes__", [])]
        return [*lines, f"  at {line}"] if (line := failing_line(self)) else lines


class BoardError(FifteenError):
    """A board is malformed."""


class FileError(FifteenError):
    """A file is not text, is too large, or is a broken table. Its reader adds its name."""


class GoalError(FifteenError):
    """A goal is unknown, or does not fit the board."""


class MoveError(FifteenError):
    """A move is unknown, or cannot be played."""


class OptionError(FifteenError):
    """An argument, such as a budget or a tie rule, has a value that makes no sense."""


class ProblemError(OptionError):
    """A problem is malformed, or does not suit the search that it was given to."""


class MapError(ProblemError):
    """A grid's map is malformed, or its start or its goal is no open cell."""


class CompileError(OptionError):
    """Why the engine does not compile a heuristic. It catches this, and runs that in Python."""


class HeuristicError(FifteenError):
    """A heuristic is for other states, raised, or returned something that is not a number."""


class SpecError(FifteenError):
    """An experiment's specification has a mistake."""


class FolderError(FifteenError):
    """A folder cannot be read, or cannot be used for this experiment."""


class RunError(FifteenError):
    """An experiment had to stop. Its finished rows are kept."""


class StopError(Exception):
    """Unwinds a search loop. The caller gets a Result that says why."""

    def __init__(self, status: Literal["unsolvable", "limit"], reason: str) -> None:
        self.status, self.reason = status, reason


class Fault(NamedTuple):
    """Why a user's own search gave no solution."""

    kind: str
    message: str
    line: str = ""  # where their code was, and what it says there

    def __str__(self) -> str:
        if not self.line:
            return self.message
        return f"{self.message.removesuffix('.')}. It was at {self.line}"


@contextmanager
def unhashable_states_explained() -> Iterator[None]:
    """Name the cause when a search loop, and not a user's code, cannot put a state in a set."""
    try:
        yield
    except TypeError as error:
        *_, (frame, _) = walk_tb(error.__traceback__)
        if "unhashable" in str(error) and frame.f_globals.get("__package__") == __package__:
            raise ProblemError(f"a state must be hashable, as a tuple is: {error}") from None
        raise


def in_words(error: BaseException) -> str:
    """An error as one message, for where no traceback is shown. A note says whose fault it is."""
    if notes := getattr(error, "__notes__", None):
        return str(notes[-1])
    return str(error) if isinstance(error, FifteenError) else f"{type(error).__name__}: {error}"
