"""What the words beside a board say about its goal and its shape."""

import re
from functools import lru_cache
from typing import Any

from fifteen._support.shapes import GOAL_NAMES, Shape, checked_shape
from fifteen.errors import BoardError

#: A label with one of these is about the goal. The second kind may also be a board's name.
GOAL_WORDS = {"goal", "goals", "target", "targets", "ziel", "zielzustand", "objectif", "objetivo"}
GOAL_WORDS |= {"obiettivo", "doel", "цель", "目标", "目標"}
END_WORDS = {"final", "end", "solved", "finish", "destination", "dest", "desired", "cible", "cel"}
BOARD_WORDS = {"tiles", "board", "boards", "puzzle", "puzzles", "start", "state", "initial", "grid"}
FILLERS = {"state", "board", "tiles", "grid", "position", "configuration", "config", "layout"}
FILLERS |= {"arrangement", "matrix", "puzzle", "name", "the", "my", "our", "is", "int", "const"}
PREPOSITIONS = {"from", "to", "near", "for", "towards", "at", "off", "vom", "zum"}
SHAPE_WORDS = {"shape", "size", "dimensions", "dimension", "dims", "dim"}
AXES = dict.fromkeys(["rows", "nrows", "height", "zeilen"], 0)
AXES |= dict.fromkeys(["cols", "ncols", "columns", "width", "spalten"], 1)
SHAPE = re.compile(r"(?<![\w.])(\d{1,3})(?: ?[x×Xх] ?| by )(\d{1,3})(?!\w)")
AXIS = "|".join(AXES)
SIDE = re.compile(rf"\b({AXIS}) ?[:= ] ?(\d{{1,3}})\b|\b(\d{{1,3}}) ({AXIS})\b", re.IGNORECASE)
GOAL_NAME = re.compile("|".join(name.replace("-", "[-_ ]?") for name in GOAL_NAMES), re.IGNORECASE)
GOAL_KEY = re.compile(rf"\b(?:{'|'.join(GOAL_WORDS)})\W*\w* *[:=]", re.IGNORECASE)
TELLING = GOAL_WORDS | END_WORDS | {*AXES} | {"blank", "blankfirst", "blanklast", "snail"}
#: Rows and columns, as far as they are known.
Sides = tuple[int | None, int | None]
UNKNOWN: Sides = None, None


@lru_cache(maxsize=1024)
def words_of(label: str) -> tuple[str, ...]:
    """The words of a label or a key in lower case, however they are joined."""
    return tuple(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower()))


def is_only_a_name(text: str) -> bool:
    """Whether it has no word of a goal or a shape. Most names have none, and are quickly told."""
    return TELLING.isdisjoint(words_of(text.rstrip("0123456789:"))) and not SHAPE.search(text)


def is_goal_label(label: str) -> bool:
    """Whether it says "goal", perhaps with a goal's name, and nothing else that matters."""
    telling = set(words_of(GOAL_NAME.sub(" ", label))) - FILLERS
    return bool(telling) and telling <= GOAL_WORDS | END_WORDS


def heads_a_goal(label: str) -> bool:
    """Whether the board after it is a goal. "Goal (snail):" says so, and "Goal: snail" does not."""
    return is_goal_label(label) and (label.endswith((":", "=")) or not goal_named(label))


def is_statement(comment: str) -> bool:
    """Whether a comment gives a goal or a shape, as "# the goal is to sort them" does not."""
    others = set(words_of(comment)) - FILLERS - GOAL_WORDS
    gives_goal = mentions_goal(comment) and (len(others) < 2 or GOAL_KEY.search(comment))
    names_goal = GOAL_NAME.search(comment) and (goal_named(comment) or is_prose(comment))
    return bool(gives_goal or names_goal or any(sides_stated(comment)))


def is_board_title(title: str) -> bool:
    """Whether it says "board" or "start", and nothing else that matters."""
    words = set(words_of(title))
    return bool(words & BOARD_WORDS) and words <= BOARD_WORDS | FILLERS - {"name"}


def mentions_goal(text: str) -> bool:
    """Whether it speaks of a goal, other than as in "two moves from the goal"."""
    telling = (word for word in words_of(text) if word in GOAL_WORDS or word in PREPOSITIONS)
    return next(telling, "") in GOAL_WORDS


def is_prose(text: str) -> bool:
    """Whether it is a whole sentence or more, such as we print below a board."""
    return text.endswith(".") and len(words_of(text)) > 8


def goal_named(text: str) -> str | None:
    """The goal that is named in a text such as "blank first" or "Boards for the snail goal"."""
    found = GOAL_NAME.findall(text)
    rest = set(words_of(GOAL_NAME.sub(" ", text)))
    is_a_name = not rest & (GOAL_WORDS | END_WORDS) and (rest or text.endswith(":"))
    if len(found) != 1 or is_a_name or is_prose(text):
        return None
    letters = "".join(words_of(found[0]))
    return next(name for name in GOAL_NAMES if name.replace("-", "") == letters)


def unknown_goal(text: str) -> BoardError:
    """The error for what looks like a goal, and cannot be read as one."""
    return BoardError(
        f"{text.strip()[:40]!r} looks like a goal, but a goal is one of {', '.join(GOAL_NAMES)}, "
        'or a board that is labelled just "goal"'
    )


def sides_stated(text: str) -> Sides:
    """The shape in a text, as "2x3" or as "rows: 2"."""
    shapes = {(int(rows), int(cols)) for rows, cols in SHAPE.findall(text)}
    sides: Sides = shapes.pop() if len(shapes) == 1 else UNKNOWN
    for word, number, number_first, word_last in SIDE.findall(text):
        sides = with_side(sides, word or word_last, int(number or number_first))
    return sides


def with_side(sides: Sides, axis: str, length: int) -> Sides:
    """The sides, with the one that a word such as "width" names."""
    return (sides[0], length) if AXES[axis.lower()] else (length, sides[1])


def read_shape(shape: Any) -> Shape:
    """A shape from text such as "3x4", or from a pair."""
    if not isinstance(shape, str):
        return checked_shape(shape)
    if not (match := re.fullmatch(r"\W*(\d{1,9})(?:\W+| ?[xXх] ?| by )(\d{1,9})\W*", shape)):
        raise BoardError(f"a shape is rows x columns, such as 3x3, not {shape[:40]!r}")
    return checked_shape(map(int, match.groups()))
