"""Solitaire rules and a solver that proves deals winnable.

The names below are the public API, described in docs/python-api.md. Submodules are internal.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patience.engines.solver import Search, Solution, solve
    from patience.engines.work import Verdict
    from patience.errors import IllegalMoveError, LayoutError, NotationError, PatienceError
    from patience.games import GAMES, get_game
    from patience.games.files import parse_game
    from patience.help.api import Advice, Review, advise, review
    from patience.rules.cards import Card, parse_card
    from patience.rules.game import Game
    from patience.rules.layout.text import format_layout, parse_layout
    from patience.rules.notation import Move, format_moves, parse_move, parse_moves
    from patience.rules.position import Position

__all__ = [
    "GAMES",
    "Advice",
    "Card",
    "Game",
    "IllegalMoveError",
    "LayoutError",
    "Move",
    "NotationError",
    "PatienceError",
    "Position",
    "Review",
    "Search",
    "Solution",
    "Verdict",
    "advise",
    "format_layout",
    "format_moves",
    "get_game",
    "parse_card",
    "parse_game",
    "parse_layout",
    "parse_move",
    "parse_moves",
    "review",
    "solve",
]

# Every import of a submodule runs this file, so the names load on first use, lightest module first.
_MODULES = (
    "errors",
    "rules.cards",
    "rules.notation",
    "rules.game",
    "games",
    "games.files",
    "rules.layout.text",
    "engines.solver",
    "help.api",
)

if not TYPE_CHECKING:  # a type checker would take it to mean that every name exists

    def __getattr__(name: str) -> object:
        for module_name in _MODULES if name in __all__ else ():
            module = import_module(f"patience.{module_name}")
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module 'patience' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
