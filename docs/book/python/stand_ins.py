"""Importing this replaces the four modules that need more than a web page has."""

import sys
from collections.abc import Callable, Iterator
from time import monotonic
from types import ModuleType
from typing import Any, NoReturn, Self


class Progress:
    """As much of tqdm's bar as we use."""

    tell: Callable[[str], object] = len  # the worker has it tell the page
    told_at = 0.0

    def __init__(self, desc: str, unit: str, iterable: Any = (), initial: int = 0, **_: Any):
        self.title, self.unit, self.iterable, self.n = desc, unit, iterable, initial

    def update(self, count: int = 1) -> None:
        self.n += count
        if monotonic() > Progress.told_at + 0.25:
            Progress.told_at = monotonic()
            Progress.tell(f"{self.title}: {self.n:,}{self.unit}")

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.update()

    def __enter__(self) -> Self:
        return self

    def close(self, *_: Any) -> None:
        """The page clears it."""

    __exit__ = close


def _judged_here(judge: Any, answer: Any, seed: int) -> Any:
    """The worker is already a place apart, which the page can stop."""
    from fifteen.exercises.trial import judged

    return judged(judge, answer, seed, Progress("Checked", " cases").update)


def _needs_matplotlib(name: str) -> NoReturn:
    """So that `draw` can be imported along with other names, and fails only when it is used."""
    if name.startswith("_"):
        raise AttributeError(name)
    raise ModuleNotFoundError(name="matplotlib")


def _replace(name: str, **members: Any) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


_replace("tqdm", tqdm=Progress)
_replace("fifteen.draw", __getattr__=_needs_matplotlib)
_replace("fifteen.widgets.adapter", live=lambda make: make)
_replace("fifteen.exercises.isolation", judged_apart=_judged_here)
