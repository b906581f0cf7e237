"""The rows between two titles: where each board ends, and which rows are sizes and no tiles."""

import re

from fifteen._support.shapes import MAX_SIDE
from fifteen.reading.cells import ATOM, COMMENT, tidied, tile_of
from fifteen.reading.grids import Found, boards_in
from fifteen.reading.rows import LineError, Row, by_width, evened, filled, ragged_error, unpacked
from fifteen.reading.sheet import Sheet
from fifteen.reading.words import SHAPE, is_goal_label, words_of


class Sections:
    """Rows gather in groups, which an empty line or a label ends. A title ends the section."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.groups: list[list[Row]] = [[]]
        self.skipped: dict[int, str] = {}  # by line, the words and comments that have digits
        self.lone_numbers: list[tuple[Row, int]] = []  # each with the boards that came before it

    def skip(self, text: str, line: int) -> None:
        """Note words that are not read as tiles, in case they should have been."""
        if re.search(r"\d", text):
            self.skipped[line] = f"{self.skipped.get(line, '')} {text[:1000]}".strip()

    def end_group(self) -> None:
        if self.groups[-1]:
            self.groups.append([])

    def end_section(self) -> None:
        groups, self.groups = self.groups[::-1], [[]]
        while group := _next_joined(groups):
            runs = by_width(evened(unpacked(group), self.sheet.shapes))
            for place, rows in enumerate(runs):
                if len(rows) < 3 and all(map(_is_lone_number, rows)):
                    self.lone_numbers += [(row, len(self.sheet.boards)) for row in rows]
                    continue
                if _is_size_line(rows, runs[place + 1 : place + 2] or groups[-1:]):
                    size = rows.pop(0)
                    self.sheet.add_comment("x".join(map(str, size.cells)), size.line)
                try:
                    self._add(rows)
                except LineError as error:
                    wide = [row for run in runs for row in run if len(row.cells) > 1]
                    raise ragged_error(wide) or error from None

    def _add(self, rows: list[Row]) -> None:
        if len(rows) > 1 and self.sheet.title and _are_side_by_side(rows):
            captions = re.split(r"\s{2,}|[\t,;|]+", self.sheet.title)
            captions = captions if len(captions) > 1 else self.sheet.title.split()
            if len(captions) == 2:
                self.sheet.title, half = "", len(rows[0].cells) // 2
                for caption, left in zip(captions, (0, half), strict=True):
                    top, *rest = (row._replace(cells=row.cells[left:][:half]) for row in rows)
                    self._add([top._replace(label=tidied(caption)), *rest])
                return
        for found in boards_in(rows, self.sheet.shapes) if rows else []:
            if self.skipped:
                self._check_no_row_was_skipped(found)
            self.sheet.add_board(found)

    def _check_no_row_was_skipped(self, found: Found) -> None:
        """Without a row, a nearly solved board passes for a smaller one. So look for its tiles."""
        size, cols = len(found.grid.tiles), found.grid.shape[1]
        missing = set(range(size + found.blank_implied, size + cols))
        for line in range(found.rows[0].line - 1, found.rows[-1].line + 2):
            text = self.skipped.get(line, "")
            if not text or (COMMENT.match(text) and not found.blank_implied):
                continue
            is_packed_row = size < 8 and len(text) <= 2 * cols + 2
            digits = re.findall(r"\d" if is_packed_row else r"\d{1,9}", SHAPE.sub("", text))
            spare = len(missing) > 2 and len(words_of(text)) < 2  # one may be mistyped
            if len(missing - set(map(int, digits))) <= spare:
                raise LineError(line, f"{text[:20]!r} looks like tiles, but cannot be read")

    def finish(self) -> None:
        """A lone number must be a size, a count, a board's own number, or a closing 0."""
        self.end_section()
        boards = self.sheet.boards
        for row, before in self.lone_numbers:
            fits = {0} if boards else set()
            if before < len(boards):
                tiles, shape = boards[before].grid
                sizes = {*shape, len(tiles), len(tiles) - 1}
                fits = sizes | {before, before + 1, len(boards) - before}
            if tile_of(row.cells[0]) not in fits:
                cause = "is neither the size of the next board nor the number of boards"
                raise LineError(row.line, f"{row.cells[0]} stands alone, and {cause}")


def _next_joined(groups: list[list[Row]]) -> list[Row]:
    """The last group, with those that go on from it. An empty line need not end a board."""
    rows: list[Row] = []
    is_spaced_out = False
    while groups:
        if (group := groups[-1]) and rows:
            is_spaced_out |= len(rows) == 1 and not group[0].label
            width = len(rows[-1].cells)
            fits = abs(len(group[0].cells) - width) <= (2 < width < 9)  # one may have a gap
            if not fits or not (is_spaced_out or _share_no_tile(rows, group)):
                break
            if is_goal_label(group[0].label):
                break
        rows += groups.pop()
    return rows


def _share_no_tile(one: list[Row], other: list[Row]) -> bool:
    def tiles(rows: list[Row]) -> set[int | str]:
        return {tile_of(cell) for row in unpacked(rows[:MAX_SIDE]) for cell in filled(row)}

    both_have_a_1 = all(any("1" in row.cells for row in rows) for rows in (one, other))
    return not both_have_a_1 and tiles(one).isdisjoint(tiles(other))


def _is_lone_number(row: Row) -> bool:
    return len(row.cells) == 1 and len(str(row.cells[0])) < 7 and len(ATOM.findall(row.text)) == 1


def _is_size_line(rows: list[Row], following: list[list[Row]]) -> bool:
    """Whether the first row is two numbers that are the shape of the rows below it."""
    sides = [tile for tile in map(tile_of, filled(rows[0])) if isinstance(tile, int) and tile > 1]
    below = rows[1:] or (following[0] if following else [])
    if len(sides) != 2 or len(filled(rows[0])) != 2 or not below:
        return False
    if len(rows) > 1:  # boards two cells wide: it is no row of theirs if its numbers come again
        again = {tile_of(cell) for row in below[: max(sides)] for cell in row.cells}
        fits = sorted(sides) == [2, len(below)] and len(again) == 2 * len(below)
        return fits and set(sides) <= again
    return len(filled(below[0])) in (*sides, sides[0] * sides[1])


def _are_side_by_side(rows: list[Row]) -> bool:
    half = len(rows[0].cells) // 2
    left = [tile_of(cell) for row in rows for cell in row.cells[:half]]
    right = [tile_of(cell) for row in rows for cell in row.cells[half:]]
    return half > 1 and len(set(left)) == len(left) == len(right) and set(left) == set(right)
