"""Three programs that call themselves A*, for chapter 05b. Each is wrong in one usual way."""

from heapq import heappop, heappush
from math import inf
from typing import Any


def astar_one(problem: Any, h: Any) -> Any:
    frontier: Any = [(h(problem.start, problem.goal), 0, [], problem.start)]
    done = set()
    while frontier:
        _, g, moves, state = heappop(frontier)
        if state == problem.goal:
            return moves
        if state in done:
            continue
        done.add(state)
        for move, child, cost in problem.successors(state):
            f = g + cost + h(child, problem.goal)
            heappush(frontier, (f, g + cost, [*moves, move], child))
    return None


def astar_two(problem: Any, h: Any) -> Any:
    if problem.start == problem.goal:
        return []
    frontier: Any = [(h(problem.start, problem.goal), [], problem.start)]
    g = {problem.start: 0}
    while frontier:
        _, moves, state = heappop(frontier)
        for move, child, cost in problem.successors(state):
            if child == problem.goal:
                return [*moves, move]
            if g[state] + cost < g.get(child, inf):
                g[child] = g[state] + cost
                heappush(frontier, (g[child] + h(child, problem.goal), [*moves, move], child))
    return None


def astar_three(problem: Any, h: Any) -> Any:
    frontier = [(h(problem.start, problem.goal), problem.start)]
    g = {problem.start: 0}
    route: Any = {problem.start: []}
    while frontier:
        _, state = heappop(frontier)
        if state == problem.goal:
            return route[state]
        for move, child, cost in problem.successors(state):
            if child not in g:
                heappush(frontier, (g[state] + cost + h(child, problem.goal), child))
            if g[state] + cost < g.get(child, inf):
                g[child], route[child] = g[state] + cost, [*route[state], move]
    return None
