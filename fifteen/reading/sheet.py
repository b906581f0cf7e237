"""The boards of one input, in order, with the names, goals and shapes that its words give them."""

import re
from typing import NamedTuple

from fifteen._support.progress import note
from fifteen._support.shapes import Shape
from fifteen.errors import BoardError
from fifteen.reading.grids import Found, Grid
from fifteen.reading.rows import LineError, Shapes
from fifteen.reading.words import (
    AXES,
    GOAL_NAME,
    GOAL_WORDS,
    SHAPE_WORDS,
    Sides,
    completed,
    goal_named,
    is_goal_label,
    mentions_goal,
    shapes_stated,
    unknown_goal,
    words_of,
)

Goal = Grid | str  # a board, or the name of a usual goal


class Written(NamedTuple):
    """A board as it was read."""

    name: str
    grid: Grid
    goal: Goal | None = None


class Sheet:
    """Takes titles and boards in the order in which they stand."""

    def __init__(self, shape: Shape | None) -> None:
        self.shape = shape
        self.boards: list[Written] = []
        self.goals: list[tuple[int, Goal, int]] = []  # each with the boards before it, and its line
        self.title, self.title_line = "", 0
        self.suggested: list[Sides] = []
        self.doubtful_line = 0  # of a goal under a word, such as "final", that may be a name
        self.stated_line = 0  # of a line that gives nothing but the shape of the next board

    @property
    def shapes(self) -> Shapes:
        return Shapes(self.shape, self.suggested)

    def add_title(self, title: str, line: int) -> None:
        """Words that stand alone name the next board, unless they give a goal or a shape."""
        self.add_comment(title, line)
        if self.stated_line == line:
            return
        name = goal_named(title)
        is_own = re.search(r"[\d(]", title) or (self.boards and words_of(title)[4:])
        is_bare_word = words_of(title) == (name,) and not is_goal_label(self.title)  # snail
        if name and not is_own and not is_bare_word:
            self.add_goal(name, line)
            self.title = ""
            return
        if GOAL_NAME.search(title) and not (name and is_own):
            note(f"Line {line} names a goal, but is read as a title. Write it like goal: snail.")
        self._check_no_goal_is_awaited()
        self.title, self.title_line = title, line

    def add_comment(self, comment: str, line: int) -> None:
        """Even a comment may say what shape a row of numbers has."""
        if stated := shapes_stated(comment, self.suggested[0] if self.suggested else (None, None)):
            self.suggested = stated
            if set(words_of(comment)) <= {*SHAPE_WORDS, *AXES, "x", "by"}:
                self.stated_line = line

    def add_board(self, found: Found) -> None:
        """A board is named by the words on its first line, or else by the title above it."""
        self._check_stated_shape(found.grid)
        (first, *others), title, self.title = found.rows, self.title, ""
        is_own = not others or others[0].line == first.line
        label = first.label if is_own or not others[0].label else ""  # or each row has its own
        remarks = [row.remark for row in found.rows if row.remark]
        named = [words for words in (title, label) if GOAL_WORDS.intersection(words_of(words))]
        goal = next(filter(None, map(goal_named, remarks + named)), None)
        is_remarked = any(is_goal_label(r) and mentions_goal(r) for r in remarks) and not goal
        if is_goal_label(label) or is_goal_label(title) or is_remarked:
            self.add_goal(found.grid, first.line, " ".join([title, label, *remarks]))
            return
        if not goal:
            _refuse_doubtful_goal(title, self.title_line)
            _refuse_doubtful_goal(label, first.line)
        for remark in remarks:
            heading, colon, _ = remark.replace("=", ":").partition(":")
            if colon and not goal and is_goal_label(heading) and mentions_goal(heading):
                raise LineError(first.line, unknown_goal(remark))
        remark = (found.rows[-1] if is_own else first).remark
        if goal or remark.startswith(("#", "%", "//")) or (not is_own and remarks[1:]):
            remark = ""
        self.boards.append(Written(label or remark.strip("()-– ") or title, found.grid, goal))

    def add_goal(self, goal: Goal, line: int, label: str = "goal") -> None:
        self.goals.append((len(self.boards), goal, line))
        if not mentions_goal(label) or (re.search(r"\d", label) and not self.boards):
            self.doubtful_line = line

    def finish(self) -> list[Written]:
        """One goal serves every board. Several must each follow their own."""
        self._check_no_goal_is_awaited()
        boards, goals = self.boards, self.goals
        if not boards:
            return [Written("goal", goal) for _, goal, _ in goals if isinstance(goal, Grid)]
        if self.stated_line:
            stated = completed(self.suggested[0], len(boards[0].grid.tiles))
            if any(board.grid.shape != stated for board in boards):
                raise LineError(self.stated_line, "a shape must stand above its board")
        is_plain = len(boards) <= len(goals) and goals and goals[0][0] > 0  # a board, then its goal
        if self.doubtful_line and not is_plain and not _is_start(boards[0].name):
            cause = 'this may be one more board, or their goal: label it "goal", or rename it'
            raise LineError(self.doubtful_line, cause)
        if len({goal for _, goal, _ in goals}) == 1:
            goals = [(0, *goals[0][1:])] * len(boards)
        elif goals and [before for before, _, _ in goals] != list(range(1, len(boards) + 1)):
            raise LineError(goals[1][2], "there are several goals, but not one after each board")
        for place, (_, goal, line) in enumerate(goals):
            try:
                boards[place] = boards[place]._replace(goal=boards[place].goal or goal)
                check_goal(boards[place])
            except BoardError as error:
                raise LineError(line, error) from None
        return boards

    def _check_no_goal_is_awaited(self) -> None:
        if is_goal_label(self.title) and mentions_goal(self.title):
            raise LineError(self.title_line, unknown_goal(self.title))
        _refuse_doubtful_goal(self.title, self.title_line)

    def _check_stated_shape(self, grid: Grid) -> None:
        if self.stated_line:
            stated = completed(self.suggested[0], len(grid.tiles)) or ()
            if sorted(stated) != sorted(grid.shape):
                size = "x".join(map(str, grid.shape))
                raise LineError(
                    self.stated_line, f"this is not the shape of the next board, {size}"
                )
        self.stated_line = 0


def _is_start(name: str) -> bool:
    return bool({"start", "initial"}.intersection(words_of(name)))


def check_goal(board: Written) -> None:
    """Refuse a goal of another shape."""
    if isinstance(board.goal, Grid) and board.goal.shape != board.grid.shape:
        own, other = ("x".join(map(str, grid.shape)) for grid in (board.grid, board.goal))
        raise BoardError(f"the board is {own}, but the goal is {other}")


def _refuse_doubtful_goal(label: str, line: int) -> None:
    """A sentence may speak of the goal. A few words that do are likely to be giving it."""
    words = words_of(label)
    if not label or not mentions_goal(label) or is_goal_label(label):
        return
    if len(words) <= 4 or mentions_goal(" ".join(words[:2])) or re.search(r"\S[,;\t|]\S", label):
        raise LineError(line, unknown_goal(label))
