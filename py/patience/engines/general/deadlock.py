"""Finds positions that are lost because some cards block each other for good.

It plays an easier game, of one deck and no cells, in which nothing is ever used up: a card that has
once been uncovered takes any number of riders, and every card of the stock is to hand.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from patience.engines.general.piles import (
    ALL,
    BIT,
    DOWN,
    FIRST_COLUMN,
    RESERVE,
    STOCK,
    Piles,
    State,
    cards_in,
)
from patience.engines.general.weights import Weights
from patience.rules.game import Game
from patience.rules.position import Position

_FELT = 255  # under each pile
_FACE_UP = bytes(code % DOWN if code != _FELT else code for code in range(256))
_KINGS = 15 << 48


def starts_deadlocked(game: Game, position: Position) -> bool:
    piles = Piles(game, Weights(), is_hasty=False)
    return is_deadlocked(piles, tuple(piles.laid_out(position)))


def endangered(piles: Piles, before: State, source: int, target: int, heap: bytes) -> int:
    """The cards that a step may have deadlocked, in a game whose heaps are built in suit.

    A heap that goes on its one host can only trap the cards under it that need a card within it.
    """
    if source < FIRST_COLUMN or target < FIRST_COLUMN or not before[target]:
        return ALL
    return sum([BIT[card] for card in heap]) >> 4 & piles.columns[before[target]].members


def is_deadlocked(piles: Piles, state: State, suspects: int = ALL) -> bool:
    """`suspects` are cards whose moving would show that it is not."""
    if not suspects:
        return False
    tables, game = piles.tables, piles.game
    riders, followers = tables.riders, tables.followers
    table = [piles.columns[number] for number in state[FIRST_COLUMN:] if number]
    to_hand = piles.all[state[STOCK]].cards
    if game.reserve.spread:
        to_hand += piles.all[state[RESERVE]].cards
    takes = uncovered = liftable = 0
    fixed = 0  # have not left where they lie
    for card in to_hand:
        takes |= riders[card]
    spaces = 0 if all(state[FIRST_COLUMN:]) else tables.fillers  # the cards that one would take
    if state[RESERVE] and not game.reserve.spread:
        table.append(piles.columns[state[RESERVE]])
        takes |= riders[table[-1].cards[-1]]
    for pile in table:
        uncovered |= pile.tops
        liftable |= pile.offers
        takes |= pile.takes
        fixed |= pile.members
    codes = bytes((_FELT,)).join([b"", *[pile.cards for pile in table], b""])
    cards = codes.translate(_FACE_UP)
    if game.home.takes_back:
        for card in cards_in(ALL ^ fixed):
            takes |= riders[card]
    covered = fixed & ~uncovered
    unjoined = 0  # cards that are not on the next of their suit, where whole suits must be made
    if game.home.takes_whole_suits:
        unjoined = fixed & ~_KINGS
        for pile in table:
            unjoined &= ~_joined(pile.cards)
    while True:
        if game.home.builds_up:
            if not covered:
                return False
            leaving = ~_and_above(covered)
        else:
            waiting = unjoined & (fixed | covered >> 4)
            if not waiting:
                return False
            leaving = _KINGS & ~_and_above(waiting)
        before = fixed
        movers = (liftable & (takes | spaces) | leaving) & fixed
        need_hosts = ~(leaving | spaces) if tables.moves_heaps else 0
        while movers:
            card = movers.bit_length() - 1
            movers ^= (bit := BIT[card])
            at = cards.index(card)
            if bit & need_hosts:
                hosts, above = tables.hosts[card] & ~covered, at + 1
                while hosts and (rider := cards[above]) != _FELT and fixed & BIT[rider]:
                    hosts, above = hosts & ~BIT[rider], above + 1  # it is within the heap
                if not hosts:
                    continue
            fixed ^= bit
            if not fixed & suspects:
                return False
            if (under := cards[at - 1]) == _FELT:
                if tables.fillers == ALL:
                    return False
                spaces = tables.fillers
                continue
            covered &= ~BIT[under]
            takes |= riders[under]
            liftable |= BIT[under]
            while (below := codes[at - 2]) < DOWN and followers[below] >> under & 1:
                if liftable >> below & 1:
                    break
                liftable, under, at = liftable | 1 << below, below, at - 1
        if fixed == before:
            return True


@lru_cache(maxsize=1024)
def _joined(pile: bytes) -> int:
    """The cards that lie on the next of their suit."""
    return sum(
        [1 << card for under, card in pairwise(pile.translate(_FACE_UP)) if under == card + 4]
    )


def _and_above(cards: int) -> int:
    """With every higher card of the same suits."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return cards | cards << 32
