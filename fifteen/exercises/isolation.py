"""Run a judge on a learner's function in another process, which can be stopped whatever it does."""

import faulthandler
import inspect
import linecache
import os
import pickle
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from fifteen.errors import in_words
from fifteen.exercises.catalogue import JUDGES
from fifteen.exercises.texts import diagnosis
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict, WrongAnswerError
from fifteen.processes import pickled, worker

CALL_SECONDS, CALL_WALL_SECONDS, TOTAL_SECONDS = 2.5, 8, 60
MOST_BYTES = 1_000_000_000
UNSENT = "Your function uses something that cannot be sent to the checker"
ENDED = "Your function ended the process that was checking it. The notebook is unharmed."


def judge_apart(name: str, answer: Any) -> Verdict:
    """The judge's verdict, or a friendly one if the process had to be stopped."""
    try:
        content = pickled(answer)
    except Exception as error:  # a function can refer to anything
        return Verdict("wrong", f"{UNSENT}: {error}", "raises")
    endless = Verdict("wrong", diagnosis(name, "never-ends"), "never-ends")
    with TemporaryDirectory() as scratch, worker() as process:
        log = Path(scratch, "faults")
        log.touch()
        try:
            verdict = process.submit(_judge_under_watch, name, content, log).result(TOTAL_SECONDS)
        except TimeoutError:
            return endless
        except BrokenExecutor:
            return endless if log.read_bytes() else Verdict("wrong", ENDED, "raises")
    return _with_source_line(verdict, answer)


def _judge_under_watch(name: str, content: bytes, log: Path) -> Verdict:
    """In the worker. The judge gets a thread, so that a call that never ends can be left behind."""
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(silence, stream)
    try:
        trial = Trial(name, pickle.loads(content))
    except Exception as error:  # loading it imports the learner's modules
        return Verdict("wrong", f"{UNSENT}: {in_words(error)}", "raises")
    judging = ThreadPoolExecutor(1).submit(_judge, trial)
    faults, calls, since, since_wall = os.open(log, os.O_WRONLY), -1, 0.0, 0.0
    while True:
        # This timer needs no turn from Python, so it also stops a single call that never returns.
        faulthandler.dump_traceback_later(CALL_WALL_SECONDS, exit=True, file=faults)
        if wait([judging], timeout=0.05).done:
            return judging.result()
        if calls != trial.calls or not trial.running:
            calls, since, since_wall = trial.calls, time.process_time(), time.monotonic()
        late = (
            time.process_time() - since > CALL_SECONDS
            or time.monotonic() - since_wall > CALL_WALL_SECONDS
        )
        if late or psutil.Process().memory_info().rss > MOST_BYTES:
            return trial.verdict("never-ends")


def _judge(trial: Trial) -> Verdict:
    try:
        verdict = JUDGES[trial.exercise](trial)
    except WrongAnswerError as wrong:
        return wrong.verdict
    return verdict or Verdict("right", f"It passed all {trial.calls:,} cases.")


def _with_source_line(verdict: Verdict, answer: Any) -> Verdict:
    """Only the notebook's own process knows the text of its cells."""
    name, _, line = verdict.facts.get("At", "").rpartition(":")
    if not line:
        return verdict
    culprit = getattr(answer, "__globals__", {}).get(name, answer)  # a helper has its own cell
    code = getattr(inspect.unwrap(culprit), "__code__", None)
    text = linecache.getline(code.co_filename, int(line)).strip() if code else ""
    at = f"line {line}, in {name}: {text}" if text else f"line {line}, in {name}"
    return replace(verdict, facts=verdict.facts | {"At": at})
