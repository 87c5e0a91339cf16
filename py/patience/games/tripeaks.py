"""TriPeaks."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.position import Position
from patience.rules.values.home import NextRank
from patience.rules.values.places import Places
from patience.rules.values.stock import TurnedStock
from patience.rules.values.winning import Winning
from patience.words import say, say_as


class TriPeaks(SiteGame):
    id = family = "tripeaks"
    title = say_as("game", "TriPeaks")
    summary = say("Take down three peaks in long runs of cards.")
    how_to = say("Tap a card one rank above or below the waste. Ace and king join.")
    group = groups.QUICK

    places = Places((3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2))
    hides_cards = True
    stock = TurnedStock(passes=1)
    home = NextRank(wraps=True)
    winning = Winning.TABLE_CLEAR

    plans = Plans(1, ())
    rating = Rating(989, 960)
    screen_limit = 20_000
    scorings = ("runs",)

    def dealt(self, cards: list[Card]) -> Position:
        hidden = (1,) * 18 + (0,) * 10
        table = self.laid_open(cards[:28])
        return table._replace(hidden=hidden, waste=(cards[28],), stock=tuple(cards[29:]))


LEVELS = (TriPeaks(),)
