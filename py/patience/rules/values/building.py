"""Building: which card may be put on which in a column."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import NamedTuple

from patience.rules.card_names import ANY_OF_RANK, RANK_NAMES
from patience.rules.cards import ACE, SUITS, Card
from patience.words import Words, say


class Building(NamedTuple):
    allows: Callable[[Card, Card], bool]  # a card, and the one that it would lie on


def _in_any_suit(card: Card, under: Card) -> bool:
    return card.rank + 1 == under.rank


def _in_suit(card: Card, under: Card) -> bool:
    return card.rank + 1 == under.rank and card.suit == under.suit


def _in_alternate_colours(card: Card, under: Card) -> bool:
    return card.rank + 1 == under.rank and card.is_red != under.is_red


def _never(card: Card, under: Card) -> bool:
    return False


DOWN_IN_ANY_SUIT = Building(_in_any_suit)
DOWN_IN_SUIT = Building(_in_suit)
DOWN_IN_ALTERNATE_COLOURS = Building(_in_alternate_colours)
NO_BUILDING = Building(_never)


def why_not_built(card: Card, under: Card, taken: Set[Card]) -> Words:
    """The reason is read off the cards that are `taken`, so it is true under any rule."""
    if not taken and under.rank == ACE:
        return say("Nothing goes on an ace in a column.")
    if len({other.rank for other in taken}) == 1:
        first = min(taken)
        if len(taken) == 1:
            return say(
                "The {under} takes the {wanted}, not the {card}.",
                under=under,
                wanted=first,
                card=card,
            )
        if len(taken) == len(SUITS):
            wanted = ANY_OF_RANK[first.rank - 1]
            return say(
                "The {under} takes {wanted}, not the {card}.", under=under, wanted=wanted, card=card
            )
        rank, colours = RANK_NAMES[first.rank - 1], {other.is_red for other in taken}
        if colours == {True}:
            return say(
                "The {under} takes a red {rank}, not the {card}.", under=under, rank=rank, card=card
            )
        if colours == {False}:
            return say(
                "The {under} takes a black {rank}, not the {card}.",
                under=under,
                rank=rank,
                card=card,
            )
    return say("The {card} does not go on the {under}.", card=card, under=under)
