"""Every record, in IndexedDB, with a summary of each game that changes in the same transaction."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from patience.errors import PatienceError
from patience.record.attempts import Result, first_ended_at, help_key_of, place_of, result_of
from patience.record.figures import Summary
from patience.record.merging import ATTEMPTS, HELP, from_text, merge, to_text
from patience.record.store import NewerRecordError, Record, StorageError, aside_key

SUMMARIES = "summary/"
BATCH = 200  # records handled between two turns of the page
_REVISION = "revision"
_ABOUT = ("game", "family", "rules")  # the fields of an attempt that its game's summary repeats


class Change(NamedTuple):
    key: str
    text: str | None  # None removes it
    place: str | None = None  # in the index that History reads


class Database(Protocol):
    """Texts by key. Any method may raise StorageError."""

    async def get(self, keys: Sequence[str]) -> list[str | None]: ...

    async def scan(self, prefix: str, after: str, limit: int) -> list[tuple[str, str]]:
        """The first keys with that prefix, and their texts. It goes on from `prefix + after`."""

    async def listed(
        self, prefixes: Sequence[str], after: str, limit: int
    ) -> list[tuple[str, str]]:
        """As `scan`, but by place, and taking the prefixes together in the order of the rest."""

    async def commit(self, revision: str | None, changes: Sequence[Change]) -> bool:
        """Makes all the changes if the key `revision` holds that text, and otherwise none."""


class Merged(NamedTuple):
    before: Record | None
    after: Record


class Archive:
    """Each write names the revision that it was worked out from, and is redone if that is past."""

    def __init__(self, database: Database, report_damage: Callable[[str], None]) -> None:
        self.database = database
        self._report_damage = report_damage
        self._damaged: dict[str, str] = {}  # found, and to be set aside by the next write

    def parse(self, key: str, text: str | None) -> Record | None:
        """None for a record that is missing, damaged or newer."""
        with suppress(NewerRecordError):
            return self._parse_to_replace(key, text)
        return None

    async def get(self, keys: Iterable[str]) -> dict[str, Record]:
        wanted = list(keys)
        return self.parse_all(zip(wanted, await self.database.get(wanted), strict=True))

    async def under(self, prefix: str) -> dict[str, Record]:
        return self.parse_all([item async for batch in self.texts(prefix) for item in batch])

    async def texts(self, prefix: str) -> AsyncIterator[list[tuple[str, str]]]:
        """The keys that begin with `prefix` and their texts, a batch at a time."""
        after = ""
        while batch := await self.database.scan(prefix, after, BATCH):
            yield batch
            if len(batch) < BATCH:
                return
            after = batch[-1][0].removeprefix(prefix)

    async def add(
        self, records: Mapping[str, Record], *, is_bulk: bool = False
    ) -> dict[str, Merged]:
        """Merges records in, all or none. Those that a newer release stored are left as they are.

        A bulk of records leaves their games to be recounted, which is quicker.
        """
        attempts = [record for key, record in records.items() if key.startswith(ATTEMPTS)]
        keys = list(records if is_bulk else {*records, *map(help_key_of, attempts)})
        while True:
            revision, *texts = await self.database.get([_REVISION, *keys])
            merged, stored = {}, {}
            for key, text in zip(keys, texts, strict=True):
                with suppress(NewerRecordError):
                    stored[key] = self._parse_to_replace(key, text)
                    if key in records:
                        merged[key] = Merged(stored[key], merge(key, stored[key], records[key]))
            news = {key: pair for key, pair in merged.items() if pair.before != pair.after}
            if not (news or self._damaged):
                return merged
            helped = stored | {key: pair.after for key, pair in merged.items()}
            changes = await self._setting_aside()
            changes += [_storing(key, pair.after) for key, pair in news.items()]
            changes += await self._counting(news, None if is_bulk else helped, revision)
            if await self._commit(revision, changes):
                self._damaged.clear()
                return merged

    async def write(self, changes: Sequence[Change]) -> None:
        """For texts that no summary depends on."""
        while not await self._commit((await self.database.get([_REVISION]))[0], changes):
            pass

    async def erase(self, game_id: str, is_kept: Callable[[Record], bool]) -> None:
        async for batch in self.texts(f"{ATTEMPTS}{game_id}/"):
            while True:
                (revision,) = await self.database.get([_REVISION])
                records = await self.get(key for key, _ in batch)
                changes = [Change(key, None) for key, it in records.items() if not is_kept(it)]
                changes.append(_stale({"game": game_id}, revision))
                if await self._commit(revision, changes):
                    break

    async def give_a_turn(self) -> None:
        """Lets the page draw and take input, in the middle of long work."""
        await self.database.get([])

    async def summaries(self) -> dict[str, str]:
        """The text of each game's summary, by its id."""
        batches = [batch async for batch in self.texts(SUMMARIES)]
        return {key.removeprefix(SUMMARIES): text for batch in batches for key, text in batch}

    async def recount(self, game_id: str, unarchived: Mapping[str, Record]) -> str:
        """Returns the game's new summary, which is stored unless it counts `unarchived` records."""
        key, prefix = SUMMARIES + game_id, f"{ATTEMPTS}{game_id}/"
        others = {key: record for key, record in unarchived.items() if key.startswith(prefix)}
        while True:
            (before,) = await self.database.get([key])
            about, summary = await self._count_all(game_id, others)
            revision, now = await self.database.get([_REVISION, key])
            change = _summarising(about, summary, revision)
            assert change.text
            try:
                if now == before and (others or await self._commit(revision, [change])):
                    return change.text
            except StorageError:
                return change.text  # it is only a cache

    async def _count_all(
        self, game_id: str, others: Mapping[str, Record]
    ) -> tuple[Record, Summary]:
        about, results, left = {"game": game_id}, list[Result](), dict(others)

        async def count(attempts: Sequence[Record]) -> None:
            wins = (it for it in attempts if "family" in it and "win" in it)
            helped = await self.get(set(map(help_key_of, wins)))
            for attempt in attempts:
                about.update(_about(attempt))
                if result := result_of(attempt, helped.get(help_key_of(attempt))):
                    results.append(result)

        async for batch in self.texts(f"{ATTEMPTS}{game_id}/"):
            parsed = self.parse_all(batch).items()
            await count([merge(key, left.pop(key, None), record) for key, record in parsed])
        await count(list(left.values()))
        results.sort()
        summary = Summary()
        for start in range(0, len(results), 10 * BATCH):
            summary.extend(results[start : start + 10 * BATCH])
            summary.settle()
            await self.give_a_turn()
        return about, summary

    async def _counting(
        self,
        news: Mapping[str, Merged],
        helped: Mapping[str, Record | None] | None,
        revision: str | None,
    ) -> list[Change]:
        """The changes to the summaries. With no `helped`, they are only marked for a recount."""
        by_game: dict[str, list[Merged]] = {}
        help_since: dict[str, int] = {}  # by family
        for key, pair in news.items():
            if key.startswith(ATTEMPTS):
                by_game.setdefault(pair.after["game"], []).append(pair)
            elif key.startswith(HELP) and (moments := _moments(pair.after) - _moments(pair.before)):
                family, at = key.split("/")[1], min(at for _, at in moments)
                help_since[family] = min(at, help_since.get(family, at))
        damaged = {key.split("/")[1] for key in self._damaged if key.startswith(ATTEMPTS)}
        texts, changes = await self.summaries(), []
        for game_id in {*by_game, *damaged, *(texts if help_since else ())}:
            record = read_summary(game_id, texts.get(game_id))
            pairs, summary = by_game.get(game_id, []), Summary(record)
            about = _about(record)
            for pair in pairs:
                about |= _about(pair.after)
            is_late_help = (
                help_since.get(about.get("family", ""), summary.last_at) < summary.last_at
            )
            is_stale = is_late_help or game_id in damaged or "stale" in record
            if is_stale or (pairs and (helped is None or not _put_all(summary, pairs, helped))):
                changes.append(_stale(about, revision))
            elif pairs:
                summary.settle()
                changes.append(_summarising(about, summary, revision))
        return changes

    async def _setting_aside(self) -> list[Change]:
        keys, changes = list(self._damaged), []
        for key, text in zip(keys, await self.database.get(keys), strict=True):
            if text is not None and text == self._damaged.get(key):
                changes += [Change(aside_key(key, text), text), Change(key, None)]
        return changes

    async def _commit(self, revision: str | None, changes: Sequence[Change]) -> bool:
        following = Change(_REVISION, _next(revision))
        return await self.database.commit(revision, [*changes, following])

    def parse_all(self, texts: Iterable[tuple[str, str | None]]) -> dict[str, Record]:
        return {key: record for key, text in texts if (record := self.parse(key, text))}

    def _parse_to_replace(self, key: str, text: str | None) -> Record | None:
        if text is None:
            return None
        try:
            return from_text(key, text)
        except NewerRecordError:
            raise
        except PatienceError:
            self._damaged[key] = text
            self._report_damage(key)
            return None


