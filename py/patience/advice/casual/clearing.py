"""Casual players of the games that are won by clearing the table. Each gives the set of cards left.

They never draw while a card can leave the table.
"""

from __future__ import annotations

from random import Random

from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.position import Position
from patience.solver.clearing import Table
from patience.solver.next_rank.supply import supply_of

_MISJUDGEMENT = 3.0  # in cards buried
_RUN_GOES_ON = 2.0
_MOST_PASSES = 5  # where the rules set no limit


def play_next_rank(game: Game, position: Position, table: Table, random: Random) -> int:
    """Prefers a card that buries many, or that another uncovered card can follow."""
    ranks, joins = table.ranks, supply_of(game.home).joins
    cards, free = table.everything, table.free_at_first

    def appeal(card: int) -> float:
        goes_on = any(ranks[other] in joins[ranks[card]] for other in free)
        return _buried(table, card, random) + _RUN_GOES_ON * goes_on

    for top, _ in position.waste[-1:] + position.stock:
        while playable := [card for card in free if ranks[card] in joins[top]]:
            card = max(playable, key=appeal) if playable[1:] else playable[0]
            top, cards = ranks[card], cards ^ 1 << card
            free = table.free_after(free, card, cards)
    return cards


def play_pairs(game: Game, position: Position, table: Table, random: Random) -> int:
    """Prefers a pair on the table, then one with the waste or the stock, then those two."""
    ranks, cards, free = table.ranks, table.everything, table.free_at_first
    stock = [card.rank for card in reversed(position.stock) if card.rank != KING]
    waste = [card.rank for card in position.waste if card.rank != KING]
    passes_left = (game.pass_limit or _MOST_PASSES) - position.pass_number
    while cards:
        by_rank = {ranks[c]: c for c in sorted(free, key=lambda c: _buried(table, c, random))}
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
            free = table.free_after(free, card, cards)
    return cards


def _buried(table: Table, card: int, random: Random) -> float:
    return table.beneath[card].bit_count() + _MISJUDGEMENT * random.random()
