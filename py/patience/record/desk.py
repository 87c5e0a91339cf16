"""The records that must be at hand at once: in `localStorage`, or in memory if that refuses."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from patience.record.merging import from_text, merge, to_text
from patience.record.store import NewerRecordError, Record, StorageError, Store


class Desk:
    """A record is only ever merged in, and leaves only once the archive holds all of it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._parsed: dict[str, tuple[str, Record]] = {}
        self._own: dict[str, Record] = {}  # what this tab added, in case another overwrites it
        self._unwritten: set[str] = set()

    def get(self, key: str) -> Record | None:
        try:
            stored = self._stored(key)
        except StorageError:
            stored = None
        return merge(key, stored, self._own[key]) if key in self._own else stored

    def under(self, prefix: str | tuple[str, ...]) -> dict[str, Record]:
        keys = {*self._store.keys(prefix), *(key for key in self._own if key.startswith(prefix))}
        return {key: record for key in sorted(keys) if (record := self.get(key))}

    def add(self, key: str, record: Record) -> None:
        """If it raises StorageError, the record is still here for the rest of the visit."""
        self.hold(key, record, is_wanted=True)
        self._write(key)

    def hold(self, key: str, record: Record, *, is_wanted: bool = False) -> None:
        """Keeps a record in memory. If it `is_wanted` in storage, `retry` writes it."""
        self._own[key] = merge(key, self._own.get(key), record)
        if is_wanted:
            self._unwritten.add(key)

    def retry(self) -> None:
        """Writes what storage has refused. Raises StorageError."""
        for key in sorted(self._unwritten):
            with suppress(NewerRecordError):
                self._write(key)

    def release(self, archived: Mapping[str, Record]) -> None:
        """Lets go of this tab's own copies of what the archive holds, as they may fall behind."""
        for key in self._own.keys() & archived.keys() - self._unwritten:
            if merge(key, self._own[key], archived[key]) == archived[key]:
                del self._own[key]

    def drop(self, key: str, archived: Record) -> None:
        """Takes a record off the desk, unless it has something that `archived` lacks."""
        if (record := self.get(key)) and merge(key, record, archived) == archived:
            self.erase(key)

    def erase(self, key: str) -> None:
        self._own.pop(key, None)
        self._unwritten.discard(key)
        with suppress(StorageError):
            if self._stored(key):
                self._store.storage.remove(key)
        self._parsed.pop(key, None)

    def _stored(self, key: str) -> Record | None:
        def read(text: str) -> Record:
            if key not in self._parsed or self._parsed[key][0] != text:
                self._parsed[key] = text, from_text(key, text)
            return self._parsed[key][1]

        return self._store.parse(key, read)

    def _write(self, key: str) -> None:
        stored = self._stored(key)
        record = self._own[key] = merge(key, stored, self._own[key])
        if record != stored:
            self._store.storage.set(key, text := to_text(key, record))
            self._parsed[key] = text, record
        self._unwritten.discard(key)
