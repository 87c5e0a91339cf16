"""Searches the cards that have been seen for exits: ways to turn up a face-down card.

It works as the solver does, on an order of freeing, and takes any arrangement to be in reach.
"""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.klondike.bits import (
    ALL,
    KINGS,
    SUIT_OF,
    arrangements,
    bits_in,
    foundation_cards,
    lowest_runs,
    uncovered,
)
from patience.engines.klondike.board import Stock
from patience.engines.work import Work

_SLICE = 64  # positions between pauses
_MOST_POSITIONS = 4_000
_ENDGAME_POSITIONS = 1_000


class View(NamedTuple):
    fixed: int
    heads: int
    offer: int
    turning: int = 0  # at an exit, the cards left in the column whose top card is about to show
    postponed: int = 0  # heads that could have been freed earlier on the way here
    order: tuple[int, ...] = ()  # the cards freed on the way here


class Ground(NamedTuple):
    """What stays the same from one card turned up to the next."""

    stock: Stock
    column_count: int
    depths: dict[int, int]  # how many cards lie under each head

    def unseen(self, state: View) -> int:
        return state.fixed & ~(self.stock.cards | state.heads)

    def home(self, fixed: int) -> int:
        """The loose cards that could be at home. An open stock holds none of them up."""
        in_the_way = fixed & ~self.stock.cards if self.stock.is_open else fixed
        return lowest_runs(in_the_way) & ~fixed

    def turned_up(self, state: View, card: int) -> tuple[Ground, View]:
        """After an exit, if the card that shows is this one."""
        depth = state.turning - 1
        if card & KINGS and not depth:
            return self, View(state.fixed ^ card, state.heads, state.offer)
        ground = self._replace(depths=self.depths | {card: depth})
        return ground, View(state.fixed, state.heads | card, state.offer)


def find_exits(ground: Ground, start: View, limit: int) -> Work[list[View]]:
    """Breadth first, and past `limit` positions only while there is no exit."""
    search = _Search(ground)
    states, exits = search.started(start), list[View]()
    for count, state in enumerate(states):
        if count + len(exits) >= limit if exits else count >= _MOST_POSITIONS:
            break
        for after in search.following(state):
            (exits if after.turning else states).append(after)
        if count % _SLICE == _SLICE - 1:
            yield
    return exits


def can_win(ground: Ground, start: View) -> Work[bool]:
    """With no card face down. A search that runs long nearly always has a win in it."""
    if ground.stock.is_open:
        return True
    search = _Search(ground)
    states = search.started(start)
    for count in range(1, _ENDGAME_POSITIONS):
        if not states or not states[-1].fixed:
            break
        states += search.following(states.pop())
        if not count % _SLICE:
            yield
    return bool(states)


class _Search:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._offered: dict[int, int] = {}

    def started(self, state: View) -> list[View]:
        return self._freeing(state, [(0, 0)], state.postponed)

    def following(self, state: View) -> list[View]:
        """The views one freed card further on.

        A head that can turn a card up without the stock is not tried again later on this path:
        whatever would come before it can as well come after, when more is known.
        """
        if safe := _safe(state.fixed) & state.heads:
            return self._freeing(state, [(safe & -safe, 0)], state.postponed)
        is_open = self._ground.stock.is_open
        ways = self._ways_with_parents(state) if is_open else self._ways(state)
        postponed, depths = state.postponed, self._ground.depths
        if exits := [(card, 0) for card, taken in ways if not taken and depths.get(card)]:
            postponed |= sum([card for card, _ in exits])
            ways = exits + [way for way in ways if not way[0] & postponed]
        return self._freeing(state, ways, postponed)

    def _freeing(self, state: View, ways: list[tuple[int, int]], postponed: int) -> list[View]:
        """The view after each way, with an open stock's safe cards gone home, unless an earlier
        view covers it.
        """
        (stock, _, depths), offered, views = self._ground, self._offered, []
        for card, taken in ways:
            fixed, offer = state.fixed ^ card ^ taken, state.offer
            if card & stock.cards:
                offer = stock.offer_after(card, fixed & stock.cards, offer)
            while stock.is_open and (safe := _safe(fixed) & stock.cards):
                fixed ^= safe
            earlier = offered.get(fixed)
            if earlier is None or offer & ~earlier:
                offered[fixed] = offer | (earlier or 0)
                order = (*state.order, *bits_in(taken)[::-1], card) if card else state.order
                heads = state.heads & ~card
                views.append(View(fixed, heads, offer, depths.get(card, 0), postponed, order))
        return views

    def _ways(self, state: View) -> list[tuple[int, int]]:
        """The heads and the stock cards on offer that have somewhere to go."""
        fixed, heads, offer, _, postponed, _ = state
        home = lowest_runs(fixed)
        down, spaces = ALL ^ fixed ^ home, self._ground.column_count - heads.bit_count()
        wanted = foundation_cards(home)[0]
        placeable = wanted | KINGS | uncovered(ALL ^ fixed | heads, down) >> 4
        return [
            (card, 0)
            for card in bits_in(placeable & (heads & ~postponed | offer & fixed))
            if arrangements(down | card, down | heads, home, spaces)
            or (
                card & wanted
                and arrangements(down, down | heads & ~card, home & ~SUIT_OF[card], spaces)
            )
        ]

    def _ways_with_parents(self, state: View) -> list[tuple[int, int]]:
        """Each head, with each least set of cards that an open stock must give for it to move."""
        ground, heads = self._ground, state.heads
        stock, spaces = state.fixed & ground.stock.cards, ground.column_count - heads.bit_count()
        ways = []
        for head in bits_in(heads & ~state.postponed):
            home = ground.home(state.fixed ^ head)
            down = ALL ^ state.fixed ^ head ^ home
            found = arrangements(down, down | heads ^ head, home, spaces, stock)
            sets = sorted({way & stock for way in found})
            for at, taken in enumerate(sets):
                if all(smaller & ~taken for smaller in sets[:at]):
                    ways.append((head, taken))
        return ways


def _safe(fixed: int) -> int:
    return foundation_cards(lowest_runs(fixed))[1]
