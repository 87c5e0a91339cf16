"""Seahaven Towers: Eight Off with more columns and fewer cells."""

from __future__ import annotations

from patience.games.eight_off import EightOff
from patience.games.site_game import Plans, Rating
from patience.rules.cards import Card
from patience.rules.namesakes import in_pysol
from patience.rules.position import Position
from patience.words import say, say_as

_PLANS = Plans(
    11,
    (
        """
        c1 c2 c3 c4 .  .  fC fD fH fS
        t1 t2 t3 t4 t5 t6 t7 t8 t9 t10
        """,
        """
        c1 t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 fC
        c2 .  .  .  .  .  .  .  .  .  .   fD
        c3 .  .  .  .  .  .  .  .  .  .   fH
        c4 .  .  .  .  .  .  .  .  .  .   fS
        """,
    ),
)


class Seahaven(EightOff):
    id = family = "seahaven"
    title = say_as("game", "Seahaven Towers")
    summary = say("Ten short columns, four cells, and only kings in spaces.")

    column_count = 10
    cell_count = 4

    numberings = (in_pysol,)
    plans = _PLANS
    rating = Rating(64, 28)

    def dealt(self, cards: list[Card]) -> Position:
        return self.laid_open(cards[:50])._replace(cells=(None, *cards[50:], None))


LEVELS = (Seahaven(),)
