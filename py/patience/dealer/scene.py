"""All that there is to draw, as one value."""

from __future__ import annotations

from typing import Literal, NamedTuple

from patience.games import SiteGame
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.record.player import Player
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.table.messages import Message, Timeline
from patience.table.table import Permissions
from patience.words import Words, say_as


class Tally(NamedTuple):
    """The figure that stands beside the score."""

    name: Words
    figure: int


def tally_of(player: Player, attempt: Attempt) -> Tally | None:
    """The bank is read from the results, one an attempt, so no undo or replay can add to it."""
    if attempt.run is not None:
        return Tally(say_as("cards played without a draw", "Run"), attempt.run)
    if player.has_bank(attempt.game):
        return Tally(say_as("Vegas scores added up", "Bank"), player.bank(attempt.game))
    return None


class Scene(NamedTuple):
    game: SiteGame
    origin: Origin
    permissions: Permissions
    deal_name: Words
    position: Position
    moves: int
    score: int | None
    tally: Tally | None
    state: Literal["playing", "won", "stuck"]
    is_paused: bool
    takes_input: bool
    can_undo: bool
    can_redo: bool
    offers_hint: bool
    offers_finish: bool
    message: Message
    held: tuple[str, int] | None
    pointed: Move | None  # by a hint, a review or a solution
    made: Move | None  # the player's own, that a review speaks of
    timeline: Timeline | None
