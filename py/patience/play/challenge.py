"""A win that a link carries, for a friend to beat. Released links depend on its form."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import NamedTuple

from patience.errors import PatienceError
from patience.play.attempt import Attempt
from patience.play.origin import Origin, is_switched_on
from patience.rules.notation import MAX_MOVES, Move, format_moves, parse_moves
from patience.words import Words, say, verbatim

LONGEST_NAME = 24
_LONGEST_NOTATION = 16 * MAX_MOVES  # bytes
# Control characters, and those that would turn round the text that follows a name.
_UNPRINTABLE = "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


class Challenge(NamedTuple):
    """Only the moves can be checked. The rest is the sender's word."""

    moves: tuple[Move, ...]  # from the deal to the win
    seconds: int
    had_help: bool
    name: str = ""

    @classmethod
    def of(cls, won: Attempt, name: str = "") -> Challenge:
        return cls(won.played, int(won.clock.seconds), won.is_aided, tidy_name(name))

    @property
    def sender(self) -> Words:
        return verbatim(self.name) if self.name else say("Your friend")

    def parameters(self) -> dict[str, str]:
        """The moves are packed, which keeps a link short and its solution out of sight."""
        packed = urlsafe_b64encode(zlib.compress(format_moves(self.moves).encode(), 9))
        given = {
            "by": self.name,
            "helped": "1" if self.had_help else "",
            "beat": packed.decode().rstrip("="),
            "time": str(self.seconds),  # last, as chat apps drop a final - or _ from a link
        }
        return {name: value for name, value in given.items() if value}


def challenge_parameters(won: Attempt, name: str) -> dict[str, str]:
    """The address that challenges a friend. A deal counts for them, even if it was practice."""
    if won.cursor > MAX_MOVES:
        raise PatienceError(say("This game is too long: a link holds at most 10,000 moves."))
    origin = won.origin._replace(exercise=None, is_practice=False)
    if won.played[: len(origin.opening)] != origin.opening:
        origin = origin._replace(opening=())
    return origin.parameters() | Challenge.of(won, name).parameters()


def challenge_in(parameters: Mapping[str, str], origin: Origin) -> Challenge | None:
    """The one that an address holds. Raises PatienceError unless its moves win at `origin`."""
    if "beat" not in parameters:
        return None
    name, time = parameters.get("by", ""), parameters.get("time", "")
    if len(name) > LONGEST_NAME:
        raise PatienceError(say("A name has at most {most} letters.", most=LONGEST_NAME))
    moves = _unpacked(parameters["beat"])
    if not (moves and re.fullmatch("[0-9]{1,8}", time)):
        raise PatienceError(say("The challenge in it is cut short or damaged. Ask for it again."))
    if not _wins(origin, moves):
        raise PatienceError(say("The moves in this challenge do not win this deal."))
    return Challenge(moves, int(time), is_switched_on(parameters.get("helped")), tidy_name(name))


def tidy_name(name: str) -> str:
    return " ".join(re.sub(_UNPRINTABLE, " ", name).split())[:LONGEST_NAME].strip()


def _unpacked(text: str) -> tuple[Move, ...]:
    """Empty if the text is damaged, or holds more than a link may."""
    stream = zlib.decompressobj()
    try:
        notation = stream.decompress(urlsafe_b64decode(text + "=="), _LONGEST_NOTATION)
        return tuple(parse_moves(notation.decode())) if stream.eof else ()
    except (ValueError, zlib.error, PatienceError):
        return ()


def _wins(origin: Origin, moves: tuple[Move, ...]) -> bool:
    try:
        end = origin.game.replay(origin.start(), moves)[-1]
    except PatienceError:
        return False
    return origin.game.is_won(end) and moves[: len(origin.opening)] == origin.opening
