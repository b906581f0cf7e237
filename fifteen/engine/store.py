"""Pattern databases on disk: built on first use, checked on every load, shared by memory mapping.

A file is the tables end to end, then a seal: a CRC-32 of the tables and of their description. A
file that is cut short, damaged, or made by other code fails that one check, and is built again.
"""

import os
import zlib
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from fifteen.engine.building import build_table
from fifteen.engine.indexing import table_size
from fifteen.engine.machine import Array
from fifteen.engine.partitions import group_homes
from fifteen.errors import FifteenError
from fifteen.files import write_whole
from fifteen.progress import note, progress_bar

TABLE_FORMAT = 1
SEAL_BYTES = 4
CHUNK = 1 << 25  # so that Ctrl-C is noticed while a large table is checked or written
LARGE_TABLE_NOTE = "Building the 7-8 tables, once: 0.6 GB of disk in {}, and 1.4 GB of memory."


def cache_folder() -> Path:
    """Where tables are kept: `FIFTEEN_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("FIFTEEN_CACHE") or user_cache_path("fifteen")).expanduser()


def tables_for(name: str, blank: int) -> Array:
    """The tables of a partition, end to end, for a goal with its blank in cell 0, 1 or 5."""
    return _tables(cache_folder() / f"{name}-blank{blank}.table", name, blank)


@cache
def _tables(file: Path, name: str, blank: int) -> Array:
    groups = group_homes(name, blank)
    size = sum(table_size(len(group)) for group in groups)
    description = repr((TABLE_FORMAT, groups, blank)).encode()
    if (tables := _load(file, size, description)) is not None:
        return tables
    with ExitStack() as held:
        with suppress(OSError):  # if nothing can be locked here, saving will fail and say why
            _lock(held, file)
        if (tables := _load(file, size, description)) is not None:
            return tables  # another process built it meanwhile
        if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
            note(f"{file} is damaged or out of date, so it is being built again.")
        if name == "7-8":
            note(LARGE_TABLE_NOTE.format(file.parent))
        tables = _build(name, groups, blank, size)
        try:
            write_whole(file, *_chunks(tables), _seal(tables, description), sync=False)
        except OSError as error:
            note(
                f"The {name} tables could not be saved in {file.parent} ({error.strerror}), "
                "so they are kept in memory. Set FIFTEEN_CACHE to a folder that has room."
            )
        tables.flags.writeable = False
        saved = _load(file, size, description)
        return tables if saved is None else saved


def _lock(held: ExitStack, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file.with_suffix(".lock"))
    try:
        held.enter_context(lock.acquire(timeout=20))
    except Timeout:
        note(f"Waiting for another process, which is building {file}.")
        held.enter_context(lock.acquire())


def _build(name: str, groups: list[list[int]], blank: int, size: int) -> Array:
    try:
        tables, begin = np.empty(size, np.uint8), 0
        with progress_bar(f"Building {name}", size, " entries", unit_scale=True) as bar:
            for homes in groups:
                end = begin + table_size(len(homes))
                build_table(homes, blank, tables[begin:end], bar.update)
                begin = end
    except MemoryError:
        raise FifteenError(f"there is not enough memory to build the {name} tables") from None
    return tables


def _seal(tables: Array, description: bytes) -> bytes:
    crc = zlib.crc32(description)
    for chunk in _chunks(tables):
        crc = zlib.crc32(chunk, crc)
    return crc.to_bytes(SEAL_BYTES)


def _load(file: Path, size: int, description: bytes) -> Array | None:
    try:
        content = np.asarray(np.memmap(file, np.uint8, "r"))
    except (OSError, ValueError):  # missing, unreadable or empty
        return None
    tables, seal = content[:size], content[size : size + SEAL_BYTES + 1]  # one more, if too long
    return tables if seal.tobytes() == _seal(tables, description) else None


def _chunks(tables: Array) -> list[memoryview]:
    return [tables[begin : begin + CHUNK].data for begin in range(0, len(tables), CHUNK)]
