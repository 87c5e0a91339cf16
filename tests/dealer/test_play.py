"""Moves, Undo, Finish, dead ends, the clock and what the strip says of them."""

import subprocess
import sys

import pytest

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, EASY_DEAL, WIDE_DEAD_END, winnable
from dealer.seats import Seat
from engine.positions import every_game
from patience import GAMES
from patience.play.origin import Origin
from patience.rules.notation import RECYCLE
from patience.table.events import Won
from record.tabs import CASTLE, DATA, EASY, Storage, proof

WAYS_OUT = "Undo some moves, or start a new deal."


def test_the_dealer_imports_no_browser():
    script = (
        "import sys, patience.dealer; print([m for m in sys.modules if '.ui' in m or m == 'js'])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=DATA.parent / "py")
    assert output.split() == [b"[]"]


@every_game
def test_a_proved_line_wins_once_and_is_reported_once(game):
    query, line = winnable(game.id)
    seat = Seat(query).play(line)
    assert seat.scene.state == "won"
    assert [event for event in seat.events if isinstance(event, Won)] == [Won(len(line))]
    seat.press("undo", "redo")
    assert seat.reloaded().player.statistics(game)[:3] == (1, 1, 0)


def test_redo_mirrors_undo_when_safe_cards_go_home():
    seat = Seat("game=klondike-easy&deal=1").turn_on("auto_home")
    stops = [0]
    for _ in range(12):
        stops.append(seat.play("draw").scene.moves)
    assert stops[-1] > 12
    assert [seat.press("undo").scene.moves for _ in range(12)] == stops[-2::-1]
    assert [seat.press("redo").scene.moves for _ in range(12)] == stops[1:]


def test_safe_cards_are_named_as_they_go_home():
    seat = Seat("game=klondike-easy&deal=1").turn_on("auto_home").play("draw")
    heard = seat.heard()
    assert "The ace of spades to its foundation. Turned up the " in heard


def test_a_tap_on_other_cards_that_can_move_picks_those_up_instead():
    seat = Seat(EASY_DEAL).turn_on("tap_selects")
    seat.dealer.tap("t1", 1)
    seat.dealer.tap("t5", 1)
    assert (seat.scene.held, seat.scene.message.tone) == (("t5", 1), "")
    seat.dealer.tap("t2", 1)
    assert (seat.scene.held, seat.scene.moves) == (None, 1)


def test_a_restart_is_no_undo_and_redo_reverses_it():
    query, line = winnable("castle")
    seat = Seat(query).play(line[:3]).press("restart")
    assert (seat.scene.moves, seat.attempt.undos) == (0, 0)
    assert seat.reloaded().press("redo").scene.moves == 3


def test_a_game_that_was_won_and_restarted_is_not_in_progress():
    query, line = winnable("castle")
    assert Seat(query).play(line).press("restart").player.unfinished() == []


def test_finish_on_easy_does_not_wait_for_the_stock():
    query, line = winnable("klondike-easy")
    seat = Seat(query)
    for move in line:
        if not any(seat.scene.position.hidden):
            break
        assert not seat.scene.offers_finish
        seat.play([move])
    assert seat.scene.offers_finish
    assert seat.press("finish").scene.state == "won"


def test_finish_recycles_no_more_than_the_solver_would():
    with_cards_left = 0
    for deal in Seat().player.deals.deals(EASY)[:14]:
        line = proof(EASY, deal)
        positions = EASY.replay(EASY.deal(deal), line)
        first = next(at for at, position in enumerate(positions) if not any(position.hidden))
        for at in {first, 93 if deal == 13 else first}:
            seat = Seat(f"game=klondike-easy&deal={deal}", line[:at]).press("finish")
            assert seat.attempt.is_won
            assert seat.attempt.moves[at:].count(RECYCLE) <= line[at:].count(RECYCLE), deal
            with_cards_left += bool(positions[at].waste)
    assert with_cards_left > 5


def test_a_dead_end_is_a_loss_and_keeps_its_choices_under_a_refusal():
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS)
    assert (seat.scene.state, seat.text) == ("stuck", f"Dead end: no moves left. {WAYS_OUT}")
    assert seat.player.statistics(CASTLE)[:2] == (1, 0)
    seat.dealer.tap("t1", 1)
    assert "nowhere to go" in seat.text
    assert seat.choices == ["Review"]
    assert seat.press("undo").scene.state == "playing"


