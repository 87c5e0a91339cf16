"""Baker's Game: FreeCell built in suit."""

from __future__ import annotations

from patience.games.freecell import FreeCell
from patience.games.site_game import Rating
from patience.rules.namesakes import in_pysol
from patience.rules.values.building import DOWN_IN_SUIT
from patience.solver.open_search.weights import Weights
from patience.words import say, say_as

_WEIGHTS = Weights(
    card=-87,
    cell=845,
    column=-41,
    low_base=82,
    stray=218,
    gap=19,
    stray_burying=279,
    run_burying=81,
    buried_low=23,
    buried_gap=-6,
    cover=-25,
    covered_low=6,
    move=239,
    sameness=23,
    promise=393,
    burial=-52,
)


class BakersGame(FreeCell):
    id = family = "bakers-game"
    title = say_as("game", "Baker's Game")
    summary = say("FreeCell's strict parent: columns are built in suit.")
    how_to = say("Build down in suit. A cell holds one card. Send each suit home, ace to king.")

    building = DOWN_IN_SUIT

    numberings = (in_pysol,)
    tuning = _WEIGHTS
    rating = Rating(31, 12)


LEVELS = (BakersGame(),)
