"""A game from History: looked at in place of the player's own, or dealt again."""

from __future__ import annotations

from collections.abc import Callable

from patience.engines.seen import as_seen
from patience.errors import PatienceError
from patience.help.claims import Instruction, telling
from patience.help.part import Part
from patience.help.replay import Replay
from patience.help.review import Reviewer
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.record.saves import Listed
from patience.table.messages import Message
from patience.table.table import Table
from patience.words import say, say_counted


class PastGames(Part):
    """The player's own game comes back when the replay is closed, or its question declined."""

    def __init__(self, table: Table, replay: Replay, reviewer: Reviewer) -> None:
        self._table = table
        self._replay = replay
        self._reviewer = reviewer
        self._visit: tuple[Attempt, Attempt] | None = None  # the game left, and the one looked at

    @property
    def is_visiting(self) -> bool:
        return self._visit is not None

    def review(self, game: Listed) -> None:
        self._look_at(game, self._reviewer.offer)

    def watch(self, game: Listed) -> None:
        """The player's own moves are no help."""
        self._look_at(game, lambda: self._replay.show_own(self._table.attempt.played))

    def deal_again(self, origin: Origin) -> None:
        self._table.switch_to(lambda: self._table.player.new_attempt(origin))

    def update(self) -> None:
        table = self._table
        if self._visit and not (
            table.attempt is self._visit[1] and (table.replay or table.passing)
        ):
            (left, seen), self._visit = self._visit, None
            if table.attempt is seen:
                table.open(left, is_dealt=False)

    def message(self) -> Message | None:
        shown = self._table.replay
        if not shown or self._replay.is_help:
            return None
        at, count = shown.cursor, len(shown.moves)
        if at == count:
            return Message(
                say_counted(
                    "That was your game: {count} move.", "That was your game: {count} moves.", count
                )
            )
        seen, move = as_seen(shown.game, shown.positions[: at + 1]), shown.moves[at]
        place = say("{number} of {all}.", number=at + 1, all=count)
        return telling(place, Instruction(shown.game, seen, move, was_made=True), made=move)

    def _look_at(self, game: Listed, begin: Callable[[], None]) -> None:
        table = self._table
        if table.permissions.is_locked:
            raise PatienceError(say("This table is locked to one game."))
        table.stop_clock()
        seen = table.player.saves.look_at(game)
        self._visit = self._visit[0] if self._visit else table.attempt, seen
        table.open(seen, is_dealt=False)
        begin()
