"""Export and import of a player's whole record, as one file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from patience.errors import PatienceError
from patience.record.archive import BATCH, SUMMARIES, Archive, Merged
from patience.record.attempts import has_moves, result_of, unfinished_lines
from patience.record.checks import checked_record
from patience.record.days import Days
from patience.record.merging import ATTEMPTS, DAYS, HELP, KINDS, NOTES, merge, shortened
from patience.record.migration import read_old, read_save
from patience.record.old_formats import Converted, OldRecords, solved_notes
from patience.record.player import OLD_KEYS, Player
from patience.record.records import Records, batches, spare
from patience.record.settings import SETTINGS, decode_settings
from patience.record.store import (
    ASIDE,
    VERSION,
    NewerRecordError,
    Record,
    StorageError,
    as_json,
    checked,
    field,
    invalid,
    unsealed,
)
from patience.rules.shallow_json import parse_json
from patience.words import Words, joined, say

_FORMAT = "patience-backup"
_MOST_MEGABYTES = 256
_RECORDS, _END = ',"records":[', "]}"

_Entry = tuple[Callable[[], Words], Callable[[], Converted]]  # what to call it, and how to read it
Report = Callable[[float], None]  # is told what share of the work is done


class Contents(NamedTuple):
    settings: Record
    records: Converted
    faults: list[Words]  # one for each record that could not be read


class News(NamedTuple):
    """What an import adds."""

    results: int = 0
    saves: int = 0
    filled: int = 0  # results that were here already, but without their moves


class PartlyImportedError(StorageError):
    def __init__(self, cause: StorageError) -> None:
        rest = say("Only a part was imported. Import it again when there is room.")
        super().__init__(joined(cause.words, rest))


async def export(player: Player) -> list[str]:
    """The file's text, in pieces. It has whatever storage refused, and a line for each record."""
    player.take_over_old_records()
    await player.sync()
    records, storage = player.records, player.store.storage
    at_hand, pieces = records.desk.under(KINDS), []
    unreadable = {
        key: storage.get(key)
        for key in player.store.keys((ASIDE, *KINDS, *OLD_KEYS))
        if key not in at_hand
    }
    try:
        async for batch in records.archive.texts(""):
            lines = []
            for key, text in batch:
                if key in at_hand and (stored := records.archive.parse(key, text)):
                    at_hand[key] = merge(key, stored, at_hand[key])
                elif "/" in key and not key.startswith(SUMMARIES):
                    try:
                        lines.append(_line(key, unsealed(key, text)))
                    except PatienceError:
                        unreadable[key] = text
                        if not key.startswith(ASIDE):
                            records.archive.parse(key, text)  # which reports it
            pieces.append("".join(lines))
    except StorageError:
        if any(pieces):  # half an export would pass for a whole one
            raise
    pieces += (_line(key, as_json(shortened(record))) for key, record in at_hand.items())
    head = {
        "format": _FORMAT,
        "version": VERSION,
        "settings": player.settings.chosen,
        "unreadable": unreadable,
    }
    first, *rest = [piece for piece in pieces if piece] or [","]
    return [as_json(head)[:-1] + _RECORDS, first[1:], *rest, "\n" + _END]


def check_size(size: int) -> None:
    if size > _MOST_MEGABYTES * 2**20:
        raise PatienceError(
            say("That file is over {size} MB, the limit for an import.", size=_MOST_MEGABYTES)
        )


async def read_export(player: Player, text: str, report: Report = lambda _: None) -> Contents:
    """Changes nothing. Raises PatienceError unless the text is a whole export of any format."""
    check_size(len(text))
    file = await _parsed(text.removeprefix("\ufeff"), player.records.archive)
    try:
        is_old = checked(file)["version"] < VERSION
        settings = decode_settings(SETTINGS, field(file, "settings", dict))
        old = OldRecords(player.time.day_at, settings)
        entries = list(_old_entries(old, file) if is_old else _entries(file))
    except NewerRecordError:
        raise
    except PatienceError as error:
        raise PatienceError(joined(say("That export is damaged."), error.words)) from None
    contents = Contents(settings, {}, [])
    for number, batch in enumerate(batches(entries)):
        report(number * BATCH / len(entries))
        for name, read in batch:
            try:
                for key, record in read().items():
                    contents.records[key] = merge(key, contents.records.get(key), record)
            except NewerRecordError:
                raise
            except PatienceError as error:
                contents.faults.append(joined(name(), error.words))
        await player.records.archive.give_a_turn()
    return contents


class Preview(NamedTuple):
    results: int
    days: int  # daily challenges


async def preview(player: Player, contents: Contents) -> Preview:
    """What `import_` would add."""
    await player.sync()
    here = await player.records.archive.get(contents.records)
    records = contents.records.items()
    merged = {key: Merged(here.get(key), merge(key, here.get(key), it)) for key, it in records}
    won = {DAYS + game.id: days for game, days in player.dailies_won().items()}
    days = sum(len(won[key] | Days.of(it)) - len(won[key]) for key, it in records if key in won)
    return Preview(_news(merged).results, days)


async def import_(player: Player, contents: Contents, report: Report = lambda _: None) -> News:
    """Merges them in, which can only add. Raises StorageError, and then says if it added any."""
    await player.sync()
    try:
        async with player.records.lock:
            news = await _add_all(player.records, contents.records, report)
        report(1)
        player.choose_all(contents.settings)
    finally:
        await player.sync()
    return news


