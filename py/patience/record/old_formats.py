"""The saves and results of formats 1 and 2, as records of today's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import date

from patience.errors import PatienceError
from patience.play.daily import parse_date
from patience.play.origin import fingerprint
from patience.record.attempts import attempt_key, help_key
from patience.record.merging import NOTES, lean, merge
from patience.record.move_code import encode_moves
from patience.record.store import Record, field, invalid
from patience.rules.notation import parse_moves
from patience.rules.shuffle import Deal, check_deal
from patience.words import say

RESULT_FIELDS = (
    *("deal", "attempt", "daily", "won", "ms", "moves", "aided", "practice", "ended_at"),
    *("home", "repeat"),
)
_IN_THE_KEY, _IN_BRIEF = ("game", "deal", "attempt"), RESULT_FIELDS[2:9]
_WITHOUT_HINT = ("klondike-medium", "klondike-hard")  # where those releases made help practice
_WITH_LEVELS = ("klondike-", "spider-")

Converted = dict[str, Record]


class OldRecords:
    """Each method raises PatienceError, naming the field, for a record that is damaged."""

    def __init__(self, day_at: Callable[[int], date], settings: Record) -> None:
        self._day_at = day_at
        # A bank that has ever been turned on keeps its sum. Any other will start at 0.
        self._has_bank = "vegas_bank" in settings

    def loose_result(self, key: str, record: Record) -> Converted:
        """From under a key of its own. Format 2 shrank some in place, for want of room."""
        if "brief" in record:
            record = dict(zip(_IN_BRIEF, field(record, "brief", list), strict=False))
            record |= zip(_IN_THE_KEY, key.split("/")[1:], strict=False)
            if (deal := record.get("deal", "")).isdecimal() and len(deal) <= 10:
                record["deal"] = int(deal)
        return self.result(record)

    def result(self, record: Record, *, is_partial: bool = False) -> Converted:
        """A result that `is_partial` was salvaged, and gives way to a whole copy."""
        is_pasted = record.get("deal") == 0 and not record.get("daily")
        attempt = _named(record, None if is_pasted else _deal(record))
        kinds = {"ms": int, "moves": int, "aided": bool, "practice": bool}
        known = (name for name in kinds if name in record or not is_partial)
        figures: Record = {name: field(record, name, kinds[name]) for name in known}
        home = None if record.get("home") is None else field(record, "home", int)
        is_repeat = "repeat" in record and field(record, "repeat", bool)
        is_banked = self._has_bank and home is not None and not is_repeat
        figures |= {"home": home, "bank": int(is_banked), "partial": is_partial}
        end = self._dated(field(record, "ended_at", int)) | lean(figures)
        if field(record, "won", bool):
            return {attempt_key(attempt): attempt | {"win": end | {"old": True}}}
        return {attempt_key(attempt): attempt | {"loss": end | {"plays": 1}}}

    def save(self, record: Record) -> Converted:
        """The attempt, and any help that its deal had."""
        layout, opening = field(record, "layout", str), field(record, "opening", str)
        is_practice, at = field(record, "practice", bool), field(record, "saved_at", int)
        attempt = _named(record, None if layout else _deal(record))
        if "daily" in attempt if is_practice else (layout or opening):
            raise PatienceError(say("Its mark of practice does not fit its kind of game."))
        hints, is_coached = field(record, "hints", int), field(record, "coached", bool)
        is_spoilt = is_coached and not is_practice and attempt["game"] in _WITHOUT_HINT
        line = _line(record)
        attempt |= lean(
            {
                "layout": layout,
                "opening": opening,
                "practice": is_practice,
                "hints": hints,
                "undos": field(record, "undos", int),
                "coached": is_coached,
                "made_practice": is_spoilt,
                "bank": int(self._has_bank and "begun" in line),
                "lines": [line],
            }
        )
        if "begun" in line and ("won" in line or "ended" in line):
            # This stands only if the result itself found no room, or has been damaged.
            figures = {"ms": line.get("ms"), "moves": line.get("cursor"), "partial": True}
            marks = {"aided": bool(hints or is_coached), "practice": is_practice or is_spoilt}
            end = self._dated(at) | lean(figures | marks)
            # The result has no moves, and the line may yet be played on from.
            won = lean({"win": end | {"old": True}, "old_win_line": line.get("moves")})
            attempt |= won if "won" in line else {"loss": end}
        converted = {attempt_key(attempt): attempt}
        if (hints or is_coached) and "deal" in attempt:
            game, deal, daily = attempt["game"], attempt["deal"], attempt.get("daily")
            name = f"{game}/daily-{daily}" if daily else f"{game}/deal-{deal}"
            family = game.partition("-")[0] if game.startswith(_WITH_LEVELS) else game
            fact = {"coach" if is_coached else "hint": max(at, 1)}
            converted[help_key(family, deal)] = fact | lean({"practice": is_spoilt and {name: at}})
        return converted

    def _dated(self, at: int) -> Record:
        return {"at": at, "day": str(self._day_at(at))}


def solved_notes(record: Record) -> Converted:
    ids = field(record, "solved", list)
    if not all(isinstance(name, str) and len(name) <= 40 for name in ids):
        raise invalid("solved")
    return {NOTES + "solved": {"notes": {name: [0, True] for name in ids}}} if ids else {}


def gathered(parts: Iterable[Converted]) -> Converted:
    records: Converted = {}
    for part in parts:
        for key, record in part.items():
            records[key] = merge(key, records.get(key), record)
    return records


def check_name(record: Record, name: str) -> str:
    """An attempt's name or a game's id, which become part of a key."""
    text = field(record, name, str)
    plain = text.replace("-", "").replace("_", "") if name == "game" else text
    if not (plain.isascii() and plain.isalnum() and len(text) <= 200):
        raise invalid(name)
    return text


def _named(record: Record, deal: Deal | None) -> Record:
    if day := field(record, "daily", str):
        parse_date(day)
    names = {"game": check_name(record, "game"), "name": check_name(record, "attempt")}
    return names | lean({"deal": deal, "daily": day})


def _deal(record: Record) -> Deal:
    deal = record.get("deal")
    return check_deal(deal if isinstance(deal, str) else field(record, "deal", int))


def _line(record: Record) -> Record:
    """Nothing says which old save came from which, so each is a line of its own."""
    redo = [field(record, "redo_to", int), field(record, "redo_ms", int)]
    play = {
        "moves": encode_moves(parse_moves(field(record, "moves", str), limit=None)),
        "cursor": field(record, "cursor", int),
        "redo": redo if redo[0] else None,
        "begun": field(record, "started", bool),
        "won": field(record, "won", bool),
    }
    writer = fingerprint(str(play))[:8]
    rest = {"ended": field(record, "ended", bool), "ms": field(record, "ms", int)}
    return lean(play | rest) | {"plays": {writer: 1}, "by": writer, "at": record["saved_at"]}
