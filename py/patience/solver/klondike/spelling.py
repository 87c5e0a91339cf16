"""Turns a plan into the moves that a player makes."""

from __future__ import annotations

from patience.rules.cards import KING, Card
from patience.rules.game import Game
from patience.rules.notation import COLUMNS, DRAW, FOUNDATIONS, HOME, RECYCLE, WASTE, Move
from patience.rules.position import Position
from patience.solver.klondike.bits import CARD, bit_of
from patience.solver.klondike.draws import stock_order
from patience.solver.klondike.precedence import prerequisites
from patience.solver.klondike.table import Plan, Table


def spell(game: Game, position: Position, table: Table, plan: Plan) -> list[Move]:
    """The plan's steps as moves, with the draws and the hops between twins that they need."""
    moves = []
    pending = list(zip(range(len(plan)), plan, prerequisites(table, plan), strict=True))
    stock_cards = stock_order(table.stock, plan)
    done = 0

    def play(move: Move) -> None:
        nonlocal position
        moves.append(move)
        position = game.apply_unchecked(position, move)

    while pending:
        ready = (
            (at, step)
            for at, (_, step, need) in enumerate(pending)
            if not need & ~done and abs(step) not in stock_cards[1:]
        )
        # A hop waits while anything else can be done, since the need for it may pass.
        at = next((at for at, step in ready if step > 0 or _find(position, -step)[1] == 1), 0)
        index, step, _ = pending.pop(at)
        done |= 1 << index
        card = CARD[abs(step)]
        source, size = _find(position, abs(step))
        if source == WASTE:
            del stock_cards[0]
            while position.waste[-1:] != (card,):
                play(DRAW if position.stock else RECYCLE)
        if step > 0:
            rest = [step for _, step, _ in pending]
            play(Move(source, _target(game, position, card, rest), size))
            continue
        if size > 1:
            twin = bit_of(Card(card.rank, 3 - card.suit))
            play(Move(source, _find(position, twin)[0], size - 1))
        play(Move(source, HOME))
    return moves


def _find(position: Position, bit: int) -> tuple[str, int]:
    """The pile that a card is played from, and how many cards move with it."""
    card = CARD[bit]
    if position.foundations[card.suit] >= card.rank:
        return FOUNDATIONS[card.suit], 1
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            return pile, len(column) - column.index(card)
    return WASTE, 1


def _target(game: Game, position: Position, card: Card, rest: Plan) -> str:
    """Where to build a card. Of two parents, the one that stays longer saves a hop."""
    if card.rank == KING:
        return COLUMNS[position.columns.index(())]
    stays = {}
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if column and game.builds_on(card, column[-1]):
            leaving = -bit_of(column[-1])
            stays[pile] = rest.index(leaving) if leaving in rest else len(rest)
    return max(stays, key=stays.__getitem__)
