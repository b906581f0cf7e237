"""Problems as users bring them."""

import networkx as nx

from fifteen import Puzzle

#: The road distances of Russell and Norvig's map of Romania, in kilometres.
ROADS = """
Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120,
Craiova Rimnicu_Vilcea 146, Craiova Pitesti 138, Sibiu Fagaras 99, Sibiu Rimnicu_Vilcea 80,
Rimnicu_Vilcea Pitesti 97, Fagaras Bucharest 211, Pitesti Bucharest 101, Bucharest Giurgiu 90,
Bucharest Urziceni 85, Urziceni Hirsova 98, Hirsova Eforie 86, Urziceni Vaslui 142, Vaslui Iasi 92,
Iasi Neamt 87
"""


def romania(attribute="weight"):
    graph = nx.Graph()
    for a, b, length in map(str.split, ROADS.split(",")):
        graph.add_edge(a.replace("_", " "), b.replace("_", " "), **{attribute: int(length)})
    return graph


class Table:
    """A problem written out as each state's successors."""

    def __init__(self, start, goal, **successors):
        self.start, self.goal, self.table = start, goal, successors

    def successors(self, state):
        return self.table.get(state, [])


class Jugs:
    """Two litres in the first of two jugs, which hold four and three."""

    start, sizes = (0, 0), (4, 3)

    def is_goal(self, state):
        return state[0] == 2

    def successors(self, state):
        a, b = state
        right, left = min(a, 3 - b), min(b, 4 - a)
        after = {
            "fill 4": (4, b),
            "fill 3": (a, 3),
            "empty 4": (0, b),
            "empty 3": (a, 0),
            "pour right": (a - right, b + right),
            "pour left": (a + left, b - left),
        }
        yield from ((move, new, 1) for move, new in after.items() if new != state)

    def draw_state(self, state):
        return "\n".join(
            "#" * full + "." * (size - full) for full, size in zip(state, self.sizes, strict=True)
        )


class PricedTiles(Puzzle):
    """A move costs the number of the tile that slides, times `price`."""

    price = 1

    def successors(self, board):
        return [(m, after, self.price * after[board.blank]) for m, after, _ in board.successors()]
