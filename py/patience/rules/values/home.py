"""How cards leave play, and when the game is won."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import Literal

from patience.rules.card_names import ANY_OF_RANK, SUIT_NAMES
from patience.rules.cards import ACE, KING, UNKNOWN, Card
from patience.rules.notation import COLUMNS, FOUNDATIONS, HOME, WASTE, Move, between
from patience.rules.position import Position, replaced
from patience.words import Words, say


class Winning(Enum):
    ALL_HOME = auto()
    TABLE_CLEAR = auto()  # whatever is left in the stock and the waste


class Home(ABC):
    """What may be asked of any way home. A pile handed in has a top card that is free to move."""

    builds_up = False  # each suit goes to a foundation, a card at a time
    takes_whole_suits = False
    onto_waste = False
    takes_pairs = False

    aces_first = False  # the aces are dealt home
    first_card: Card | Literal["dealt"] | None = None  # this one, or the next dealt, starts home
    takes_back = False  # a foundation's top card may return to a column
    wraps = False  # on the waste, ace and king join

    @property
    def has_foundations(self) -> bool:
        return self.builds_up or self.takes_whole_suits

    def joins(self, card: Card, other: Card) -> bool:
        """Are they a rank apart, as a card and the waste's must be?"""
        gap = abs(card.rank - other.rank)
        return other != UNKNOWN and (gap == 1 or (self.wraps and gap == KING - ACE))

    @cached_property
    def neighbours(self) -> list[set[int]]:
        """By rank, those that join it. Rank 0, of an unknown card or an empty waste, has none."""
        cards = [Card(rank, 0) for rank in range(KING + 1)]
        return [{other.rank for other in cards[1:] if self.joins(other, card)} for card in cards]

    def claims(self, move: Move) -> bool:
        """Is this move, legal or not, an attempt to send cards home?"""
        return move.target == HOME

    def piles_of(self, move: Move) -> tuple[str, ...]:
        """The piles whose top cards a claimed move takes."""
        return (move.source,)

    def candidates(self, source: str, free: Sequence[str]) -> Iterator[Move]:
        """The moves from a pile that might be legal."""
        yield Move(source, HOME)

    @abstractmethod
    def allows(self, position: Position, move: Move) -> bool: ...

    @abstractmethod
    def refusal(self, position: Position, move: Move) -> Words:
        """Why a claimed move is not allowed."""

    def play(self, position: Position, move: Move) -> Position:
        for pile in self.piles_of(move):
            position = position.shifted(pile, None)
        return position

    def settled(self, position: Position) -> Position:
        """After whatever leaves by itself has left."""
        return position


@dataclass(frozen=True, kw_only=True)
class Foundations(Home):
    """Each suit is built up, a card at a time: from the ace, or the rank of the first card."""

    builds_up = True

    aces_first: bool = False
    takes_back: bool = False
    first_card: Card | Literal["dealt"] | None = None
    piles_a_suit: int = 1  # the game sets this from its deck

    def allows(self, position: Position, move: Move) -> bool:
        is_single = move.size == 1 and move.source not in FOUNDATIONS
        return is_single and self.takes(position, position.cards_at(move.source)[-1])

    def takes(self, position: Position, card: Card) -> bool:
        rank, suit = card
        below, second = (rank - position.base) % KING, position.second_foundations[suit]
        return below == position.foundations[suit] - second or (
            below == second and self.piles_a_suit > 1
        )

    def refusal(self, position: Position, move: Move) -> Words:
        if move.size > 1:
            return say("Cards go to the foundations one at a time.")
        card = position.cards_at(move.source)[-1]
        second = position.second_foundations[card.suit]
        heights = (position.foundations[card.suit] - second, second)[: self.piles_a_suit]
        below = [height for height in heights if height < position.height_of(card)]
        if not below or move.source in FOUNDATIONS:
            return say("The {card} is already on its foundation.", card=card)
        suit, wanted = SUIT_NAMES[card.suit], ANY_OF_RANK[(position.base - 1 + below[0]) % KING]
        return say("The {suit} foundation needs {wanted} next.", suit=suit, wanted=wanted)

    def play(self, position: Position, move: Move) -> Position:
        if self.piles_a_suit > 1:
            position = self.before_taking(position, position.cards_at(move.source)[-1])
        return position.shifted(move.source, None)

    def before_taking(self, position: Position, card: Card) -> Position:
        """With the suit's second foundation raised, if the card goes there."""
        seconds, height = position.second_foundations, position.height_of(card)
        if height == position.foundations[card.suit] - seconds[card.suit] + 1:
            return position
        return position._replace(second_foundations=replaced(seconds, card.suit, height))


@dataclass(frozen=True)
class WholeSuits(Home):
    """A run in one suit from king to ace leaves by itself."""

    takes_whole_suits = True

    def allows(self, position: Position, move: Move) -> bool:
        return False

    def refusal(self, position: Position, move: Move) -> Words:
        return say("Only a whole suit from king to ace leaves the table, and it goes by itself.")

    def settled(self, position: Position) -> Position:
        for pile, column, hidden in zip(COLUMNS, position.columns, position.hidden, strict=False):
            if (
                len(column) - hidden >= KING
                and column[-1].rank == ACE
                and all(b == (a.rank - 1, a.suit) for a, b in pairwise(column[-KING:]))
            ):
                return self.settled(position.shifted(pile, None, KING))
        return position


@dataclass(frozen=True, kw_only=True)
class NextRank(Home):
    """A card goes onto the waste if it is one rank above or below the card there."""

    onto_waste = True

    wraps: bool = False
    first_card: Card | Literal["dealt"] | None = None

    def claims(self, move: Move) -> bool:
        return move.target in (WASTE, HOME)

    def candidates(self, source: str, free: Sequence[str]) -> Iterator[Move]:
        yield Move(source, WASTE)

    def allows(self, position: Position, move: Move) -> bool:
        return (
            (move.target, move.size) == (WASTE, 1)
            and bool(position.waste)
            and self.joins(position.cards_at(move.source)[-1], position.waste[-1])
        )

    def refusal(self, position: Position, move: Move) -> Words:
        if move.target == HOME:
            return say("There are no foundations here: cards go onto the waste.")
        if move.size > 1:
            return say("Move one card at a time.")
        if not position.waste:
            return say("The waste is empty: draw a card first.")
        card, top = position.cards_at(move.source)[-1], position.waste[-1]
        return say("The {card} is not one rank above or below the {top}.", card=card, top=top)

    def play(self, position: Position, move: Move) -> Position:
        return position.shifted(move.source, WASTE)


@dataclass(frozen=True)
class Pairs(Home):
    """Two cards whose ranks add up to 13 leave together, and a king alone."""

    takes_pairs = True

    def claims(self, move: Move) -> bool:
        return True

    def piles_of(self, move: Move) -> tuple[str, ...]:
        return (move.source,) if move.target == HOME else (move.source, move.target)

    def candidates(self, source: str, free: Sequence[str]) -> Iterator[Move]:
        return (between(source, target) for target in (HOME, *free) if target != source)

    def allows(self, position: Position, move: Move) -> bool:
        return sum(position.cards_at(pile)[-1].rank for pile in self.piles_of(move)) == KING

    def refusal(self, position: Position, move: Move) -> Words:
        card, *others = (position.cards_at(pile)[-1] for pile in self.piles_of(move))
        if others:
            return say("The {card} and the {other} do not make 13.", card=card, other=others[0])
        wanted = ANY_OF_RANK[KING - card.rank - 1]
        return say("The {card} needs {wanted} to make 13.", card=card, wanted=wanted)
