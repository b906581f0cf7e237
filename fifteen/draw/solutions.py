"""A solution as a strip of states."""

from itertools import islice, pairwise
from math import ceil

from matplotlib.patches import Rectangle

from fifteen._support.display import figure
from fifteen.board import Board
from fifteen.draw import palette, terrain
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, canvas, write
from fifteen.draw.tiles import CAPTION_SIZE, boards, paint_text, text_size
from fifteen.errors import OptionError
from fifteen.explaining.faces import face_of
from fifteen.grids import Grid
from fifteen.result import Result

MOST_IN_A_STRIP = 40
GAP = 22  # points between two states, with room for an arrow


def check_solved(result: Result) -> None:
    """Refuse what has no solution to draw."""
    if not isinstance(result, Result):
        raise OptionError("this draws the result of a search, such as astar(puzzle)")
    if result.moves is None:
        raise OptionError(f"there is no solution to draw. {result.reason}")


def solution(result: Result, title: str | None = None, per_row: int | None = None) -> Picture:
    """Each state from the start to the goal, or the route on a grid.

    On a board, the tile that has moved is picked out.
    """
    check_solved(result)
    if isinstance(result.problem, Grid):
        return terrain.grid(result, title or "")
    states = list(islice(result.states(), MOST_IN_A_STRIP))
    if title is None:
        title = f"{result.label} reaches the goal in {result.size}"
    if len(states) <= (result.length or 0):
        title += f" (only the first {len(states) - 1} are shown)"
    faces = [face_of(result.problem, state) for state in states]
    captions = _captions(result, states)
    shown = [face for face in faces if isinstance(face, Board)]
    if len(shown) < len(faces):
        return _text_strip([str(face) for face in faces], captions, title, per_row)
    moved = [(), *((after[before.blank],) for before, after in pairwise(shown))]
    return boards(shown, captions, title, marked=moved, per_row=per_row)


def _captions(result: Result, states: list[object]) -> list[str]:
    captions = ["start"]
    for number, (move, state) in enumerate(zip(result.moves or (), states[1:], strict=False), 1):
        # On a graph, a move is named after the node that it leads to.
        caption = f"move {number}" if move == state else f"{number}: {move}"
        if any(cost != 1 for _, _, cost in result.steps):
            caption += f"\ncosts {figure(result.steps[number - 1][2])}"
        captions.append(caption)
    return captions


def _text_strip(texts: list[str], captions: list[str], title: str, per_row: int | None) -> Picture:
    width, height = (max(side) for side in zip(*map(text_size, texts), strict=True))
    caption_lines = [caption.split("\n") for caption in captions]
    longest = max(len(line) for lines in caption_lines for line in lines)
    width = max(width, longest * 0.58 * CAPTION_SIZE - GAP / 2)
    fit = max(1, int((PAGE_WIDTH - 2 * MARGIN + GAP) // (width + GAP)))
    per_row = min(len(texts), per_row or ceil(len(texts) / ceil(len(texts) / fit)))
    pitch = height + 15 * max(map(len, caption_lines)) + GAP
    size = per_row * (width + GAP) - GAP, ceil(len(texts) / per_row) * pitch - GAP + 6
    picture, axes = canvas(*size, title, " → ".join(texts).replace("\n", "/"))
    for place, (text, caption) in enumerate(zip(texts, captions, strict=True)):
        x, y = place % per_row * (width + GAP), place // per_row * pitch
        fill = palette.MARKED if place == 0 else palette.TILE
        axes.add_artist(Rectangle((x, y), width, height, fc=fill, ec=palette.TRAY, lw=1.5))
        paint_text(axes, text, x + width / 2, y)
        write(axes, x + width / 2, y + height + 6, caption, CAPTION_SIZE, va="top")
        if place % per_row:
            write(axes, x - GAP / 2, y + height / 2, "→", 14)
    return picture
