"""A table that cards only ever leave, as a set of bits: columns and places alike."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.position import Position


class Table:
    """Numbers the cards on the table from 0. In a set of cards, card n is the bit `1 << n`."""

    def __init__(self, game: Game, position: Position) -> None:
        self.ranks: list[int] = []
        self.piles: list[str] = []
        in_pile = []
        for pile, column in zip(game.tableau, position.columns, strict=True):
            in_pile.append((1 << len(column)) - 1 << len(self.ranks))
            self.ranks += [card.rank for card in column]
            self.piles += [pile] * len(column)
        self.cards = range(len(self.ranks))
        self.everything = (1 << len(self.ranks)) - 1
        self.covers = []  # the set that lies directly on each card
        for card, pile in enumerate(self.piles):
            index = game.tableau.index(pile)
            if game.places:
                self.covers.append(sum(in_pile[cover] for cover in game.places.covers[index]))
            else:
                self.covers.append(in_pile[index] & 2 << card)
        self._covered = [[c for c in self.cards if self.covers[c] >> top & 1] for top in self.cards]
        self.beneath = [0] * len(self.ranks)  # the set that must wait for each card
        for card in self.cards:
            for under in self._covered[card]:
                self.beneath[card] |= 1 << under | self.beneath[under]
        self.free_at_first = tuple(card for card in self.cards if not self.covers[card])

    def free_after(self, free: tuple[int, ...], card: int, left: int) -> tuple[int, ...]:
        """The uncovered cards once `card` has gone from among `free`, leaving the set `left`."""
        index = free.index(card)
        free = free[:index] + free[index + 1 :]
        for under in self._covered[card]:
            if not self.covers[under] & left:
                free += (under,)
        return free
