"""The text that the player was typing into Solve my game."""

from __future__ import annotations

from typing import NamedTuple

from patience.errors import PatienceError
from patience.record.store import Record, Store, field
from patience.words import say

_DRAFT = "draft"
_LONGEST = 64 * 1024


class Draft(NamedTuple):
    game: str  # its id
    text: str

    def check(self) -> None:
        if len(self.text.encode(errors="replace")) > _LONGEST:
            raise PatienceError(say("That text is over 64 KB, which is too long to keep."))


class DraftKeeper:
    """A draft that storage refuses is kept for this visit."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: Draft | None = None

    def read(self) -> Draft | None:
        return self._unsaved or self._store.read(_DRAFT, _decode)

    def write(self, draft: Draft | None) -> None:
        """Raises StorageError."""
        self._unsaved = draft
        self._store.read_to_replace(_DRAFT, _decode)
        if draft:
            self._store.write(_DRAFT, draft._asdict())
        else:
            self._store.storage.remove(_DRAFT)
        self._unsaved = None


def _decode(_key: str, record: Record) -> Draft:
    return Draft(field(record, "game", str), field(record, "text", str))
