"""A live view ends with its kernel. In a saved notebook, its still picture stands in for it."""

import re
import time
from typing import Any

from fifteen._support.display import picture_html

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
#: Under this key, an output's metadata says that it is one of our views, and when it was shown.
MARK = "fifteen"
HOW_TO_GO_ON = "This is a still picture. To bring it to life, run the cells down to this one."
#: Release 1.0.0 marked nothing. This is the text of its progress bars and of the lecture's keys.
UNMARKED_HELPER = re.compile(r"(Runs|Games|Sheets|Generated|Building .+): .*\[|<fifteen\.")
Bundle = dict[str, Any]


def mark_for(data: Bundle) -> Bundle:
    """The metadata by which a view that is shown now can be put to rest, and woken again."""
    return {MARK: {"view": data[LIVE_VIEW], "shown": time.time()}}


def put_to_rest(data: Bundle, metadata: Bundle) -> None:
    """Make an output one that needs no kernel, and whose picture has its alt text."""
    picture = metadata.get("image/png", {})
    is_our_picture = "image/png" in data and picture.keys() == {"alt", "width"}
    if LIVE_VIEW in data and (MARK in metadata or is_our_picture):
        del data[LIVE_VIEW]
        metadata.setdefault(MARK, {})
    elif LIVE_VIEW in data and UNMARKED_HELPER.match(str(data.get("text/plain"))):
        data.clear()
    if is_our_picture and "text/html" not in data:
        advice = f"<p><i>{HOW_TO_GO_ON}</i></p>" if MARK in metadata else ""
        data["text/html"] = picture_html(data["image/png"], **picture) + advice


def wake(data: Bundle, metadata: Bundle, kernel_started: float) -> None:
    """Give an output its view back, if the kernel that showed it is still running."""
    mark = metadata.get(MARK, {})
    if mark.get("shown", 0) > kernel_started:
        data[LIVE_VIEW] = mark["view"]
        data.pop("text/html", None)


def rich_outputs(notebook: Any) -> list[tuple[Bundle, Bundle]]:
    """The data and the metadata of each output that has them."""
    return [
        (output["data"], output.setdefault("metadata", {}))
        for cell in notebook.get("cells", [])
        for output in cell.get("outputs", [])
        if "data" in output
    ]
