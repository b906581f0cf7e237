"""Open the course in JupyterLab, in a folder of your own."""

import hashlib
import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from fifteen.files import write_whole
from fifteen.paths import IN_CHECKOUT, NOTEBOOKS

EXAMPLES = """\
  fifteen lab
  fifteen lab my-course --copy-only

A notebook that you have changed is never overwritten. Delete it to get a fresh one.
"""
DEFAULT_FOLDER, FIRST_CHAPTER = "fifteen-course", "00_start_here.ipynb"
#: The checksum of each file as we copied it. A file that still matches is safe to update.
RECORD = ".fifteen-copied.json"


def add_arguments(parser: ArgumentParser) -> None:
    where = f"default: ./{DEFAULT_FOLDER}, or notebooks/ in a checkout"
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, help=where)
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")


def run(arguments: Namespace) -> int:
    folder = arguments.folder or (NOTEBOOKS if IN_CHECKOUT else Path(DEFAULT_FOLDER))
    if folder.resolve() == NOTEBOOKS:
        print(f"The course is in {folder}.", flush=True)
    else:
        copied, kept = copy_course(folder)
        print(f"Copied {len(copied)} file{'s' * (len(copied) != 1)} to {folder}.")
        for name in kept:
            print(f"Kept your {name}, which differs from the course's.")
    if not arguments.copy_only:
        _open_lab(folder, arguments)
    return 0


def copy_course(folder: Path) -> tuple[list[str], list[str]]:
    """Bring a folder up to date. Give the names of the files copied, and of those kept."""
    folder.mkdir(parents=True, exist_ok=True)
    ours, copied, kept = _read_record(folder), [], []
    for source in sorted(NOTEBOOKS.glob("*.ipynb")):
        content, target = source.read_bytes(), folder / source.name
        present = _checksum(target.read_bytes()) if target.exists() else None
        if present not in (None, ours.get(source.name), _checksum(content)):
            kept.append(source.name)
            continue
        if present != _checksum(content):
            write_whole(target, content)
            copied.append(source.name)
        ours[source.name] = _checksum(content)
    write_whole(
        folder / RECORD, json.dumps({"format_version": 1, "sha256": ours}, indent=1).encode()
    )
    return copied, kept


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["sha256"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # without a record, every file that differs counts as the learner's


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _open_lab(folder: Path, arguments: Namespace) -> None:
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
    ]
    options += ["--no-browser"] * arguments.no_browser
    options += [f"--port={arguments.port}"] if arguments.port else []
    options += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)  # in a container
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]
