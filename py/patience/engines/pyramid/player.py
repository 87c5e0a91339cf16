"""A simulated player of Pyramid."""

from __future__ import annotations

from random import Random

from patience.engines.clearing import ClearingPlayer
from patience.rules.cards import KING
from patience.rules.position import Position

_MOST_PASSES = 5  # where the rules set no limit


class Player(ClearingPlayer):
    def _attempt(self, position: Position, random: Random) -> int:
        """Prefers a pair on the table, then one with the waste or the stock, then those two."""
        board = self._board
        ranks, cards, free = board.ranks, board.everything, board.free_at_first
        stock = [card.rank for card in reversed(position.stock) if card.rank != KING]
        waste = [card.rank for card in position.waste if card.rank != KING]
        passes_left = (self._game.pass_limit or _MOST_PASSES) - position.pass_number
        while cards:
            by_rank = {ranks[c]: c for c in sorted(free, key=lambda c: self._buried(c, random))}
            paired = [rank for rank in by_rank if KING - rank in by_rank]
            if KING in by_rank:
                leaving = [by_rank[KING]]
            elif paired:
                leaving = [by_rank[paired[-1]], by_rank[KING - paired[-1]]]
            else:
                while not (
                    pile := next((p for p in (waste, stock) if p and KING - p[-1] in by_rank), [])
                ):
                    if stock and waste and stock[-1] + waste[-1] == KING:
                        del stock[-1], waste[-1]
                    elif stock:
                        waste.append(stock.pop())
                    elif passes_left > 0:
                        stock, waste, passes_left = waste[::-1], [], passes_left - 1
                    else:
                        return cards
                leaving = [by_rank[KING - pile.pop()]]
            for card in leaving:
                cards ^= 1 << card
                free = board.free_after(free, card, cards)
        return cards
