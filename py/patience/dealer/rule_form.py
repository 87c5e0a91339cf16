"""The rules that a player is changing: what each field holds, and the game or the fault."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from patience.errors import RulesError, cannot_combine
from patience.games import SiteGame, get_game
from patience.games.house import CHOICES, VEGAS, house_id, name_game
from patience.games.keys import LONGEST_NAME
from patience.record.player import Player
from patience.rules.cards import parse_card
from patience.rules.rule_table import DEFAULTS, NEEDS, keys_of
from patience.words import Value, Words, say, say_as

_NO_STOCK = "none"


class Field(NamedTuple):
    label: Words
    choices: Mapping[str, Value] | None = None  # None for numbers that are typed, or a switch


class Preset(NamedTuple):
    name: Words
    keys: Mapping[str, Any]


def _counts(*counts: int) -> dict[str, Value]:
    return {str(count): count for count in counts}


def _named(key: str, *labels: Words) -> dict[str, Value]:
    return dict(zip(CHOICES[key], labels, strict=False))


FIELDS = {
    "stock.draw": Field(say("Cards in a draw"), _counts(1, 2, 3)),
    "stock.passes": Field(
        say("Passes through the stock"),
        {"any": say_as("passes", "No limit")} | _counts(1, 2, 3, 4, 5),
    ),
    "cells.count": Field(say_as("pile title", "Cells"), _counts(*range(9))),
    "columns.spaces": Field(
        say("What fills an empty column"),
        _named(
            "columns.spaces",
            say("Any card"),
            say("Only a king"),
            say_as("fills a column", "Nothing"),
            say("The reserve's top card"),
        ),
    ),
    "foundations.wraps": Field(say("Ace and king join")),
    "decks": Field(say("Decks"), _counts(1, 2)),
    "suits": Field(say("Suits"), _counts(4, 2, 1)),
    "columns.cards": Field(say("Cards in each column")),
    "columns.face_down": Field(say("Face-down cards in each column")),
    "columns.order": Field(
        say("Order of dealing"),
        _named(
            "columns.order",
            say("Row by row"),
            say("Face-down cards first"),
            say("Face-down cards first, from the right"),
        ),
    ),
    "columns.build": Field(
        say("Building in the columns"),
        _named(
            "columns.build",
            say("No building"),
            say("Down, in any suit"),
            say("Down, in suit"),
            say("Down, in alternating colours"),
        ),
    ),
    "columns.move": Field(
        say("What moves together"),
        _named(
            "columns.move",
            say("One card"),
            say("A run"),
            say("A run in one suit"),
            say("Any face-up cards"),
            say("A run, if cells are free"),
            say("A run, if cells or columns are free"),
        ),
    ),
    "places.face_down_rows": Field(say("Face-down rows")),
    "cells.dealt": Field(say("Cells that start with a card")),
    "reserve.cards": Field(say("Cards in the reserve")),
    "reserve.spread": Field(say("The reserve is spread face up")),
    "stock.onto": Field(
        say_as("pile title", "Stock"),
        {_NO_STOCK: say("No stock")}
        | _named("stock.onto", say("Drawn onto the waste"), say("Dealt onto the columns")),
    ),
    "stock.face_up": Field(say("The stock's top card can be played")),
    "stock.needs_full_columns": Field(say("No draw while a column is empty")),
    "foundations.build": Field(
        say("How cards leave the table"),
        _named(
            "foundations.build",
            say("Up in suit, to the foundations"),
            say("As whole suits, king to ace"),
            say("One rank up or down, to the waste"),
            say("In pairs that add up to 13"),
        ),
    ),
    "foundations.start": Field(
        say("Cards that start off the table"),
        _named(
            "foundations.start",
            say_as("cards that start home", "None"),
            say("The aces"),
            say("One card of the deal"),
        )
        | {code: parse_card(code) for code in CHOICES["foundations.start"][3:]},
    ),
    "foundations.takes_back": Field(say("Cards may come back from the foundations")),
    "foundations.as_dealt": Field(say("Cards go to the foundations as they are dealt")),
    VEGAS: Field(say("Vegas scoring")),
}
SWITCHES = {key for key in FIELDS if DEFAULTS.get(key, False) is False}
_NEEDS = {
    **NEEDS,
    "foundations.as_dealt": ("foundations.build", ("suit",)),
    VEGAS: ("foundations.build", ("suit",)),
}


def presets(game: SiteGame) -> list[Preset]:
    """The ready-made choices of a game that is played for Vegas stakes."""
    if VEGAS not in game.scorings or not game.draw_size:
        return []
    return [
        Preset(say("Draw 3 with hints"), {"stock.draw": 3, "stock.passes": "any", VEGAS: False}),
        Preset(say("Vegas, draw 1"), {"stock.draw": 1, "stock.passes": 1, VEGAS: True}),
        Preset(say("Vegas, draw 3"), {"stock.draw": 3, "stock.passes": 3, VEGAS: True}),
    ]


class RuleForm:
    def __init__(self, start: SiteGame) -> None:
        self.start = start
        keys = {**DEFAULTS, "stock.onto": _NO_STOCK, **keys_of(start.rules)}
        keys[VEGAS] = start.scorings == (VEGAS,)
        self._rows = keys["places.rows"]
        self.typed = {key: _as_typed(keys[key]) for key in FIELDS}
        self.game: SiteGame | None = None
        self.fault: tuple[str, Words] | None = None  # beside which field
        self._read()
        usual = ["stock.draw", "stock.passes", "columns.spaces", "foundations.wraps"]
        usual += ["cells.count"] * bool(start.cells)
        self.usual = [key for key in FIELDS if key in usual and self.applies(key)]

    def change(self, changes: Mapping[str, Any]) -> None:
        follows = (
            self.start.hides_cards and self.typed["columns.face_down"] == self._all_but_the_top()
        )
        self.typed |= {key: _as_typed(value) for key, value in changes.items()}
        if follows and "columns.cards" in changes:
            self.typed["columns.face_down"] = self._all_but_the_top()
        if "cells.count" in changes:
            dealt = re.findall("[0-9]{1,3}", self.typed["cells.dealt"])
            count = int(self.typed["cells.count"])
            if any(int(cell) > count for cell in dealt) and len(dealt) <= count:
                self.typed["cells.dealt"] = _as_typed(list(range(1, len(dealt) + 1)))
        self._read()

    def applies(self, key: str) -> bool:
        """Does the field mean anything beside the others? One that does not is hidden."""
        table = key.partition(".")[0]
        if table in (("columns", "cells", "reserve") if self._rows else ("places",)):
            return False
        if key == "reserve.spread":
            return self.typed["reserve.cards"].strip() not in ("", "0")
        other, wanted = _NEEDS.get(key, (key, None))
        is_stock_wanted = table != "stock" or key == "stock.onto" or self._has_stock
        return is_stock_wanted and (wanted is None or self.typed[other] in wanted)

    def choices(self, key: str) -> Mapping[str, Value] | None:
        """With the game's own value, if that is an unusual one."""
        choices = FIELDS[key].choices
        return choices and {
            **choices,
            self.typed[key]: choices.get(self.typed[key], self.typed[key]),
        }

    def keep(self, player: Player, name: str) -> SiteGame:
        """Puts the game on the player's list, unless it is still the one that they began with."""
        game, start = self.game, self.start
        assert game
        if start.offers_hint and not (start.is_house or name or self._changed()):
            return start
        # Under the same name it is the same game, changed.
        if start is not game and name and name == start.own_name:
            player.keep_house_game(start, is_kept=False)
        name_game(game, name or game.own_name or self.name())
        player.keep_house_game(game)
        return game

    def _changed(self) -> list[str]:
        before = RuleForm(self.start).typed
        return [key for key in FIELDS if self.applies(key) and self.typed[key] != before[key]]

    def name(self) -> str:
        """For a player who gives none: the game that they began with, and what they changed."""
        if not (changed := self._changed()):
            return self.start.own_name
        key, choices = changed[0], self.choices(changed[0])
        value = choices[self.typed[key]] if choices else self.typed[key]
        if key in SWITCHES:
            value = "✓" if value else "✗"
        change = say_as("pile", "{pile}: {contents}", pile=FIELDS[key].label, contents=value)
        title = str(self.start.title).partition(" · ")[0]
        name = f"{title} · {change}" + f" (+{len(changed) - 1})" * bool(changed[1:])
        return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"

    def _all_but_the_top(self) -> str:
        counts = re.findall("[0-9]{1,3}", self.typed["columns.cards"])
        return _as_typed([max(0, int(count) - 1) for count in counts])

    @property
    def _has_stock(self) -> bool:
        return self.typed["stock.onto"] != _NO_STOCK

    def _read(self) -> None:
        self.game = self.fault = None
        try:
            self.game = get_game(house_id(dict(self._keys())))
        except RulesError as error:
            key, other = (self._field_for(key) for key in (error.key, error.other))
            reason = cannot_combine(FIELDS[other].label) if error.other else error.reason
            assert isinstance(reason, Words)
            self.fault = key, say("{place}: {reason}", place=FIELDS[key].label, reason=reason)

    def _field_for(self, key: str) -> str:
        if key in FIELDS and self.applies(key):
            return key
        return "stock.onto" if key.startswith("stock") else "foundations.build"

    def _keys(self) -> Iterator[tuple[str, Any]]:
        yield "places.rows", self._rows
        for key, text in self.typed.items():
            if not self.applies(key) or (key == "stock.onto" and not self._has_stock):
                continue
            if key in SWITCHES:
                yield key, bool(text)
            elif FIELDS[key].choices:
                yield key, int(text) if text.isdigit() else text
            else:
                numbers = _numbers(key, text)
                is_list = DEFAULTS[key] == []
                yield key, numbers if is_list or numbers[1:] else sum(numbers)


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" * value
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _numbers(key: str, text: str) -> list[int]:
    words = re.findall(r"[^\s,;.、\[\]]+", text)
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise RulesError(key, say("write whole numbers, with a space between them."))
    return list(map(int, words))
