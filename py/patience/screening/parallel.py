"""Runs a function over many deals on several cores, keeping their order.

The library's pools need threads of their own, and fail noisily or hang where memory is too short
for those. This needs none in the parent.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from patience.errors import PatienceError

_Result = TypeVar("_Result")
_Deal = TypeVar("_Deal")

# One hard deal takes as long as hundreds of easy ones, and the other cores must not wait for it.
_AHEAD_PER_JOB = 256
_DIED = "A search process died, perhaps for lack of memory: try fewer --jobs."


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[_Deal], _Result], deals: Iterable[_Deal], jobs: int
) -> Generator[_Result, None, None]:
    """`map(work, deals)` in `jobs` processes, which end as soon as the generator is closed."""
    if jobs == 1:
        yield from map(work, deals)
        return
    with ExitStack() as cleanup:
        workers = [_start_worker(work, cleanup) for _ in range(jobs)]
        for outcome in _outcomes(workers, iter(deals)):
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome


def _start_worker(work: Callable[[_Deal], object], cleanup: ExitStack) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    cleanup.enter_context(ours)
    with theirs:
        process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
        process.start()
    cleanup.callback(process.join)
    cleanup.callback(process.kill)
    return ours


def _outcomes(workers: list[Connection], deals: Iterator[_Deal]) -> Iterator[Any]:
    idle = list(workers)
    busy: dict[Any, int] = {}  # each worker's place in the order
    early: dict[int, object] = {}
    sent = given = 0
    try:
        while True:
            while idle and sent - given < len(workers) * _AHEAD_PER_JOB:
                if (deal := next(deals, None)) is None:
                    break
                idle[-1].send(deal)
                busy[idle.pop()] = sent
                sent += 1
            if given in early:
                yield early.pop(given)
                given += 1
            elif busy:
                answered = wait(busy)
                for worker in (worker for worker in workers if worker in answered):
                    early[busy.pop(worker)] = worker.recv()
                    idle.append(worker)
            else:
                return
    except (EOFError, ConnectionError):
        raise PatienceError(_DIED) from None


def _serve(work: Callable[[_Deal], object], parent: Connection) -> None:
    """Whatever goes wrong is the parent's to report, so that it is said once."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(RuntimeError, MemoryError, EOFError, ConnectionError):
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        while True:
            deal = parent.recv()
            try:
                outcome = work(deal)
            except Exception as error:
                outcome = error.with_traceback(None)  # frees the search's memory
            parent.send(outcome)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
