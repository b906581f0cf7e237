"""Files as people save them, and writing one so that a crash never leaves half of it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from fifteen.errors import FileError

MAX_BYTES = 32_000_000
#: On a few words, a longer list of candidates only gives a detector more ways to be wrong.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "cp1250", "cp1251"]
TERMINAL_CODES = bytes.maketrans(b"\x1a\x1b", b"  ")  # pasted text has them, and is not binary


def read_bytes(stream: BinaryIO) -> bytes:
    """The stream's bytes, but never many more than the limit, however long it goes on."""
    return stream.read(MAX_BYTES + 1)


def check_size(content: str | bytes) -> None:
    """Refuse input that is over the limit."""
    if len(content) > MAX_BYTES:
        raise FileError(f"the input is larger than the limit of {MAX_BYTES // 10**6} MB")


def decoded(content: bytes) -> str:
    """The text in a file's bytes."""
    import chardet

    sample = content.translate(TERMINAL_CODES)
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=ENCODINGS)
    if not found["encoding"]:
        raise FileError("this is not text; if it is a workbook, save the sheet as CSV")
    return content.decode(found["encoding"], "replace")


def write_whole(file: Path, *parts: bytes | memoryview, sync: bool = True) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one.

    Without `sync` that does not hold for a power cut, but nothing waits for the disk.
    """
    target = file.resolve()  # so that a link stays a link
    draft = target.with_name(f".{target.name}.draft")
    try:
        with draft.open("wb") as stream:
            for part in parts:
                stream.write(part)
            stream.flush()
            if sync:
                os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None  # not the draft's name
    finally:
        with suppress(OSError):
            draft.unlink()
