"""Everything kept for one player."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from random import Random
from typing import Any

from patience.games import GAMES, SiteGame
from patience.play.attempt import Attempt
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.play.scoring import scoring_of
from patience.record.archive import Database
from patience.record.attempts import Result, attempt_key, help_key, help_key_of, unfinished_lines
from patience.record.days import Days
from patience.record.draft import Draft, DraftKeeper
from patience.record.figures import Bests, Figures, Month, Statistics
from patience.record.helped import Helped, layouts_prefix
from patience.record.house_games import HOUSE_GAMES, house_games
from patience.record.last_played import LastPlayed
from patience.record.merging import ATTEMPTS, NOTES
from patience.record.records import Records
from patience.record.saves import Listed, Saves, deal_prefix, game_of, listings, removed
from patience.record.saves import Time as Time
from patience.record.settings import Settings
from patience.record.store import (
    LARGEST_NUMBER,
    NewerRecordError,
    Record,
    Storage,
    StorageError,
    StorageFullError,
)
from patience.words import Words, joined, say, say_counted

PICTURE = "picture"
OLD_KEYS = ("save/", "result/", "summary/", "solved", "aside/result/")  # of formats 1 and 2
_SOLVED, _BANKS = "solved", "banks"
_FIRST_BANK = 1


class Player:
    """Play goes on whatever storage does: a failed write only sets `save_problem`.

    Whoever holds it awaits `sync` whenever `records.is_sync_due`.
    """

    def __init__(
        self, storage: Storage, database: Database, deals: DealList, time: Time, random: Random
    ) -> None:
        self.deals = deals
        self.time = time
        self.random = random
        self.save_problem: Words | None = None
        self.records = Records(storage, database)
        self.store = self.records.store
        self.settings = Settings(self.store)
        self.helped = Helped(self.records)
        self.saves = Saves(self.records, self.helped, time, random)
        self.last = LastPlayed(self.store)
        self._draft = DraftKeeper(self.store)
        self.take_over_old_records()
        self.house_games()  # which gives them their names

    # The game on the table

    def attempt_at(self, origin: Origin) -> Attempt:
        """The saved attempt, or a new one. Raises PatienceError if the opening is illegal."""
        if origin.exercise:
            return self.saves.begin(origin)
        last = self.last.bookmark(origin.game)
        line, since = last[1:] if last and last.origin == origin else ("", 0)
        return self.saves.resume(origin, line, since) or self.saves.begin(origin, since)

    def new_attempt(self, origin: Origin) -> Attempt:
        """From the start, whatever has been played of that deal."""
        return self.saves.begin(origin, since=self.time.stamp() + 1)

    def note_opened(self, attempt: Attempt) -> None:
        """Has the archive searched for what it knows of these cards."""
        origin = attempt.origin
        if origin.exercise:
            return
        helped = help_key(origin.game.family, origin.deal or 0)
        self.records.want(deal_prefix(origin), helped, layouts_prefix(origin.game))
        if origin.game.help_makes_practice and not (attempt.is_started or origin.is_practice):
            with suppress(StorageError):
                self.last.note_opened(origin)

    def remember(self, attempt: Attempt) -> None:
        """Makes this the game that the page resumes, until another is chosen or played."""
        with self._writing():
            self._remember(attempt)

    def save(self, attempt: Attempt) -> None:
        self._save(attempt, ends=False)

    def record_result(self, attempt: Attempt) -> None:
        """Counts the attempt as won, or as lost until it is won. An untouched deal is neither."""
        if attempt.is_started:
            self._save(attempt, ends=True)

    def has_won(self, attempt: Attempt) -> bool:
        """Also if the win has since been undone."""
        return "win" in self.saves.record_of(attempt)

    # The games at hand, latest first. History has the rest.

    def recent(self, games: Iterable[SiteGame] | None = None) -> list[Listed]:
        prefixes = ATTEMPTS if games is None else tuple(f"{ATTEMPTS}{game.id}/" for game in games)
        attempts = self.records.desk.under(prefixes).values()
        listed = (one for it in attempts for one in listings(it, self.records.get(help_key_of(it))))
        return sorted(listed, key=lambda one: -one.at)

    def unfinished(self) -> list[Listed]:
        return [listed for listed in self.recent() if listed.state == "unfinished"]

    def remove_save(self, key: str) -> None:
        """The game counts as given up, unless the same attempt goes on in another line."""
        if not (attempt := self.saves.pick_up(key)):
            return
        is_last = len(unfinished_lines(self.saves.record_of(attempt))) < 2
        record, _ = self.saves.write(attempt, 0, ends=is_last)
        writer = self.saves.bookmark(attempt).get("line")
        lines = [removed(line) if line["by"] == writer else line for line in record["lines"]]
        if is_last:
            self.last.forget(attempt.origin)
        self.add(attempt_key(record), record | {"lines": lines})

    # Games

    def games(self) -> list[SiteGame]:
        """Those on offer, and the house games that have been played or kept."""
        found = ((game_of(record), record["game"]) for record in self.records.games())
        played = (game for game, stored_as in found if game and game.id == stored_as)
        return list(dict.fromkeys([*GAMES.values(), *self.house_games(), *played]))

    def house_games(self) -> dict[SiteGame, bool]:
        return house_games(self.records.get(NOTES + HOUSE_GAMES) or {})

    def keep_house_game(self, game: SiteGame, *, is_kept: bool = True) -> None:
        """Under the name that it has now."""
        note = {"name": game.own_name, "kept": is_kept}
        if note != self.notes(HOUSE_GAMES).get(game.id):
            self.note(HOUSE_GAMES, game.id, note)
        self.house_games()  # which tells it from any other of that name

    # Figures

    def figures(self, games: Iterable[SiteGame]) -> dict[SiteGame, Figures]:
        by_id = {game.id: game for game in games}
        return {by_id[name]: figures for name, figures in self.records.figures(by_id).items()}

    def statistics(self, game: SiteGame) -> Statistics:
        return self._figures_of(game).statistics()

    def overview(self) -> dict[SiteGame, Statistics]:
        return {game: it.statistics() for game, it in self.figures(self.games()).items()}

    def progress(self, game: SiteGame) -> list[Month]:
        return self._figures_of(game).months()

    def days_won(self, game: SiteGame) -> Days:
        return self._figures_of(game).days_won | self.records.days_carried(game.id)

    def dailies_won(self) -> dict[SiteGame, Days]:
        figures = self.figures(filter(self.deals.has_list, GAMES.values())).items()
        return {game: it.days_won | self.records.days_carried(game.id) for game, it in figures}

    def daily_result(self, game: SiteGame, day: date) -> Result | None:
        """The first win of that day's challenge, if it is recent and was not won elsewhere."""
        return self._figures_of(game).daily_win(day)

    def personal_bests(self, attempt: Attempt) -> Bests:
        if not (self.records.is_counted and self.saves.is_recorded_win(attempt)):
            return Bests(time=False, moves=False)
        return self._figures_of(attempt.game).bests_of(attempt_key(self.saves.record_of(attempt)))

    def has_bank(self, game: SiteGame) -> bool:
        is_vegas = scoring_of(game, self.settings["scoring"]) == "vegas"
        return is_vegas and self.settings.is_on("vegas_bank")

    def bank(self, game: SiteGame) -> int:
        """The Vegas scores of the games that were played for the bank since it was last reset."""
        return self._figures_of(game).bank(self._bank_number(game))

    def reset_bank(self, game: SiteGame) -> None:
        self.note(_BANKS, game.id, max(self.time.stamp(), self._bank_number(game) + 1))

    # Small things

    def notes(self, kind: str) -> dict[str, Any]:
        return _values(self.records.get(NOTES + kind) or {})

    def note(self, kind: str, name: str, value: object) -> None:
        """Keeps any JSON value on every device, until a later one replaces it. None removes it."""
        key = NOTES + kind
        self.add(key, self._noting(self.records.get(key) or {}, name, value))

    def notes_on(self, attempt: Attempt) -> dict[str, Any]:
        return _values(self.saves.record_of(attempt))

    def annotate(self, attempt: Attempt, name: str, value: object) -> None:
        """As `note`, but kept with a game that has been begun."""
        if "lines" in (record := self.saves.record_of(attempt)):
            self.add(attempt_key(record), record | self._noting(record, name, value))

    @property
    def solved(self) -> frozenset[str]:
        """The ids of lessons and puzzles."""
        return frozenset(self.notes(_SOLVED))

    def mark_solved(self, name: str) -> None:
        self.note(_SOLVED, name, True)

    def choose(self, name: str, value: str) -> None:
        self.choose_all({name: value})

    def choose_all(self, choices: Record) -> None:
        with self._writing():
            self.settings.choose(choices)

    @property
    def draft(self) -> Draft | None:
        return self._draft.read()

    @draft.setter
    def draft(self, draft: Draft | None) -> None:
        if draft:
            draft.check()
        with suppress(StorageError):
            self._draft.write(draft)

    # Storage

    def add(self, key: str, record: Record) -> None:
        self.records.is_sync_due = True
        with self._writing():
            self.records.desk.add(key, record)

    async def sync(self) -> None:
        """A full desk is cleared of all that the archive holds."""
        await self.records.sync(frees_space=self.save_problem == StorageFullError().words)
        self.house_games()
        if self.save_problem:
            self._try_again()

    async def free_space(self) -> None:
        """Loses nothing: it drops the picture, and copies of what the archive holds."""
        self.store.storage.remove(PICTURE)
        await self.records.sync(frees_space=True)
        self._try_again()

    async def erase_results(self, game: SiteGame) -> None:
        """Raises StorageError."""
        await self.records.erase(game.id)
        await self.sync()

    def take_over_old_records(self) -> None:
        """Those of formats 1 and 2, which an old tab that is still open may go on writing."""
        if self.store.keys(OLD_KEYS):
            from patience.record.migration import Migration

            Migration(self.records, self.time, self.settings).begin()

    def damage(self) -> Words | None:
        """What the player has not yet been told."""
        if lost := self.records.lost_games:
            news = say_counted(
                "{count} game was lost to damage in this browser's storage.",
                "{count} games were lost to damage in this browser's storage.",
                lost,
            )
            return joined(news, say("An earlier export restores what it holds: use Import."))
        if self.records.found_damage:
            return say("Some saved data was damaged. It is kept aside, and Export includes it.")
        return None

    def _save(self, attempt: Attempt, *, ends: bool) -> None:
        is_touched = attempt.is_started or attempt.cursor != len(attempt.origin.opening)
        is_marked = attempt.hints or attempt.pauses or attempt.is_after_lesson
        is_known = self.saves.is_stored(attempt)
        if not (self.saves.may_save(attempt) and (is_touched or is_marked or is_known)):
            return
        if attempt.game.is_house and attempt.game.id not in self.notes(HOUSE_GAMES):
            self.keep_house_game(attempt.game)
        bank = self._bank_number(attempt.game) if self.has_bank(attempt.game) else 0
        record, is_play = self.saves.write(attempt, bank, ends=ends)
        self.save_problem = None
        with self._writing():
            self.records.desk.add(attempt_key(record), record)
            self._retry()
        if is_play:
            with suppress(StorageError):
                self._remember(attempt)
        # A running game waits for the archive until its clock stops, so that no move does.
        self.records.is_sync_due |= attempt.has_ended or not attempt.clock.is_running

    def _remember(self, attempt: Attempt) -> None:
        if self.saves.may_save(attempt) and not (attempt.is_after_lesson or attempt.is_set_task):
            self.last.remember(attempt.origin, self.saves.bookmark(attempt))

    def _figures_of(self, game: SiteGame) -> Figures:
        return self.figures([game])[game]

    def _bank_number(self, game: SiteGame) -> int:
        number = self.notes(_BANKS).get(game.id)
        return min(number, LARGEST_NUMBER) if type(number) is int and number > 0 else _FIRST_BANK

    def _noting(self, record: Record, name: str, value: object) -> Record:
        """It is dated after the note that it replaces, whatever the clocks say."""
        replaced_at, _ = record.get("notes", {}).get(name, (0, None))
        at = min(max(self.time.stamp(), replaced_at + 1), LARGEST_NUMBER)
        return {"notes": {name: [at, json.loads(json.dumps(value))]}}

    def _try_again(self) -> None:
        self.save_problem = None
        with self._writing():
            self._retry()

    def _retry(self) -> None:
        self.records.desk.retry()
        with suppress(NewerRecordError):
            self.settings.retry()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.save_problem = error.words


def _values(record: Record) -> dict[str, Any]:
    notes = record.get("notes", {}).items()
    return {name: value for name, (_, value) in notes if value is not None}
