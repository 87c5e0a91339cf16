"""Everything kept for one player, and the choices of game that depend on it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import islice
from random import Random
from typing import NamedTuple

from patience.games import GAMES, Position, SiteGame
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.storage.backup import Imported, export_all, import_all
from patience.storage.days import Days
from patience.storage.draft import Draft, DraftKeeper
from patience.storage.fields import LARGEST_PLAIN_DEAL, encode_deal, new_attempt_name
from patience.storage.last_played import LastPlayed
from patience.storage.ledger import Ledger
from patience.storage.lines import Lines
from patience.storage.result_format import Result, result_of
from patience.storage.results import Results
from patience.storage.saves import SAVES, Saves, Summary, has_moved
from patience.storage.settings import Settings
from patience.storage.solved import Solved
from patience.storage.statistics import Bests, Month, Statistics
from patience.storage.store import ASIDE, NewerRecordError, Storage, StorageError, Store
from patience.words import Words

PICTURE = "picture"
_ENDED_KEPT, _GIVEN_UP_LISTED = 30, 10


class Time(NamedTuple):
    seconds: Callable[[], float]  # steady, for the game's clock
    stamp: Callable[[], int]  # milliseconds since 1970, for ordering records
    today: Callable[[], date]  # on the local calendar


class Player:
    """Play goes on whatever storage does: a failed write only sets `save_problem`."""

    def __init__(self, storage: Storage, deals: DealList, time: Time, random: Random) -> None:
        self.deals = deals
        self.time = time
        self.save_problem: Words | None = None
        self.found_damage = False
        self._random = random
        self.store = Store(storage, self._note_damage)
        self.results = Results(self.store)
        self.results.migrate()
        self.settings = Settings(self.store)
        self.saves = Saves(self.store, time.seconds)
        self._last = LastPlayed(self.store)
        self._lines = Lines(self.saves)
        self._draft = DraftKeeper(self.store)
        self._solved = Solved(self.store)

    # The game on the table

    def attempt_at(self, origin: Origin) -> Attempt:
        """The saved attempt, or a new one. Raises PatienceError if the opening is illegal."""
        if saved := self.saves.load(SAVES + origin.key):
            if saved.is_won:
                self._count(saved)  # in case there was room for the save but not for its result
            return saved
        return self._new_attempt(origin)

    def last_attempt(self, game: SiteGame | None = None) -> Attempt:
        """Where the player left off, in one game or in any; else a new deal."""
        origin = self._last.origin(game)
        if origin and not (attempt := self.attempt_at(origin)).is_won:
            return attempt
        game = origin.game if origin else game or next(iter(GAMES.values()))
        return self.attempt_at(self.new_deal(game))

    def new_deal(self, game: SiteGame, other_than: int | str = 0) -> Origin:
        if game.offers_any_shuffle and self.settings.is_on("any_shuffle"):
            return Origin(game, self._random.randint(1, LARGEST_PLAIN_DEAL))
        played = self.results.ask(game, lambda ledger: ledger.totals)
        avoided: list[Container[int | str]] = [{other_than}, self.saves.deals_begun(game), played]
        if self.settings.is_on("fair_deals") and (fair := self.deals.fair_deals(game)):
            avoided.insert(0, set(self.deals.deals(game)) - fair)
        rating = int(self.settings["rating"])
        return Origin(game, self.deals.pick(game, self._random, rating, *avoided))

    def remember(self, attempt: Attempt) -> None:
        """Makes this the game that the page resumes, until another is chosen or played."""
        if attempt.origin.exercise:
            return
        with self._writing():
            self._last.remember(attempt.origin)

    def save(self, attempt: Attempt) -> None:
        """A win's result goes first: if the tab is killed between the two, it is not lost."""
        if attempt.origin.exercise:
            return
        self.save_problem = None
        if attempt.is_won:
            self._count(attempt)
        if has_moved(attempt):
            with suppress(StorageError):
                self._last.remember(attempt.origin)
        with self._writing():
            self.saves.save(attempt, self.time.stamp())
            self._retry()

    def record_result(self, attempt: Attempt) -> None:
        """Counts the attempt as won, or as lost until it is won. An untouched deal is neither."""
        is_news = attempt.is_started and not attempt.has_ended
        self._count(attempt)
        if is_news:
            self.save(attempt)

    # Saved games, by key and newest first

    def games_in_progress(self) -> dict[str, Summary]:
        saves = self.saves.recent(GAMES).items()
        return {key: save for key, save in saves if self._is_in_progress(save)}

    def games_given_up(self) -> dict[str, Summary]:
        """The latest few that were left for a new deal, or came to a dead end."""
        ended = ((key, save) for key, save in self.saves.recent(GAMES).items() if save.has_ended)
        lost = ((key, save) for key, save in ended if save.has_play and not self._was_won(save))
        return dict(islice(lost, _GIVEN_UP_LISTED))

    def remove_save(self, key: str) -> None:
        """A begun game counts as given up, unless another save carries the same attempt on."""
        if not (attempt := self.saves.load(key)):
            return
        others = self.saves.recent([attempt.game.id]).items()
        if attempt.is_started and all(
            save.name != attempt.name for at, save in others if at != key
        ):
            self._record(attempt)
        self.saves.remove(key)
        self.save_problem = None
        with self._writing():
            if key == SAVES + attempt.key:
                self._last.forget(attempt.origin)
                self._leave_help_behind(attempt)
            self._retry()

    def prune_saves(self, kept: int = _ENDED_KEPT) -> None:
        """Drops the oldest games that have ended. One in progress is never dropped."""
        spent = [item for item in self.saves.recent().items() if not self._is_in_progress(item[1])]
        for key, save in spent[kept:]:
            if not (save.is_started and save.has_play) or self._result_of(save):
                self.saves.remove(key)

    def games_through(
        self, game: SiteGame, positions: Iterable[Position], deal: int | str | None = None
    ) -> dict[str, Summary]:
        """Games not yet won, at any level of the family, of that deal or with such a position."""
        family = [other.id for other in GAMES.values() if other.family == game.family]
        saves = {key: save for key, save in self.saves.recent(family).items() if not save.is_won}
        through = self._lines.passing_through(saves, positions)
        return {
            key: save
            for key, save in saves.items()
            if (key in through or (deal and save.origin.deal == deal)) and not self._was_won(save)
        }

    def mark_coached(self, keys: Iterable[str]) -> None:
        for key in keys:
            with self._writing():
                self.saves.mark_coached(key)

    # The record

    def statistics(self, game: SiteGame) -> Statistics:
        return self.results.ask(game, Ledger.statistics)

    def overview(self) -> dict[SiteGame, Statistics]:
        return self.results.ask_each(GAMES.values(), Ledger.statistics)

    def progress(self, game: SiteGame) -> list[Month]:
        """Oldest first."""
        return self.results.ask(game, lambda ledger: ledger.months.listed())

    def days_won(self, game: SiteGame) -> Days:
        return self.results.ask(game, lambda ledger: ledger.totals.days_won)

    def dailies_won(self) -> dict[SiteGame, Days]:
        return self.results.ask_each(GAMES.values(), lambda ledger: ledger.totals.days_won)

    def daily_result(self, game: SiteGame, day: date) -> Result | None:
        """The first win of that day's challenge."""
        return self.results.ask(game, lambda ledger: ledger.first_win(day))

    def personal_bests(self, attempt: Attempt) -> Bests:
        return self.results.ask(attempt.game, lambda ledger: ledger.totals.bests_of(attempt.name))

    def bank(self, game: SiteGame) -> int:
        """The Vegas scores of the game's results, added up."""
        return self.results.ask(game, lambda ledger: ledger.totals.bank)

    # Small records

    def choose(self, name: str, value: str) -> None:
        with self._writing():
            self.settings.choose(name, value)

    @property
    def draft(self) -> Draft | None:
        return self._draft.read()

    @draft.setter
    def draft(self, draft: Draft | None) -> None:
        if draft:
            draft.check()
        with suppress(StorageError):
            self._draft.write(draft)

    @property
    def solved(self) -> frozenset[str]:
        """The ids of lessons and puzzles."""
        return self._solved.ids()

    def mark_solved(self, name: str) -> None:
        with self._writing():
            self._solved.add(name)

    # All of it

    def export(self) -> str:
        """With whatever storage has refused."""
        saves = list(self.saves.unsaved_records().values())
        return export_all(self.store, self.results, self.settings.unsaved, saves, self.solved)

    def import_(self, text: str) -> Imported:
        """Raises PatienceError, having changed nothing."""
        imported = import_all(self.store, self.results, text)
        self.settings.reload()
        return imported

    def free_space(self) -> None:
        """Keeps every result and every game in progress."""
        self.prune_saves(kept=0)
        for key in self.store.keys((ASIDE, PICTURE)):
            self.store.storage.remove(key)
        self._try_again()

    def erase_results(self, game: SiteGame) -> None:
        """Its ended games go too, as a won one would be counted again on being opened."""
        for key, save in self.saves.recent([game.id]).items():
            if not self._is_in_progress(save):
                self.saves.remove(key)
        self.results.erase(game)
        self._try_again()

    def _new_attempt(self, origin: Origin) -> Attempt:
        name = new_attempt_name(self.time.stamp(), self._random)
        return Attempt(origin, name, Clock(self.time.seconds), origin.opening)

    def _leave_help_behind(self, removed: Attempt) -> None:
        """So that removing a game is no way to play its deal unaided after all."""
        if removed.is_aided and not removed.origin.is_practice:
            untouched = self._new_attempt(removed.origin)
            untouched.hints, untouched.was_coached = removed.hints, removed.was_coached
            self.saves.save(untouched, self.time.stamp())

    def _is_in_progress(self, save: Summary) -> bool:
        return save.is_started and save.has_play and not (save.has_ended or self._was_won(save))

    def _was_won(self, save: Summary) -> bool:
        result = self._result_of(save) if not save.is_won else None
        return result.won if result else save.is_won

    def _result_of(self, save: Summary) -> Result | None:
        identity = encode_deal(save.origin.deal), save.name
        return self.results.ask(save.origin.game, lambda ledger: ledger.find(identity))

    def _count(self, attempt: Attempt) -> None:
        if attempt.is_started and not attempt.origin.exercise:
            attempt.has_ended = True
            with suppress(StorageError):
                self.saves.catch_up(attempt)
            self._record(attempt)

    def _record(self, attempt: Attempt) -> None:
        with self._writing():
            self.results.record(attempt.game, result_of(attempt, self.time.stamp()))

    def _try_again(self) -> None:
        self.save_problem = None
        with self._writing():
            self._retry()

    def _retry(self) -> None:
        self.results.retry()
        self.saves.retry()
        for small_record in (self.settings, self._solved):
            with suppress(NewerRecordError):
                small_record.retry()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.save_problem = error.words

    def _note_damage(self) -> None:
        self.found_damage = True
