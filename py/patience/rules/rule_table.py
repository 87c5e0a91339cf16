"""Rules as the keys of a game file, and back. docs/game-files.md describes the keys."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal, TypeVar

from patience.errors import NotationError, PatienceError, RulesError, quoted
from patience.rules.cards import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    SPADES,
    Card,
    parse_card,
    whole_suits,
)
from patience.rules.notation import COLUMNS
from patience.rules.rules import MOST_CARDS, Rules, check_number
from patience.rules.values import columns
from patience.rules.values.dealing import Dealing, Order, Reserve
from patience.rules.values.home import Foundations, Home, NextRank, Pairs, WholeSuits, Winning
from patience.rules.values.places import Places
from patience.rules.values.stock import NO_STOCK, DealtStock, Stock, TurnedStock
from patience.words import listed, say

_T = TypeVar("_T")

# A file's values by their whole keys, such as "columns.build".
Keys = Mapping[str, Any]

BUILDINGS = {
    "none": columns.NO_BUILDING,
    "any-suit": columns.DOWN_IN_ANY_SUIT,
    "same-suit": columns.DOWN_IN_SUIT,
    "alternate-colours": columns.DOWN_IN_ALTERNATE_COLOURS,
}
LIFTINGS = {
    "one-card": columns.ONE_CARD,
    "runs": columns.RUNS,
    "same-suit-runs": columns.RUNS_IN_SUIT,
    "any-face-up": columns.ANY_FACE_UP,
    "runs-through-cells": columns.RUNS_THROUGH_CELLS,
    "runs-through-cells-and-spaces": columns.RUNS_THROUGH_CELLS_AND_SPACES,
}
SPACES = {
    "any": columns.ANY_CARD,
    "kings": columns.KINGS_ONLY,
    "none": columns.NO_CARD,
    "reserve": columns.FROM_RESERVE,
}
HOMES = {"suit": Foundations, "whole-suits": WholeSuits, "next-rank": NextRank, "pairs": Pairs}

DEFAULTS: Keys = {
    "decks": 1,
    "suits": 4,
    "columns.cards": [],
    "columns.face_down": [],
    "columns.order": "across",
    "columns.build": "none",
    "columns.move": "one-card",
    "columns.spaces": "any",
    "places.rows": [],
    "places.face_down_rows": 0,
    "cells.count": 0,
    "cells.dealt": [],
    "reserve.cards": 0,
    "reserve.spread": False,
    "stock.onto": "waste",
    "stock.draw": 1,
    "stock.passes": "any",
    "stock.face_up": False,
    "stock.needs_full_columns": False,
    "foundations.build": "suit",
    "foundations.wraps": False,
    "foundations.start": "empty",
    "foundations.takes_back": False,
    "foundations.as_dealt": False,
}
# The keys that mean nothing unless another has one of these values.
NEEDS: Mapping[str, tuple[str, tuple[object, ...]]] = {
    "stock.draw": ("stock.onto", ("waste",)),
    "stock.passes": ("stock.onto", ("waste",)),
    "stock.face_up": ("foundations.build", ("pairs",)),
    "stock.needs_full_columns": ("stock.onto", ("columns",)),
    "foundations.wraps": ("foundations.build", ("next-rank",)),
    "foundations.start": ("foundations.build", ("suit", "next-rank")),
    "foundations.takes_back": ("foundations.build", ("suit",)),
}


def rules_from(given: Keys) -> Rules:
    """Raises RulesError, which names the key at fault."""
    for key in given.keys() - DEFAULTS.keys():
        raise RulesError(quoted(key, 60), say("a game file has no such key."))
    keys = {**DEFAULTS, **given}
    for key, default in DEFAULTS.items():
        if isinstance(default, bool):
            choice(keys, key, {False: False, True: True})
    decks = check_number("decks", keys["decks"], 1, 2)
    suits = choice(keys, "suits", {1: 1, 2: 2, 4: 4})
    runs = (SPADES, HEARTS, CLUBS, DIAMONDS)[:suits] * (4 * decks // suits)
    home, stock, places = _home(keys), _stock(keys), _places(keys)
    if keys["stock.onto"] == "columns" and keys["stock.passes"] == 1:  # true, if needless
        keys["stock.passes"] = DEFAULTS["stock.passes"]
    for key, (other, wanted) in NEEDS.items():
        if keys[key] != DEFAULTS[key] and keys[other] not in wanted:
            raise RulesError.clash(key, other)
    if (home.takes_pairs and not places) or (places and home.has_foundations):
        raise RulesError.clash("foundations.build", "places.rows" if places else "columns.cards")
    dealing = _dealing(keys, places)
    return Rules(
        deck=DECK if (decks, suits) == (1, 4) else whole_suits(*runs),
        column_count=0 if places else len(dealing.cards),
        places=places,
        cell_count=keys["cells.count"],
        hides_cards=any(dealing.face_down),
        building=choice(keys, "columns.build", BUILDINGS),
        lifting=choice(keys, "columns.move", LIFTINGS),
        spaces=choice(keys, "columns.spaces", SPACES),
        reserve=Reserve(
            keys["reserve.cards"], keys["reserve.spread"] and keys["reserve.cards"] != 0
        ),
        stock=stock if any(key.startswith("stock.") for key in given) else NO_STOCK,
        home=home,
        winning=Winning.ALL_HOME if home.has_foundations else Winning.TABLE_CLEAR,
        dealing=dealing,
    )


def keys_of(rules: Rules) -> dict[str, Any]:
    """The fewest keys that give these rules. Raises PatienceError if only Python can say them."""
    dealing, stock, home, places = rules.dealing, rules.stock, rules.home, rules.places
    keys: dict[str, Any] = {}
    if dealing:
        down = sum(dealing.face_down)
        keys = {
            "decks": len(rules.deck) // len(DECK),
            "suits": len({card.suit for card in rules.deck}),
            "columns.cards": [] if places else list(dealing.cards),
            "columns.face_down": list(dealing.face_down) if down and not places else [],
            "columns.order": dealing.order.value,
            "columns.build": _name(rules.building, BUILDINGS),
            "columns.move": _name(rules.lifting, LIFTINGS),
            "columns.spaces": _name(rules.spaces, SPACES),
            "places.rows": [list(row) for row in places.rows] if places else [],
            "places.face_down_rows": places.spots[down - 1][1] + 1 if places and down else 0,
            "cells.count": rules.cell_count,
            "cells.dealt": list(dealing.cells),
            "reserve.cards": rules.reserve.cards,
            "reserve.spread": rules.reserve.spread,
            "stock.draw": stock.draw_size or 1,
            "stock.passes": stock.passes or "any",
            "stock.face_up": stock.is_face_up,
            "stock.needs_full_columns": stock.needs_full_columns,
            "foundations.build": _name(type(home), HOMES),
            "foundations.wraps": home.wraps,
            "foundations.start": "aces" if home.aces_first else str(home.first_card or "empty"),
            "foundations.takes_back": home.takes_back,
            "foundations.as_dealt": dealing.sends_home,
        }
    keys = {key: value for key, value in keys.items() if value != DEFAULTS[key]}
    if stock.piles:
        keys["stock.onto"] = "columns" if stock.onto_columns else "waste"
    with suppress(RulesError):
        if rules_from(keys) == rules:
            return keys
    raise PatienceError("These rules go beyond what a game file can say.")


def choice(keys: Keys, key: str, choices: Mapping[Any, _T]) -> _T:
    """What the key's value stands for."""
    for name, meaning in choices.items():
        if type(name) is type(keys[key]) and name == keys[key]:
            return meaning
    names = (f'"{name}"' if isinstance(name, str) else str(name).lower() for name in choices)
    raise RulesError(key, say("choose one of {choices}.", choices=listed(names)))


