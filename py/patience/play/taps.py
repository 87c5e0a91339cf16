"""Which move a tap or a choice of two piles means."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.notation import (
    DRAW,
    FOUNDATIONS,
    HOME,
    PILE_INDEX,
    RECYCLE,
    STOCK,
    Move,
    between,
)
from patience.rules.position import Position
from patience.words import Words, say


def stock_move(game: Game, position: Position) -> Move:
    """What a tap on the stock asks for. It may be refused, which gives the reason."""
    return RECYCLE if game.draw_size and not position.stock else DRAW


def turns_stock(game: Game, position: Position) -> bool:
    """Is that all that a tap on the stock can mean? A face-up card there may have a move."""
    return not (game.stock.is_face_up and any(game.moves_from(position, STOCK)))


def moves_of(game: Game, position: Position, source: str, size: int) -> list[Move]:
    moves = game.moves_from(position, source)
    return [move for move in moves if move == between(source, move.target, size)]


def has_a_choice_of_partners(game: Game, position: Position, source: str) -> bool:
    """Could the pile's top card leave in several ways? Then a tap selects it, and plays nothing."""
    return sum(map(game.home.claims, game.moves_from(position, source))) > 1


def best_move(game: Game, position: Position, source: str, size: int) -> Move | None:
    """Home, else a column that continues the run, any other column, a cell, an empty column.

    Among equals it is the next pile to the right, so that tapping again tries the others. A pair
    cannot be tried again, so a card with a choice of partners has no best move.
    """
    homeward = [move for move in moves_of(game, position, source, size) if game.home.claims(move)]
    if homeward:
        return None if homeward[1:] else homeward[0]
    cards = position.cards_at(source)

    def merit(move: Move) -> int:
        if move.target in game.cells:
            return 0 if source in game.cells else 2
        if column := position.cards_at(move.target):
            return 4 if game.at(position).moves_with(cards[-size], column[-1]) else 3
        if source in game.columns and size == len(cards):
            return 0
        # Where only kings fill a space, a king has no better use for it.
        return 1 if game.fills_space(cards[-size]._replace(rank=1)) else 3

    def steps_right(move: Move) -> int:
        start = PILE_INDEX[source] if source in game.columns and move.target in game.columns else 0
        return (PILE_INDEX.get(move.target, 0) - start) % game.column_count

    useful = [move for move in moves_of(game, position, source, size) if merit(move)]
    return min(useful, key=lambda move: (-merit(move), steps_right(move)), default=None)


def best_size(game: Game, position: Position, source: str, most: int) -> int:
    """How many cards to play when only the pile is chosen: one that goes home, else the most."""
    if any(map(game.home.claims, game.moves_from(position, source))):
        return 1
    return next((size for size in range(most, 0, -1) if best_move(game, position, source, size)), 1)


def move_onto(source: str, pile: str, size: int) -> Move:
    """A card put on any foundation goes to its own."""
    return between(source, HOME if pile in FOUNDATIONS else pile, size)


def fitted(game: Game, position: Position, move: Move) -> Move:
    """`move`, with as many cards as its target takes if it does not take that many."""
    legal = [
        other for other in game.moves_from(position, move.source) if other.target == move.target
    ]
    if move in legal:
        return move
    if not legal:
        return between(move.source, move.target) if move.target not in game.columns else move
    return max(legal, key=lambda other: other.size)


def target_pile(game: Game, position: Position, move: Move) -> str:
    if move.target == HOME:
        return game.home_pile(position, position.cards_at(move.source)[-1])
    return move.target


def moves_by_target(game: Game, position: Position, source: str, size: int) -> dict[str, Move]:
    """The legal moves of these cards, by the pile that they would be put on."""
    moves = moves_of(game, position, source, size)
    # With no foundations, a card that leaves alone is put on no pile.
    return {
        target_pile(game, position, move): move
        for move in moves
        if game.foundations or move.target != HOME
    }


def why_no_best_move(game: Game, position: Position, source: str, size: int) -> Words:
    """For cards that can be picked up."""
    card = position.cards_at(source)[-size]
    if has_a_choice_of_partners(game, position, source):
        return say("The {card} has more than one partner: choose one.", card=card)
    if not game.foundations:
        return game.home.refusal(position, next(game.home.candidates(source, ())))
    if moves_of(game, position, source, size):
        return say("Moving the {card} to another empty pile would change nothing.", card=card)
    for target, column in zip(game.columns, position.columns, strict=False):
        fits = game.at(position).builds_on(card, column[-1]) if column else game.fills_space(card)
        if (
            fits
            and target != source
            and (reason := game.refusal(position, Move(source, target, size)))
        ):
            return reason
    return say("The {card} has nowhere to go.", card=card)
