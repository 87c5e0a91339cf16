"""Streets and Alleys: Beleaguered Castle with the aces among the columns."""

from __future__ import annotations

from patience.games import groups
from patience.games.castle import Castle
from patience.games.site_game import Rating
from patience.rules.values.home import Foundations
from patience.words import say, say_as


class StreetsAndAlleys(Castle):
    id = family = "streets-and-alleys"
    title = say_as("game", "Streets and Alleys")
    summary = say("A harder Castle: you must dig out the aces too.")
    group = groups.OPEN

    home = Foundations()

    rating = Rating(23, 10)
    screen_limit = 1500


LEVELS = (StreetsAndAlleys(),)
