"""Runs a game: takes commands, and reports what happened. It needs no browser."""

from patience.dealer.dealer import Dealer

__all__ = ["Dealer"]
