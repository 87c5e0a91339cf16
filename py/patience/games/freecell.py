"""FreeCell."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.namesakes import Numbering, in_microsoft, in_pysol
from patience.rules.values.building import DOWN_IN_ALTERNATE_COLOURS
from patience.rules.values.lifting import RUNS_THROUGH_CELLS_AND_SPACES
from patience.solver.open_search.weights import Weights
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
_WEIGHTS = Weights(
    card=-144,
    cell=730,
    column=239,
    low_base=94,
    stray=248,
    gap=46,
    stray_burying=7,
    run_burying=21,
    buried_low=53,
    buried_gap=12,
    cover=16,
    covered_low=0,
    move=205,
    sameness=74,
    promise=393,
    burial=241,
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
    tuning = _WEIGHTS
    rating = Rating(51, 27)


LEVELS = (FreeCell(),)
