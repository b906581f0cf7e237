"""The course's own notebooks, told apart from any work that was done among them in a clone."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from fifteen._support.paths import NOTEBOOKS
from fifteen.lab.editions import built_at, is_notebook


def chapters() -> dict[str, bytes]:
    """Each notebook by name, as it was built: without any answers, committed or not."""
    if not _git("rev-parse", "HEAD"):
        return {file.name: file.read_bytes() for file in sorted(NOTEBOOKS.glob("*.ipynb"))}
    found = {}
    for name in _names(_git("ls-tree", "-z", "--name-only", "HEAD")):
        if name.endswith(".ipynb") and (commit := _last_build(name)):
            found[name] = _git("show", f"{commit}:./{name}")
    return found


def work_among_them() -> Iterator[tuple[str, bytes]]:
    """Each file in a clone's notebooks folder that may hold work, with its path."""
    listing = _git("ls-files", "-z", "--cached", "--others", "--", ":!source")
    for name in _names(listing):
        file = NOTEBOOKS / name
        if file.is_file() and not any(part.startswith((".", "__")) for part in Path(name).parts):
            yield name, _side_with_answers(name) or file.read_bytes()


def are_modified() -> bool:
    """Whether git would object to replacing a notebook."""
    return bool(_git("diff", "--name-only", "--diff-filter=a", "HEAD", "--", "*.ipynb"))


def _side_with_answers(name: str) -> bytes:
    """Of a notebook that a pull left in conflict, the version that was built earlier."""
    if not name.endswith(".ipynb") or is_notebook((NOTEBOOKS / name).read_bytes()):
        return b""
    return min(_git("show", f":2:./{name}"), _git("show", f":3:./{name}"), key=built_at)


def _last_build(name: str) -> str:
    """Only a build changes the stamp, so later commits are the learner's."""
    return _git("log", "-1", "--format=%H", "--text", '-G"built":', "--", name).decode().strip()


def _names(listing: bytes) -> list[str]:
    return sorted(set(os.fsdecode(listing).split("\0")) - {""})


def _git(*arguments: str) -> bytes:
    if not (NOTEBOOKS.parent / ".git").exists():
        return b""
    try:
        return subprocess.run(["git", *arguments], cwd=NOTEBOOKS, capture_output=True).stdout
    except FileNotFoundError:  # the clone was made by a program that has its own git
        return b""
