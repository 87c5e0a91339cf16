"""A legal move in words: as an instruction, and as something that the player did."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.notation import DRAW, HOME, RECYCLE, Move
from patience.rules.pile_names import pile_name
from patience.rules.position import Position
from patience.words import Words, say, say_counted


def name_run(position: Position, pile: str, size: int) -> Words:
    """A pile's top `size` cards, inside a sentence: "the 7 of clubs and the 2 cards on it"."""
    card = position.cards_at(pile)[-size]
    if size == 1:
        return say("the {card}", card=card)
    return say_counted(
        "the {card} and the card on it",
        "the {card} and the {count} cards on it",
        size - 1,
        card=card,
    )


def removed_cards(game: Game, position: Position, move: Move) -> list[Words]:
    """The cards that a move takes off the table, in a game with no pile to put them on."""
    if game.foundations or not game.home.claims(move):
        return []
    piles = game.home.piles_of(move)
    is_removal = move.target == HOME or len(piles) > 1
    return [position.cards_at(pile)[-1].words for pile in piles] if is_removal else []


def describe_move(game: Game, position: Position, move: Move) -> Words:
    if move == DRAW:
        return say("Draw from the stock.")
    if move == RECYCLE:
        return say("Turn the waste over.")
    match removed_cards(game, position, move):
        case [card]:
            return say("Remove the {card}.", card=card)
        case [card, other]:
            return say("Pair the {card} with the {other}.", card=card, other=other)
    if game.places and move.source in game.tableau:
        return say("Play the {card}.", card=position.cards_at(move.source)[-1])
    return say("Move {cards} from {source} to {target}.", **_parts(position, move))


def recount_move(game: Game, position: Position, move: Move) -> Words:
    if move == DRAW:
        return say("You drew from the stock.")
    if move == RECYCLE:
        return say("You turned the waste over.")
    match removed_cards(game, position, move):
        case [card]:
            return say("You removed the {card}.", card=card)
        case [card, other]:
            return say("You paired the {card} with the {other}.", card=card, other=other)
    if game.places and move.source in game.tableau:
        return say("You played the {card}.", card=position.cards_at(move.source)[-1])
    return say("You moved {cards} from {source} to {target}.", **_parts(position, move))


def _parts(position: Position, move: Move) -> dict[str, Words]:
    return {
        "cards": name_run(position, move.source, move.size),
        "source": pile_name(move.source),
        "target": pile_name(move.target),
    }
