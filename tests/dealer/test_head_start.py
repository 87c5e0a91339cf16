"""A move whose cards set off before it is saved and reported."""

import pytest

from dealer.seats import Seat
from dealer.test_comforts import proved
from patience.dealer.events import Shifted
from patience.rules.notation import STOCK

DEAL = "game=klondike-easy&deal=2"


def hurried(query=DEAL, moves=()):
    seat, set_off = Seat(query).play(moves), []
    seat.dealer.set_off = lambda position: set_off.append(position) is None
    seat.events.clear()
    return seat, set_off


def test_the_cards_set_off_before_anything_is_reported():
    seat, set_off = hurried()
    seat.dealer.tap(STOCK, 1)
    assert set_off == [seat.attempt.position]
    assert (seat.events, seat.scene.moves) == ([], 0)
    seat.dealer.conclude()
    assert seat.events.count(Shifted(is_play=True)) == seat.scene.moves == 1
    assert seat.another_tab(DEAL).scene.position == set_off[0]


@pytest.mark.parametrize(
    "interruption",
    [
        lambda dealer: dealer.set_absent("hidden", True),
        lambda dealer: dealer.press("pause"),
        lambda dealer: dealer.open_address(lambda: {"game": "castle", "deal": "2"}),
        lambda dealer: dealer.tap(STOCK, 1),
        lambda dealer: dealer.question(),
    ],
)
def test_whatever_comes_next_saves_and_reports_the_move_first(interruption):
    seat, set_off = hurried()
    seat.dealer.tap(STOCK, 1)
    interruption(seat.dealer)
    assert seat.events[0] == Shifted(is_play=True)
    assert seat.another_tab(DEAL).scene.position == set_off[0]


def test_a_refusal_and_a_win_do_not_wait():
    query, line = proved("castle")
    seat, set_off = hurried(query, line[:-1])
    seat.dealer.tap("fC", 1)
    assert seat.text
    seat.dealer.tap(line[-1].source, 1)
    assert (set_off, seat.scene.state) == ([], "won")
