"""Every card fits, can be read and can be hit, on any table and with the longest piles."""

from functools import cache
from itertools import combinations, cycle, islice, pairwise, product

import pytest

from engine.mixes import mix
from engine.positions import DECLARED
from patience.rules.notation import STOCK, WASTE
from patience.ui.table.geometry import FULL, LARGE, PRINT, Box
from patience.ui.table.layout import lay_out

PORTRAIT_PHONES = [(320, 400), (320, 440), (360, 600), (390, 690), (430, 780)]
LANDSCAPE_PHONES = [(500, 270), (568, 230), (600, 325), (780, 340)]
TABLETS = [(600, 600), (768, 900), (1024, 660)]
DESKTOPS = [(1280, 610), (1366, 660), (1440, 790), (1920, 970), (2560, 1330)]
SIZES = PORTRAIT_PHONES + LANDSCAPE_PHONES + TABLETS + DESKTOPS
ROUNDING = 0.15  # positions are given to a tenth of a pixel

PHONE = 390, 620  # the table of a 390 by 844 screen

# The longest column's face-down and face-up cards. Spider's has a run under each row dealt.
LONGEST = {
    "klondike": [(6, 13)],
    "golf": [(0, 5)],
    "spider": [(5, 25), (5, 40)],
    "yukon": [(6, 25), (0, 46)],
}
OF_COLUMNS = [game for game in DECLARED.values() if game.columns]
every_game = pytest.mark.parametrize("game", OF_COLUMNS, ids=lambda game: game.id)


def crowded(game, hidden, face_up):
    """Every pile is as full as it ever gets. Which cards they are makes no difference."""
    column = tuple(islice(cycle(game.deck), hidden + face_up))
    return game.deal(1)._replace(
        columns=(column,) * game.column_count,
        hidden=(hidden,) * game.column_count,
        foundations=(13,) * 4,
        cells=game.deck[: game.cell_count],
        waste=game.deck[:24] if game.draw_size else (),
    )


@cache
def tables(game):
    """Each case's name, position and geometry."""
    extremes = LONGEST.get(game.family, [(0, 19)])
    hidden, longest = extremes[0]
    usual = game.plans.usual_depth
    shapes = [*extremes, (0, usual), (hidden, usual - 1), (0, longest)]
    positions = [game.deal(1), *(crowded(game, *shape) for shape in dict.fromkeys(shapes))]
    return [
        (
            f"{size}, {mirrored=}, {large=}, {position.hidden[-1]}/{len(position.columns[-1])}",
            position,
            lay_out(game, *size, mirrored=mirrored, large_print=large),
        )
        for size, position in product(SIZES, positions)
        for mirrored, large in product((False, True), repeat=2)
    ]


def boxes(geometry, position, pile):
    offsets = geometry.fan(position, pile).offsets or [(0, 0)]
    return [geometry.card_box(pile, offset) for offset in offsets]


