"""The page's end of the worker: keeps asking for slices of whatever the dealer wants to know."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

import js

from patience.dealer import Dealer
from patience.help import worker
from patience.help.questions import Question
from patience.ui.platform.runtime import start_worker

_WORKER_SLICE_MS, _PAGE_SLICE_MS = 40, 5
_WORKER_RETRY_MS = 10_000

_Send = Callable[[str], Awaitable[str]]


class SolverLink:
    """Without a worker the page searches. If a search breaks, the dealer is told."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._wanted: Question | None = None
        self._task: asyncio.Future[None] | None = None
        self._worker: _Send | None = None
        self._worker_due = 0.0  # when it may next be tried

    def ask(self) -> None:
        """Replaces the work under way. With none, or in a hidden tab, the solver rests."""
        self._wanted = self._dealer.question()
        if self._wanted and (self._task is None or self._task.done()):
            self._task = asyncio.ensure_future(self._run())

    async def _run(self) -> None:
        try:
            await self._answer_questions(await self._connect())
        except Exception as error:
            js.console.warn(f"The solver stopped: {error}")
            self._worker, self._worker_due, self._wanted = None, 0, None
            self._dealer.note_solver_down()

    async def _connect(self) -> _Send:
        if self._worker is None and js.performance.now() >= self._worker_due:
            try:
                self._worker = await start_worker()
            except Exception as error:
                js.console.warn(f"The solver's worker did not start, so the page searches: {error}")
                self._worker_due = js.performance.now() + _WORKER_RETRY_MS
        return self._worker or _search_in_page

    async def _answer_questions(self, send: _Send) -> None:
        milliseconds = _PAGE_SLICE_MS if send is _search_in_page else _WORKER_SLICE_MS
        asked, request = None, ""
        while (question := self._wanted) and not js.document.hidden:
            if question != asked:
                asked, request = question, worker.encode_request(question, milliseconds)
            if answer := await send(request):
                self._dealer.answer(question, worker.decode(answer))
                self._wanted = self._dealer.question()


async def _search_in_page(request: str) -> str:
    await asyncio.sleep(0.004)
    return worker.handle(request)
