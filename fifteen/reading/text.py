"""Free text, line by line: rows of tiles, titles, rulings and comments."""

import re
from itertools import islice, takewhile

from fifteen._support.progress import note
from fifteen._support.tables import lines_of
from fifteen.reading.cells import COMMENT, Run, is_packed, runs_in, tidied, tile_of, without_comment
from fifteen.reading.rows import LineError, Row
from fifteen.reading.sections import Sections
from fifteen.reading.sheet import Sheet
from fifteen.reading.words import SHAPE, is_goal_label, mentions_goal, shapes_stated

MAX_LINE, MAX_NESTING = 1_000_000, 20
#: So many lines of one cell are read at once. It is above 128 × 128, and a multiple of 2, 3 and 4.
LONGEST_COLUMN = 16_392
MOST_LINES_OF_WORDS = 20_000
LINES_SAMPLED = 200
LINE_OR_ENDS = re.compile(r"(?P<ends>[\r\n]+)|[^\r\n]+")
RULING = re.compile(r"[\W_]*|\\.*|sep=.*")
BOARD_END = re.compile(r"(?<=[\])}][\])}])[\s,]*(?=[\[({] ?[\[({])")
CLOSES_A_BOARD = re.compile(r"[\])}] ?[\])}](, dtype=.*)?[\s,;]*$")
LISTED_DOWNWARDS = re.compile(r"\[\s*+(?:[\w.-]++,\r?\n\s*+)++[\w.-]++\s*+\]")  # as pprint does
WORD_AMONG_TILES = re.compile(r"\W*\d+\W+(?!of\b|by\b)([^\W\d]{2,})\W+\d+\W*")


def read_text(text: str, sheet: Sheet) -> None:
    """Put every board of a text on the sheet."""
    text = LISTED_DOWNWARDS.sub(_on_one_line, text)
    reader, line = _Reader(sheet, _blank_marks(text)), 1
    for piece in LINE_OR_ENDS.finditer(text):
        if not (ends := piece["ends"]):
            reader.take_line(piece[0], line)
            continue
        line += (count := len(ends) - ends.count("\r\n"))
        if count > 1:
            reader.sections.end_group()
    reader.sections.finish()


def _on_one_line(row: re.Match[str]) -> str:
    return " ".join(row[0].split()) + "\n" * row[0].count("\n")  # later lines keep their numbers


def _blank_marks(text: str) -> str:
    """`#` and `%` begin comments, and 2x3 is a shape, unless no other blank is written."""
    if not re.search(r"[#%]|\dx\d", text):
        return ""
    lines = (
        COMMENT.split(line[:2000], 1)[0].strip() for line in islice(lines_of(text), LINES_SAMPLED)
    )
    cells = [
        str(cell)
        for line in takewhile(lambda line: not is_goal_label(line.partition("[")[0]), lines)
        for run in ([] if RULING.fullmatch(line) else runs_in(line))
        for row in run.rows
        for cell in row
        if cell and not SHAPE.fullmatch(str(cell))
    ]
    packed = "".join(filter(is_packed, cells)) if len(set(map(len, cells))) < 3 else ""
    if "0" in packed or any(tile_of(cell) in (0, "x", "X", "B") for cell in cells):
        return ""
    return "#%x" if packed else "#%"


class _Reader:
    def __init__(self, sheet: Sheet, blank_marks: str) -> None:
        self.sheet, self.sections, self.blank_marks = sheet, Sections(sheet), blank_marks
        self.ruled = -1  # the line of the last ruling; two together part two boxes
        self.column = self.wordy = 0  # how many lines in a row have had one cell, and how many none

    def take_line(self, text: str, line: int) -> None:
        if len(text) > MAX_NESTING:
            _check_limits(text, line)
        self.wordy += 1
        if self.wordy > MOST_LINES_OF_WORDS:
            raise LineError(line, f"no board was found in {MOST_LINES_OF_WORDS:,} lines")
        content, comment = without_comment(text, self.blank_marks)
        for piece in BOARD_END.split(content) if content else []:
            self._take(piece, line)
        if comment:
            self._take_comment(comment, line)

    def _take(self, text: str, line: int) -> None:
        if RULING.fullmatch(text.strip()):
            if not text.strip(' \t,;"') or "]" in text or self.ruled == line - 1:
                self.sections.end_group()
            self.ruled = line
            return
        runs = runs_in(text)
        is_lone = len(runs) == 1 and len(runs[0].rows) == len(runs[0].rows[0]) == 1
        if not runs or (is_lone and self._is_title(text.strip())):
            self._take_title(text, line)
            return
        for run in runs:
            self._take_run(run, text, line)
        self.wordy, self.column = 0, self.column + 1 if is_lone else 0
        if self.column and self.column % LONGEST_COLUMN == 0:
            self.sections.end_section()

    def _take_run(self, run: Run, text: str, line: int) -> None:
        rows = [Row(line, cells, text=text) for cells in run.rows if any(cells)]
        if rows and (run.label or run.remark):
            self.sections.skip(f"{run.label} {run.remark}", line)
            rows[0] = rows[0]._replace(label=run.label)
            rows[-1] = rows[-1]._replace(remark=run.remark)
        if run.label or len(rows) > 1:
            self.sections.end_group()
        self.sections.groups[-1] += rows
        if len(rows) > 1 or CLOSES_A_BOARD.search(text[-99:]):
            self.sections.end_group()

    def _is_title(self, cell: str) -> bool:
        """Whether one cell alone is a shape, or a letter that is not in a column of tiles."""
        if SHAPE.fullmatch(cell):
            return "x" not in self.blank_marks
        return len(cell) == 1 and cell.isalpha() and not self.column

    def _take_title(self, text: str, line: int) -> None:
        if self.sections.groups[-1] and (word := WORD_AMONG_TILES.fullmatch(text[:200])):
            raise LineError(line, f"{word[1][:20]!r} is not a tile")
        self.sections.skip(text, line)
        self.sections.end_section()
        self.sheet.add_title(tidied(text), line)

    def _take_comment(self, comment: str, line: int) -> None:
        """A comment is skipped, unless it gives a goal or a shape."""
        self.sections.skip(comment, line)
        words, groups = comment.lstrip("#/%* ")[:200], self.sections.groups
        is_goal = is_goal_label(words) and mentions_goal(words)
        rows = groups[-1] or groups[-2:][0]
        if rows and rows[-1].line == line:
            if is_goal or SHAPE.search(words):
                rows[-1] = rows[-1]._replace(remark=comment)
        elif is_goal:
            self._take_title(words, line)
        elif shapes_stated(words) and not groups[-1]:
            self.sections.end_section()
            self.sheet.add_comment(words, line)
        elif any(sum(map(len, run.rows)) > (3 if run.rows[1:] else 8) for run in runs_in(words)):
            note(f"Line {line} is a comment, so its board is left out.")


def _check_limits(text: str, line: int) -> None:
    depth = deepest = 0
    for bracket in re.findall(r"[\[\](){}]", text):
        depth = depth + 1 if bracket in "[({" else max(0, depth - 1)
        deepest = max(deepest, depth)
    if deepest > MAX_NESTING:
        raise LineError(line, f"brackets are nested more than {MAX_NESTING} deep")
    if len(text) > MAX_LINE and not deepest:
        raise LineError(line, f"the line is longer than the limit of {MAX_LINE:,} characters")
