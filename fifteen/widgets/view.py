"""What all live views share: their scripts, their line to the kernel and their still picture."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from fifteen.draw.picture import Picture, canvas, wrapped, write
from fifteen.errors import in_words
from fifteen.lab.outputs import Bundle, mark_for

STATIC = Path(__file__).parent / "static"
LARGEST = 1e300
#: While this variable is set, a view's output also holds all that it needs to work with no kernel.
EXPORTING, RECORDED_VIEW = "FIFTEEN_EXPORTING_SLIDES", "application/vnd.fifteen.view+json"
Reply = dict[str, Any]


def bundle(entry: str) -> str:
    """A script joined with those that it imports, because anywidget takes a single module."""
    parts: dict[str, str] = {}
    local_import = re.compile(r'^import \{[^}]*\} from "\./(.+?)";\n', re.MULTILINE)

    def include(name: str) -> None:
        text = (STATIC / name).read_text(encoding="utf-8")
        for needed in local_import.findall(text):
            include(needed)
        parts.setdefault(name, local_import.sub("", text))

    include(entry)
    return "\n".join(parts.values())


def finite(value: float) -> float:
    """A number that JSON can carry, in the same order as all others."""
    return max(-LARGEST, min(LARGEST, float(value)))


class Line(ipywidgets.Widget):  # type: ignore[misc]
    """All that passes between a view and its kernel.

    anywidget's own model goes deaf for good if a busy browser takes two seconds to start it.
    A plain widget has no such limit.
    """

    #: What the view shows, and so what it opens with after a reload.
    showing = traitlets.Dict().tag(sync=True)


class View(anywidget.AnyWidget):
    """A view whose script calls `ask("name", {...})` to run the method `on_name` in the kernel.

    That method gives a reply, or else calls `show` to change what the view is about.
    """

    _css = (STATIC / "views.css").read_text(encoding="utf-8")
    script_without_kernel = ""  # the name of its script, if that is of use by itself
    line_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, begin: Callable[[], None], **settings: Any) -> None:
        self.line, self.settings = Line(), settings
        self.line.on_msg(self._answer)
        if failure := _attempt(begin):
            self.show(**failure)
        super().__init__(line_id=self.line.model_id)

    @property
    def opening(self) -> Reply:
        """The settings, and either the state or {"error": message}."""
        return dict(self.line.showing)

    def show(self, **state: Any) -> None:
        """Send a new state to every copy of the view, and keep it for those opened later."""
        self.line.showing = self.settings | state | {"serial": self.opening.get("serial", 0) + 1}

    def still(self) -> Picture:
        """The picture that stands for the view where no kernel is running."""
        raise NotImplementedError

    def _answer(self, _line: Any, request: Reply, _buffers: Any) -> None:
        reply = _attempt(lambda: getattr(self, f"on_{request['name']}")(**request["arguments"]))
        self.line.send({"id": request["id"], **reply})

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        live, about_live = super()._repr_mimebundle_(**options) or ({}, {})
        problem = self.opening.get("error")
        still, about_still = (_notice(problem) if problem else self.still())._repr_mimebundle_()
        del still["text/html"]  # some front ends would rank it above the live view
        if self.script_without_kernel and os.environ.get(EXPORTING):
            still[RECORDED_VIEW] = {"script": self.script_without_kernel, "showing": self.opening}
        return live | still, about_live | about_still | mark_for(live)


def _attempt(work: Callable[[], Reply | None]) -> Reply:
    try:
        return work() or {}
    except KeyboardInterrupt:
        return {"error": "Interrupted."}
    except Exception as error:  # a learner's code can raise anything, and the view must live on
        return {"error": in_words(error)}


def _notice(message: str) -> Picture:
    lines = wrapped(message, 560, 12)[:8]
    picture, axes = canvas(560, 16 * len(lines), "This view could not start", message)
    write(axes, 280, 0, "\n".join(lines), 12, va="top")
    return picture