def outline(geometry, position, pile):
    lefts, tops, rights, bottoms = zip(*boxes(geometry, position, pile), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def first_shown(game, position, pile):
    if pile == WASTE:
        return max(0, len(position.waste) - game.draw_size)
    return position.hidden_at(pile)


@every_game
def test_every_pile_is_inside_the_table_and_clear_of_the_others(game):
    for case, position, geometry in tables(game):
        assert sorted(geometry.spots) == sorted(game.piles)
        table = Box(0, 0, geometry.width, geometry.height)
        outlines = {pile: outline(geometry, position, pile) for pile in game.piles}
        for pile, box in outlines.items():
            assert table.holds(*box[:2]) and table.holds(*box[2:]), (case, pile)
        for one, other in combinations(game.piles, 2):
            assert not outlines[one].overlap(outlines[other]), (case, one, other)


@every_game
def test_every_face_up_card_shows_its_index(game):
    for case, position, geometry in tables(game):
        for pile in {game.columns[0], game.columns[-1], WASTE} & set(game.piles):
            face, is_down = geometry.face, geometry.spots[pile].fan == "down"
            _, offsets, scale, _ = geometry.fan(position, pile)
            index = (face.top_strip if is_down else face.side_strip) * geometry.card_width * scale
            for under, over in pairwise(offsets[first_shown(game, position, pile) :]):
                showing = over[1] - under[1] if is_down else abs(over[0] - under[0])
                assert showing >= index - ROUNDING, (case, pile)


@every_game
def test_a_column_of_the_usual_depth_keeps_a_good_strip(game):
    usual = crowded(game, 0, game.plans.usual_depth)
    for size in SIZES:
        geometry = lay_out(game, *size)
        for pile in game.columns:
            step = max(map(abs, geometry.fan(usual, pile).offsets[1]))
            assert step >= 0.27 * geometry.card_width, (size, pile)


@every_game
def test_a_press_on_what_shows_of_a_card_finds_it(game):
    # A wing on each side and every other pile, in a third of the cases: `hit` is slow in bulk.
    piles = [pile for pile in game.piles if pile not in game.columns[1:-1]]
    for case, position, geometry in tables(game)[::3]:
        for pile in piles:
            cards, count = boxes(geometry, position, pile), len(position.cards_at(pile))
            top = cards[-1]
            middle = (top.left + top.right) / 2, (top.top + top.bottom) / 2
            assert geometry.hit(position, *middle) == (pile, min(count, 1)), (case, pile)
            for index, (under, over) in enumerate(pairwise(cards)):
                if under == over:
                    assert pile not in game.columns, (case, pile)
                    continue
                point = middle_of_strip(under, over)
                assert geometry.hit(position, *point) == (pile, count - index), (case, pile)


def middle_of_strip(under, over):
    if over.top > under.top:
        return (under.left + under.right) / 2, (under.top + over.top) / 2
    x = (under.left + over.left if over.left > under.left else under.right + over.right) / 2
    return x, (under.top + under.bottom) / 2


@every_game
def test_a_press_on_any_top_card_finds_its_pile(game):
    for case, position, geometry in tables(game)[::5]:
        for pile in game.piles:
            top = boxes(geometry, position, pile)[-1]
            for corner in ((top.left + 1, top.top + 1), (top.right - 1, top.bottom - 1)):
                assert geometry.hit(position, *corner)[0] == pile, (case, pile)
        assert geometry.hit(position, -20, -20) is None


@every_game
def test_fans_open_to_a_finger_on_an_upright_phone_and_tablet(game):
    position = game.deal(1)
    for size in (PHONE, (820, 940)):
        geometry = lay_out(game, *size)
        for pile in game.columns:
            shown = geometry.fan(position, pile).offsets[position.hidden_at(pile) :]
            assert all(over[1] - under[1] >= 40 - ROUNDING for under, over in pairwise(shown)), size


@every_game
def test_the_stock_and_the_cells_are_under_the_thumb_on_an_upright_phone(game):
    spots = lay_out(game, *PHONE).spots
    for pile in {STOCK, *game.cells} & set(game.piles):
        assert spots[pile].y > 0.7 * PHONE[1]


@every_game
def test_a_column_has_room_for_its_number(game):
    for size in SIZES:
        assert min(spot.y for spot in lay_out(game, *size).spots.values()) >= 14


@every_game
def test_a_taller_message_rearranges_no_piles(game):
    for width, height in (PHONE, (320, 400)):
        lower = lay_out(game, width, height - 80, usual_height=height)
        assert list(lower.spots) == list(lay_out(game, width, height).spots)


def test_castle_has_wings_on_a_desktop_and_two_banks_on_a_tall_phone():
    game = DECLARED["castle"]
    for size in DESKTOPS:
        right, left = (lay_out(game, *size, mirrored=way).spots for way in (False, True))
        assert (right["t1"].fan, right["t5"].fan) == ("left", "right")
        assert (left["t1"], left["t5"]) == (right["t5"], right["t1"])
    phone = lay_out(game, *PHONE)
    assert len({phone.spots[pile].y for pile in game.columns}) == 2
    assert phone.card_width > PHONE[0] / 7


@every_game
def test_the_left_hand_gets_the_other_side_and_the_same_cards(game):
    for size in SIZES:
        right, left = (lay_out(game, *size, mirrored=way) for way in (False, True))
        assert left.card_width == right.card_width
        for piles in ({STOCK} & set(game.piles), game.cells, game.foundations):
            mirror_image = sorted(size[0] - right.card_box(pile).right for pile in piles)
            lefts = sorted(left.spots[pile].x for pile in piles)
            assert lefts == pytest.approx(mirror_image, abs=0.2)
        if right.spots["t1"].fan == "down":
            assert [pile for pile in left.spots if pile in game.columns] == list(game.columns)


@every_game
def test_large_print_is_much_larger_on_every_screen(game):
    position, pile = game.deal(1), game.columns[0]
    for size in (PHONE, (630, 390), (1366, 660)):
        usual, large = (lay_out(game, *size, large_print=way) for way in (False, True))
        assert (usual.face in (FULL, LARGE), large.face) == (True, PRINT)
        before, after = (
            it.face.top_strip * it.card_width * it.fan(position, pile).index_scale
            for it in (usual, large)
        )
        assert after > 1.15 * before, size


@pytest.mark.parametrize("size", [(360, 450), PHONE, (740, 270), (1366, 660)], ids=str)
def test_any_rules_get_a_table_on_which_every_pile_lies_clear(size):
    for seed in range(120):
        game = mix(seed)[0]
        position = game.deal(1)
        geometry = lay_out(game, *size, mirrored=bool(seed % 2))
        outlines = [outline(geometry, position, pile) for pile in game.piles]
        table = Box(0, 0, *size)
        for box in outlines:
            assert table.holds(*box[:2], ROUNDING) and table.holds(*box[2:], ROUNDING), seed
        assert all(a.overlap(b) < 1 for a, b in combinations(outlines, 2)), seed