def test_a_dead_end_of_thousands_of_positions_is_announced():
    query, moves = WIDE_DEAD_END
    seat = Seat(query).play(moves)
    assert seat.scene.state == "playing"
    assert (seat.think().scene.state, seat.text) == (
        "stuck",
        f"Dead end: no move makes progress. {WAYS_OUT}",
    )


def test_a_storage_warning_hides_nothing():
    storage = Storage()
    storage.is_blocked = True
    query, line = winnable("castle")
    seat = Seat("game=castle", storage=storage)
    assert str(CASTLE.how_to) in seat.text and "not being saved" in seat.text
    seat.go(query).play(line)
    assert seat.text.startswith("You won! This game is not being saved.")


def test_the_clock_stands_while_there_is_any_reason_for_it():
    seat = Seat(EASY_DEAL).play("draw")
    for reason, is_absent in (("dialog", True), ("hidden", True), ("dialog", False)):
        seat.dealer.set_absent(reason, is_absent)
        seat.player.now += 100
    seat.dealer.set_absent("hidden", False)
    seat.player.now += 7
    assert seat.attempt.clock.seconds == 7


def test_the_same_layout_again_says_that_it_is_the_earlier_game():
    origin = Origin(EASY, layout=str(EASY.deal(2)), is_practice=True)
    seat = Seat()
    seat.dealer.open_layout(origin)
    assert "before" not in seat.text
    seat.play("draw").dealer.open_layout(origin)
    assert "played this layout before" in seat.text
    assert seat.choose("Restart").scene.moves == 0


def test_a_shared_link_is_to_the_position_on_the_table():
    seat = Seat(EASY_DEAL).play("draw draw").press("restart")
    assert "moves" not in seat.dealer.origin_on_show().parameters()
    assert seat.play("t5-t2").dealer.origin_on_show().parameters()["moves"] == "t5-t2"


def test_a_link_that_was_only_looked_at_does_not_displace_the_game_played():
    seat = Seat(EASY_DEAL).play("draw")
    seat.another_tab(CASTLE_DEAL).dealer.set_absent("hidden", True)
    assert seat.another_tab().scene.origin == seat.scene.origin
    seat.dealer.open_game(GAMES["freecell"])
    assert seat.another_tab().scene.origin == seat.scene.origin


@pytest.mark.parametrize(("value", "is_practice"), [("1", True), ("", True), ("0", False)])
def test_practice_can_be_turned_off_by_its_parameter(value, is_practice):
    assert Seat(f"{EASY_DEAL}&practice={value}").attempt.is_practice is is_practice


def test_a_daily_opens_once_its_date_has_begun_anywhere():
    seat = Seat()
    noon_in_london = 1_798_804_800_000  # on 1 January 2027; it is the 2nd in Kiribati
    seat.player.time = seat.player.time._replace(stamp=lambda: noon_in_london)
    seat.player.today = seat.player.today.replace(day=1)
    assert seat.go("game=castle&daily=2027-01-02").scene
    assert seat.go("game=castle&daily=2027-01-03").scene is None
    assert "not out yet" in str(seat.dealer.error)


def test_new_deal_keeps_to_fair_deals_when_asked(monkeypatch):
    seat = Seat(EASY_DEAL)
    seat.dealer.choose("deal_kind", "fair")
    fair = frozenset(seat.player.deals.deals(EASY)[100:110])
    monkeypatch.setattr(seat.player.deals, "fair_deals", lambda game: fair)
    assert {seat.press("new-deal").scene.origin.deal for _ in range(20)} <= fair


def test_a_locked_table_has_no_way_out_and_one_without_help_gives_none():
    seat = Seat(f"{CASTLE_DEAL}&locked=1&help=off").turn_on("coach").press("new-deal", "hint")
    seat.play(CASTLE_LOSS).press("review", "watch", "go-back").think()
    assert (seat.scene.origin.deal, seat.scene.moves, seat.scene.timeline) == (2, 9, None)
    assert (seat.choices, seat.attempt.is_aided) == ([], False)


def test_undo_takes_back_only_what_went_home_by_itself():
    seat = Seat("game=klondike-easy&deal=2").play("draw draw draw w-f").turn_on("auto_home")
    assert [seat.press("undo").scene.moves for _ in range(2)] == [3, 2]
    assert seat.play("draw").scene.moves == 4
    seat.dealer.choose("auto_home", "off")
    assert seat.press("undo").scene.moves == 2
    assert seat.play("draw w-f").press("undo").scene.moves == 3
