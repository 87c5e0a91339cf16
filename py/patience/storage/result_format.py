"""The result of one attempt."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from patience.games import stored_game
from patience.play.attempt import Attempt
from patience.play.daily import parse_date
from patience.storage.fields import attempt_name, decode_deal, encode_deal, milliseconds
from patience.storage.store import Record, field

Identity = tuple[int | str, str]  # an attempt within one game: its deal and its name


class Result(NamedTuple):
    game: str
    deal: int | str  # 0 for a pasted layout
    attempt: str
    daily: str  # the challenge's own date, whenever it was finished; empty for other games
    won: bool
    ms: int
    moves: int
    aided: bool
    practice: bool
    ended_at: int
    home: int | None = None  # cards on the foundations; version 1 did not say
    repeat: bool = False  # another attempt had played this deal shortly before

    @property
    def identity(self) -> Identity:
        return self.deal, self.attempt

    @property
    def day(self) -> date | None:
        return parse_date(self.daily) if self.daily else None

    def replaces(self, earlier: Result | None) -> bool:
        """Going on to win turns a loss into a win, unless the game became practice on the way."""
        if earlier is None:
            return True
        return self.won and not earlier.won and (earlier.practice or not self.practice)


def in_order(result: Result) -> tuple[int, str]:
    return result.ended_at, result.attempt


def precedence(result: Result) -> tuple[bool, bool, int]:
    """Of two results stored for one attempt, the lower stands, whichever tab looks."""
    return result.practice, not result.won, result.ended_at


def result_of(attempt: Attempt, ended_at: int) -> Result:
    return Result(
        game=attempt.game.id,
        deal=encode_deal(attempt.origin.deal),
        attempt=attempt.name,
        daily=str(attempt.origin.daily or ""),
        won=attempt.is_won,
        ms=milliseconds(attempt.clock.seconds),
        moves=attempt.cursor,
        aided=attempt.is_aided,
        practice=attempt.is_practice,
        ended_at=ended_at,
        home=attempt.position.cards_home,
    )


def decode_result(record: Record) -> Result:
    game, name = stored_game(field(record, "game", str)), attempt_name(record)
    day, is_practice = field(record, "daily", str), field(record, "practice", bool)
    if day:
        parse_date(day)
    is_pasted = is_practice and not day and record.get("deal") == 0
    return Result(
        game.id,
        field(record, "deal", int) if is_pasted else encode_deal(decode_deal(record)),
        name,
        day,
        field(record, "won", bool),
        field(record, "ms", int),
        field(record, "moves", int),
        field(record, "aided", bool),
        is_practice,
        field(record, "ended_at", int),
        None if record.get("home") is None else field(record, "home", int),
        "repeat" in record and field(record, "repeat", bool),
    )
