"""Export and import of everything that a player has stored, as one file."""

from __future__ import annotations

import json
from typing import NamedTuple

from patience.errors import PatienceError, quoted
from patience.play.results import RESULTS, Result, decode_result
from patience.play.saves import SAVES, branch_key, continues, decode_attempt, summarise
from patience.play.settings import SETTINGS, decode_settings
from patience.play.store import (
    ASIDE,
    VERSION,
    NewerRecordError,
    Record,
    StorageError,
    Store,
    checked,
    field,
    format_record,
    parse_record,
)

MAX_IMPORT_BYTES = 5 * 1024 * 1024
_FORMAT = "patience-backup"


class Imported(NamedTuple):
    """How many records were new here."""

    results: int
    saves: int


def export_all(store: Store, unsaved: tuple[list[Record], list[Record]]) -> str:
    more_results, more_saves = ([{"version": VERSION, **r} for r in part] for part in unsaved)
    settings = store.read(SETTINGS, decode_settings)
    results = store.read_all(RESULTS, _with_result)
    saves = store.read_all(SAVES, _replayed)
    exported = {SETTINGS} if settings else set()
    unreadable = {
        key: store.storage.get(key)
        for key in store.storage.names()
        if key.startswith((ASIDE, RESULTS, SAVES, SETTINGS))
        and not (key in exported or key in results or key in saves)
    }
    backup = {
        "format": _FORMAT,
        "version": VERSION,
        "settings": settings or {"version": VERSION},
        "results": [*results.values(), *more_results],
        "saves": [*saves.values(), *more_saves],
        "unreadable": unreadable,
    }
    return json.dumps(backup, separators=(",", ":"))


def check_size(size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise PatienceError("That file is over 5 MB, the limit for an import.")


def import_all(store: Store, text: str) -> Imported:
    """Merges a backup with what is stored. If it raises PatienceError, nothing has changed."""
    check_size(len(text))
    settings, results, saves = _read_backup(text.removeprefix("\ufeff"))
    changes: dict[str, Record] = {}
    for result in results:
        known = changes.get(result.key) or store.read_to_replace(result.key, _with_result)
        if result.replaces(decode_result(known) if known else None):
            changes[result.key] = result._asdict()
    new_results = len(changes)
    for save in saves:
        _merge_save(store, changes, save)
    imported = Imported(new_results, len(changes) - new_results)
    changes[SETTINGS] = {**(store.read_to_replace(SETTINGS, decode_settings) or {}), **settings}
    _write_all_or_none(store, changes)
    return imported


def _with_result(record: Record) -> Record:
    decode_result(record)
    return record


def _replayed(record: Record) -> Record:
    decode_attempt(record, now=float)
    return record


def _read_backup(text: str) -> tuple[Record, list[Result], list[Record]]:
    part = "the file"
    try:
        backup = parse_record(text)
        if backup.get("format") != _FORMAT:
            raise PatienceError(f"Its format is {quoted(str(backup.get('format')))}.")
        listed_results, listed_saves = field(backup, "results", list), field(backup, "saves", list)
        part = "its settings"
        settings = decode_settings(checked(backup.get("settings")))
        results, saves = [], []
        for number, record in enumerate(listed_results, 1):
            part = f"its result {number}"
            results.append(decode_result(checked(record)))
        for number, record in enumerate(listed_saves, 1):
            part = f"its saved game {number}"
            saves.append(_replayed(checked(record)))
    except NewerRecordError:
        raise
    except PatienceError as error:
        raise PatienceError(f"That is not a Patience export: cannot read {part}. {error}") from None
    return settings, results, saves


def _merge_save(store: Store, changes: dict[str, Record], save: Record) -> None:
    """A save that goes further replaces the one here; one that differs is kept beside it."""
    new = summarise(save)
    for key in (SAVES + new.origin.key, branch_key(new)):
        known = changes.get(key) or store.read_to_replace(key, _replayed)
        if known and continues(summarise(known).moves, new.moves):
            return
        if not known or continues(new.moves, summarise(known).moves):
            changes[key] = save
            return


def _write_all_or_none(store: Store, changes: dict[str, Record]) -> None:
    before: dict[str, str | None] = {}
    try:
        for key, record in changes.items():
            text = store.storage.get(key)
            store.storage.set(key, format_record(record))
            before[key] = text
    except StorageError:
        for key, text in reversed(before.items()):
            if text is None:
                store.storage.remove(key)
            else:
                store.storage.set(key, text)
        raise
