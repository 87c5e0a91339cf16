"""Moves what formats 1 and 2 stored into the archive.

A key is removed only once the archive holds what it did, and merging twice changes nothing, so
the work may be stopped at any point and is finished by a later visit.
"""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from patience.errors import PatienceError
from patience.record.archive import BATCH, Change
from patience.record.checks import check_play
from patience.record.merging import DAYS
from patience.record.old_formats import Converted, OldRecords, gathered, solved_notes
from patience.record.old_pages import OldSummary, read_page
from patience.record.records import Records, batches
from patience.record.saves import Time
from patience.record.settings import Settings
from patience.record.store import ASIDE, NewerRecordError, Record, StorageError, aside_key, checked
from patience.rules.shallow_json import parse_json

_SAVES, _RESULTS, _PAGES, _SUMMARIES = "save/", "result/", "result/pages/", "summary/"
_SOLVED = "solved"


class Read(NamedTuple):
    """What was made of one old key."""

    records: Converted
    is_whole: bool = True
    lost: int = 0  # games, as far as is known


def read_old(old: OldRecords, key: str, text: str, summary: str = "") -> Read:
    """Raises NewerRecordError. `summary` is format 2's, of the game that a page belongs to."""
    key = key.removeprefix(ASIDE)
    if key.startswith(_PAGES):
        return _read_page(old, key, text, summary)
    try:
        record = checked(parse_json(text))
        if key.startswith(_RESULTS):
            return Read(old.loose_result(key, record))
        return Read(read_save(old, record) if key.startswith(_SAVES) else solved_notes(record))
    except NewerRecordError:
        raise
    except PatienceError:
        return Read({}, is_whole=False, lost=int(key != _SOLVED))


def read_save(old: OldRecords, record: Record) -> Converted:
    """Raises PatienceError."""
    converted = old.save(record)
    check_play(next(iter(converted.values())))
    return converted


def _read_page(old: OldRecords, key: str, text: str, summary_text: str) -> Read:
    _, _, game_id, name, *_ = (*key.split("/"), "")
    page, parts = read_page(game_id, name, text), []
    summary = None if page.is_whole else OldSummary(summary_text, name)
    for results, is_partial in (
        (page.results, not page.is_whole),
        (summary and summary.results, False),
    ):
        for result in results or ():
            with suppress(PatienceError):
                parts.append(old.result(result, is_partial=is_partial))
    records = gathered(parts)
    size = (summary and summary.size) or page.size
    read = Read(records, page.is_whole and len(records) == size, max(0, size - len(records)))
    if summary and summary.days.get("first"):
        records[DAYS + game_id] = summary.days
    return read


class Migration:
    def __init__(self, records: Records, time: Time, settings: Settings) -> None:
        self._records = records
        self._storage = records.store.storage
        self._old = OldRecords(time.day_at, settings.chosen)
        self._problem: StorageError | None = None

    def begin(self) -> None:
        """Saved games are at hand at once. The next `sync` does the rest, while play goes on."""
        for key in self._records.store.keys((_SAVES, _SOLVED)):
            with suppress(NewerRecordError):
                for name, record in self._read(key, self._storage.get(key) or "").records.items():
                    self._records.desk.hold(name, record, is_wanted=True)
        self._records.migrate, self._records.is_sync_due = self._run, True

    async def _run(self) -> None:
        store = self._records.store
        # Results go first: they make room, and a save that arrived alone would stand in for one.
        keys = [*store.keys((_RESULTS, ASIDE + _RESULTS)), *store.keys((_SAVES, _SOLVED))]
        texts: dict[str, str] = {}
        reads: dict[str, Read] = {}
        for key in keys:
            if (text := self._storage.get(key)) is not None:
                with suppress(NewerRecordError):
                    reads[key], texts[key] = self._read(key, text), text
            if key == keys[-1] or len(reads) >= BATCH or _PAGES in key:
                await self._move(texts, reads)
                texts, reads = {}, {}
        self._records.migrate = None
        if self._problem:
            raise self._problem
        for key in store.keys(_SUMMARIES):
            self._storage.remove(key)

    async def _move(self, texts: dict[str, str], reads: dict[str, Read]) -> None:
        """What the archive refuses stays where it is, and is held in memory so that it counts."""
        records, archive = gathered(read.records for read in reads.values()), self._records.archive
        damaged = {key: texts[key] for key, read in reads.items() if not read.is_whole}
        for key in damaged:
            self._records.note_lost(key, reads[key].lost)
        try:
            if self._problem:
                raise self._problem
            for batch in batches(records):
                merged = await archive.add({key: records[key] for key in batch}, is_bulk=True)
                if len(merged) < len(batch):
                    raise NewerRecordError
            if damaged:
                await archive.write([_set_aside(key, text) for key, text in damaged.items()])
        except StorageError as error:
            self._problem = error
            for key, record in records.items():
                self._records.desk.hold(key, record)
            return
        self._records.bring({key: it for key, it in records.items() if key.startswith(DAYS)})
        with suppress(StorageError):
            self._records.desk.retry()
        for key, text in texts.items():
            if self._storage.get(key) == text:  # or else an old tab has written it since
                self._storage.remove(key)

    def _read(self, key: str, text: str) -> Read:
        game_id = key.partition(_PAGES)[2].partition("/")[0]
        summary = self._storage.get(_SUMMARIES + game_id) if game_id else None
        return read_old(self._old, key, text, summary or "")


def _set_aside(key: str, text: str) -> Change:
    return Change(key if key.startswith(ASIDE) else aside_key(key, text), text)
