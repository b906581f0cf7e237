"""Progress bars and notes for long work: on standard error, or as a bar in a notebook."""

import sys
from typing import Any


def progress_bar(description: str, total: float | None, unit: str, **options: Any) -> Any:
    """A bar that appears only once the work has taken a second, and is cleared at the end."""
    from tqdm.auto import tqdm

    options = {"delay": 1, "leave": False, "disable": None, **options}  # None: not into a pipe
    return tqdm(desc=description, total=total, unit=unit, **options)


def note(message: str) -> None:
    """Tell the user something without mixing it into a command's output."""
    print(message, file=sys.stderr, flush=True)
