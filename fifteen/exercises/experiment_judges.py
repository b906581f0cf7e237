"""The judges for the exercises on experiments."""

from statistics import mean

from fifteen.exercises.trial import Mistakes, Trial, compare

Counts = list[int | None]


def fair_ratio(trial: Trial) -> None:
    """The ratio on the boards that both searches solved."""

    def pairs(first: Counts, second: Counts) -> list[tuple[int, int]]:
        return [(a, b) for a, b in zip(first, second, strict=True) if a and b]

    def right(first: Counts, second: Counts) -> float:
        both = pairs(first, second)
        return round(sum(a for a, _ in both) / sum(b for _, b in both), 6)

    def mean_of_ratios(first: Counts, second: Counts) -> float:
        return round(mean(a / b for a, b in pairs(first, second)), 6)

    mistakes: Mistakes = {
        "different-boards": lambda a, b: round(mean(filter(None, a)) / mean(filter(None, b)), 6),
        "limit-as-zero": lambda a, b: round(sum(filter(None, a)) / sum(filter(None, b)), 6),
        "mean-of-ratios": mean_of_ratios,
    }
    lists: list[tuple[Counts, Counts]] = [
        ([20], [10]),
        ([20, 90], [10, 30]),
        ([20, None], [10, 500]),
        ([20, 70, None, 60], [10, None, 300, 20]),
    ]
    for _ in range(20):
        counts = [[trial.random.choice([None, *range(1, 9)]) for _ in range(8)] for _ in range(2)]
        lists.append(([trial.random.randint(1, 999), *counts[0]], [50, *counts[1]]))
    cases = [{"first": first, "second": second} for first, second in lists]
    compare(trial, cases, right, mistakes, lambda value: round(trial.number(value), 6))


def ratio_bound(trial: Trial) -> None:
    def total(counts: Counts, stopped: int) -> int:
        return sum(nodes or stopped for nodes in counts)

    def right(first: Counts, second: Counts, budget: int) -> float:
        return 0 if None in second else round(total(first, budget) / total(second, 0), 6)

    def on_easy_boards(first: Counts, second: Counts, budget: int) -> float:
        both = [(a, b) for a, b in zip(first, second, strict=True) if a and b]
        return round(sum(a for a, _ in both) / sum(b for _, b in both), 6)

    mistakes: Mistakes = {
        "easy-boards": on_easy_boards,
        "limit-as-zero": lambda a, b, budget: right(a, b, 0),
        "both-stopped": lambda a, b, budget: round(total(a, budget) / total(b, budget), 6),
    }
    given: list[tuple[Counts, Counts, int]] = [
        ([20, 90], [10, 30], 100),
        ([20, None], [10, 30], 100),
        ([20, None], [10, None], 100),
        ([20, 70], [10, None], 100),
    ]
    for _ in range(20):
        budget = trial.random.randint(50, 999)
        first = [trial.random.choice([None, trial.random.randint(1, budget)]) for _ in range(6)]
        second = [trial.random.choice([None, *range(1, 20)]) for _ in range(6)]
        given.append(([7, *first], [3, *second], budget))
    cases = [{"first": a, "second": b, "budget": budget} for a, b, budget in given]
    compare(trial, cases, right, mistakes, lambda value: round(trial.number(value), 6))
