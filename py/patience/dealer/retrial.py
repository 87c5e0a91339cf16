"""Try again from here: a practice game from before the losing move, where each try is judged."""

from __future__ import annotations

from patience.coach.questions import Question
from patience.dealer.messages import Choice, Message
from patience.dealer.playback import Playback
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.words import say, say_as

_UNDO = Choice(say_as("button", "Undo"), "undo")


class Retrial:
    def __init__(self, table: Table, prover: Prover, playback: Playback) -> None:
        self._table = table
        self._prover = prover
        self._playback = playback
        self._key = ""

    def begin(self) -> None:
        if self._table.replay:
            self._playback.play_on()
            self._key = self._table.attempt.key

    def question(self) -> Question | None:
        if not self._moves_tried:
            return None
        return self._prover.knowledge.question(self._table.position, DEFAULT_LIMIT)

    def message(self) -> Message | None:
        if self._moves_tried is None:
            return None
        if not self._moves_tried:
            return Message(say("Look for a move that keeps the win. This game is practice."))
        verdict = self._prover.knowledge.verdict(self._table.position)
        if verdict is Verdict.WINNABLE:
            return Message(say("That keeps the win."), (), "good")
        if verdict is Verdict.UNWINNABLE:
            return Message(say("That cannot be won. Undo, and try another way."), (_UNDO,), "bad")
        return Message(say("Working it out…") if self.question() else say("Undecided."))

    @property
    def _moves_tried(self) -> int | None:
        """None unless the retrial is on the table."""
        table = self._table
        if not (table.is_in_play and table.attempt.key == self._key):
            return None
        tried = table.attempt.cursor - len(table.attempt.origin.opening)
        return tried if tried >= 0 else None
