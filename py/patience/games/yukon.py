"""Yukon."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import Card
from patience.rules.namesakes import in_pysol
from patience.rules.position import Position
from patience.rules.values.building import DOWN_IN_ALTERNATE_COLOURS
from patience.rules.values.lifting import ANY_FACE_UP
from patience.rules.values.spaces import KINGS_ONLY
from patience.words import say, say_as

_PLANS = Plans(
    16,
    (
        """
        .  .  .  fC fD fH fS
        t1 t2 t3 t4 t5 t6 t7
        """,
        """
        t1 t2 t3 t4 t5 t6 t7 fC
        .  .  .  .  .  .  .  fD
        .  .  .  .  .  .  .  fH
        .  .  .  .  .  .  .  fS
        """,
    ),
)


class Yukon(SiteGame):
    id = family = "yukon"
    title = say_as("game", "Yukon")
    summary = say("Klondike with no stock, where any face-up card can move.")
    how_to = say("Build down in alternating colours. Any face-up card moves, with all on it.")
    group = groups.LONG

    column_count = 7
    hides_cards = True
    building = DOWN_IN_ALTERNATE_COLOURS
    lifting = ANY_FACE_UP
    spaces = KINGS_ONLY

    numberings = (in_pysol,)
    plans = _PLANS
    rating = Rating(609, 382)
    screen_limit = 1000

    def dealt(self, cards: list[Card]) -> Position:
        left = iter(cards)
        columns: list[list[Card]] = [[] for _ in range(7)]
        # Each row starts at this column: six rows face down, then five face up.
        for first in (1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0):
            for column in columns[first:]:
                column.append(next(left))
        return Position(tuple(map(tuple, columns)), hidden=tuple(range(7)))


LEVELS = (Yukon(),)
