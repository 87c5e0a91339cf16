"""The kinds of record, and how two copies of one become one. docs/storage.md lists their fields.

`merge` is commutative, associative and idempotent, so tabs and devices that have seen the same
records agree, in whatever order they saw them. A field that is zero, false or empty is left out.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from patience.record.days import Days
from patience.record.store import Record, as_json, sealed, unsealed

ATTEMPTS, HELP, NOTES, DAYS = KINDS = ("attempt/", "help/", "notes/", "days/")

_Rule = Callable[[Any, Any], Any]


def merge(key: str, one: Record | None, other: Record) -> Record:
    if one is None or one == other:
        return other
    if key.startswith(ATTEMPTS):
        return _by_field(one, other, _ATTEMPT_RULES)
    if key.startswith(HELP):
        return _by_field(one, other, _HELP_RULES)
    if key.startswith(DAYS):
        return _by_field(one, other, {}) | (Days.of(one) | Days.of(other)).as_record()
    return _by_field(one, other, {"notes": _later_notes})


def lean(record: Record) -> Record:
    return {name: value for name, value in record.items() if value}


def joined_counts(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """The highest of each writer's counts."""
    highest: dict[str, int] = {}
    for each in counts:
        highest |= {name: count for name, count in each.items() if count > highest.get(name, 0)}
    return highest


def follows(line: Record, other: Record) -> bool:
    """Was `line` reached by playing on from `other`?"""
    plays, before = line["plays"], other["plays"]
    return plays != before and all(plays.get(name, 0) >= count for name, count in before.items())


def to_text(key: str, record: Record) -> str:
    return sealed(key, shortened(record))


def from_text(key: str, text: str) -> Record:
    """Raises PatienceError if the text is damaged or newer."""
    return lengthened(json.loads(unsealed(key, text)))


def shortened(record: Record) -> Record:
    """Has `true` for the moves of a win that are also those of the first line."""
    win, lines = record.get("win"), record.get("lines")
    if win and lines and win.get("line", True) == lines[0].get("moves"):
        return record | {"win": win | {"line": True}}
    return record


def lengthened(record: Record) -> Record:
    if "win" in record and record["win"].get("line") is True:
        record["win"]["line"] = record["lines"][0]["moves"]
    return record


def _by_field(one: Record, other: Record, rules: Mapping[str, _Rule]) -> Record:
    shared = one.keys() & other.keys()
    merged = {name: rules.get(name, _greater)(one[name], other[name]) for name in shared}
    return one | other | merged


def _greater(one: Any, other: Any) -> Any:
    """For counts and marks, which only grow, and for fields that this release does not know."""
    if type(one) is type(other) and isinstance(one, int | str):
        return max(one, other)
    return max(one, other, key=lambda value: (type(value).__name__, as_json(value)))


def live_lines(one: list[Record], other: list[Record]) -> list[Record]:
    """Drops each line that the player has played on from."""
    by_plays: dict[str, Record] = {}
    for line in (*one, *other):
        plays = as_json(line["plays"])
        by_plays[plays] = _by_field(by_plays.get(plays, {}), line, {})
    lines = [by_plays[plays] for plays in sorted(by_plays)]
    return [line for line in lines if not any(follows(later, line) for later in lines)]


def _first_win(one: Record, other: Record) -> Record:
    def rank(win: Record) -> tuple[object, ...]:
        return "partial" in win, "practice" in win, win["at"], -len(win), as_json(win)

    return min(one, other, key=rank)


def _last_loss(one: Record, other: Record) -> Record:
    """The game's last state that counts, dated when it was first lost."""

    def rank(loss: Record) -> tuple[object, ...]:
        undated = loss | {"at": 0, "day": ""}
        return "practice" not in loss, loss.get("plays", 0), len(loss), as_json(undated)

    if ("partial" in one) != ("partial" in other):
        return other if "partial" in one else one
    at, day = min((loss["at"], loss["day"]) for loss in (one, other))
    return max(one, other, key=rank) | {"at": at, "day": day}


def _later_notes(one: Record, other: Record) -> Record:
    def later(*notes: list[Any]) -> list[Any]:
        return max(notes, key=lambda note: (note[0], as_json(note)))

    return _by_field(one, other, dict.fromkeys(one, later))


def _earlier_moments(one: Record, other: Record) -> Record:
    return _by_field(one, other, dict.fromkeys(one, min))


_ATTEMPT_RULES: dict[str, _Rule] = {
    "lines": live_lines,
    "win": _first_win,
    "loss": _last_loss,
    "notes": _later_notes,
}
_HELP_RULES: dict[str, _Rule] = {"hint": min, "coach": min, "practice": _earlier_moments}
