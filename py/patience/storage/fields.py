"""The fields that saves and results have in common."""

from __future__ import annotations

import re
from random import Random

from patience.rules.shuffle import Deal, check_deal, parse_deal
from patience.storage.store import LARGEST_NUMBER, Record, field, invalid

LARGEST_PLAIN_DEAL = 2**31 - 1
_DATED_NAME = re.compile(r"t[0-9a-f]{14}")


def new_attempt_name(stamp: int, random: Random) -> str:
    """Names sort by age, so that a new attempt need not be sought among old results."""
    return f"t{stamp // 1000 % 2**32:08x}{random.getrandbits(24):06x}"


def is_dated(attempt: str) -> bool:
    return _DATED_NAME.fullmatch(attempt) is not None


def attempt_name(record: Record) -> str:
    name = field(record, "attempt", str)
    if not (name.isascii() and name.isalnum() and len(name) <= 32):
        raise invalid("attempt")
    return name


def encode_deal(deal: int | str | None) -> Deal | str:
    """0 for a pasted layout, and a string for any deal beyond 31 bits."""
    is_plain = isinstance(deal, int) and deal <= LARGEST_PLAIN_DEAL
    return (deal if is_plain else str(deal)) if deal else 0


def decode_deal(record: Record) -> Deal:
    if isinstance(text := record.get("deal"), str):
        return parse_deal(text)
    return check_deal(field(record, "deal", int))


def milliseconds(seconds: float) -> int:
    return min(round(seconds * 1000), LARGEST_NUMBER)
