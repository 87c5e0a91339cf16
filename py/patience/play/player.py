"""Everything kept for one player, and the choices of game that depend on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from random import Random
from typing import NamedTuple

from patience.games import Game, get_game
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.play.results import Result, Results, result_of
from patience.play.saves import SAVES, Saves, encode_attempt
from patience.play.settings import Settings
from patience.play.store import Record, Storage, StorageError, Store
from patience.shuffle import LAST_DEAL

_FIRST_GAME = "klondike-easy"


class Time(NamedTuple):
    seconds: Callable[[], float]  # steady, for the game's clock
    stamp: Callable[[], int]  # milliseconds since 1970, for ordering records
    today: Callable[[], date]  # on the local calendar


class Player:
    """Play goes on whatever storage does: a failed write only sets `save_problem`."""

    def __init__(self, storage: Storage, deals: DealList, time: Time, random: Random) -> None:
        self.deals = deals
        self.time = time
        self.save_problem = ""
        self.found_damage = False
        self._random = random
        self._unsaved: dict[str, Attempt] = {}  # kept, so that a full storage loses no game
        self._unsaved_results: list[Result] = []
        self.store = Store(storage, self._note_damage)
        self.settings = Settings(self.store)
        self.saves = Saves(self.store, time.seconds)
        self.results = Results(self.store)

    def attempt_at(self, origin: Origin) -> Attempt:
        """The saved attempt, or a new one. Raises PatienceError if the opening is illegal."""
        saved = self._unsaved.get(origin.key) or self.saves.load(SAVES + origin.key)
        if saved:
            return saved
        name = f"{self._random.getrandbits(48):012x}"
        return Attempt(origin, name, Clock(self.time.seconds), origin.opening)

    def last_attempt(self, game: Game | None = None) -> Attempt:
        """Where the player left off, in one game or in any; else a new deal."""
        origin = self.saves.last(game)
        if origin and not (attempt := self.attempt_at(origin)).is_won:
            return attempt
        game = origin.game if origin else game or get_game(_FIRST_GAME)
        return self.attempt_at(self.new_deal(game))

    def new_deal(self, game: Game, other_than: int = 0) -> Origin:
        if game.offers_any_shuffle and self.settings.is_on("any_shuffle"):
            return Origin(game, self._random.randint(1, LAST_DEAL))
        played = self.results.deals_played(game) | self.saves.deals_begun(game) | {other_than}
        rating = int(self.settings["rating"])
        return Origin(game, self.deals.pick(game, self._random, played, rating))

    def remember(self, attempt: Attempt) -> None:
        """Makes this the game that the page resumes."""
        with self._writing():
            self.saves.remember(attempt.origin)

    def save(self, attempt: Attempt) -> None:
        if attempt.is_won:
            self.record_result(attempt)
        self._unsaved[attempt.key] = attempt
        self._flush()

    def record_result(self, attempt: Attempt) -> None:
        """Counts the attempt as won, or as lost until it is won. An untouched deal is neither."""
        if attempt.is_started:
            self._unsaved_results.append(result_of(attempt, self.time.stamp()))
            self._flush()

    def unsaved_records(self) -> tuple[list[Record], list[Record]]:
        """The results and saves that storage has not taken, so that an export can."""
        saves = [encode_attempt(attempt, self.time.stamp()) for attempt in self._unsaved.values()]
        return [result._asdict() for result in self._unsaved_results], saves

    def choose(self, name: str, value: str) -> None:
        with self._writing():
            self.settings.choose(name, value)

    def prune_saves(self) -> None:
        self.saves.prune(
            lambda save: self.results.has(save.origin.game, save.origin.deal, save.name)
        )

    def _flush(self) -> None:
        self.save_problem = ""
        for result in self._unsaved_results[:]:
            with self._writing():
                self.results.record(result)
                self._unsaved_results.remove(result)
        for key, attempt in list(self._unsaved.items()):
            with self._writing():
                self.saves.save(attempt, self.time.stamp())
                del self._unsaved[key]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.save_problem = str(error)

    def _note_damage(self) -> None:
        self.found_damage = True
