"""A sketch: a position that is being entered, and need not yet obey the rules.

UNKNOWN in a place where a card can be seen is a blank, which waits for its name.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from patience.rules.cards import ACE, KING, UNKNOWN, Card, Cards, whole_suits
from patience.rules.game import Game
from patience.rules.notation import (
    CELLS,
    FOUNDATIONS,
    PILE_INDEX,
    RESERVE,
    SPREAD,
    STOCK,
    WASTE,
    suit_of,
)
from patience.rules.position import Position, replaced


class Slot(NamedTuple):
    pile: str
    place: int = 0  # in `cards_of`; one past the end adds a card


def blank(game: Game) -> Position:
    """A new deal with no card named."""
    deal = game.deal(1)
    if game.dealing and game.dealing.sends_home:  # how many differs from deal to deal
        deal = game.varied(dealing=replace(game.dealing, sends_home=False)).deal(1)
    if game.home.builds_up and game.home.first_card == "dealt":
        deal = deal._replace(foundations=(0, 0, 0, 0), base=ACE)
    return deal._replace(
        columns=tuple(_unseen(len(column)) for column in deal.columns),
        cells=tuple(card and UNKNOWN for card in deal.cells),
        stock=_unseen(len(deal.stock)),
        waste=deal.waste if game.rules.cards_dealt_home else _unseen(len(deal.waste)),
        reserve=_unseen(len(deal.reserve)),
        spread=_unseen(len(deal.spread)),
    )


def cards_of(sketch: Position, pile: str) -> Cards:
    """In the order of the layout text. Of a foundation, only its top card."""
    if pile == STOCK:
        return sketch.stock
    return sketch.cards_at(pile)[-1:] if pile in FOUNDATIONS else sketch.cards_at(pile)


def card_in(sketch: Position, slot: Slot) -> Card | None:
    return next(iter(cards_of(sketch, slot.pile)[slot.place :]), None)


def is_face_down(game: Game, sketch: Position, slot: Slot) -> bool:
    if slot.pile == STOCK:
        return slot.place > 0 or not game.stock.is_face_up
    return slot.place < sketch.hidden_at(slot.pile)


def may_stay_unseen(game: Game, sketch: Position, slot: Slot) -> bool:
    """A face-down card may, and so may one that is buried in the waste."""
    is_buried = slot.pile == WASTE and slot.place < len(sketch.waste) - 1
    return is_buried or is_face_down(game, sketch, slot)


def blanks(game: Game, sketch: Position) -> list[Slot]:
    piles = (*game.tableau, *game.cells, *game.reserves, *game.stock_piles[::-1])
    slots = (
        Slot(pile, place)
        for pile in piles
        for place, card in enumerate(cards_of(sketch, pile))
        if card == UNKNOWN
    )
    return [slot for slot in slots if not may_stay_unseen(game, sketch, slot)]


def unnamed(game: Game, sketch: Position) -> Counter[Card]:
    """The deck less every card that is named, so that a count below 0 is a card too many."""
    cards = Counter(game.deck)
    cards.subtract(card for card in sketch.cards_in_play() if card != UNKNOWN)
    for pile in game.foundations:
        cards.subtract(sketch.cards_at(pile))
    return cards


def possible_cards(game: Game, sketch: Position, slot: Slot) -> set[Card]:
    if slot.pile not in FOUNDATIONS:
        return set(+unnamed(game, named(game, sketch, slot, UNKNOWN)))
    suit = suit_of(slot.pile)
    if game.home.takes_whole_suits:
        left = unnamed(game, sketch)
        is_free = all(left[card] > 0 for card in whole_suits(suit))
        return {Card(KING, suit)} if is_free else set()
    left = unnamed(game, _with_home(sketch, slot.pile, 0))
    if lacks_base(game, sketch):
        return {card for card in whole_suits(suit) if left[card] > 0}
    run = sorted(whole_suits(suit), key=sketch.height_of)
    return set(takewhile(lambda card: left[card] > 0, run))


def lacks_base(game: Game, sketch: Position) -> bool:
    """Will the next card named on a foundation be the one that they all start from?"""
    return game.home.builds_up and game.home.first_card == "dealt" and not sketch.cards_home


def named(game: Game, sketch: Position, slot: Slot, card: Card) -> Position:
    """Where whole suits go home, naming a foundation's king adds one."""
    pile, place = slot
    if pile in FOUNDATIONS:
        if lacks_base(game, sketch):
            sketch = sketch._replace(base=card.rank)
        below = sketch.foundations[card.suit] if game.home.takes_whole_suits else 0
        pile = pile if suit_of(pile) == card.suit else FOUNDATIONS[card.suit]
        return _tidied(game, _with_home(sketch, pile, below + sketch.height_of(card)))
    cards = cards_of(sketch, pile)
    return _tidied(game, _with_pile(sketch, pile, (*cards[:place], card, *cards[place + 1 :])))


