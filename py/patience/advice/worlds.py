"""Worlds: positions that agree with what has been seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random

from patience.errors import PatienceError
from patience.rules.cards import KING, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.position import Position
from patience.words import say


def unseen_cards(game: Game, seen: Position) -> list[Card]:
    """The cards that the unknown ones may be, in order.

    There are more of them than places where cards that left play cannot be told from the position.
    """
    cards = Counter(game.deck)
    cards.subtract(seen.cards_in_play())
    if game.home.has_foundations:
        for suit, height in enumerate(seen.foundations):
            cards.subtract(Card(place % KING + 1, suit) for place in range(height))
    unseen = sorted(cards.elements())
    if len(unseen) < -cards[UNKNOWN]:
        raise PatienceError(say("There are more unseen cards (??) than cards left for them."))
    return unseen


def worlds(game: Game, seen: Position) -> Iterator[Position]:
    """An endless supply, always the same for the same position."""
    unseen = unseen_cards(game, seen)
    # Only `random()` is promised to give the same numbers in every Python version.
    fraction = Random(len(unseen)).random

    def filled(cards: Cards) -> Cards:
        return tuple(next(supply) if card == UNKNOWN else card for card in cards)

    while True:
        supply = iter(sorted(unseen, key=lambda _: fraction()))
        yield seen._replace(
            columns=tuple(map(filled, seen.columns)),
            stock=filled(seen.stock),
            waste=filled(seen.waste),
        )
