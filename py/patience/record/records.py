"""All of a player's records: the desk and the archive as one, and the figures of both."""

from __future__ import annotations

from asyncio import Lock
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from patience.games import GAMES
from patience.record.archive import BATCH, Archive, Change, Database, read_summary
from patience.record.attempts import (
    STATES,
    Result,
    first_ended_at,
    help_key_of,
    played_at,
    result_of,
    state_of,
)
from patience.record.days import Days
from patience.record.desk import Desk
from patience.record.figures import Figures, Summary
from patience.record.house_games import HOUSE_GAMES
from patience.record.merging import ATTEMPTS, DAYS, HELP, KINDS, NOTES, merge
from patience.record.store import ASIDE, Record, Storage, StorageError, Store
from patience.words import Words

_T = TypeVar("_T")

_UNFINISHED_AT_HAND, _FINISHED_AT_HAND, _HELP_AT_HAND = 100, 30, 30
_LOST = "lost"  # the key of the count of lost games, until the player has been told


class Records:
    """Reading and writing never wait. `sync` carries the desk's news to the archive, and back."""

    def __init__(self, storage: Storage, database: Database) -> None:
        self.store = Store(storage, self.note_damage)
        self.desk = Desk(self.store)
        self.archive = Archive(database, self.note_damage)
        self.is_sync_due = True
        self.is_counted = False  # the figures hold every game, and not just those on the desk
        self.archive_problem: Words | None = None
        self.found_damage = False
        self.migrate: Callable[[], Awaitable[None]] | None = None
        self.lock = Lock()  # held while the archive is being changed
        self._has_synced = False
        self._summaries: dict[str, Record] = {}
        self._summary_texts: dict[str, str] = {}
        self._figures: dict[str, tuple[Record, list[Result], Figures]] = {}
        self._archived: dict[str, Record] = {}  # the desk's records, as the summaries count them
        self._help: dict[str, Record] = {}  # from the archive
        self._wanted: tuple[str, ...] = ()
        self._kept = ""
        self._ever_damaged: set[str] = set()
        self._damaged: set[str] = set()  # and not yet sought in the other place
        self._lost: dict[str, int] = {}

    def get(self, key: str) -> Record | None:
        record = self.desk.get(key)
        return merge(key, record, self._help[key]) if key in self._help else record

    def help_under(self, prefix: str) -> dict[str, Record]:
        keys = {*self.desk.under(prefix), *(key for key in self._help if key.startswith(prefix))}
        return {key: record for key in keys if (record := self.get(key))}

    def want(self, *prefixes: str) -> None:
        """Has `sync` fetch the help and the unfinished games under these, and keep them at hand."""
        if prefixes != self._wanted:
            self._wanted, self.is_sync_due = prefixes, True

    def keep_at_hand(self, key: str) -> None:
        """However old it is, until another is named."""
        self._kept = key

    def figures(self, game_ids: Iterable[str]) -> dict[str, Figures]:
        at_hand: dict[str, list[Record]] = {game_id: [] for game_id in game_ids}
        prefixes = tuple(f"{ATTEMPTS}{game_id}/" for game_id in at_hand)
        for key, attempt in self.desk.under(prefixes).items():
            if attempt != self._archived.get(key):
                at_hand[attempt["game"]].append(attempt)
        return {game_id: self._counted(game_id, news) for game_id, news in at_hand.items()}

    def days_carried(self, game_id: str) -> Days:
        """Days won on another device, whose games may not have come with them."""
        record = self.desk.get(DAYS + game_id)
        return Days.of(record) if record else Days()

    def games(self) -> list[Record]:
        """For each game that has an attempt, a record with its id under `game`."""
        at_hand = {attempt["game"]: attempt for attempt in self.desk.under(ATTEMPTS).values()}
        return list((self._summaries | at_hand).values())

    def unarchived(self) -> dict[str, Record]:
        at_hand = self.desk.under(KINDS).items()
        return {key: record for key, record in at_hand if record != self._archived.get(key)}

    async def load(self) -> None:
        """Reads the summaries as they are, which is quick."""
        async with self.lock:
            with suppress(StorageError):
                stale = self._take_summaries(await self.archive.summaries())
                self.is_counted = not (stale or self.migrate)

    async def sync(self, *, frees_space: bool = False) -> None:
        """Never fails: what the archive refuses stays on the desk, and still counts."""
        async with self.lock:
            self.is_sync_due, self.archive_problem = False, None
            archived, leaving = dict[str, Record](), set[str]()
            try:
                if self.migrate:
                    await self.migrate()
                await self._fetch()
                archived, leaving = await self._archive_news(frees_space)
            except StorageError as error:
                self.archive_problem = error.words
            with suppress(StorageError):
                await self._count()
                # Only now that the summaries count them may records leave the desk.
                self._archived |= archived
                self.desk.release(self._archived)
                for key in leaving:
                    self.desk.drop(key, self._archived.pop(key))
                await self._count_the_lost()
            self.is_counted = self._has_synced = True

    async def erase(self, game_id: str) -> None:
        """Erases all of a game's attempts but the unfinished. Raises StorageError."""
        async with self.lock:
            for key, attempt in self.desk.under(f"{ATTEMPTS}{game_id}/").items():
                if state_of(attempt) != "unfinished":
                    self.desk.erase(key)
            self.desk.erase(DAYS + game_id)
            await self.archive.write([Change(DAYS + game_id, None)])
            await self.archive.erase(game_id, lambda attempt: state_of(attempt) == "unfinished")

    # Damage

    def note_damage(self, key: str) -> None:
        self._archived.pop(key, None)
        if key not in self._ever_damaged:
            self.found_damage = self.is_sync_due = True
            self._ever_damaged.add(key)
            self._damaged.add(key)

    def note_lost(self, source: str, games: int) -> None:
        self.found_damage = True
        self._lost = self._stored_losses() | {source: games}
        with suppress(StorageError):
            self.store.write(_LOST, {"games": self._lost})

    @property
    def lost_games(self) -> int:
        """Since the player was last told."""
        return sum(self._lost.values())

    def forget_damage(self) -> None:
        self.found_damage, self._lost = False, {}
        self.store.storage.remove(_LOST)

    def _stored_losses(self) -> dict[str, int]:
        def decode(_key: str, record: Record) -> dict[str, int]:
            games = record.get("games")
            items = games.items() if isinstance(games, dict) else ()
            return {source: count for source, count in items if isinstance(count, int)}

        return (self.store.read(_LOST, decode) or {}) | self._lost

    async def _count_the_lost(self) -> None:
        """A game that was damaged in one place is not lost if the other has it."""
        if not self._has_synced:
            self._lost = self._stored_losses()
        keys = [key for key in self._damaged if key.startswith(KINDS)]
        copies = await self.archive.get(keys)
        self.bring(copies)
        for key in keys:
            if key.startswith(ATTEMPTS) and not self.desk.get(key):
                self.note_lost(key, 1)
        if not self.archive_problem:
            self._damaged.clear()

    # The steps of a sync

    async def _fetch(self) -> None:
        archive, found = self.archive, dict[str, Record]()
        if not self._has_synced:
            found = await archive.under(NOTES) | await archive.under(DAYS)
            played = {*GAMES, *await archive.summaries()}
            places = [f"{game_id}/unfinished/" for game_id in sorted(played)]
            texts = await archive.database.listed(places, "", _UNFINISHED_AT_HAND)
            found |= archive.parse_all(texts)
        for prefix in self._wanted:
            for key, record in (await archive.under(prefix)).items():
                if key.startswith(HELP):
                    self._help[key] = record
                elif state_of(record) == "unfinished":
                    found[key] = record
        self.bring(found)

    def bring(self, records: Mapping[str, Record]) -> None:
        """Puts records from the archive on the desk."""
        for key, record in records.items():
            with suppress(StorageError):
                self.desk.add(key, record)

    async def _archive_news(self, frees_space: bool) -> tuple[dict[str, Record], set[str]]:
        """Returns the archive's copy of each record that it took, and which of them are spare."""
        at_hand = self.desk.under(KINDS)
        unwanted = (key for key in spare(at_hand, frees_space) if not key.startswith(self._wanted))
        leaving = set(unwanted) - {self._kept}
        # Help goes first, so that no win is counted and then found to have been helped.
        keys = sorted(at_hand, key=lambda key: not key.startswith(HELP))
        news = (key for key in keys if key in leaving or at_hand[key] != self._archived.get(key))
        archived: dict[str, Record] = {}
        for batch in list(batches(news)) or [[]]:
            merged = await self.archive.add({key: at_hand[key] for key in batch})
            archived |= {key: pair.after for key, pair in merged.items()}
        self.bring({key: it for key, it in archived.items() if it != at_hand[key]})
        for key in self.store.keys(ASIDE):
            await self.archive.write([Change(key, self.store.storage.get(key) or "")])
            self.store.storage.remove(key)
        return archived, leaving & archived.keys()

    async def _count(self) -> None:
        texts = await self.archive.summaries()
        stale = {name for name, text in texts.items() if self._is_stale(name, text)}
        if not self._has_synced:
            house_games = (self.get(NOTES + HOUSE_GAMES) or {}).get("notes", {})
            stale |= await self._unsummarised({*GAMES, *house_games} - texts.keys())
        for game_id in sorted(stale):
            unarchived = self.unarchived() if self.archive_problem else {}
            texts[game_id] = await self.archive.recount(game_id, unarchived)
        self._take_summaries(texts)

    async def _unsummarised(self, game_ids: set[str]) -> set[str]:
        """Those that have been played, although their summaries are gone."""
        found: set[str] = set()
        while True:
            places = [f"{name}/{state}/" for name in game_ids - found for state in STATES]
            if not (first := await self.archive.database.listed(places, "", 1)):
                return found
            found.add(first[0][0].split("/")[1])

    def _is_stale(self, game_id: str, text: str) -> bool:
        return text != self._summary_texts.get(game_id) and "stale" in read_summary(game_id, text)

    def _take_summaries(self, texts: Mapping[str, str]) -> bool:
        """True if any is stale. The one before it then stands until the game is recounted."""
        has_stale = False
        for game_id, text in texts.items():
            if text != self._summary_texts.get(game_id):
                if "stale" in (summary := read_summary(game_id, text)):
                    has_stale = True
                else:
                    self._summaries[game_id], self._summary_texts[game_id] = summary, text
        return has_stale

    def _counted(self, game_id: str, unarchived: list[Record]) -> Figures:
        record = self._summaries.get(game_id, {})
        until = record.get("until", -1)
        recent = (attempt for attempt in unarchived if first_ended_at(attempt) > until)
        results = (result_of(attempt, self.get(help_key_of(attempt))) for attempt in recent)
        newer = list(filter(None, results))
        known = self._figures.get(game_id)
        if not known or known[:2] != (record, newer):
            known = self._figures[game_id] = record, newer, Summary(record).figures(newer)
        return known[2]


def spare(records: Mapping[str, Record], frees_space: bool = False) -> set[str]:
    """The keys of those that the desk can do without."""
    groups: dict[str, list[tuple[int, str]]] = {"unfinished": [], "finished": [], "help": []}
    for key, record in records.items():
        if key.startswith(ATTEMPTS):
            group = "unfinished" if state_of(record) == "unfinished" else "finished"
            groups[group].append((played_at(record), key))
        elif key.startswith(HELP):
            groups["help"].append((max(record.get("hint", 0), record.get("coach", 0)), key))
    kept = (0, 0) if frees_space else (_FINISHED_AT_HAND, _HELP_AT_HAND)
    counted = zip(groups.values(), (_UNFINISHED_AT_HAND, *kept), strict=True)
    return {key for group, count in counted for _, key in sorted(group, reverse=True)[count:]}


def batches(items: Iterable[_T]) -> Iterator[list[_T]]:
    left = iter(items)
    while batch := list(islice(left, BATCH)):
        yield batch
