"""Spaces: what may fill an empty column."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from patience.rules.cards import ACE, KING
from patience.words import Words, say


class Spaces(NamedTuple):
    ranks: Container[int]
    refusal: Words = say("That card cannot fill an empty column.")


ANY_CARD = Spaces(range(ACE, KING + 1))
KINGS_ONLY = Spaces((KING,), say("Only a king can fill an empty column."))
NO_CARD = Spaces((), say("An empty column stays empty."))
