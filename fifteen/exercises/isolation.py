"""Run a judge on a learner's function in another process, which can be stopped whatever it does.

The judges count lines and nodes. The limits here are for what they cannot count: one long call
into a library, or sleep.
"""

import linecache
import mmap
import os
import pickle
import struct
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from fifteen._support.processes import pickled, worker
from fifteen._support.progress import progress_bar
from fifteen.errors import in_words
from fifteen.exercises.catalogue import JUDGES
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict, WrongAnswerError

CALL_SECONDS, TOTAL_SECONDS = 15, 180  # of the worker's own processor time
CALL_WALL_SECONDS, MOST_BYTES = 120, 1_000_000_000
PULSE = struct.Struct("q")  # the number of calls so far, in a file that both processes see
UNSENT = "Your function uses something that cannot be sent to the checker"
ENDED = "Your function ended the process that was checking it. The notebook is unharmed."


def judge_apart(name: str, answer: Any, seed: int) -> Verdict:
    """The judge's verdict, or a friendly one if the process had to be stopped."""
    try:
        content = pickled(answer)
    except Exception as error:  # a function can refer to anything
        return Verdict("wrong", f"{UNSENT}: {error}", "raises")
    # Only the notebook's own process knows the text of its cells.
    cells = {file: entry for file, entry in linecache.cache.items() if entry[1:2] == (None,)}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, worker() as pool:
        pulse = Path(scratch, "pulse")
        pulse.write_bytes(PULSE.pack(0))
        process = psutil.Process(pool.submit(os.getpid).result())
        judging = pool.submit(_judge_in_worker, name, content, seed, cells, pulse)
        try:
            with suppress(psutil.NoSuchProcess):
                if excess := _wait_for(judging, process, pulse):
                    return Verdict("wrong", diagnosis(name, "stopped", excess), "never-ends")
            return judging.result()
        except BrokenExecutor:
            return Verdict("wrong", ENDED, "raises")


def judge(name: str, answer: Any, seed: int, on_call: Callable[[int], object]) -> Verdict:
    """The judge's verdict, in this process."""
    trial = Trial(name, answer, seed, on_call)
    try:
        with trial.printing_aside():
            verdict = JUDGES[name](trial)
    except WrongAnswerError as wrong:
        return wrong.verdict
    return Verdict("right", f"It passed all {trial.calls:,} cases.") if verdict is None else verdict


def _wait_for(judging: Future[Verdict], process: psutil.Process, pulse: Path) -> str:
    """Wait until the judge is done, or else say what there was too much of."""
    calls, worked_before, called_at = 0, 0.0, time.monotonic()
    with progress_bar("Checked", None, " cases", delay=3) as bar:
        while not wait([judging], timeout=0.05).done:
            worked, (now,) = sum(process.cpu_times()[:2]), PULSE.unpack(pulse.read_bytes())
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
                return "a gigabyte of memory"
    return ""


def _judge_in_worker(name: str, content: bytes, seed: int, cells: Any, pulse: Path) -> Verdict:
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(silence, stream)
    linecache.cache.update(cells)
    try:
        answer = pickle.loads(content)
    except Exception as error:  # loading it imports the learner's modules
        return Verdict("wrong", f"{UNSENT}: {in_words(error)}", "raises")
    with pulse.open("r+b") as file, mmap.mmap(file.fileno(), 0) as shared:
        return judge(name, answer, seed, lambda calls: PULSE.pack_into(shared, 0, calls))
