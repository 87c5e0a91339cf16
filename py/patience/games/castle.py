"""Beleaguered Castle."""

from __future__ import annotations

from patience.rules.cards import ACE, Card, rank_with_article
from patience.rules.game import Game, dealt_across
from patience.rules.position import Position
from patience.rules.shuffle import shuffled_deck


class Castle(Game):
    id = family = "castle"
    title = "Beleaguered Castle"
    summary = "Every card in view, one move at a time. Pure skill."
    how_to = "Move one card at a time onto the next rank up, any suit. Build each suit on its ace."
    column_count = 8
    aces_start_home = True

    def deal(self, number: int) -> Position:
        cards = [card for card in shuffled_deck(number) if card.rank != ACE]
        return Position(dealt_across(cards, 8), hidden=(0,) * 8, foundations=(1, 1, 1, 1))

    def builds_on(self, card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank

    def wanted_on(self, under: Card) -> str:
        return rank_with_article(under.rank - 1)

    def moves_with(self, card: Card, under: Card) -> bool:
        return False

    def is_safe_home(self, position: Position, source: str) -> bool:
        # Any card that could be built on it can go home instead.
        return min(position.foundations) >= position.cards_at(source)[-1].rank - 2
