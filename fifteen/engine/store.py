"""Tables on disk: built on first use, checked on every load, shared by memory mapping.

A file is the table, then a seal: a CRC-32 of the table and of its description. A file that is cut
short, damaged, or made by other code fails that one check, and is built again.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from fifteen._support.files import write_whole
from fifteen._support.progress import note
from fifteen.engine.machine import Array

TABLE_FORMAT = 1
SEAL_BYTES = 4
CHUNK = 1 << 25  # so that Ctrl-C is noticed while a large table is checked or written


def cache_folder() -> Path:
    """Where tables are kept: `FIFTEEN_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("FIFTEEN_CACHE") or user_cache_path("fifteen")).expanduser()


def kept_on_disk(name: str, facts: tuple[Any, ...], build: Callable[[], Array]) -> Array:
    """The bytes that `build` gives, which must depend on nothing but the name and the facts."""
    file, description = cache_folder() / f"{name}.table", repr((TABLE_FORMAT, *facts)).encode()
    if (table := _load(file, description)) is not None:
        return table
    with ExitStack() as held:
        with suppress(OSError):  # if nothing can be locked here, saving will fail and say why
            _lock(held, file)
        if (table := _load(file, description)) is not None:
            return table  # another process built it meanwhile
        if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
            note(f"{file} is damaged or out of date, so it is being built again.")
        table = build()
        try:
            write_whole(file, *_chunks(table), _seal(table, description), sync=False)
        except OSError as error:
            note(
                f"The tables {name} could not be saved in {file.parent} ({error.strerror}), "
                "so they are kept in memory. Set FIFTEEN_CACHE to a folder that has room."
            )
        table.flags.writeable = False
        saved = _load(file, description)
        return table if saved is None else saved


def _lock(held: ExitStack, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file.with_suffix(".lock"))
    try:
        held.enter_context(lock.acquire(timeout=20))
    except Timeout:
        note(f"Waiting for another process, which is building {file}.")
        held.enter_context(lock.acquire())


def _seal(table: Array, description: bytes) -> bytes:
    crc = zlib.crc32(description)
    for chunk in _chunks(table):
        crc = zlib.crc32(chunk, crc)
    return crc.to_bytes(SEAL_BYTES)


def _load(file: Path, description: bytes) -> Array | None:
    try:
        content = np.asarray(np.memmap(file, np.uint8, "r"))
    except (OSError, ValueError):  # missing, unreadable or empty
        return None
    table, seal = content[:-SEAL_BYTES], content[-SEAL_BYTES:]
    return table if seal.tobytes() == _seal(table, description) else None


def _chunks(table: Array) -> list[memoryview]:
    return [table[begin : begin + CHUNK].data for begin in range(0, len(table), CHUNK)]
