"""What a new game is made of. These names are public; docs/adding-a-game.md describes them."""

from patience.rules.game import Game
from patience.rules.values.building import (
    DOWN_IN_ALTERNATE_COLOURS,
    DOWN_IN_ANY_SUIT,
    DOWN_IN_SUIT,
    NO_BUILDING,
    Building,
)
from patience.rules.values.home import Foundations, NextRank, Pairs, WholeSuits
from patience.rules.values.lifting import (
    ANY_FACE_UP,
    ONE_CARD,
    RUNS,
    RUNS_IN_SUIT,
    RUNS_THROUGH_CELLS,
    RUNS_THROUGH_CELLS_AND_SPACES,
)
from patience.rules.values.places import Places
from patience.rules.values.spaces import ANY_CARD, KINGS_ONLY, NO_CARD, Spaces
from patience.rules.values.stock import NO_STOCK, DealtStock, TurnedStock
from patience.rules.values.winning import Winning

__all__ = [
    "ANY_CARD",
    "ANY_FACE_UP",
    "DOWN_IN_ALTERNATE_COLOURS",
    "DOWN_IN_ANY_SUIT",
    "DOWN_IN_SUIT",
    "KINGS_ONLY",
    "NO_BUILDING",
    "NO_CARD",
    "NO_STOCK",
    "ONE_CARD",
    "RUNS",
    "RUNS_IN_SUIT",
    "RUNS_THROUGH_CELLS",
    "RUNS_THROUGH_CELLS_AND_SPACES",
    "Building",
    "DealtStock",
    "Foundations",
    "Game",
    "NextRank",
    "Pairs",
    "Places",
    "Spaces",
    "TurnedStock",
    "WholeSuits",
    "Winning",
]
