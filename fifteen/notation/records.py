"""A record: a row of a table, or a dictionary. Its titles say which field is what."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fifteen._support.shapes import GOAL_NAMES, Shape, goal_tiles
from fifteen.errors import BoardError
from fifteen.notation import words
from fifteen.notation.lines import holds_tiles
from fifteen.notation.text import Tiles, Written, read_text
from fifteen.notation.words import UNKNOWN, Sides

NAME_TITLES = ["name", "id", "title", "label"]
Field = tuple[str, Any]  # its title, which may be empty, and its value
#: Gives the boards in a field, when told what is known of their shape.
Reader = Callable[[Field, Sides], list[Written]]


def read_record(fields: Iterable[Field], read: Reader, sides: Sides) -> list[Written]:
    """Its boards. Each other field is a goal, a shape, a name, or plainly none of them."""
    goals, rest, sizes = [], [], set()
    for title, value in fields:
        if is_empty(value):
            continue
        if _is_goal(title, value):
            goals.append((title, value))
        elif stated := _sides(title, value, sides):
            sides = stated
        elif _shape_words(title) and str(value).isdecimal():
            sizes.add(str(value))
        else:
            rest.append((title, value))
    boards = _board_fields(rest)
    if goals and not boards:
        raise BoardError("there is a goal here, but no board")
    if len(goals) > 1:
        raise BoardError(f"{goals[0][0]!r} and {goals[1][0]!r} both give a goal")
    entries = []
    for title, value in boards:
        name = _name(rest, boards) if len(boards) == 1 else title
        if not (found := read((title, value), sides)) and isinstance(value, str):
            raise BoardError(f"{value[:40]!r} is not a board")
        for entry in found:
            tiles, shape = entry.board
            meanings = {str(number) for number in (*shape, len(tiles), len(tiles) - 1)}
            if sizes - meanings and not re.search(r"/|\]\W+\[", str(value)[:999]):
                raise BoardError(f"the board is {shape[0]}x{shape[1]}, not of its stated size")
            goal = entry.goal or (_goal(goals[0], shape, read) if goals else None)
            entries.append(Written(entry.name or name, entry.board, goal))
    return entries


def is_empty(value: Any) -> bool:
    """Whether a field was left empty."""
    return value is None or (isinstance(value, str | float) and str(value).strip() in ("", "nan"))


def has_tiles(value: Any) -> bool:
    """Whether there are tiles anywhere in a value, though they may be wrong."""
    if isinstance(value, Mapping):
        return any(map(has_tiles, value.values()))
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        return any(map(has_tiles, value))
    return holds_tiles(" ".join(str(value)[:999].split()))


def size_of_board(value: Any) -> int:
    """The number of cells, if the value is one valid board and nothing else. Otherwise 0."""
    if not has_tiles(value):
        return 0
    numbers = re.findall(r"\w+", text := str(value))
    if set(numbers) == set(map(str, range(len(numbers)))):  # though its shape may be unknown
        return len(numbers) if len(numbers) > 3 else 0
    try:
        [entry] = read_text(text)
    except (BoardError, ValueError):
        return 0
    return 0 if entry.name else len(entry.board[0])


def is_setting(title: str) -> bool:
    """Whether a title is that of a goal or a shape."""
    return bool(_shape_words(title)) or words.is_goal_label(title)


def _is_goal(title: str, value: Any) -> bool:
    about = set(words.words_of(title))
    is_name = isinstance(value, str) and bool(words.GOAL_NAME.fullmatch(value))
    if words.GOAL_NAME.search(title) and isinstance(value, bool):  # blank_first: true
        raise words.unknown_goal(title)
    if not title and isinstance(value, str) and words.mentions_goal(value):
        return bool(words.goal_named(value)) or not words.is_goal_label(value)  # or it names a row
    if about & (words.GOAL_WORDS | words.END_WORDS) and (is_name or has_tiles(value)):
        return True
    if about & words.GOAL_WORDS:  # but not "moves to goal" or "goal reached"
        is_plain = re.fullmatch(r"[\d.,]*|yes|no|true|false", str(value), re.IGNORECASE)
        return not isinstance(value, bool) and (words.is_goal_label(title) or not is_plain)
    return is_name and title.lower() not in NAME_TITLES


def _shape_words(title: str) -> set[str]:
    """The words of a title that is about a board's shape, as "beam_width" is not."""
    telling = set(words.words_of(title)) - words.FILLERS - {"n", "num", "number", "of"}
    return telling if telling <= {*words.AXES, *words.SHAPE_WORDS} else set()


def _sides(title: str, value: Any, known: Sides) -> Sides | None:
    """What is known of the shape with this field, if it is about the shape."""
    about, is_number = _shape_words(title), re.fullmatch(r"\d{1,3}", str(value)[:9])
    is_shape = isinstance(value, str) and words.SHAPE.fullmatch(value)
    has_several_numbers = about and re.search(r"\d\D+\d", str(value))
    if is_number and about & {*words.AXES}:
        stated = words.with_side(UNKNOWN, min(about & {*words.AXES}), int(value))
    elif is_shape or "shape" in about or (about & words.SHAPE_WORDS and has_several_numbers):
        stated = words.read_shape(value)
    else:
        return None
    if any(a and b and a != b for a, b in zip(known, stated, strict=True)):
        raise BoardError(f"{title} is {value}, but another shape is given as well")
    return stated[0] or known[0], stated[1] or known[1]


def _board_fields(fields: list[Field]) -> list[Field]:
    """The fields with a title such as "tiles"; or else all that hold tiles, as boards by name."""
    fields = [field for field in fields if field[0].lower() not in NAME_TITLES]
    titled = [field for field in fields if words.is_board_title(field[0])]
    if any(re.search(r"\d", title) for title, _ in titled):  # "board 1" is a name
        titled = []
    if len(titled) > 1:
        titled = [field for field in titled if has_tiles(field[1])] or titled
    if not titled or (len(str(titled[0][1])) < 4 and len(fields) > 1):
        holders = [field for field in fields if has_tiles(field[1])]
        return [field for field in holders if not _is_count(field[1])] or holders or titled
    others = [field for field in fields if field not in titled and not str(field[1]).isdecimal()]
    sizes = {size_of_board(value) for _, value in others} - {0}
    has_untitled = any(not title and size_of_board(value) for title, value in others)
    if len(titled) > 1 or has_untitled or (sizes and size_of_board(titled[0][1]) in {0, *sizes}):
        raise BoardError('two fields hold boards: if one is the goal, title it "goal"')
    return titled


def _is_count(value: Any) -> bool:
    """Whether it is a number, such as of nodes, and not a board that has no separators."""
    return str(value).isdecimal() and not size_of_board(value)


def _name(fields: list[Field], boards: list[Field]) -> str:
    titled = [value for wanted in NAME_TITLES for title, value in fields if title.lower() == wanted]
    keys = [title for title, _ in boards if not words.is_board_title(title)]
    spare = [field[1] for field in fields if isinstance(field[1], str) and field not in boards]
    return str(next(filter(None, [*map(str, titled), *keys, *spare]), "")).removeprefix("'")


def _goal(field: Field, shape: Shape, read: Reader) -> Tiles:
    value = field[1]
    if isinstance(value, str) and (name := words.goal_named(value)):
        return goal_tiles(name, *shape), shape
    if not field[0] and not has_tiles(value):
        raise words.unknown_goal(value)
    goals = read(field, shape)
    if len(goals) != 1:
        names = ", ".join(GOAL_NAMES)
        raise BoardError(f"the goal {str(value)[:20]!r} is not a board, nor one of {names}")
    return goals[0].board
