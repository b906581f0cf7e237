"""A user's heuristic in the engine: compiled where that is certain to give Python's value.

`source` finds the function's text. `statements`, `expressions` and `calls` translate the little of
Python that they know into arithmetic on numbers and one array, and refuse the rest. `program`
collects that and hands it to Numba. Each operation that could differ from Python's is one of the
`checks`. If one fails, or the function was refused, the `search` asks Python about that board.
"""
