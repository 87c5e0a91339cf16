"""Lays out a game of overlapping places, with its stock and waste below them or beside them."""

from __future__ import annotations

from patience.games import SiteGame
from patience.rules.notation import STOCK, WASTE
from patience.ui.table.geometry import Box, Face, Geometry, Point, Spot

# In card widths.
_GAP, _MARGIN, _TRAY_GAP, _WIDEST_TRAY_GAP = 0.04, 0.08, 0.25, 1.1
_LEAST_STEP = 0.45
_MOST_STEP = 0.66  # of a card's height: any more, and it would hardly look covered
_NARROWEST_PITCH = 0.7  # of a row whose cards overlap, to be larger
_FINGER, _BUTTON_WIDTH, _BUTTON_HEIGHT = 44, 80, 56  # pixels


def lay_out_places(
    game: SiteGame, mirrored: bool, is_tray_beside: bool, face: Face, table: Point
) -> Geometry:
    assert game.places
    width, height = table
    steps = len(game.places.rows) - 1
    in_a_row = max(x for x, _ in game.places.spots) / 2
    # Where covered cards lie face down, an overlap along a row cannot be mistaken for a cover.
    overlaps = game.hides_cards and not is_tray_beside and width < (in_a_row + 1) * _FINGER
    pitch = _NARROWEST_PITCH if overlaps else 1 + _GAP
    span = in_a_row * pitch + 1
    has_button = game.stock.is_face_up
    # The button may be wider than the stock and the waste, between which it stands.
    usable = width - (_BUTTON_WIDTH / 2 if has_button and is_tray_beside else 0)
    least_step = max(_LEAST_STEP, face.top_strip)
    across = span + 2 * _MARGIN + (1 + _TRAY_GAP if is_tray_beside else 0)
    cards_down, gaps_down = (1, 2 * _MARGIN) if is_tray_beside else (2, 2 * _MARGIN + _TRAY_GAP)
    down = steps * least_step + cards_down * face.least_height + gaps_down
    size = max(1, int(2 * min(usable / across, height / down)) / 2)

    # Spare height goes to the cards and the rows alike, and then round them.
    free = height / size - gaps_down
    growth = free / (down - gaps_down)
    shape = min(face.most_height, face.least_height * growth)
    step = size * min(_MOST_STEP * shape, (free - cards_down * shape) / max(steps, 1))
    card_height = round(shape * size, 1)
    rows_height = steps * step + card_height
    least_button = _BUTTON_HEIGHT if is_tray_beside else _BUTTON_WIDTH
    button = max(least_button, 0.75 * size) if has_button else 0
    between = button + 0.3 * size  # the stock and the waste
    side = -1 if mirrored else 1

    if is_tray_beside:
        tray = max(size, _BUTTON_WIDTH if has_button else 0)
        tray_gap = min(_WIDEST_TRAY_GAP * size, width - (span + 2 * _MARGIN) * size - tray)
        middle = width / 2 - side * (tray_gap + tray) / 2
        top = (height - rows_height) / 2
        x, y = middle + side * (span * size + tray + 2 * tray_gap) / 2, height / 2
        reach_x, reach_y = 0.0, (between + card_height) / 2
        wide, tall = tray / 2, button / 2
    else:
        spare = height - rows_height - card_height - 2 * _MARGIN * size
        tray_gap = max(_TRAY_GAP * size, 0.4 * spare)  # on a tall screen, down by the thumb
        middle, top = width / 2, _MARGIN * size + 0.7 * (spare - tray_gap)
        x, y = middle, top + rows_height + tray_gap + card_height / 2
        reach_x, reach_y = side * (between + size) / 2, 0.0
        wide, tall = button / 2, max(card_height, _BUTTON_HEIGHT) / 2

    left = middle - span * size / 2
    spots = {
        pile: Spot(
            round(left + half / 2 * pitch * size, 1),
            round(top + row * step, 1),
            strip=pitch * size if overlaps else 0,
        )
        for pile, (half, row) in zip(game.tableau, game.places.spots, strict=True)
    }
    for pile, way in ((WASTE, -1), (STOCK, 1)):
        corner = x + way * reach_x - size / 2, y + way * reach_y - card_height / 2
        spots[pile] = Spot(round(corner[0], 1), round(corner[1], 1))
    draw = Box(x - wide, y - tall, x + wide, y + tall) if button else None
    return Geometry(game, width, height, size, card_height, _TRAY_GAP * size, face, spots, draw)
