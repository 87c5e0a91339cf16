"""Building down in alternating colours, as in Klondike and FreeCell."""

from __future__ import annotations

from patience.rules.cards import RANK_NAMES, Card
from patience.rules.game import Game
from patience.rules.position import Position


class AlternatingColours(Game):
    def builds_on(self, card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank and card.is_red != under.is_red

    def wanted_on(self, under: Card) -> str:
        return f"a {'black' if under.is_red else 'red'} {RANK_NAMES[under.rank - 2]}"

    def is_safe_home(self, position: Position, source: str) -> bool:
        # Whatever could be built on the card can go home instead, and so can what that would hold.
        card = position.cards_at(source)[-1]
        clubs, diamonds, hearts, spades = position.foundations
        opposite = min(clubs, spades) if card.is_red else min(diamonds, hearts)
        twin = position.foundations[3 - card.suit]
        return opposite >= card.rank - 2 and twin >= card.rank - 3
