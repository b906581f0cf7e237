"""One line of text: its runs of cells, the words around them, and its comment."""

import re
import sys
from functools import lru_cache
from itertools import groupby
from numbers import Real
from typing import Any, NamedTuple

from fifteen.errors import BoardError

#: A cell as it was written. An empty field is "". Python's objects give numbers too.
Cell = int | str
BLANK = "_"
BLANK_WORDS = {"blank", "empty", "space", "gap", "hole", "none", "null", "nil", "nan", "na", "xx"}
NUMBER = re.compile(r"\+?\d{1,18}(\.0*)?|\d{1,5}(\.\d{1,20})?[eE][+-]?0?\d")
PACKED = re.compile(
    r"(?=.*\d)(0x(?=\w{16}))?[0-9a-f_x.*#%-]{3,16}|(?=(.*\d){8})\w{9}|(?=.*d)(?=.*e)(?=.*f)[c-f_x]{4}",
    re.I,
)
DASHES = {"-", "–", "—", "<-", "<--", "←", "->", "→"}
QUOTES = "\"'`‘’“”"
ATOM = re.compile(
    rf"\([^()\d]*[^\W\d]{{3}}[^()]*\)|\(\d+ \w{{3}}[^()]*\)|[:=]|[^\s,;|/\[\](){{}}:={QUOTES}]+"
)
#: From the strongest to the weakest. In a line with two kinds, the stronger one parts the rows.
SEPARATORS = "/;|\t,"
BARS = str.maketrans(dict.fromkeys("│┃║¦&", "|") | {"、": ","})
ROW_END = re.compile(r"[\])}][\s,;]*[\[({]")
BRACKETS = re.compile(rf"[\[\](){{}}{QUOTES}]")
BOXED_CELL = re.compile(r"(?:\b[A-Za-z][\w.]{0,20})?[\[(] {0,4}([\w.*-]{0,6}) {0,4}[\])]")
#: What other notations write for the same thing.
SPELLINGS = [
    (re.compile(r"\\hline|\bdtype=[\w.'<]{1,20}|\b[A-Za-z][\w.]{0,30}(?=\((?![^\W\d]))"), ""),
    (re.compile(r"^([^\d=]*\b(?:shape|size)\W*\d+) x (\d+)", re.I), r"\1x\2"),
    (re.compile(r"\\n|\\\\"), "/"),
    (re.compile(r"#?\bN/A\b|<NA>|(?<![\w-])-1\b", re.I), BLANK),
    (re.compile(r"^(\s*#?\d+)(?:\)|\.(?= +\d+(?:[ ,/]|$)))"), r"\1:"),  # a numbered line
    (re.compile(r"^(?=.{9}$)([1-8]+) ([1-8]+)$"), rf"\1{BLANK}\2"),  # 1357 4862
]
JOINED = re.compile(
    r"(?<![\w.-])(?:\d\d?|[_xX*])([-.])(?:(?:\d\d?|[_xX*])\1)+(?:\d\d?|[_xX*])(?![\w.-])"
)
COMMENT = re.compile(
    r"(?:^|(?<=[\s,;]))(?:#(?!N/A|\d+(?:[:.)] |[\t;|]|,\d \d|,\"))|//|%)|/\*(?!\W*[\d/]|$)"
)
TILES_FOLLOW = re.compile(r"(?!.*\d{4}\W)[\d\s,;/|\])]*(  +\(?[^\W\d].*| # \D*)?")
PLAIN = re.compile(r"[\d /]*+")


class Run(NamedTuple):
    """Cells that were written together, with the words before and after them."""

    rows: list[list[Cell]]
    label: str = ""
    remark: str = ""


