"""Chooses the size of the cards and the place of each pile, for a table of a given size."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from patience.games import SiteGame
from patience.ui.table.geometry import FULL, LARGE, PRINT, Face, Geometry, Point
from patience.ui.table.layout.columns import lay_out_columns
from patience.ui.table.layout.grid import parse_grid
from patience.ui.table.layout.places import lay_out_places

_SMALLEST_FULL_FACE, _EASY_STRIP, _LOW_TABLE = 72, 40, 420  # pixels
_NARROW_CARD = 30  # pixels
_READABLE_STRIP = 0.6  # of such a card
_UPRIGHT = 1.1  # a table this many times as tall as it is wide is held in the hand
_WORTH_AN_UNFAMILIAR_PLAN = 1.1
_WORTH_LONGER_COLUMNS = 0.95

_Plan = Callable[[Face, Point], Geometry]


def lay_out(
    game: SiteGame,
    width: float,
    height: float,
    *,
    mirrored: bool = False,
    large_print: bool = False,
    tray_on_top: bool = False,
    usual_height: float = 0,
) -> Geometry:
    """By the plan with the largest cards.

    That is chosen for the `usual_height`, so a long message or a review never rearranges the piles.
    """
    size, usual = (max(width, 1), max(height, 1)), (max(width, 1), max(usual_height, height, 1))
    faces = (PRINT,) if large_print else (FULL, LARGE)
    best: tuple[_Plan, Geometry] | None = None
    is_tray_at_foot = usual[1] > _UPRIGHT * width and not tray_on_top
    for plan in _plans(game, mirrored, is_tray_at_foot):
        tries = [plan(face, usual) for face in faces]
        geometry = tries[0] if tries[0].card_width >= _SMALLEST_FULL_FACE else tries[-1]
        if best is None or _is_better(geometry, best[1]):
            best = plan, geometry
    assert best
    return best[0](best[1].face, size)


def _plans(game: SiteGame, mirrored: bool, is_tray_at_foot: bool) -> list[_Plan]:
    """The most familiar first."""
    if game.places:
        return [partial(lay_out_places, game, mirrored, beside) for beside in (False, True)]
    grids = (parse_grid(game, text, mirrored) for text in game.plans.grids)
    return [partial(lay_out_columns, grid, is_tray_at_foot) for grid in grids]


def _is_better(new: Geometry, old: Geometry) -> bool:
    game, gain = new.game, new.card_width / old.card_width
    (rooms, tops), (old_rooms, _) = _rooms(new), _rooms(old)
    # Columns share the height only if a fresh deal still opens to a finger's width,
    # unless the cards would otherwise be too narrow for a finger themselves.
    deal = game.deal(1)
    covered = max(len(cards) - 1 - down / 2 for cards, down in zip(*deal[:2], strict=True))
    strip = _EASY_STRIP if old.card_width > _NARROW_CARD else old.card_width * _READABLE_STRIP
    if len(tops) > 1 and min(rooms) < covered * strip:
        return False
    if new.height < _LOW_TABLE and rooms and old_rooms and min(rooms) > 1.1 * min(old_rooms):
        return gain > _WORTH_LONGER_COLUMNS
    return gain > _WORTH_AN_UNFAMILIAR_PLAN


def _rooms(geometry: Geometry) -> tuple[list[float], set[float]]:
    """Of the columns that fan down: how far each may reach, and where they start."""
    spots = [geometry.spots[pile] for pile in geometry.game.columns]
    down = [spot for spot in spots if spot.fan == "down"]
    return [spot.room for spot in down], {spot.y for spot in down}
