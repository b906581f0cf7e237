"""A grid, and the tracks that searches leave on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, hypot, log2
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from fifteen._support.display import counted, figure
from fifteen._support.maps import WALL, WATER
from fifteen.draw import palette
from fifteen.draw.picture import MARGIN, PAGE_WIDTH, Picture, canvas, write
from fifteen.errors import OptionError
from fifteen.explaining.faces import end_of_route
from fifteen.explaining.ground import TINTS, ground_colours
from fifteen.grids import Cell, Grid, cost_of
from fifteen.result import Result
from fifteen.solver.algorithms import colour_of, name_on_a_map
from fifteen.trace import Event, Trace

HALO = [withStroke(linewidth=2, foreground=palette.PAPER)]
NUMBERS = ("g", "h", "f", "expansions")
GAP, TALLEST = 22, 420  # points
LARGEST_CELL, ARROW_CELL, DIGIT_CELL, NUMBER_CELL = 34, 9, 13, 19  # the last three: at least


@dataclass(slots=True)
class Track:
    """What a search did at one cell."""

    placed: Event
    expansions: int = 0

    @property
    def is_waiting(self) -> bool:
        return self.placed.kind == "reopen" or not (self.expansions or self.placed.kind == "goal")


def tracks_of(result: Result) -> dict[Cell, Track]:
    """Each cell that a traced search reached. Its expansions are summed over all iterations."""
    tracks: dict[Cell, Track] = {}
    trace = result.trace or Trace()
    for event in trace.events:
        if event.kind not in ("duplicate", "cut off"):
            track = tracks.setdefault(trace.states[event.node], Track(event))
            track.placed = event
            track.expansions += event.kind == "expand"
    return tracks


def grid(
    shown: Grid | Result | Sequence[Result], title: str = "", *, numbers: str | None = None
) -> Picture:
    """A map, or the route of each search on its own copy of it.

    With `trace=True`, a search also shows the cells that it expanded, its frontier, and an arrow
    to each cell's parent. `numbers` puts "g", "h", "f" or "expansions" in place of the arrows.
    """
    panels = list(shown) if isinstance(shown, list | tuple) else [shown]
    results = [panel for panel in panels if isinstance(panel, Result)]
    maps = [panel.problem if isinstance(panel, Result) else panel for panel in panels]
    if not (maps and all(isinstance(each, Grid) for each in maps) and isinstance(title, str)):
        raise OptionError("this draws a Grid, the result of a search on one, or a list of results")
    grids: list[Any] = maps
    rows, cols = (max(each.shape[side] for each in grids) for side in (0, 1))
    per_row = 1 if len(panels) == 1 or cols > 2.5 * rows else 3 if len(panels) == 3 else 2
    room = (PAGE_WIDTH - 2 * MARGIN + GAP) / per_row - GAP
    cell = min(LARGEST_CELL, room / cols, TALLEST / rows)
    _check_numbers(numbers, results, cell)
    captions = [_caption(panel, room) for panel in panels]
    above = max(16 * len(caption.splitlines()) for caption in captions) + 4
    pitch = above + rows * cell + GAP / 2
    height = ceil(len(panels) / per_row) * pitch
    key = _key(grids, results, numbers, cell)
    alt = " ".join([repr(grids[0]).split("\n")[0] + ".", *(f"{c}." for c in captions if c)])
    width = PAGE_WIDTH - 2 * MARGIN
    picture, axes = canvas(
        width, height + 15 * len(key.splitlines()), title, alt.replace("\n", ": ")
    )
    for place, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        middle, top = place % per_row * (room + GAP) + room / 2, place // per_row * pitch
        write(axes, middle, top, caption, 12, va="top")
        painter = _Painter(axes, grids[place], middle, top + above, cell)
        painter.paint(panel if isinstance(panel, Result) else None, numbers)
    write(axes, width / 2, height, key, 11, va="top", color=palette.MUTED)
    return picture


def _check_numbers(numbers: str | None, results: list[Result], cell: float) -> None:
    if numbers is None:
        return
    if numbers not in NUMBERS:
        raise OptionError(f"numbers is one of {', '.join(NUMBERS)}, not {numbers!r}")
    if not results or not all(result.trace for result in results):
        raise OptionError("numbers needs the result of a search that was run with trace=True")
    if cell < NUMBER_CELL:
        raise OptionError("the cells are too small to hold numbers: draw a smaller map, or fewer")


def _caption(panel: Any, room: float) -> str:
    if not isinstance(panel, Result):
        return ""
    moves = "" if panel.length is None else f" in {counted(panel.length, 'move')}"
    lines = name_on_a_map(panel), f"{panel.expanded:,} expanded; {end_of_route(panel)}{moves}"
    return "\n".join(fill(line, int(room / 6.8)) for line in lines)


def _key(grids: list[Grid], results: list[Result], numbers: str | None, cell: float) -> str:
    is_traced, is_large = any(result.trace for result in results), cell >= ARROW_CELL
    is_costly = any(sign.isdecimal() for each in grids for sign in each.signs)
    deepens = any(result.trace and result.trace.bounds for result in results)
    waiting = "generated, but never expanded" if deepens else "frontier"
    parts = {
        "Black: wall.": any(WALL in each.signs for each in grids),
        f"{'Dotted' if is_large else 'Blue'}: water.": any(WATER in each.signs for each in grids),
        f"{'Striped' if is_large else 'Brown'}: costly ground.": is_costly,
        f"Pale: expanded. {'Boxed' if is_large else 'Darker'}: {waiting}.": is_traced,
        "An arrow points to the parent.": is_traced and is_large and not numbers,
        f"Numbers: {numbers}, with k for thousands.": numbers == "expansions",
        f"Numbers: {numbers}.": numbers in ("g", "h", "f"),
    }
    return fill(" ".join(words for words, applies in parts.items() if applies), 108)


class _Painter:
    """Paints one copy of the map, with its top edge centred on a point."""

    def __init__(self, axes: Axes, grid: Grid, middle: float, top: float, cell: float) -> None:
        self.axes, self.grid, self.cell = axes, grid, cell
        self.left, self.top = middle - grid.shape[1] * cell / 2, top

    def centre(self, cell: Cell) -> tuple[float, float]:
        return self.left + (cell[1] + 0.5) * self.cell, self.top + (cell[0] + 0.5) * self.cell

    def paint(self, result: Result | None, numbers: str | None) -> None:
        tracks = tracks_of(result) if result else {}
        colour = colour_of(result) if result else palette.INK
        route = list(result.states()) if result else []
        self._ground(tracks, colour)
        if self.cell >= ARROW_CELL:
            self._borders(tracks)
        if numbers:
            self._numbers(tracks, numbers)
        elif result and result.trace and self.cell >= ARROW_CELL:
            self._arrows(tracks, result.trace.states, set(route))
        elif self.cell >= DIGIT_CELL:
            for cell, cost in self._costly().items():
                size = self.cell * min(0.5, 1.4 / len(str(cost)))
                write(self.axes, *self.centre(cell), cost, size, path_effects=HALO)
        if route:
            self._route(route, colour, is_under_text=bool(numbers))
        for letter, end, marker in ("S", self.grid.start, "o"), ("G", self.grid.goal, "s"):
            size = max(13, 0.72 * self.cell)
            style: dict[str, Any] = {"mfc": palette.MARKED, "mec": palette.INK, "zorder": 7}
            self.axes.plot(*self.centre(end), marker, markersize=size, **style)
            write(self.axes, *self.centre(end), letter, 0.7 * size, weight="bold", zorder=8)

    def _ground(self, tracks: dict[Cell, Track], colour: str) -> None:
        shades = {sign: to_rgb(shade) for sign, shade in ground_colours(self.grid).items()}
        pixels = np.array([[shades[sign] for sign in row] for row in self.grid.rows])
        tint = np.zeros((*self.grid.shape, 1))
        for cell, track in tracks.items():
            visited = TINTS["expanded"] + TINTS["doubled"] * log2(track.expansions or 1)
            tint[cell] = TINTS["frontier"] if track.is_waiting else visited
        height, width = (side * self.cell for side in self.grid.shape)
        edges = self.left, self.left + width, self.top + height, self.top
        pixels = pixels * (1 - tint) + tint * to_rgb(colour)
        smoothing = "nearest" if self.cell >= 1 else "antialiased"  # or thin walls would vanish
        self.axes.imshow(pixels, extent=edges, aspect="auto", interpolation=smoothing)
        frame = Rectangle((self.left, self.top), width, height, fill=False, ec=palette.MUTED)
        self.axes.add_artist(frame)

    def _borders(self, tracks: dict[Cell, Track]) -> None:
        waiting = [cell for cell, track in tracks.items() if track.is_waiting]
        self._squares(list(np.ndindex(self.grid.shape)), 1, edgecolor=(palette.INK, 0.1), lw=0.5)
        self._squares(list(self._costly()), 1, edgecolor=(palette.TRAY, 0.5), lw=0, hatch="////")
        water = [(r, c) for r, c in np.ndindex(self.grid.shape) if self.grid.rows[r][c] == WATER]
        self._squares(water, 1, edgecolor=(palette.INK, 0.4), lw=0, hatch="..")
        self._squares(waiting, 0.86, edgecolor=palette.INK, lw=0.9)

    def _squares(self, cells: list[Any], share: float, **style: Any) -> None:
        side = share * self.cell
        corners = [(x - side / 2, y - side / 2) for x, y in map(self.centre, cells)]
        squares = [Rectangle(corner, side, side) for corner in corners]
        self.axes.add_collection(PatchCollection(squares, facecolor="none", **style))

    def _costly(self) -> dict[Cell, int]:
        costs = {(r, c): cost_of(self.grid.rows[r][c]) for r, c in np.ndindex(self.grid.shape)}
        return {cell: cost for cell, cost in costs.items() if cost > 1}

    def _numbers(self, tracks: dict[Cell, Track], numbers: str) -> None:
        for cell, track in tracks.items():
            g, h = track.placed.g, track.placed.h
            value = {"g": g, "h": h, "f": g + h}.get(numbers, track.expansions)
            text = figure(value, 3) if value < 1000 else f"{figure(value / 1000, 2)}k"
            size = self.cell * min(0.42, 1.4 / len(text))
            write(self.axes, *self.centre(cell), text, size, path_effects=HALO)

    def _arrows(self, tracks: dict[Cell, Track], states: list[Cell], route: set[Cell]) -> None:
        arrows = []
        for cell, track in tracks.items():
            if track.placed.parent is not None and cell not in route:
                row, column = states[track.placed.parent]
                right, down = column - cell[1], row - cell[0]
                scale = 0.62 * self.cell / (hypot(right, down) or 1)
                arrows.append((*self.centre(cell), scale * right, scale * down))
        style: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1, "units": "x"}
        style |= {"width": self.cell / 16, "headwidth": 5, "pivot": "middle", "alpha": 0.75}
        if arrows:
            self.axes.quiver(*np.transpose(arrows), color=palette.INK, **style)

    def _route(self, cells: list[Cell], colour: str, is_under_text: bool) -> None:
        across, down = np.transpose([self.centre(cell) for cell in cells])
        width = 0.8 * self.cell if is_under_text else max(1.8, self.cell / 6)
        self.axes.plot(across, down, color=colour, lw=width, zorder=4)
        if is_under_text:  # a white band between two lines
            self.axes.plot(across, down, color=palette.PAPER, lw=width - 4, zorder=5)
