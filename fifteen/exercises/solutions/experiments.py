"""The exercises on experiments. A count is None where a search hit its budget."""

from collections.abc import Iterator
from random import Random
from statistics import mean
from typing import Any

from fifteen.exercises.catalogue import add
from fifteen.exercises.functions import for_function

Counts = list[int | None]


def my_fair_ratio(first: Any, second: Any) -> Any:
    # This is the ratio on the easy boards. On all of them it may be quite another.
    both = [pair for pair in zip(first, second, strict=True) if None not in pair]
    return sum(a for a, _ in both) / sum(b for _, b in both)


def _pairs(first: Counts, second: Counts) -> list[tuple[int, int]]:
    return [(a, b) for a, b in zip(first, second, strict=True) if a and b]


def different_boards(first: Counts, second: Counts) -> float:
    """Each mean is over other boards. Drop a board from both lists if either search failed."""
    return mean(filter(None, first)) / mean(filter(None, second))


def limit_as_zero(first: Counts, second: Counts) -> float:
    """A run that hit its budget went in as 0, while its partner counted in full. Drop both."""
    return sum(filter(None, first)) / sum(filter(None, second))


def mean_of_ratios(first: Counts, second: Counts) -> float:
    """That is the mean of the ratios. We want the ratio of the means: of the total work."""
    return mean(a / b for a, b in _pairs(first, second))


def _counts(seed: int) -> Iterator[tuple[Counts, Counts, int]]:
    """Two lists, and their budget."""
    random = Random(seed)
    yield [20], [10], 100
    for a, b in (90, 30), (None, 30), (None, None), (70, None):
        yield [20, a], [10, b], 100
    for budget in random.sample(range(50, 999), 20):
        first = [random.choice([None, random.randint(1, budget)]) for _ in range(6)]
        second = [random.choice([None, *range(1, 20)]) for _ in range(6)]
        yield [7, *first], [3, *second], budget


hints = [
    "`zip` the two lists, and keep the pairs with no `None`.",
    "Then divide one total by the other. That is the ratio on these easy boards, and no estimate "
    "of the ratio on all.",
]
exercise = for_function(
    lambda first, second: my_fair_ratio(first, second),
    lambda seed: [case[:2] for case in _counts(seed)],
    hints=hints,
    mistakes=[different_boards, limit_as_zero, mean_of_ratios],
)
add("fair_ratio", my_fair_ratio, exercise)


def my_ratio_bound(first: Any, second: Any, budget: int) -> Any:
    if None in second:
        return 0  # the second total could be of any size
    return sum(budget if nodes is None else nodes for nodes in first) / sum(second)


def easy_boards(first: Counts, second: Counts, budget: int) -> Any:
    """That is the ratio on the boards that both solved. It is no bound on the ratio for all."""
    return my_fair_ratio(first, second)


def budget_as_zero(first: Counts, second: Counts, budget: int) -> Any:
    """That holds, but you can say more: a run that hit its budget needed at least that many."""
    return my_ratio_bound(first, second, 0)


def both_stopped(first: Counts, second: Counts, budget: int) -> float:
    """Where the second search hit its budget, it might have needed any number. Only 0 is sure."""
    return sum(a or budget for a in first) / sum(b or budget for b in second)


hints = [
    "A run that hit its budget would have needed at least the budget, and perhaps any number more.",
    "A ratio is least when its top is least and its bottom is greatest. How great can the second "
    "total be?",
]
slips = easy_boards, budget_as_zero, both_stopped
exercise = for_function(
    lambda first, second, budget: my_ratio_bound(first, second, budget),
    _counts,
    hints=hints,
    mistakes=slips,
)
add("ratio_bound", my_ratio_bound, exercise)
