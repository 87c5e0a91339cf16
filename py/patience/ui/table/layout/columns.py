"""Lays out a game of columns by one of its grids. Constants are in card widths, unless noted."""

from __future__ import annotations

from itertools import pairwise

from patience.rules.notation import STOCK, WASTE
from patience.ui.table.geometry import LARGE, Face, Geometry, Point, Spot
from patience.ui.table.layout.grid import Grid

_GAP, _WIDEST_GAP, _ROW_GAP, _GUTTER = 0.06, 0.3, 0.14, 0.15
_TIGHT_STRIP = 0.32  # the most that cards give up in size for, in a column of the usual depth
_FINGER = 44  # pixels
_WASTE_FAN = 0.8  # short of its second cell, which sets it apart from the next pile
_NUMBERS = 14  # pixels above a column, for its number


def lay_out_columns(grid: Grid, wants_tray_at_foot: bool, face: Face, table: Point) -> Geometry:
    game, (width, height) = grid.game, table
    depth, banks, rows = game.plans.usual_depth, grid.bank_rows, len(grid.rows)
    has_tray = banks == [rows - 1] and rows > 1
    is_tray_at_foot = has_tray and wants_tray_at_foot and bool(game.has_stock or game.cells)
    lower_banks = [] if is_tray_at_foot else [row for row in banks if row]
    usable = height - _NUMBERS * (1 + len(lower_banks))

    across, down = _extent(grid, face, depth, face.least_height)
    size = max(1, int(2 * min(width / across, usable / down)) / 2)
    shape = face.most_height
    while shape > face.least_height and _extent(grid, face, depth + 2, shape)[1] * size > usable:
        shape = max(face.least_height, shape - 0.05)
    card_height, margin = round(shape * size, 1), _GAP * size

    columns = len(grid.rows[0])
    gap = min(_WIDEST_GAP * size, margin + (width - across * size) / (columns + 1))
    gutters, gutter = grid.gutters, _GUTTER * size
    left = (width - columns * (size + gap) + gap - len(gutters) * gutter) / 2
    spare = usable - _extent(grid, face, depth, shape)[1] * size
    air = max(0, min(0.2 * size, spare / (rows + 1) / 2))
    top = max(_NUMBERS, margin + air)
    pitch = card_height + (_ROW_GAP * size if has_tray else margin) + air
    tops = [top + row * pitch for row in range(rows)]
    floors = dict.fromkeys(banks, height - margin)
    heads: dict[int, float] = {}
    if len(banks) > 1:
        # The banks share the height under any tray, and so do the piles beside them.
        first = banks[0]
        start = tops[first] + (_NUMBERS if first else 0)
        tops[first:] = [start + n * (height - start) / (rows - first) for n in range(rows - first)]
        heads = {row: start + n * (height - start) / len(banks) for n, row in enumerate(banks)}
        floors |= {
            row: heads[below] - max(_ROW_GAP * size, _NUMBERS) for row, below in pairwise(banks)
        }
    elif is_tray_at_foot:
        grid = grid.with_tray_at_foot()
        tops[1:] = [height - margin - card_height - row * pitch for row in range(rows - 1)][::-1]
        floors = {0: tops[1] - _ROW_GAP * size}
        # Columns that can never fill the height come down towards the hand.
        unused = floors[0] - top - card_height - depth * max(_FINGER, card_height * 0.6)
        tops[0] += max(0, unused * 0.7)
    elif lower_banks:
        row = lower_banks[0]
        drop = max(0, card_height + _NUMBERS - pitch)
        tops[row:] = [top + drop for top in tops[row:]]

    spots = {}
    for pile, (column, row, fan) in grid.cells.items():
        x, y = left + column * (size + gap), tops[row]
        if pile in game.columns:
            y = heads.get(row, y)
        x += gutter * sum(column >= first for first in gutters)
        if pile == WASTE:
            room = _WASTE_FAN * size if fan == "right" else size
            if fan == "right" and grid.cells[STOCK].column > column:
                x += size - room
        else:
            room = floors[row] - y - card_height if fan == "down" else left - margin
        if fan == "down":
            strip = _roomy_strip(face.top_strip * size, card_height, room / depth)
        else:
            strip = _roomy_strip(face.side_strip * size, size, 0)
        spots[pile] = Spot(round(x, 1), round(y, 1), fan, max(room, 0) if fan else 0, strip)
    return Geometry(game, width, height, size, card_height, gap, face, spots)


def _roomy_strip(index: float, card: float, share_of_room: float) -> float:
    """Enough for a finger and for the index, and up to half the card where there is more room."""
    return min(
        0.9 * card, max(_FINGER, 1.1 * index, 0.28 * card, min(1.4 * share_of_room, card / 2))
    )


def _extent(grid: Grid, face: Face, depth: int, card_height: float) -> Point:
    """The width and height that a grid needs, in card widths."""
    banks = grid.bank_rows
    across = len(grid.rows[0]) * (1 + _GAP) + _GAP + len(grid.gutters) * _GUTTER
    down = len(grid.rows) * (card_height + _GAP)
    if not banks:
        return across + 2 * (depth - 1) * min(face.side_strip, LARGE.side_strip), down + _GAP
    above = banks[0] * (card_height + _ROW_GAP)
    column = card_height + (depth - 1) * min(face.top_strip, _TIGHT_STRIP) + _ROW_GAP
    return across, max(down + _GAP, above + len(banks) * column)
