"""One number for how much a search spreads, comparable between depths."""


def effective_branching(generated: float, depth: int) -> float:
    """The b for which an even tree, 1 + b + b² + … to this depth, has so many nodes.

    >>> round(effective_branching(1 + 3 + 9, 2), 6)
    3.0
    """
    if depth < 1:
        return float("nan")
    low, high = 0.0, float(generated ** (1 / depth))
    for _ in range(50):
        b = (low + high) / 2
        low, high = (
            (b, high) if sum(b**level for level in range(depth + 1)) < generated else (low, b)
        )
    return low
