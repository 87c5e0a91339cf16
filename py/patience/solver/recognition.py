"""Chooses a search by a game's rules. A tuned one is used only for rules that it is sound under."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache
from importlib import import_module
from types import ModuleType

from patience.rules.cards import DECK
from patience.rules.game import Game
from patience.rules.values import building, lifting, spaces
from patience.rules.values.building import Building
from patience.rules.values.home import Foundations, NextRank, Pairs, WholeSuits
from patience.rules.values.spaces import Spaces
from patience.rules.values.stock import NO_STOCK, DealtStock, Stock, TurnedStock
from patience.rules.values.winning import Winning
from patience.solver.model import Model

# A subclass may replace these, as the searches ask them about every card.
_READ_FROM_THE_GAME = {"builds_on", "fills_space", "deal", "dealt", "name", "words"}
_DOWNWARDS = (building.DOWN_IN_ANY_SUIT, building.DOWN_IN_SUIT, building.DOWN_IN_ALTERNATE_COLOURS)
_OPEN_LIFTINGS = (
    lifting.ONE_CARD,
    lifting.RUNS,
    lifting.RUNS_THROUGH_CELLS,
    lifting.RUNS_THROUGH_CELLS_AND_SPACES,
)


class Shape(Enum):
    """A set of rules that has a search. Its module loads on first use, as a page needs none."""

    OPEN = "patience.solver.open_search.model"
    KLONDIKE = "patience.solver.klondike"
    SPIDER = "patience.solver.spider"
    YUKON = "patience.solver.yukon.model"
    NEXT_RANK = "patience.solver.next_rank.model"
    PAIRS = "patience.solver.pairs.model"
    GENERAL = "patience.solver.general.model"


def model_for(game: Game) -> Model:
    model: Model = model_module(game).search
    return model


def model_module(game: Game) -> ModuleType:
    return import_module(shape_of(game).value)


@lru_cache(maxsize=32)
def shape_of(game: Game) -> Shape:
    if is_composed(game) and game.winning is Winning.ALL_HOME and not game.places:
        if _is_open(game):
            return Shape.OPEN
        if _is_klondike(game):
            return Shape.KLONDIKE
        if _is_spider(game):
            return Shape.SPIDER
        if _is_yukon(game):
            return Shape.YUKON
    if is_composed(game) and _is_only_cleared(game):
        if type(game.home) is NextRank and game.pass_limit == 1 and not game.stock.is_face_up:
            return Shape.NEXT_RANK
        if type(game.home) is Pairs and game.stock.is_face_up:
            return Shape.PAIRS
    return Shape.GENERAL


def is_composed(game: Game) -> bool:
    """Do the game's values tell the whole of its rules, with no method replaced?"""
    is_stock = type(game.stock) in (Stock, TurnedStock, DealtStock)
    is_home = type(game.home) in (Foundations, WholeSuits, NextRank, Pairs)
    return (
        is_stock
        and is_home
        and all(
            getattr(type(game), name) is member and name not in vars(game)
            for name, member in vars(Game).items()
            if callable(member) and not name.startswith("__") and name not in _READ_FROM_THE_GAME
        )
    )


def _is_open(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=False)
        and game.stock is NO_STOCK
        and not game.hides_cards
        and game.lifting in _OPEN_LIFTINGS
        and any(_builds(game, rule) for rule in _DOWNWARDS)
        and any(_fills(game, rule) for rule in (spaces.ANY_CARD, spaces.KINGS_ONLY))
    )


def _is_klondike(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=True)
        and type(game.stock) is TurnedStock
        and game.draw_size in (1, 3)
        and not (game.stock.is_face_up or game.cell_count)
        and game.lifting == lifting.RUNS
        and _builds(game, building.DOWN_IN_ALTERNATE_COLOURS)
        and _fills(game, spaces.KINGS_ONLY)
    )


def _is_spider(game: Game) -> bool:
    return (
        type(game.home) is WholeSuits
        and type(game.stock) is DealtStock
        and (game.column_count, game.cell_count) == (10, 0)
        and game.lifting == lifting.RUNS_IN_SUIT
        and _builds(game, building.DOWN_IN_ANY_SUIT)
        and _fills(game, spaces.ANY_CARD)
    )


def _is_yukon(game: Game) -> bool:
    return (
        _has_foundations(game, takes_back=False)
        and game.stock is NO_STOCK
        and not game.cell_count
        and game.lifting == lifting.ANY_FACE_UP
        and any(_builds(game, rule) for rule in _DOWNWARDS)
    )


def _is_only_cleared(game: Game) -> bool:
    """Do cards only ever leave the table, with the help of a stock that turns one at a time?"""
    stay_put = _builds(game, building.NO_BUILDING) and _fills(game, spaces.NO_CARD)
    return (
        game.winning is Winning.TABLE_CLEAR
        and type(game.stock) is TurnedStock
        and game.draw_size == 1
        and not game.cell_count
        and len(game.deck) <= 2 * len(DECK)
        and (game.places is not None or stay_put)
    )


def _has_foundations(game: Game, takes_back: bool) -> bool:
    is_one_deck = sorted(game.deck) == sorted(DECK)
    return type(game.home) is Foundations and game.home.takes_back == takes_back and is_one_deck


def _builds(game: Game, rule: Building) -> bool:
    return all(
        (card in game.riders[under]) == rule.allows(card, under) for card in DECK for under in DECK
    )


def _fills(game: Game, rule: Spaces) -> bool:
    return all(game.fills_space(card) == (card.rank in rule.ranks) for card in DECK)
