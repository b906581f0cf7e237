"""What the words beside a board say about its goal and its shape."""

import re
from functools import lru_cache
from typing import Any

from fifteen._support.shapes import GOAL_NAMES, Shape, checked_shape
from fifteen.errors import BoardError

#: A label with one of these is about the goal. The second kind counts only with nothing beside it.
GOAL_WORDS = {"goal", "goals", "target", "targets", "ziel", "zielzustand", "objectif", "objetivo"}
GOAL_WORDS |= {"obiettivo", "doel", "цель", "目标", "目標"}
END_WORDS = {"final", "end", "solved", "finish", "destination", "desired", "cible", "cel"}
BOARD_WORDS = {"tiles", "board", "boards", "puzzle", "puzzles", "start", "state", "initial", "grid"}
FILLERS = {"state", "board", "tiles", "grid", "position", "configuration", "config", "layout"}
FILLERS |= {"arrangement", "matrix", "puzzle", "name", "the", "my", "our", "is", "int", "const"}
PREPOSITIONS = {"from", "to", "near", "for", "towards", "at", "off", "vom", "zum"}
NAME_WORDS = ("name", "id", "title", "label")
SHAPE_WORDS = {"shape", "size", "dimensions", "dimension", "dims", "dim"}
AXES = {
    "zeilen": 0,
    "spalten": 1,
    "rows": 0,
    "nrows": 0,
    "height": 0,
    "cols": 1,
    "ncols": 1,
    "columns": 1,
    "width": 1,
}
SHAPE = re.compile(r"(?<![\w.])(\d{1,3})(?: ?[x×Xх] ?| by )(\d{1,3})(?![\w])")
SIDE = re.compile(
    rf"\b({'|'.join(AXES)}) ?[:= ] ?(\d{{1,3}})\b|\b(\d{{1,3}}) (rows|cols|columns)\b"
)
GOAL_NAME = re.compile("|".join(name.replace("-", "[-_ ]?") for name in GOAL_NAMES), re.IGNORECASE)
#: Rows and columns, as far as they are known.
Sides = tuple[int | None, int | None]


@lru_cache(maxsize=1024)
def words_of(label: str) -> tuple[str, ...]:
    """The words of a label or a key in lower case, however they are joined."""
    return tuple(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:500]).lower()))


@lru_cache(maxsize=1024)
def is_goal_label(label: str) -> bool:
    """Whether it says "goal", and nothing else that matters."""
    telling = set(words_of(GOAL_NAME.sub(" ", label))) - FILLERS
    if GOAL_NAME.search(label) and BOARD_WORDS.intersection(words_of(label)[:1]):
        return False  # Puzzle 2 (goal: snail)
    are_columns = re.search(r"\w ?[,;|\t] ?\w", label)
    return bool(telling) and telling <= GOAL_WORDS | END_WORDS and not are_columns


def is_board_title(title: str) -> bool:
    """Whether it says "board" or "start", and nothing else that matters."""
    words = set(words_of(title))
    return bool(words & BOARD_WORDS) and words <= BOARD_WORDS | FILLERS - {"name"}


def mentions_goal(label: str) -> bool:
    """Whether it speaks of a goal, other than as in "two moves from the goal"."""
    for word in words_of(label):
        if word in GOAL_WORDS or word in PREPOSITIONS:
            return word in GOAL_WORDS
    return False


def shape_words(title: str) -> set[str]:
    """The words of a title that is about a board's shape, as "beam_width" is not."""
    telling = set(words_of(title)) - FILLERS - {"n", "num", "number", "of"}
    return telling if telling <= {*AXES, *SHAPE_WORDS} else set()


def goal_named(text: str) -> str | None:
    """The goal that is named in a text such as "blank first" or "Boards for the snail goal"."""
    found = GOAL_NAME.findall(text)
    if len(found) != 1:
        return None
    rest = GOAL_NAME.sub(" ", text)
    if words_of(rest) and not is_goal_label(rest) and not GOAL_WORDS.intersection(words_of(rest)):
        return None
    letters = "".join(words_of(found[0]))
    return next(name for name in GOAL_NAMES if name.replace("-", "") == letters)


def unknown_goal(text: str) -> BoardError:
    """The error for what looks like a goal, and cannot be read as one."""
    return BoardError(
        f"{text[:40]!r} looks like a goal, but a goal is one of {', '.join(GOAL_NAMES)}, "
        'or a board that is labelled just "goal"'
    )


def shapes_stated(text: str, before: Sides = (None, None)) -> list[Sides]:
    """Each shape in a text, as "2x3" or as "rows: 2". One side may have come on a line `before`."""
    found: list[Sides] = [(int(rows), int(cols)) for rows, cols in SHAPE.findall(text)]
    if stated := SIDE.findall(text.lower()):
        sides: list[int | None] = list(before) if None in before else [None, None]
        for word, number, number_first, word_last in stated:
            sides[AXES[word or word_last]] = int(number or number_first)
        found.append((sides[0], sides[1]))
    return found


def completed(sides: Sides, cells: int) -> Shape | None:
    """The shape with these sides and so many cells, if there is one."""
    rows, cols = sides
    rows, cols = rows or cells // (cols or 1), cols or cells // (rows or 1)
    return (rows, cols) if rows * cols == cells and min(rows, cols) > 1 else None


def read_shape(shape: Any) -> Shape:
    """A shape from text such as "3x4", or from a pair."""
    if not isinstance(shape, str):
        return checked_shape(shape)
    if not (match := re.fullmatch(r"\W*(\d{1,9})(?:\W+| ?[xX] ?)(\d{1,9})\W*", shape)):
        raise BoardError(f"a shape is rows x columns, such as 3x3, not {shape[:40]!r}")
    return checked_shape(map(int, match.groups()))
