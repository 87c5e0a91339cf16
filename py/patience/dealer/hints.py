"""Hint: asking for one, waiting for it, and pressing again for another."""

from __future__ import annotations

from patience.coach.questions import Question
from patience.dealer.aid import Aid
from patience.dealer.hint_sources import BlindHints, Hint, HintSource, ProvedHints
from patience.dealer.messages import Message
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.rules.notation import Move
from patience.words import Words, joined, say

_AHEAD_LIMIT = 30_000  # most positions are decided by now, and nobody has asked for the rest


class Hints:
    def __init__(self, table: Table, prover: Prover, aid: Aid) -> None:
        self._table = table
        self._prover = prover
        self._aid = aid
        self._asked: HintSource | None = None  # what the player is waiting for
        self._given = 0  # hints in this position since the first of them was last shown
        self._is_counted = False
        self.line: list[Move] = []  # begins with the move on show

    @property
    def is_offered(self) -> bool:
        return self._table.game.offers_hint and self._table.terms.allows_help

    def follow(self) -> None:
        self._asked, self._given, self._is_counted, self.line = None, 0, False, []

    def ask(self, limit: int = DEFAULT_LIMIT) -> None:
        table = self._table
        if not table.is_in_play or self._asked:
            return
        if not self.is_offered:
            table.say(Message(say("This game is played without hints."), is_brief=True))
        elif self._is_counted:
            self._begin(limit)
        else:
            self._aid.after_warning(lambda: self._begin(limit))

    def question(self) -> Question | None:
        found = self._asked and self._asked.hint(self._given)
        return found if isinstance(found, Question) else None

    def question_ahead(self) -> Question | None:
        """Works while the player thinks. The adviser does so only for one who takes hints."""
        table = self._table
        if not (table.is_in_play and self.is_offered):
            return None
        if not table.attempt.hints:
            return self._prover.knowledge.question(table.position, _AHEAD_LIMIT)
        found = self._source(_AHEAD_LIMIT).hint(0)
        return found if isinstance(found, Question) else None

    def answer(self) -> None:
        if not (self._asked and isinstance(hint := self._asked.hint(self._given), Hint)):
            return
        note = self._note_on_peeking() if hint.line and self._asked.peeks else None
        self._asked, self.line = None, list(hint.line)
        self._given = self._given + 1 if hint.may_have_others else 0
        if not self._is_counted:
            self._is_counted = True
            self._aid.count_hint()
        self._table.say(hint.message._replace(text=joined(hint.message.text, note)))

    def _begin(self, limit: int) -> None:
        self._asked = self._source(limit)
        if self.question():
            self.line = []
            self._table.say(Message(say("Looking for a good move…")))

    def _source(self, limit: int) -> HintSource:
        table, attempt = self._table, self._table.attempt
        seen = as_seen(attempt.game, attempt.positions[: attempt.cursor + 1])
        if table.player.settings.is_on("blind_hints") and has_unknown(seen):
            return BlindHints(self._prover.knowledge, seen)
        return ProvedHints(attempt, self._prover, seen, limit)

    def _note_on_peeking(self) -> Words | None:
        player = self._table.player
        if player.settings.is_on("told_hints_peek"):
            return None
        player.choose("told_hints_peek", "on")
        return say("Hints can see face-down cards.")
