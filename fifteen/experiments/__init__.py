"""Run searches on the same problems, keep every row, and compare them. See docs/experiments.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fifteen.experiments.spec import SHIPPED, specification

if TYPE_CHECKING:
    from fifteen.experiments.figures import chart
    from fifteen.experiments.folder import load, recorded
    from fifteen.experiments.reports import report
    from fifteen.experiments.runner import run
    from fifteen.experiments.summaries import summary

__all__ = ["SHIPPED", "chart", "load", "recorded", "report", "run", "specification", "summary"]

# These load pandas and matplotlib, which would cost every worker two seconds for nothing.
_HOMES = {
    "chart": "figures",
    "load": "folder",
    "recorded": "folder",
    "report": "reports",
    "run": "runner",
    "summary": "summaries",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
