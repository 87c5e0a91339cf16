"""A saved game as a record: an origin and its moves, replayed through the rules on loading."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import stored_game
from patience.play.attempt import Attempt, Leap
from patience.play.clock import Clock
from patience.play.daily import parse_date
from patience.play.origin import Origin
from patience.rules.notation import format_moves, parse_moves
from patience.storage.fields import attempt_name, decode_deal, encode_deal, milliseconds
from patience.storage.store import LARGEST_NUMBER, Record, field
from patience.storage.version_1 import oldest_version
from patience.words import say


class Summary(NamedTuple):
    """What a list of games needs from a save, without replaying it."""

    origin: Origin
    name: str
    moves: str
    cursor: int
    is_won: bool
    is_started: bool
    has_ended: bool  # won, given up or at a dead end, and not played on since
    undos: int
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
        "version": oldest_version(origin),
        "game": origin.game.id,
        "deal": encode_deal(origin.deal),
        "layout": origin.layout,
        "daily": str(origin.daily or ""),
        "opening": format_moves(origin.opening),
        "practice": origin.is_practice,
    }


def decode_origin(record: Record) -> Origin:
    layout, day = field(record, "layout", str), field(record, "daily", str)
    origin = Origin(
        stored_game(field(record, "game", str)),
        None if layout else decode_deal(record),
        layout,
        parse_date(day) if day else None,
        tuple(parse_moves(field(record, "opening", str), limit=None)),
        field(record, "practice", bool),
    )
    if origin.daily if origin.is_practice else (origin.layout or origin.opening):
        raise PatienceError(say("Its mark of practice does not fit its kind of game."))
    return origin


def encode_attempt(attempt: Attempt, saved_at: int) -> Record:
    leap = attempt.leap or Leap(0)
    return {
        **encode_origin(attempt.origin),
        "attempt": attempt.name,
        "moves": attempt.notation,
        "cursor": attempt.cursor,
        "redo_to": leap.left,
        "redo_ms": milliseconds(leap.seconds),
        "ms": milliseconds(attempt.clock.seconds),
        "hints": min(attempt.hints, LARGEST_NUMBER),
        "undos": min(attempt.undos, LARGEST_NUMBER),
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
        field(record, "started", bool),
        field(record, "ended", bool),
        field(record, "undos", int),
        field(record, "saved_at", int),
    )


def decode_attempt(record: Record, now: Callable[[], float]) -> Attempt:
    summary = summarise(record)
    clock = Clock(now, field(record, "ms", int) / 1000)
    attempt = Attempt(summary.origin, summary.name, clock, parse_moves(summary.moves, limit=None))
    redo_to, redo_ms = field(record, "redo_to", int), field(record, "redo_ms", int)
    if max(summary.cursor, redo_to) > len(attempt.moves):
        raise PatienceError(say("It points past its last move."))
    attempt.cursor = summary.cursor
    if attempt.is_won != summary.is_won:
        raise PatienceError(say("Its outcome does not fit its moves."))
    if redo_to:
        attempt.leap = Leap(redo_to, redo_ms / 1000)
    attempt.hints = field(record, "hints", int)
    attempt.undos = summary.undos
    attempt.was_coached = field(record, "coached", bool)
    attempt.is_started = summary.is_started
    attempt.has_ended = summary.has_ended
    return attempt
