"""Whether a user's code still gives the rows that a folder has of it."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from math import isclose
from typing import Any

import pandas as pd

from fifteen.experiments.plan import Job, Plan, Row
from fifteen.experiments.rows import ROUNDING
from fifteen.experiments.workers import Workers

SAMPLE = 3
SPARE = 4  # the engine stops up to so many nodes short of its budget


def come_out_the_same(stored: pd.DataFrame, plan: Plan, workers: Workers, every: bool) -> bool:
    """Make `every` run of one search again; or else a few, and each estimate of a start.

    The few can show a change in what no digest covers, such as a file that the code reads.
    """
    by_size = stored[stored["status"] == "solved"].sort_values("generated").index
    whole = set(stored.index if every else by_size[: len(by_size) // 2 + 1][-SAMPLE:])
    old: dict[Any, Any] = stored.to_dict("index")

    def jobs() -> Iterator[Job]:
        for line, row in old.items():
            job = plan[row["case"] * len(plan.searches) + row["place"]]
            nodes = row["generated"] + SPARE * (row["status"] != "limit") if line in whole else 1
            yield job._replace(number=line, budget={"max_nodes": nodes})

    with closing(workers.rows(jobs(), len(old), "Checking")) as rows:
        return all(_agree(old[new["run"]], new, new["run"] in whole) for new in rows)


def _agree(old: Mapping[str, Any], new: Row, is_whole: bool) -> bool:
    columns = ["h_start"]
    if is_whole:
        if new["status"] != old["status"]:
            return False
        columns += ["cost", "optimal", "lower_bound"]
        if new["status"] != "limit" or new["ran_in"] == old["ran_in"] == "python":
            columns += ["expanded", "generated"]
    return all(new[c] is None or isclose(new[c], old[c], rel_tol=ROUNDING) for c in columns)
