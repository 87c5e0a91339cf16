"""Everything kept for one player, and the choices of game that depend on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from random import Random
from typing import NamedTuple

from patience.games import SiteGame, get_game
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.rules.shuffle import LAST_DEAL
from patience.storage.backup import Contents
from patience.storage.results import Results, result_of
from patience.storage.saves import SAVES, Saves
from patience.storage.settings import Settings
from patience.storage.store import NewerRecordError, Storage, StorageError, Store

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
        self.store = Store(storage, self._note_damage)
        self.settings = Settings(self.store)
        self.saves = Saves(self.store, time.seconds)
        self.results = Results(self.store)

    def attempt_at(self, origin: Origin) -> Attempt:
        """The saved attempt, or a new one. Raises PatienceError if the opening is illegal."""
        if saved := self.saves.load(SAVES + origin.key):
            if saved.is_won:
                self._count(saved)  # in case there was room for the save but not for its result
            return saved
        name = f"{self._random.getrandbits(48):012x}"
        return Attempt(origin, name, Clock(self.time.seconds), origin.opening)

    def last_attempt(self, game: SiteGame | None = None) -> Attempt:
        """Where the player left off, in one game or in any; else a new deal."""
        origin = self.saves.last(game)
        if origin and not (attempt := self.attempt_at(origin)).is_won:
            return attempt
        game = origin.game if origin else game or get_game(_FIRST_GAME)
        return self.attempt_at(self.new_deal(game))

    def new_deal(self, game: SiteGame, other_than: int = 0) -> Origin:
        if game.offers_any_shuffle and self.settings.is_on("any_shuffle"):
            return Origin(game, self._random.randint(1, LAST_DEAL))
        avoided = {other_than}, self.saves.deals_begun(game), self.results.deals_played(game)
        rating = int(self.settings["rating"])
        return Origin(game, self.deals.pick(game, self._random, rating, *avoided))

    def remember(self, attempt: Attempt) -> None:
        """Makes this the game that the page resumes."""
        with self._writing():
            self.saves.remember(attempt.origin)

    def save(self, attempt: Attempt) -> None:
        """A win's result goes first: if the tab is killed between the two, it is not lost."""
        self.save_problem = ""
        if attempt.is_won:
            self._count(attempt)
        with self._writing():
            self.saves.save(attempt, self.time.stamp())
            self.results.retry()
            self.saves.retry()
            with suppress(NewerRecordError):
                self.settings.retry()

    def record_result(self, attempt: Attempt) -> None:
        """Counts the attempt as won, or as lost until it is won. An untouched deal is neither."""
        is_news = attempt.is_started and not attempt.has_ended
        self._count(attempt)
        if is_news:
            self.save(attempt)

    def unsaved_records(self) -> Contents:
        """What storage has not taken, so that an export can."""
        saves = list(self.saves.unsaved_records().values())
        return Contents(self.settings.unsaved, list(self.results.unsaved.values()), saves)

    def choose(self, name: str, value: str) -> None:
        with self._writing():
            self.settings.choose(name, value)

    def prune_saves(self) -> None:
        self.saves.prune(
            lambda save: self.results.has(save.origin.game, save.origin.deal, save.name)
        )

    def _count(self, attempt: Attempt) -> None:
        if attempt.is_started:
            attempt.has_ended = True
            with suppress(StorageError):
                self.saves.catch_up(attempt)
            with self._writing():
                self.results.record(result_of(attempt, self.time.stamp()))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.save_problem = str(error)

    def _note_damage(self) -> None:
        self.found_damage = True
