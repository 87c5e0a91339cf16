"""What Golf's and Pyramid's engines share: a table that cards only ever leave, as a set of bits."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop
from random import Random

from patience.engines.work import NUMBER_MASK, Work
from patience.rules.game import Game
from patience.rules.position import Position

_ATTEMPTS = 24
_MISJUDGEMENT = 3.0  # in cards buried
_QUICK_GAME = 20  # a whole game costs about as much as this many moves of the rules


class Board:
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


def sweep(queues: list[list[int]]) -> Iterator[int]:
    """The best node of each heap in turn, from the last heap to the first, until all are empty.

    There is a heap for each number of cards left, so like is compared with like, and each sweep
    is a fresh dive for the win.
    """
    while any(queues):
        for queue in reversed(queues):
            if queue:
                yield -heappop(queue) & NUMBER_MASK


class ClearingPlayer:
    """A simulated player who never draws while a card can leave the table."""

    def __init__(self, game: Game, start: Position) -> None:
        self._game = game
        self._start = start
        self._board = Board(game, start)

    def score(self) -> int:
        """The cards cleared in every thousand, over all attempts."""
        random = Random(0)
        left = sum(self._attempt(self._start, random).bit_count() for _ in range(_ATTEMPTS))
        return 1000 - 1000 * left // (max(1, len(self._board.cards)) * _ATTEMPTS)

    def play_out(self, world: Position, random: Random) -> Work[tuple[int, int]]:
        yield
        self._board.ranks = [card.rank for column in world.columns for card in column]
        return self._attempt(world, random).bit_count(), _QUICK_GAME

    def _attempt(self, position: Position, random: Random) -> int:
        """The set of cards left on the table."""
        raise NotImplementedError

    def _buried(self, card: int, random: Random) -> float:
        return self._board.beneath[card].bit_count() + _MISJUDGEMENT * random.random()
