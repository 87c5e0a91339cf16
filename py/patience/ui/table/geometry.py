"""Where the cards of any position lie on a table that has been laid out. No browser is needed.

Constants are in card widths; results are in CSS pixels from the table's top left corner.
"""

from __future__ import annotations

from typing import NamedTuple

from patience.games import Position, SiteGame
from patience.rules.notation import KIND, WASTE, Kind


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

_LEAST_HIDDEN_STRIP = 0.05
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
    strip: float = 0  # what shows of a covered card while there is room


class Fan(NamedTuple):
    face: str
    offsets: list[Point]  # of each card from its spot
    index_scale: float = 1  # below 1 where the strips are too narrow for the index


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

    def fan(self, position: Position, pile: str) -> Fan:
        spot, face, count = self.spots[pile], self.face, len(position.cards_at(pile))
        if not spot.fan:
            return Fan(face.name, [(0, 0)] * count)
        if pile == WASTE:  # under its last draw the cards lie squared
            under = max(0, count - self.game.draw_size)
            under_step, step = 0.0, min(spot.strip, spot.room / (self.game.draw_size - 1))
        else:
            under = position.hidden_at(pile)
            under_step, step = self._steps(spot, under, count - under - 1)
        reaches = [round(index * under_step, 1) for index in range(under)]
        reaches += [round(under * under_step + index * step, 1) for index in range(count - under)]
        needed = self.card_width * (face.top_strip if spot.fan == "down" else face.side_strip)
        scale = min(1, max(1, int(_INDEX_SIZES * (step + 0.01) / needed)) / _INDEX_SIZES)
        if spot.fan == "down":
            return Fan(face.name, [(0, reach) for reach in reaches], scale)
        sign = -1 if spot.fan == "left" else 1
        return Fan(face.side_name, [(sign * reach, 0) for reach in reaches], scale)

    def piles_in_view(self, position: Position) -> list[str]:
        """A place is gone once its card is."""
        return [p for p in self.spots if KIND[p] is not Kind.PLACE or position.cards_at(p)]

    def card_box(self, pile: str, offset: Point = (0, 0)) -> Box:
        x, y = self.spots[pile].x + offset[0], self.spots[pile].y + offset[1]
        return Box(x, y, x + self.card_width, y + self.card_height)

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
        least = _LEAST_HIDDEN_STRIP * self.card_width
        hidden_step = min(spot.strip * _HIDDEN_SHARE, max(least, spare))
        return hidden_step, min(spot.strip, (spot.room - hidden * hidden_step) / max(covered, 1))
