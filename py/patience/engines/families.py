"""The registry: which family's folder serves a game, chosen by its rules and never by its name.

Each folder has `search.py` and `player.py`. One with no `short.py` or `adviser.py` uses the general
one. They load on first use, as a page needs none.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Protocol, cast

from patience.engines.work import Budget, Finding, Line, Work
from patience.rules.cards import DECK
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.variants import (
    ANY_CARD,
    ANY_FACE_UP,
    DOWN_IN_ALTERNATE_COLOURS,
    DOWN_IN_ANY_SUIT,
    DOWN_IN_SUIT,
    KINGS_ONLY,
    NO_BUILDING,
    NO_CARD,
    ONE_CARD,
    RUNS,
    RUNS_IN_SUIT,
    RUNS_THROUGH_CELLS,
    RUNS_THROUGH_CELLS_AND_SPACES,
    Winning,
)

_DOWNWARDS = (DOWN_IN_ANY_SUIT, DOWN_IN_SUIT, DOWN_IN_ALTERNATE_COLOURS)
_OPEN_LIFTINGS = (ONE_CARD, RUNS, RUNS_THROUGH_CELLS, RUNS_THROUGH_CELLS_AND_SPACES)


class Adviser(Protocol):
    """A family's `adviser.py`. Its positions have unknown cards, and its chances are millionths."""

    MARGIN: int  # a gap between two of its chances that may be no more than its own error

    def choose(self, game: Game, seen: Position) -> Work[tuple[Line, int]]:
        """A line that cannot be undone by playing on, or none, and the chance."""

    def weigh(
        self, game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
    ) -> Work[list[list[int]]]:
        """For each line, the chance after it in each of the same worlds."""


class Player(Protocol):
    """A family's `player.Player`: a simulated casual player, who sees only what is face up."""

    def score(self) -> int:
        """How well it does from its start: higher for an easier deal."""

    def play_out(self, world: Position, random: Random) -> Work[tuple[int, int]]:
        """By how many cards it loses, and the cost of finding out, in moves.

        `world` differs from its start only in unseen cards. Only the general adviser asks.
        """


class Family(Enum):
    """Each value is the name of a folder. A tuned one takes only rules that it is sound under."""

    FREECELL = "freecell"
    KLONDIKE = "klondike"
    SPIDER = "spider"
    YUKON = "yukon"
    GOLF = "golf"
    PYRAMID = "pyramid"
    GENERAL = "general"

    def module(self, part: str) -> str:
        """The full name of the module that does one of `PARTS` for it."""
        owner = self if self in _OWNERS.get(part, Family) else Family.GENERAL
        return f"patience.engines.{owner.value}.{part}"

    def search(self, game: Game, position: Position, budget: Budget, **goal: int) -> Work[Finding]:
        """A game won by clearing the table takes `leaving`: how many cards a win may leave."""
        search = self._load("search").search
        return cast(Work[Finding], search(game, position, budget, **goal))

    def shorten(
        self, game: Game, position: Position, line: list[Move], budget: Budget
    ) -> Work[list[Move]]:
        """A winning line that is no longer than the one given."""
        shorten = self._load("short").shorten
        return cast(Work[list[Move]], shorten(game, position, line, budget))

    def adviser(self) -> Adviser:
        return cast(Adviser, self._load("adviser"))

    def player(self, game: Game, start: Position) -> Player:
        return cast(Player, self._load("player").Player(game, start))

    def _load(self, part: str) -> ModuleType:
        """House rules may belong to a family that their site has left out."""
        try:
            return import_module(self.module(part))
        except ModuleNotFoundError:
            return import_module(Family.GENERAL.module(part))


PARTS = ("search", "short", "adviser", "player")
_OWNERS = {"short": (Family.GOLF, Family.PYRAMID), "adviser": (Family.KLONDIKE, Family.SPIDER)}


@lru_cache(maxsize=32)
def family_of(game: Game) -> Family:
    if game.reserves or game.has_base:
        return Family.GENERAL
    if game.winning is Winning.ALL_HOME and not game.places:
        if _is_open(game):
            return Family.FREECELL
        if _is_klondike(game):
            return Family.KLONDIKE
        if _is_spider(game):
            return Family.SPIDER
        if _is_yukon(game):
            return Family.YUKON
    if _is_only_cleared(game):
        is_drawn_once = game.pass_limit == 1 or not game.has_stock
        if game.home.onto_waste and is_drawn_once and not game.stock.is_face_up:
            return Family.GOLF
        if game.home.takes_pairs and game.stock.is_face_up:
            return Family.PYRAMID
    return Family.GENERAL


def _is_open(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=False)
        and not game.has_unseen_cards
        and game.lifting in _OPEN_LIFTINGS
        and game.building in _DOWNWARDS
        and game.spaces in (ANY_CARD, KINGS_ONLY, NO_CARD)
    )


def _is_klondike(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=True)
        and game.draw_size in (1, 3)
        and not (game.stock.is_face_up or game.cell_count)
        and (game.building, game.lifting) == (DOWN_IN_ALTERNATE_COLOURS, RUNS)
        and game.spaces == KINGS_ONLY
    )


def _is_spider(game: Game) -> bool:
    return (
        game.home.takes_whole_suits
        and game.stock.needs_full_columns
        and (game.column_count, game.cell_count) == (10, 0)
        and len(game.deal(1).stock) % 10 == 0
        and (game.building, game.lifting) == (DOWN_IN_ANY_SUIT, RUNS_IN_SUIT)
        and game.spaces == ANY_CARD
    )


def _is_yukon(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=False)
        and not (game.has_stock or game.cell_count)
        and (game.building, game.lifting) == (DOWN_IN_ALTERNATE_COLOURS, ANY_FACE_UP)
        and game.spaces == KINGS_ONLY
    )


def _is_only_cleared(game: Game) -> bool:
    """Do cards only ever leave the table, with the help of a stock that turns one at a time?"""
    stay_put = game.building == NO_BUILDING and game.spaces == NO_CARD
    return (
        game.winning is Winning.TABLE_CLEAR
        and (game.draw_size == 1 or not game.has_stock)
        and not game.cell_count
        and (game.places is not None or stay_put)
    )


def _has_foundations(game: Game, takes_back: bool) -> bool:
    is_one_deck = sorted(game.deck) == list(DECK)
    return game.home.builds_up and game.home.takes_back == takes_back and is_one_deck
