"""Chooses the size of the cards and the place of each pile, for a table of a given size."""

from __future__ import annotations

from patience.games import SiteGame
from patience.ui.table.geometry import FULL, LARGE, PRINT, Geometry
from patience.ui.table.layout.columns import lay_out_columns
from patience.ui.table.layout.grid import parse_grid
from patience.ui.table.layout.places import lay_out_places

_SMALLEST_FULL_FACE, _EASY_STRIP = 72, 40  # pixels
_WORTH_AN_UNFAMILIAR_PLAN = 1.1


def lay_out(
    game: SiteGame,
    width: float,
    height: float,
    *,
    mirrored: bool = False,
    large_print: bool = False,
) -> Geometry:
    """The plan with the largest cards."""
    size = max(width, 1), max(height, 1)
    faces = (PRINT,) if large_print else (FULL, LARGE)
    if game.places:
        plans = [
            [lay_out_places(game, face, size, mirrored, is_beside) for face in faces]
            for is_beside in (False, True)
        ]
    else:
        grids = (parse_grid(game, text, mirrored) for text in game.plans.grids)
        plans = [[lay_out_columns(game, grid, face, size) for face in faces] for grid in grids]
    best, *others = (
        plan[0] if plan[0].card_width >= _SMALLEST_FULL_FACE else plan[-1] for plan in plans
    )
    for other in others:
        if other.card_width > best.card_width * _WORTH_AN_UNFAMILIAR_PLAN and not _is_cramped(
            other
        ):
            best = other
    return best


def _is_cramped(geometry: Geometry) -> bool:
    """Columns share the height only if a fresh deal still opens to a finger's width."""
    game = geometry.game
    spots = [geometry.spots[pile] for pile in game.columns]
    if len({spot.y for spot in spots if spot.fan == "down"}) < 2:
        return False
    covered = max(map(len, game.deal(1).columns)) - 1
    return min(spot.room for spot in spots) < covered * _EASY_STRIP
