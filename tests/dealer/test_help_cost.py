"""Help counts when the player takes it, after a warning, and by whatever door."""

import pytest

from dealer.lines import CASTLE_DEAL, EASY_DEAL, HARD_DAILY, winnable
from dealer.seats import Seat
from patience import GAMES, format_layout
from patience.play.origin import pasted

HARD = GAMES["klondike-hard"]


@pytest.mark.parametrize("door", ["another game", "another tab", "an import"])
@pytest.mark.parametrize("query", [HARD_DAILY, EASY_DEAL])
def test_the_coach_setting_alone_marks_no_game_in_progress(door, query):
    seat = Seat(query).play("draw")
    if door == "another game":
        seat.go(CASTLE_DEAL).turn_on("coach").go(query)
    elif door == "another tab":
        seat.another_tab(CASTLE_DEAL).turn_on("coach")
        seat.dealer.reload_settings()
    else:
        seat.dealer.import_backup(Seat().turn_on("coach").player.export())
    seat.play("draw").think()
    assert "winnable" not in seat.text and seat.choices == ["Use the coach", "Not in this game"]
    assert not seat.reloaded().attempt.is_aided
    assert seat.choose("Use the coach").think().text == "Still winnable."
    assert seat.reloaded().attempt.is_aided
    assert seat.attempt.is_practice == (query == HARD_DAILY)


def test_the_switch_is_enough_before_the_first_move_and_can_be_taken_back():
    seat = Seat(HARD_DAILY).turn_on("coach")
    assert "Practice" in str(seat.scene.deal_name) and "practice" in seat.text
    seat.dealer.choose("coach", "off")
    assert not seat.play("draw").attempt.is_practice
    assert not seat.turn_on("coach").attempt.is_practice
    assert Seat(HARD_DAILY).turn_on("coach").play("draw").attempt.is_practice


def test_an_unlisted_deal_is_coached_at_once_only_if_the_coach_was_on_when_it_was_opened():
    seat, other = Seat(EASY_DEAL), "game=castle&deal=3"
    waiting = seat.another_tab(other)
    seat.turn_on("coach")
    waiting.dealer.reload_settings()
    assert "Use the coach" in waiting.think().choices and not waiting.attempt.is_aided
    assert "never winnable" in seat.go(other).think().text and seat.attempt.is_aided


def test_a_new_game_says_that_the_coach_is_on_and_lets_the_player_do_without():
    seat = Seat(EASY_DEAL).turn_on("coach").press("new-deal")
    assert "counts as aided" in seat.text
    assert not seat.choose("Not in this game").play("draw").attempt.is_aided
    assert seat.press("new-deal").play("draw").attempt.is_aided


def test_a_review_that_would_spoil_a_daily_asks_first():
    seat = Seat(HARD_DAILY).play("draw").press("new-deal").choose("Review it")
    assert "makes this game practice" in seat.text
    assert (seat.scene.timeline, seat.attempt.is_practice) == (None, False)
    assert seat.choose("Go ahead").scene.timeline and seat.attempt.is_practice


def test_a_warning_that_was_passed_over_gives_no_help_later():
    seat = Seat(HARD_DAILY).play("draw").press("review").play("draw").press("accept-help")
    assert (seat.scene.timeline, seat.attempt.is_aided) == (None, False)


@pytest.mark.parametrize("moves", ["", "draw draw"])
@pytest.mark.parametrize("level", ["klondike-hard", "klondike-easy"])
def test_watching_a_copy_of_the_layout_counts_for_the_game(moves, level):
    query, _ = winnable("klondike-hard")
    seat = Seat(query).play(moves)
    seat.dealer.open_layout(pasted(GAMES[level], format_layout(HARD, seat.scene.position)))
    assert "another game of yours: Klondike, Hard" in str(seat.dealer.help_warning())
    assert not seat.another_tab(query).attempt.is_aided
    seat.press("watch-as-warned")
    assert seat.another_tab(query).attempt.is_practice


def test_a_hint_on_the_same_deal_at_an_easier_level_asks_and_then_counts():
    hard = Seat(HARD_DAILY).play("draw")
    easy = hard.another_tab(f"game=klondike-easy&deal={hard.scene.origin.deal}").press("hint")
    assert (easy.scene.pointed, easy.attempt.hints) == (None, 0)
    easy.choose("Go ahead").think(lambda seat: seat.scene.pointed)
    assert hard.play("draw").attempt.is_practice


def test_todays_daily_is_known_even_before_it_is_opened():
    deal = Seat("game=klondike-hard&daily=today").scene.origin.deal
    seat = Seat(f"game=klondike-hard&deal={deal}&practice=1").press("watch").choose("Go ahead")
    assert seat.go("game=klondike-hard&daily=today").attempt.is_practice


def test_help_in_one_deal_leaves_every_other_alone():
    seat = Seat(HARD_DAILY).play("draw").go(EASY_DEAL).hint().press("review")
    assert not seat.go(HARD_DAILY).attempt.is_aided


def test_looking_back_at_a_won_game_is_no_help():
    query, line = winnable("klondike-hard")
    seat = Seat(query).play(line).press("review", "leave-replay", "watch")
    assert seat.scene.timeline and not seat.attempt.is_aided
    assert seat.player.statistics(HARD)[:3] == (1, 1, 0)
