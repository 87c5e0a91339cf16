"""The export file, in both versions."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from patience.errors import PatienceError
from patience.rules.shallow_json import parse_json
from patience.storage.pages import PAGES, decode_foreign_page
from patience.storage.result_format import Result, decode_result
from patience.storage.save_format import decode_attempt, encode_attempt
from patience.storage.saves import SAVES
from patience.storage.settings import SETTINGS, decode_settings, encode_settings
from patience.storage.solved import SOLVED, decode_solved
from patience.storage.store import (
    VERSION,
    NewerRecordError,
    Record,
    checked,
    field,
    invalid,
)
from patience.storage.version_1 import RESULTS, decode_loose
from patience.words import Words, joined, say

_FORMAT = "patience-backup"


class Contents(NamedTuple):
    settings: Record
    results: list[Result]
    saves: list[Record]  # of two saves of one game, an import resumes the one that comes first
    solved: frozenset[str]


def format_export(contents: Contents, unreadable: dict[str, str | None]) -> str:
    export = {
        "format": _FORMAT,
        "version": VERSION,
        "settings": encode_settings(contents.settings),
        "solved": sorted(contents.solved),
        "columns": Result._fields,
        "results": contents.results,
        "saves": contents.saves,
        "unreadable": unreadable,
    }
    return json.dumps(export, separators=(",", ":"))


def parse_export(text: str) -> Contents:
    try:
        export = parse_json(text)
    except PatienceError as error:
        raise _because(say("That is not a whole Patience export."), error) from None
    if not isinstance(export, dict) or export.get("format") != _FORMAT:
        raise PatienceError(say("That is not a Patience export: choose a file made by Export."))
    try:
        is_first_version = checked(export)["version"] < VERSION
        rows, listed_saves = field(export, "results", list), field(export, "saves", list)
        solved = frozenset() if is_first_version else decode_solved(SOLVED, export)
        columns = None if is_first_version else _columns(export)
    except PatienceError as error:
        raise _because(say("That export is damaged."), error) from None
    try:
        settings = decode_settings(SETTINGS, checked(export.get("settings")))
    except PatienceError as error:
        raise _because(say("That export is damaged: cannot read its settings."), error) from None
    contents = Contents(settings, list(_results(rows, columns)), list(_saves(listed_saves)), solved)
    if is_first_version and isinstance(unreadable := export.get("unreadable"), dict):
        _rescue(unreadable, contents)
    return contents


def _columns(export: Record) -> list[str]:
    columns = field(export, "columns", list)
    if not all(isinstance(name, str) for name in columns):
        raise invalid("columns")
    return columns


def _results(rows: list[object], columns: list[str] | None) -> Iterator[Result]:
    for number, row in enumerate(rows, 1):
        try:
            if columns and isinstance(row, list) and len(row) == len(columns):
                yield decode_result(dict(zip(columns, row, strict=True)))
            else:
                yield decode_result(checked(row))
        except PatienceError as error:
            fault = say("That export is damaged: cannot read its result {number}.", number=number)
            raise _because(fault, error) from None


def _saves(records: list[object]) -> Iterator[Record]:
    for number, record in enumerate(records, 1):
        try:
            yield _save(checked(record))
        except PatienceError as error:
            fault = say(
                "That export is damaged: cannot read its saved game {number}.", number=number
            )
            raise _because(fault, error) from None


def _save(record: Record) -> Record:
    """Written afresh, so that nothing but a save's own fields reaches storage."""
    return encode_attempt(decode_attempt(record, now=float), record["saved_at"])


def _rescue(unreadable: Record, contents: Contents) -> None:
    """A tab of version 1 exports version 2's records as text that it could not read."""
    for key, text in unreadable.items():
        with suppress(PatienceError):
            record = checked(parse_json(text if isinstance(text, str) else ""))
            if key.startswith(PAGES):
                contents.results.extend(decode_foreign_page(key, record))
            elif key.startswith(RESULTS):
                contents.results.append(decode_loose(key, record).result)
            elif key.startswith(SAVES):
                contents.saves.append(_save(record))


def _because(fault: Words, error: PatienceError) -> PatienceError:
    is_newer = isinstance(error, NewerRecordError)
    return error if is_newer else PatienceError(joined(fault, error.words))
