"""Versioned JSON records in `localStorage`, which may be blocked, full or damaged."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from patience.errors import PatienceError
from patience.play.origin import fingerprint
from patience.rules.shallow_json import parse_json
from patience.words import say

VERSION = 3
ASIDE = "aside/"
LARGEST_NUMBER = 2**53 - 1  # that JavaScript can hold exactly
_SEAL = '{{"version":3,"check":"{:08x}",'
_SEAL_LENGTH = len(_SEAL.format(0))

Record = dict[str, Any]
_T = TypeVar("_T")

# Takes a key and its record. Raises PatienceError if the record is damaged or belongs elsewhere.
Decoder = Callable[[str, Record], _T]


class StorageError(PatienceError):
    """A write that did not happen, and why."""


class NewerRecordError(StorageError):
    def __init__(self) -> None:
        super().__init__(say("A newer version of Patience stored this. Reload the page to update."))


class StorageFullError(StorageError):
    def __init__(self) -> None:
        super().__init__(
            say(
                "This browser's storage is full. "
                "In Statistics, choose Export and then Free up space."
            )
        )


class ArchiveFullError(StorageError):
    def __init__(self) -> None:
        super().__init__(
            say("This device has no room for more games. Make room on it, or erase some results.")
        )


class StorageBlockedError(StorageError):
    def __init__(self) -> None:
        super().__init__(say("This browser blocks storage here."))


class Storage(Protocol):
    def names(self) -> list[str]: ...
    def get(self, key: str) -> str | None: ...
    def remove(self, key: str) -> None: ...
    def set(self, key: str, text: str) -> None:
        """Writes all of `text` or raises StorageError."""


def invalid(name: str) -> PatienceError:
    return PatienceError(say("Its {field} is missing or not valid.", field=name))


def field(record: Record, name: str, kind: type[_T]) -> _T:
    """A record's value, which must be of that very type and, if a number, not negative."""
    value = record.get(name)
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= LARGEST_NUMBER):
        raise invalid(name)
    return value


def check_key(key: str, expected: str) -> None:
    if key != expected:
        raise PatienceError(say("It is stored under another record's key."))


def checked(record: object) -> Record:
    if not isinstance(record, dict):
        raise PatienceError(say("It is not a record."))
    if field(record, "version", int) > VERSION:
        raise NewerRecordError
    return record


def as_json(value: object) -> str:
    """The same text for equal values."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def sealed(key: str, record: Record) -> str:
    """A record's JSON, with its version and a checksum of its key and fields."""
    fields = as_json(record)[1:]
    return _seal(key, fields) + fields


def unsealed(key: str, text: str) -> str:
    """The JSON of the record itself. Raises PatienceError if any of it has changed."""
    fields = text[_SEAL_LENGTH:]
    if text.startswith(seal := _seal(key, fields)):
        return "{" + fields
    if text[_SEAL_LENGTH - 10 : _SEAL_LENGTH] != seal[-10:]:  # else only the label is damaged
        checked(parse_json(text))
    raise invalid("check")


def aside_key(key: str, text: str) -> str:
    """Where the text of a damaged record is kept."""
    return f"{ASIDE}{key}/{fingerprint(text)}"


def _seal(key: str, fields: str) -> str:
    return _SEAL.format(zlib.crc32((key + fields).encode(errors="replace"), VERSION))


class Store:
    """Never overwrites what it cannot read: damaged text is kept aside, newer text left alone."""

    def __init__(self, storage: Storage, report_damage: Callable[[str], None]) -> None:
        self.storage = storage
        self._report_damage = report_damage

    def keys(self, prefix: str | tuple[str, ...]) -> list[str]:
        return sorted(key for key in self.storage.names() if key.startswith(prefix))

    def read(self, key: str, decode: Decoder[_T]) -> _T | None:
        try:
            return self.read_to_replace(key, decode)
        except StorageError:
            return None

    def read_to_replace(self, key: str, decode: Decoder[_T]) -> _T | None:
        """As `read`, but raises StorageError if the key holds something that must stay."""
        return self.parse(key, lambda text: decode(key, checked(parse_json(text))))

    def parse(self, key: str, read: Callable[[str], _T]) -> _T | None:
        """What `read` makes of the key's text, which is set aside if it raises PatienceError."""
        text = self.storage.get(key)
        if text is None:
            return None
        try:
            return read(text)
        except NewerRecordError:
            raise
        except PatienceError:
            self.set_aside(key, text)
            return None

    def set_aside(self, key: str, text: str) -> None:
        """Raises StorageError, and leaves the text where it is, if there is no room for a copy."""
        self._report_damage(key)
        self.storage.set(aside_key(key, text), text)
        self.storage.remove(key)

    def write(self, key: str, record: Record) -> None:
        """Call `read_to_replace` first."""
        self.storage.set(key, as_json({**record, "version": VERSION}))
