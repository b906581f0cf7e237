"""Progress bars and notes for long work: on standard error, or as a bar in a notebook."""

import sys
from typing import Any


class _NotebookLine:
    """A line of a cell's output that can be rewritten. A widget would not survive being saved."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.line: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        shown = {"text/plain": text.strip()}
        if self.line:
            self.line.update(shown, raw=True)
        elif text.strip():
            self.line = display(shown, raw=True, display_id=True)

    def flush(self) -> None:
        """Nothing is held back."""


def progress_bar(description: str, total: float | None, unit: str, **options: Any) -> Any:
    """A bar that appears only once the work has taken a second, and is cleared at the end."""
    from tqdm import tqdm

    options = {"delay": 1, "leave": False, "disable": None, **options}  # None: not into a pipe
    if _in_notebook():
        options |= {"file": _NotebookLine(), "position": 0, "ncols": 80}
    return tqdm(desc=description, total=total, unit=unit, **options)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def note(message: str) -> None:
    """Tell the user something without mixing it into a command's output."""
    print(message, file=sys.stderr, flush=True)
