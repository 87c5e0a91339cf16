"""Where another program deals other cards for the same number."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.rules.shuffle import (
    LAST_MICROSOFT_DEAL,
    LAST_SHARED_DEAL,
    MICROSOFT,
    Deal,
    numbered,
)
from patience.words import Words, say


class Namesake(NamedTuple):
    note: Words
    deal: Deal | None  # the name of those cards here, if they have one


Numbering = Callable[[int], Namesake | None]


def in_microsoft(number: int) -> Namesake | None:
    if not LAST_SHARED_DEAL < number <= LAST_MICROSOFT_DEAL:
        return None
    deal = numbered(MICROSOFT, number)
    note = say(
        "Microsoft's deal {number} has other cards: here it is {name}.",
        number=str(number),
        name=str(deal),
    )
    return Namesake(note, deal)


def in_pysol(number: int) -> Namesake | None:
    # PySolFC leaves Microsoft's shuffle one deal sooner than its library, pysol-cards, does.
    if number != LAST_SHARED_DEAL:
        return None
    note = say(
        "PySolFC's deal {number} has other cards: here it has Microsoft's shuffle.",
        number=str(number),
    )
    return Namesake(note, None)
