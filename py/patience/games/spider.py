"""Spider, in one, two or four suits."""

from __future__ import annotations

from patience.rules.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, Card, rank_with_article
from patience.rules.game import Game, dealt_across, replaced
from patience.rules.notation import DRAW, Move
from patience.rules.position import Position
from patience.rules.shuffle import shuffled_suits

_RUNS = 8


class Spider(Game):
    family = "spider"
    title = "Spider"
    summary = "Two decks, ten columns, eight suits to assemble."
    how_to = "Build down in any suit; only one-suit runs move. King to ace in suit clears."
    column_count = 10
    has_stock = True
    hides_cards = True
    plays_home = False

    def __init__(self, suit_count: int) -> None:
        self.id = f"spider-{suit_count}"
        self.level = "1 suit" if suit_count == 1 else f"{suit_count} suits"
        self._suits = (SPADES, HEARTS, CLUBS, DIAMONDS)[:suit_count] * (_RUNS // suit_count)
        self.deck = tuple(Card(rank, suit) for suit in self._suits for rank in range(ACE, KING + 1))

    def deal(self, number: int) -> Position:
        cards = shuffled_suits(number, self._suits)
        columns = dealt_across(cards[:54], 10)
        hidden = tuple(len(column) - 1 for column in columns)
        return Position(columns, hidden, stock=tuple(cards[54:]))

    def builds_on(self, card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank

    def wanted_on(self, under: Card) -> str:
        return rank_with_article(under.rank - 1)

    def moves_with(self, card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank and card.suit == under.suit

    def why_no_stock_move(self, position: Position, move: Move) -> str | None:
        if move != DRAW:
            return "Spider's stock is dealt only once."
        if not position.stock:
            return "The stock is empty."
        if not all(position.columns):
            return "Fill every empty column before you draw."
        return None

    def play_stock(self, position: Position, move: Move) -> Position:
        stock = position.stock
        columns = tuple((*column, stock[index]) for index, column in enumerate(position.columns))
        return position._replace(columns=columns, stock=stock[len(columns) :])

    def apply_unchecked(self, position: Position, move: Move) -> Position:
        position = super().apply_unchecked(position, move)
        for index, column in enumerate(position.columns):
            if (
                len(column) >= KING
                and column[-1].rank == ACE
                and self.run_length(position, self.columns[index]) == KING
            ):
                position = _without_whole_run(position, index)
        return position

    def is_ready_to_finish(self, position: Position) -> bool:
        return False


def _without_whole_run(position: Position, index: int) -> Position:
    column = position.columns[index]
    rest, suit = column[:-KING], column[-1].suit
    hidden = max(0, min(position.hidden[index], len(rest) - 1))
    return position._replace(
        columns=replaced(position.columns, index, rest),
        hidden=replaced(position.hidden, index, hidden),
        foundations=replaced(position.foundations, suit, position.foundations[suit] + KING),
    )
