"""Where the cards of any position lie on a table that has been laid out. No browser is needed.

Constants are in card widths; results are in CSS pixels from the table's top left corner.
"""

from __future__ import annotations

from typing import NamedTuple

from patience.games import SiteGame
from patience.rules.notation import KIND, WASTE, Kind
from patience.rules.position import Position


class Face(NamedTuple):
    """A card design of css/cards.css, and how much of it must show for its index at full size."""

    name: str
    side_name: str  # in a sideways fan
    top_strip: float
    side_strip: float
    least_height: float
    most_height: float


FULL = Face("full", "full", 0.28, 0.28, 1.4, 1.5)
LARGE = Face("large", "side", 0.42, 0.40, 1.25, 1.55)
PRINT = Face("print", "print", 0.64, 0.62, 1.25, 1.55)

# In pixels.
_LEAST_HIDDEN_STRIP, _COUNTABLE_STRIP = 4, 7
_TIGHT_STRIP, _SPREAD_STRIP, _SQUEEZED_STRIP = 22, 40, 2

_SPREAD_EACH_SIDE = 2  # cards
_HIDDEN_SHARE = 0.45  # of a face-up card's strip, when there is room
_INDEX_SIZES = 10  # few, as a change of size redraws the whole fan

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlap(self, other: Box) -> float:
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, width) * max(0, height)

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        left, top, right, bottom = self
        return left - margin <= x <= right + margin and top - margin <= y <= bottom + margin


class Spot(NamedTuple):
    x: float
    y: float
    fan: str = ""  # "down", "left", "right", or "" for a squared pile
    room: float = 0  # how far the fan may reach beyond its first card
    strip: float = 0  # what shows of a covered card while there is room, or of a place in its row


class Fan(NamedTuple):
    face: str
    offsets: list[Point]  # of each card from its spot
    index_scale: float = 1  # below 1 where the strips are too narrow for the index
    hidden_count: int = 0  # of face-down cards that lie too close to count at a glance


