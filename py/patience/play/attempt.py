"""One attempt at one deal: its moves, its clock and the help that it took."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.play.clock import Clock
from patience.play.origin import Origin
from patience.play.scoring import run_lengths, scoring_of, shown_score, standard_points
from patience.rules.notation import Move
from patience.rules.position import Position


class Leap(NamedTuple):
    """A jump back over several moves, which one Redo reverses."""

    left: int  # the cursor before the jump
    seconds: float = 0.0  # what a restart took off the clock


class Attempt:
    """`positions[n]` is the position after n moves; Undo and Redo only move the cursor."""

    def __init__(self, origin: Origin, name: str, clock: Clock, moves: Sequence[Move]) -> None:
        self.origin = origin
        self.game = origin.game
        self.key = origin.key
        self.name = name  # one result is kept under it, whatever is undone or restarted
        self.clock = clock
        self.positions = [origin.start()]
        self.moves: list[Move] = []
        self.cursor = 0
        self.leap: Leap | None = None
        self.sent_home: set[int] = set()  # the moves that safe cards made by themselves
        self.hints = 0
        self.undos = 0
        self.was_coached = False  # the coach, a review or a solution was seen before the win
        self.was_made_practice = False  # by help, with the player's consent
        self.is_started = False
        self.has_ended = False  # won, given up or at a dead end, and not played on since
        self.is_after_lesson = False  # played on from one, and so not the game to come back to
        self.is_set_task = False  # by a page that allows no help, so other tables do not offer it
        self.pauses = 0  # how often it was paused or resumed, which two tabs can agree on
        self._totals = [0]
        self._extend(moves)

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def played(self) -> tuple[Move, ...]:
        return tuple(self.moves[: self.cursor])

    @property
    def is_paused(self) -> bool:
        return self.pauses % 2 == 1

    @property
    def is_won(self) -> bool:
        return self.game.is_won(self.position)

    @property
    def is_aided(self) -> bool:
        return self.hints > 0 or self.was_coached

    @property
    def is_practice(self) -> bool:
        return self.origin.is_practice or self.was_made_practice

    @property
    def floor(self) -> int:
        """Where Undo and Restart stop: after the moves that came with a link or an embed."""
        opening = self.origin.opening
        is_on_it = self.cursor >= len(opening) and tuple(self.moves[: len(opening)]) == opening
        return len(opening) if is_on_it and not self.origin.exercise else 0

    @property
    def can_undo(self) -> bool:
        return self.cursor > self.floor

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    @property
    def run(self) -> int | None:
        """The cards played since the last draw, in a game that counts them."""
        if "runs" not in self.game.scorings:
            return None
        return run_lengths(self.played)[-1] if self.cursor else 0

    def score(self, chosen: str) -> int | None:
        scoring = scoring_of(self.game, chosen)
        return shown_score(scoring, self._totals[self.cursor], self.position, self.played)

    def play(self, *moves: Move, sent_home: int = 0) -> None:
        """Plays all the moves or, raising IllegalMoveError, none.

        The last `sent_home` are undone and redone with the move before them.
        """
        self._extend(moves)
        self.sent_home.update(range(self.cursor - sent_home, self.cursor))
        self.is_started = True
        self._move_cursor(self.cursor)

    def undo(self) -> None:
        if self.can_undo:
            index = self.cursor - 1
            while index in self.sent_home:
                index -= 1
            self.undos += 1
            self._move_cursor(max(index, self.floor))

    def redo(self) -> None:
        if self.leap:
            self.clock.reset(self.clock.seconds + self.leap.seconds)
            self._move_cursor(self.leap.left)
        elif self.can_redo:
            index = self.cursor + 1
            while index in self.sent_home:
                index += 1
            self._move_cursor(index)

    def go_back(self, index: int) -> None:
        """Returns to the position after `index` moves, in one step."""
        if index < self.cursor:
            leap = Leap(self.cursor)
            self.undos += 1
            self._move_cursor(index)
            self.leap = leap

    def restart(self) -> None:
        """Redo brings the time back with the moves, so it cannot be used to set a record."""
        floor = self.floor
        if self.origin.opening and not (floor or self.origin.exercise):
            self.return_to_opening()  # help has taken the player back past it
        elif self.can_undo:
            self.leap = Leap(self.cursor, self.clock.seconds)
            self.cursor, self.has_ended = floor, False
        elif self.can_redo:
            left, seconds = self.leap or Leap(floor + 1)
            self.leap = Leap(left, seconds + self.clock.seconds)
        self.clock.reset()

    def return_to_opening(self) -> None:
        """Goes to the position that the origin opens at. Later moves stay for Redo if they can."""
        opening = self.origin.opening
        if tuple(self.moves[: len(opening)]) != opening:
            self.cursor = 0
            self._extend(opening)
        self._move_cursor(len(opening))

    def resume_clock(self) -> None:
        """The clock runs from the first move to the win."""
        if self.is_won:
            self.clock.stop()
        elif self.is_started and (self.can_undo or self.clock.seconds):
            self.clock.start()

    def _move_cursor(self, index: int) -> None:
        self.cursor, self.leap, self.has_ended = index, None, False
        self.resume_clock()

    def _extend(self, moves: Sequence[Move]) -> None:
        line = self.game.replay(self.position, moves)
        at = self.cursor
        self.moves[at:] = moves
        self.sent_home = {index for index in self.sent_home if index < at}
        self.positions[at:] = line
        del self._totals[at + 1 :]
        for before, move, after in zip(line, moves, line[1:], strict=False):
            total = self._totals[-1] + standard_points(self.game, before, move, after)
            self._totals.append(max(0, total))
        self.cursor = len(self.moves)
