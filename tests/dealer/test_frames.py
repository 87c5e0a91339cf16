"""A move whose cards set off before it is saved and reported."""

import pytest

from dealer.seats import Seat
from dealer.test_comforts import proved
from patience.play.finish import is_ready_to_finish
from patience.rules.notation import HOME, STOCK
from patience.table.events import SetOff, Shifted

DEAL = "game=klondike-easy&deal=2"


def slow(query=DEAL, moves=()):
    seat = Seat(query).play(moves)
    seat.is_slow = True
    seat.events.clear()
    return seat


def test_the_cards_set_off_before_anything_else_is_reported():
    seat = slow()
    seat.dealer.tap(STOCK, 1)
    assert (seat.events, seat.scene.moves) == ([SetOff(seat.attempt.position)], 0)
    seat.draw_frame()
    assert seat.events.count(Shifted(is_play=True)) == seat.scene.moves == 1
    assert seat.another_tab(DEAL).scene.position == seat.events[0].position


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
    seat = slow()
    seat.dealer.tap(STOCK, 1)
    interruption(seat.dealer)
    assert seat.events[1] == Shifted(is_play=True)
    assert seat.another_tab(DEAL).scene.position == seat.events[0].position


def test_each_move_is_saved_in_its_first_frame_and_finish_is_offered_once_caught_up():
    query, line = proved("castle")
    seat, is_ready = slow(query), False
    for move in line[:-1]:
        seat.dealer.grab(move.source, move.size)
        seat.dealer.drop(move.source, move.size, ["fC" if move.target == HOME else move.target])
        assert seat.scene.offers_finish == is_ready
        seat.draw_frame()
        assert seat.another_tab(query).scene.position == seat.attempt.position
        seat.draw_frame()
        is_ready = is_ready_to_finish(seat.scene.game, seat.attempt.position)
        assert (seat.scene.position, seat.scene.offers_finish) == (seat.attempt.position, is_ready)
    assert is_ready
    assert not seat.play(line[-1:]).scene.offers_finish


def test_a_refusal_and_a_win_do_not_wait():
    query, line = proved("castle")
    seat = slow(query, line[:-1])
    seat.dealer.tap("fC", 1)
    assert seat.text
    seat.dealer.tap(line[-1].source, 1)
    assert not any(isinstance(event, SetOff) for event in seat.events)
    assert seat.scene.state == "won"
