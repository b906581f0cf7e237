"""The experiment runner: what a second process gains, and how its own cost grows with the rows.

uv run python benchmarks/runner.py [--count 100]      # boards at each distance of `textbook`
"""

import argparse
import subprocess
import sys
from time import perf_counter

from fifteen import experiments

# The searches are trivial, so the time and the memory are the runner's own.
MANY_ROWS = """
import resource, tempfile, time
from fifteen import experiments
searches = {{"algorithm": "bfs", "max_nodes": 10}}
spec = {{"boards": {{"shape": "3x3", "count": {rows}}}, "searches": searches}}
with tempfile.TemporaryDirectory() as folder:
    began = time.perf_counter()
    experiments.run(spec, folder)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"{rows:,} rows: {{time.perf_counter() - began:.1f}} s, {{peak:.0f}} MB at the peak")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    spec = experiments.specification("textbook")
    spec["boards"]["count"] = parser.parse_args().count
    times = []
    for jobs in 1, 2:
        began = perf_counter()
        rows = len(experiments.run(spec, jobs=jobs))
        times.append(perf_counter() - began)
        print(f"textbook, {rows:,} rows, {jobs} at a time: {times[-1]:.1f} s", flush=True)
    print(f"two processes are {times[0] / times[1]:.2f} times as fast", flush=True)
    for rows in 100, 10_000, 100_000:
        subprocess.run([sys.executable, "-c", MANY_ROWS.format(rows=rows)], check=True)


if __name__ == "__main__":
    main()