def read_summary(game_id: str, text: str | None) -> Record:
    """One that cannot be read is stale, as is one whose game waits to be recounted."""
    try:
        return from_text(SUMMARIES + game_id, text or "")
    except PatienceError:
        return {"game": game_id, "stale": True}


def _put_all(summary: Summary, pairs: list[Merged], helped: Mapping[str, Record | None]) -> bool:
    """False if a result has changed that the summary can no longer take back."""
    for before, after in pairs:
        help_taken = helped.get(help_key_of(after))
        result = result_of(after, help_taken)
        if result and result != (before and result_of(before, help_taken)):
            ended_at = min(first_ended_at(after), first_ended_at(before or {}))
            if not summary.can_change(ended_at):
                return False
            summary.put(result)
    return True


def _moments(helped: Record | None) -> set[tuple[str, int]]:
    helped = helped or {}
    kinds = {(kind, helped[kind]) for kind in ("hint", "coach") if kind in helped}
    return kinds | set(helped.get("practice", {}).items())


def _about(record: Record) -> Record:
    return {name: record[name] for name in _ABOUT if name in record}


def _storing(key: str, record: Record) -> Change:
    return Change(key, to_text(key, record), place_of(record) if key.startswith(ATTEMPTS) else None)


def _summarising(about: Record, summary: Summary, revision: str | None) -> Change:
    """It names its revision, so a recount can tell whether its game has changed meanwhile."""
    record = about | summary.as_record() | {"revision": _next(revision)}
    return _storing(SUMMARIES + about["game"], record)


def _stale(about: Record, revision: str | None) -> Change:
    return _storing(SUMMARIES + about["game"], about | {"stale": True, "revision": _next(revision)})


def _next(revision: str | None) -> str:
    return str(int(revision) + 1 if revision and revision.isdecimal() else 1)
