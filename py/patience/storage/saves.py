"""The saved games: one for each origin, and a second where two tabs played it differently."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from patience.games import Game
from patience.play.attempt import Attempt
from patience.play.origin import fingerprint
from patience.storage.save_format import Summary as Summary
from patience.storage.save_format import decode_attempt, encode_attempt, summarise
from patience.storage.store import (
    NewerRecordError,
    Record,
    StorageError,
    Store,
    check_key,
    format_record,
)

SAVES = "save/"


class _Unsaved(NamedTuple):
    attempt: Attempt
    saved_at: int


def second_key(key: str, text: str) -> str:
    """Where another line of play for the same origin is kept. It cannot hold anything else."""
    return f"{key}~{fingerprint(text)}"


def stored_summary(key: str, record: Record) -> Summary:
    summary = summarise(record)
    check_key(key.partition("~")[0], SAVES + summary.origin.key)
    return summary


def replayed(key: str, record: Record) -> Record:
    """The record itself, once every part of it has been checked."""
    stored_summary(key, record)
    decode_attempt(record, now=float)
    return record


def share_help(record: Record, other: Record) -> Record:
    """`record`, with the help known to another save of the same attempt, or of the bare deal."""
    if other["moves"] and not _same_attempt(record, other):
        return record
    return record | {name: max(record[name], other[name]) for name in ("hints", "undos", "coached")}


class Saves:
    """A game that storage refuses stays open to this visit, and is written when it can be."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now
        self._unsaved: dict[str, _Unsaved] = {}

    def load(self, key: str) -> Attempt | None:
        if key in self._unsaved:
            return self._unsaved[key].attempt
        return self._store.read(key, self._decode)

    def save(self, attempt: Attempt, saved_at: int) -> None:
        """Raises StorageError."""
        key = SAVES + attempt.key
        self._unsaved[key] = _Unsaved(attempt, saved_at)
        self._write(key)

    def retry(self) -> None:
        for key in list(self._unsaved):
            with suppress(NewerRecordError):
                self._write(key)

    def catch_up(self, attempt: Attempt) -> Record | None:
        """Counts the help taken in another tab, and returns that tab's save if there is one."""
        key = SAVES + attempt.key
        if self._store.storage.get(key) == attempt.stored_as:
            return None
        other = self._store.read_to_replace(key, replayed)
        if other:
            # A game still to be won is helped by what was shown in any attempt at its deal.
            shared = other if attempt.is_won else other | {"moves": ""}
            mine = share_help(encode_attempt(attempt, 0), shared)
            attempt.hints, attempt.undos = mine["hints"], mine["undos"]
            attempt.was_coached = mine["coached"]
        return other

    def pick_up(self, key: str, saved_at: int) -> Attempt | None:
        """Loads a save from the list. A second save changes places with the first.

        Raises StorageError if that would drop a first save that storage has not taken.
        """
        attempt = self.load(key)
        if attempt and key != (first := SAVES + attempt.key):
            if first in self._unsaved:
                self._write(first)
            self._unsaved[first] = _Unsaved(attempt, saved_at)
            with suppress(StorageError):
                self._write(first, insists=True)
                self._store.storage.remove(key)
        return attempt

    def unsaved_records(self) -> dict[str, Record]:
        return {key: encode_attempt(*unsaved) for key, unsaved in self._unsaved.items()}

    def recent(self, game_ids: Iterable[str] | None = None) -> dict[str, Summary]:
        """Every save, or those of some games, by key and newest first."""
        prefix = SAVES if game_ids is None else tuple(f"{SAVES}{name}/" for name in game_ids)
        found = self._store.read_all(prefix, stored_summary)
        unsaved = self.unsaved_records().items()
        found |= {key: summarise(record) for key, record in unsaved if key.startswith(prefix)}
        return dict(sorted(found.items(), key=lambda item: -item[1].saved_at))

    def deals_begun(self, game: Game) -> set[int]:
        """From the keys alone, with no record read."""
        prefix = f"{SAVES}{game.id}/deal-"
        names = (key.removeprefix(prefix) for key in (*self._store.keys(prefix), *self._unsaved))
        return {int(name) for name in names if name.isdecimal() and len(name) <= 20}

    def mark_coached(self, key: str) -> None:
        """Raises StorageError."""
        if key in self._unsaved:
            self._unsaved[key].attempt.was_coached = True
        if record := self._store.read_to_replace(key, replayed):
            self._store.write(key, record | {"coached": True})

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        self._store.storage.remove(key)

    def _decode(self, key: str, record: Record) -> Attempt:
        stored_summary(key, record)
        attempt = decode_attempt(record, self._now)
        # From the record, as another tab may have written again during the replay.
        attempt.stored_as = format_record(record)
        return attempt

    def _write(self, key: str, *, insists: bool = False) -> None:
        """What another tab played is never written over: it becomes a second save."""
        store, (attempt, saved_at) = self._store, self._unsaved[key]
        known, other = attempt.stored_as, self.catch_up(attempt)
        record = encode_attempt(attempt, saved_at)
        if other and not insists and _is_unmoved(record, known) and _same_attempt(record, other):
            if (shared := share_help(other, record)) != other:
                store.write(key, shared)
        else:
            is_news = other and not _is_unmoved(other, known)
            if other and (insists or is_news) and not summarise(record).includes(summarise(other)):
                text = format_record(other)
                store.storage.set(second_key(key, text), text)
            attempt.stored_as = store.write(key, record)
            # The other tab may have made a second save of this one, which is now out of date.
            if known and store.storage.get(second_key(key, known)) == known:
                store.storage.remove(second_key(key, known))
        del self._unsaved[key]


def has_moved(attempt: Attempt) -> bool:
    """Since this tab last read or wrote its save."""
    return attempt.is_started and not _is_unmoved(encode_attempt(attempt, 0), attempt.stored_as)


def _same_attempt(record: Record, other: Record) -> bool:
    return bool(record["attempt"] == other["attempt"])


def _is_unmoved(record: Record, known: str | None) -> bool:
    before = json.loads(known or "{}")
    return all(record[name] == before.get(name) for name in ("attempt", "moves", "cursor"))