def removed(game: Game, sketch: Position, slot: Slot) -> Position:
    """A blank in a column takes the blanks above it too: the column ends there."""
    pile, place = slot
    cards, hidden = cards_of(sketch, pile), sketch.hidden_at(pile)
    if pile in FOUNDATIONS:
        height = max(len(sketch.cards_at(pile)) - KING, len(blank(game).cards_at(pile)))
        return _tidied(game, _with_home(sketch, pile, height))
    left = cards[:place] + cards[place + 1 :]
    if pile in game.columns:
        if place < hidden:
            hidden -= 1
        elif cards[place] == UNKNOWN:
            left = cards[:place] + tuple(card for card in cards[place:] if card != UNKNOWN)
            if len(left) == hidden:
                left, hidden = (), 0
        elif hidden and len(left) == hidden:
            left += (UNKNOWN,)
        sketch = sketch._replace(hidden=replaced(sketch.hidden, PILE_INDEX[pile], hidden))
    return _tidied(game, _with_pile(sketch, pile, left))


def unseen_count(game: Game, sketch: Position, pile: str) -> int | None:
    """The number that the player may set for a pile, of cards that they cannot see."""
    if pile in game.columns:
        return sketch.hidden_at(pile) if game.hides_cards else None
    if pile == RESERVE:
        return sketch.hidden_at(pile)
    if pile not in game.stock_piles or pile == _slack_pile(game):
        return None
    return len(sketch.stock) if pile == STOCK else sketch.waste[:-1].count(UNKNOWN)


def with_unseen(game: Game, sketch: Position, pile: str, step: int) -> Position:
    """With one unseen card more or fewer. A stock that is dealt in rows changes by a row."""
    cards, count = cards_of(sketch, pile), unseen_count(game, sketch, pile)
    if count is None or count + step < 0 or (step > 0 and len(cards) >= len(game.deck)):
        return sketch
    if pile == STOCK:
        size = 1 if game.draw_size else game.column_count
        if not game.draw_size and not cards:  # the last row may be a short one
            size = len(blank(game).stock) % size or size
        cards = cards + _unseen(size) if step > 0 else cards[:-size]
    elif step > 0:
        cards = (UNKNOWN, *(cards or (UNKNOWN,)))
    else:
        first = cards.index(UNKNOWN) if pile == WASTE else 0
        cards = cards[:first] + cards[first + 1 :]
    if pile in game.columns:
        sketch = sketch._replace(hidden=replaced(sketch.hidden, PILE_INDEX[pile], count + step))
    return _tidied(game, _with_pile(sketch, pile, cards))


def _slack_pile(game: Game) -> str | None:
    """Where the cards that are nowhere else must be, so that nobody has to count them."""
    if not game.has_waste or game.home.takes_pairs:
        return None
    return WASTE if game.pass_limit == 1 or not game.has_stock else STOCK


def _tidied(game: Game, sketch: Position) -> Position:
    if game.places and game.hides_cards:
        covered = (sketch.cards_at(at) and game.is_covered(sketch, at) for at in game.tableau)
        sketch = sketch._replace(hidden=tuple(int(bool(is_down)) for is_down in covered))
    if not (pile := _slack_pile(game)):
        return sketch
    at_home = sketch.cards_home + lacks_base(game, sketch)
    missing = len(game.deck) - at_home - len(list(sketch.cards_in_play()))
    # Unseen cards come and go at the bottom of the pile.
    cards = [*_unseen(missing), *sketch.cards_at(pile)]
    for _ in range(min(-missing, cards[: -1 if pile == WASTE else None].count(UNKNOWN))):
        cards.remove(UNKNOWN)
    return _with_pile(sketch, pile, tuple(cards[::-1] if pile == STOCK else cards))


def _with_pile(sketch: Position, pile: str, cards: Cards) -> Position:
    if pile == STOCK:
        return sketch._replace(stock=cards)
    if pile == WASTE:
        return sketch._replace(waste=cards)
    if pile == RESERVE:
        return sketch._replace(reserve=cards)
    card = cards[0] if cards else None
    if pile in SPREAD:
        return sketch._replace(spread=replaced(sketch.spread, PILE_INDEX[pile], card))
    if pile in CELLS:
        return sketch._replace(cells=replaced(sketch.cells, PILE_INDEX[pile], card))
    return sketch._replace(columns=replaced(sketch.columns, PILE_INDEX[pile], cards))


def _with_home(sketch: Position, pile: str, height: int) -> Position:
    suit = suit_of(pile)
    [other] = (len(sketch.cards_at(twin)) for twin in FOUNDATIONS[suit::4] if twin != pile)
    return sketch._replace(
        foundations=replaced(sketch.foundations, suit, height + other),
        second_foundations=replaced(sketch.second_foundations, suit, min(height, other)),
    )


def _unseen(count: int) -> Cards:
    return tuple(UNKNOWN for _ in range(count))
