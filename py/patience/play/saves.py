"""Saved games: an origin and its moves, replayed through the rules on loading."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import Game, get_game
from patience.notation import format_moves, parse_moves
from patience.play.attempt import Attempt, Leap
from patience.play.clock import Clock
from patience.play.daily import parse_date
from patience.play.origin import Origin, fingerprint
from patience.play.store import Record, StorageError, Store, field
from patience.shuffle import check_deal

SAVES = "save/"
_LAST = "last/"
_ENDED_KEPT = 30


class Summary(NamedTuple):
    """What a list of games needs from a save, without replaying it."""

    origin: Origin
    name: str
    moves: str
    cursor: int
    is_won: bool
    saved_at: int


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
    return Origin(
        get_game(field(record, "game", str)),
        None if layout else check_deal(field(record, "deal", int)),
        layout,
        parse_date(day) if day else None,
        tuple(parse_moves(field(record, "opening", str), limit=None)),
        field(record, "practice", bool),
    )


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
        "saved_at": saved_at,
    }


def summarise(record: Record) -> Summary:
    return Summary(
        decode_origin(record),
        field(record, "attempt", str),
        field(record, "moves", str),
        field(record, "cursor", int),
        field(record, "won", bool),
        field(record, "saved_at", int),
    )


def decode_attempt(record: Record, now: Callable[[], float]) -> Attempt:
    summary = summarise(record)
    clock = Clock(now, field(record, "ms", int) / 1000)
    attempt = Attempt(summary.origin, summary.name, clock, parse_moves(summary.moves, limit=None))
    redo_to = field(record, "redo_to", int)
    if max(summary.cursor, redo_to) > len(attempt.moves):
        raise PatienceError("It points past its last move.")
    attempt.cursor = summary.cursor
    if redo_to:
        attempt.leap = Leap(redo_to, field(record, "redo_ms", int) / 1000)
    attempt.hints = field(record, "hints", int)
    attempt.undos = field(record, "undos", int)
    attempt.was_coached = field(record, "coached", bool)
    attempt.is_started = field(record, "started", bool)
    return attempt


def continues(later: str, earlier: str) -> bool:
    """Does one list of moves begin with all of another?"""
    return not earlier or f"{later},".startswith(f"{earlier},")


def branch_key(summary: Summary) -> str:
    """Where a second line of play for the same origin is kept."""
    return f"{SAVES}{summary.origin.key}~{fingerprint(summary.moves)}"


class Saves:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now
        self._seen: tuple[str, str | None] = ("", None)  # the key and text that this tab knows

    def load(self, key: str) -> Attempt | None:
        attempt = self._store.read(key, lambda record: decode_attempt(record, self._now))
        if attempt:
            self._seen = key, self._store.storage.get(key)
        return attempt

    def save(self, attempt: Attempt, saved_at: int) -> None:
        """Raises StorageError. What another tab played differently is kept as a second save."""
        store, key = self._store, SAVES + attempt.key
        text = store.storage.get(key)
        if text is not None and (key, text) != self._seen:
            other = store.read_to_replace(key, summarise)
            if other and not continues(attempt.notation, other.moves):
                store.storage.set(branch_key(other), text)
        self._seen = key, store.write(key, encode_attempt(attempt, saved_at))

    def pick_up(self, key: str, saved_at: int) -> Attempt | None:
        """Loads a save from the list. A second save changes places with the first."""
        attempt = self.load(key)
        if attempt and key != SAVES + attempt.key:
            try:
                self.save(attempt, saved_at)
            except StorageError:
                return attempt
            self._store.storage.remove(key)
        return attempt

    def recent(self) -> dict[str, Summary]:
        """Every save by its key, newest first."""
        found = self._store.read_all(SAVES, summarise)
        return dict(sorted(found.items(), key=lambda item: -item[1].saved_at))

    def deals_begun(self, game: Game) -> set[int]:
        prefix = f"{SAVES}{game.id}/deal-"
        numbers = (key.removeprefix(prefix) for key in self._store.keys(prefix))
        return {int(number) for number in numbers if number.isdecimal()}

    def prune(self, was_given_up: Callable[[Summary], bool]) -> None:
        """Drops the oldest games that were won or given up. One in progress is never dropped."""
        ended = [
            key
            for key, save in self.recent().items()
            if save.is_won or not save.moves or was_given_up(save)
        ]
        for key in ended[_ENDED_KEPT:]:
            self._store.storage.remove(key)

    def last(self, game: Game | None = None) -> Origin | None:
        """The origin most recently on the table, of one game or of any."""
        return self._store.read(_LAST + (game.id if game else "any"), decode_origin)

    def remember(self, origin: Origin) -> None:
        for key in (_LAST + origin.game.id, _LAST + "any"):
            self._store.read_to_replace(key, decode_origin)
            self._store.write(key, encode_origin(origin))
