"""One result an attempt, and what statistics make of them."""

import json

import pytest

from patience.play.deal_list import DealList
from patience.play.origin import Origin, pasted
from patience.rules.layout.text import format_layout
from patience.storage.results import Result
from storage.tabs import CASTLE, DEALS, EASY, MEDIUM, Tab, listed, proof


def test_winning_again_after_undo_restart_or_reload_is_one_win():
    tab = Tab()
    attempt = tab.win(tab.open(listed(CASTLE)))
    first = tab.results.of(CASTLE)
    attempt.undo()
    tab.save(attempt)
    tab.record_result(attempt)
    attempt.redo()
    tab.save(attempt)
    attempt.restart()
    tab.save(attempt)
    tab = tab.reloaded()
    tab.win(tab.open(listed(CASTLE)))
    assert tab.results.of(CASTLE) == first
    assert tab.statistics(CASTLE)[:2] == (1, 1)


def test_a_loss_is_counted_once_and_becomes_a_win_by_playing_on():
    tab = Tab()
    attempt = tab.give_up(listed(CASTLE))
    tab.record_result(attempt)
    assert tab.statistics(CASTLE)[:2] == (1, 0)
    attempt.restart()
    tab.win(attempt)
    assert tab.statistics(CASTLE)[:2] == (1, 1)


def test_an_untouched_deal_is_not_a_loss():
    tab = Tab()
    tab.record_result(tab.open(listed(CASTLE)))
    assert tab.results.of(CASTLE) == []


def test_links_and_pasted_layouts_stay_out_of_streaks_and_records():
    tab, origin = Tab(), listed(CASTLE)
    tab.win(tab.open(listed(CASTLE, 1)))
    before, line = tab.statistics(CASTLE), proof(CASTLE, origin.deal)
    near_the_end = CASTLE.replay(origin.start(), line[:-1])[-1]
    tab.play(tab.open(origin.continued(tuple(line[:-1]))), line[-1:])
    tab.play(tab.open(pasted(CASTLE, format_layout(CASTLE, near_the_end))), line[-1:])
    tab.give_up(origin.continued(()))
    assert tab.statistics(CASTLE) == before._replace(practice_played=3, practice_won=2)


def test_a_link_to_a_won_position_is_no_win():
    tab, origin = Tab(), listed(CASTLE)
    tab.save(tab.open(origin.continued(tuple(proof(CASTLE, origin.deal)))))
    assert tab.results.of(CASTLE) == []


@pytest.mark.parametrize(("game", "expected"), [(EASY, (1, 1, 0)), (MEDIUM, (0, 0, 1))])
def test_the_coach_makes_a_win_aided_or_where_there_is_no_hint_practice(game, expected):
    tab = Tab()
    attempt = tab.open(listed(game))
    attempt.was_coached = True
    tab.save(attempt)
    tab = tab.reloaded()
    tab.win(tab.open(listed(game)))
    figures = tab.statistics(game)
    assert (figures.won, figures.aided_wins, figures.practice_won) == expected


def test_a_loss_stays_when_the_win_comes_from_practice():
    tab = Tab()
    attempt = tab.give_up(listed(MEDIUM))
    attempt.was_coached = True
    attempt.restart()
    tab.win(attempt)
    assert [(result.won, result.practice) for result in tab.results.of(MEDIUM)] == [(False, False)]


def test_streaks_and_records():
    outcomes = "WWWLWpW"
    results = [
        Result("castle", 2, str(n), "", kind == "W", 9000 - n, 80 + n, n == 0, kind == "p", n)
        for n, kind in enumerate(outcomes)
    ]
    tab, streaks = Tab(), []
    assert tab.statistics(CASTLE)[:-1] == (0, 0, 0, 0, 0, None, None, 0, 0)
    for result in results:
        tab.results.record(CASTLE, result)
        streaks.append(tab.statistics(CASTLE).streak)
    assert tab.statistics(CASTLE)[:-1] == (6, 5, 1, 2, 3, 8994, 80, 1, 0)
    assert streaks == [1, 2, 3, 0, 1, 1, 2]


def test_new_deal_keeps_to_the_rating_and_avoids_played_deals():
    deals = {"castle": {"deals": [2, 4, 5, 6, 7], "ratings": "13313"}}
    tab = Tab(deals=DealList(json.dumps({"games": deals})))
    tab.choose("rating", "3")
    dealt = [tab.give_up(tab.new_deal(CASTLE)).origin.deal for _ in range(3)]
    assert sorted(dealt) == [4, 5, 7]
    assert {tab.new_deal(CASTLE, other_than=5).deal for _ in range(30)} == {4, 7}


def test_any_shuffle_is_only_for_klondike():
    tab = Tab()
    tab.choose("any_shuffle", "on")
    assert DEALS.rating(EASY, tab.new_deal(EASY).deal) is None
    assert DEALS.rating(CASTLE, tab.new_deal(CASTLE).deal) in (1, 2, 3)


def test_the_page_resumes_the_last_game_unless_it_is_won():
    tab = Tab()
    assert tab.last_attempt().game is EASY
    tab.play(tab.open(Origin(MEDIUM, 12)), "draw")
    won = tab.win(tab.open(listed(CASTLE)))
    tab = tab.reloaded()
    assert tab.last_attempt(MEDIUM).notation == "draw"
    resumed = tab.last_attempt()
    assert resumed.game is CASTLE and resumed.origin != won.origin
