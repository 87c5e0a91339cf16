"""Games opened from History, and the offer of a copy."""

import pytest

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, EASY_DEAL, HARD_DAILY, winnable
from dealer.seats import Seat
from patience import GAMES, PatienceError
from patience.record.history import fetch, history
from patience.words import say
from record.tabs import CASTLE, listed, run


def last_finished(seat):
    return run(fetch(seat.player, run(history(seat.sync().player))[0].key))


def lost_then_playing():
    return Seat(CASTLE_DEAL).play(CASTLE_LOSS).press("new-deal").go(EASY_DEAL).play("draw")


def test_watching_your_own_moves_is_no_help_judges_nothing_and_changes_nothing():
    seat = lost_then_playing()
    game, before = last_finished(seat), dict(seat.player.storage.under(("attempt/castle", "last/")))
    seat.dealer.watch_past(game)
    while seat.think().scene.timeline.is_playing:
        timeline = seat.scene.timeline
        assert (timeline.last_winnable, timeline.marks, "winnable" in seat.text) == (-1, (), False)
        assert timeline.first_lost > timeline.length
        seat.dealer.tick()
    assert seat.text == f"That was your game: {game.moves} moves."
    seat.press("leave-replay")
    assert (seat.scene.game.id, seat.scene.moves) == ("klondike-easy", 1)
    assert seat.player.storage.under(("attempt/castle", "last/", "help/")) == before
    assert seat.play("draw").player.unfinished()[0].moves == 2


@pytest.mark.parametrize("button", ["watch-from-here", "review"])
def test_help_from_inside_that_replay_asks_and_counts(button):
    seat = Seat(HARD_DAILY).play("draw").press("new-deal")
    seat.dealer.watch_past(last_finished(seat))
    assert "Klondike, Hard, Daily, 30 Jan 2027) is just for practice" in seat.press(button).text
    assert not seat.another_tab(HARD_DAILY).attempt.is_aided
    assert seat.choose("Go ahead").another_tab(HARD_DAILY).attempt.is_practice


def test_a_review_that_is_declined_or_closed_brings_back_the_players_own_game():
    seat = Seat(HARD_DAILY).play("draw").press("new-deal").go(EASY_DEAL).play("draw")
    game = last_finished(seat)
    for buttons in (["dismiss"], ["accept-help", "leave-replay"]):
        seat.dealer.review_past(game)
        assert seat.scene.game.id == "klondike-hard"
        assert (
            seat.press(*buttons).scene.game.id
            == seat.another_tab().scene.game.id
            == "klondike-easy"
        )
        assert seat.another_tab(HARD_DAILY).attempt.is_practice == (len(buttons) == 2)


@pytest.mark.parametrize("way", ["watch_past", "review_past", "Review it"])
def test_a_past_game_is_only_visited_until_it_is_left(way):
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS).press("new-deal")
    own = seat.scene.origin
    assert not seat.dealer.is_visiting
    if way in seat.choices:
        seat.choose(way)
    else:
        getattr(seat.dealer, way)(last_finished(seat))
    assert (seat.think().dealer.is_visiting, seat.scene.origin == own) == (True, False)
    seat.press("leave-replay")
    assert (seat.dealer.is_visiting, seat.scene.origin) == (False, own)


def test_a_win_is_shown_as_it_was_won_whatever_was_played_afterwards():
    query, line = winnable("klondike-hard")
    seat = Seat(query).play(line).press("restart").play("draw")
    seat.dealer.review_past(last_finished(seat))
    assert (seat.scene.timeline.length, seat.scene.moves) == (len(line), len(line))
    assert seat.press("leave-replay").scene.moves == 1
    assert seat.sync().player.statistics(GAMES["klondike-hard"])[:3] == (1, 1, 0)


def test_a_deal_played_again_is_another_attempt_and_the_first_stays():
    seat = lost_then_playing()
    seat.dealer.deal_again(last_finished(seat).origin)
    assert seat.sync().reloaded().scene.moves == 0
    seat.play(CASTLE_LOSS).press("new-deal")
    assert len(run(history(seat.player, CASTLE))) == seat.player.statistics(CASTLE).played == 2


def test_a_locked_table_shows_no_other_game():
    seat = lost_then_playing().go(EASY_DEAL + "&locked=1")
    with pytest.raises(PatienceError, match="locked"):
        seat.dealer.watch_past(last_finished(seat))


def test_a_win_that_was_undone_is_not_said_to_be_given_up():
    query, line = winnable("castle")
    seat = Seat(query).play(line).press("undo", "new-deal")
    assert "you left" not in seat.text
    assert [game.state for game in run(history(seat.player))] == ["won"]


def test_the_browser_is_asked_once_and_a_copy_is_offered_when_there_is_something_to_lose():
    def choices(seat):
        seat.dealer.note_storage_risk(say("Retry"), can_install=True)
        return seat.choices[:2]

    seat, (query, line) = Seat(EASY_DEAL).play("draw").press("new-deal"), winnable("castle")
    assert not (seat.dealer.safekeeping.should_ask_browser() or "Save a copy" in choices(seat))
    seat.go(query).play(line).press("new-deal")
    assert seat.dealer.safekeeping.should_ask_browser()
    assert choices(seat) == ["Save a copy", "Add to Home Screen"]
    seat = seat.choose("Dismiss").reloaded()
    assert not (seat.dealer.safekeeping.should_ask_browser() or "Save a copy" in choices(seat))
    for index in range(1, 26):
        seat.player.give_up(listed(CASTLE, index))
    assert "Save a copy" in choices(seat)
