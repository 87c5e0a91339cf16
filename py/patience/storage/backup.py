"""Export and import of everything that a player has stored, as one file."""

from __future__ import annotations

import json
from typing import NamedTuple

from patience.errors import PatienceError
from patience.storage.results import RESULTS, Result, decode_result, stored_result
from patience.storage.save_format import Summary, decode_attempt, encode_attempt, summarise
from patience.storage.saves import SAVES, replayed, second_key, share_help
from patience.storage.settings import SETTINGS, decode_settings
from patience.storage.store import (
    ASIDE,
    VERSION,
    NewerRecordError,
    Record,
    StorageError,
    Store,
    checked,
    field,
    format_record,
    parse_json,
)

MAX_IMPORT_BYTES = 5 * 1024 * 1024
_MOST_LINES = 100  # each is compared with all the others
_FORMAT = "patience-backup"


class Contents(NamedTuple):
    settings: Record
    results: list[Result]
    saves: list[Record]


class Imported(NamedTuple):
    """How many records were new here."""

    results: int
    saves: int


def export_all(store: Store, unsaved: Contents) -> str:
    settings = store.read(SETTINGS, decode_settings)
    results = store.read_all(RESULTS, stored_result)
    saves = store.read_all(SAVES, replayed)
    exported = {*results, *saves, *[SETTINGS] * (settings is not None)}
    unreadable = {
        key: store.storage.get(key)
        for key in store.keys("")
        if key.startswith((ASIDE, RESULTS, SAVES, SETTINGS)) and key not in exported
    }
    listed_results = [*results.values(), *unsaved.results]
    version = {"version": VERSION}
    backup = {
        "format": _FORMAT,
        **version,
        "settings": version | (settings or {}) | unsaved.settings,
        "results": [version | result._asdict() for result in listed_results],
        # Of two saves of one game, an import resumes the one that comes first.
        "saves": [version | save for save in (*unsaved.saves, *saves.values())],
        "unreadable": unreadable,
    }
    return json.dumps(backup, separators=(",", ":"))


def check_size(size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise PatienceError("That file is over 5 MB, the limit for an import.")


def import_all(store: Store, text: str) -> Imported:
    """Merges a backup with what is stored. If it raises PatienceError, nothing has changed."""
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    backup = _read_backup(text.removeprefix("\ufeff"))
    results = _merge_results(store, backup.results)
    saves = _merge_saves(store, backup.saves)
    settings = (store.read_to_replace(SETTINGS, decode_settings) or {}) | backup.settings
    _write_all_or_none(store, results | saves | {SETTINGS: decode_settings(SETTINGS, settings)})
    return Imported(len(results), len(saves))


def _read_backup(text: str) -> Contents:
    try:
        backup = parse_json(text)
    except PatienceError as error:
        raise PatienceError(f"That is not a whole Patience export. {error}") from None
    if not isinstance(backup, dict) or backup.get("format") != _FORMAT:
        raise PatienceError("That is not a Patience export: choose a file made by Export.")
    part = "the file"
    try:
        checked(backup)
        listed_results, listed_saves = field(backup, "results", list), field(backup, "saves", list)
        part = "its settings"
        contents = Contents(decode_settings(SETTINGS, checked(backup.get("settings"))), [], [])
        for number, record in enumerate(listed_results, 1):
            part = f"its result {number}"
            contents.results.append(decode_result(checked(record)))
        for number, record in enumerate(listed_saves, 1):
            part = f"its saved game {number}"
            # Written afresh, so that nothing but a save's own fields reaches storage.
            attempt = decode_attempt(checked(record), now=float)
            contents.saves.append(encode_attempt(attempt, record["saved_at"]))
    except NewerRecordError:
        raise
    except PatienceError as error:
        raise PatienceError(f"That export is damaged: cannot read {part}. {error}") from None
    return contents


def _merge_results(store: Store, results: list[Result]) -> dict[str, Record]:
    changes: dict[str, Result] = {}
    for result in results:
        known = changes.get(result.key) or store.read_to_replace(result.key, stored_result)
        if result.replaces(known):
            changes[result.key] = result
    return {key: result._asdict() for key, result in changes.items()}


def _merge_saves(store: Store, saves: list[Record]) -> dict[str, Record]:
    """A save that goes further replaces the one here; one that differs is kept beside it."""
    keys_here: dict[str, list[str]] = {}
    for key in store.keys(SAVES):
        keys_here.setdefault(key.partition("~")[0], []).append(key)
    changes: dict[str, Record] = {}
    by_origin: dict[str, dict[str, tuple[Summary, Record]]] = {}
    for save in saves:
        new = summarise(save)
        first = SAVES + new.origin.key
        if first not in by_origin:
            found = {key: store.read_to_replace(key, replayed) for key in keys_here.get(first, ())}
            by_origin[first] = {key: (summarise(old), old) for key, old in found.items() if old}
        lines = by_origin[first]
        if any(old.includes(new) for old, _ in lines.values()):
            continue
        if first not in lines:
            key = first
        elif new.includes(lines[first][0]):
            key, save = first, share_help(save, lines[first][1])
        elif len(lines) < _MOST_LINES:
            key = second_key(first, format_record(save))
        else:
            raise PatienceError(f"That would make over {_MOST_LINES} saves of a single deal.")
        changes[key], lines[key] = save, (new, save)
    return changes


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
