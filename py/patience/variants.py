"""What a new game is made of. These names are public; docs/adding-a-game.md describes them."""

from patience.rules.game import Game
from patience.rules.rules import Rules
from patience.rules.values.columns import (
    ANY_CARD,
    ANY_FACE_UP,
    DOWN_IN_ALTERNATE_COLOURS,
    DOWN_IN_ANY_SUIT,
    DOWN_IN_SUIT,
    FROM_RESERVE,
    KINGS_ONLY,
    NO_BUILDING,
    NO_CARD,
    ONE_CARD,
    RUNS,
    RUNS_IN_SUIT,
    RUNS_THROUGH_CELLS,
    RUNS_THROUGH_CELLS_AND_SPACES,
    Building,
    Spaces,
)
from patience.rules.values.dealing import Dealing, Reserve
from patience.rules.values.home import Foundations, NextRank, Pairs, WholeSuits, Winning
from patience.rules.values.places import Places
from patience.rules.values.stock import NO_STOCK, DealtStock, TurnedStock

__all__ = [
    "ANY_CARD",
    "ANY_FACE_UP",
    "DOWN_IN_ALTERNATE_COLOURS",
    "DOWN_IN_ANY_SUIT",
    "DOWN_IN_SUIT",
    "FROM_RESERVE",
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
    "Dealing",
    "DealtStock",
    "Foundations",
    "Game",
    "NextRank",
    "Pairs",
    "Places",
    "Reserve",
    "Rules",
    "Spaces",
    "TurnedStock",
    "WholeSuits",
    "Winning",
]
