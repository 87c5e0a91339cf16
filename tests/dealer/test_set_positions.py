"""A position given by a link or an embed."""

from random import Random

import pytest
from seats import Seat

from patience.record.history import history
from patience.rules.notation import parse_moves
from record.tabs import run

OPENING = "t4-f,t4-f,t5-t4"
SET = f"game=castle&deal=89&moves={OPENING}"


def play_any(seat, random):
    if moves := seat.attempt.game.legal_moves(seat.attempt.position):
        seat.play([random.choice(moves)])


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_a_reader_does_loses_the_position(seed):
    random, seat = Random(seed), Seat(SET + "&locked=1")
    given = seat.scene.position
    assert not seat.scene.can_undo
    for _ in range(40):
        match random.choice(["play", "play", "undo", "undo", "redo", "restart", "reload"]):
            case "play":
                play_any(seat, random)
            case "reload":
                seat = seat.another_tab(SET + "&locked=1")
            case button:
                seat.press(button)
        assert seat.attempt.played[:3] == tuple(parse_moves(OPENING))
    assert seat.press("restart").scene.position == given


def test_restart_brings_the_position_back_after_help_has_gone_back_past_it():
    start = Seat(SET).attempt
    lost = next(move for move in start.game.legal_moves(start.position) if str(move) != "t6-t1")
    seat = Seat(f"{SET},{lost}")
    given = seat.scene.position
    seat.hint().think().press("go-back").think().play("t6-t1").press("undo")
    assert seat.scene.moves == 3
    assert seat.press("restart").scene.position == given


def test_trying_a_solution_on_a_locked_table_keeps_the_position():
    seat = Seat(SET + "&locked=1")
    given = seat.scene.position
    seat.press("watch").think().press("step", "step", "play-on")
    assert seat.scene.moves == 5
    assert seat.press("restart").scene.position == given


def test_a_guides_link_opens_at_its_figure_each_time():
    seat = Seat(SET).play("t6-t1")
    assert seat.another_tab(SET).scene.moves == 4
    assert seat.another_tab(SET + "&fresh=1").scene.moves == 3


@pytest.mark.parametrize("query", [SET, "game=castle&deal=89"])
def test_no_other_table_offers_a_game_that_was_set_with_help_off(query):
    seat = Seat(query + "&help=off&locked=1")
    play_any(seat, Random(1))
    assert seat.another_tab(query + "&help=off&locked=1").scene.moves == seat.scene.moves
    assert seat.player.recent() == []
    seat.player.record_result(seat.attempt)
    other = seat.sync().another_tab("game=castle")
    assert other.scene.origin.deal != 89
    assert run(history(other.player)) == []


@pytest.mark.parametrize(
    ("query", "is_a_deal"),
    [("deal=2", True), ("deal=2&moves=t7-t8", False), ("puzzle=1", False), ("lesson=twos", False)],
)
def test_restart_speaks_of_the_deal_only_if_it_goes_back_to_one(query, is_a_deal):
    heard = Seat(f"game=castle&{query}").press("restart").heard()
    assert ("start of the deal" in heard, "where you began" in heard) == (is_a_deal, not is_a_deal)
