"""A search's trace as a networkx graph or a pandas table."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import networkx as nx

from fifteen.errors import OptionError
from fifteen.explaining.blackboard import blackboard
from fifteen.explaining.rankings import by_f
from fifteen.explaining.replay import Replay, trace_of
from fifteen.result import Result
from fifteen.solver.algorithms import ranking_of

if TYPE_CHECKING:
    import pandas as pd

TRACE_COLUMNS = ["event", "node", "state", "parent", "move", "g", "h", "f", "score"]
MOST_STEPS = 200
RESULT_COLUMNS = ["status", "length", "optimal", "expanded", "generated", "reparented"]


def search_tree(result: Result, until: int | None = None) -> nx.DiGraph[int]:
    """The search tree after the first `until` events of the trace, or after all of them.

    Nodes are numbered in order of generation. Each has `state`, `g`, `h`, `score`, `expansions`
    (when it was expanded, counting from 1), `old_parents`, `old_g` (before it last fell, or None),
    `on_path`, `backward` and, for your own search, `shorter` (the event of a shorter path that it
    was not seen to take, or None). Edges run from parent to child, with `move` and `reparented`.
    A deepening search gives the tree of one iteration, and a bidirectional one a tree for each end.

    >>> from fifteen import Puzzle, astar
    >>> nx.is_tree(search_tree(astar(Puzzle("1 2 3/7 0 8/5 6 4"), trace=True)))
    True
    """
    replay = Replay(trace_of(result), until)
    return graph_of(result, replay, replay.nodes)


def graph_of(result: Result, replay: Replay, numbers: Collection[int]) -> nx.DiGraph[int]:
    """Some nodes of a replayed tree, with the edges between them."""
    tree: nx.DiGraph[int] = nx.DiGraph(ends=replay.ends)
    score, on_path = ranking_of(result).score, set(replay.solution())
    old_g = {}
    for event in replay.trace.events:
        if event.kind in ("generate", "re-parent") and event.node in replay.nodes:
            now = replay.nodes[event.node].placed
            if now.kind == "re-parent" and event.g > now.g:
                old_g[event.node] = event.g
    for number in sorted(numbers):
        node = replay.nodes[number]
        tree.add_node(
            number,
            state=replay.trace.states[number],
            g=node.placed.g,
            h=node.placed.h,
            score=score(node.placed, result),
            expansions=list(node.expansions),
            old_parents=list(node.old_parents),
            old_g=old_g.get(number),
            shorter=node.shorter,
            on_path=number in on_path,
            backward=node.placed.backward,
        )
    for number in sorted(numbers):
        placed = replay.nodes[number].placed
        if placed.parent is not None and placed.parent in numbers:
            reparented = placed.kind == "re-parent"
            tree.add_edge(placed.parent, number, move=placed.move, reparented=reparented)
    return tree


def trace_table(
    result: Result,
    *,
    state: Any = None,
    until: int | None = None,
    columns: Sequence[str] = TRACE_COLUMNS,
) -> pd.DataFrame:
    """One row for each event of the trace, with the steps numbered from 1, as in the stepper.

    `score` is what the search ranked the node by. `f` is g + h, with the weight if there is one.
    `state` keeps only the events of that state, and `until` only the first so many.
    """
    import pandas as pd  # slow to load, and a tree does not need it

    if unknown := [name for name in columns if name not in TRACE_COLUMNS]:
        raise OptionError(f"the columns are {', '.join(TRACE_COLUMNS)}, not {unknown[0]!r}")
    trace, score, rows = trace_of(result), ranking_of(result).score, []
    for e in trace.events[:until]:
        move = "" if e.move is None else e.move
        numbers = e.g, e.h, by_f(e, result).value, score(e, result).value
        rows.append((e.kind, e.node, str(trace.states[e.node]), e.parent, move, *numbers))
    table = pd.DataFrame(rows, columns=TRACE_COLUMNS)
    table.index = pd.RangeIndex(1, len(table) + 1, name="step")
    if state is not None:
        table = table[table["state"] == str(state)]
    return table.astype({"parent": "Int64"})[list(columns)]


def open_closed(result: Result, until: int | None = None) -> pd.DataFrame:
    """A row for each step: the node taken, its parent, and then the open and the closed list.

    The open list is in order, with the scores in brackets. `until` keeps only the first steps.
    """
    import pandas as pd

    steps = MOST_STEPS + 1 if until is None else min(until, MOST_STEPS + 1)
    rows = list(islice(blackboard(result, ranking_of(result)), steps + 1))
    if len(rows) > MOST_STEPS + 1:
        raise OptionError(f"this lists up to {MOST_STEPS} steps: give until={MOST_STEPS} or fewer")
    return pd.DataFrame([row.cells() for row in rows]).rename_axis("step")


def result_table(results: Iterable[Result]) -> pd.DataFrame:
    """One row for each result, under the name of its search. Costs are shown if they are news."""
    import pandas as pd

    results, columns = list(results), list(RESULT_COLUMNS)
    if any(result.cost != result.length for result in results):
        columns.insert(columns.index("length") + 1, "cost")
    rows = [[r.label, *(getattr(r, column) for column in columns)] for r in results]
    table = pd.DataFrame(rows, columns=["search", *columns])
    if any(observed := [bool(result.like) for result in results]):  # that cannot be seen
        table["reparented"] = table["reparented"].astype("Int64").mask(pd.Series(observed))
    return table.astype({"length": "Int64"}).set_index("search")
