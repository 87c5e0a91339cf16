"""What the site needs of a game beyond its rules."""

from __future__ import annotations

from typing import NamedTuple

from patience.games.groups import Group
from patience.rules.game import Game
from patience.rules.namesakes import Namesake, Numbering
from patience.rules.shuffle import Deal, parse_deal, split_deal
from patience.words import Words


class Plans(NamedTuple):
    """Table layouts, as grids of piles. Geometry picks the one with the largest cards.

    A column fans down from its cell, or sideways if marked `<` or `>`. The waste takes two cells,
    and fans from the first towards the second. Piles that a level lacks are left out. Columns in
    two rows share the height. A game of places needs no grid.
    """

    usual_depth: int  # cards are sized for a column this long, and a longer one tightens
    grids: tuple[str, ...]  # the most familiar first


class Rating(NamedTuple):
    """The least scores of a simulated player that make a deal Gentle, and Tricky."""

    gentle: int
    tricky: int


class SiteGame(Game):
    family: str  # levels of one game share a family, and so a table and a guide
    group: Group
    summary: Words  # one line, for the picker
    how_to: Words  # two short sentences, for a first-time player
    plans: Plans
    rating: Rating
    screen_limit: int = 200_000  # the positions spent on a deal before it is passed over
    offers_hint: bool = True
    offers_any_shuffle: bool = False
    scorings: tuple[str, ...] = ()  # names in play/scoring.py, the usual one first
    numberings: tuple[Numbering, ...] = ()  # of the programs whose players bring their deals here

    def __init__(self, **rules: object) -> None:
        self.tuned_as = self.family
        super().__init__(**rules)

    def deal_named(self, text: str) -> Deal:
        """As `parse_deal`, but refuses a name that this game has no cards for."""
        self.deal(text)
        return parse_deal(text)

    def namesake(self, typed: Deal) -> Namesake | None:
        """What to tell someone who may have this number from a program that deals it otherwise."""
        prefix, number = split_deal(typed)
        found = () if prefix else (numbering(number) for numbering in self.numberings)
        return next(filter(None, found), None)
