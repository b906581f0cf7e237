"""What all views share: a state that a script draws, and requests that change it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fifteen.errors import in_words

STATIC = Path(__file__).parent / "static"
LARGEST = 1e300
Reply = dict[str, Any]


class View:
    """Its script calls `ask("name", {...})` to run the method `on_name`. All that passes is JSON.

    That method gives a reply, or else calls `show` to change what the view is about.
    """

    script: str  # its file in STATIC
    works_alone = True  # whether the script is of use with no Python to ask

    def __init__(self, begin: Callable[[], None], work_on: Any = None, **settings: Any) -> None:
        #: What a learner works on here. The browser keeps that work for the next such view.
        self.work_on = work_on
        self.settings = settings
        #: The settings, and either the state or {"error": message}.
        self.opening: Reply = {}
        if failure := attempt(begin):
            self.show(**failure)

    def show(self, **state: Any) -> None:
        """Change the state."""
        self.opening = self.settings | state | {"serial": self.opening.get("serial", 0) + 1}

    def answer(self, request: Reply, respond: Callable[..., Reply] | None = None) -> Reply:
        """The reply to {"id", "name", "arguments"}. An adapter may `respond` instead."""
        reply = attempt(
            lambda: (respond or getattr(self, f"on_{request['name']}"))(**request["arguments"])
        )
        return {"id": request["id"], **reply}


def attempt(work: Callable[[], Reply | None]) -> Reply:
    """The reply that some work gives, or {"error": message}."""
    try:
        return work() or {}
    except KeyboardInterrupt:
        return {"error": "Interrupted."}
    except Exception as error:  # a learner's code can raise anything, and the view must live on
        return {"error": in_words(error)}


def bundle(entry: Path) -> str:
    """A script joined with those that it imports, as a single module."""
    parts: dict[Path, str] = {}
    local_import = re.compile(r'^import \{[^}]*\} from "(\.\.?/.+?)";\n', re.MULTILINE)

    def include(file: Path) -> None:
        text = file.read_text(encoding="utf-8")
        for needed in local_import.findall(text):
            include((file.parent / needed).resolve())
        parts.setdefault(file, local_import.sub("", text))

    include(entry)
    return "\n".join(parts.values())


def finite(value: float) -> float:
    """A number that JSON can carry, in the same order as all others."""
    return max(-LARGEST, min(LARGEST, float(value)))
