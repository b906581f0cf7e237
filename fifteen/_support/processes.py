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
from types import CodeType, FunctionType
from typing import Any

import cloudpickle
import psutil
from loky import ProcessPoolExecutor

from fifteen._support.introspection import used_by
from fifteen._support.user_code import is_users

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
        reduced = super().reducer_override(thing)
        if isinstance(thing, FunctionType) and reduced is not NotImplemented:
            # A name that only the body of an inner class uses would be left behind.
            make, arguments, state, _, _, restore = reduced
            outside = used_by(thing).keys() - set(thing.__code__.co_freevars)
            names = {n: thing.__globals__[n] for n in sorted(outside) if n in thing.__globals__}
            return make, arguments, (restore, state, names), None, None, _with_names
        return reduced


def _with_names(function: FunctionType, parts: tuple[Any, Any, dict[str, Any]]) -> None:
    restore, state, names = parts
    restore(function, state)
    function.__globals__.update(names)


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
    path = [str(Path(entry).absolute()) for entry in sys.path]
    parent = os.getpid(), path, sys.getrecursionlimit()
    pool = ProcessPoolExecutor(1, initializer=_follow, initargs=parent, env=ENVIRONMENT)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
        caller.daemon = was_daemon


def members_added_here(pool: Executor) -> list[tuple[type, str, Any]]:
    """What a user has set on our classes, as in `Node.__lt__ = …`, and a worker therefore lacks."""
    fresh = pool.submit(_member_names).result()
    return [
        (kind, name, member)
        for kind in _our_classes()
        for name, member in vars(kind).items()
        if name not in fresh.get(kind, [name]) or _is_users(getattr(member, "fget", member))
    ]


def _our_classes() -> list[type]:
    """Those of the top level, which every process has imported."""
    modules = [m for m in list(sys.modules.values()) if getattr(m, "__package__", "") == "fifteen"]
    things = [(module, thing) for module in modules for thing in vars(module).values()]
    return [t for module, t in things if isinstance(t, type) and t.__module__ == module.__name__]


def _member_names() -> dict[type, list[str]]:
    return {kind: list(vars(kind)) for kind in _our_classes()}


def _is_users(member: Any) -> bool:
    """A method that a dataclass has made has no file, but it has our module."""
    is_ours = str(getattr(member, "__module__", "")).startswith(("fifteen.", "namedtuple_"))
    return (
        isinstance(member, FunctionType) and not is_ours and is_users(member.__code__.co_filename)
    )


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


def _follow(parent: int, path: list[str], deepest_call: int) -> None:
    """In a worker: import and nest as the parent does, leave Ctrl-C to it, and end with it."""
    sys.path[:] = path
    sys.setrecursionlimit(deepest_call)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while psutil.pid_exists(parent) and (os.name == "nt" or os.getppid() == parent):
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
