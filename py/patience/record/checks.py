"""Checks a record that came from outside. Fields that are not known are left as they are."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from patience.errors import PatienceError
from patience.play.daily import parse_date
from patience.record.attempts import attempt_key, unfinished_lines
from patience.record.merging import ATTEMPTS, DAYS, HELP, lengthened, live_lines
from patience.record.old_formats import check_name
from patience.record.saves import origin_of, replayed
from patience.record.store import LARGEST_NUMBER, Record, field, invalid
from patience.rules.shuffle import check_deal
from patience.words import say

_Check = Callable[[Any], object]

_KEY = re.compile(r"(?!summary/|aside/)[a-z]+/[\w./-]{1,250}", re.ASCII)
_MOST_LINES = 200  # each is compared with all the others
_LAST_DAY = 3_652_059  # the ordinal of 9999-12-31


def checked_record(record: object) -> tuple[str, Record]:
    """Its key and the record itself. Raises PatienceError, naming the field at fault."""
    if not isinstance(record, dict):
        raise PatienceError(say("It is not a record."))
    key = field(record, "key", str)
    record = {name: value for name, value in record.items() if name not in _OF_THE_TEXT}
    if key.startswith(ATTEMPTS):
        return _checked_attempt(record)
    if key.startswith(HELP):
        record = _checked(record, _HELP, "cards" if "/layouts/" in key else "")
    elif key.startswith(DAYS):
        record = _checked(record, _DAYS, "first bits")
        if record["first"] + int(record["bits"], 16).bit_length() > _LAST_DAY:
            raise invalid("bits")
    else:
        record = _checked(record, {"notes": _are_notes})
    if not (_KEY.fullmatch(key) and record) or {"win", "lines"} & record.keys():
        raise invalid("key")
    return key, record


def check_play(attempt: Record) -> None:
    """Replays its unfinished lines, if this site has the game. Raises PatienceError.

    Finished games may be too many for that, and are replayed when they are opened.
    """
    if (lines := unfinished_lines(attempt)) and (origin := origin_of(attempt)):
        for line in lines:
            if replayed(origin, attempt, line, float).is_won != ("won" in line):
                raise PatienceError(say("Its outcome does not fit its moves."))


def _checked_attempt(record: Record) -> tuple[str, Record]:
    for name in ("game", "name"):
        check_name(record, name)
    attempt = _checked(record, _ATTEMPT)
    if lines := [_checked(line, _LINE, "plays by at") for line in attempt.get("lines", ())]:
        attempt["lines"] = lines
    for name in {"win", "loss"} & attempt.keys():
        attempt[name] = _checked(attempt[name], _ENDING, "at day")
    if attempt.get("win", {}).get("line") is True and not (lines and "moves" in lines[0]):
        raise invalid("line")
    lengthened(attempt)
    if len(lines) > 1:
        attempt["lines"] = live_lines(lines, [])
    check_play(attempt)
    return attempt_key(attempt), attempt


def _checked(record: Record, checks: Mapping[str, _Check], required: str = "") -> Record:
    """The record, without the known fields that are zero, false or empty and need not be there."""
    needed, kept = required.split(), {}
    for name, value in record.items():
        if name in checks:
            if not (value or name in needed):
                continue
            if not checks[name](value):
                raise invalid(name)
        kept[name] = value
    for name in needed:
        if name not in kept:
            raise invalid(name)
    return kept


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= LARGEST_NUMBER


def _is_score(value: object) -> bool:
    return type(value) is int and abs(value) <= LARGEST_NUMBER


def _is_mark(value: object) -> bool:
    return value is True


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_word(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"[\w-]{1,200}", value, re.ASCII) is not None


def _is_date(value: object) -> bool:
    return isinstance(value, str) and bool(_date(value))


_date = lru_cache(maxsize=4096)(parse_date)


def _is_deal(value: object) -> bool:
    return isinstance(value, int | str) and value is not True and check_deal(value) == value


def _is_record(value: object) -> bool:
    return isinstance(value, dict)


def _list_of(check: _Check, least: int = 0, most: int = LARGEST_NUMBER) -> _Check:
    return lambda it: isinstance(it, list) and least <= len(it) <= most and all(map(check, it))


def _map_of(check: _Check) -> _Check:
    return lambda it: isinstance(it, dict) and it and all(map(check, it.values()))


_are_notes = _map_of(lambda it: isinstance(it, list) and len(it) == 2 and _is_count(it[0]))

_OF_THE_TEXT = ("key", "version", "check")
_ATTEMPT: dict[str, _Check] = {
    **dict.fromkeys(("layout", "opening", "rules", "old_win_line"), _is_text),
    **dict.fromkeys(("hints", "undos", "bank"), _is_count),
    **dict.fromkeys(("practice", "coached", "made_practice", "after_lesson", "set_task"), _is_mark),
    **dict.fromkeys(("win", "loss"), _is_record),
    "family": _is_word,
    "deal": _is_deal,
    "daily": _is_date,
    "lines": _list_of(_is_record, most=_MOST_LINES),
    "notes": _are_notes,
}
_LINE: dict[str, _Check] = {
    **dict.fromkeys(("at", "cursor", "ms", "pauses"), _is_count),
    **dict.fromkeys(("begun", "won", "ended", "removed"), _is_mark),
    "plays": _map_of(lambda count: _is_count(count) and 0 < count < 2**32),
    "by": _is_word,
    "moves": _is_text,
    "redo": _list_of(_is_count, 2, 2),
    "sent_home": _list_of(_is_count),
}
_ENDING: dict[str, _Check] = {
    **dict.fromkeys(("at", "ms", "moves", "home", "bank", "plays"), _is_count),
    **dict.fromkeys(("aided", "practice", "partial", "old"), _is_mark),
    "day": _is_date,
    "scores": _map_of(_is_score),
    "line": lambda line: line is True or _is_text(line),
}
_HELP: dict[str, _Check] = {
    **dict.fromkeys(("hint", "coach"), _is_count),
    "practice": _map_of(_is_count),
    "cards": _list_of(lambda pile: _is_text(pile) and len(pile) <= 104, 3, 64),
}
_DAYS: dict[str, _Check] = {
    "first": lambda first: _is_count(first) and first > 0,
    "bits": lambda bits: _is_text(bits) and re.fullmatch("[1-9a-f][0-9a-f]*", bits),
}
