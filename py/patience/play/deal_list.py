"""The deals proved winnable, from data/winnable.json."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Container
from itertools import accumulate
from random import Random
from typing import Any

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.play.survey import Survey
from patience.rules.shuffle import Deal
from patience.words import say

UNRATED = 4  # the rating of a proved deal whose game has no thresholds


class DealList:
    """Takes that file's text, or the shorter form that site/deal_lists.py makes for the page."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._games: dict[str, dict[str, Any]] = {}
        self._surveys: dict[SiteGame, Survey] = {}

    def has_list(self, game: SiteGame) -> bool:
        """A shipped game has one, though it may not have been downloaded yet."""
        return game.is_shipped or bool(self._listed(game))

    def survey(self, game: SiteGame) -> Survey:
        """What the solver has found in this visit."""
        return self._surveys.setdefault(game, Survey())

    def extend(self, text: str) -> None:
        """Takes a text with more games in it, in place of the first."""
        self._text = text

    def deals(self, game: SiteGame) -> list[int]:
        deals: list[int] = self._listed(game).get("deals", [])
        if not deals:
            raise PatienceError(
                say("This site has no list of winnable deals for {game}.", game=game)
            )
        return deals

    def rating(self, game: SiteGame, deal: Deal | None) -> int | None:
        """From 1 (easiest) to 3, UNRATED, or None for a deal that is not proved."""
        if game in self._surveys and deal in self._surveys[game].proved:
            return UNRATED
        listed = self._listed(game)
        if not listed or not isinstance(deal, int):
            return None
        index = bisect_left(listed["deals"], deal)
        return (
            int(listed["ratings"][index]) if listed["deals"][index : index + 1] == [deal] else None
        )

    def fair_deals(self, game: SiteGame) -> frozenset[int]:
        """Those that the adviser has won without peeking."""
        return frozenset(self._listed(game).get("fair", ()))

    def pick(self, game: SiteGame, random: Random, rating: int, *avoided: Container[object]) -> int:
        """A listed deal, of that rating unless it is 0. Each set is avoided if the others allow."""
        deals = self.deals(game)
        if rating:
            ratings, wanted = self._listed(game)["ratings"], str(rating)
            deals = [
                deal for deal, got in zip(deals, ratings, strict=True) if got == wanted
            ] or deals
        for unwanted in avoided:
            deals = [deal for deal in deals if deal not in unwanted] or deals
        return random.choice(deals)

    def _listed(self, game: SiteGame) -> dict[str, Any]:
        """Parses one game's entry, as parsing them all would slow every start."""
        if game.id not in self._games:
            key = self._text.find(f'"{game.id}"')
            if key < 0:
                return {}
            entry = json.JSONDecoder().raw_decode(self._text, self._text.index("{", key))[0]
            for name, steps in entry.pop("steps", {}).items():
                entry[name] = list(accumulate(steps))
            self._games[game.id] = entry
        return self._games[game.id]
