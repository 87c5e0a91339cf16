"""Games of overlapping places fit every table, and a press finds the card that shows there."""

from itertools import combinations, product

import pytest

from engine.positions import DECLARED
from patience.rules.notation import STOCK, WASTE
from patience.ui.table.geometry import Box
from patience.ui.table.layout import lay_out

SIZES = [(320, 380), (390, 620), (390, 320), (630, 390), (820, 940), (1366, 660), (2560, 1330)]
OF_PLACES = [game for game in DECLARED.values() if game.places]
pytestmark = pytest.mark.parametrize("game", OF_PLACES, ids=lambda game: game.id)


def tables(game):
    for size, mirrored, large in product(SIZES, (False, True), (False, True)):
        yield lay_out(game, *size, mirrored=mirrored, large_print=large)


def test_everything_is_on_the_table_and_only_places_overlap(game):
    for geometry in tables(game):
        table = Box(-0.1, -0.1, geometry.width, geometry.height)
        places = [geometry.card_box(pile) for pile in game.tableau]
        tray = [geometry.card_box(STOCK), geometry.card_box(WASTE), geometry.draw_button]
        tray = list(filter(None, tray))
        assert all(table.holds(*box[:2]) and table.holds(*box[2:]) for box in places + tray)
        assert not any(a.overlap(b) for a, b in (*combinations(tray, 2), *product(tray, places)))
        assert (geometry.draw_button is not None) == game.stock.is_face_up


def test_a_card_lies_under_those_that_cover_it_and_shows_its_index(game):
    for geometry in tables(game):
        boxes = [geometry.card_box(pile) for pile in game.tableau]
        for box, covers in zip(boxes, game.places.covers, strict=True):
            for cover in covers:
                assert box.overlap(boxes[cover])
                index = geometry.face.top_strip * geometry.card_width
                assert boxes[cover].top - box.top >= index - 0.15


def test_a_press_finds_the_card_in_front_and_never_one_that_has_gone(game):
    position, last = game.deal(1), game.tableau[-1]
    without_last = position.shifted(last, WASTE)
    for geometry in tables(game):
        for pile in game.piles:
            box = geometry.card_box(pile)
            assert geometry.hit(position, (box.left + box.right) / 2, box.top + 2)[0] == pile
        box = geometry.card_box(last)
        assert geometry.hit(without_last, box.right - 2, box.bottom - 2) is None
        assert geometry.hit(without_last, box.left + 2, box.top + 2)[0] in game.tableau[:-1]
