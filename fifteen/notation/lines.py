"""A line of text is words and rows of cells, in any order, and then perhaps a comment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fifteen.notation.words import GOAL_NAME, SHAPE_WORDS

BLANK_WORD = r"blank|empty|space|gap|hole|none|null|nil|nan|n/?a|xx"
#: What parts rows or cells, the strongest first. Spaces come last.
SEPARATORS = "/|;\t,"
PUNCTUATION = r"""\s/|;,\[\](){}"'`"""
PACKED = r"(?:0x)?[\da-f_x]{16}|(?=(?:[^\s\d]?\d){8})[\w.*]{9}|(?=[\w.*]*\d)[\da-f_x.*]{3,4}"
NUMBER = r"\+?\d+(?:\.\d*)?(?:e[+-]?\d+)?"
DATE = r"\d{4}-\d\d?-\d\d?\b|\d\d?/\d\d?/\d{4}\b"
#: Brackets with a word or a shape in them, and no tiles.
ASIDE = (
    rf"\((?=[^()]{{,200}}(?:\b(?!(?:{BLANK_WORD})\b)[^\W\d_]{{2}}|\dx\d))"
    r"(?![^()]{,200}\d\W{1,4}\d+\W{1,4}\d)[^()]{,200}\)"
)
OPENER = r"(?:\b[aI]|[-–—<>→←]{1,3}) (?=[^\W\d_]{2})|\b[a-z](?= ?=)"  # "a nice", "<- so", "h ="
TOKEN = re.compile(
    rf"(?P<word>{ASIDE}|{DATE}|{GOAL_NAME.pattern}|{OPENER}|[:=])"
    rf"|(?P<cell>(?:{PACKED}|{NUMBER}|-1|{BLANK_WORD}|[a-z]|_+)(?![\w%.])"
    rf"|[^\w{PUNCTUATION}:=]+(?!\w))"
    rf"|(?P<other>[^{PUNCTUATION}:=]+)",
    re.IGNORECASE,
)
CELL = re.compile(rf"[^{PUNCTUATION}]+")
#: Not the sign in "Puzzle #1", "#1:" or "50%".
COMMENT = re.compile(r"#(?!\d)|(?<![^\W\d])(?<![^\W\d] )#(?!\d+:)|(?<!\d)%|//")
PLAIN = re.compile(r"(?:(\w[\w -]*:) *)?(\d{1,5}(?: +\d{1,5}|/\d{1,5}){3,}) *")
STATED_SHAPE = re.compile(rf"\W*(?:{'|'.join(SHAPE_WORDS)})\W+(\d+)[\Wx]+(\d+)\W*", re.IGNORECASE)
#: Other ways to write the same thing.
SPELLINGS = [
    (re.compile(r"\bnp\.\w+\(([\w.]+)\)|\bPuzzle\(('.*')\)"), r"\1\2"),
    (re.compile(r"\b(?:Board\.parse|(?:np\.)?array)(?=\()|,? ?\bdtype[=:] ?\w+"), ""),
    (re.compile(r"#?\bN/A\b|<NA>", re.IGNORECASE), "_"),
    (re.compile("[│┃║]"), "|"),
    (
        re.compile(r"^(\s*\d+|\s*\(?[a-z](?=\)))(?:\)|\.(?= +[^\s.]*+(?!\.)))"),
        r"\1:",
    ),  # a numbered line
]
DASHED = re.compile(r"(?<![\w.-])(?:(?:\d\d?|[_xX*])-)+(?:\d\d?|[_xX*])(?![\w.-])")
BOXED = re.compile(r"\s*(?:\[ *[^\s\[\],]* *\] *){2,}")


@dataclass(slots=True)
class Row:
    """Cells that stand side by side. An empty field is an empty string."""

    line: int
    cells: list[str]
    label: str = ""  # the words before it
    remark: str = ""  # the words after it, with any comment
    begins: bool = False  # whether the layout shows that a new board begins here
    spaced: str = ""  # its line, if that holds only cells and spaces, so that a gap can be seen

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return self.cells if all(self.cells) else [cell for cell in self.cells if cell]


