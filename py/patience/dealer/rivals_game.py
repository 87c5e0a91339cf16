"""Watching the game of the friend who sent a challenge."""

from __future__ import annotations

from patience.dealer.rival import WATCH_RIVAL, Rival
from patience.help.cost import HelpCost
from patience.help.part import Buttons, Part
from patience.help.replay import Replay
from patience.narration.moves import describe_move
from patience.play.attempt import Attempt
from patience.table.messages import Message
from patience.table.table import Table
from patience.words import joined, say, say_counted


class RivalsGame(Part):
    """Before the player's own win, it costs what watching any solution does."""

    def __init__(self, table: Table, rival: Rival, replay: Replay, cost: HelpCost) -> None:
        self._table = table
        self._rival = rival
        self._replay = replay
        self._cost = cost
        self._watched: Attempt | None = None

    def buttons(self) -> Buttons:
        return {WATCH_RIVAL.action: lambda: self._cost.offer(self._watch)}

    def _watch(self) -> None:
        if challenge := self._rival.challenge:
            start = len(self._table.attempt.origin.opening)
            self._replay.begin(challenge.moves, start, start)
            self._replay.set_playing(True)
            self._watched = self._table.replay

    def message(self) -> Message | None:
        shown, challenge = self._table.shown, self._rival.challenge
        if shown is not self._watched or not challenge:
            return None
        at, count = shown.cursor, len(shown.moves)
        if at == count:
            return Message(
                say_counted(
                    "That was their game: won in {count} move.",
                    "That was their game: won in {count} moves.",
                    count,
                )
            )
        move = shown.moves[at]
        place = say(
            "{name}: move {number} of {all}.", name=challenge.sender, number=at + 1, all=count
        )
        return Message(joined(place, describe_move(shown.game, shown.position, move)), pointed=move)
