"""Where piles and cards lie on a table of a given size. No browser is needed here.

Constants are in card widths; results are in CSS pixels from the table's top left corner.
"""

from __future__ import annotations

from functools import cache
from math import ceil
from typing import NamedTuple

from patience.games import Position, SiteGame
from patience.rules.notation import WASTE


class Face(NamedTuple):
    """A card design of css/cards.css, and how much of it must show for rank and suit to be read."""

    name: str
    top_strip: float
    side_strip: float
    roomy_strip: float  # what shows when there is space to spare
    least_height: float
    most_height: float


FULL = Face("full", 0.28, 0.28, 0.41, 1.4, 1.4)
LARGE = Face("large", 0.32, 0.40, 0.54, 1.25, 1.5)
_LARGE_INDEX_STRIP = 0.42  # with less showing, the large face gives way to a smaller index
_SMALLEST_FULL_FACE = 72  # pixels
_GAP, _WIDEST_GAP, _ROW_GAP = 0.07, 0.3, 0.14
_LEAST_HIDDEN_STRIP = 0.05
_HIDDEN_SHARE = 0.36  # of a face-up card's strip, when there is room
_FINGER = 24  # pixels of a covered card that make an easy target
_WORTH_AN_UNFAMILIAR_PLAN = 1.1
# Resizing redraws every card and distracts, so room is made in steps and given back late.
_DEPTH_STEP, _MOST_SPARE_DEPTH = 2, 6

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
    fan: str  # "down", "left", "right", or "" for a squared pile
    room: float  # how far the fan may reach beyond its first card


class Fan(NamedTuple):
    face: str
    offsets: list[Point]  # of each card from its spot


class Geometry(NamedTuple):
    game: SiteGame
    width: float
    height: float
    card_width: float
    card_height: float
    gap: float
    face: Face
    depth: int  # the face-up cards that a column has room for
    spots: dict[str, Spot]  # in reading order

    def fan(self, position: Position, pile: str) -> Fan:
        spot, count = self.spots[pile], len(position.cards_at(pile))
        if not spot.fan:
            return Fan(self.face.name, [(0, 0)] * count)
        # Under the waste's last draw the cards lie squared, as if face down with no strip.
        under = max(0, count - self.game.draw_size) if pile == WASTE else position.hidden_at(pile)
        under_step, step = self._steps(spot, 0 if pile == WASTE else under, count - under - 1)
        if pile == WASTE:
            under_step = 0
        reaches = [
            round(min(index, under) * under_step + max(0, index - under) * step, 1)
            for index in range(count)
        ]
        if spot.fan == "down":
            is_tight = self.face is LARGE and step < _LARGE_INDEX_STRIP * self.card_width
            return Fan("strip" if is_tight else self.face.name, [(0, reach) for reach in reaches])
        sign = -1 if spot.fan == "left" else 1
        return Fan("side" if self.face is LARGE else "full", [(sign * r, 0) for r in reaches])

    def card_box(self, pile: str, offset: Point = (0, 0)) -> Box:
        x, y = self.spots[pile].x + offset[0], self.spots[pile].y + offset[1]
        return Box(x, y, x + self.card_width, y + self.card_height)

    def zone(self, pile: str) -> Box:
        """All the table that belongs to a pile, however few cards it holds."""
        spot, box = self.spots[pile], self.card_box(pile)
        return Box(
            box.left - (spot.room if spot.fan == "left" else 0),
            box.top,
            box.right + (spot.room if spot.fan == "right" else 0),
            box.bottom + (spot.room if spot.fan == "down" else 0),
        )

    def hit(self, position: Position, x: float, y: float) -> tuple[str, int] | None:
        """The pile at a point, and how many cards lie from the one there to the top."""
        margin = min(self.gap / 2, 8)
        reaches = (0, margin)  # a near miss counts, but never against a hit
        piles = (p for reach in reaches for p in self.spots if self.zone(p).holds(x, y, reach))
        if (pile := next(piles, None)) is None:
            return None
        boxes = [self.card_box(pile, at) for at in reversed(self.fan(position, pile).offsets)]
        sizes = (n for reach in reaches for n, box in enumerate(boxes, 1) if box.holds(x, y, reach))
        return pile, next(sizes, 0)

    def _steps(self, spot: Spot, hidden: int, covered: int) -> tuple[float, float]:
        """The strips of face-down and face-up cards. The face-down ones give way first."""
        width = self.card_width
        roomy = max(self.face.roomy_strip * width, min(_FINGER, 0.7 * width))
        spare = (spot.room - max(covered, 0) * roomy) / max(hidden, 1)
        hidden_step = min(roomy * _HIDDEN_SHARE, max(_LEAST_HIDDEN_STRIP * width, spare))
        return hidden_step, min(roomy, (spot.room - hidden * hidden_step) / max(covered, 1))


class _Cell(NamedTuple):
    column: int
    row: int
    fan: str


class _Grid(NamedTuple):
    cells: dict[str, _Cell]
    columns: int
    rows: int
    has_wings: bool
    rows_above_fans: int


