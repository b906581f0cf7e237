"""Run a judge on a learner's function in another process, which can be stopped whatever it does.

The judges count lines and nodes. The limits here are for what they cannot count: one long call
into a library, or sleep.
"""

import os
import pickle
import time
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from fifteen._support.processes import members_added_here, pickled, worker
from fifteen._support.progress import progress_bar
from fifteen.errors import in_words
from fifteen.exercises.trial import Judge, judged
from fifteen.exercises.verdict import Verdict

CALL_SECONDS, TOTAL_SECONDS = 15, 180  # of the worker's own processor time
CALL_WALL_SECONDS, MOST_BYTES = 120, 1_000_000_000
UNSENT = "Your function uses something that cannot be sent to the checker"
ENDED = "Your function ended the process that was checking it. The notebook is unharmed."
STOPPED = "Your function was stopped after {}. It may never end, or do or print a very great deal."


def judged_apart(judge: Judge, answer: Any, seed: int) -> Verdict:
    """The judge's verdict, or a friendly one if the process had to be stopped."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, worker() as pool:
        process, added = psutil.Process(pool.submit(os.getpid).result()), members_added_here(pool)
        try:
            content = pickled((judge, answer, added))
        except Exception as error:  # a function can refer to anything
            return Verdict("wrong", f"{UNSENT}: {error}", "raises")
        tally = Path(scratch, "tally")  # it gains a byte with each case
        tally.touch()
        judging = pool.submit(_judge_in_worker, content, seed, tally)
        try:
            with suppress(psutil.NoSuchProcess):
                if excess := _wait_for(judging, process, tally):
                    return Verdict("wrong", STOPPED.format(excess), "never-ends")
            return judging.result()
        except BrokenExecutor:
            return Verdict("wrong", ENDED, "raises")


def _wait_for(judging: Future[Verdict], process: psutil.Process, tally: Path) -> str:
    """Wait until the judge is done, or else say what there was too much of."""
    calls, worked_before, called_at = 0, 0.0, time.monotonic()
    with progress_bar("Checked", None, " cases", delay=3) as bar:
        while not wait([judging], timeout=0.05).done:
            worked, now = sum(process.cpu_times()[:2]), tally.stat().st_size
            bar.update(now - calls)
            if now != calls:
                calls, worked_before, called_at = now, worked, time.monotonic()
            if worked - worked_before > CALL_SECONDS:
                return f"{CALL_SECONDS} seconds of the processor's time on one case"
            if time.monotonic() - called_at > CALL_WALL_SECONDS:
                return f"{CALL_WALL_SECONDS} seconds on one case"
            if worked > TOTAL_SECONDS:
                return f"{TOTAL_SECONDS} seconds of the processor's time on {calls:,} cases"
            if process.memory_info().rss > MOST_BYTES:
                return "taking a gigabyte of memory"
    return ""


def _judge_in_worker(content: bytes, seed: int, tally: Path) -> Verdict:
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(silence, stream)
    try:
        judge, answer, added = pickle.loads(content)
    except Exception as error:  # loading it imports the learner's modules
        return Verdict("wrong", f"{UNSENT}: {in_words(error)}", "raises")
    for kind, name, member in added:
        setattr(kind, name, member)
    with tally.open("ab", buffering=0) as file:
        return judged(judge, answer, seed, lambda: file.write(b"."))
