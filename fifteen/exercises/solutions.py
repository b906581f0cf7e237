"""A worked solution for each exercise, under the name that its chapter gives it.

Each imports what it needs by itself, so that it runs when it is pasted into a cell.
"""

from typing import Any


def my_successors(tiles: Any, width: int) -> Any:
    blank = tiles.index(0)
    row, col = divmod(blank, width)
    found = []
    for move, r, c in (
        ("U", row - 1, col),
        ("L", row, col - 1),
        ("R", row, col + 1),
        ("D", row + 1, col),
    ):
        if 0 <= r < len(tiles) // width and 0 <= c < width:
            after = list(tiles)
            after[blank], after[r * width + c] = after[r * width + c], 0
            found.append((move, tuple(after)))
    return found


def my_distinct(boards: Any) -> int:
    return len(set(boards))  # a set uses the hash to look, and equality to decide


def my_edges() -> int:
    moves_from_each_cell = 4 * 2 + 2 * 3  # four corners, and two middles of a side
    boards_for_each_cell = 720 // 6
    return moves_from_each_cell * boards_for_each_cell // 2  # an edge has two ends


def my_links() -> int:
    from fifteen.frontier import Node

    last = Node("root")
    for _ in range(99):
        last = Node("state", parent=last)
    child = Node("state", parent=last)
    return len(set(child.path()) - set(last.path()))


def my_inversions(board: Any) -> int:
    tiles = [tile for tile in board if tile]
    return sum(later < tile for place, tile in enumerate(tiles) for later in tiles[place:])


def my_solvable(board: Any, goal: Any) -> bool:
    from fifteen import inversions

    def parity(each: Any) -> int:
        k: int = each.blank // each.cols + 1
        return (inversions(each) + (k if each.cols % 2 == 0 else 0)) % 2

    return parity(board) == parity(goal)


def my_parity_sum() -> int:
    pairs = [(8, 7), (12, 10), (12, 11), (13, 11), (15, 11), (15, 14)]
    return len(pairs) + 3  # the blank is in row 3. The sum is odd, so there is no solution


def my_bfs(problem: Any) -> Any:
    from collections import deque

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    frontier = deque([Node(problem.start)])
    reached = {problem.start}
    while frontier:
        node = frontier.popleft()
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]  # the root has no move
        for move, state, _ in problem.successors(node.state):
            if state not in reached:
                reached.add(state)
                frontier.append(Node(state, node, move))
    return None


def my_layer() -> int:
    from fifteen import goal_board

    current = seen = {goal_board((4, 4))}
    for _ in range(3):
        current = {after for board in current for _, after, _ in board.successors()} - seen
        seen = seen | current
    return len(current)


def my_farthest() -> int:
    from fifteen import distance_table

    return max(distance_table((2, 4)).values())


def my_misplaced(board: Any, goal: Any) -> int:
    return sum(tile != 0 and tile != goal[cell] for cell, tile in enumerate(board))


def my_greedy(problem: Any, h: Any) -> Any:
    from heapq import heappop, heappush
    from itertools import count

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test
    arrivals = count()  # settles every tie, so that the heap never compares two nodes
    frontier = [(h(problem.start, goal), next(arrivals), Node(problem.start))]
    reached = {problem.start}
    while frontier:
        _, _, node = heappop(frontier)
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]
        for move, state, _ in problem.successors(node.state):
            if state not in reached:
                reached.add(state)
                child = Node(state, node, move)
                heappush(frontier, (h(state, goal), next(arrivals), child))
    return None


def my_greedy_pick() -> int:
    h_of_node = {4: 6, 5: 7, 8: 4, 9: 5}  # g plays no part
    return min(h_of_node, key=lambda node: h_of_node[node])


def my_manhattan(board: Any, goal: Any) -> int:
    total = 0
    for cell, tile in enumerate(board):
        if tile:
            row, col = divmod(cell, board.cols)
            home_row, home_col = divmod(goal.index(tile), board.cols)
            total += abs(row - home_row) + abs(col - home_col)
    return total


