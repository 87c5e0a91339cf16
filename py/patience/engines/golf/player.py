"""A simulated player of Golf and TriPeaks."""

from __future__ import annotations

from random import Random

from patience.engines.clearing import ClearingPlayer
from patience.rules.position import Position

_RUN_GOES_ON = 2.0


class Player(ClearingPlayer):
    def _attempt(self, position: Position, random: Random) -> int:
        """Prefers a card that buries many, or that another uncovered card can follow."""
        board = self._board
        ranks, joins = board.ranks, self._game.home.neighbours
        cards, free = board.everything, board.free_at_first

        def appeal(card: int) -> float:
            goes_on = any(ranks[other] in joins[ranks[card]] for other in free)
            return self._buried(card, random) + _RUN_GOES_ON * goes_on

        for top, _ in position.waste[-1:] + position.stock:
            while playable := [card for card in free if ranks[card] in joins[top]]:
                card = max(playable, key=appeal) if playable[1:] else playable[0]
                top, cards = ranks[card], cards ^ 1 << card
                free = board.free_after(free, card, cards)
        return cards
