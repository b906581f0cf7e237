"""The judge for the exercise on experiments."""

from statistics import mean

from fifteen.exercises.trial import Mistakes, Trial, compare

Counts = list[int | None]


def fair_ratio(trial: Trial) -> None:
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
