"""One problem of an experiment, with what its rows say of it."""

from typing import Any, NamedTuple

from fifteen._support.display import function_name, printable

LONGEST_TEXT = 200


class Case(NamedTuple):
    """A usual puzzle is known by its two boards, and any other problem by its `digest`."""

    problem: Any
    name: str = ""
    board_set: str = ""
    distance: int | None = None  # if it was drawn at one
    scramble: int | None = None
    bucket: int | None = None
    optimal_cost: float | None = None
    digest: str = ""

    @property
    def key(self) -> str:
        """The same for the same problem, in any experiment."""
        return self.digest or f"{self.problem.start}|{self.problem.goal}"

    def cells(self) -> dict[str, Any]:
        """Its columns in a row."""
        ends = {"board": self.problem.start, "goal": getattr(self.problem, "goal", None)}
        texts = {column: self._text(end) for column, end in ends.items()}
        return self._asdict() | texts | {"problem": self.digest}

    def _text(self, end: Any) -> str:
        if not self.digest:
            return str(end)
        text = "" if end is None else function_name(end) if callable(end) else str(end)
        return printable(text[:LONGEST_TEXT]).strip()
