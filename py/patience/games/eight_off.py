"""Eight Off."""

from __future__ import annotations

from patience.rules.cards import KING, Card
from patience.rules.game import Game, dealt_across
from patience.rules.position import Position
from patience.rules.shuffle import shuffled_deck


class EightOff(Game):
    id = family = "eight-off"
    title = "Eight Off"
    summary = "Eight cells to juggle, and columns built in suit."
    how_to = "Build down in suit. A cell holds one card. Send each suit home, ace to king."
    column_count = 8
    cell_count = 8

    def deal(self, number: int) -> Position:
        cards = shuffled_deck(number)
        cells = tuple(held for card in cards[48:] for held in (card, None))
        return Position(dealt_across(cards[:48], 8), hidden=(0,) * 8, cells=cells)

    def builds_on(self, card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank and card.suit == under.suit

    def wanted_on(self, under: Card) -> str:
        return f"the {Card(under.rank - 1, under.suit).name}"

    def fills_space(self, card: Card) -> bool:
        return card.rank == KING

    def longest_move(self, position: Position, to_space: bool) -> int:
        return position.cells.count(None) + 1

    def is_safe_home(self, position: Position, source: str) -> bool:
        # The only card that could be built on it is home already.
        return True
