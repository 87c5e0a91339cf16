"""Versioned JSON records in a key-value storage that may be blocked, full or damaged."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from patience.errors import PatienceError
from patience.play.origin import fingerprint

VERSION = 1
ASIDE = "aside/"

Record = dict[str, Any]
_T = TypeVar("_T")


class StorageError(PatienceError):
    """A write that did not happen, and why."""


class NewerRecordError(StorageError):
    def __init__(self) -> None:
        super().__init__("A newer version of Patience stored this. Reload the page to update.")


class Storage(Protocol):
    def names(self) -> list[str]: ...
    def get(self, key: str) -> str | None: ...
    def remove(self, key: str) -> None: ...
    def set(self, key: str, text: str) -> None:
        """Writes all of `text` or raises StorageError."""


def field(record: Record, name: str, kind: type[_T]) -> _T:
    """A record's value, which must be of that very type and, if a number, not negative."""
    value = record.get(name)
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**53):
        raise PatienceError(f"Its {name} is missing or not valid.")
    return value


def checked(record: object) -> Record:
    if not isinstance(record, dict):
        raise PatienceError("It is not a record.")
    if field(record, "version", int) > VERSION:
        raise NewerRecordError
    return record


def parse_record(text: str) -> Record:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        raise PatienceError("It is not complete JSON.") from None
    return checked(record)


def format_record(record: Record) -> str:
    return json.dumps({"version": VERSION, **record}, separators=(",", ":"))


class Store:
    """Never overwrites what it cannot read: damaged text is kept aside, newer text left alone."""

    def __init__(self, storage: Storage, report_damage: Callable[[], None]) -> None:
        self.storage = storage
        self._report_damage = report_damage

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self.storage.names() if key.startswith(prefix)]

    def read(self, key: str, decode: Callable[[Record], _T]) -> _T | None:
        try:
            return self.read_to_replace(key, decode)
        except StorageError:
            return None

    def read_to_replace(self, key: str, decode: Callable[[Record], _T]) -> _T | None:
        """As `read`, but raises StorageError if the key holds something that must stay."""
        text = self.storage.get(key)
        if text is None:
            return None
        try:
            return decode(parse_record(text))
        except NewerRecordError:
            raise
        except PatienceError:
            self._report_damage()
            self.storage.set(f"{ASIDE}{key}/{fingerprint(text)}", text)
            self.storage.remove(key)
            return None

    def read_all(self, prefix: str, decode: Callable[[Record], _T]) -> dict[str, _T]:
        found = ((key, self.read(key, decode)) for key in self.keys(prefix))
        return {key: value for key, value in found if value is not None}

    def write(self, key: str, record: Record) -> str:
        """Call `read_to_replace` first. Returns the text that was stored."""
        text = format_record(record)
        self.storage.set(key, text)
        return text
