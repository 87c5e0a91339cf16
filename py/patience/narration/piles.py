"""What can be seen of a pile, in words."""

from __future__ import annotations

from patience.rules.card_names import ANY_OF_RANK
from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import FOUNDATIONS, PILE_INDEX, RECYCLE, STOCK, WASTE
from patience.rules.pile_names import pile_name, pile_title
from patience.rules.position import Position
from patience.words import Value, Words, listed, say, say_as, say_counted

_EMPTY = say_as("pile", "empty")


def cards_on_show(game: Game, position: Position, pile: str) -> int:
    """How many of a pile's top cards a sighted player can read."""
    face_up = len(position.cards_at(pile)) - game.hidden_at(position, pile)
    if pile in game.tableau:
        return face_up
    return min(face_up, max(1, game.draw_size) if pile == WASTE else 1)


def passes_left(game: Game, position: Position) -> Words | None:
    """How often the waste may still be turned over, where that is counted."""
    if game.pass_limit is None or game.pass_limit == 1:
        return None
    left = game.pass_limit - position.pass_number
    if not left:
        return say("Last pass") if position.stock else say("No passes left")
    return say_counted("{count} pass left", "{count} passes left", left)


def suits_done(game: Game, position: Position, pile: str) -> tuple[int, int] | None:
    """The suits there and all told, on a foundation that takes its suit more than once."""
    cards = position.cards_at(pile)
    copies = game.deck.count(cards[0]) if cards and pile in FOUNDATIONS else 0
    return (len(cards) // KING, copies) if copies > 1 and game.home.takes_whole_suits else None


def summarise_pile(game: Game, position: Position, pile: str) -> Words:
    """A pile's name, its top card and its size."""
    cards = position.cards_at(pile)
    parts: list[Value] = [] if cards else [_EMPTY]
    if cards_on_show(game, position, pile):
        parts.append(cards[-1])
    elif cards and pile != STOCK:
        parts.append(say_as("pile", "face down"))
    if pile not in FOUNDATIONS and len(cards) > (0 if pile == STOCK else 1):
        parts.append(say_counted("{count} card", "{count} cards", len(cards)))
    if cards and game.places and pile in game.tableau:
        parts += _whereabouts(game, position, pile)
    if pile in FOUNDATIONS and game.has_base and not cards:
        parts.append(say_as("pile", "starts with {rank}", rank=ANY_OF_RANK[position.base - 1]))
    if done := suits_done(game, position, pile):
        parts.append(say("{done} of {all} complete", done=done[0], all=done[1]))
    if pile == STOCK and (passes := passes_left(game, position)):
        parts.append(passes)
    if pile == STOCK and RECYCLE in game.stock_moves(position):
        parts.append(say("recycle the waste"))
    return say_as("pile", "{pile}: {contents}", pile=pile_title(pile), contents=listed(parts))


def _whereabouts(game: Game, position: Position, place: str) -> list[Words]:
    """A place's row, its peak where there are several, and what still covers it."""
    assert game.places
    places, index = game.places, PILE_INDEX[place]
    (x, row), peaks = places.spots[index], places.rows[0]
    parts = [say_as("pile", "row {number}", number=row + 1)]
    above = [number for number, top in enumerate(peaks, 1) if abs(top - x) <= row]
    if len(peaks) > 1 and len(above) == 1:
        parts.append(say_as("pile", "peak {number}", number=above[0]))
    covers = [
        pile_name(pile) if position.hidden_at(pile) else say("the {card}", card=cards[0])
        for pile in (game.tableau[cover] for cover in places.covers[index])
        if (cards := position.cards_at(pile))
    ]
    if covers:
        parts.append(say_as("pile", "covered by: {cards}", cards=listed(covers)))
    return parts


def tell_pile(game: Game, position: Position, pile: str) -> Words:
    return say_as(
        "a label read as a sentence", "{label}.", label=summarise_pile(game, position, pile)
    )


def read_pile(game: Game, position: Position, pile: str) -> Words:
    """Everything that a sighted player sees of a pile, buried card first."""
    cards, hidden = position.cards_at(pile), position.hidden_at(pile)
    if not cards or pile not in (*game.columns, WASTE):
        return tell_pile(game, position, pile)
    names: list[Value] = list(cards[-cards_on_show(game, position, pile) :])
    if hidden:
        names.insert(0, say_counted("{count} face down", "{count} face down", hidden))
    return say_as("pile", "{pile}: {cards}.", pile=pile_title(pile), cards=listed(names))