@lru_cache(maxsize=20_000)
def tile_of(cell: Cell) -> int | str:
    """A tile's number, with 0 for the blank; or else the text, which may be a letter or a word."""
    if isinstance(cell, int):
        return cell
    if NUMBER.fullmatch(cell) and float(cell).is_integer():
        return int(cell) if cell.isdecimal() else int(float(cell))
    if cell.lower() in BLANK_WORDS or not any(letter.isalnum() for letter in cell):
        return 0
    return cell


@lru_cache(maxsize=20_000)
def is_cell(text: str) -> bool:
    """Whether it could be a tile, or several tiles with nothing between them."""
    if isinstance(tile_of(text), int):
        return text not in (":", "=")
    return (len(text) == 1 and text.isascii()) or is_packed(text) or text.isdecimal()


def is_packed(cell: Cell) -> bool:
    """Whether it could be tiles of one character each. One may be mistyped, but no more."""
    if isinstance(cell, int) or not PACKED.fullmatch(cell):
        return False
    return len(set(unprefixed(cell))) >= len(unprefixed(cell)) - 1


def is_packed_board(cell: Cell) -> bool:
    return isinstance(cell, str) and len(unprefixed(cell)) in (9, 16) and is_packed(cell)


def unprefixed(cell: str) -> str:
    return cell[2:] if len(cell) == 18 else cell


def without_comment(line: str, blank_marks: str) -> tuple[str, str]:
    """A line's content and its comment. A mark in `blank_marks` is the blank, if tiles follow."""
    for mark in COMMENT.finditer(line):
        content, comment = line[: mark.start()], line[mark.start() :]
        is_alone = not content.strip() and re.fullmatch(r". \d\d+\s*", comment)  # as in "# 20"
        if mark[0] in blank_marks and not is_alone and TILES_FOLLOW.fullmatch(comment[1:80]):
            continue
        if re.search(r"[^\W\d]{2}[^\d]*$", content) and not runs_in(content):
            break  # Puzzle #1
        return content, comment
    return line, ""


def runs_in(line: str) -> list[Run]:
    """The runs of cells that could be tiles. A title has none."""
    if PLAIN.fullmatch(line) and len(line) != 9 and " " in line.partition("/")[0].strip():
        # The usual case, quickly.
        return [Run([[*map(sys.intern, row.split())] for row in line.split("/")])]
    text = _respelt(line)
    stretches = [(cells, [*atoms]) for cells, atoms in groupby(ATOM.finditer(text), _is_cell_atom)]
    if len(stretches) == 1 and stretches[0][0] and not re.match(r"\s*- .*\b0\b", text):
        return [Run(_rows(text))]
    words = sum(atom[0] not in ":=" for cells, atoms in stretches if not cells for atom in atoms)
    runs: list[Run] = []
    done = 0
    for place, (cells, atoms) in enumerate(stretches):
        before = stretches[place - 1][1][-1] if place else None
        after = stretches[place + 1][1][0] if place + 1 < len(stretches) else None
        atoms = _without_ornaments(atoms, bool(after)) if cells else []
        leads = not runs and (not before or before[0] in ":=" or len(atoms) > words)
        if _are_tiles([atom[0] for atom in atoms], leads and not (after and after[0] in ":=")):
            # Beyond the atoms at its ends, a run may have an empty field for its blank.
            start = _reach(text[: atoms[0].start()][::-1], bool(before))
            end = atoms[-1].end() + _reach(text[atoms[-1].end() :], bool(after))
            start = atoms[0].start() - start
            runs.append(Run(_rows(text[start:end]), tidied(text[done:start])))
            done = end
    if runs:
        runs[-1] = runs[-1]._replace(remark=tidied(text[done:]))
    return runs


def tidied(label: str) -> str:
    """A label without the punctuation that parted it from its board."""
    label = label.strip(" \t,;:=|/[]{}" + QUOTES).removesuffix("(").rstrip(" =:").lstrip(") ")
    return label if any(letter.isalnum() for letter in label) else ""


