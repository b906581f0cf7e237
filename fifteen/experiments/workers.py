"""Hand jobs to local processes or to a Dask cluster, and give back rows as they end."""

import pickle
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import loky

from fifteen._support.processes import make_room_for, pickled, worker
from fifteen._support.progress import note, progress_bar
from fifteen.errors import OptionError, RunError, in_words
from fifteen.experiments.plan import Job, Row, perform

Rows = Generator[Row, None, None]
AHEAD = 2  # jobs given to a worker at a time, so that it never waits for the next


class Workers(NamedTuple):
    """Where the runs are made: in so many processes, or under a Dask scheduler."""

    processes: int | None
    scheduler: str | None

    def rows(self, jobs: Iterable[Job], count: int, title: str, done: int = 0) -> Rows:
        """The rows of so many jobs, as they end. The bar begins at those that are `done`."""
        if not count:
            return
        processes = min(count, self.processes or loky.cpu_count())
        pool = cluster_lanes(self.scheduler) if self.scheduler else local_lanes(processes)
        with pool as lanes, progress_bar(title, done + count, " runs", initial=done) as bar:
            for row in _rows_from(lanes, jobs):
                yield row
                bar.update()


@contextmanager
def local_lanes(count: int) -> Iterator[list[Executor]]:
    """A pool for each process, so that when one dies we know which job it had."""
    with ExitStack() as pools:
        yield [pools.enter_context(worker()) for _ in range(make_room_for(count))] * AHEAD


@contextmanager
def cluster_lanes(address: str) -> Iterator[list[Executor]]:
    """The workers of a Dask scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            "a scheduler needs Dask: run with `uv run --extra cluster`, "
            'or `pip install ".[cluster]"` in a clone'
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not client.nthreads():
            note(f"Waiting for a worker to join {address}.")
            client.wait_for_workers(1)
        yield [client.get_executor(pure=False)] * (AHEAD * sum(client.nthreads().values()))


def _rows_from(lanes: list[Executor], jobs: Iterable[Job]) -> Iterator[Row]:
    """Keep one job in each lane. After a failure, give the rows that are ready, and then raise."""
    waiting = iter(jobs)
    running: dict[Future[Row], tuple[Executor, Job]] = {}

    def refill(lane: Executor) -> None:
        if job := next(waiting, None):
            try:
                future = lane.submit(_performed, pickled(job))
            except BrokenExecutor as error:
                (future := Future()).set_exception(error)
            running[future] = lane, job

    for lane in lanes:
        refill(lane)
    while running:
        # The timeout lets Ctrl-C through on Windows.
        ended = wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done
        for future in ended:
            if not _has_failed(future):
                yield future.result()
                refill(running.pop(future)[0])
        if failed := [future for future in ended if future in running]:
            lane = running[failed[0]][0]
            # A dead worker fails all its jobs, but it was working on the oldest.
            wait([f for f in running if running[f][0] is lane], timeout=0.2)
            oldest = next(filter(_has_failed, running))
            raise _failure(oldest, running[oldest][1])


def _performed(job: bytes) -> Row:
    """A problem may hold a notebook's functions, which only our own pickle carries whole."""
    return perform(pickle.loads(job))


def _has_failed(future: Future[Row]) -> bool:
    return future.done() and (future.cancelled() or future.exception() is not None)


def _failure(future: Future[Row], job: Job) -> RunError:
    error = None if future.cancelled() else future.exception()
    if error is None or isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
        cause = "its worker died or was lost; it may have run out of memory"
    else:
        cause = in_words(error)
    advice = "If it has a folder, the finished rows are kept there, and running again resumes"
    return RunError(f"{job} failed: {cause}. {advice}")
