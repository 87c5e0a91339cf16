"""Baker's Game: FreeCell built in suit."""

from __future__ import annotations

from patience.games.freecell import FreeCell
from patience.games.site_game import Rating
from patience.rules.namesakes import in_pysol
from patience.rules.values.building import DOWN_IN_SUIT
from patience.words import say, say_as


class BakersGame(FreeCell):
    id = family = "bakers-game"
    title = say_as("game", "Baker's Game")
    summary = say("FreeCell's strict parent: columns are built in suit.")
    how_to = say("Build down in suit. A cell holds one card. Send each suit home, ace to king.")

    building = DOWN_IN_SUIT

    numberings = (in_pysol,)
    rating = Rating(31, 12)


LEVELS = (BakersGame(),)
