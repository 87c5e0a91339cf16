"""The page's end of the worker: keeps asking for slices of whichever search is wanted now."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

import js

from patience.coach import worker
from patience.coach.knowledge import Question
from patience.solver import Solution, Verdict
from patience.ui.platform.runtime import start_worker

_WORKER_SLICE_MS, _PAGE_SLICE_MS = 40, 5


class SolverLink:
    def __init__(self, on_answer: Callable[[Question, Solution], None]) -> None:
        self._on_answer = on_answer
        self._wanted: Question | None = None
        self._task: asyncio.Future[None] | None = None
        self._send: Callable[[str], Awaitable[str]] | None = None

    def want(self, question: Question | None) -> None:
        """Replaces the search under way. With None, or in a hidden tab, the solver rests."""
        self._wanted = question
        if question and (self._task is None or self._task.done()):
            self._task = asyncio.ensure_future(self._run())

    async def _run(self) -> None:
        if self._send is None:
            try:
                self._send = await start_worker()
            except Exception as error:
                js.console.warn(f"The solver's worker did not start, so the page searches: {error}")
                self._send = _search_in_page
        asked, request = None, ""
        while (question := self._wanted) and not js.document.hidden:
            if question != asked:
                in_page = self._send is _search_in_page
                milliseconds = _PAGE_SLICE_MS if in_page else _WORKER_SLICE_MS
                asked, request = question, worker.encode_request(question, milliseconds)
            try:
                answer = await self._send(request)
            except Exception as error:
                # Running out of memory, most likely. Nothing is proved, and nobody is left waiting.
                js.console.error(f"The search failed: {error}")
                self._on_answer(question, Solution(Verdict.UNKNOWN, 0))
                continue
            if answer:
                self._on_answer(question, worker.decode_answer(answer))


async def _search_in_page(request: str) -> str:
    await asyncio.sleep(0.004)
    return worker.handle(request)
