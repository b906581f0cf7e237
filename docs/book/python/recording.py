"""At build time: try a chapter's cells as the page would, and record their views."""

import stand_ins  # noqa: F401  # isort: skip (it must come before the package)

import json
import sys
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from chapter import Chapter
from showing import described, html_of

from fifteen.views.view import View


def tried(chapter: Chapter, cells: list[str], number: int, answers: list[int]) -> dict[str, Any]:
    needed = [number]
    try:
        with redirect_stdout(StringIO()):
            value = chapter.run(cells, number, needed.append)
            html_of(value)
    except ModuleNotFoundError:
        if number in answers:
            raise
        return {"runs": False}
    if set(needed) & set(answers):
        return {"runs": True, "awaits_an_answer": True}
    if not isinstance(value, View):
        return {"runs": True}
    if error := value.opening.get("error"):
        raise RuntimeError(f"{cells[number]}\n{error}")
    return {"runs": True, "view": described(value)}


if __name__ == "__main__":
    cells, answers = json.load(sys.stdin)
    # Each starts afresh, as in the page, where any of them may be the first to be run.
    print(json.dumps([tried(Chapter(), cells, number, answers) for number in range(len(cells))]))
