"""Turns a plan into the moves that a player makes."""

from __future__ import annotations

from patience.cards import KING, Card
from patience.games import Game, Position
from patience.notation import COLUMNS, DRAW, FOUNDATIONS, HOME, RECYCLE, WASTE, Move
from patience.solver.klondike.bits import CARD, bit_of


def spell(game: Game, position: Position, plan: list[int]) -> list[Move]:
    """The plan's steps as moves, with the draws and the hops between twins that they need."""
    moves = []

    def play(move: Move) -> None:
        nonlocal position
        moves.append(move)
        position = game.apply_unchecked(position, move)

    for index, step in enumerate(plan):
        card = CARD[abs(step)]
        source, size = _find(position, card)
        if source == WASTE:
            while position.waste[-1:] != (card,):
                play(DRAW if position.stock else RECYCLE)
        if step > 0:
            play(Move(source, _target(game, position, card, plan[index:]), size))
            continue
        if size > 1:
            twin = Card(card.rank, 3 - card.suit)
            play(Move(source, _find(position, twin)[0], size - 1))
        play(Move(source, HOME))
    return moves


def _find(position: Position, card: Card) -> tuple[str, int]:
    """The pile that a card is played from, and how many cards move with it."""
    if position.foundations[card.suit] >= card.rank:
        return FOUNDATIONS[card.suit], 1
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            return pile, len(column) - column.index(card)
    return WASTE, 1


def _target(game: Game, position: Position, card: Card, rest: list[int]) -> str:
    """Where to build a card. Of two parents, the one that stays longer saves a hop."""
    if card.rank == KING:
        return COLUMNS[position.columns.index(())]
    stays = {}
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if column and game.builds_on(card, column[-1]):
            leaving = -bit_of(column[-1])
            stays[pile] = rest.index(leaving) if leaving in rest else len(rest)
    return max(stays, key=stays.__getitem__)