def split_comment(text: str) -> tuple[str, str]:
    """A line without its comment, and the comment."""
    found = COMMENT.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def read_line(line: int, text: str) -> tuple[list[Row], str]:
    """The rows of a line that has no comment, and the words that are left after them."""
    if (plain := PLAIN.fullmatch(text)) and not re.search(r"\d \d", plain[1] or ""):
        rows = [Row(line, row.split()) for row in plain[2].split("/")]
        if len(rows[0].cells) > 1:
            rows[0].label, rows[0].begins = plain[1] or "", len(rows) > 1
            rows[0].spaced = "" if plain[1] or len(rows) > 1 else text
            return rows, ""
    if stated := STATED_SHAPE.fullmatch(text):
        return [], f"{stated[1]}x{stated[2]}"
    for spelling, usual in SPELLINGS:
        text = spelling.sub(usual, text)
    text = DASHED.sub(lambda run: run[0].replace("-", " "), text)
    rows, end = [], 0
    for start, stop in _tile_spans(text):
        found = list(_rows(line, text[start:stop], start > 0, stop < len(text)))
        found[0].label = text[end:start].strip()
        found[0].begins = len(found) > 1 or bool(rows)
        rows, end = rows + found, stop
    if len(rows) == 1 and rows[0].cells == text.split():
        rows[0].spaced = text
    return rows, text[end:].strip()


def holds_tiles(text: str) -> bool:
    """Whether there are three numbers in a row in it, or a board without separators."""
    rows = read_line(0, text)[0] if re.search(r"\d", text) else []
    return _is_many([cell for row in rows for cell in row.filled])


def _tile_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the stretches between words are tiles, as those in "Level 10 of 12" are not."""
    words = [token.span() for token in TOKEN.finditer(text) if token.lastgroup != "cell"]
    edges = [0, *(edge for word in words for edge in word), len(text)]
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        cells = CELL.findall(text[start:stop])
        has_digit = any(letter.isdigit() for cell in cells for letter in cell)
        letters = sum(map(str.isalpha, cells))
        if words:
            opens = text[start - 1 : start] in ("", ":", "=")
            is_row = opens and len(cells) > 1 and (has_digit or letters > 2)
        else:
            is_row = has_digit or (letters > 0 and len(cells) > 1)
        if is_row or _is_many(cells):
            yield start, stop


def _is_many(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if any(map(str.isdigit, cell))]
    return len(numbers) > 2 or any(len(number) in (9, 16, 18) for number in numbers)


def _rows(line: int, text: str, after_words: bool, before_words: bool) -> Iterator[Row]:
    if BOXED.fullmatch(text):
        text = ",".join(re.findall(r"\[(.*?)\]", text))
    text = re.sub(r"^ *[,;|\t]", "", text) if after_words else text
    text = re.sub(r"[,;|\t] *$", "", text) if before_words else text
    for grid in re.split(r"[\])}]\s*[\])}]+ *,?", text):
        grid = re.sub(r"""[\[({"'`]""", " ", re.sub(r"[\])}] *[,;]?", "/", grid)).strip("/ ")
        for place, cells in enumerate(filter(any, _cells(grid))):
            yield Row(line, cells, begins=place == 0)


def _cells(text: str) -> list[list[str]]:
    """The strongest separator parts rows, unless there is but one cell between each two."""
    separator = next((mark for mark in SEPARATORS if mark in text), None)
    if separator is None:
        return [text.split()]
    if separator == "," and re.fullmatch(r"[^\s,]+(,[^\s,]+)+( +[^\s,]+(,[^\s,]+)+)+", text):
        separator = " "  # 1,2 3,0
    parts = text.split(separator)
    cells = [CELL.findall(part) for part in parts]
    if all(len(found) < 2 for found in cells):
        return [["".join(found) for found in cells]]
    return [row for part in parts for row in _cells(part)]
