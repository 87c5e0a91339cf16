"""Which cards are seen to slide after a change, and in what order."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

import js

from patience.rules.position import Position
from patience.ui.table.geometry import Point
from patience.ui.table.motion import Motion
from patience.ui.table.sprites import Sprite

_LONGEST_SLIDE_MS = 1000  # with time for a late start
_UNSEEN_SHIFT = 3  # pixels


class Journey(NamedTuple):
    sprite: Sprite
    start: Point
    turns: bool
    z_before: int  # 0 for a card just dealt
    depth: int  # the cards under it in its new pile


def is_cascade(before: Position, after: Position) -> bool:
    """Do so many cards go home that they take turns?"""
    return after.cards_home > before.cards_home + 2


def slide_together(motion: Motion, journeys: list[Journey]) -> None:
    now = js.performance.now()
    for journey in journeys:
        sprite = journey.sprite
        if not sprite.is_buried and (
            journey.turns or dist(journey.start, sprite.at) > _UNSEEN_SHIFT
        ):
            _slide(motion, journey, now, 0)


def slide_in_turn(motion: Motion, journeys: list[Journey], spread_ms: float) -> float:
    """Returns how long it is before the last card sets off."""
    now, step = js.performance.now(), min(45, spread_ms / max(len(journeys), 1))
    for order, journey in enumerate(sorted(journeys, key=turn_of)):
        # A card that waits face up must not also wait edge on.
        turns = journey.turns and journey.start == journey.sprite.at
        _slide(motion, journey._replace(turns=turns), now, order * step)
    return step * len(journeys)


def turn_of(journey: Journey) -> tuple[float, float]:
    """Dealing goes row by row; cards that go home leave lowest first."""
    sprite, _, _, z_before, depth = journey
    return (sprite.card.rank, z_before) if z_before else (depth, sprite.at[0])


def _slide(motion: Motion, journey: Journey, now: float, wait: float) -> None:
    sprite, start, turns, z_before, _ = journey
    sprite.settle(now)
    offset = start[0] - sprite.at[0], start[1] - sprite.at[1]
    sprite.animation = motion.slide(
        sprite.element, offset, turns=turns, wait=wait, z_before=z_before
    )
    sprite.lands_at = now + wait + _LONGEST_SLIDE_MS