def _respelt(line: str) -> str:
    text = line.translate(BARS)
    if "=" not in text and len(BOXED_CELL.findall(text)) > 1:  # [1][2][ ], or np.int64(1), …
        text = BOXED_CELL.sub(lambda cell: f" {cell[1] or BLANK} ", text)
    for spelling, usual in SPELLINGS:
        text = spelling.sub(usual, text)
    return JOINED.sub(lambda run: run[0].replace(run[1], " "), text)


def _is_cell_atom(atom: re.Match[str]) -> bool:
    if re.fullmatch(r"\d+[xX]\d+", atom[0]):  # a shape, unless it stands as the row 7x8 would
        return not re.search(r"[^\d/]{2}|[:=,\t]", atom.string.strip())
    if atom[0].isalpha() and atom.string[atom.end() :][:2].strip().startswith((":", "=")):
        return False  # a label of one letter
    beside = atom.string[max(0, atom.start() - 1) : atom.end() + 1]
    return is_cell(atom[0]) or bool(re.fullmatch(r".?[a-f]{4}/|/[a-f]{4}.?", beside))


def _without_ornaments(atoms: list[re.Match[str]], before_words: bool) -> list[re.Match[str]]:
    """Without a dash or an "a" that leads into a remark, or a bullet that cannot be the blank."""
    has_blank = any(atom[0] in ("0", "_") for atom in atoms)
    if before_words and atoms[-1][0] in {*DASHES, "a"}:
        atoms = atoms[:-1]
    return atoms[1:] if has_blank and atoms[0][0] in DASHES else atoms


def _are_tiles(cells: list[str], leads: bool) -> bool:
    """Beside words, cells are tiles if they are many, or if they are what the line is about."""
    tiles = [cell for cell in cells if re.search(r"\w", cell)]
    if any(map(is_packed_board, tiles)) or sum(map(is_packed, tiles)) > 2:
        return True
    if any(len(tile) == 4 and tile[:2] in ("19", "20") for tile in tiles) and len(tiles) < 4:
        return False  # a date
    return len(tiles) > 3 or (len(tiles) == 3 < len(cells)) or (leads and len(tiles) > 1)


def _reach(beyond: str, has_words: bool) -> int:
    """How many of the separators beyond a run are its own. One parts it from the words."""
    separators = beyond[: len(beyond) - len(beyond.lstrip(f" \t,;|{QUOTES}"))]
    return max(0, *map(separators.rfind, SEPARATORS)) if has_words else len(separators)


def _rows(text: str) -> list[list[Cell]]:
    text = re.sub(r"[\])}][\s,;]*$", "", text) if BRACKETS.search(text) else text
    return _split(BRACKETS.sub(" ", ROW_END.sub("/", text)))


def _split(text: str) -> list[list[Cell]]:
    """With one kind of separator there is one row, and it may have empty fields."""
    separator = next((each for each in SEPARATORS if each in text), None)
    if separator is None:
        return [[*text.split()]]
    fields = [field.strip() for field in text.split(separator)]
    inner = [_split(field) for field in fields if field]
    if not any(sum(map(len, rows)) > 1 for rows in inner):
        are_rows = separator == "/" and all(len(field) > 1 for field in fields if field)
        return [[field] for field in fields if field] if are_rows else [[*fields]]
    if separator == "," and " " not in fields[0] and all(f.count(" ") < 2 for f in fields):
        return [row for word in text.split() for row in _split(word)]  # 1,2,3 4,5,6
    return [row for rows in inner for row in rows if any(row)]


def cell_of(value: Any) -> Cell:
    """The cell that one of Python's values stands for."""
    if isinstance(value, str):
        return BLANK if value.strip() in ("", "-1", "N/A") else value.strip()
    if value is None or type(value).__name__ == "NAType" or value != value or value == -1:
        return BLANK
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and 0 <= value < 10**18 and value == int(value):
        return int(value)
    raise BoardError(f"{'a huge number' if is_number and value >= 10**18 else value} is not a tile")
