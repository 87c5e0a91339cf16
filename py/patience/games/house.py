"""House rules: games whose id spells their rules, so that a save or a link needs nothing else."""

from __future__ import annotations

import zlib
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from patience.errors import PatienceError
from patience.games.keys import LONGEST_ID, checked_name, game_from
from patience.games.site_game import SiteGame
from patience.rules.cards import DECK
from patience.rules.rule_table import DEFAULTS, Keys, keys_of, rules_from
from patience.rules.rules import Rules, check_number
from patience.words import Words, say, say_as

PREFIX = "house-"
VEGAS = "vegas"  # the one key of a house game that is not a game file's

# Ids are stored and shared, so a letter and a choice's place in its list never change.
_LETTERS = {
    "decks": "d",
    "suits": "u",
    "columns.cards": "c",
    "columns.face_down": "f",
    "columns.order": "o",
    "columns.build": "b",
    "columns.move": "m",
    "columns.spaces": "s",
    "places.rows": "p",
    "places.face_down_rows": "q",
    "cells.count": "e",
    "cells.dealt": "g",
    "reserve.cards": "r",
    "reserve.spread": "a",
    "stock.onto": "k",
    "stock.draw": "w",
    "stock.passes": "n",
    "stock.face_up": "i",
    "stock.needs_full_columns": "l",
    "foundations.build": "h",
    "foundations.wraps": "x",
    "foundations.start": "t",
    "foundations.takes_back": "y",
    "foundations.as_dealt": "z",
    VEGAS: "v",
}
CHOICES: Mapping[str, tuple[str, ...]] = {
    "columns.order": ("across", "face-down-first", "face-down-first-from-right"),
    "columns.build": ("none", "any-suit", "same-suit", "alternate-colours"),
    "columns.move": (
        *("one-card", "runs", "same-suit-runs", "any-face-up"),
        *("runs-through-cells", "runs-through-cells-and-spaces"),
    ),
    "columns.spaces": ("any", "kings", "none", "reserve"),
    "stock.onto": ("waste", "columns"),
    "foundations.build": ("suit", "whole-suits", "next-rank", "pairs"),
    "foundations.start": ("empty", "aces", "dealt", *map(str, DECK)),
}
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxy"
_NEXT_ROW = "z"


def house_id(keys: Keys) -> str:
    """The same for any keys that give the same rules. Raises RulesError if they give none."""
    fewest = keys_of(rules_from({key: keys[key] for key in keys if key != VEGAS}))
    fewest |= {VEGAS: True} if keys.get(VEGAS) else {}
    spelt = "-".join(_LETTERS[key] + _spelt(key, fewest[key]) for key in _LETTERS if key in fewest)
    # With a check at its end, a link that is cut short is no other game.
    return f"{PREFIX}{spelt}-{zlib.crc32(spelt.encode()) % 16**4:04x}"


def house_game(game_id: str, shipped: Iterable[SiteGame], offered: Container[str]) -> SiteGame:
    """It joins the family of a shipped game that has the same deal, as help on one helps both."""
    keys = house_keys(game_id)
    is_vegas, site = keys.pop(VEGAS, False), dict[str, Any]()
    rules = rules_from(keys)
    parent = next((game for game in shipped if _deal_of(game.rules) == _deal_of(rules)), None)
    if parent:
        borrowed = ["table.usual_depth", "site.numberings"]
        borrowed += ["site.scorings"] * (parent.home.builds_up == rules.home.builds_up)
        site = {key: parent.site_keys[key] for key in borrowed if key in parent.site_keys}
        site["site.tuned_as"] = parent.tuned_as
    site |= {"name": "House rules", "site.id": game_id, "site.offers_any_shuffle": True}
    site |= {"site.scorings": [VEGAS]} if is_vegas else {}
    game = game_from(keys | site, parent.family if parent else game_id)
    if parent and set(game.piles) <= set(parent.piles) and "table.grids" in parent.site_keys:
        game.plans = parent.plans
    game.title = game.unnamed = _unnamed(parent if parent and parent.id in offered else None)
    return game


@cache
def own_rules(game: SiteGame) -> str:
    """The house id of the rules in a site's own game file. Empty for any other game."""
    with suppress(PatienceError):
        return "" if game.is_shipped or game.is_house else house_id(keys_of(game.rules))
    return ""


def name_game(game: SiteGame, name: object) -> None:
    """Raises PatienceError for a name that is not plain text, or is too long."""
    assert game.unnamed
    game.own_name = checked_name(name)
    game.title = game.own_name or game.unnamed


def house_keys(game_id: str) -> dict[str, Any]:
    with suppress(ValueError, LookupError):
        by_letter = {letter: key for key, letter in _LETTERS.items()}
        parts = game_id[:LONGEST_ID].removeprefix(PREFIX).split("-")[:-1]
        keys = {by_letter[part[0]]: _read(by_letter[part[0]], part[1:]) for part in parts}
        if house_id(keys) == game_id:
            return keys
    raise PatienceError(say("Its house rules are cut short or damaged."))


def _unnamed(parent: SiteGame | None) -> Words:
    if parent:
        return say("{game} with house rules", game=parent.title)
    return say_as("group of games", "House rules")


def _deal_of(rules: Rules) -> tuple[object, ...]:
    home = rules.home
    return rules.deck, rules.dealing, rules.places, rules.reserve, home.aces_first, home.first_card


def _spelt(key: str, value: Any) -> str:
    if key in CHOICES:
        return str(CHOICES[key].index(value))
    if key == "places.rows":
        return _NEXT_ROW.join(_spelt("", row) for row in value)
    if isinstance(value, list):
        return "".join(_DIGITS[check_number(key, n, 0, len(_DIGITS) - 1)] for n in value)
    return "" if value is True else str(value)


def _read(key: str, text: str) -> Any:
    if key in CHOICES:
        return CHOICES[key][int(text)]
    if key == "places.rows":
        return [list(map(_DIGITS.index, row)) for row in text.split(_NEXT_ROW)]
    if DEFAULTS.get(key) == []:
        return list(map(_DIGITS.index, text))
    return int(text) if text else True
