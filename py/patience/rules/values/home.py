"""Home: how cards leave play."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise

from patience.rules.card_names import ANY_OF_RANK, SUIT_NAMES
from patience.rules.cards import ACE, KING, UNKNOWN, Card
from patience.rules.notation import COLUMNS, HOME, WASTE, Move, between
from patience.rules.position import Position
from patience.words import Words, say


class Home(ABC):
    """The game has seen to it that each pile handed in has a top card that is free to move."""

    has_foundations = False  # a pile for each suit of the deck
    aces_first = False  # the aces are dealt home
    takes_back = False  # a foundation's top card may return to a column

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


class Foundations(Home):
    """Each suit is built up from its ace, a card at a time."""

    has_foundations = True

    def __init__(self, *, aces_first: bool = False, takes_back: bool = False) -> None:
        self.aces_first = aces_first
        self.takes_back = takes_back

    def allows(self, position: Position, move: Move) -> bool:
        rank, suit = position.cards_at(move.source)[-1]
        return position.foundations[suit] == rank - 1 and move.size == 1

    def refusal(self, position: Position, move: Move) -> Words:
        if move.size > 1:
            return say("Cards go to the foundations one at a time.")
        card = position.cards_at(move.source)[-1]
        height = position.foundations[card.suit]
        if card.rank <= height:
            return say("The {card} is already on its foundation.", card=card)
        suit, wanted = SUIT_NAMES[card.suit], ANY_OF_RANK[height]
        return say("The {suit} foundation needs {wanted} next.", suit=suit, wanted=wanted)


class WholeSuits(Home):
    """A run in one suit from king to ace leaves by itself."""

    has_foundations = True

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
                position = position.shifted(pile, None, KING)
        return position


class NextRank(Home):
    """A card goes onto the waste if it is one rank above or below the card there."""

    def __init__(self, *, wraps: bool = False) -> None:
        self.wraps = wraps  # ace and king join

    def joins(self, card: Card, other: Card) -> bool:
        gap = abs(card.rank - other.rank)
        return other != UNKNOWN and (gap == 1 or (self.wraps and gap == KING - ACE))

    def claims(self, move: Move) -> bool:
        return move.target in (WASTE, HOME)

    def candidates(self, source: str, free: Sequence[str]) -> Iterator[Move]:
        yield Move(source, WASTE)

    def allows(self, position: Position, move: Move) -> bool:
        return (
            move.target == WASTE
            and bool(position.waste)
            and self.joins(position.cards_at(move.source)[-1], position.waste[-1])
        )

    def refusal(self, position: Position, move: Move) -> Words:
        if move.target == HOME:
            return say("There are no foundations here: cards go onto the waste.")
        if not position.waste:
            return say("The waste is empty: draw a card first.")
        card, top = position.cards_at(move.source)[-1], position.waste[-1]
        return say("The {card} is not one rank above or below the {top}.", card=card, top=top)

    def play(self, position: Position, move: Move) -> Position:
        return position.shifted(move.source, WASTE)


class Pairs(Home):
    """Two cards whose ranks add up to 13 leave together, and a king alone."""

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
