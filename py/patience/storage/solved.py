"""Which lessons and puzzles the player has solved."""

from __future__ import annotations

import re
from collections.abc import Set

from patience.storage.store import Record, Store, field, invalid

SOLVED = "solved"
_ID = re.compile(r"[A-Za-z0-9_.:/-]{1,40}")
_MOST = 10_000


def decode_solved(_key: str, record: Record) -> frozenset[str]:
    ids = field(record, "solved", list)
    if len(ids) > _MOST or not all(isinstance(one, str) and _ID.fullmatch(one) for one in ids):
        raise invalid("solved")
    return frozenset(ids)


def encode_solved(ids: Set[str]) -> Record:
    """Raises PatienceError for what could not be read back."""
    record = {"solved": sorted(ids)}
    decode_solved(SOLVED, record)
    return record


class Solved:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: frozenset[str] = frozenset()

    def ids(self) -> frozenset[str]:
        return self._unsaved.union(self._store.read(SOLVED, decode_solved) or ())

    def add(self, one: str) -> None:
        """Takes effect even if it raises StorageError. Another tab's progress is kept."""
        encode_solved({one})
        self._unsaved |= {one}
        self.retry()

    def retry(self) -> None:
        if self._unsaved:
            stored = self._store.read_to_replace(SOLVED, decode_solved) or ()
            self._store.write(SOLVED, encode_solved(self._unsaved.union(stored)))
            self._unsaved = frozenset()
