"""Turns a layout into a position, if the game's rules let it have one like that."""

from __future__ import annotations

from itertools import pairwise

from patience.errors import LayoutError
from patience.rules.cards import KING, UNKNOWN, Card
from patience.rules.game import Game
from patience.rules.layout.census import Census
from patience.rules.layout.faces import with_faces
from patience.rules.layout.parts import Entry, Layout, Pile, Where, fault
from patience.rules.position import Position
from patience.rules.values.columns import ANY_FACE_UP, DOWN_IN_SUIT
from patience.words import Words, say


def checked_position(game: Game, layout: Layout) -> Position:
    """`layout` has one pile for each of the game's columns."""
    check_parts(game, layout)
    layout = with_faces(game, layout)
    for column in layout.columns:
        _check_faces(game, column)
    position = position_of(game, layout, Census(game, layout).checked_home())
    for column in layout.columns:
        _check_runs(game.at(position), column)
    if not game.could_be_left_in_stock(len(layout.stock.entries)):
        raise fault(layout.stock.where, _wrong_stock(game, len(layout.stock.entries)))
    if game.spaces.from_reserve and position.reserve and () in position.columns:
        reason = say("the reserve fills an empty column at once, so none can be empty yet.")
        raise fault(layout.wheres["reserve"], reason)
    return position


def position_of(game: Game, layout: Layout, home: Position) -> Position:
    """The layout's cards, added to those at `home`. Nothing is checked."""

    def slots(entries: tuple[Entry | None, ...], count: int) -> tuple[Card | None, ...]:
        return (*(entry and entry.card for entry in entries), *[None] * count)[:count]

    reserve = tuple(entry.card for entry in layout.reserve if entry)
    return home._replace(
        columns=tuple(column.cards for column in layout.columns),
        hidden=tuple(column.hidden for column in layout.columns),
        cells=slots(layout.cells, game.cell_count),
        stock=layout.stock.cards,
        waste=layout.waste.cards,
        pass_number=layout.pass_number,
        reserve=() if game.reserve.spread else reserve,
        spread=slots(layout.reserve, len(home.spread)),
    )


def _wrong_stock(game: Game, found: int) -> Words:
    dealt, columns = len(game.deal(1).stock), game.column_count
    if dealt % columns or found > dealt:
        return say(
            "{game}'s stock starts with {dealt} cards and a draw takes {columns}, "
            "so it cannot hold {found}.",
            game=game.title,
            dealt=dealt,
            columns=columns,
            found=found,
        )
    return say(
        "{game}'s stock must hold a multiple of {columns} cards, not {found}.",
        game=game.title,
        columns=columns,
        found=found,
    )


def may_be_column(game: Game, pile: Pile) -> bool:
    try:
        _check_faces(game, pile)
        if not game.has_base:
            _check_runs(game, pile)
    except LayoutError:
        return False
    return True


def wrong_column_count(game: Game, count: int) -> Words:
    return say(
        "{game} has {columns} columns, but the layout has {found}.",
        game=game.title,
        columns=game.column_count,
        found=count,
    )


def check_parts(game: Game, layout: Layout) -> None:
    """Everything but the columns."""
    wheres, title = layout.wheres, game.title
    if layout.stock.entries and not game.has_stock:
        raise fault(wheres["stock"], say("{game} has no stock.", game=title))
    if layout.waste.entries and not game.has_waste:
        raise fault(wheres["waste"], say("{game} has no waste.", game=title))
    if any(height for _, height in layout.foundations) and not game.foundations:
        raise fault(wheres["foundations"], say("{game} has no foundations.", game=title))
    if any(layout.reserve):
        _check_reserve(game, layout.reserve, wheres["reserve"])
    if any(layout.cells) and not game.cell_count:
        raise fault(wheres["cells"], say("{game} has no cells.", game=title))
    if any(layout.cells[game.cell_count :]):
        reason = say("{game} has only {cells} cells.", game=title, cells=game.cell_count)
        raise fault(wheres["cells"], reason)
    if layout.pass_number > 1 and (not game.draw_size or game.pass_limit == 1):
        raise fault(wheres["pass"], say("{game} has no second pass.", game=title))
    if game.pass_limit and layout.pass_number > game.pass_limit:
        reason = say(
            "{game} allows {passes} passes, so there is no pass {number}.",
            game=game,
            passes=game.pass_limit,
            number=str(layout.pass_number),
        )
        raise fault(wheres["pass"], reason)
    top_of_stock = layout.stock.entries[:1] if game.stock.is_face_up else ()
    shown = layout.reserve if game.reserve.spread else layout.reserve[-1:]
    singles = filter(None, layout.cells + shown)
    for card, where, _ in (*top_of_stock, *layout.waste.entries, *singles):
        if card == UNKNOWN:
            raise fault(where, say("a card here has been seen: write its name in place of ??."))


def _check_reserve(game: Game, slots: tuple[Entry | None, ...], where: Where) -> None:
    most = game.reserve.cards
    if not most:
        raise fault(where, say("{game} has no reserve.", game=game.title))
    if any(slots[most:]):
        reason = say("the reserve starts with {dealt}, and is never added to.", dealt=most)
        raise fault(where, reason)
    for entry in filter(None, slots if game.reserve.spread else slots[-1:]):
        if entry.is_face_down:
            reason = say("the top card, {code}, cannot lie face down.", code=str(entry.card))
            raise fault(where, reason)


def _check_faces(game: Game, column: Pile) -> None:
    entries = column.entries
    for index, (card, where, is_face_down) in enumerate(entries):
        is_top = index == len(entries) - 1
        if is_face_down and not game.hides_cards:
            raise fault(where, say("{game} has no face-down cards.", game=game.title))
        if is_face_down and index and not entries[index - 1].is_face_down:
            raise fault(where, say("the face-down {code} lies on a face-up card.", code=str(card)))
        if is_face_down and is_top:
            raise fault(where, say("the top card, {code}, cannot lie face down.", code=str(card)))
        if card == UNKNOWN and not is_face_down:
            if game.hides_cards and not is_top:
                raise fault(where, say("write an unknown card that lies face down as <??>."))
            raise fault(where, say("a face-up card can be seen: write its name in place of ??."))


def _check_runs(game: Game, column: Pile) -> None:
    run = 1
    for under, entry in pairwise(column.entries[column.hidden :]):
        run = run + 1 if DOWN_IN_SUIT.allows(entry.card, under.card) else 1
        if not game.builds_on(entry.card, under.card) and game.shows_only_what_was_built:
            reason = say(
                "{code} cannot lie on a face-up {under} in {game}: "
                "write a face-down card as <{under}>.",
                code=str(entry.card),
                under=str(under.card),
                game=game.title,
            )
            raise fault(under.where, reason)
        # Only a card that carries strays can complete a run under them.
        may_be_covered = game.lifting == ANY_FACE_UP and entry is not column.entries[-1]
        if run == KING and game.home.takes_whole_suits and not may_be_covered:
            reason = say("a whole run from king to ace belongs under Foundations.")
            raise fault(entry.where, reason)
