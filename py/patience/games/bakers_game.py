"""Baker's Game: FreeCell built in suit."""

from __future__ import annotations

from patience.games.freecell import FreeCell
from patience.games.site_game import Rating
from patience.rules.namesakes import in_pysol
from patience.rules.values.building import DOWN_IN_SUIT
from patience.solver.open_search.weights import Weights
from patience.words import say, say_as

_WEIGHTS = Weights(
    card=120,
    cell=892,
    column=61,
    low_base=69,
    stray=296,
    gap=5,
    stray_burying=565,
    run_burying=26,
    buried_low=62,
    buried_gap=4,
    cover=-33,
    covered_low=8,
    move=147,
    sameness=5,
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
    screen_limit = 5000


LEVELS = (BakersGame(),)
