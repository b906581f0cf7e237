"""A path that released notebooks import from."""

from fifteen.search import astar, bfs, explore, greedy, uniform_cost

__all__ = ["astar", "bfs", "explore", "greedy", "uniform_cost"]
