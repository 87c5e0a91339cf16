"""Finds positions that are lost because some cards block each other for good.

It plays an easier game, of one deck and no cells, in which nothing is ever used up: a card that has
once been uncovered takes any number of riders, and every card of the stock is to hand.
"""

from __future__ import annotations

from patience.engines.general.piles import (
    ALL,
    CARDS,
    DOWN,
    FIRST_COLUMN,
    RESERVE,
    STOCK,
    Piles,
    State,
    cards_in,
)

_FELT = 255  # under each pile
_FACE_UP = bytes(code % DOWN if code != _FELT else code for code in range(256))
_SUITS = [sum(1 << card for card in CARDS[suit::4]) for suit in range(4)]
_KINGS = 15 << 48


def is_deadlocked(piles: Piles, state: State) -> bool:
    tables, game = piles.tables, piles.game
    riders, followers = tables.riders, tables.followers
    table = [piles.all[number] for number in state[FIRST_COLUMN:]]
    to_hand = piles.all[state[STOCK]].cards
    if game.reserve.spread:
        to_hand += piles.all[state[RESERVE]].cards
    takes = uncovered = liftable = 0
    for card in to_hand:
        takes |= riders[card]
    spaces = 0 if all(state[FIRST_COLUMN:]) else tables.fillers  # the cards that one would take
    if state[RESERVE] and not game.reserve.spread:
        table.append(piles.all[state[RESERVE]])
        takes |= riders[table[-1].cards[-1]]
    for pile in table:
        uncovered |= pile.tops
        liftable |= pile.offers
        takes |= pile.takes
    codes = bytes((_FELT,)) + bytes((_FELT,)).join([pile.cards for pile in table])
    cards = codes.translate(_FACE_UP)
    fixed = sum([1 << card for card in cards if card != _FELT])  # have not left where they lie
    if game.home.takes_back:
        for card in cards_in(ALL ^ fixed):
            takes |= riders[card]
    covered = fixed & ~uncovered
    unjoined = 0  # cards that are not on the next of their suit, where whole suits must be made
    if game.home.takes_whole_suits:
        pairs = zip(cards[1:], codes, strict=False)
        unjoined = sum(
            [1 << card for card, under in pairs if card < 48 and under % DOWN != card + 4]
        )
    while True:
        if game.home.builds_up:
            if not covered:
                return False
            leaving = sum([((low := covered & suit) & -low) - 1 & suit for suit in _SUITS])
        else:
            waiting = unjoined & (fixed | covered >> 4)
            if not waiting:
                return False
            leaving = sum([suit & _KINGS for suit in _SUITS if not waiting & suit])
        before = fixed
        for card in cards_in((liftable & (takes | spaces) | leaving) & fixed):
            at = cards.index(card)
            needs_host = tables.moves_heaps and not (leaving | spaces) >> card & 1
            if needs_host and not _has_host(tables.hosts[card] & ~covered, cards, at, fixed):
                continue
            fixed ^= 1 << card
            if (under := cards[at - 1]) == _FELT:
                if tables.fillers == ALL:
                    return False
                spaces = tables.fillers
                continue
            covered &= ~(1 << under)
            takes |= riders[under]
            liftable |= 1 << under
            while (below := codes[at - 2]) < DOWN and followers[below] >> under & 1:
                if liftable >> below & 1:
                    break
                liftable, under, at = liftable | 1 << below, below, at - 1
        if fixed == before:
            return True


def _has_host(hosts: int, cards: bytes, at: int, fixed: int) -> bool:
    """Is one of these hosts anywhere but in the heap on the card at `at`?"""
    for card in cards[at + 1 :]:
        if card == _FELT or not fixed >> card & 1:
            break
        hosts &= ~(1 << card)
    return bool(hosts)
