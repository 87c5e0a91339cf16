"""The review of a game's moves."""

from __future__ import annotations

from typing import Literal

from patience.coach.judgement import Judgement
from patience.coach.questions import Question
from patience.coach.review import review_text
from patience.dealer.messages import Choice, Message
from patience.dealer.playback import Playback
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.rules.notation import Move
from patience.solver import DEFAULT_LIMIT, Verdict
from patience.words import say_as

_TONES: dict[Verdict, Literal["", "good", "bad"]] = {
    Verdict.WINNABLE: "good",
    Verdict.UNWINNABLE: "bad",
    Verdict.UNKNOWN: "",
}


class Reviewing:
    def __init__(self, table: Table, prover: Prover, playback: Playback) -> None:
        self._table = table
        self._prover = prover
        self._playback = playback
        self._opened_at = -1  # until the player steps, the review goes to what it finds

    def review(self) -> None:
        attempt = self._table.attempt
        self._playback.begin(attempt.played, attempt.cursor, None)
        self._opened_at = self._table.turn

    def judgement(self) -> Judgement:
        return Judgement(self._prover.knowledge, self._table.shown.positions)

    def question(self) -> Question | None:
        replay = self._table.replay
        if not replay:
            return None
        judgement = self.judgement()
        if question := judgement.next_question():
            return question
        if judgement.last_winnable < 0:
            return None
        # What would have kept the game alive.
        last = replay.positions[judgement.last_winnable]
        return self._prover.knowledge.question(last, DEFAULT_LIMIT)

    def answer(self) -> None:
        if self._opened_at == self._table.turn and not self.question():
            self._opened_at = -1
            self.show_losing_move()

    def show_losing_move(self) -> None:
        judgement = self.judgement()
        if judgement.is_lost and judgement.last_winnable >= 0:
            self._playback.seek(judgement.last_winnable)

    def explanation(self) -> tuple[Message, Move | None]:
        replay, judgement = self._table.shown, self.judgement()
        text, better = review_text(replay, judgement, self._prover.knowledge, bool(self.question()))
        choices: tuple[Choice, ...] = ()
        if judgement.losing_move not in (None, replay.cursor + 1):
            choices = (Choice(say_as("button", "Show the losing move"), "losing-move"),)
        tone = "hint" if better else _TONES[judgement.verdict(replay.cursor)]
        return Message(text, choices, tone), better
