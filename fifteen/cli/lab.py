"""Open the course in JupyterLab, in a folder of your own."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from urllib.parse import quote

from fifteen._support.display import counted
from fifteen._support.paths import IN_CHECKOUT, NOTEBOOKS, OWN_COPY

EXAMPLES = """\
  fifteen lab
  fifteen lab my-course --copy-only
  fifteen lab notebooks                # in a clone: the originals, for authors

A notebook that you have edited is never overwritten. A new version is put beside it.
"""
FIRST_CHAPTER = "00_start_here.ipynb"
RESTORE = 'put them back, as `git pull` needs:\n  git checkout HEAD -- "notebooks/*.ipynb"'
FRESH_COPY = "For a fresh one, rename it and run this command again."
WELCOME_BACK = (
    "To go on with a chapter, click the cell where you stopped, and choose "
    "Run > Run All Above Selected Cell. Your answers are kept."
)


def add_arguments(parser: ArgumentParser) -> None:
    where = f"default: {OWN_COPY.name}, " + ("in the clone" if IN_CHECKOUT else "here")
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, default=OWN_COPY, help=where)
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")


def run(arguments: Namespace) -> int:
    folder = arguments.folder
    if folder.resolve() == NOTEBOOKS:
        print(f"These are the course's originals, in {folder}.", flush=True)
    else:
        _copy(folder)
    if not arguments.copy_only:
        _open_lab(folder, arguments)
    return 0


def _copy(folder: Path) -> None:
    from fifteen.lab import originals
    from fifteen.lab.copies import bring_up_to_date

    changes = bring_up_to_date(folder)
    if changes.copied:
        print(f"Copied {counted(len(changes.copied), 'file')} to {folder}.")
    else:
        print(f"Your copy of the course is in {folder}.")
    for name in changes.updated:
        print(f"Updated {name}, which has changed and had no edits of yours.")
    for name, new in changes.beside.items():
        print(f'Kept your {name}. That chapter has changed: the new version is "{new}".')
    if changes.newer:
        print(f"Left as they are, being from a newer release: {', '.join(changes.newer)}.")
    if changes.carried:
        print(f"Carried over your work from {NOTEBOOKS}: {', '.join(changes.carried)}.")
    for name in changes.damaged:
        print(f"Your {name} cannot be read as a notebook. {FRESH_COPY}")
    if originals.are_modified():
        print(f"What was typed into the originals has been carried over. You can {RESTORE}")


def _open_lab(folder: Path, arguments: Namespace) -> None:
    from jupyterlab.labapp import LabApp

    from fifteen.lab.copies import OWN_FOLDER

    # JupyterLab remembers its tabs in a workspace. Kept here, those are this folder's alone.
    workspaces = folder.resolve() / OWN_FOLDER / "workspaces"
    if any(workspaces.glob("default-*")):
        first_page = "/lab"
        print(WELCOME_BACK)
    else:
        first_page = f"/lab/tree/{quote(_last_saved(folder))}"
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.workspaces_dir={workspaces}",
        f"--LabApp.default_url={first_page}",
        "--ServerApp.contents_manager_class=fifteen.lab.server.CourseFiles",
    ]
    if arguments.no_browser:
        options.append("--no-browser")
    if arguments.port:
        options.append(f"--port={arguments.port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # in a container
        options.append("--allow-root")
    sys.stdout.flush()
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


def _last_saved(folder: Path) -> str:
    """JupyterLab renews a notebook's checkpoint whenever the learner saves it."""
    checkpoints = folder.glob(".ipynb_checkpoints/*-checkpoint.ipynb")
    by_age = sorted(checkpoints, key=lambda file: file.stat().st_mtime, reverse=True)
    names = [file.name.replace("-checkpoint.", ".") for file in by_age]
    return next((name for name in names if (folder / name).exists()), FIRST_CHAPTER)
