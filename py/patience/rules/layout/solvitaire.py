"""Reads Solvitaire's JSON, which lonelybot prints too."""

from __future__ import annotations

import re

from patience.errors import LayoutError, PatienceError, quoted
from patience.rules.cards import SUIT_LETTERS, UNKNOWN, Card
from patience.rules.game import Game
from patience.rules.layout.checks import checked_position, wrong_column_count
from patience.rules.layout.parts import Entry, Layout, Pile, fault
from patience.rules.layout.spelling import HEIGHTS, UNSEEN, not_a_card
from patience.rules.pile_names import pile_title
from patience.rules.position import Position
from patience.rules.shallow_json import parse_json
from patience.words import Words, joined, say, verbatim

_COLUMNS = "tableau piles"
_PARTS = {
    _COLUMNS: "columns",
    "stock": "stock",
    "waste": "waste",
    "hole": "waste",
    "cells": "cells",
    "reserve": "reserve",
    "foundation": "foundations",
    "foundations": "foundations",
}


def json_in(text: str) -> str | None:
    """The JSON, if the text is that, less any title or code fence around it."""
    text = text.replace("\ufeff", "").replace("\xa0", " ").strip()
    start = re.search(r"(?m)^[ \t]*\{", text)
    if not start or not (f'"{_COLUMNS}"' in text or text[0] + text[-1] == "{}"):
        return None
    return text[start.start() : text.rfind("}") + 1 or None]


def json_position(game: Game, text: str) -> Position:
    values, wheres = _parts(text)
    columns = _list(wheres["columns"], values["columns"])
    if len(columns) != game.column_count:
        raise LayoutError(wrong_column_count(game, len(columns)))

    def slots(part: str) -> tuple[Entry | None, ...]:
        return tuple(_slot(wheres[part], word) for word in _words(values.get(part, [])))

    def pile(part: str, step: int) -> Pile:
        return Pile(wheres.get(part, 0), tuple(filter(None, slots(part)))[::step])

    layout = Layout(
        dict(wheres),
        stock=pile("stock", -1),
        waste=pile("waste", 1),
        cells=slots("cells"),
        reserve=tuple(entry and entry._replace(is_face_down=False) for entry in slots("reserve")),
        foundations=_foundations(pile("foundations", 1)),
        columns=tuple(
            _column(game, pile_title(name), words)
            for name, words in zip(game.columns, columns, strict=True)
        ),
    )
    return checked_position(game, layout)


def _parts(text: str) -> tuple[dict[str, object], dict[str, Words]]:
    try:
        record = parse_json(text)
    except PatienceError as error:
        raise LayoutError(joined(say("The layout cannot be read as JSON."), error.words)) from None
    if not isinstance(record, dict) or _COLUMNS not in record:
        raise LayoutError(say("The layout's JSON has no {key}.", key=f'"{_COLUMNS}"'))
    values, wheres = {}, {}
    for key, value in record.items():
        part = _PARTS.get(key)
        if part and part not in values:
            values[part], wheres[part] = value, verbatim(f'"{key}"')
        elif value:
            raise LayoutError(say("The layout's JSON has no use for {key}.", key=quoted(key)))
    return values, wheres


def _list(where: Words, value: object) -> list[object]:
    if not isinstance(value, list):
        raise fault(where, say("this must be a list, in square brackets."))
    return value


def _words(value: object) -> list[object]:
    """The cards of a part, which may be one card, a list, or a list of piles."""
    items = value if isinstance(value, list) else [value]
    return [word for item in items for word in (item if isinstance(item, list) else [item])]


def _slot(where: Words, word: object) -> Entry | None:
    if word in ("", None):
        return None
    if word in (UNSEEN, "##"):
        return Entry(UNKNOWN, where, is_face_down=True)
    text = str(word)
    rank, suit = HEIGHTS.get(text[:-1].upper()), text[-1].upper()
    if not rank or len(suit) != 1 or suit not in SUIT_LETTERS:
        raise not_a_card(where, text)
    return Entry(Card(rank, SUIT_LETTERS.index(suit)), where, text[-1].islower())


def _column(game: Game, where: Words, words: object) -> Pile:
    entries = filter(None, (_slot(where, word) for word in _list(where, words)))
    # Solvitaire minds letter case only in a game that has face-down cards.
    shown = (entry if game.hides_cards else Entry(entry.card, where) for entry in entries)
    return Pile(where, tuple(shown))


def _foundations(pile: Pile) -> tuple[tuple[int, int], ...]:
    """The suit and height of each run, whether all its cards are listed or only the top one."""
    tops: list[tuple[int, int]] = []
    for rank, suit in pile.cards:
        if not rank:
            raise not_a_card(pile.where, UNSEEN)
        if (suit, rank - 1) in tops[-8:]:
            tops.remove((suit, rank - 1))
        tops.append((suit, rank))
    return tuple(tops)
