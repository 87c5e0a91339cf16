"""Where a game's piles may lie on the table, for screens of any shape."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from patience.errors import RulesError
from patience.rules.game import Game
from patience.rules.notation import KIND, WASTE

_Rows = list[list[str]]

_PHONE_WIDTH = 7  # the most cards across that are comfortable
_SIDE_HEIGHT, _TALL_SIDE = 4, 6


class Plans(NamedTuple):
    """Table layouts, as grids of piles. Geometry picks the one with the largest cards.

    A column fans down from its cell, or sideways if marked `<` or `>`. The waste takes two cells,
    and fans from the first towards the second. Piles that a level lacks are left out. Columns in
    several rows share the height. A game of places needs no grid.
    """

    usual_depth: int  # cards are sized for a column this long, and a longer one tightens
    grids: tuple[str, ...]  # the most familiar first


def completed(game: Game, plans: Plans) -> Plans:
    """With what a game file left out worked out from the rules."""
    if game.places:
        return Plans(1, ())
    grids = plans.grids or tuple("\n".join(map(" ".join, rows)) for rows in _grids(game))
    return Plans(plans.usual_depth or _usual_depth(game), grids)


def check_grid(game: Game, grid: object) -> None:
    rows = [line.split() for line in grid.strip().splitlines()] if isinstance(grid, str) else []
    named = Counter(word.lstrip("<>") for row in rows for word in row if word != ".")
    is_once_each = all(0 < named[pile] <= 1 + (pile == WASTE) for pile in game.piles)
    if game.places or len(set(map(len, rows))) != 1 or not is_once_each or named.keys() - KIND:
        raise RulesError("table.grids", "a grid has rows of one length, and names each pile once.")


def _usual_depth(game: Game) -> int:
    deal = game.deal(1)
    later = len(deal.stock) // game.column_count if game.stock.onto_columns else 0
    dealt = max(map(len, deal.columns)) + later
    return min(
        16,
        max(dealt + 4, 12 if game.hides_cards else 9)
        if any(game.riders.values())
        else max(dealt, 2),
    )


def _grids(game: Game) -> list[_Rows]:
    columns, home = list(game.columns), list(game.foundations)
    stock = [*game.stock_piles, *[WASTE] * (game.draw_size > 1)]
    left = [piles for piles in (stock, list(game.reserves), list(game.cells)) if piles]
    beside = _side_by_side(_strips(left), [columns], _strips([home]))
    if not left and len(columns) == 2 * len(home) and not game.hides_cards:
        half = len(home)
        wings = [[f"<{columns[n]}", pile, f">{columns[half + n]}"] for n, pile in enumerate(home)]
        above = [["."] * (half // 2) + home + ["."] * (half - half // 2), columns]
        return [wings, above, beside, _side_by_side(_banks(columns, 2, gap=1), _strips([home]))]
    tray = sum(map(len, left)) + len(home)
    width = max(len(columns), min(tray, _PHONE_WIDTH))
    grids = [[*_tray(left, home, width), _centred(columns, width)], beside]
    if len(columns) < width:
        width = max(len(columns), _SIDE_HEIGHT)
        grids.append([*_tray(left, home, width), _centred(columns, width)])
    for count in (2, 3):
        if len(columns) > 4 * count:
            strips = _strips([home, *left], _TALL_SIDE)
            grids.append(_side_by_side(_banks(columns, count, _TALL_SIDE // count - 1), strips))
            banks = _banks(columns, count)
            for width in sorted({len(banks[0]), max(len(banks[0]), min(tray, _PHONE_WIDTH))}):
                grids.append([*_tray(left, home, width), *(_centred(row, width) for row in banks)])
    return grids


def _tray(left: _Rows, home: list[str], width: int) -> _Rows:
    """The piles above the columns, on as few rows as keep each kind together."""
    rows: _Rows = []
    for piles in left:
        for part in _parts(piles, width):
            if rows and len(rows[-1]) + len(part) <= width:
                rows[-1] += part
            else:
                rows.append(part)
    own_rows = []
    for part in _parts(home, width):
        if roomy := [row for row in rows if len(row) + len(part) <= width]:
            roomy[0] += ["."] * (width - len(roomy[0]) - len(part)) + part
        else:
            own_rows.append(["."] * (width - len(part)) + part)
    return own_rows + [row + ["."] * (width - len(row)) for row in rows]


def _parts(piles: list[str], longest: int) -> _Rows:
    """As few as can be, and as even."""
    count = -(-len(piles) // longest)
    size = -(-len(piles) // count) if piles else 1
    return [piles[start : start + size] for start in range(0, len(piles), size)]


def _banks(columns: list[str], count: int, gap: int = 0) -> _Rows:
    banks = _parts(columns, -(-len(columns) // count))
    width = len(banks[0])
    padded = (bank + ["."] * (width - len(bank)) for bank in banks)
    return [row for bank in padded for row in (bank, *[["."] * width] * gap)]


def _centred(piles: list[str], width: int) -> list[str]:
    spare = width - len(piles)
    return ["."] * (spare - spare // 2) + piles + ["."] * (spare // 2)


def _strips(kinds: _Rows, height: int = _SIDE_HEIGHT) -> _Rows:
    """The piles at one side of the columns, each kind downwards."""
    strips: _Rows = []
    for part in (part for piles in kinds for part in _parts(piles, height)):
        if strips and len(strips[-1]) + len(part) <= height:
            strips[-1] += part
        else:
            strips.append(part)
    return [list(row) for row in zip_longest(*strips, fillvalue=".")]


def _side_by_side(*blocks: Sequence[list[str]]) -> _Rows:
    return [
        [word for b in blocks if b for word in (b[y] if y < len(b) else ["."] * len(b[0]))]
        for y in range(max(map(len, blocks)))
    ]