def my_astar(problem: Any, h: Any) -> Any:
    from heapq import heappop, heappush
    from itertools import count

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test
    root = Node(problem.start, h=h(problem.start, goal))
    arrivals = count()  # settles every tie, so that the heap never compares two nodes
    frontier = [(root.h, next(arrivals), root)]
    reached = {root.state: root}
    while frontier:
        f, _, node = heappop(frontier)
        if f > node.g + node.h:
            continue  # an old entry: the node has been re-parented since
        if is_goal(node.state):
            return [step.move for step in node.path()[1:]]
        for move, state, cost in problem.successors(node.state):
            g = node.g + cost
            known = reached.get(state)
            if known is None:
                reached[state] = child = Node(state, node, move, g, h(state, goal))
                heappush(frontier, (g + child.h, next(arrivals), child))
            elif g < known.g:  # re-parent it, and queue it again, which also reopens it
                known.parent, known.move, known.g = node, move, g
                heappush(frontier, (g + known.h, next(arrivals), known))
    return None


def my_fool_two() -> Any:
    # The direct road generates G at once, however dear it is.
    return {"S": {"G": 20, "A": 1}, "A": {"G": 1}}


def my_fool_one() -> Any:
    # A's estimate keeps it waiting until B has been closed by the dear road.
    # Once A has been expanded, the cheap way to B is thrown away.
    roads = {"S": {"A": 1, "B": 10}, "A": {"B": 1}, "B": {"G": 10}}
    return roads, {"A": 11}


def my_early_stop() -> int:
    roads_from_a = {"B": 3, "C": 8, "D": 10}
    return roads_from_a["D"]  # the very first expansion generates D


def my_linear_conflict(board: Any, goal: Any) -> int:
    from fifteen import manhattan

    def must_leave(line: Any, wanted: Any) -> int:
        places = [wanted.index(tile) for tile in line if tile and tile in wanted]
        stay: list[int] = []  # the most tiles that can stay, if this is the last of them
        for place in places:
            before = [n for p, n in zip(places, stay, strict=False) if p < place]
            stay.append(1 + max(before, default=0))
        return len(places) - max(stay, default=0)

    def lines(each: Any) -> list[Any]:
        return [*each.grid(), *zip(*each.grid(), strict=True)]

    return manhattan(board, goal) + 2 * sum(map(must_leave, lines(board), lines(goal)))


def my_heuristic(board: Any, goal: Any) -> int:
    from fifteen import manhattan

    # The last move brings 6 or 8 home from the bottom right corner, so one of them must go there.
    # If 6 is above the bottom row and 8 left of the right column, that is a detour of two moves.
    detour = board != goal and board.index(6) // 3 < 2 and board.index(8) % 3 < 2
    return manhattan(board, goal) + (2 if detour else 0)


def my_row_conflicts() -> int:
    tiles, can_stay = 4, 1  # any two of 4 3 2 1 are in the wrong order
    return 2 * (tiles - can_stay)


def my_ida_star(problem: Any, h: Any) -> Any:
    from math import inf

    from fifteen.frontier import Node
    from fifteen.problem import goal_test

    is_goal = goal_test(problem)
    goal = getattr(problem, "goal", None)  # some problems have only a test

    def depth_first(node: Any, bound: float) -> Any:
        """A goal's node within the bound, or else the lowest f beyond it."""
        f = node.g + h(node.state, goal)
        if f > bound:
            return f
        if is_goal(node.state):
            return node
        lowest = inf
        for move, state, cost in problem.successors(node.state):
            # Only the present path is avoided. Other paths to the state must get their turn.
            if all(state != above.state for above in node.path()):
                found = depth_first(Node(state, node, move, node.g + cost), bound)
                if isinstance(found, Node):
                    return found
                lowest = min(lowest, found)
        return lowest

    bound = h(problem.start, goal)
    while bound < inf:
        found = depth_first(Node(problem.start), bound)
        if isinstance(found, Node):
            return [step.move for step in found.path()[1:]]
        bound = found
    return None


