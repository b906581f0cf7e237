"""A learner's copy of the course. It follows upgrades, and never loses what they have typed."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from fifteen._support.files import write_whole
from fifteen.errors import FolderError
from fifteen.lab import originals
from fifteen.lab.editions import FIRST_RELEASE, built_at, fingerprint, is_notebook

OWN_FOLDER, RECORD, FORMAT_VERSION = ".fifteen", "copied.json", 2
#: It is read and never written, so that release 1.0.0 takes what we copy for the learner's own.
FIRST_RECORD = ".fifteen-copied.json"


@dataclass
class Record:
    """What a folder has been given. Each table is by file name."""

    editions: dict[str, list[str]] = field(default_factory=dict)  # fingerprints, the latest last
    built: dict[str, str] = field(default_factory=dict)
    carried: dict[str, str] = field(default_factory=dict)  # the fingerprints of work from a clone


@dataclass
class Changes:
    """The names of the files that were written, or held back."""

    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # for an edited chapter, its new edition
    newer: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)


def bring_up_to_date(folder: Path) -> Changes:
    """Copy what is missing, update what was only run, and put new editions beside the rest."""
    (folder / OWN_FOLDER).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / OWN_FOLDER / "lock"):
        copy = _Copy(folder)
        chapters = originals.chapters()
        for name, content in chapters.items():
            copy.offer_chapter(name, content)
        for name, content in originals.work_among_them():
            copy.carry_over(name, content, chapters.get(name, content))
        copy.changes.damaged = [
            name for name in chapters if not is_notebook((folder / name).read_bytes())
        ]
        record = {"format_version": FORMAT_VERSION, **asdict(copy.record)}
        write_whole(folder / OWN_FOLDER / RECORD, json.dumps(record, indent=1).encode())
    return copy.changes


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.record, self.changes = folder, _read_record(folder), Changes()
        self.first_checksums = _read_json(folder / FIRST_RECORD).get("sha256") or {}

    def offer_chapter(self, name: str, content: bytes) -> None:
        target, edition, built = self.folder / name, fingerprint(content), built_at(content)
        if not target.exists():
            write_whole(target, content)
            self.changes.copied.append(name)
            self.record.carried.pop(name, None)  # that work went with the file
        else:
            present = target.read_bytes()
            had_built = max(self.record.built.get(name, ""), built_at(present))
            if built < had_built:
                self.changes.newer.append(name)
                return
            had = self.record.editions.get(name, [FIRST_RELEASE.get(name)])[-1]
            if name not in self.record.editions and built and built == had_built:
                had = edition  # the record is lost, but the learner's notebook knows its origin
            is_unedited = self._is_unedited(name, present)
            if edition != fingerprint(present) and (edition != had or is_unedited):
                self._write_new_edition(name, content)
            elif built > had_built and is_unedited:
                self._replace(target, content)  # only its stored pictures are new
        earlier = [known for known in self.record.editions.get(name, []) if known != edition]
        self.record.editions[name], self.record.built[name] = [*earlier, edition], built

    def carry_over(self, name: str, content: bytes, chapter: bytes) -> None:
        work = fingerprint(content)
        if self.record.carried.get(name) == work or self._is_unedited(name, content):
            return
        self.record.carried[name] = work
        self.changes.carried.append(self._place(name, content, "from notebooks"))
        if built_at(content) < built_at(chapter):
            self._write_new_edition(name, chapter)

    def _write_new_edition(self, name: str, content: bytes) -> None:
        if (placed := self._place(name, content, "new")) == name:
            self.changes.updated.append(name)
        else:
            self.changes.beside[name] = placed

    def _place(self, name: str, content: bytes, remark: str) -> str:
        """Write a file under the first name that holds nothing of the learner's, and give that."""
        target = first = self.folder / name
        for number in count(1):
            present = target.read_bytes() if target.exists() else content
            if fingerprint(present) == fingerprint(content) or self._is_unedited(name, present):
                break
            addition = remark if number == 1 else f"{remark} {number}"
            target = first.with_stem(f"{first.stem} ({addition})")
        self._replace(target, content)
        return target.relative_to(self.folder).as_posix()

    def _replace(self, target: Path, content: bytes) -> None:
        if target.exists():  # its outputs, at least, were the learner's
            backup = self.folder / OWN_FOLDER / "replaced" / target.name
            backup.parent.mkdir(exist_ok=True)
            write_whole(backup, target.read_bytes())
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, content)

    def _is_unedited(self, name: str, content: bytes) -> bool:
        ours = [FIRST_RELEASE.get(name), *self.record.editions.get(name, [])]
        untouched = self.first_checksums.get(name) == sha256(content).hexdigest()
        return untouched or fingerprint(content) in ours


def _read_record(folder: Path) -> Record:
    stored = _read_json(folder / OWN_FOLDER / RECORD)
    if stored.pop("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise FolderError(f"{folder} is from a newer release of fifteen: upgrade, or name another")
    return Record(**stored) if stored.keys() == vars(Record()).keys() else Record()


def _read_json(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # with no record, whatever we do not recognise counts as the learner's
