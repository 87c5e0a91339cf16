"""What the solver has found of a game's deals, for a game that came with no list of them."""

from __future__ import annotations

from patience.engines.work import Verdict
from patience.errors import PatienceError
from patience.games import SiteGame

# A player who is waiting gets a deal soonest from many short searches. Longer ones follow, and are
# all that is used between games, so that not only the easiest deals come up.
_QUICK_LIMIT, _QUICK_TRIES, _FULL_LIMIT = 1_500, 20, 10_000
_MOST_POSITIONS, _MOST_TRIES = 300_000, 400  # since the last win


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

    def limit(self, is_awaited: bool) -> int:
        return _QUICK_LIMIT if is_awaited and self._tries < _QUICK_TRIES else _FULL_LIMIT

    def learn(self, deal: int, verdict: Verdict, positions: int) -> None:
        self.tried += 1
        self.lost += verdict is Verdict.UNWINNABLE
        self._tries, self._positions = self._tries + 1, self._positions + positions
        if verdict is Verdict.WINNABLE:
            self.proved.add(deal)
            self.unplayed.append(deal)
            self.try_again()

    @property
    def is_hopeless(self) -> bool:
        return self._positions >= _MOST_POSITIONS or self._tries >= _MOST_TRIES

    def try_again(self) -> None:
        self._tries = self._positions = 0
