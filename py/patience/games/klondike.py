"""Klondike, at three levels."""

from __future__ import annotations

from patience.games.alternating import AlternatingColours
from patience.rules.cards import KING, Card
from patience.rules.notation import DRAW, WASTE, Move
from patience.rules.position import Position
from patience.rules.shuffle import shuffled_deck


class Klondike(AlternatingColours):
    family = "klondike"
    title = "Klondike"
    summary = "The classic: turn the stock, uncover the columns."
    how_to = "Tap or drag cards: down in alternating colours. Send each suit home, ace to king."
    column_count = 7
    has_stock = True
    hides_cards = True
    takes_back = True
    offers_any_shuffle = True
    is_scored = True

    def __init__(self, level: str, draw_size: int, pass_limit: int | None = None) -> None:
        self.id = f"klondike-{level.lower()}"
        self.level = level
        self.draw_size = draw_size
        self.pass_limit = pass_limit
        self.offers_hint = draw_size == 1

    def deal(self, number: int) -> Position:
        cards = iter(shuffled_deck(number))
        columns: list[list[Card]] = [[] for _ in range(7)]
        # PySolFC deals right to left: the face-down rows, then one face-up row.
        for row_length in (6, 5, 4, 3, 2, 1, 7):
            for column in columns[::-1][:row_length]:
                column.append(next(cards))
        return Position(tuple(map(tuple, columns)), hidden=tuple(range(7)), stock=tuple(cards))

    def fills_space(self, card: Card) -> bool:
        return card.rank == KING

    def why_no_stock_move(self, position: Position, move: Move) -> str | None:
        if move == DRAW:
            return None if position.stock else "The stock is empty."
        if position.stock:
            return "The waste turns over only when the stock is empty."
        if not position.waste:
            return "The stock and the waste are both empty."
        if self.pass_limit is not None and position.pass_number >= self.pass_limit:
            return f"No passes left: this level allows {self.pass_limit} through the stock."
        return None

    def play_stock(self, position: Position, move: Move) -> Position:
        columns, hidden, foundations, cells, stock, waste, pass_number = position
        if move == DRAW:
            stock, waste = stock[self.draw_size :], waste + stock[: self.draw_size]
        else:
            stock, waste, pass_number = waste, (), pass_number + 1
        return Position(columns, hidden, foundations, cells, stock, waste, pass_number)

    def is_safe_home(self, position: Position, source: str) -> bool:
        # Taking a waste card shifts which cards the next draw-three pass turns up.
        if source == WASTE and self.draw_size > 1:
            return False
        return super().is_safe_home(position, source)

    def is_ready_to_finish(self, position: Position) -> bool:
        return not position.stock and not any(position.hidden)
