"""What all live views share: their scripts, their line to the kernel and their still picture."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from fifteen.draw.picture import Picture, canvas, wrapped, write
from fifteen.errors import in_words

STATIC = Path(__file__).parent / "static"
LARGEST = 1e300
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


class View(anywidget.AnyWidget):
    """A view whose script calls `ask("name", {...})` to run the method `on_name` in the kernel."""

    _css = (STATIC / "views.css").read_text(encoding="utf-8")
    #: What the browser shows first: a reply, or {"error": message}.
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, first_reply: Callable[[], Reply], **settings: Any) -> None:
        super().__init__(opening=settings | _attempt(first_reply))
        self.on_msg(self._answer)

    def still(self) -> Picture:
        """The picture that stands for the view where no kernel is running."""
        raise NotImplementedError

    def _answer(self, _view: Any, request: Reply, _buffers: Any) -> None:
        reply = _attempt(lambda: getattr(self, f"on_{request['name']}")(**request["arguments"]))
        self.send({"id": request["id"], **reply})

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live, _ = super()._repr_mimebundle_(**options) or ({}, {})
        problem = self.opening.get("error")
        data, metadata = (_notice(problem) if problem else self.still())._repr_mimebundle_()
        del data["text/html"]  # some front ends would rank it above the live view
        return live | data, metadata


def _attempt(work: Callable[[], Reply]) -> Reply:
    try:
        return work()
    except KeyboardInterrupt:
        return {"error": "Interrupted."}
    except Exception as error:  # a learner's code can raise anything, and the view must live on
        return {"error": in_words(error)}


def _notice(message: str) -> Picture:
    lines = wrapped(message, 560, 12)[:8]
    picture, axes = canvas(560, 16 * len(lines), "This view could not start", message)
    write(axes, 280, 0, "\n".join(lines), 12, va="top")
    return picture
