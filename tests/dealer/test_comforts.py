"""Pause, the scores and the bank."""

import pytest

from dealer.seats import Seat
from patience.games import GAMES
from patience.narration.levels import describe_level
from patience.play.finish import is_ready_to_finish
from patience.rules.notation import DRAW, STOCK
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from record.tabs import DATA


def proved(game_id):
    proof = read_proofs(DATA, game_id).proofs[0]
    return f"game={game_id}&deal={proof.deal}", decode_line(proof.line)


def test_the_header_gives_a_dailys_year_only_if_it_is_another():
    days = ("2027-01-30", "2026-12-31")
    names = [str(Seat(f"game=golf&daily={day}").scene.deal_name) for day in days]
    assert names == ["Daily, 30 January", "Daily, 31 Dec 2026"]


def test_a_paused_game_has_no_clock_and_takes_no_move():
    seat = Seat("game=klondike-easy&deal=2").play([DRAW]).press("pause")
    seat.dealer.tap(STOCK, 1)
    for is_open in (True, False):
        seat.dealer.set_absent("dialog", is_open)
    assert (seat.scene.is_paused, seat.attempt.clock.is_running) == (True, False)
    assert seat.scene.moves == 1
    seat.press("resume")
    assert (seat.scene.is_paused, seat.attempt.clock.is_running) == (False, True)


@pytest.mark.parametrize("button", ["undo", "hint", "new-deal", "restart"])
def test_any_button_ends_a_pause(button):
    seat = Seat("game=klondike-easy&deal=2").play([DRAW]).press("pause", button)
    assert not seat.scene.is_paused


def test_another_game_ends_a_pause():
    assert not Seat("game=castle&deal=2").press("pause").go("game=freecell").scene.is_paused


def test_spider_scores_500_less_a_move_plus_100_a_run():
    query, line = proved("spider-1")
    seat = Seat(query)
    assert seat.scene.score == 500
    assert seat.play(line[:3]).scene.score == 497
    seat.dealer.choose("scoring", "vegas")
    assert seat.play(line[3:]).scene.score == 1300 - len(line)
    seat.dealer.choose("scoring", "none")
    assert seat.scene.score is None


def test_the_bank_pays_a_deal_once_whatever_is_undone_or_replayed():
    query, line = proved("klondike-easy")
    seat = Seat(query)
    seat.dealer.choose("scoring", "vegas")
    assert seat.scene.tally is None
    assert seat.turn_on("vegas_bank").scene.tally.figure == 0
    assert seat.play(line).scene.tally.figure == 208
    assert seat.press("undo", "redo", "restart").play(line).scene.tally.figure == 208
    assert seat.go(query, line[:1]).play(line[1:]).scene.tally.figure == 208
    assert seat.press("new-deal").play([DRAW]).press("new-deal").scene.tally.figure == 156


def test_a_run_is_shown_and_announced_and_a_draw_ends_it():
    query, line = proved("tripeaks")
    seat, run, longest = Seat(query), 0, 0
    for move in line:
        run = 0 if move == DRAW else run + 1
        assert seat.play([move]).scene.tally.figure == run
        assert (f"Run of {run}." in seat.heard()) == (run > 1)
        longest = max(longest, run)
    assert longest > 1


def test_a_move_is_saved_at_once_and_finish_is_offered_a_frame_later():
    query, line = proved("castle")
    seat = Seat(query)
    seat.is_slow = True
    offered = False
    for move in line[:-1]:
        assert seat.play([move]).scene.offers_finish == offered
        assert seat.another_tab(query).scene.position == seat.scene.position
        seat.draw_frame()
        offered = is_ready_to_finish(seat.scene.game, seat.scene.position)
        assert seat.scene.offers_finish == offered
    assert offered
    assert not seat.play(line[-1:]).scene.offers_finish


def test_levels_are_described_by_their_rules():
    levels = ("klondike-easy", "klondike-medium", "klondike-hard", "spider-2")
    assert [str(describe_level(GAMES[name])) for name in levels] == [
        "Easy: Draw 1",
        "Medium: Draw 3",
        "Hard: Draw 3, three passes",
        "2 suits",
    ]


def test_a_pause_outlasts_a_reload_and_a_second_tab_until_either_resumes():
    seat = Seat("game=klondike-easy&deal=2").play("draw").press("pause")
    seat.player.now += 60
    second = seat.reloaded()
    second.dealer.set_absent("hidden", True)
    for each in (seat.sync(), second):
        assert each.scene.is_paused and (
            each.attempt.clock.is_running,
            each.attempt.clock.seconds,
        ) == (False, 0)
    second.press("resume")
    assert not seat.sync().scene.is_paused
