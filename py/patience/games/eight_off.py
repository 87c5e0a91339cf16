"""Eight Off."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.namesakes import in_pysol
from patience.rules.position import Position
from patience.rules.values.building import DOWN_IN_SUIT
from patience.rules.values.lifting import RUNS_THROUGH_CELLS
from patience.rules.values.spaces import KINGS_ONLY
from patience.words import say, say_as

_PLANS = Plans(
    11,
    (
        """
        .  .  fC fD fH fS .  .
        c1 c2 c3 c4 c5 c6 c7 c8
        t1 t2 t3 t4 t5 t6 t7 t8
        """,
        """
        c1 c2 c3 c4 c5 c6 c7 c8 fC
        t1 t2 t3 t4 t5 t6 t7 t8 fD
        .  .  .  .  .  .  .  .  fH
        .  .  .  .  .  .  .  .  fS
        """,
        """
        c1 c2 t1 t2 t3 t4 t5 t6 t7 t8 fC
        c3 c4 .  .  .  .  .  .  .  .  fD
        c5 c6 .  .  .  .  .  .  .  .  fH
        c7 c8 .  .  .  .  .  .  .  .  fS
        """,
    ),
)


class EightOff(SiteGame):
    id = family = "eight-off"
    title = say_as("game", "Eight Off")
    summary = say("Eight cells to juggle, and columns built in suit.")
    how_to = say("Build down in suit. A cell holds one card. Send each suit home, ace to king.")
    group = groups.OPEN

    column_count = 8
    cell_count = 8
    building = DOWN_IN_SUIT
    lifting = RUNS_THROUGH_CELLS
    spaces = KINGS_ONLY

    numberings = (in_pysol,)
    plans = _PLANS
    rating = Rating(84, 53)

    def dealt(self, cards: list[Card]) -> Position:
        cells = tuple(held for card in cards[48:] for held in (card, None))
        return self.laid_open(cards[:48])._replace(cells=cells)


LEVELS = (EightOff(),)
