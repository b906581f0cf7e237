"""Pictures of boards, search trees and results.

Each drawing function returns a `Picture`: a matplotlib figure that shows itself, with its alt
text, when it ends a notebook cell. `picture.save("tree.svg")` writes it as SVG, PNG or PDF.
"""

from fifteen.draw.animations import Animation, animation
from fifteen.draw.charts import bars, by_distance, histogram, lines, scatter
from fifteen.draw.contours import contours
from fifteen.draw.estimates import heuristic
from fifteen.draw.games import chains, game_tree, number_tree, positions
from fifteen.draw.links import parent_links
from fifteen.draw.maps import graph
from fifteen.draw.picture import Picture
from fifteen.draw.proofs import inversions, ways_round
from fifteen.draw.solutions import solution
from fifteen.draw.source_code import source
from fifteen.draw.spaces import state_space
from fifteen.draw.terrain import grid
from fifteen.draw.tiles import board, boards
from fifteen.draw.traces import open_closed, result_table, search_tree, trace_table
from fifteen.draw.trees import reparenting, tree

__all__ = [
    "Animation",
    "Picture",
    "animation",
    "bars",
    "board",
    "boards",
    "by_distance",
    "chains",
    "contours",
    "game_tree",
    "graph",
    "grid",
    "heuristic",
    "histogram",
    "inversions",
    "lines",
    "number_tree",
    "open_closed",
    "parent_links",
    "positions",
    "reparenting",
    "result_table",
    "scatter",
    "search_tree",
    "solution",
    "source",
    "state_space",
    "trace_table",
    "tree",
    "ways_round",
]
