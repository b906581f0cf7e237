"""An experiment's folder: its manifest, and who may write in it. See docs/experiments.md."""

import json
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from fifteen.errors import FolderError, RunError
from fifteen.experiments import rows
from fifteen.experiments.plan import Plan
from fifteen.experiments.spec import SHIPPED
from fifteen.files import write_whole
from fifteen.paths import DATA

FORMAT_VERSION = 1
RUNS, MANIFEST, SUMMARY = "runs.csv", "manifest.json", "summary.csv"
PACKAGES = ("fifteen", "numba", "numpy", "pandas")


def load(folder: str | PathLike[str]) -> pd.DataFrame:
    """The rows of a finished or unfinished experiment, with its manifest in `.attrs`."""
    manifest = _read_manifest(Path(folder))
    runs = rows.read(Path(folder, RUNS))
    runs.attrs = dict(manifest.items())
    return runs


def recorded(name: str) -> pd.DataFrame:
    """The rows that we recorded for a shipped experiment."""
    if name not in SHIPPED:
        raise FolderError(f"there are recorded results for {', '.join(SHIPPED)}, not {name!r}")
    return load(DATA / "results" / name)


@contextmanager
def claimed(folder: Path, plan: Plan) -> Iterator[None]:
    """Hold the folder for this plan, or refuse it and leave it untouched."""
    _check_ownership(folder, plan)
    lock = FileLock(folder / ".lock")  # the system releases it if we are killed
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise FolderError(f"another process is writing to {folder}") from None
    except OSError as error:
        raise FolderError(f"{folder} cannot be used: {error.strerror}") from None
    try:
        _check_ownership(folder, plan)
        if not (folder / MANIFEST).exists():
            manifest = json.dumps(_manifest(plan), indent=2, default=_describe)
            write_whole(folder / MANIFEST, f"{manifest}\n".encode())
        yield
    except OSError as error:
        raise RunError(
            f"writing to {folder} failed: {error.strerror or error}. "
            "The finished rows are kept, and running again resumes"
        ) from None
    finally:
        lock.release()


def _check_ownership(folder: Path, plan: Plan) -> None:
    if (folder / MANIFEST).exists():
        manifest = _read_manifest(folder)
        theirs = manifest.get("fingerprint", {})
        changed = [part for part, ours in plan.fingerprint().items() if theirs.get(part) != ours]
        if changed == ["boards"] and _differs_only_in_names(folder, manifest, plan):
            return
        if changed:
            raise FolderError(
                f"{folder} holds another specification, which differs in its "
                f"{' and '.join(changed)}. Choose another folder"
            )
    elif found := [
        file.name
        for name in (RUNS, SUMMARY, "chart*.png", "chart*.svg")
        for file in folder.glob(name)
    ]:
        raise FolderError(f"{folder} has a {found[0]} but no {MANIFEST}. Choose another folder")


def _differs_only_in_names(folder: Path, manifest: dict[str, Any], plan: Plan) -> bool:
    """Whether the finished rows are still on this file's boards. Their stored names then stand.

    Names are part of the fingerprint, and a reader of another release may find others in a file.
    """
    own = json.loads(json.dumps(plan.spec["boards"], default=_describe))
    if manifest.get("runs") != len(plan) or manifest["specification"].get("boards") != own:
        return False
    stored = rows.read(folder / RUNS)
    names = {}
    for row in stored[stored["run"] < len(plan)].to_dict("records"):
        case = plan[row["run"]].case
        if (str(case.start), str(case.goal)) != (row["board"], row["goal"]):
            return False
        names[row["run"] // len(plan.searches)] = row["name"]
    for place, name in names.items():
        plan.cases[place] = plan.cases[place]._replace(name=name)
    return bool(names)


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        newer = manifest["format_version"] > FORMAT_VERSION
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged, or not ours"
        raise FolderError(f"{folder / MANIFEST} cannot be read: {cause}") from None
    if newer:
        raise FolderError(
            f"{folder} has format {manifest['format_version']}: upgrade fifteen to open it"
        )
    return manifest


def _manifest(plan: Plan) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "specification": plan.spec,
        "seed": plan.seed,
        "runs": len(plan),
        "fingerprint": plan.fingerprint(),
        "compiles_any_heuristic": True,
        "versions": {"python": platform.python_version(), **{p: version(p) for p in PACKAGES}},
        "machine": {
            "system": platform.system(),
            "processor": platform.machine(),
            "cores": os.cpu_count(),
        },
    }


def _describe(thing: Any) -> Any:
    """What stands in the manifest for a Python object in the specification."""
    return list(thing) if isinstance(thing, range) else getattr(thing, "__name__", str(thing))
