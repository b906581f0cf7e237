"""A record: a row of a table or a dictionary, in which one field holds a whole board."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from fifteen._support.shapes import GOAL_NAMES, Shape
from fifteen.errors import BoardError
from fifteen.reading.cells import is_packed_board
from fifteen.reading.sheet import Goal, Sheet, Written, check_goal
from fifteen.reading.words import (
    AXES,
    END_WORDS,
    GOAL_NAME,
    GOAL_WORDS,
    NAME_WORDS,
    SHAPE,
    SHAPE_WORDS,
    Sides,
    completed,
    goal_named,
    is_board_title,
    is_goal_label,
    read_shape,
    shape_words,
    unknown_goal,
    words_of,
)

Field = tuple[str, Any]  # its title, which may be empty, and its value
#: Gives the boards in a field's value, when told its title and what is known of their shape.
Reader = Callable[[Any, str, Shape | None, list[Sides]], list[Written]]
BY_NAME = "boards"  # the title of a value that may hold boards, or be a remark
ONLY_CELLS = re.compile(r"(?:[\d\W_]|\b[xX]\b|None|nan|null|Board\.parse|array)+")


def looks_like_board(value: Any) -> bool:
    """Whether a value is about the tiles of a board, though one or two of them may be wrong."""
    return isinstance(value, str | int | list | tuple) and _is_board_text(str(value)[:200_000])


@lru_cache(maxsize=16)
def _is_board_text(text: str) -> bool:
    if len(text) < 7 or is_packed_board(text):
        return len(text) > 8 and not (text.isdecimal() and "9" in text)
    if not ONLY_CELLS.fullmatch(text) or sum(map(text.count, "[({")) != sum(map(text.count, "])}")):
        return False
    cells = re.findall(r"\w+", text)
    if {len(cell) for cell in cells} == {len(cells)} != {2}:  # 135/704/862
        return len(set("".join(cells))) >= len(cells) ** 2 - 1
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    is_varied = len(set(numbers)) >= max(3, len(numbers) - 1 - len(numbers) // 9)
    return is_varied and min(numbers) <= 1 and max(numbers) <= len(numbers) + 1


def read_record(fields: list[Field], read: Reader, sheet: Sheet) -> list[Written]:
    """The record's boards. Each other field is a goal, a shape, a name, or plainly none of them."""
    kinds: dict[str, list[Field]] = defaultdict(list)
    for place, (title, value) in enumerate(fields):
        if not _is_empty(value):
            kinds[_kind(title, value, is_first=place == 0)].append((title, value))
    boards, goals = _board_fields(kinds["board"], kinds["other"]), kinds["goal"]
    if not boards and (goals or kinds["shape"]):
        raise BoardError(f"there is a {'goal' if goals else 'shape'} here, but no board")
    if len(goals) > 1:
        raise BoardError(f"{goals[0][0]!r} and {goals[1][0]!r} both give a goal")
    sides, name = _sides(kinds), _name(kinds, boards)
    entries = []
    for title, value in boards:
        found = read(value, title, sheet.shape, [sides] if any(sides) else sheet.suggested)
        if not found and isinstance(value, str) and title != BY_NAME:
            raise BoardError(f"{value[:40]!r} is not a board")
        # A size only has to settle how a list of tiles is cut into rows.
        is_flat = kinds["size"] and not re.search(r"/|\]\W+\[", str(value)[:999])
        for entry in found:
            _check_shape(entry, sides, [int(n) for _, n in kinds["size"]] if is_flat else [])
            goal = entry.goal or (_goal(*goals[0], entry, read) if goals else None)
            entries.append(Written(entry.name or name, entry.grid, goal))
            check_goal(entries[-1])
    return entries


def _kind(title: str, value: Any, is_first: bool) -> str:
    words = shape_words(title)
    if title.lower() in NAME_WORDS:
        return "name"
    if goal_named(title) and not looks_like_board(value):  # blank_first: true
        raise unknown_goal(title)
    if _is_goal(title, value, is_first):
        return "goal"
    if looks_like_board(value):
        return "board"
    if words and str(value).isdecimal() and len(str(value)) < 9:
        return "side" if words & {*AXES} else "size"
    return "shape" if _is_shape(words, value) else "other"


def _sides(kinds: Mapping[str, list[Field]]) -> Sides:
    for _, value in kinds["shape"]:
        return read_shape(value)
    sides = {AXES[w]: int(n) for title, n in kinds["side"] for w in words_of(title) if w in AXES}
    return sides.get(0), sides.get(1)


def _name(kinds: Mapping[str, list[Field]], boards: list[Field]) -> str:
    named = sorted(kinds["name"], key=lambda field: NAME_WORDS.index(field[0].lower()))
    spare = [f for f in kinds["other"] if f not in boards and isinstance(f[1], str)]
    return next((str(value).removeprefix("'") for _, value in named + spare), "")


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | float) and str(value).strip() in ("", "nan"))


def _is_goal(title: str, value: Any, is_first: bool) -> bool:
    words = set(words_of(title))
    is_name = isinstance(value, str) and bool(GOAL_NAME.fullmatch(value))
    if words & (GOAL_WORDS | END_WORDS) and (is_name or looks_like_board(value)):
        return True
    if words & GOAL_WORDS:  # but not "moves to goal" or "goal reached"
        is_plain = re.fullmatch(r"[\d.,]*|yes|no|true|false", str(value), re.IGNORECASE)
        return not isinstance(value, bool) and (is_goal_label(title) or not is_plain)
    return is_name and not (is_first and not title)


def _is_shape(words: set[str], value: Any) -> bool:
    if isinstance(value, str) and SHAPE.fullmatch(value):
        return True
    return "shape" in words or (bool(words & SHAPE_WORDS) and bool(re.search(r"\d", str(value))))


def _board_fields(likely: list[Field], others: list[Field]) -> list[Field]:
    titled = [field for field in likely if is_board_title(field[0])]
    if not titled and not likely:
        return [(t, v) for t, v in others if is_board_title(t) and not _is_short(v)]
    nested = [(t, v) for t, v in others if is_board_title(t) and isinstance(v, list | Mapping)]
    # A long count, such as of nodes, may happen to be nine different digits.
    spaced = [field for field in likely if field in titled or not str(field[1]).isdecimal()]
    if len(spaced or likely) > 1:
        raise BoardError('two fields hold boards: if one is the goal, title it "goal"')
    return (spaced or likely) + nested


def _is_short(value: Any) -> bool:
    return isinstance(value, bool | int | float | str) and len(str(value)) < 4


def _check_shape(entry: Written, sides: Sides, sizes: list[int]) -> None:
    tiles, shape = entry.grid
    fits = not any(sides) or completed(sides, len(tiles)) == shape
    if not fits or not set(sizes) <= {*shape, len(tiles), len(tiles) - 1}:
        raise BoardError(f"the board is {shape[0]}x{shape[1]}, which is not its stated shape")


def _goal(title: str, value: Any, entry: Written, read: Reader) -> Goal:
    if isinstance(value, str) and (name := goal_named(value)):
        return name
    goals = read(value, title, None, [entry.grid.shape])
    if len(goals) != 1:
        raise BoardError(
            f"the goal {str(value)[:20]!r} is not a board, nor one of {', '.join(GOAL_NAMES)}"
        )
    return goals[0].grid
