"""What the site needs of a game beyond its rules."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from patience.games.descriptions import how_to_play, rules_text
from patience.games.grids import Plans, completed
from patience.rules.game import Game
from patience.rules.namesakes import Namesake, Numbering
from patience.rules.rule_table import keys_of
from patience.rules.shuffle import Deal, parse_deal, split_deal
from patience.words import Words


class Rating(NamedTuple):
    """The least scores of a simulated player that make a deal Gentle, and Tricky."""

    gentle: int
    tricky: int


class SiteGame(Game):
    """`keys.py` makes one of a game file."""

    family: str  # levels of one game share a family, and so a table and a guide
    parent: str  # the family that the picker folds it under, if any
    group: Words | None  # or else the heading
    summary: Words  # one line, for the picker
    how_to: Words  # two short sentences, for a first-time player
    plans: Plans
    rating: Rating | None
    screen_limit: int  # the positions spent on a deal before it is passed over
    offers_hint: bool
    help_makes_practice: bool
    offers_any_shuffle: bool
    scorings: tuple[str, ...]  # names in play/scoring.py, the usual one first
    numberings: tuple[Numbering, ...]  # of the programs whose players bring their deals here
    is_shipped: bool
    own_name: str = ""  # that a player gave to house rules
    unnamed: Words | None = None  # the title of house rules without one
    site_keys: Mapping[str, Any]  # those of its file that are not rules

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        self.plans = completed(self, self.plans)
        self.summary = given.get("summary") or rules_text(self)[0]
        self.how_to = given.get("how_to") or how_to_play(self)

    @cached_property
    def text(self) -> str:
        """The whole game as JSON, from which `game_in` makes it again."""
        keys = {**keys_of(self.rules), **self.site_keys, "site.tuned_as": self.tuned_as}
        return json.dumps(keys, separators=(",", ":"), sort_keys=True)

    @property
    def rules_json(self) -> str:
        return json.dumps(keys_of(self.rules), separators=(",", ":"), sort_keys=True)

    @property
    def is_house(self) -> bool:
        return self.unnamed is not None

    def deal_named(self, text: str) -> Deal:
        """As `parse_deal`, but refuses a name that this game has no cards for."""
        self.deal(text)
        return parse_deal(text)

    def namesake(self, typed: Deal) -> Namesake | None:
        """What to tell someone who may have this number from a program that deals it otherwise."""
        prefix, number = split_deal(typed)
        found = () if prefix else (numbering(number) for numbering in self.numberings)
        return next(filter(None, found), None)
