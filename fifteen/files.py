"""Writing a file so that a crash never leaves half of it."""

import os
from contextlib import suppress
from pathlib import Path


def write_whole(file: Path, *parts: bytes | memoryview, sync: bool = True) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one.

    Without `sync` that does not hold for a power cut, but nothing waits for the disk.
    """
    draft = file.with_name(f".{file.name}.draft")
    try:
        with draft.open("wb") as stream:
            for part in parts:
                stream.write(part)
            stream.flush()
            if sync:
                os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
