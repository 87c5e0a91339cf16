"""Gathers what can be proved about the deal on the table, and tells those who wait for it."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.coach.dead_end import DeadEndSearch
from patience.coach.knowledge import Knowledge, Question
from patience.games import Position
from patience.solver import Solution, Verdict
from patience.ui.game_table import GameTable
from patience.ui.platform.dom import Timer
from patience.ui.platform.solver_link import SolverLink

_AT_ONCE_MS, _ON_OPENING_MS, _SLICE_MS = 1, 15, 4
_AFTER_PAINT_MS = 30


class Prover:
    def __init__(self, table: GameTable) -> None:
        self._table = table
        self._link = SolverLink(self._on_answer)
        self._start: Position | None = None
        self._dead_end: DeadEndSearch | None = None
        self._dead_end_timer = Timer(self._continue_dead_end)
        self._ask_timer = Timer(self.ask)
        self._is_opening = False
        self.knowledge: Knowledge
        self.askers: list[Callable[[], Question | None]] = []  # the most urgent first
        self.on_news: list[Callable[[], object]] = []
        table.on_open.append(self._on_open)
        table.on_change.append(self._on_change)
        table.on_close.append(self._dead_end_timer.cancel)
        table.proved_line = lambda position: list(self.knowledge.line(position))

    @property
    def is_dead_end(self) -> bool:
        return self._dead_end is not None and self._dead_end.is_dead is True

    def ask(self) -> None:
        """Puts the solver on to the most urgent open question."""
        questions = (asker() for asker in self.askers if self._table.is_open)
        self._link.want(next(filter(None, questions), None))

    def _on_open(self) -> None:
        attempt = self._table.attempt
        game, start, deal = attempt.game, attempt.positions[0], attempt.origin.deal
        self._is_opening = True
        if start == self._start and game is self.knowledge.game:
            return
        self._start, self.knowledge = start, Knowledge(game)
        if self._table.player.deals.rating(game, deal):
            self.knowledge.learn_verdict(start, Verdict.WINNABLE)

    def _on_change(self) -> None:
        table = self._table
        game, position = table.game, table.position
        if not (self._dead_end and self._dead_end.proves_dead(game, position)):
            self._dead_end = None if table.replay else DeadEndSearch(game, position)
        self._search_dead_end(_ON_OPENING_MS if self._is_opening else _AT_ONCE_MS)
        self._is_opening = False
        self._ask_timer.start(_AFTER_PAINT_MS)

    def _continue_dead_end(self) -> None:
        self._search_dead_end(_SLICE_MS)
        if self.is_dead_end:
            self._tell()

    def _search_dead_end(self, milliseconds: float) -> None:
        search, position = self._dead_end, self._table.position
        self._dead_end_timer.cancel()
        if search is None or self.knowledge.verdict(position) is Verdict.WINNABLE:
            return
        deadline = js.performance.now() + milliseconds
        while search.is_dead is None:
            search.step()
            if search.is_dead is None and js.performance.now() > deadline:
                self._dead_end_timer.start(_AFTER_PAINT_MS if milliseconds < _SLICE_MS else 0)
                return
        if search.is_dead:
            self.knowledge.learn_verdict(position, Verdict.UNWINNABLE)
            self._table.player.record_result(self._table.attempt)

    def _on_answer(self, question: Question, solution: Solution) -> None:
        if question.game is self.knowledge.game:
            self.knowledge.learn(question, solution)
        self._tell()

    def _tell(self) -> None:
        if self._table.is_open:
            for callback in self.on_news:
                callback()
        self.ask()
