"""Run a user's function in another process. The exercises and the experiments both do it so."""

import ast
import itertools
import linecache
import marshal
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
import psutil
from loky import ProcessPoolExecutor

PACKAGE_HOME = Path(__file__).absolute().parents[2]
FILES_OF_OUR_OWN, FILES_PER_WORKER = 128, 24  # on macOS a semaphore is an open file too
CachedFunction = type(lru_cache(len))
ENVIRONMENT = {
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # or a mapped table would pass for a leak
    "PYTHONSAFEPATH": "1",  # or a learner's own queue.py would be imported while the worker starts
}


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle sends closures and a notebook's functions. This adds what it leaves out."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CachedFunction) and not _is_importable(thing):
            return _cached, (thing.__wrapped__, thing.cache_parameters()), vars(thing)
        if type(thing) is itertools.count:  # from Python 3.14 on, it shows its state only as text
            call: Any = ast.parse(repr(thing), mode="eval").body
            return itertools.count, tuple(map(ast.literal_eval, call.args))
        if isinstance(thing, CodeType):  # with its file's name, by which we find a failing line
            return _code, (marshal.dumps(thing), linecache.getlines(thing.co_filename))
        return super().reducer_override(thing)


def _code(content: bytes, lines: list[str]) -> Any:
    code = marshal.loads(content)
    remember_source(code.co_filename, lines)
    return code


def remember_source(file: str, lines: list[str]) -> None:
    """Keep a file's text where Python looks for it. The engine compiles from the source."""
    linecache.cache[file] = sum(map(len, lines)), None, lines, file


def _is_importable(function: Any) -> bool:
    module = sys.modules.get(function.__module__)
    found = getattr(module, getattr(function, "__qualname__", ""), None)
    return found is function and function.__module__ != "__main__"


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def pickled(thing: Any) -> bytes:
    """A function or an object with all that it refers to, for `pickle.loads` in a worker."""
    _Pickler(buffer := BytesIO()).dump(thing)
    return buffer.getvalue()


@contextmanager
def worker() -> Iterator[Executor]:
    """One process, which is killed at the end whatever it is doing.

    loky starts a fresh interpreter, as "spawn" does on Windows and macOS, on every system. Unlike
    the standard pool, it does not run the calling script again.
    """
    # A process of a marking script's own pool may start none, lest it be orphaned. Ours cannot be.
    caller = multiprocessing.current_process()
    was_daemon, caller.daemon = caller.daemon, False
    # The worker must find us wherever we were found, even after a change of folder.
    if str(PACKAGE_HOME) not in sys.path:
        sys.path.append(str(PACKAGE_HOME))
    parent = os.getpid(), [str(Path(entry).absolute()) for entry in sys.path]
    pool = ProcessPoolExecutor(1, initializer=_follow, initargs=parent, env=ENVIRONMENT)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
        caller.daemon = was_daemon


def make_room_for(workers: int) -> int:
    """Raise the limit on open files, which is 256 on macOS. Give how many of the workers fit."""
    if sys.platform == "win32":
        return workers
    import resource

    needed = FILES_OF_OUR_OWN + workers * FILES_PER_WORKER
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(1, (allowed - FILES_OF_OUR_OWN) // FILES_PER_WORKER)


def _follow(parent: int, path: list[str]) -> None:
    """In a worker: import as the parent does, leave Ctrl-C to it, and do not outlive it."""
    sys.path[:] = path
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while psutil.pid_exists(parent) and (os.name == "nt" or os.getppid() == parent):
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
