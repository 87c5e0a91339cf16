"""One result for each attempt, each under a key of its own so that tabs never collide."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from patience.games import Game, get_game
from patience.play.attempt import Attempt
from patience.play.daily import parse_date
from patience.rules.shuffle import check_deal
from patience.storage.store import NewerRecordError, Record, Store, attempt_name, check_key, field

RESULTS = "result/"


class Result(NamedTuple):
    game: str
    deal: int  # 0 for a pasted layout
    attempt: str
    daily: str  # the challenge's own date, whenever it was finished; empty for other games
    won: bool
    ms: int
    moves: int
    aided: bool
    practice: bool
    ended_at: int

    @property
    def key(self) -> str:
        return result_key(self.game, self.deal, self.attempt)

    @property
    def day(self) -> date | None:
        return parse_date(self.daily) if self.daily else None

    def replaces(self, earlier: Result | None) -> bool:
        """Going on to win turns a loss into a win, unless the game became practice on the way."""
        if earlier is None:
            return True
        return self.won and not earlier.won and (earlier.practice or not self.practice)


def result_key(game_id: str, deal: int | None, attempt: str) -> str:
    return f"{RESULTS}{game_id}/{deal or 0}/{attempt}"


def result_of(attempt: Attempt, ended_at: int) -> Result:
    return Result(
        game=attempt.game.id,
        deal=attempt.origin.deal or 0,
        attempt=attempt.name,
        daily=str(attempt.origin.daily or ""),
        won=attempt.is_won,
        ms=round(attempt.clock.seconds * 1000),
        moves=attempt.cursor,
        aided=attempt.is_aided,
        practice=attempt.is_practice,
        ended_at=ended_at,
    )


def decode_result(record: Record) -> Result:
    result = Result(
        get_game(field(record, "game", str)).id,
        field(record, "deal", int),
        attempt_name(record),
        field(record, "daily", str),
        field(record, "won", bool),
        field(record, "ms", int),
        field(record, "moves", int),
        field(record, "aided", bool),
        field(record, "practice", bool),
        field(record, "ended_at", int),
    )
    if result.day or result.deal or not result.practice:
        check_deal(result.deal)
    return result


def stored_result(key: str, record: Record) -> Result:
    result = decode_result(record)
    check_key(key, result.key)
    return result


class Results:
    """A result that storage refuses still counts for this visit, and is written when it can be."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.unsaved: dict[str, Result] = {}

    def record(self, result: Result) -> None:
        """Raises StorageError."""
        if result.replaces(self.unsaved.get(result.key)):
            self.unsaved[result.key] = result
        self._write(result.key)

    def retry(self) -> None:
        for key in list(self.unsaved):
            with suppress(NewerRecordError):
                self._write(key)

    def has(self, game: Game, deal: int | None, attempt: str) -> bool:
        key = result_key(game.id, deal, attempt)
        return key in self.unsaved or self._store.storage.get(key) is not None

    def of(self, game: Game) -> list[Result]:
        """Oldest first."""
        found = self._store.read_all(f"{RESULTS}{game.id}/", stored_result)
        for key, result in self.unsaved.items():
            if result.game == game.id and result.replaces(found.get(key)):
                found[key] = result
        return sorted(found.values(), key=lambda result: result.ended_at)

    def deals_played(self, game: Game) -> set[int]:
        unsaved = {result.deal for result in self.unsaved.values() if result.game == game.id}
        return self._store.numbers(f"{RESULTS}{game.id}/") | unsaved

    def _write(self, key: str) -> None:
        result = self.unsaved[key]
        if result.replaces(self._store.read_to_replace(key, stored_result)):
            self._store.write(key, result._asdict())
        del self.unsaved[key]
