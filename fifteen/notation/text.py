"""Each board in a text gets the name, the shape and the goal that are meant for it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fifteen._support.shapes import Shape, goal_tiles
from fifteen.errors import BoardError
from fifteen.notation import words
from fifteen.notation.grids import Grid, PlacedError
from fifteen.notation.lines import Row, split_comment
from fifteen.notation.pieces import Piece, Title, pieces_of
from fifteen.notation.words import UNKNOWN, Sides

MAX_NESTING = 20
Tiles = tuple[list[int], Shape]


class Written(NamedTuple):
    """A board as it was read."""

    name: str
    board: Tiles
    goal: Tiles | None = None


class Goal(NamedTuple):
    """A goal that is not on a board's own lines."""

    line: int
    boards_before: int
    value: Grid | str
    label: str = "goal"


def read_text(text: str, sides: Sides = UNKNOWN) -> list[Written]:
    """Every board in the text. Each must have the sides that are given."""
    if re.search(rf"(?:[\[({{]\s*){{{MAX_NESTING + 1}}}", text):
        raise BoardError(f"the brackets are nested more than {MAX_NESTING} deep")
    return Page(sides).read(pieces_of(text))


class Page:
    """What the pieces so far have said."""

    def __init__(self, given: Sides) -> None:
        self.given = given
        self.boards: list[Written] = []
        self.goals: list[Goal] = []
        self.numbers: list[tuple[Row, int]] = []  # that stand alone, and the boards before each
        self.title = Title(0, "")
        self.is_title_used = False
        self.sides = UNKNOWN  # of a board on one line
        self.shape_line = 0  # of a shape that stands alone, and so must fit the next board

    def read(self, pieces: Iterable[Piece | Written]) -> list[Written]:
        """The boards, with their goals."""
        for piece in pieces:
            try:
                if isinstance(piece, Grid):
                    self._add_grid(piece)
                elif isinstance(piece, Written):
                    self._add_record(piece)
                elif isinstance(piece, Title):
                    self._add_title(piece)
                else:
                    self._add_size(piece)
            except BoardError as error:
                raise PlacedError(
                    error, getattr(error, "line", getattr(piece, "line", 0))
                ) from None
        self._add_title(Title(0, ""))
        if self.shape_line and self.boards:
            raise PlacedError("a shape must stand above its board", self.shape_line)
        if not self.boards and len(self.goals) == 1 and isinstance(self.goals[0].value, Grid):
            grid = self.goals[0].value  # a file that is given as the goal may say that it is
            return [Written("goal", (grid.tiles, self._shape(grid, self.sides)))]
        self._check_numbers()
        return self._with_goals() if self.goals and self.boards else self.boards

    def _add_title(self, title: Title) -> None:
        """A title speaks for the page, unless it is in brackets or heads a goal, above a board."""
        if self.title.text and not self.is_title_used and _speaks_for_its_boards(self.title.text):
            self._take_statement(*self.title)
        self.title, self.is_title_used = title, False
        if not words.is_only_a_name(title.text) and not _speaks_for_its_boards(title.text):
            self._take_statement(*title)
            self.is_title_used = bool(self.shape_line or words.goal_named(title.text))

    def _take_statement(self, line: int, text: str) -> None:
        if goal := _goal_stated(line, text):
            self.goals.append(Goal(line, len(self.boards), goal))
        if any(sides := words.sides_stated(text)):
            earlier = self.sides if self.shape_line else UNKNOWN  # "rows: 2" above "cols: 8"
            self.sides = sides[0] or earlier[0], sides[1] or earlier[1]
            if set(words.words_of(text)) <= {*words.AXES, *words.SHAPE_WORDS, "x", "by"}:
                self.shape_line = line

    def _add_size(self, row: Row) -> None:
        size = "x".join(row.filled)
        if "x" not in size:
            self.numbers.append((row, len(self.boards)))
        self._take_statement(row.line, f"{size} {row.remark}")

    def _add_grid(self, grid: Grid) -> None:
        beside = [Title(r.line, text) for r in grid.rows for text in (r.label, r.remark) if text]
        if grid.rows[0].label and not self.is_title_used:
            self._add_title(Title(0, ""))
        name = grid.rows[0].label or ("" if self.is_title_used else self.title.text)
        self.is_title_used = True
        if not words.is_only_a_name(name) and words.heads_a_goal(name):
            self._add_goal(grid, name)
            return
        goal, sides = None, self.sides
        aside = [self.title] if "(" in self.title.text else []
        for line, text in aside + beside:
            if not words.is_only_a_name(text):
                goal = _goal_stated(line, text) or goal
                sides = stated if any(stated := words.sides_stated(text)) else sides
        shape = self._shape(grid, sides)
        name = (name or (split_comment(beside[0].text)[0] if beside else "")).strip(":= ")
        name = name[1:-1] if name.startswith("(") and name.endswith(")") else name
        own_goal = _tiles_of(goal, shape) if goal else None
        self.boards.append(Written(name, (grid.tiles, shape), own_goal))

    def _add_record(self, entry: Written) -> None:
        tiles, (rows, _) = entry.board
        self._add_title(Title(0, ""))
        self.shape_line = 0
        if words.is_goal_label(entry.name) and words.mentions_goal(entry.name):
            self._add_goal(Grid(tiles, [Row(0, [])] * rows), entry.name)
        else:
            self.boards.append(entry)

    def _add_goal(self, grid: Grid, label: str) -> None:
        name = words.goal_named(label)
        if name and grid.tiles != goal_tiles(name, *grid.shape(UNKNOWN)):
            raise BoardError(f"this board is labelled as the goal {name}, which it is not")
        self.goals.append(Goal(grid.line, len(self.boards), grid, label))
        self.title = Title(0, "")

    def _shape(self, grid: Grid, stated: Sides) -> Shape:
        rows, cols = stated
        fits = rows * cols == len(grid.tiles) if rows and cols else any(stated)
        shape = grid.shape(stated if fits else self.given)
        if self.shape_line and not _has_sides(shape, self.sides):
            raise PlacedError("this is not the shape of the board below it", self.shape_line)
        if not _has_sides(shape, self.given):
            raise BoardError(f"the board is written as {shape[0]}x{shape[1]}, not its stated shape")
        self.shape_line = 0
        return shape

    def _check_numbers(self) -> None:
        for row, before in self.numbers:
            meanings = {0}
            if before < len(self.boards):
                tiles, shape = self.boards[before].board
                count = len(self.boards) - before
                meanings = {*shape, len(tiles), len(tiles) - 1, before, before + 1, count}
            if int(row.filled[0]) not in meanings:
                cause = f"{row.filled[0]} stands alone, but is no size, count or number of a board"
                raise PlacedError(cause, row.line)

    def _with_goals(self) -> list[Written]:
        boards, goals = self.boards, self.goals
        if len(goals) == 1:
            goals = goals * len(boards)
        elif [goal.boards_before for goal in goals] != list(range(1, len(boards) + 1)):
            raise PlacedError("with several goals, each must follow its own board", goals[1].line)
        entries = []
        for entry, (line, _, goal, label) in zip(boards, goals, strict=True):
            may_be_name = re.search(r"\d", label) or (boards[1:] and not words.mentions_goal(label))
            try:
                if may_be_name and not {"start", "initial"} & {*words.words_of(entry.name)}:
                    raise BoardError(f'{label!r} may be one more board, or their goal: say "goal"')
                entries.append(entry._replace(goal=entry.goal or _tiles_of(goal, entry.board[1])))
            except BoardError as error:
                raise PlacedError(error, line) from None
        return entries


def _goal_stated(line: int, text: str) -> str | None:
    """The goal that words name. If they speak of a goal and name none, they are refused."""
    name = words.goal_named(text)
    if not name and (
        words.mentions_goal(text) or (words.is_prose(text) and words.GOAL_NAME.search(text))
    ):
        raise PlacedError(words.unknown_goal(text), line)
    return name


def _speaks_for_its_boards(title: str) -> bool:
    return "(" in title or words.heads_a_goal(title)


def _has_sides(shape: Shape, sides: Sides) -> bool:
    return sides[0] in (None, shape[0]) and sides[1] in (None, shape[1])


def _tiles_of(goal: Grid | str, shape: Shape) -> Tiles:
    if isinstance(goal, str):
        return goal_tiles(goal, *shape), shape
    rows, cols = goal.shape(shape if len(goal.tiles) == shape[0] * shape[1] else UNKNOWN)
    if (rows, cols) != shape:
        raise BoardError(f"the board is {shape[0]}x{shape[1]}, but the goal is {rows}x{cols}")
    return goal.tiles, shape
