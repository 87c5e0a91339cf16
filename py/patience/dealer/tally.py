"""The figure that stands beside the score."""

from __future__ import annotations

from typing import NamedTuple

from patience.play.attempt import Attempt
from patience.play.scoring import scoring_of
from patience.storage.player import Player
from patience.words import Words, say_as


class Tally(NamedTuple):
    name: Words
    figure: int


def tally_of(player: Player, attempt: Attempt) -> Tally | None:
    """The bank is read from the results, one an attempt, so no undo or replay can add to it."""
    if attempt.run is not None:
        return Tally(say_as("cards played without a draw", "Run"), attempt.run)
    is_vegas = scoring_of(attempt.game, player.settings["scoring"]) == "vegas"
    if is_vegas and player.settings.is_on("vegas_bank"):
        return Tally(say_as("Vegas scores added up", "Bank"), player.bank(attempt.game))
    return None
