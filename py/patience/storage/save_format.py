"""A saved game as a record: an origin and its moves, replayed through the rules on loading."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import get_game
from patience.play.attempt import Attempt, Leap
from patience.play.clock import Clock
from patience.play.daily import parse_date
from patience.play.origin import Origin
from patience.rules.notation import format_moves, parse_moves
from patience.rules.shuffle import check_deal
from patience.storage.store import Record, attempt_name, field


class Summary(NamedTuple):
    """What a list of games needs from a save, without replaying it."""

    origin: Origin
    name: str
    moves: str
    cursor: int
    is_won: bool
    is_spent: bool  # it has ended, or never began
    saved_at: int

    def includes(self, other: Summary) -> bool:
        """Would no play be lost if this save took the place of the other?"""
        is_continued = f"{self.moves},".startswith(f"{other.moves},")
        return is_continued if self.name == other.name and other.moves else not other.has_play

    @property
    def has_play(self) -> bool:
        return self.moves not in ("", format_moves(self.origin.opening))


def encode_origin(origin: Origin) -> Record:
    return {
        "game": origin.game.id,
        "deal": origin.deal or 0,
        "layout": origin.layout,
        "daily": str(origin.daily or ""),
        "opening": format_moves(origin.opening),
        "practice": origin.is_practice,
    }


def decode_origin(record: Record) -> Origin:
    layout, day = field(record, "layout", str), field(record, "daily", str)
    origin = Origin(
        get_game(field(record, "game", str)),
        None if layout else check_deal(field(record, "deal", int)),
        layout,
        parse_date(day) if day else None,
        tuple(parse_moves(field(record, "opening", str), limit=None)),
        field(record, "practice", bool),
    )
    if origin.daily if origin.is_practice else (origin.layout or origin.opening):
        raise PatienceError("Its practice does not fit its kind of game.")
    return origin


def encode_attempt(attempt: Attempt, saved_at: int) -> Record:
    leap = attempt.leap or Leap(0)
    return {
        **encode_origin(attempt.origin),
        "attempt": attempt.name,
        "moves": attempt.notation,
        "cursor": attempt.cursor,
        "redo_to": leap.left,
        "redo_ms": round(leap.seconds * 1000),
        "ms": round(attempt.clock.seconds * 1000),
        "hints": attempt.hints,
        "undos": attempt.undos,
        "coached": attempt.was_coached,
        "started": attempt.is_started,
        "won": attempt.is_won,
        "ended": attempt.has_ended,
        "saved_at": saved_at,
    }


def summarise(record: Record) -> Summary:
    return Summary(
        decode_origin(record),
        attempt_name(record),
        field(record, "moves", str),
        field(record, "cursor", int),
        field(record, "won", bool),
        field(record, "ended", bool) or not field(record, "started", bool),
        field(record, "saved_at", int),
    )


def decode_attempt(record: Record, now: Callable[[], float]) -> Attempt:
    summary = summarise(record)
    clock = Clock(now, field(record, "ms", int) / 1000)
    attempt = Attempt(summary.origin, summary.name, clock, parse_moves(summary.moves, limit=None))
    redo_to, redo_ms = field(record, "redo_to", int), field(record, "redo_ms", int)
    if max(summary.cursor, redo_to) > len(attempt.moves):
        raise PatienceError("It points past its last move.")
    attempt.cursor = summary.cursor
    if attempt.is_won != summary.is_won:
        raise PatienceError("Its won does not fit its moves.")
    if redo_to:
        attempt.leap = Leap(redo_to, redo_ms / 1000)
    attempt.hints = field(record, "hints", int)
    attempt.undos = field(record, "undos", int)
    attempt.was_coached = field(record, "coached", bool)
    attempt.is_started = field(record, "started", bool)
    attempt.has_ended = field(record, "ended", bool)
    return attempt