async def _add_all(records: Records, incoming: Converted, report: Report) -> News:
    news, at_hand, playable = News(), set(records.desk.under(KINDS)), dict[str, Record]()
    # The archive reads neighbouring keys far more quickly than scattered ones.
    keys = sorted(sorted(incoming), key=lambda key: not key.startswith(HELP))
    try:
        for number, batch in enumerate(batches(keys)):
            report(number * BATCH / len(keys))
            part = {key: incoming[key] for key in batch}
            try:
                merged = await records.archive.add(part, is_bulk=len(keys) > BATCH)
            except StorageError as error:
                raise PartlyImportedError(error) if number else error from None
            news = News(*map(sum, zip(news, _news(merged), strict=True)))
            for key, (_, record) in merged.items():
                if key in at_hand or key.startswith((NOTES, DAYS)):
                    records.bring({key: record})
                elif key.startswith(HELP) or "lines" in record:
                    playable[key] = record
            if len(playable) > 10 * BATCH:
                playable = _for_the_desk(playable)
    finally:
        records.bring(_for_the_desk(playable))
    return news


def _for_the_desk(records: Converted) -> Converted:
    return {key: records[key] for key in records.keys() - spare(records)}


def _line(key: str, record: str) -> str:
    return f',\n{{"key":{as_json(key)},{record[1:]}'


async def _parsed(text: str, archive: Archive) -> Record:
    """A record on a damaged line is None."""
    file: object
    file = by_lines = await _parsed_by_lines(text, archive)
    if not by_lines or None in by_lines["records"]:
        try:
            file = parse_json(text)  # an editor may have broken its lines elsewhere
        except PatienceError as error:
            if not by_lines:
                whole = say("That is not a whole Patience export.")
                raise PatienceError(joined(whole, error.words)) from None
    if not isinstance(file, dict) or file.get("format") != _FORMAT:
        raise PatienceError(say("That is not a Patience export: choose a file made by Export."))
    return file


async def _parsed_by_lines(text: str, archive: Archive) -> Record | None:
    """None unless it has a line for each record. A long file read at once would stop the page."""
    first, *lines = text.strip().split("\n")
    is_framed = first.rstrip().endswith(_RECORDS) and lines[-1:] == [_END]
    file = _or_none(first + _END) if is_framed else None
    if not isinstance(file, dict):
        return None
    records: list[object] = []
    for batch in batches(line.rstrip().removesuffix(",") for line in lines[:-1]):
        together = _or_none(f"[{','.join(batch)}]")
        records += together if isinstance(together, list) else map(_or_none, batch)
        await archive.give_a_turn()
    return file | {"records": records}


def _or_none(text: str) -> object:
    with suppress(PatienceError):
        return parse_json(text)
    return None


def _entries(file: Record) -> Iterator[_Entry]:
    def name(number: int) -> Words:
        return say("That export is damaged: cannot read its record {number}.", number=number)

    def read(record: object) -> Converted:
        return dict([checked_record(record)])

    for number, record in enumerate(field(file, "records", list), 1):
        yield partial(name, number), partial(read, record)


def _old_entries(old: OldRecords, file: Record) -> Iterator[_Entry]:
    columns = field(file, "columns", list) if file["version"] > 1 else []
    if not all(isinstance(name, str) for name in columns):
        raise invalid("columns")

    def result_name(number: int) -> Words:
        return say("That export is damaged: cannot read its result {number}.", number=number)

    def save_name(number: int) -> Words:
        return say("That export is damaged: cannot read its saved game {number}.", number=number)

    def read_result(row: object) -> Converted:
        if isinstance(row, list) and len(row) == len(columns):
            return old.result(dict(zip(columns, row, strict=True)))
        return old.result(checked(row))

    def read_saved(record: object) -> Converted:
        return read_save(old, checked(record))

    def rescue(key: str, text: str) -> Converted:
        with suppress(NewerRecordError):
            return read_old(old, key, text).records
        return {}

    for number, row in enumerate(field(file, "results", list), 1):
        yield partial(result_name, number), partial(read_result, row)
    for number, record in enumerate(field(file, "saves", list), 1):
        yield partial(save_name, number), partial(read_saved, record)
    damaged = partial(say, "That export is damaged.")
    if columns:
        yield damaged, partial(solved_notes, file)
    # Format 1 exported format 2's records as unreadable, and format 2 its damaged pages.
    unreadable = file.get("unreadable")
    for key, text in unreadable.items() if isinstance(unreadable, dict) else ():
        if isinstance(text, str) and key.startswith(("result/", "save/", ASIDE + "result/pages/")):
            yield damaged, partial(rescue, key, text)


def _news(merged: dict[str, Merged]) -> News:
    results = saves = filled = 0
    for key, (before, after) in merged.items():
        if key.startswith(ATTEMPTS) and before != after:
            old, new = before and result_of(before, None), result_of(after, None)
            if before and old and new and old.won == new.won:
                filled += has_moves(after) and not has_moves(before)
            else:
                results += bool(new)
            known = [line["plays"] for line in unfinished_lines(before or {})]
            saves += sum(line["plays"] not in known for line in unfinished_lines(after))
    return News(results, saves, filled)
