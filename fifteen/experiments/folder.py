"""An experiment's folder: its manifest and its rows. docs/experiments.md has the format."""

import csv
import json
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from io import StringIO
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from fifteen.errors import FolderError, RunError
from fifteen.experiments.plan import Plan, Row
from fifteen.experiments.spec import SHIPPED
from fifteen.files import write_whole
from fifteen.paths import DATA

FORMAT_VERSION = 1
RUNS, MANIFEST, SUMMARY = "runs.csv", "manifest.json", "summary.csv"
COLUMNS = {
    "run": "int64", "name": "str", "board": "str", "goal": "str", "distance": "Int64",
    "search": "str", "algorithm": "str", "heuristic": "str", "options": "str", "status": "str",
    "length": "Int64", "optimal": "bool", "lower_bound": "float64", "h_start": "float64",
    "expanded": "int64", "generated": "int64", "reparented": "int64", "peak_frontier": "int64",
    "seconds": "float64",
}  # fmt: skip
USERS_TEXT = ("name", "search", "heuristic")
PACKAGES = ("fifteen", "numba", "numpy", "pandas")


def as_text(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula. `load` takes it off."""
    return f"'{value}" if isinstance(value, str) and value.startswith((*"=+-@\t\r'",)) else value


def load(folder: str | PathLike[str]) -> pd.DataFrame:
    """The rows of a finished or unfinished experiment, with its manifest in `.attrs`."""
    manifest, file = _read_manifest(Path(folder)), Path(folder, RUNS)
    try:
        content = file.read_bytes() if file.exists() else b""
        # A last line with no end was cut off by a crash, or is being written just now.
        text = content[: content.rfind(b"\n") + 1].decode("utf-8-sig") or _line(list(COLUMNS))
        gaps = {name: [""] for name, kind in COLUMNS.items() if kind in ("Int64", "float64")}
        runs = pd.read_csv(
            StringIO(text),
            dtype=COLUMNS,
            keep_default_na=False,
            na_values=gaps,
        )
        if list(runs) != list(COLUMNS) or not runs["run"].is_unique:
            raise ValueError("its columns were changed, or a run is listed twice")
    except (OSError, ValueError, TypeError) as error:
        raise FolderError(f"{file} cannot be read, and was left as it is: {error}") from None
    for column in USERS_TEXT:
        runs[column] = runs[column].str.removeprefix("'")
    runs = runs.sort_values("run", ignore_index=True)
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


def append(folder: Path, rows: Iterator[Row]) -> None:
    """Add each row as it comes. A row is in the file whole, or not at all."""
    with (folder / RUNS).open("a+b", buffering=0) as file:
        file.seek(0)
        file.truncate(size := file.read().rfind(b"\n") + 1)
        lines = (_line([as_text(row[column]) for column in COLUMNS]) for row in rows)
        for line in chain([] if size else ["\ufeff" + _line(list(COLUMNS))], lines):
            try:
                rest = data = line.encode()
                while rest:
                    rest = rest[file.write(rest) :]
            except BaseException:
                file.truncate(size)
                raise
            size += len(data)


def put_in_order(folder: Path) -> None:
    """Sort the rows by run, so that the file does not depend on which worker was quickest."""
    header, *lines = (folder / RUNS).read_bytes().splitlines(keepends=True)
    ordered = sorted(filter(bytes.strip, lines), key=lambda line: int(line.partition(b",")[0]))
    if ordered != lines:
        write_whole(folder / RUNS, b"".join([header, *ordered]))


def _line(cells: list[Any]) -> str:
    csv.writer(text := StringIO(), lineterminator="\n").writerow(cells)
    return text.getvalue()


def _check_ownership(folder: Path, plan: Plan) -> None:
    if (folder / MANIFEST).exists():
        theirs = _read_manifest(folder).get("fingerprint", {})
        if changed := [
            part for part, ours in plan.fingerprint().items() if theirs.get(part) != ours
        ]:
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
