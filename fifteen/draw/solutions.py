"""A solution as a strip of states."""

from itertools import islice, pairwise

from matplotlib.patches import Rectangle

from fifteen._support.display import figure
from fifteen.board import Board
from fifteen.draw import palette, terrain
from fifteen.draw.picture import Picture, write
from fifteen.draw.tiles import boards, in_a_row, largest_face, paint_face, strip
from fifteen.errors import OptionError
from fifteen.explaining.faces import face_of
from fifteen.grids import Grid
from fifteen.result import Result

MOST_IN_A_STRIP = 40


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
    size = width, height = largest_face(texts, 0)
    per_row = in_a_row(len(texts), width, captions, per_row)
    alt = " → ".join(texts).replace("\n", "/")
    picture, axes, places = strip(len(texts), size, captions, per_row, title, alt)
    for place, (x, y) in enumerate(places):
        fill = palette.MARKED if place == 0 else palette.TILE
        axes.add_artist(Rectangle((x - width / 2, y), *size, fc=fill, ec=palette.TRAY, lw=1.5))
        paint_face(axes, texts[place], x, y, 0)
        if place % per_row:
            write(axes, (places[place - 1][0] + x) / 2, y + height / 2, "→", 14)
    return picture