def lay_out(
    game: SiteGame,
    position: Position,
    width: float,
    height: float,
    *,
    mirrored: bool = False,
    large_index: bool = False,
    depth_before: int = 0,
) -> Geometry:
    """The layout with the largest cards in which every column of `position` can be read."""
    plans = game.plans
    best: tuple[float, _Grid, Face] | None = None
    for text in plans.grids:
        grid = _parse(game, text, mirrored)
        size = _card_width(grid, FULL, plans.usual_depth, width, height)
        face = LARGE if large_index or size < _SMALLEST_FULL_FACE else FULL
        size = _card_width(grid, face, plans.usual_depth, width, height)
        if best is None or size > best[0] * _WORTH_AN_UNFAMILIAR_PLAN:
            best = size, grid, face
    assert best
    _, grid, face = best
    longest = _longest_column(position, face)
    excess = max(0, longest - plans.usual_depth)
    depth = plans.usual_depth + _DEPTH_STEP * ceil(excess / _DEPTH_STEP)
    if depth_before < longest + _MOST_SPARE_DEPTH:
        depth = max(depth, depth_before)
    return _place(game, grid, face, depth, width, height)


def _longest_column(position: Position, face: Face) -> float:
    """In face-up cards; a face-down one counts as the fraction of a strip that it needs."""
    saved = 1 - _LEAST_HIDDEN_STRIP / face.top_strip
    pairs = zip(position.columns, position.hidden, strict=True)
    return max(len(column) - hidden * saved for column, hidden in pairs)


@cache
def _parse(game: SiteGame, text: str, mirrored: bool) -> _Grid:
    rows = [line.split() for line in text.strip().splitlines()]
    rows = [[word if word.lstrip("<>") in game.piles else "." for word in row] for row in rows]
    kept = [index for index in range(len(rows[0])) if any(row[index] != "." for row in rows)]
    rows = [[row[index] for index in kept] for row in rows if set(row) != {"."} or len(rows) < 3]
    cells: dict[str, _Cell] = {}
    for y, row in enumerate(rows):
        for x, word in enumerate(_mirror(game, row) if mirrored else row):
            pile = word.lstrip("<>")
            if pile == WASTE and pile in cells:
                is_across = cells[pile].row == y
                if game.draw_size > 1:
                    cells[pile] = cells[pile]._replace(fan="right" if is_across else "down")
                elif mirrored and is_across:
                    cells[pile] = _Cell(x, y, "")
            elif pile != ".":
                fan = {"<": "left", ">": "right", "t": "down"}.get(word[0], "")
                cells[pile] = _Cell(x, y, fan)
    first = cells[game.columns[0]]
    return _Grid(cells, len(kept), len(rows), first.fan != "down", first.row)


def _mirror(game: SiteGame, row: list[str]) -> list[str]:
    """Swaps left for right, but the columns keep their order, which their numbers follow."""
    columns = iter([word for word in row if word.lstrip("<>") in game.columns])
    return [next(columns) if word.lstrip("<>") in game.columns else word for word in row[::-1]]


def _extent(grid: _Grid, face: Face, depth: int, card_height: float) -> Point:
    """The width and height that a grid needs, in card widths."""
    across = grid.columns * (1 + _GAP) + _GAP
    down = grid.rows * (card_height + _GAP) + _GAP
    if grid.has_wings:
        return across + 2 * (depth - 1) * face.side_strip, down
    above = grid.rows_above_fans * (card_height + _ROW_GAP)
    return across, max(down, above + card_height + (depth - 1) * face.top_strip + 2 * _GAP)


def _card_width(grid: _Grid, face: Face, depth: int, width: float, height: float) -> float:
    across, down = _extent(grid, face, depth, face.least_height)
    return min(width / across, height / down)


def _place(
    game: SiteGame, grid: _Grid, face: Face, depth: int, width: float, height: float
) -> Geometry:
    size = max(1, int(2 * _card_width(grid, face, depth, width, height)) / 2)
    shape = face.most_height
    while shape > face.least_height and _extent(grid, LARGE, depth + 4, shape)[1] * size > height:
        shape = max(face.least_height, shape - 0.05)
    card_height = round(shape * size, 1)
    across, down = _extent(grid, face, depth, shape)
    spare_width, spare_height = width - across * size, height - down * size
    gap = min(_WIDEST_GAP * size, _GAP * size + spare_width / (grid.columns + 1))
    left = (width - grid.columns * (size + gap) + gap) / 2
    top = _GAP * size + max(0, min(0.25 * size, spare_height / (grid.rows + 1) / 2))
    # Rows that a column fans out below keep a wider gap, if the rows beside it allow.
    row_gap = max(top, _ROW_GAP * size) if grid.rows_above_fans + 1 == grid.rows else top
    spots = {}
    for pile, cell in grid.cells.items():
        x, y = left + cell.column * (size + gap), top + cell.row * (card_height + row_gap)
        if pile == WASTE:
            room = size if cell.fan else 0
        elif cell.fan == "down":
            room = height - _GAP * size - y - card_height
        else:
            room = left - _GAP * size if cell.fan else 0
        spots[pile] = Spot(round(x, 1), round(y, 1), cell.fan, room)
    return Geometry(game, width, height, size, card_height, gap, face, depth, spots)
