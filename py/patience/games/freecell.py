"""FreeCell."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.namesakes import Numbering, in_microsoft, in_pysol
from patience.rules.values.building import DOWN_IN_ALTERNATE_COLOURS
from patience.rules.values.lifting import RUNS_THROUGH_CELLS_AND_SPACES
from patience.words import say, say_as

_PLANS = Plans(
    13,
    (
        """
        c1 c2 c3 c4 fC fD fH fS
        t1 t2 t3 t4 t5 t6 t7 t8
        """,
        """
        c1 t1 t2 t3 t4 t5 t6 t7 t8 fC
        c2 .  .  .  .  .  .  .  .  fD
        c3 .  .  .  .  .  .  .  .  fH
        c4 .  .  .  .  .  .  .  .  fS
        """,
    ),
)


class FreeCell(SiteGame):
    id = family = "freecell"
    title = say_as("game", "FreeCell")
    summary = say("Four spare cells and nothing hidden. Plan ahead.")
    how_to = say(
        "Build down in alternating colours. A cell holds one card. Send suits home from aces."
    )
    group = groups.OPEN

    column_count = 8
    cell_count = 4
    building = DOWN_IN_ALTERNATE_COLOURS
    lifting = RUNS_THROUGH_CELLS_AND_SPACES

    numberings: tuple[Numbering, ...] = (in_microsoft, in_pysol)
    plans = _PLANS
    rating = Rating(51, 27)


LEVELS = (FreeCell(),)
