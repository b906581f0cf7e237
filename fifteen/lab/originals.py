"""The course's own notebooks, told apart from any work that was done among them in a clone."""

import os
import subprocess

from fifteen.paths import NOTEBOOKS


def chapters() -> dict[str, bytes]:
    """Each notebook by name: as it was committed, if this is a clone."""
    found = {file.name: file.read_bytes() for file in NOTEBOOKS.glob("*.ipynb")}
    for name in _listed("--others"):
        found.pop(name, None)
    for name in _listed("--modified"):
        if name.endswith(".ipynb"):
            found[name] = _git("show", f":./{name}") or found[name]
    return dict(sorted(found.items()))


def work_among_them() -> dict[str, bytes]:
    """The files that were changed or added in the clone's notebooks folder, by their paths."""
    names = _listed("--modified", "--others")
    return {name: (NOTEBOOKS / name).read_bytes() for name in names if (NOTEBOOKS / name).is_file()}


def are_modified() -> bool:
    """Whether git would object to replacing a notebook."""
    return bool(_listed("--modified"))


def _listed(*kinds: str) -> list[str]:
    hidden = ["--exclude=.*", "--exclude=__pycache__", "--", ":!source"]
    listing = os.fsdecode(_git("ls-files", "-z", *kinds, *hidden))
    return sorted(set(listing.split("\0")) - {""})


def _git(*arguments: str) -> bytes:
    if not (NOTEBOOKS.parent / ".git").exists():
        return b""
    try:
        return subprocess.run(["git", *arguments], cwd=NOTEBOOKS, capture_output=True).stdout
    except FileNotFoundError:  # the clone was made by a program that has its own git
        return b""
