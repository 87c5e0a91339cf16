"""Stepping through a line that is shown in place of the game: a review's, or a solution's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.dealer.aid import Aid
from patience.dealer.messages import Message
from patience.dealer.table import Table
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.rules.notation import Move


class Explanation(NamedTuple):
    message: Message
    pointed: Move | None = None  # the move to make
    made: Move | None = None  # the move that the player made


class Playback:
    def __init__(self, table: Table, aid: Aid) -> None:
        self._table = table
        self._aid = aid
        self._is_playing = False
        self.solution_from: int | None = None  # where the solver's moves begin; None in a review

    @property
    def is_playing(self) -> bool:
        replay = self._table.replay
        return self._is_playing and replay is not None and replay.can_redo

    def begin(self, moves: Sequence[Move], cursor: int, solution_from: int | None) -> None:
        """Looking at a game that is not won gives it up, and is help."""
        table = self._table
        if not table.replay:
            table.stop_clock()
            table.player.record_result(table.attempt)
            self._aid.count_coaching()
        replay = Attempt(table.attempt.origin, "", Clock(float), moves)
        replay.cursor = cursor
        self.solution_from, self._is_playing = solution_from, False
        table.show_replay(replay)

    def leave(self) -> None:
        if self._table.replay:
            self._table.show_replay(None)

    def seek(self, index: int) -> None:
        self._is_playing = False
        if self._table.replay:
            self._table.seek(index)

    def set_playing(self, playing: bool) -> None:
        replay = self._table.replay
        if playing and replay and not replay.can_redo:
            self._table.seek(self.solution_from or 0)
        self._is_playing = playing

    def tick(self) -> None:
        if self.is_playing:
            self._table.seek(self._table.shown.cursor + 1)
        self._is_playing = self.is_playing

    def play_on(self) -> None:
        """Turns the position on show into a practice game."""
        table = self._table
        if not (table.replay and table.takes_input):
            return
        opening = table.replay.played
        attempt = table.player.attempt_at(table.replay.origin.continued(opening))
        if attempt.played != opening:
            attempt.return_to_opening()
        self._aid.carry_over(attempt)
        table.open(attempt, is_dealt=False)
        table.player.remember(attempt)
        table.save()