def my_pattern_database(goal: Any, tiles: Any) -> Any:
    from collections import deque

    table: dict[Any, int] = {}
    waiting, done = deque([(tuple(goal.index(tile) for tile in tiles), goal.blank, 0)]), set()
    while waiting:
        cells, blank, moves = waiting.popleft()
        if (cells, blank) in done:
            continue
        done.add((cells, blank))
        table.setdefault(cells, moves)  # states come off in order of cost, so the first is the best
        for beside in goal.exits[blank].values():
            if beside in cells:
                after = tuple(blank if cell == beside else cell for cell in cells)
                waiting.append((after, beside, moves + 1))
            else:
                waiting.appendleft((cells, beside, moves))  # free, so it goes to the front
    return table


def my_next_bound() -> int:
    return min([24, 22, 26, 22])


def my_table_size() -> int:
    from math import perm

    return perm(16, 9)  # 16 cells for the first tile, 15 for the second…


def my_fair_ratio(first: Any, second: Any) -> Any:
    # This is the ratio on the easy boards. On all of them it may be quite another.
    both = [pair for pair in zip(first, second, strict=True) if None not in pair]
    return sum(a for a, _ in both) / sum(b for _, b in both)


def my_ratio_bound(first: Any, second: Any, budget: int) -> Any:
    if None in second:
        return 0  # the second total could be of any size
    return sum(budget if nodes is None else nodes for nodes in first) / sum(second)


def my_run_count() -> int:
    boards, heuristics, weights = 50, 2, 3
    return boards * (1 + heuristics * weights)  # the 1 is BFS


def my_comparable() -> int:
    first_failed, second_failed, both_failed = 10, 4, 3
    return 100 - (first_failed + second_failed - both_failed)


def my_alpha_beta(position: Any, depth: int, evaluate: Any) -> Any:
    from math import inf

    def value_of(position: Any, depth: int, alpha: float, beta: float) -> Any:
        if depth == 0 or position.outcome:
            return evaluate(position)
        best = -inf if position.turn == 0 else inf
        for move in position.moves():
            value = value_of(position.play(move), depth - 1, alpha, beta)
            if position.turn == 0:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta:
                break
        return best

    return value_of(position, depth, -inf, inf)


def my_tree_value() -> int:
    return max(min(3, 7, 4), min(9, 1, 8), min(5, 6, 5))


def my_two_moves() -> int:
    from fifteen.ugolki import Position

    start = Position.start("3x4")
    return sum(len(start.play(move).moves()) for move in start.moves())


def my_open_routes() -> int:
    from math import comb

    return comb(8, 4)  # a route is 8 moves, and we choose which 4 of them go down


def my_keys(grid: Any, doors: Any) -> Any:
    from types import SimpleNamespace

    def successors(state: Any) -> Any:
        cell, held = state  # the keys are a frozenset: their order makes no difference
        found = []
        for move, there, cost in grid.successors(cell):
            if there in doors and doors[there] not in held:
                continue
            now_held = held | {there} if there in doors.values() else held
            found.append((move, (there, now_held), cost))
        return found

    def is_goal(state: Any) -> Any:
        return state[0] == grid.goal  # with any keys at all

    return SimpleNamespace(start=(grid.start, frozenset()), is_goal=is_goal, successors=successors)


def my_pancakes(stack: Any, goal: Any) -> int:
    # Relax the puzzle: a move may mend any one gap. A real flip changes only the pair at the
    # spatula, so it can do no better. The plate counts as the largest pancake of all.
    plate = len(stack) + 1
    gaps = 0
    for upper, lower in zip(stack, (*stack[1:], plate), strict=True):
        if abs(upper - lower) > 1:
            gaps += 1
    return gaps
