"""Golf."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.namesakes import in_pysol
from patience.rules.position import Position
from patience.rules.values.home import NextRank
from patience.rules.values.lifting import ONE_CARD
from patience.rules.values.spaces import NO_CARD
from patience.rules.values.stock import TurnedStock
from patience.rules.values.winning import Winning
from patience.words import say, say_as

_PLANS = Plans(
    5,
    (
        """
        .  .  stock w  w  .  .
        t1 t2 t3    t4 t5 t6 t7
        """,
        """
        stock t1 t2 t3 t4 t5 t6 t7
        w     .  .  .  .  .  .  .
        w     .  .  .  .  .  .  .
        """,
    ),
)


class Golf(SiteGame):
    id = family = "golf"
    title = say_as("game", "Golf")
    summary = say("Clear seven columns, one rank up or down at a time.")
    how_to = say("Tap a card one rank above or below the waste. Ace and king do not join.")
    group = groups.QUICK

    column_count = 7
    lifting = ONE_CARD
    spaces = NO_CARD
    stock = TurnedStock(passes=1)
    home = NextRank()
    winning = Winning.TABLE_CLEAR

    numberings = (in_pysol,)
    plans = _PLANS
    rating = Rating(902, 841)
    screen_limit = 3000
    scorings = ("runs",)

    def dealt(self, cards: list[Card]) -> Position:
        return self.laid_open(cards[:35])._replace(waste=(cards[35],), stock=tuple(cards[36:]))


LEVELS = (Golf(),)
