"""Which cards can go home without ever losing a game that could be won."""

from __future__ import annotations

from functools import lru_cache
from operator import ge

from patience.rules.cards import DECK, KING, SUITS, Card
from patience.rules.game import Game
from patience.rules.notation import FOUNDATIONS, STOCK, WASTE, Move
from patience.rules.position import Position


def safe_home_move(game: Game, position: Position) -> Move | None:
    """A card is safe once all that could be built on it, and on those, could go home instead."""
    if not game.home.builds_up or game.stock.onto_columns:
        return None
    heights = heights_needed(game.at(position))
    lowest = position.second_foundations if game.has_twins else position.foundations
    for move in game.home_moves(position):
        # Taking such a card shifts which cards later draws turn up, unless they come singly.
        if move.source in FOUNDATIONS or (move.source in (STOCK, WASTE) and game.draw_size > 1):
            continue
        if all(map(ge, lowest, heights[position.cards_at(move.source)[-1]])):
            return move
    return None


def safe_moves(game: Game, position: Position) -> list[Move]:
    """The safe cards, one after another."""
    line = []
    while move := safe_home_move(game, position):
        line.append(move)
        position = game.apply_unchecked(position, move)
    return line


@lru_cache(maxsize=32)
def heights_needed(game: Game) -> dict[Card, tuple[int, ...]]:
    """For each card, the height that every foundation of each suit must reach for it to be safe."""
    # A card that carries others out of sequence cannot go home in place of being built, so there
    # it must be home already.
    carries_anything = any(
        game.moves_with(card, under) and card not in game.riders[under]
        for card in DECK
        for under in DECK
    )
    short = 0 if carries_anything else 1
    needed = {}
    for card in DECK:
        above = set(game.riders[card])
        while further := {rider for under in above for rider in game.riders[under]} - above:
            above |= further
        wanted = [(rider.suit, (rider.rank - game.base) % KING + 1 - short) for rider in above]
        if game.has_twins:  # or it may take the place that its twin needs sooner
            wanted.append((card.suit, (card.rank - game.base) % KING))
        needed[card] = tuple(max((n for s, n in wanted if s == suit), default=0) for suit in SUITS)
    return needed
