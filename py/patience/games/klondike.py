"""Klondike, at three levels."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.namesakes import in_pysol
from patience.rules.position import Position
from patience.rules.values.building import DOWN_IN_ALTERNATE_COLOURS
from patience.rules.values.home import Foundations
from patience.rules.values.lifting import RUNS
from patience.rules.values.spaces import KINGS_ONLY
from patience.rules.values.stock import TurnedStock
from patience.words import say, say_as

_PLANS = Plans(
    12,
    (
        """
        stock w  w  fC fD fH fS
        t1    t2 t3 t4 t5 t6 t7
        """,
        """
        stock t1 t2 t3 t4 t5 t6 t7 fC
        w     .  .  .  .  .  .  .  fD
        w     .  .  .  .  .  .  .  fH
        .     .  .  .  .  .  .  .  fS
        """,
    ),
)


class Klondike(SiteGame):
    family = "klondike"
    title = say_as("game", "Klondike")
    summary = say("The classic: turn the stock, uncover the columns.")
    how_to = say(
        "Tap or drag cards: down in alternating colours. Send each suit home, ace to king."
    )
    group = groups.FIRST

    column_count = 7
    hides_cards = True
    building = DOWN_IN_ALTERNATE_COLOURS
    lifting = RUNS
    spaces = KINGS_ONLY
    stock = TurnedStock(1)
    home = Foundations(takes_back=True)

    numberings = (in_pysol,)
    plans = _PLANS
    screen_limit = 30_000
    offers_any_shuffle = True
    scorings = ("standard", "vegas")

    def dealt(self, cards: list[Card]) -> Position:
        left = iter(cards)
        columns: list[list[Card]] = [[] for _ in range(7)]
        # PySolFC deals right to left: the face-down rows, then one face-up row.
        for row_length in (6, 5, 4, 3, 2, 1, 7):
            for column in columns[::-1][:row_length]:
                column.append(next(left))
        return Position(tuple(map(tuple, columns)), hidden=tuple(range(7)), stock=tuple(left))


LEVELS = (
    Klondike(id="klondike-easy", level=say_as("level", "Easy"), rating=Rating(860_000, 180_000)),
    Klondike(
        id="klondike-medium",
        level=say_as("level", "Medium"),
        stock=TurnedStock(3),
        offers_hint=False,
        rating=Rating(140_000, 10_000),
    ),
    Klondike(
        id="klondike-hard",
        level=say_as("level", "Hard"),
        stock=TurnedStock(3, passes=3),
        offers_hint=False,
        rating=Rating(20_000, 1000),
    ),
)
