"""Join a chapter's cells and views to the page. All that passes is JSON."""

import stand_ins  # isort: skip (it must come before the package)

import json
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from traceback import format_exception_only
from typing import Any

from chapter import Chapter
from showing import described, html_of, verbatim

from fifteen._support.user_code import failing_line
from fifteen.errors import in_words
from fifteen.exercises.verdict import Verdict
from fifteen.views.view import Reply, View, attempt

MOST_PRINTED = 10_001


class _Printed(StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_PRINTED else len(text)


class Server:
    """The page calls `serve`. Progress and outputs are posted to it as they come."""

    def __init__(self, post: Callable[[str], object]) -> None:
        self.to_page = post
        stand_ins.Progress.tell = lambda words: self.post(progress=words)
        self.readers = Chapter(display=self._show)
        self.pristine = Chapter()  # a recorded view must not feel the reader's changes
        self.views: dict[str, View] = {}
        self.printed = _Printed()

    def post(self, **message: Any) -> None:
        self.to_page(json.dumps(message))

    def serve(self, request: str) -> str:
        name, arguments = json.loads(request)
        return json.dumps(getattr(self, name)(**arguments))

    def run(self, cells: list[str], number: int) -> None:
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                value = self.readers.run(cells, number, self._on_needed)
                self._show(value)
                if isinstance(value, Verdict) and not value and value.to_watch:
                    self.post(progress="Finding the first wrong step")
                    self._show(value.stepper(), opens_at_fault=True)
        except BaseException as error:  # even exit() must come back as a message
            self._show(None)
            self.post(html=f'<div class="ft-alert">{verbatim(_explained(error))}</div>')

    def ask(
        self, key: str, request: Reply, is_recorded: bool, cells: list[str], number: int
    ) -> Reply:
        """A view's reply, and its state. One that was recorded is first made again."""
        if key not in self.views:
            self.views[key] = self.pristine.run(cells, number, self._on_needed)
        if not is_recorded:  # so that a race runs the answer as it stands now
            failure = attempt(lambda: self.readers.refresh(cells, number, self._on_needed))
            if failure:
                return {"reply": failure | {"id": request["id"]}}
        if request["name"] == "solve":  # given an option, `solve` uses A* and not the engine
            request["arguments"] |= {"weight": 1, "heuristic": "linear-conflict"}
        return {"reply": self.views[key].answer(request), "showing": self.views[key].opening}

    def _on_needed(self, _number: int) -> None:
        self.post(progress="Running the cells that this one needs")

    def _show(self, value: Any, **extra: Any) -> None:
        if printed := self.printed.getvalue():
            self.post(html=verbatim(printed))
            self.printed.seek(0)
            self.printed.truncate()
        if isinstance(value, View):
            self.views[key := str(id(value))] = value
            self.post(view=described(value, **extra) | {"key": key})
        elif value is not None:
            self.post(html=html_of(value))


def _explained(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (
            f"This needs {error.name}, and the page has only Python's standard library. "
            "Pictures, tables and the engine run in JupyterLab."
        )
    if isinstance(error, SyntaxError):
        return "".join(format_exception_only(error))
    return f"{in_words(error)}\n{failing_line(error)}"
