"""A solution as an animated GIF."""

from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from itertools import islice
from os import PathLike
from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

from fifteen._support.files import to_save, write_whole
from fifteen.board import Board
from fifteen.draw import palette
from fifteen.draw.solutions import check_solved
from fifteen.errors import OptionError, ProblemError
from fifteen.result import Result

MOST_MOVES, LARGEST_SIDE = 600, 12
SIZE, FOOTER = 320, 36  # pixels


@dataclass(frozen=True)
class Animation:
    """A GIF that plays when it ends a notebook cell."""

    gif: bytes = field(repr=False)
    alt: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write the animation to a file whose name ends in .gif."""
        write_whole(to_save(path, ".gif"), self.gif)

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{b64encode(self.gif).decode()}"
        return f'<img src="{source}" alt="{escape(self.alt)}">'


def animation(result: Result, seconds_per_move: float = 0.5) -> Animation:
    """The tiles sliding from the start to the goal, again and again."""
    check_solved(result)
    puzzle, moves = result.problem, result.moves or ""
    if not isinstance(puzzle.start, Board):
        raise OptionError(f"an animation takes a Puzzle(board), not a {type(puzzle).__name__}")
    if len(moves) > MOST_MOVES or max(puzzle.start.shape) > LARGEST_SIDE:
        raise OptionError(
            f"an animation takes up to {MOST_MOVES} moves on a side of up to {LARGEST_SIDE}; "
            f"this solution has {len(moves):,} on {puzzle.start.rows}x{puzzle.start.cols}"
        )
    if not 0.1 <= seconds_per_move <= 60:
        raise OptionError(f"seconds_per_move must be from 0.1 to 60, not {seconds_per_move}")
    slices = 4 if len(moves) <= 100 else 1
    board = puzzle.start
    frames, times = [_frame(board, board.blank, 0, "start")], [1200]
    for number, after in enumerate(islice(result.states(), 1, None), 1):
        if all(after != slid for _, slid, _ in board.successors()):
            raise ProblemError(
                f"an animation shows only the usual moves, and move {number} is none"
            )
        cell, caption = after.blank, f"move {number} of {len(moves)}: {moves[number - 1]}"
        frames += [_frame(board, cell, (part + 1) / slices, caption) for part in range(slices)]
        times += [20] * (slices - 1) + [round(1000 * seconds_per_move) - 20 * (slices - 1)]
        board = after
    times[-1] = 2000
    buffer = BytesIO()
    frames[0].save(buffer, "gif", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return Animation(buffer.getvalue(), f"The board {puzzle.start} solved in {len(moves)} moves")


def _frame(board: Board, sliding: int, progress: float, caption: str) -> Image.Image:
    """The board with the tile in the cell `sliding` part of the way into the blank."""
    side = SIZE // max(board.shape)
    width, height = side * board.cols + 8, side * board.rows + 8
    image = Image.new("RGB", (max(width, 220), height + FOOTER), palette.PAPER)
    pen, left = ImageDraw.Draw(image), (image.width - width) // 2
    typeface = Path(get_data_path()) / "fonts" / "ttf" / "DejaVuSans-Bold.ttf"
    font = ImageFont.truetype(typeface, side * (0.45 if len(board) <= 100 else 0.36))
    pen.rectangle((left, 0, left + width - 1, height - 1), palette.TRAY)
    blank_row, blank_col = divmod(board.blank, board.cols)
    for cell, tile in enumerate(board):
        if tile:
            (row, col), share = divmod(cell, board.cols), progress * (cell == sliding)
            x = left + 4 + side * (col + share * (blank_col - col))
            y = 4 + side * (row + share * (blank_row - row))
            fill = palette.MARKED if cell == sliding else palette.TILE
            pen.rounded_rectangle((x + 2, y + 2, x + side - 3, y + side - 3), side // 10, fill)
            pen.text((x + side / 2, y + side / 2), str(tile), palette.INK, font, anchor="mm")
    small = font.font_variant(size=16)
    pen.text((image.width / 2, height + FOOTER / 2), caption, palette.INK, small, anchor="mm")
    return image.quantize(32, dither=Image.Dither.NONE)