def _name(value: object, names: Mapping[str, object]) -> str:
    return next((name for name, meaning in names.items() if meaning == value), "")


def _numbers(key: str, value: object, most: int = MOST_CARDS) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise RulesError(key, say("this must be a list, in square brackets."))
    return tuple(check_number(key, number, 0, most) for number in value)


def _places(keys: Keys) -> Places | None:
    rows = keys["places.rows"]
    if rows == []:
        if keys["places.face_down_rows"] != 0:
            raise RulesError.clash("places.face_down_rows", "columns.cards")
        return None
    for key in DEFAULTS:
        if key.startswith(("columns.", "cells.", "reserve.")) and keys[key] != DEFAULTS[key]:
            raise RulesError.clash(key, "places.rows")
    rows = [_numbers("places.rows", row, 24) for row in (rows if type(rows) is list else [rows])]
    for row in rows:
        if not row or any(right - left < 2 for left, right in pairwise(row)):
            raise RulesError("places.rows", say("a row's cards lie at least 2 apart, left first."))
    return Places(*rows)


def _dealing(keys: Keys, places: Places | None) -> Dealing:
    if places:
        key = "places.face_down_rows"
        rows = check_number(key, keys[key], 0, len(places.rows) - 1)
        down = tuple(int(row < rows) for _, row in places.spots)
        if any(is_down and not over for is_down, over in zip(down, places.covers, strict=True)):
            raise RulesError.clash(key, "places.rows")
        return Dealing((1,) * len(down), down)
    cards = _numbers("columns.cards", keys["columns.cards"])
    if not 0 < len(cards) <= len(COLUMNS):
        reason = say("give a number for each of 1 to {most} columns.", most=len(COLUMNS))
        raise RulesError("columns.cards", reason)
    return Dealing(
        cards,
        _numbers("columns.face_down", keys["columns.face_down"]) or (0,) * len(cards),
        choice(keys, "columns.order", {order.value: order for order in Order}),
        tuple(sorted(set(_numbers("cells.dealt", keys["cells.dealt"])))),
        keys["foundations.as_dealt"],
    )


def _stock(keys: Keys) -> Stock:
    draw, passes = check_number("stock.draw", keys["stock.draw"], 1, 3), keys["stock.passes"]
    if isinstance(passes, str):
        passes = choice(keys, "stock.passes", {"any": None, 1: 1, 2: 2, 3: 3})
    stocks = {
        "waste": TurnedStock(draw, passes, face_up=keys["stock.face_up"]),
        "columns": DealtStock(needs_full_columns=keys["stock.needs_full_columns"]),
    }
    return choice(keys, "stock.onto", stocks)


def _home(keys: Keys) -> Home:
    kind, start = choice(keys, "foundations.build", HOMES), keys["foundations.start"]
    first: Card | Literal["dealt"] | None
    try:
        first = parse_card(start if isinstance(start, str) else "")
    except NotationError:
        starts: Mapping[str, Literal["dealt"] | None]
        starts = {"empty": None, "aces": None, "dealt": "dealt", "AS": None}
        first = choice(keys, "foundations.start", starts)
    if kind is Foundations:
        takes_back = keys["foundations.takes_back"]
        return Foundations(aces_first=start == "aces", takes_back=takes_back, first_card=first)
    if start == "aces":
        raise RulesError.clash("foundations.start", "foundations.build")
    if kind is NextRank:
        return NextRank(wraps=keys["foundations.wraps"], first_card=first)
    return WholeSuits() if kind is WholeSuits else Pairs()
