"""Attempts to and from their records. Loading one replays its moves under the rules."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from random import Random
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from patience.errors import PatienceError
from patience.games import GAMES, SiteGame, get_game
from patience.games.house import own_rules
from patience.play.attempt import Attempt, Leap
from patience.play.clock import Clock
from patience.play.daily import parse_date
from patience.play.origin import Origin
from patience.record.attempts import (
    State,
    attempt_key,
    holds,
    judged_win,
    lines_of,
    order_of,
    played_at,
    state_of,
    unfinished_lines,
    winning_line,
)
from patience.record.helped import Helped
from patience.record.merging import ATTEMPTS, follows, joined_counts, lean, merge
from patience.record.move_code import decode_moves, encode_moves
from patience.record.records import Records
from patience.record.store import LARGEST_NUMBER, Record, StorageError, invalid
from patience.rules.notation import Move, format_moves, parse_moves
from patience.rules.shuffle import check_deal
from patience.words import say

_PLAY = ("moves", "cursor", "redo", "sent_home", "begun")  # only a change in these is play


class Time(NamedTuple):
    seconds: Callable[[], float]  # steady, for the game's clock
    stamp: Callable[[], int]  # milliseconds since 1970
    today: Callable[[], date]  # on the local calendar
    day_at: Callable[[int], date]  # a stamp's date on the local calendar


class Listed(NamedTuple):
    """What a list shows of a game, without replaying it."""

    key: str  # of its record, then `#` and which line of it
    origin: Origin
    state: State
    at: int  # when it was won, or last played
    ms: int | None
    moves: int | None
    aided: bool
    practice: bool
    code: str  # its moves; empty for a result from before they were kept
    is_one_of_two: bool  # the same attempt was also played another way
    order: str
    notes: dict[str, Any]

    def played(self) -> list[Move]:
        """Raises PatienceError if they are damaged."""
        return decode_moves(self.code)[: self.moves]


class _Known:
    """What this tab last read or wrote of an attempt."""

    def __init__(self, record: Record, line: Record, writer: str, since: int = 0) -> None:
        self.record = record
        self.line = line
        self.writer = writer  # no other Attempt has it, so its plays come one after another
        self.is_only_shown = False
        self.since = since  # an attempt begun afresh gives way to no game played before this


def game_of(record: Record) -> SiteGame | None:
    """None for a game that this site does not offer."""
    game, rules = GAMES.get(record["game"]), record.get("rules", "")
    if game and rules in ("", own_rules(game)):
        return game
    with suppress(PatienceError):
        return get_game(rules or record["game"])
    return None


def origin_fields(origin: Origin) -> Record:
    fields = {
        "rules": own_rules(origin.game),  # as the site may yet change them, or drop the game
        "deal": origin.deal,
        "layout": origin.layout,
        "daily": str(origin.daily or ""),
        "opening": format_moves(origin.opening),
        "practice": origin.is_practice,
    }
    return {"game": origin.game.id} | lean(fields)


def origin_of(record: Record) -> Origin | None:
    """Raises PatienceError if a field makes no sense."""
    if not (game := game_of(record)):
        return None
    deal, day = record.get("deal"), record.get("daily")
    return Origin(
        game,
        check_deal(deal) if deal and not record.get("layout") else None,
        record.get("layout", ""),
        parse_date(day) if day else None,
        tuple(parse_moves(record.get("opening", ""), limit=None)),
        bool(record.get("practice")),
    )


def replayed(origin: Origin, record: Record, line: Record, now: Callable[[], float]) -> Attempt:
    """Raises PatienceError if the line is not legal."""
    clock = Clock(now, line.get("ms", 0) / 1000)
    attempt = Attempt(origin, record["name"], clock, decode_moves(line.get("moves", "")))
    attempt.cursor, (redo_to, redo_ms) = line.get("cursor", 0), line.get("redo", (0, 0))
    if max(attempt.cursor, redo_to) > len(attempt.moves):
        raise PatienceError(say("It points past its last move."))
    attempt.sent_home = set(line.get("sent_home", ()))
    if not attempt.sent_home <= set(range(1, len(attempt.moves))):
        raise invalid("sent_home")
    attempt.leap = Leap(redo_to, redo_ms / 1000) if redo_to else None
    attempt.is_started, attempt.has_ended = "begun" in line, "ended" in line
    attempt.pauses = line.get("pauses", 0)
    _take_marks(attempt, record)
    return attempt


def listings(record: Record, helped: Record | None) -> list[Listed]:
    """One for each unfinished line, or one for a finished game, or none."""
    state = state_of(record)
    if not (state and (origin := origin_of(record))):
        return []
    if "set_task" in record and state != "won":
        return []
    notes = {
        name: value for name, (_, value) in record.get("notes", {}).items() if value is not None
    }
    lines, win = unfinished_lines(record), judged_win(record, helped)
    is_practice = "practice" in record or "made_practice" in record
    is_aided = "hints" in record or "coached" in record
    found = []
    for line in lines or lines_of(record)[:1] or [{}]:
        end = win or ({} if lines else record["loss"])
        unknown = None if "partial" in end else 0
        code = winning_line(record) if win else line.get("moves")
        figures = end if win or not line else line | {"moves": line.get("cursor", 0)}
        listed = Listed(
            key=f"{attempt_key(record)}#{line.get('by', '')}",
            origin=origin,
            state=state,
            at=line["at"] if lines else played_at(record),
            ms=figures.get("ms", unknown),
            moves=figures.get("moves", unknown),
            aided="aided" in end or (is_aided and not end),
            practice="practice" in end or (is_practice and not end),
            code=code or "",
            is_one_of_two=len(lines) > 1,
            order=order_of(record),
            notes=notes,
        )
        found.append(listed)
    return found


class Saves:
    def __init__(self, records: Records, helped: Helped, time: Time, random: Random) -> None:
        self._records = records
        self._helped = helped
        self._time = time
        self._random = random
        self._known: WeakKeyDictionary[Attempt, _Known] = WeakKeyDictionary()

    def begin(self, origin: Origin, since: int = 0) -> Attempt:
        """Raises PatienceError if the opening is illegal."""
        name = f"t{self._time.stamp() // 1000 % 2**32:08x}{self._random.getrandbits(24):06x}"
        attempt = Attempt(origin, name, Clock(self._time.seconds), origin.opening)
        record = origin_fields(origin) | {"name": name}
        self._known[attempt] = _Known(record, {}, self._new_writer(), since)
        if not origin.exercise:
            self._helped.mark(attempt, by_layouts=True)
        return attempt

    def resume(self, origin: Origin, line: str = "", since: int = 0) -> Attempt | None:
        """The line named, or else the latest that is unfinished, or else the latest."""
        fields, found = origin_fields(origin), []
        for record in self._records.desk.under(deal_prefix(origin)).values():
            if all(record.get(name) == fields.get(name) for name in _ORIGIN):
                unfinished = unfinished_lines(record)
                found += [
                    ((each["by"] == line, each in unfinished, each["at"]), record, each)
                    for each in lines_of(record)
                    if "removed" not in each and each["at"] >= since
                ]
        for _, record, each in sorted(found, key=lambda item: item[0], reverse=True):
            if attempt := self._load(record, each):
                return attempt
        return None

    def pick_up(self, key: str) -> Attempt | None:
        """The line that a listing's key names, or what has become of it."""
        key, _, writer = key.partition("#")
        record = self._records.get(key) or {}
        lines = sorted(lines_of(record), key=lambda line: line["by"] != writer)
        return self._load(record, lines[0]) if lines else None

    def look_at(self, game: Listed) -> Attempt:
        """The game as it is listed, for a replay. It is never saved. Raises PatienceError."""
        if not (record := self._records.get(game.key.partition("#")[0])):
            raise PatienceError(say("That game is no longer stored."))
        line = {"moves": game.code, "cursor": game.moves, "ms": game.ms or 0, "ended": True}
        attempt = replayed(game.origin, record, line | {"begun": True}, self._time.seconds)
        self._known[attempt] = _Known(record, {}, "")
        self._known[attempt].is_only_shown = True
        return attempt

    def may_save(self, attempt: Attempt) -> bool:
        """Not a lesson or a puzzle, nor a game that is only being looked at."""
        return not (attempt.origin.exercise or self._known[attempt].is_only_shown)

    def take_in_help(self, attempt: Attempt) -> None:
        """That was taken elsewhere. It is no help to a game that is won."""
        if not (attempt.is_won or attempt.origin.exercise):
            _take_marks(attempt, self.record_of(attempt))
            self._helped.mark(attempt, by_layouts=True)

    def newer(self, attempt: Attempt) -> Attempt | None:
        """The same game, if it has been played on elsewhere. Else it takes in a pause and time."""
        known = self._known[attempt]
        if not self.may_save(attempt):
            return None
        if not attempt.is_started:
            other = self.resume(attempt.origin, since=known.since)
            if other and other.is_started:
                return other
        record = self.record_of(attempt)
        for line in lines_of(record):
            if line["plays"] == known.line.get("plays"):
                attempt.pauses = max(attempt.pauses, line.get("pauses", 0))
                attempt.has_ended |= "ended" in line
                if line.get("ms", 0) > _milliseconds(attempt.clock.seconds):
                    attempt.clock.reset(line["ms"] / 1000)
                return None
        later = (line for line in lines_of(record) if known.line and follows(line, known.line))
        return next(filter(None, (self._load(record, line) for line in later)), None)

    def record_of(self, attempt: Attempt) -> Record:
        own = self._known[attempt].record
        key = attempt_key(own)
        return merge(key, self._records.get(key), own)

    def bookmark(self, attempt: Attempt) -> Record:
        """What `resume` needs to find this very line again."""
        known = self._known[attempt]
        line = known.line["by"] if "begun" in known.line else ""
        return lean({"line": line, "since": 0 if line else known.since})

    def key_of(self, attempt: Attempt) -> str:
        """As its listing has it."""
        known = self._known[attempt]
        return f"{attempt_key(known.record)}#{known.line.get('by', '')}"

    def is_stored(self, attempt: Attempt) -> bool:
        return bool(self._known[attempt].line)

    def is_recorded_win(self, attempt: Attempt) -> bool:
        """Is the win on the table the attempt's result, and not a second one?"""
        win = self.record_of(attempt).get("win", {})
        on_table = encode_moves(attempt.played), _milliseconds(attempt.clock.seconds)
        return on_table == (win.get("line"), win.get("ms", 0))

    def write(self, attempt: Attempt, bank: int, *, ends: bool) -> tuple[Record, bool]:
        """The attempt's record as it now is, and whether there has been play. Nothing is stored."""
        known, record = self._known[attempt], self.record_of(attempt)
        is_won = attempt.is_won and attempt.is_started
        if not (is_won and "won" in known.line):
            _take_marks(attempt, record)
            self._helped.mark(attempt, by_layouts=is_won or ends)
        attempt.has_ended |= is_won or (ends and attempt.is_started)
        line = self._line(attempt, record)
        is_play = line["plays"] != known.line.get("plays") and attempt.is_started
        marks = {
            "hints": min(attempt.hints, LARGEST_NUMBER),
            "undos": min(attempt.undos, LARGEST_NUMBER),
            "coached": attempt.was_coached,
            "made_practice": attempt.was_made_practice,
            "after_lesson": attempt.is_after_lesson,
            "set_task": attempt.is_set_task,
            "bank": max(bank if is_play else 0, record.get("bank", 0)),
        }
        news = {"family": attempt.game.family, "lines": [line]} | lean(marks)
        if "win" not in record and attempt.is_started:
            if is_won:
                news["win"] = self._ending(attempt, news) | {"line": encode_moves(attempt.played)}
            elif ends or (is_play and "loss" in record):
                news["loss"] = self._ending(attempt, news) | {"plays": _plays_in(line) + 1}
        known.record, known.line = merge(attempt_key(record), record, news), line
        return known.record, is_play

    def _line(self, attempt: Attempt, record: Record) -> Record:
        known, leap = self._known[attempt], attempt.leap
        before = known.line
        line = lean(
            {
                "moves": encode_moves(attempt.moves),
                "cursor": attempt.cursor,
                "redo": leap and [leap.left, _milliseconds(leap.seconds)],
                "sent_home": sorted(attempt.sent_home),
                "begun": attempt.is_started,
                "won": attempt.is_won,
                "ended": attempt.has_ended,
                "ms": _milliseconds(attempt.clock.seconds),
                "pauses": attempt.pauses,
            }
        )
        if before and all(line.get(name) == before.get(name) for name in _PLAY):
            return before | line
        # The line also succeeds those that it held whole, or an Undo would bring them to light.
        held = [each["plays"] for each in record.get("lines", ()) if before and holds(before, each)]
        plays = joined_counts([before.get("plays", {}), *held])
        plays[known.writer] = plays.get(known.writer, 0) + 1
        return line | {"plays": plays, "by": known.writer, "at": self._time.stamp()}

    def _ending(self, attempt: Attempt, marks: Record) -> Record:
        figures = {
            "ms": _milliseconds(attempt.clock.seconds),
            "moves": attempt.cursor,
            "home": attempt.position.cards_home,
            "scores": {scoring: attempt.score(scoring) for scoring in attempt.game.scorings},
            "aided": attempt.is_aided,
            "practice": attempt.is_practice,
            "bank": marks.get("bank"),
        }
        return {"at": self._time.stamp(), "day": str(self._time.today())} | lean(figures)

    def _load(self, record: Record, line: Record) -> Attempt | None:
        try:
            if not (origin := origin_of(record)):
                return None
            attempt = replayed(origin, record, line, self._time.seconds)
        except PatienceError:
            # Its result stays, and so do its moves, in case they can be mended by hand.
            self._records.note_lost(attempt_key(record), 1)
            with suppress(StorageError):
                self._records.desk.add(attempt_key(record), record | {"lines": [removed(line)]})
            return None
        self._known[attempt] = _Known(record, line, self._new_writer())
        if not attempt.is_won:
            self._helped.mark(attempt, by_layouts=True)
        return attempt

    def _new_writer(self) -> str:
        return f"{self._random.getrandbits(32):08x}"


_ORIGIN = ("layout", "daily", "opening", "practice")


def deal_prefix(origin: Origin) -> str:
    return f"{ATTEMPTS}{origin.game.id}/{origin.deal or 0}/"


def removed(line: Record) -> Record:
    return line | {"ended": True, "removed": True}


def _take_marks(attempt: Attempt, record: Record) -> None:
    attempt.hints = max(attempt.hints, record.get("hints", 0))
    attempt.undos = max(attempt.undos, record.get("undos", 0))
    attempt.was_coached |= "coached" in record
    attempt.was_made_practice |= "made_practice" in record
    attempt.is_after_lesson |= "after_lesson" in record
    attempt.is_set_task |= "set_task" in record


def _plays_in(line: Record) -> int:
    return min(sum(line["plays"].values()), LARGEST_NUMBER - 1)


def _milliseconds(seconds: float) -> int:
    return min(round(seconds * 1000), LARGEST_NUMBER)
