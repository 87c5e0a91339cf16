"""Streets and Alleys: Beleaguered Castle with the aces among the columns."""

from __future__ import annotations

from patience.games import groups
from patience.games.castle import Castle
from patience.games.site_game import Rating
from patience.rules.values.home import Foundations
from patience.solver.open_search.weights import Weights
from patience.words import say, say_as

_WEIGHTS = Weights(
    card=964,
    cell=0,
    column=903,
    low_base=19,
    stray=-8,
    gap=74,
    stray_burying=194,
    run_burying=287,
    buried_low=78,
    buried_gap=118,
    cover=-124,
    covered_low=11,
    move=174,
    sameness=79,
)


class StreetsAndAlleys(Castle):
    id = family = "streets-and-alleys"
    title = say_as("game", "Streets and Alleys")
    summary = say("A harder Castle: you must dig out the aces too.")
    group = groups.OPEN

    home = Foundations()

    tuning = _WEIGHTS
    rating = Rating(23, 10)
    screen_limit = 1500


LEVELS = (StreetsAndAlleys(),)
