"""What presses, moves and releases on the table mean. No browser is needed.

Points are in CSS pixels from the table's corner. Times are in milliseconds by the events' own
clocks, so that a busy page never changes what a gesture means.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from patience.play.taps import moves_of
from patience.rules.cards import Cards
from patience.rules.notation import STOCK
from patience.rules.position import Position
from patience.ui.table.geometry import Box, Geometry, Point

DOUBLE_TAP_MS = 220  # from press to press; a quick player's separate taps are 250 or more apart
WOBBLE = 10  # pixels that a press wanders before its cards follow it
SLIP = 26  # a press that never gets further than this is still a tap
FINGER_REACH = 12  # how far a finger may land from where it was aimed


class DoubleTaps:
    """Tells the second half of a double tap, the echo, from a press of its own.

    An echo lands on whatever the first press left there, which the player has not yet seen.
    """

    def __init__(self) -> None:
        self.is_echo = False  # of the latest press
        self._press: tuple[Point, float] = (0, 0), 0
        self._last_tap: tuple[Point, float] | None = None
        self._last_target: object = None

    def press(self, point: Point, time: float, *, may_be_echo: bool = True) -> None:
        last, self._press = self._last_tap, (point, time)
        self.is_echo = bool(
            may_be_echo and last and time - last[1] < DOUBLE_TAP_MS and dist(point, last[0]) < SLIP
        )

    def release(self, point: Point) -> None:
        if not self.is_echo:
            self._last_tap = self._press if dist(point, self._press[0]) <= SLIP else None

    def forbids(self, repeatable: object = None) -> bool:
        """Only the very thing that was just pressed may be pressed again, if it is `repeatable`."""
        if self.is_echo and (repeatable is None or repeatable != self._last_target):
            return True
        if self.is_echo:
            self._last_tap = self._press
        self.is_echo, self._last_target = False, repeatable
        return False


class Sight(NamedTuple):
    """The table as the player sees it."""

    geometry: Geometry
    position: Position
    hinted: tuple[str, int] | None = None  # the pile and the number of cards that a hint shows
    is_holding: bool = False  # cards are selected, and wait for a target


class Tap(NamedTuple):
    pile: str
    size: int


class Spread(NamedTuple):
    """Open a tight column round one of its cards, counted from the bottom."""

    pile: str
    place: int


class Lift(NamedTuple):
    pile: str
    size: int


class Carry(NamedTuple):
    shift: Point


class Drop(NamedTuple):
    """`touched` are the piles under the cards, the most overlapped first."""

    pile: str
    size: int
    touched: list[str]


class PutBack(NamedTuple):
    pile: str


class Miss(NamedTuple):
    """A press that plays nothing, and has to be seen not to."""


Intent = Tap | Spread | Lift | Carry | Drop | PutBack | Miss


@dataclass
class _Press:
    pile: str
    size: int
    cards: Cards  # the pile when it was pressed
    start: Point
    is_in_doubt: bool  # the finger also lay on another card that can move
    furthest: float = 0


class Gestures:
    """Any number of fingers may tap, and one at a time may drag."""

    def __init__(self) -> None:
        self._presses: dict[int, _Press] = {}
        self.dragging: int | None = None

    @property
    def is_pressed(self) -> bool:
        return bool(self._presses)

    def knows(self, finger: int) -> bool:
        return finger in self._presses

    def down(self, finger: int, point: Point, sight: Sight, *, is_blunt: bool) -> list[Intent]:
        """A finger `is_blunt`, and a mouse is not."""
        geometry, position = sight.geometry, sight.position
        hit = geometry.hit(position, *point)
        is_choosing = is_blunt and not sight.is_holding and self.dragging is None
        if is_choosing and sight.hinted and _nearly_hits_hint(sight, point, hit):
            hit, is_choosing = sight.hinted, False
        if hit is None:
            return [Miss()]
        pile, size = hit
        cards = position.cards_at(pile)
        spreads = is_choosing and size > 1 and geometry.is_tight(position, pile, size)
        is_in_doubt = spreads and _has_a_rival(sight, point, pile, size)
        self._presses[finger] = _Press(pile, size, cards, point, is_in_doubt)
        return [Spread(pile, len(cards) - size)] if spreads else []

    def move(self, finger: int, point: Point, sight: Sight) -> list[Intent]:
        if (press := self._presses.get(finger)) is None:
            return []
        press.furthest = max(press.furthest, dist(point, press.start))
        carry = Carry((point[0] - press.start[0], point[1] - press.start[1]))
        if finger == self.dragging:
            return [carry]
        # Lifting cards lets go of those that are selected, which a mere slip must not do.
        is_pulled = press.furthest > (SLIP if sight.is_holding else WOBBLE)
        is_free = self.dragging is None and _is_unchanged(press, sight)
        if is_pulled and is_free and _is_draggable(press, sight):
            self.dragging = finger
            return [Lift(press.pile, press.size), carry]
        return []

    def up(self, finger: int, point: Point, sight: Sight) -> list[Intent]:
        """`move` must have had this point."""
        was_dragging = finger == self.dragging
        if (press := self._presses.get(finger)) is None:
            return []
        put_back = self.cancel(finger)
        if not _is_unchanged(press, sight):
            return [*put_back, Miss()]
        is_tap = press.furthest <= SLIP or (press.pile == STOCK and not was_dragging)
        if was_dragging and (touched := _touched(press, point, sight)) is not None:
            moves = moves_of(sight.geometry.game, sight.position, press.pile, press.size)
            # Where cards are narrow, the next column is no further than a slip.
            if not is_tap or any(move.target in touched[:1] for move in moves):
                return [Drop(press.pile, press.size, touched)]
        if not is_tap:
            return put_back or [Miss()]
        if press.is_in_doubt:
            return [*put_back, Spread(press.pile, len(press.cards) - press.size)]
        return [*put_back, Tap(press.pile, press.size)]

    def cancel(self, finger: int) -> list[Intent]:
        press = self._presses.pop(finger, None)
        if not press or finger != self.dragging:
            return []
        self.dragging = None
        return [PutBack(press.pile)]

    def follow(self, sight: Sight) -> list[Intent]:
        """After a move by another finger or a key. A drag goes on unless its pile has changed."""
        if self.dragging is None or _is_unchanged(self._presses[self.dragging], sight):
            return []
        return self.cancel(self.dragging)


def _can_move(sight: Sight, pile: str, size: int) -> bool:
    return bool(size and moves_of(sight.geometry.game, sight.position, pile, size))


def _nearly_hits_hint(sight: Sight, point: Point, hit: tuple[str, int] | None) -> bool:
    """A card that can move and is easy to aim at is taken to be meant."""
    assert sight.hinted
    geometry, position = sight.geometry, sight.position
    if not geometry.showing(position, *sight.hinted).holds(*point, FINGER_REACH):
        return False
    if hit is None:
        return True
    if hit[0] == sight.hinted[0] and geometry.is_tight(position, *sight.hinted):
        return True
    return hit[0] != STOCK and not _can_move(sight, *hit)


def _has_a_rival(sight: Sight, point: Point, pile: str, size: int) -> bool:
    """Can these cards move, and also others that lie under the same finger?"""
    geometry, position = sight.geometry, sight.position
    return _can_move(sight, pile, size) and any(
        geometry.showing(position, pile, other).holds(*point, FINGER_REACH / 2)
        and _can_move(sight, pile, other)
        for other in (size - 1, size + 1)
        if other <= len(position.cards_at(pile))
    )


def _is_draggable(press: _Press, sight: Sight) -> bool:
    return press.size > 0 and (press.pile != STOCK or sight.geometry.game.stock.is_face_up)


def _is_unchanged(press: _Press, sight: Sight) -> bool:
    """A press on a face-down stock means the same whatever it holds."""
    return press.pile in sight.geometry.spots and (
        not _is_draggable(press, sight) or sight.position.cards_at(press.pile) == press.cards
    )


def _touched(press: _Press, point: Point, sight: Sight) -> list[str] | None:
    """The piles under dragged cards. None while they lie mostly where they came from."""
    geometry, position = sight.geometry, sight.position
    offset = geometry.fan(position, press.pile).offsets[-press.size]
    before = geometry.card_box(press.pile, offset)
    across, down = point[0] - press.start[0], point[1] - press.start[1]
    card = Box(before.left + across, before.top + down, before.right + across, before.bottom + down)
    own = geometry.zone(press.pile) if press.pile in geometry.game.columns else before
    if own.overlap(card) > card.overlap(card) / 2:
        return None
    others = (pile for pile in geometry.piles_in_view(position) if pile != press.pile)
    overlaps = {pile: geometry.zone(pile).overlap(card) for pile in others}
    return sorted(filter(overlaps.__getitem__, overlaps), key=lambda pile: -overlaps[pile])
