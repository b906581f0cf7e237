"""Files as people save them, and writing one so that a crash never leaves half of it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from fifteen.errors import FileError, OptionError

MAX_BYTES = 32_000_000
#: These share most letters, so a few names may not tell them apart.
LATIN_PAGES = ("cp1252", "cp1250", "cp1254")
#: One of them ties at this share of the winner's confidence. Other winners are more often wrong.
TIE, TIE_WITH_OTHERS = {"cp1252": 0.75, "cp1254": 0.75}, 0.4
TERMINAL_CODES = bytes.maketrans(b"\x1a\x1b", b"  ")  # pasted text has them, and is not binary


def read_bytes(stream: BinaryIO) -> bytes:
    """The stream's bytes, but never many more than the limit, however long it goes on."""
    return stream.read(MAX_BYTES + 1)


def check_size(content: str | bytes) -> None:
    """Refuse input that is over the limit."""
    if len(content) > MAX_BYTES:
        raise FileError(f"the input is larger than the limit of {MAX_BYTES // 10**6} MB")


def decoded(content: bytes, encoding: str | None = None) -> str:
    """The text in a file's bytes. Unless the encoding is given, chardet tells it."""
    if encoding:
        try:
            return content.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise FileError(f"it cannot be read as {encoding}: {error}") from None
    import chardet

    best, *others = chardet.detect_all(
        content.translate(TERMINAL_CODES),
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(content) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    if not (encoding := best["encoding"]):
        raise FileError("this is not text; if it is a workbook, save the sheet as CSV")
    least = TIE.get(encoding, TIE_WITH_OTHERS) * best["confidence"]
    tied = [other["encoding"] for other in others if other["confidence"] >= least]
    text = content.decode(encoding, "replace")
    if any(content.decode(page, "replace") != text for page in LATIN_PAGES if page in tied):
        telling = b" ".join(word for word in content[:100_000].split() if not word.isascii())[:40]
        pages = dict.fromkeys([encoding, *LATIN_PAGES])
        readings = "; ".join(f"{page} gives {telling.decode(page, 'replace')!r}" for page in pages)
        raise FileError(
            f"its encoding is in doubt: {readings}. Save it as UTF-8, or say which with --encoding"
        )
    return text


def to_save(path: str | os.PathLike[str], *endings: str) -> Path:
    """The file, if it is of one of these types and its folder is there."""
    file = Path(path)
    if file.suffix.lower() not in endings:
        raise OptionError(f"cannot save {file}: end it in {' or '.join(endings)}")
    if not file.parent.is_dir():
        raise OptionError(f"cannot save {file}: there is no folder {file.parent}")
    return file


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
