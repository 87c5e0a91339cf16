"""What the solver has found of a game's deals, for a game that came with no list of them."""

from __future__ import annotations

from patience.engines.work import Verdict
from patience.errors import PatienceError
from patience.games import SiteGame

# A player who is waiting gets a deal soonest from many short searches. Longer ones follow, as under
# some rules no win is quick. Each row is the positions spent since the last win, and the limit from
# then on. Between games no search is short, so that not only the easiest deals come up.
_WHILE_AWAITED = ((0, 1_500), (30_000, 10_000), (150_000, 50_000))
_BETWEEN_GAMES = ((0, 10_000), (300_000, 50_000))
_MOST_POSITIONS, _MOST_TRIES = 450_000, 400  # since the last win
_HARDER = 4  # times all of those positions, on looking again; Hint's limit allows no more


class NoDealYetError(PatienceError):
    """The solver must find one first."""

    def __init__(self, game: SiteGame) -> None:
        super().__init__(f"No deal of {game.name} has been proved yet.")
        self.game = game


class Survey:
    def __init__(self) -> None:
        self.proved: set[int] = set()
        self.unplayed: list[int] = []
        self.lost = self.tried = 0
        self._tries = self._positions = 0  # since the last win
        self._effort = 1

    def limit(self, is_awaited: bool) -> int:
        rounds = _WHILE_AWAITED if is_awaited else _BETWEEN_GAMES
        spent = self._positions // self._effort
        return self._effort * max(limit for start, limit in rounds if spent >= start)

    def learn(self, deal: int, verdict: Verdict, positions: int) -> None:
        self.tried += 1
        self.lost += verdict is Verdict.UNWINNABLE
        self._tries, self._positions = self._tries + 1, self._positions + positions
        if verdict is Verdict.WINNABLE:
            self.proved.add(deal)
            self.unplayed.append(deal)
            self._tries = self._positions = 0

    @property
    def is_hopeless(self) -> bool:
        return self._positions >= self._effort * _MOST_POSITIONS or self._tries >= _MOST_TRIES

    def try_again(self) -> None:
        self._tries, self._positions, self._effort = 0, 0, _HARDER
