"""How often each 95% interval of the summary holds the truth.

The recorded rows stand for all boards. Samples are drawn from them, with repeats.
"""

import numpy as np

from fifteen import experiments
from fifteen.experiments.intervals import Range, geometric_mean, median, ratio_of_sums

#: An experiment, a search in it, and its baseline.
POPULATIONS = {
    "3×3, two tie rules": ("ties", "A* with manhattan, ties high-h", "A* with manhattan"),
    "3×3, re-parenting or not": (
        "reparenting",
        "A* (no re-parenting) with manhattan",
        "A* with manhattan",
    ),
    "4×4, Manhattan and 6-6-3": ("pattern-databases", "IDA* with manhattan", "IDA* with 6-6-3"),
}
AVERAGES = {
    "median": lambda nodes, base: median(Range(nodes, nodes)),
    "typical ratio": lambda nodes, base: geometric_mean(Range(nodes / base, nodes / base)),
    "mean": lambda nodes, base: ratio_of_sums(nodes, np.ones(len(nodes))),
    "ratio of totals": ratio_of_sums,
}
SIZES, SAMPLES = (20, 100), 2000


def coverage(population, size, samples=SAMPLES):
    """For each average, the share of samples whose interval holds that of the whole population."""
    name, search, baseline = POPULATIONS[population]
    counts = experiments.recorded(name).pivot(index="name", columns="search", values="generated")
    nodes, base = counts[search].to_numpy(float), counts[baseline].to_numpy(float)
    draws = np.random.default_rng(1).integers(len(nodes), size=(samples, size))
    shares = {}
    for average, function in AVERAGES.items():
        truth = function(nodes, base).value
        found = [function(nodes[drawn], base[drawn]) for drawn in draws]
        shares[average] = np.mean([each.low <= truth <= each.high for each in found])
    return shares


if __name__ == "__main__":
    print(f"| Boards | {' | '.join(AVERAGES)} |\n|{'---|' * (len(AVERAGES) + 1)}")
    for population in POPULATIONS:
        for size in SIZES:
            shares = " | ".join(f"{share:.0%}" for share in coverage(population, size).values())
            print(f"| {size} of {population} | {shares} |")
