"""Reads the table of a game of places: a line a row, with a dash for a card that has gone."""

from __future__ import annotations

from patience.errors import LayoutError
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.layout.census import Census
from patience.rules.layout.checks import check_parts, position_of
from patience.rules.layout.faces import with_faces
from patience.rules.layout.parts import Entry, Pile, Text, fault
from patience.rules.position import Position
from patience.rules.values.places import Places
from patience.words import say, say_counted


def placed_position(game: Game, places: Places, text: Text) -> Position:
    check_parts(game, text.layout)
    piles = (
        Pile(entry.where, (entry,)) if entry else Pile() for entry in _slots(game, places, text)
    )
    layout = with_faces(game, text.layout._replace(columns=tuple(piles)))
    slots = [pile.entries[0] if pile.entries else None for pile in layout.columns]
    for entry, covers in zip(slots, places.covers, strict=True):
        if entry:
            _check_face(game, entry, is_covered=any(slots[cover] for cover in covers))
        elif cover := next(filter(None, (slots[cover] for cover in covers)), None):
            reason = say(
                "{code} still covers a card that is written as gone.", code=str(cover.card)
            )
            raise fault(cover.where, reason)
    return position_of(game, layout, Census(game, layout).checked_home())


def _slots(game: Game, places: Places, text: Text) -> list[Entry | None]:
    sizes = tuple(len(line.slots) for line in text.lines)
    if sizes == (len(places.spots),):
        return list(text.lines[0].slots)
    if sizes != places.sizes and sizes == places.sizes[::-1]:  # the uncovered row first
        return [slot for line in text.lines[::-1] for slot in line.slots]
    if len(text.lines) != len(places.rows):
        if text.doubts and len(text.lines) < len(places.rows):
            raise max(text.doubts, key=lambda doubt: doubt.likeness).error
        raise LayoutError(
            say(
                "{game} has {rows} rows, but the layout has {found}: "
                "write one a line from the top, with - for each card that has gone.",
                game=game.title,
                rows=len(places.rows),
                found=len(text.lines),
            )
        )
    for line, row in zip(text.lines, places.rows, strict=True):
        if len(line.slots) != len(row):
            reason = say_counted(
                "this row has {count} place, not {found}: write - for a card that has gone.",
                "this row has {count} places, not {found}: write - for a card that has gone.",
                len(row),
                found=len(line.slots),
            )
            raise fault(line.number, reason)
    return [slot for line in text.lines for slot in line.slots]


def _check_face(game: Game, entry: Entry, is_covered: bool) -> None:
    card, where, is_face_down = entry
    if is_face_down and not game.hides_cards:
        raise fault(where, say("{game} has no face-down cards.", game=game.title))
    if is_face_down and not is_covered:
        raise fault(
            where, say("nothing covers {code}, so it cannot lie face down.", code=str(card))
        )
    if card == UNKNOWN and not is_face_down:
        raise fault(where, say("a face-up card can be seen: write its name in place of ??."))
