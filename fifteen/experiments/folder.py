"""An experiment's folder: its manifest, and who may write in it. See docs/experiments.md."""

import json
import os
import platform
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from fifteen._support.files import write_whole
from fifteen._support.paths import DATA
from fifteen.errors import FolderError, RunError
from fifteen.experiments import migrations, rows
from fifteen.experiments.digests import Digest
from fifteen.experiments.migrations import FORMAT_VERSION, Manifest
from fifteen.experiments.plan import Plan
from fifteen.experiments.spec import SHIPPED
from fifteen.problem import is_problem

RUNS, MANIFEST, SUMMARY = "runs.csv", "manifest.json", "summary.csv"
OUR_FILES = (RUNS, SUMMARY, "chart*.png", "chart*.svg")
PACKAGES = ("fifteen", "numba", "numpy", "pandas")


def load(folder: str | PathLike[str]) -> pd.DataFrame:
    """The rows of a finished or unfinished experiment, with its manifest in `.attrs`."""
    manifest, cells = opened(Path(folder))
    runs = rows.typed(cells).sort_values("run", ignore_index=True)
    runs.attrs = manifest
    return runs


def opened(folder: Path) -> tuple[Manifest, rows.Cells]:
    """The manifest and the rows, in today's format. The files are left as they are."""
    manifest, file = _read_manifest(folder), folder / RUNS
    try:
        cells = rows.read(file, lambda cells: migrations.migrate(manifest, cells))
        _check_labels(cells, manifest["searches"], file)
    except (KeyError, TypeError):
        raise FolderError(f"{folder / MANIFEST} cannot be read: it is damaged") from None
    return manifest, cells


def recorded(name: str) -> pd.DataFrame:
    """The rows that we recorded for a shipped experiment."""
    if name not in SHIPPED:
        raise FolderError(f"there are recorded results for {', '.join(SHIPPED)}, not {name!r}")
    return load(DATA / "results" / name)


@contextmanager
def claimed(folder: Path, plan: Plan) -> Iterator[None]:
    """Hold the folder, or refuse it and leave it untouched."""
    _check_ownership(folder)
    lock = FileLock(folder / ".lock")  # the system releases it if we are killed
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise FolderError(f"another process is writing to {folder}") from None
    except OSError as error:
        raise FolderError(f"{folder} cannot be used: {error.strerror}") from None
    try:
        if not (folder / MANIFEST).exists():
            write_manifest(folder, plan, {}, {})
        yield
    except OSError as error:
        raise RunError(
            f"writing to {folder} failed: {error.strerror or error}. "
            "The finished rows are kept, and running again resumes"
        ) from None
    finally:
        lock.release()


def _check_ownership(folder: Path) -> None:
    if (folder / MANIFEST).exists():
        _read_manifest(folder)
    elif found := [file.name for name in OUR_FILES for file in folder.glob(name)]:
        raise FolderError(f"{folder} has a {found[0]} but no {MANIFEST}. Choose another folder")


def _check_labels(runs: pd.DataFrame, searches: list[dict[str, Any]], file: Path) -> None:
    """A label that was edited in only some rows would pass for one more search."""
    planned = Counter(tuple(rows.as_text(each[part]) for part in rows.SEARCH) for each in searches)
    for parts, firsts in runs.drop_duplicates([*rows.SEARCH, "search"]).groupby(rows.SEARCH):
        if len(firsts) > max(1, planned[parts]):
            labels = " and ".join(f"{row.search!r} (run {row.run})" for row in firsts.itertuples())
            raise FolderError(
                f"{file} has more labels than searches: {labels}. "
                "In the column search, give all the rows of a search the same label"
            )


def _read_manifest(folder: Path) -> Manifest:
    try:
        manifest: Manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        newer = manifest["format_version"] > FORMAT_VERSION
        if not newer and not isinstance(manifest["specification"], dict):
            raise ValueError
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged, or not ours"
        raise FolderError(f"{folder / MANIFEST} cannot be read: {cause}") from None
    if newer:
        raise FolderError(
            f"{folder} has format {manifest['format_version']}: upgrade fifteen to open it"
        )
    return manifest


def write_manifest(folder: Path, plan: Plan, code: Mapping[int, Digest], earlier: Manifest) -> None:
    """Describe the plan, with the digests of its own functions by their search's place."""
    searches = [
        dict(zip(rows.SEARCH, search.parts, strict=True))
        | {"search": search.label, "budget": plan.budget_of(search), "edition": search.edition}
        | ({"code": code[place]._asdict()} if place in code else {})
        for place, search in enumerate(plan.searches)
    ]
    versions = {"python": platform.python_version(), **{p: version(p) for p in PACKAGES}}
    machine = {
        "system": platform.system(),
        "processor": platform.machine(),
        "cores": os.cpu_count(),
    }
    manifest = {
        "format_version": FORMAT_VERSION,
        "specification": plan.spec,
        "seed": plan.seed,
        "runs": len(plan),
        "fingerprint": plan.fingerprint(),
        "searches": searches,
        "versions": earlier.get("versions", versions),
        "machine": earlier.get("machine", machine),
    }
    _write(folder, manifest)


def mark_failed(folder: Path) -> None:
    """A run has failed, so its function is about to be mended."""
    _write(folder, _read_manifest(folder) | {"failed": True})


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    text = json.dumps(manifest, indent=2, default=_describe, skipkeys=True)
    write_whole(folder / MANIFEST, f"{text}\n".encode())


def _describe(thing: Any) -> Any:
    """What stands in the manifest for a Python object in the specification."""
    if is_problem(thing):
        return type(thing).__name__
    return list(thing) if isinstance(thing, range) else getattr(thing, "__name__", str(thing))
