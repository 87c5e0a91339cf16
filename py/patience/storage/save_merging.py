"""How the saves in an export join those that are here, losing no line of play and doubling none."""

from __future__ import annotations

from typing import NamedTuple

from patience.errors import PatienceError
from patience.storage.save_format import Summary, summarise
from patience.storage.saves import SAVES, replayed, second_key, share_help
from patience.storage.store import Record, Store, format_record
from patience.words import say

_MOST_LINES = 100  # each is compared with all the others


class _Line(NamedTuple):
    record: Record
    save: Summary
    is_new: bool = True


class Merged(NamedTuple):
    writes: dict[str, str]  # in an order that copies a save before it is replaced
    outdated: list[str]  # keys to remove afterwards
    news: int  # how many saves were new here, or went further


def merge_saves(store: Store, incoming: list[Record]) -> Merged:
    by_origin: dict[str, list[Record]] = {}
    for record in incoming:
        by_origin.setdefault(SAVES + summarise(record).origin.key, []).append(record)
    keys_here: dict[str, list[str]] = {}
    for key in store.keys(SAVES):
        keys_here.setdefault(key.partition("~")[0], []).append(key)
    writes: dict[str, str] = {}
    outdated: list[str] = []
    count = 0
    for first, records in by_origin.items():
        found = ((key, store.read_to_replace(key, replayed)) for key in keys_here.get(first, ()))
        here = {key: record for key, record in found if record}
        lines = [_Line(record, summarise(record), is_new=False) for record in here.values()]
        for record in records:
            _join(lines, _Line(record, summarise(record)))
        count += sum(line.is_new for line in lines)
        seconds = (line.record for line in lines[1:])
        wanted = {second_key(first, format_record(record)): record for record in seconds}
        wanted[first] = lines[0].record
        writes |= {key: format_record(new) for key, new in wanted.items() if new != here.get(key)}
        outdated += [key for key in here if key not in wanted]
    return Merged(writes, outdated, count)


def _join(lines: list[_Line], new: _Line) -> None:
    """The first line is the one that resumes."""
    for index, old in enumerate(lines):
        if old.save.name == new.save.name:
            lines[index] = old._replace(record=share_help(old.record, _help_only(new.record)))
            new = new._replace(record=share_help(new.record, _help_only(old.record)))
    holding = (at for at, old in enumerate(lines) if old.save.includes(new.save))
    continued = (at for at, old in enumerate(lines) if new.save.includes(old.save))
    at = next(holding, next(continued, len(lines)))
    if at < len(lines):
        lines[at] = _as_one(lines[at], new)
    elif at < _MOST_LINES:
        lines.append(new)
    else:
        reason = say("That would make over {most} saves of a single deal.", most=_MOST_LINES)
        raise PatienceError(reason)
    first, line = lines[0], lines[at]
    is_later = line.save.name == first.save.name and line.save.saved_at > first.save.saved_at
    if is_later and line.is_new and not first.is_new:
        lines[0], lines[at] = line, first


def _help_only(record: Record) -> Record:
    """Undos are left out, as they tell an older save from a newer."""
    return record | {"undos": 0}


def _as_one(old: _Line, new: _Line) -> _Line:
    """Two saves on one line: the later one's place, and every move of either for Redo."""
    if old.save.name != new.save.name:
        return old if old.save.includes(new.save) else new
    earlier, later = (old, new) if new.save.saved_at > old.save.saved_at else (new, old)
    # Only Undo goes back. A later save that is merely behind was left open on another device.
    is_ahead = later.save.cursor >= earlier.save.cursor or later.save.undos > earlier.save.undos
    record = (later if is_ahead else earlier).record | {
        "moves": max(old.save.moves, new.save.moves, key=len),
        "saved_at": later.save.saved_at,
    }
    is_same = record | {"saved_at": 0} == old.record | {"saved_at": 0}
    return old if is_same else _Line(record, summarise(record))
