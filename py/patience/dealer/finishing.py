"""Finish: whether it is on offer, and playing it."""

from __future__ import annotations

from patience.engines.solver import DEFAULT_LIMIT
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question
from patience.play.finish import is_ready_to_finish, sweep_home, with_fewest_recycles
from patience.rules.notation import Move
from patience.table.events import Shifted
from patience.table.table import Table
from patience.words import say


class Finishing(Part):
    def __init__(self, table: Table, prover: Prover) -> None:
        self._table = table
        self._prover = prover
        self._is_ready = self._is_due = self._was_offered = False
        self._sweep: list[Move] | None = None

    def buttons(self) -> Buttons:
        return {"finish": self._finish}

    def follow(self) -> None:
        self._is_due = True

    def update(self) -> None:
        """Looking plays the game out, which takes too long for the frame of a move."""
        if not any(isinstance(event, Shifted) and event.is_play for event in self._table.events):
            self._look()

    def _look(self) -> None:
        table = self._table
        if self._is_due:
            self._is_due = False
            self._is_ready = table.is_in_play and is_ready_to_finish(table.game, table.position)
            self._sweep = sweep_home(table.game, table.position) if self._is_ready else None

    @property
    def is_offered(self) -> bool:
        """Until it has looked, the offer stays as it was, so that the button does not blink."""
        if not self._is_due:
            self._was_offered = bool(self.line)
        return self._was_offered and self._table.is_in_play

    @property
    def line(self) -> list[Move]:
        """A replayed line to the win, if Finish is on offer."""
        if not self._is_ready:
            return []
        return self._sweep or self._prover.line(self._table.position)

    def idle_question(self) -> Question | None:
        if self._is_due or not self._is_ready or self._sweep:
            return None
        return self._prover.knowledge.question(self._table.position, DEFAULT_LIMIT)

    def _finish(self) -> None:
        table = self._table
        self._look()
        if line := self.line:
            thrifty = with_fewest_recycles(table.game, table.position, line)
            table.play(thrifty, say("The last cards go home."))
