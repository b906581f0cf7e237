"""The colours of a map, for its picture and its view alike."""

from fifteen._support.maps import OPEN, WALL, WATER
from fifteen.grids import Grid, cost_of

#: How much of the search's colour covers the ground. Each doubling of the expansions adds a little.
TINTS = {"expanded": 0.24, "doubled": 0.03, "frontier": 0.62}


def ground_colours(grid: Grid) -> dict[str, str]:
    """For each kind of ground that the map has or can be given. The dearer, the darker, up to 9."""
    colours = {}
    for sign in sorted({*grid.signs, *"23456789"}):
        cost = min(cost_of(sign), 9)
        colours[sign] = f"#{245 - 7 * cost:x}{226 - 11 * cost:x}{190 - 14 * cost:x}"
    return colours | {OPEN: "#ffffff", WALL: "#37474f", WATER: "#a9d3f0"}
