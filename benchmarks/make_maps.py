"""Write the maps and the scenarios of the shipped experiment `maps`, in Moving AI's formats.

The optimal costs come from networkx, and so are a check on our searches.
"""

from itertools import product
from math import hypot
from random import Random

import networkx as nx

from fifteen.experiments.spec import SHIPPED_FOLDER

SIDE, ROOM = 64, 9
BUCKETS, IN_EACH, BUCKET_WIDTH = range(2, 20, 2), 5, 4  # Moving AI's buckets are as wide
CELLS = list(product(range(SIDE), repeat=2))


def rooms(dice):
    """Square rooms, with one door in most of their walls."""
    walls = {(row, column) for row, column in CELLS if row % ROOM == 0 or column % ROOM == 0}
    for line, first in product(range(ROOM, SIDE - 1, ROOM), range(0, SIDE - 1, ROOM)):
        for is_across in True, False:
            if dice.random() < 0.8:
                door = first + dice.randrange(1, ROOM)
                walls.remove((line, door) if is_across else (door, line))
    return walls


def forest(dice):
    """Single trees on a quarter of the ground."""
    return {cell for cell in CELLS if dice.random() < 0.25}


def steps(walls):
    """A diagonal step may not cut a corner."""
    ground, network = set(CELLS) - walls, nx.Graph()
    for (row, column), (down, right) in product(CELLS, [(0, 1), (1, -1), (1, 0), (1, 1)]):
        if set(product([row, row + down], [column, column + right])) <= ground:
            network.add_edge((row, column), (row + down, column + right), weight=hypot(down, right))
    return network


def scenarios(name, walls, dice):
    network = steps(walls)
    for bucket in BUCKETS:
        found = 0
        while found < IN_EACH:
            start = dice.choice(sorted(network))
            costs = nx.single_source_dijkstra_path_length(network, start)
            if goals := sorted(cell for cell in costs if costs[cell] // BUCKET_WIDTH == bucket):
                goal, found = dice.choice(goals), found + 1
                fields = [bucket, name, SIDE, SIDE, *start[::-1], *goal[::-1], f"{costs[goal]:.8f}"]
                yield "\t".join(map(str, fields))


def files():
    """The lines of each file, by its name."""
    made = {}
    for make in rooms, forest:
        name, dice = f"{make.__name__}.map", Random(1)
        walls = make(dice)
        rows = ["".join(".@"[(r, c) in walls] for c in range(SIDE)) for r in range(SIDE)]
        made[name] = ["type octile", f"height {SIDE}", f"width {SIDE}", "map", *rows]
        made[f"{name}.scen"] = ["version 1", *scenarios(name, walls, dice)]
    return made


if __name__ == "__main__":
    for name, lines in files().items():
        (SHIPPED_FOLDER / name).write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
