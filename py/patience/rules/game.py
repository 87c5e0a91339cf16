"""The rules that all games share. A game's module fills in what is its own."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from patience.errors import IllegalMoveError
from patience.rules.cards import DECK, SUIT_NAMES, Card, Cards, rank_with_article
from patience.rules.notation import (
    CELLS,
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    PILE_INDEX,
    RECYCLE,
    STOCK,
    WASTE,
    Move,
    pile_name,
)
from patience.rules.position import Position

_T = TypeVar("_T")


class Game(ABC):
    """One game at one level. It holds no state: positions go in and come out."""

    id: str
    family: str  # levels of one game share a family, and so a table, a search and a guide
    title: str
    level = ""
    summary: str  # one line, for the picker
    how_to: str  # two short sentences, for a first-time player
    column_count: int
    cell_count = 0
    deck: Cards = DECK
    has_stock = False
    draw_size = 0  # cards that a draw turns onto the waste; 0 where there is no waste
    pass_limit: int | None = None
    hides_cards = False
    aces_start_home = False
    plays_home = True  # the player moves single cards to the foundations
    takes_back = False  # cards may return from the foundations
    offers_hint = True
    offers_any_shuffle = False
    is_scored = False

    @abstractmethod
    def deal(self, number: int) -> Position:
        """The opening position of a deal."""

    @abstractmethod
    def builds_on(self, card: Card, under: Card) -> bool:
        """May `card` be put on `under` in a column?"""

    @abstractmethod
    def wanted_on(self, under: Card) -> str:
        """What `builds_on` accepts, in words: "a red 6"."""

    def moves_with(self, card: Card, under: Card) -> bool:
        """Does `card` come along when `under` is moved?"""
        return self.builds_on(card, under)

    def fills_space(self, card: Card) -> bool:
        return True

    def longest_move(self, position: Position, to_space: bool) -> int:
        """The most cards that may move at once."""
        return len(self.deck)

    def why_too_long(self, longest: int) -> str:
        cards = "one card" if longest == 1 else f"{longest} cards"
        return f"There is only room to move {cards} at once."

    def why_no_stock_move(self, position: Position, move: Move) -> str | None:
        return f"{self.title} has no stock."

    def play_stock(self, position: Position, move: Move) -> Position:
        """Carries out a draw or recycle that `why_no_stock_move` allowed."""
        raise NotImplementedError

    def is_safe_home(self, position: Position, source: str) -> bool:
        """Can sending this pile's top card home, if legal, never lose a winnable game?"""
        return False

    def is_ready_to_finish(self, position: Position) -> bool:
        """May Finish be offered here, once a line to the end is proved?"""
        while homeward := self.home_moves(position):
            position = self.apply_unchecked(position, homeward[0])
        return self.is_won(position)

    @property
    def name(self) -> str:
        return f"{self.title}, {self.level}" if self.level else self.title

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return COLUMNS[: self.column_count]

    @cached_property
    def cells(self) -> tuple[str, ...]:
        return CELLS[: self.cell_count]

    @cached_property
    def foundations(self) -> tuple[str, ...]:
        return tuple(FOUNDATIONS[suit] for suit in sorted({card.suit for card in self.deck}))

    @cached_property
    def piles(self) -> tuple[str, ...]:
        stock = (STOCK,) * self.has_stock + (WASTE,) * bool(self.draw_size)
        return stock + self.cells + self.foundations + self.columns

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The piles that a player may take cards from."""
        waste = (WASTE,) * bool(self.draw_size)
        return waste + self.cells + self.columns + self.foundations * self.takes_back

    def is_won(self, position: Position) -> bool:
        return position.cards_home == len(self.deck)

    def identity(self, position: Position) -> Position:
        """Equal for two positions with the same future: unlimited passes need no counting."""
        if self.pass_limit is None and position.pass_number > 1:
            return position._replace(pass_number=1)
        return position

    def run_length(self, position: Position, source: str) -> int:
        """How many of a pile's top cards are in sequence to move together."""
        cards = position.cards_at(source)
        if source[0] != "t" or not cards:
            return min(len(cards), 1)
        face_up = len(cards) - position.hidden[PILE_INDEX[source]]
        length = 1
        while length < face_up and self.moves_with(cards[-length], cards[-length - 1]):
            length += 1
        return length

    def legal_moves(self, position: Position) -> list[Move]:
        moves = [move for source in self.sources for move in self.moves_from(position, source)]
        return moves + self.stock_moves(position)

    def stock_moves(self, position: Position) -> list[Move]:
        return [move for move in (DRAW, RECYCLE) if not self.why_no_stock_move(position, move)]

    def home_moves(self, position: Position) -> list[Move]:
        return [Move(pile, HOME) for pile in self.sources if self._goes_home(position, pile)]

    def moves_from(self, position: Position, source: str) -> Iterator[Move]:
        """The legal moves that take cards from one pile."""
        cards = position.cards_at(source) if source in self.sources else ()
        if not cards:
            return
        if self._goes_home(position, source):
            yield Move(source, HOME)
        length = self.run_length(position, source)
        for target, column in zip(COLUMNS, position.columns):  # noqa: B905
            if column:
                size = column[-1].rank - cards[-1].rank
                if (
                    0 < size <= length
                    and self.builds_on(cards[-size], column[-1])
                    and size <= self.longest_move(position, to_space=False)
                ):
                    yield Move(source, target, size)
            else:
                for size in range(1, min(length, self.longest_move(position, to_space=True)) + 1):
                    if self.fills_space(cards[-size]):
                        yield Move(source, target, size)
        for index, held in enumerate(position.cells):
            if held is None:
                yield Move(source, CELLS[index])

    def why_refused(self, position: Position, move: Move) -> str | None:
        """A sentence that says why `move` is illegal, or None if it is legal."""
        if move in (DRAW, RECYCLE):
            return self.why_no_stock_move(position, move)
        source, target, size = move
        for pile in (source, target):
            if pile not in self.piles and pile != HOME:
                return f"{self.title} does not have {pile_name(pile)}."
        if source == target:
            return "A card must move to another pile."
        return self.why_stays(position, source, size) or self._why_not_taken(position, move)

    def why_stays(self, position: Position, source: str, size: int) -> str | None:
        """Why a pile's top `size` cards cannot be picked up, or None if they can."""
        if source not in self.sources:
            if source in FOUNDATIONS:
                return "Cards stay on the foundations."
            return f"Cards cannot be taken from {pile_name(source)}."
        cards = position.cards_at(source)
        if not cards:
            return f"There is no card in {pile_name(source)}."
        if size == 1:
            return None
        if source[0] != "t":
            return f"Only the top card of {pile_name(source)} can move."
        if not 0 < size <= len(cards):
            return f"There are not {size} cards in {pile_name(source)}."
        if size > len(cards) - position.hidden_at(source):
            return "A face-down card cannot move."
        if size > self.run_length(position, source):
            return f"The {cards[-size].name} is covered by cards that cannot move with it."
        return None

    def apply(self, position: Position, move: Move) -> Position:
        """The position after `move`. Raises IllegalMoveError, with the reason, if it is illegal."""
        if reason := self.why_refused(position, move):
            raise IllegalMoveError(reason)
        return self.apply_unchecked(position, move)

    def replay(self, position: Position, moves: Iterable[Move]) -> list[Position]:
        """`position` and the position after each move. The error names the first illegal one."""
        positions = [position]
        for number, move in enumerate(moves, 1):
            if reason := self.why_refused(position, move):
                raise IllegalMoveError(f"Move {number}, {move}, is illegal. {reason}")
            position = self.apply_unchecked(position, move)
            positions.append(position)
        return positions

    def apply_unchecked(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""
        source, target, size = move
        if STOCK in (source, target):
            return self.play_stock(position, move)
        columns, hidden, foundations, cells, stock, waste, pass_number = position
        cards = position.cards_at(source)
        moved = cards[-size:]
        if source == WASTE:
            waste = waste[:-1]
        elif source[0] == "t":
            index = PILE_INDEX[source]
            columns = replaced(columns, index, cards[:-size])
            if hidden[index] == len(cards) - size > 0:
                hidden = replaced(hidden, index, hidden[index] - 1)
        elif source[0] == "c":
            cells = replaced(cells, PILE_INDEX[source], None)
        else:
            foundations = replaced(foundations, PILE_INDEX[source], len(cards) - 1)
        if target == HOME:
            foundations = replaced(foundations, moved[0].suit, moved[0].rank)
        elif target[0] == "t":
            columns = replaced(columns, PILE_INDEX[target], position.cards_at(target) + moved)
        else:
            cells = replaced(cells, PILE_INDEX[target], moved[0])
        return Position(columns, hidden, foundations, cells, stock, waste, pass_number)

    def _goes_home(self, position: Position, source: str) -> bool:
        cards = position.cards_at(source)
        return (
            self.plays_home
            and bool(cards)
            and position.foundations[cards[-1].suit] == cards[-1].rank - 1
        )

    def _why_not_taken(self, position: Position, move: Move) -> str | None:
        source, target, size = move
        card = position.cards_at(source)[-size]
        if target == HOME:
            return self._why_not_home(position, card, size)
        if target[0] not in "tc":
            return f"Cards cannot be put on {pile_name(target)}."
        held = position.cards_at(target)
        if target[0] == "c":
            return "A cell holds only one card." if held or size > 1 else None
        if held and not self.builds_on(card, held[-1]):
            if held[-1].rank == 1:
                return "Nothing goes on an ace in a column."
            return f"The {held[-1].name} takes {self.wanted_on(held[-1])}, not the {card.name}."
        if not held and not self.fills_space(card):
            return "Only a king can fill an empty column."
        longest = self.longest_move(position, to_space=not held)
        return self.why_too_long(longest) if size > longest else None

    def _why_not_home(self, position: Position, card: Card, size: int) -> str | None:
        if not self.plays_home:
            return "Only a whole suit from king to ace leaves the table, and it goes by itself."
        if size > 1:
            return "Cards go to the foundations one at a time."
        wanted = position.foundations[card.suit] + 1
        if card.rank < wanted:
            return f"The {card.name} is already on its foundation."
        if card.rank > wanted:
            return f"The {SUIT_NAMES[card.suit]} foundation needs {rank_with_article(wanted)} next."
        return None


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def dealt_across(cards: list[Card], column_count: int) -> tuple[Cards, ...]:
    """Columns made by dealing `cards` left to right, row after row."""
    return tuple(tuple(cards[column::column_count]) for column in range(column_count))
