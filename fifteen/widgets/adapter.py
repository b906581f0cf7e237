"""Join a view to a notebook, through anywidget."""

import os
from collections.abc import Callable
from functools import cache, partial, wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, ParamSpec

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

from fifteen.draw import Picture
from fifteen.lab.outputs import Bundle, mark_for
from fifteen.views.view import STATIC, Reply, View, bundle
from fifteen.widgets.stills import saved, still_of

#: While this variable is set, a view's output also holds all that it needs to work with no kernel.
EXPORTING, RECORDED_VIEW = "FIFTEEN_EXPORTING_SLIDES", "application/vnd.fifteen.view+json"
Arguments = ParamSpec("Arguments")


class Line(ipywidgets.Widget):  # type: ignore[misc]
    """All that passes between a view and its kernel.

    anywidget's own model goes deaf for good if a busy browser takes two seconds to start it.
    A plain widget has no such limit.
    """

    #: What the view shows, and so what it opens with after a reload.
    showing = traitlets.Dict().tag(sync=True)
    #: The same whenever this cell makes a view of the same board, map or game.
    work_key = traitlets.Unicode().tag(sync=True)


class Live(anywidget.AnyWidget):
    """A view in a notebook. It has the view's attributes too, such as `grid` or `game`."""

    _css = (STATIC / "views.css").read_text(encoding="utf-8")
    line_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: View) -> None:
        self.view, self.cell = view, _running_cell()
        notebook = os.environ.get("JPY_SESSION_NAME") or str(Path.cwd())
        work = ascii([notebook, self.cell, view.script, view.work_on])
        self.line = Line(showing=view.opening, work_key=sha256(work.encode()).hexdigest()[:20])
        self.line.on_msg(self._answer)
        super().__init__(line_id=self.line.model_id)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "view" not in vars(self):
            raise AttributeError(name)
        return getattr(self.view, name)

    def still(self) -> Picture:
        """The picture that stands for the view where no kernel is running."""
        return still_of(self.view, is_for_a_learner=bool(self.cell))

    def _answer(self, _line: Any, request: Reply, _buffers: Any) -> None:
        is_for_a_picture = request["name"] == "save"
        reply = self.view.answer(request, partial(saved, self.view) if is_for_a_picture else None)
        self.line.showing = self.view.opening
        self.line.send(reply)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        live, about_live = super()._repr_mimebundle_(**options) or ({}, {})
        still, about_still = self.still()._repr_mimebundle_()
        del still["text/html"]  # some front ends would rank it above the live view
        if self.view.works_alone and os.environ.get(EXPORTING):
            still[RECORDED_VIEW] = {"script": self.view.script, "showing": self.view.opening}
        return live | still, about_live | about_still | mark_for(live, self.line_id)


def live(make: Callable[Arguments, View]) -> Callable[Arguments, Live]:
    """The same function, with its view in a widget."""

    @wraps(make)
    def in_a_widget(*arguments: Arguments.args, **options: Arguments.kwargs) -> Live:
        view = make(*arguments, **options)
        return _widget_for(view.script)(view)

    return in_a_widget


@cache
def _widget_for(script: str) -> type[Live]:
    """anywidget takes a script from the class."""
    return type("Live", (Live,), {"_esm": bundle(STATIC / script)})


def _running_cell() -> str:
    """The id of the cell that someone is running. It is empty if a program runs the notebook."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return str(request.get("metadata", {}).get("cellId", ""))
