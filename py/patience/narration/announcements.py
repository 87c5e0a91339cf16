"""What a screen reader is told when cards move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from patience.narration.moves import name_run, removed_cards
from patience.narration.piles import tell_pile
from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import DRAW, RECYCLE, STOCK, STOCK_MOVES, WASTE, Move
from patience.rules.pile_names import pile_name, pile_title
from patience.rules.position import Position
from patience.words import Words, joined, listed, say, say_counted


def announce_moves(game: Game, before: Position, moves: Sequence[Move]) -> Words:
    """What each move did and turned up, and then how things stand after the last."""
    news: list[Words] = []
    position = before
    for move in moves:
        after = game.apply_unchecked(position, move)
        news += _what_happened(game, position, move, after)
        position = after
    return joined(*news, *_what_stands(game, before, moves, position))


def announce_difference(game: Game, before: Position, after: Position) -> Words:
    """Each pile that has changed, as it is now."""
    changed = (
        pile
        for pile in game.piles
        if before.cards_at(pile) != after.cards_at(pile)
        or before.hidden_at(pile) != after.hidden_at(pile)
    )
    return joined(*(tell_pile(game, after, pile) for pile in changed))


def _what_happened(game: Game, before: Position, move: Move, after: Position) -> Iterator[Words]:
    if move == RECYCLE:
        yield say("Waste turned over.")
    elif move == DRAW and game.draw_size:
        yield say("Drew the {card}.", card=after.waste[-1])
    elif move == DRAW:
        yield say("Dealt {cards}.", cards=listed(before.stock[: game.column_count]))
    elif removed := removed_cards(game, before, move):
        yield say("Removed {cards}.", cards=listed(removed))
    else:
        cards = name_run(before, move.source, move.size)
        yield say("{cards} to {target}.", cards=cards, target=pile_name(move.target))
    if after.cards_home >= before.cards_home + KING:
        yield say("A suit is complete.")
    for pile in game.tableau:
        if after.hidden_at(pile) < before.hidden_at(pile):
            card = after.cards_at(pile)[-1]
            yield say("Turned up the {card} in {pile}.", card=card, pile=pile_name(pile))


def _what_stands(
    game: Game, before: Position, moves: Sequence[Move], after: Position
) -> Iterator[Words]:
    for pile in game.columns:
        if before.cards_at(pile) and not after.cards_at(pile):
            yield say("{pile} is empty.", pile=pile_title(pile))
    has_left_waste = any(
        WASTE in game.home.piles_of(move) and move not in STOCK_MOVES for move in moves
    )
    if after.waste and has_left_waste:
        yield say("The waste shows the {card}.", card=after.waste[-1])
    if after.stock == before.stock:
        return
    if RECYCLE in moves or game.stock.is_face_up:
        yield tell_pile(game, after, STOCK)
    else:
        count = len(after.stock)
        yield say_counted("{count} left in the stock.", "{count} left in the stock.", count)