class Geometry(NamedTuple):
    """It holds for a whole game: a long column tightens, and nothing else moves or shrinks."""

    game: SiteGame
    width: float
    height: float
    card_width: float
    card_height: float
    gap: float
    face: Face
    spots: dict[str, Spot]  # in reading order, which is also from the back to the front
    draw_button: Box | None = None  # where a tap on the stock may mean its face-up card
    spread: tuple[str, int] | None = None  # a column that is opened round this card, from 0

    def fan(self, position: Position, pile: str) -> Fan:
        spot, face, count = self.spots[pile], self.face, len(position.cards_at(pile))
        if not spot.fan:
            return Fan(face.side_name if spot.strip else face.name, [(0, 0)] * count)
        if pile == WASTE:  # under its last draw the cards lie squared
            under = max(0, count - self.game.draw_size)
            under_step, step = 0.0, min(spot.strip, spot.room / (self.game.draw_size - 1))
        else:
            under = position.hidden_at(pile)
            under_step, step = self._steps(spot, under, count - under - 1)
        reaches = [round(index * under_step, 1) for index in range(under)]
        reaches += [round(under * under_step + index * step, 1) for index in range(count - under)]
        if self.spread and self.spread[0] == pile and under < count - 1:
            reaches, step = _spread(reaches, under, self.spread[1], spot.room)
        needed = self.card_width * (face.top_strip if spot.fan == "down" else face.side_strip)
        scale = min(1, max(1, int(_INDEX_SIZES * (step + 0.01) / needed)) / _INDEX_SIZES)
        if spot.fan == "down":
            is_dense = pile != WASTE and under > 2 and under_step < _COUNTABLE_STRIP
            return Fan(face.name, [(0, reach) for reach in reaches], scale, under * is_dense)
        sign = -1 if spot.fan == "left" else 1
        return Fan(face.side_name, [(sign * reach, 0) for reach in reaches], scale)

    def piles_in_view(self, position: Position) -> list[str]:
        """A place is gone once its card is."""
        return [p for p in self.spots if KIND[p] is not Kind.PLACE or position.cards_at(p)]

    def card_box(self, pile: str, offset: Point = (0, 0)) -> Box:
        x, y = self.spots[pile].x + offset[0], self.spots[pile].y + offset[1]
        return Box(x, y, x + self.card_width, y + self.card_height)

    def showing(self, position: Position, pile: str, size: int) -> Box:
        """What shows of the card that is `size` from the top of its pile."""
        offsets = self.fan(position, pile).offsets
        box = self.card_box(pile, offsets[-size])
        if size == 1:
            return box
        over = self.card_box(pile, offsets[1 - size])
        if over.top > box.top:
            return box._replace(bottom=over.top)
        return (
            box._replace(right=over.left) if over.left > box.left else box._replace(left=over.right)
        )

    def is_tight(self, position: Position, pile: str, size: int) -> bool:
        """Is that a face-up card of a column, with too little showing for a finger?"""
        face_up = len(position.cards_at(pile)) - position.hidden_at(pile)
        if pile not in self.game.columns or self.spots[pile].fan != "down" or size > face_up:
            return False
        box = self.showing(position, pile, size)
        return box.bottom - box.top < _TIGHT_STRIP

    def zone(self, pile: str) -> Box:
        """All the table that belongs to a pile, however few cards it holds."""
        x, y, fan, room, _ = self.spots[pile]
        return Box(
            x - (room if fan == "left" else 0),
            y,
            x + self.card_width + (room if fan == "right" else 0),
            y + self.card_height + (room if fan == "down" else 0),
        )

    def hit(self, position: Position, x: float, y: float) -> tuple[str, int] | None:
        """The pile at a point, and how many cards lie from the one there to the top."""
        reaches = (0, min(self.gap / 2, 8))  # a near miss counts, but never against a hit
        front_first = self.piles_in_view(position)[::-1]
        piles = (p for reach in reaches for p in front_first if self.zone(p).holds(x, y, reach))
        if (pile := next(piles, None)) is None:
            return None
        boxes = [self.card_box(pile, at) for at in reversed(self.fan(position, pile).offsets)]
        sizes = (n for reach in reaches for n, box in enumerate(boxes, 1) if box.holds(x, y, reach))
        return pile, next(sizes, 0)

    def _steps(self, spot: Spot, hidden: int, covered: int) -> tuple[float, float]:
        """The strips of face-down and face-up cards. The face-down ones give way first."""
        spare = (spot.room - max(covered, 0) * spot.strip) / max(hidden, 1)
        least = min(_LEAST_HIDDEN_STRIP, spot.room / max(hidden + covered, 1))
        hidden_step = min(spot.strip * _HIDDEN_SHARE, max(least, spare))
        return hidden_step, min(spot.strip, (spot.room - hidden * hidden_step) / max(covered, 1))


def _spread(
    reaches: list[float], hidden: int, place: int, room: float
) -> tuple[list[float], float]:
    """A column's reaches with a finger's room for the cards round `place`, and that strip.

    The card at `place` stays under the finger, and the cards further off are squeezed.
    """
    top = len(reaches) - 1
    place = max(hidden, min(place, top - 1))
    first, end = max(hidden, place - _SPREAD_EACH_SIDE), min(top, place + _SPREAD_EACH_SIDE + 1)
    before = min(reaches[first], reaches[hidden] + (first - hidden) * _SQUEEZED_STRIP)
    after = min(room - reaches[end], (top - end) * _SQUEEZED_STRIP)
    strip = min(_SPREAD_STRIP, (room - before - after) / (end - first))
    start = (reaches[place] + reaches[place + 1] - strip) / 2 - (place - first) * strip
    start = max(before, min(start, room - after - (end - first) * strip))
    if first == hidden:
        start = reaches[hidden]
    stop = start + (end - first) * strip
    step_before = (start - reaches[hidden]) / max(first - hidden, 1)
    step_after = min(strip, (room - stop) / max(top - end, 1))
    opened = [
        *reaches[:hidden],
        *(reaches[hidden] + n * step_before for n in range(first - hidden)),
        *(start + n * strip for n in range(end - first)),
        *(stop + n * step_after for n in range(top - end + 1)),
    ]
    return [round(reach, 1) for reach in opened], strip
