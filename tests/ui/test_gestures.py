"""Every gesture does what was meant, in every game, and none is ignored without a sign."""

from itertools import cycle, islice, pairwise, product
from math import cos, sin
from random import Random

import pytest

from engine.positions import DECLARED
from patience.play.taps import moves_of, target_pile
from patience.rules.notation import HOME, STOCK, STOCK_MOVES
from patience.ui.input.gestures import (
    Carry,
    DoubleTaps,
    Drop,
    Gestures,
    Lift,
    PutBack,
    Sight,
    Spread,
    Tap,
)
from patience.ui.table.layout import lay_out

TABLES = [(360, 426), (390, 620), (512, 340), (1366, 660)]
every_game = pytest.mark.parametrize("game", DECLARED.values(), ids=lambda game: game.id)


def middle(box):
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def movable(game):
    """Cards that can move, in positions of a random game: what is seen, their move and size."""
    random, position = Random(game.id), game.deal(1)
    for geometry in islice(cycle([lay_out(game, *size) for size in TABLES]), 16):
        if not (moves := game.legal_moves(position)):
            return
        move = random.choice(moves)
        if move not in STOCK_MOVES:
            yield Sight(geometry, position), move, move.size if move.source in game.columns else 1
        position = game.apply(position, move)


def trace(sight, *points, is_blunt=False):
    """What one press comes to, leaving out the lifting and carrying on the way."""
    gestures = Gestures()
    intents = gestures.down(0, points[0], sight, is_blunt=is_blunt)
    for point in points:
        intents += gestures.move(0, point, sight)
    intents += gestures.up(0, points[-1], sight)
    assert not gestures.is_pressed
    return [intent for intent in intents if not isinstance(intent, Lift | Carry)]


def outcome(intents):
    return type(intents[-1]), *intents[-1]


@pytest.mark.parametrize(
    ("times", "acted"),
    [
        ((0, 250, 500, 750), [0, 250, 500, 750]),
        ((0, 200), [0]),
        ((0, 120, 400, 520), [0, 400]),
        ((0, 150, 300), [0, 300]),
    ],
)
def test_only_the_second_half_of_a_double_tap_is_dropped(times, acted):
    def acts(taps, time, repeatable=None):
        taps.press((50, 50), time)
        taps.release((52, 50))
        return not taps.forbids(repeatable)

    on_a_card, on_the_stock = DoubleTaps(), DoubleTaps()
    assert [time for time in times if acts(on_a_card, time)] == acted
    assert all(acts(on_the_stock, time, STOCK) for time in times)


@every_game
def test_a_click_that_slips_still_plays_its_cards(game):
    for (sight, move, size), slip, angle in product(movable(game), (5, 12, 25), range(6)):
        x, y = middle(sight.geometry.showing(sight.position, move.source, size))
        last = trace(sight, (x, y), (x + slip * cos(angle), y + slip * sin(angle)))[-1]
        assert isinstance(last, Tap | Drop) and last[:2] == (move.source, size)
        if isinstance(last, Drop):
            legal = moves_of(game, sight.position, move.source, size)
            assert last.touched[0] in [move.target for move in legal]


@every_game
def test_cards_that_are_put_back_a_little_aside_are_not_played(game):
    for (sight, move, size), aside in product(movable(game), (-12, 0, 12)):
        x, y = middle(sight.geometry.showing(sight.position, move.source, size))
        intents = trace(sight, (x, y), (x + 60, y + 60), (x + aside, y))
        assert outcome(intents) == (PutBack, move.source)


@every_game
def test_a_drag_reaches_its_target_while_another_finger_taps_the_stock(game):
    for sight, move, size in movable(game):
        geometry, position = sight.geometry, sight.position
        if move.target == HOME and not game.foundations:
            continue
        target, gestures = target_pile(game, position, move), Gestures()
        start = middle(geometry.showing(position, move.source, size))
        end = middle(geometry.card_box(target))
        gestures.down(0, start, sight, is_blunt=False)
        assert gestures.move(0, (start[0] + 50, start[1]), sight)[0] == (move.source, size)
        if game.has_stock:
            stock = middle(geometry.card_box(STOCK))
            gestures.down(1, stock, sight, is_blunt=True)
            assert outcome(gestures.up(1, stock, sight))[:2] == (Tap, STOCK)
        gestures.move(0, end, sight)
        (drop,) = gestures.up(0, end, sight)
        assert drop[:2] == (move.source, size) and target in drop.touched


@every_game
def test_no_press_anywhere_comes_to_nothing(game):
    random = Random(1)
    for sight, _, _ in movable(game):
        for _ in range(12):
            x, y = random.uniform(0, sight.geometry.width), random.uniform(0, sight.geometry.height)
            reach = random.choice((0, 15, 200))
            end = x + random.uniform(-reach, reach), y + random.uniform(-reach, reach)
            assert trace(sight, (x, y), end, is_blunt=True)


def long_yukon_column(face_up):
    game = DECLARED["yukon"]
    cards = [card for column in game.deal(1).columns for card in column]
    columns = (*((card,) for card in cards[:6]), tuple(cards[6 : 12 + face_up]))
    return game, game.deal(1)._replace(columns=columns, hidden=(0,) * 6 + (6,))


@pytest.mark.parametrize("table", TABLES[:3])
def test_a_near_miss_goes_to_the_hinted_card(table):
    game, position = long_yukon_column(28)
    geometry = lay_out(game, *table)
    for size, miss in product(range(2, 28), (-9, 9)):
        x, y = middle(geometry.showing(position, "t7", size))
        intents = trace(Sight(geometry, position, ("t7", size)), (x, y + miss), is_blunt=True)
        assert outcome(intents) == (Tap, "t7", size)


@pytest.mark.parametrize(("table", "face_up"), list(product(TABLES[:3], (24, 40))))
def test_a_tight_column_opens_under_the_finger(table, face_up):
    game, position = long_yukon_column(face_up)
    geometry = lay_out(game, *table)
    assert geometry.fan(position, "t7").hidden_count == 6
    for size in range(2, face_up + 1):
        point = middle(geometry.showing(position, "t7", size))
        first = trace(Sight(geometry, position), point, is_blunt=True)[0]
        assert isinstance(first, Spread)
        opened = geometry._replace(spread=tuple(first))
        box = opened.showing(position, "t7", size)
        assert box.bottom - box.top >= 28
        assert outcome(trace(Sight(opened, position), middle(box), is_blunt=True))[1:] == (
            "t7",
            size,
        )
        reaches = [down for _, down in opened.fan(position, "t7").offsets]
        assert all(0 <= one < other for one, other in pairwise(reaches))
        assert reaches[-1] <= geometry.spots["t7"].room + 0.1
