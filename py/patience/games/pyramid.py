"""Pyramid, by Microsoft's rules."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.position import Position
from patience.rules.values.home import Pairs
from patience.rules.values.places import Places
from patience.rules.values.stock import TurnedStock
from patience.rules.values.winning import Winning
from patience.words import say, say_as


class Pyramid(SiteGame):
    id = family = "pyramid"
    title = say_as("game", "Pyramid")
    summary = say("Clear the pyramid in pairs that add up to 13.")
    how_to = say("Remove two uncovered cards that add up to 13. A king goes alone.")
    group = groups.QUICK

    places = Places(*(range(6 - row, 7 + row, 2) for row in range(7)))
    stock = TurnedStock(passes=3, face_up=True)
    home = Pairs()
    winning = Winning.TABLE_CLEAR

    plans = Plans(1, ())
    rating = Rating(1000, 850)
    screen_limit = 20_000

    def dealt(self, cards: list[Card]) -> Position:
        return self.laid_open(cards[:28])._replace(stock=tuple(cards[28:]))


LEVELS = (Pyramid(),)
