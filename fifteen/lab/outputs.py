"""A live view ends with its kernel. In a saved notebook, its still picture stands in for it.

Every notebook in the environment passes through here, so only what we marked is ever touched.
"""

import time
from typing import Any

from fifteen._support.display import picture_html

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
#: Under this key, an output's metadata says that it is one of our views, and when it was shown.
MARK = "fifteen"
#: This key marks a picture that we ship without its HTML, which holds the same pixels again.
SHIPPED_PICTURE = "fifteen-picture"
HOW_TO_GO_ON = "This is a still picture. To bring it to life, run the cells down to this one."
Bundle = dict[str, Any]


def mark_for(data: Bundle, line_id: str) -> Bundle:
    """The metadata by which a view that is shown now can be put to rest, and woken again."""
    return {MARK: {"view": data[LIVE_VIEW], "shown": time.time(), "line": line_id}}


def marked_outputs(notebook: Any) -> list[tuple[Bundle, Bundle]]:
    """The data and the metadata of each output that is ours."""
    return [
        (output["data"], output["metadata"])
        for cell in notebook.get("cells", [])
        for output in cell.get("outputs", [])
        if output.get("metadata", {}).keys() & {MARK, SHIPPED_PICTURE}
    ]


def put_to_rest(data: Bundle, metadata: Bundle) -> None:
    """Make a marked output one that needs no kernel, and whose picture has its alt text."""
    data.pop(LIVE_VIEW, None)
    if "image/png" in data and "text/html" not in data:
        advice = f"<p><i>{HOW_TO_GO_ON}</i></p>" if MARK in metadata else ""
        data["text/html"] = picture_html(data["image/png"], **metadata["image/png"]) + advice


def wake(data: Bundle, metadata: Bundle, kernel_started: float) -> None:
    """Give an output its view back, if the kernel that showed it is still running."""
    mark = metadata.get(MARK, {})
    if mark.get("shown", 0) > kernel_started:
        data[LIVE_VIEW] = mark["view"]
        data.pop("text/html", None)
