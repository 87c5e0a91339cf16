"""Runs a function over many deals on several cores, keeping their order."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from multiprocessing.pool import Pool
from typing import TypeVar

from patience.errors import PatienceError

_Result = TypeVar("_Result")

# One hard deal takes as long as hundreds of easy ones, and the other cores must not wait for it.
_QUEUED_PER_JOB = 256


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[int], _Result], deals: Iterable[int], jobs: int
) -> Generator[_Result, None, None]:
    """`map(work, deals)` in `jobs` processes, which end as soon as the generator is closed."""
    if jobs == 1:
        yield from map(work, deals)
        return
    others = set(multiprocessing.active_children())
    with Pool(jobs, _prepare_worker) as pool:
        workers = set(multiprocessing.active_children()) - others
        started = (pool.apply_async(work, (deal,)) for deal in deals)
        queue = deque(islice(started, jobs * _QUEUED_PER_JOB))
        while queue:
            queue[0].wait(timeout=1)
            if queue[0].ready():
                yield queue.popleft().get()
                queue.extend(islice(started, 1))
            elif not all(worker.is_alive() for worker in workers):
                # A pool replaces a dead worker, but would wait for its result for ever.
                raise PatienceError("A search process died, perhaps for lack of memory.")


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
