"""Citadel: Beleaguered Castle, in which cards go home as they are dealt."""

from __future__ import annotations

from patience.games import groups
from patience.games.castle import Castle
from patience.games.site_game import Rating
from patience.rules.cards import ACE, Card
from patience.rules.position import Position
from patience.words import say, say_as


class Citadel(Castle):
    id = family = "citadel"
    title = say_as("game", "Citadel")
    summary = say("A kinder Castle: low cards go home as they are dealt.")
    group = groups.OPEN

    rating = Rating(88, 58)

    def dealt(self, cards: list[Card]) -> Position:
        heights = [ACE] * 4
        columns: list[list[Card]] = [[] for _ in self.columns]
        for turn, card in enumerate(card for card in cards if card.rank != ACE):
            if card.rank == heights[card.suit] + 1:
                heights[card.suit] += 1
            else:
                columns[turn % len(columns)].append(card)
        return Position(tuple(map(tuple, columns)), (0,) * len(columns), tuple(heights))


LEVELS = (Citadel(),)
