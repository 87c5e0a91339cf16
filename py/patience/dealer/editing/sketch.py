"""A sketch: a position that is being entered, and need not yet obey the rules.

UNKNOWN in a place where a card can be seen is a blank, which waits for its name.
"""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from patience.games import Game, Position
from patience.rules.cards import ACE, KING, UNKNOWN, Card, Cards
from patience.rules.notation import CELLS, FOUNDATIONS, PILE_INDEX, STOCK, WASTE
from patience.rules.position import replaced
from patience.rules.values.home import Pairs, WholeSuits


class Slot(NamedTuple):
    pile: str
    place: int = 0  # in `cards_of`; one past the end adds a card


def blank(game: Game) -> Position:
    """A new deal with no card named."""
    deal = game.deal(1)
    if deal.cards_home:  # which cards go home as they are dealt may differ from deal to deal
        home = tuple(ACE if game.home.aces_first else 0 for _ in deal.foundations)
        deal = game.laid_open(list(game.deck[sum(home) :]))._replace(foundations=home)
    return deal._replace(
        columns=tuple(_unseen(len(column)) for column in deal.columns),
        cells=tuple(card and UNKNOWN for card in deal.cells),
        stock=_unseen(len(deal.stock)),
        waste=_unseen(len(deal.waste)),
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
    piles = (*game.tableau, *game.cells, *game.stock.piles[::-1])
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
    suit = PILE_INDEX[slot.pile]
    if isinstance(game.home, WholeSuits):
        left = unnamed(game, sketch)
        is_free = all(left[Card(rank, suit)] > 0 for rank in range(ACE, KING + 1))
        return {Card(KING, suit)} if is_free else set()
    left = unnamed(game, _with_home(sketch, suit, 0))
    run = (Card(rank, suit) for rank in range(ACE, KING + 1))
    return set(takewhile(lambda card: left[card] > 0, run))


def named(game: Game, sketch: Position, slot: Slot, card: Card) -> Position:
    """Where whole suits go home, naming a foundation's king adds one."""
    pile, place = slot
    if pile in FOUNDATIONS:
        below = sketch.foundations[card.suit] if isinstance(game.home, WholeSuits) else 0
        return _tidied(game, _with_home(sketch, card.suit, below + card.rank))
    cards = cards_of(sketch, pile)
    return _tidied(game, _with_pile(sketch, pile, (*cards[:place], card, *cards[place + 1 :])))


def removed(game: Game, sketch: Position, slot: Slot) -> Position:
    """A blank in a column takes the blanks above it too: the column ends there."""
    pile, place = slot
    cards, hidden = cards_of(sketch, pile), sketch.hidden_at(pile)
    if pile in FOUNDATIONS:
        suit = PILE_INDEX[pile]
        height = max(sketch.foundations[suit] - KING, ACE if game.home.aces_first else 0)
        return _tidied(game, _with_home(sketch, suit, height))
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
    if pile not in game.stock.piles or pile == _slack_pile(game):
        return None
    return len(sketch.stock) if pile == STOCK else sketch.waste[:-1].count(UNKNOWN)


def with_unseen(game: Game, sketch: Position, pile: str, step: int) -> Position:
    """With one unseen card more or fewer. A stock that is dealt in rows changes by a row."""
    cards, count = cards_of(sketch, pile), unseen_count(game, sketch, pile)
    if count is None or count + step < 0 or (step > 0 and len(cards) >= len(game.deck)):
        return sketch
    if pile == STOCK:
        size = 1 if game.draw_size else game.column_count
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
    if not game.draw_size or isinstance(game.home, Pairs):
        return None
    return WASTE if game.pass_limit == 1 else STOCK


def _tidied(game: Game, sketch: Position) -> Position:
    if game.places and game.hides_cards:
        covered = (sketch.cards_at(at) and game.is_covered(sketch, at) for at in game.tableau)
        sketch = sketch._replace(hidden=tuple(int(bool(is_down)) for is_down in covered))
    if not (pile := _slack_pile(game)):
        return sketch
    missing = len(game.deck) - sketch.cards_home - len(list(sketch.cards_in_play()))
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
    if pile in CELLS:
        card = cards[0] if cards else None
        return sketch._replace(cells=replaced(sketch.cells, PILE_INDEX[pile], card))
    return sketch._replace(columns=replaced(sketch.columns, PILE_INDEX[pile], cards))


def _with_home(sketch: Position, suit: int, height: int) -> Position:
    return sketch._replace(foundations=replaced(sketch.foundations, suit, height))


def _unseen(count: int) -> Cards:
    return tuple(UNKNOWN for _ in range(count))
