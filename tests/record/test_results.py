"""One result an attempt, and what statistics make of them."""

import json
from datetime import date, timedelta

import pytest

from patience.dealer.deals import new_deal
from patience.play.deal_list import DealList
from patience.play.origin import Origin, pasted
from patience.record.days import Days
from patience.record.history import history
from patience.rules.layout.text import format_layout
from record.tabs import (
    CASTLE,
    DEALS,
    EASY,
    MEDIUM,
    TODAY,
    Tab,
    listed,
    notation,
    old_export,
    proof,
    run,
)


def test_winning_again_after_undo_restart_or_reload_is_one_win():
    tab = Tab()
    attempt = tab.win(tab.open(listed(CASTLE)))
    first = tab.statistics(CASTLE)
    attempt.undo()
    tab.save(attempt)
    tab.record_result(attempt)
    attempt.redo()
    tab.save(attempt)
    attempt.restart()
    tab.save(attempt)
    tab = tab.reloaded()
    tab.win(tab.open(listed(CASTLE)))
    assert tab.statistics(CASTLE) == first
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
    assert tab.overview() == Tab().overview()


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
    assert tab.overview() == Tab().overview()


def test_a_loss_stays_when_the_win_comes_from_practice():
    tab = Tab()
    attempt = tab.give_up(listed(MEDIUM))
    attempt.was_made_practice = True
    attempt.restart()
    tab.win(attempt)
    figures = tab.statistics(MEDIUM)
    assert (figures.played, figures.won, figures.practice_played) == (1, 0, 0)


def test_streaks_and_records():
    outcomes = "WWWLWpW"
    results = [
        {"attempt": str(n), "won": kind == "W", "ms": 9000 - n, "moves": 80 + n, "ended_at": n}
        | {"aided": n == 0, "practice": kind == "p"}
        for n, kind in enumerate(outcomes)
    ]
    tab, streaks = Tab(), []
    assert tab.statistics(CASTLE)[:9] == (0, 0, 0, 0, 0, None, None, 0, 0)
    for result in results:
        tab.import_(old_export([result]))
        streaks.append(tab.statistics(CASTLE).streak)
    assert tab.statistics(CASTLE)[:9] == (6, 5, 1, 2, 3, 8994, 80, 1, 0)
    assert streaks == [1, 2, 3, 0, 1, 1, 2]


def test_new_deal_keeps_to_the_rating_and_avoids_played_deals():
    deals = {"castle": {"deals": [2, 4, 5, 6, 7], "ratings": "13313"}}
    tab = Tab(deals=DealList(json.dumps({"games": deals})))
    tab.choose("deal_kind", "tough")
    dealt = [tab.give_up(new_deal(tab, CASTLE)).origin.deal for _ in range(3)]
    assert sorted(dealt) == [4, 5, 7]
    assert {new_deal(tab, CASTLE, other_than=5).deal for _ in range(30)} == {4, 7}


def test_any_shuffle_is_only_for_klondike():
    tab = Tab()
    tab.choose("deal_kind", "any")
    assert DEALS.rating(EASY, new_deal(tab, EASY).deal) is None
    assert DEALS.rating(CASTLE, new_deal(tab, CASTLE).deal) in (1, 2, 3)


def test_the_page_resumes_the_last_game_unless_it_is_won():
    tab = Tab()
    assert tab.last_attempt().game is EASY
    tab.play(tab.open(Origin(MEDIUM, 12)), "draw")
    won = tab.win(tab.open(listed(CASTLE)))
    tab = tab.reloaded()
    assert notation(tab.last_attempt(MEDIUM)) == "draw"
    resumed = tab.last_attempt()
    assert resumed.game is CASTLE and resumed.origin != won.origin


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [((), (0, 0)), ((0,), (1, 1)), ((1, 2), (2, 2)), ((2, 3, 4), (0, 3)), ((-1, 0, 1, 3), (2, 3))],
)
def test_a_streak_of_days_is_current_until_today_is_over(days_ago, expected):
    days = Days()
    for back in days_ago:
        days |= Days((TODAY - timedelta(back)).toordinal(), 1)
    assert days.streaks(TODAY) == expected


def won_in(tab, origin, seconds):
    attempt = tab.open(origin)
    tab.play(attempt, proof(origin.game, origin.deal)[attempt.cursor :][:1])
    tab.now += seconds
    return tab.win(attempt)


def test_a_personal_best_must_beat_an_earlier_win_and_be_the_win_that_counts():
    tab = Tab()
    assert not any(tab.personal_bests(won_in(tab, listed(CASTLE), 50)))
    assert not tab.personal_bests(won_in(tab, listed(CASTLE, 1), 50)).time
    best = won_in(tab, listed(CASTLE, 2), 20)
    assert tab.personal_bests(best).time
    best.restart()
    tab.save(best)
    assert not any(tab.personal_bests(won_in(tab, best.origin, 90)))
    assert tab.statistics(CASTLE).best_ms == 20_000


def test_a_game_won_on_two_devices_is_the_same_win_on_both():
    one, two, origin = Tab(), Tab(), listed(CASTLE)
    one.play(one.open(origin), proof(CASTLE, origin.deal)[:1])
    two.import_(one.export())
    won_in(one, origin, 40)
    won_in(two, origin, 24)
    files = one.export(), two.export()
    two.import_(files[0])
    one.import_(files[1])
    assert one.statistics(CASTLE) == two.statistics(CASTLE)
    assert one.statistics(CASTLE)[:6] == (1, 1, 0, 1, 1, 40_000)


def banker():
    tab = Tab()
    tab.choose_all({"scoring": "vegas", "vegas_bank": "on"})
    return tab


def test_the_bank_and_the_chart_take_a_lost_games_last_state():
    tab, origin = banker(), listed(EASY)
    attempt, line = tab.give_up(origin), proof(EASY, origin.deal)
    attempt.undo()
    tab.record_result(tab.play(attempt, line[:-10]))
    for player in (tab, tab.synced().reloaded()):
        assert player.bank(EASY) == attempt.score("vegas") > 0
        assert [result.moves for result in player.statistics(EASY).recent] == [len(line) - 10]


def test_neither_undo_nor_restart_nor_replay_inflates_the_bank():
    tab, origin = banker(), listed(EASY)
    attempt = tab.win(tab.open(origin))
    attempt.restart()
    tab.win(attempt)
    tab.win(tab.new_attempt(origin))
    tab.win(tab.open(origin.continued(())))
    assert (tab.bank(EASY), tab.statistics(EASY).won) == (208, 2)


def test_the_bank_starts_at_0_and_a_reset_reaches_other_devices():
    tab, other = Tab(), Tab()
    tab.win(tab.open(listed(EASY)))
    tab.choose_all({"scoring": "vegas", "vegas_bank": "on"})
    assert tab.bank(EASY) == 0
    tab.win(tab.open(listed(EASY, 1)))
    other.import_(tab.export())
    assert tab.bank(EASY) == other.bank(EASY) == 208
    tab.reset_bank(EASY)
    lost = tab.give_up(listed(EASY, 2))
    other.import_(tab.export())
    assert tab.bank(EASY) == other.bank(EASY) == lost.score("vegas")


def test_the_best_score_is_kept_for_each_way_of_scoring():
    tab = Tab()
    won = tab.win(tab.open(listed(EASY)))
    tab.give_up(listed(EASY, 1))
    scores = tab.synced().reloaded().statistics(EASY).best_scores
    assert scores == {"standard": won.score("standard"), "vegas": 208}


def test_a_month_is_the_players_own_wherever_the_record_goes():
    tab, elsewhere = Tab(), Tab()
    tab.zone_hours, elsewhere.zone_hours = -8, 9
    tab.import_(old_export([{"attempt": "a", "ended_at": 1_801_443_600_000}]))  # 1 February, 01:00
    tab.win(tab.open(listed(CASTLE)))
    elsewhere.import_(tab.export())
    for player in (tab, elsewhere):
        assert [month[:2] for month in player.progress(CASTLE)] == [(date(2027, 1, 1), 2)]


def test_everyday_play_reads_no_more_of_a_long_record_than_of_a_short_one():
    reads = []
    for size in (100, 1500):
        tab = Tab()
        results = [{"attempt": f"a{n}", "deal": 5000 + n, "ended_at": n} for n in range(size)]
        tab.import_(old_export(results))
        tab.storage.database.texts_read = 0
        tab = tab.reloaded()
        lost = tab.give_up(listed(CASTLE))
        lost.restart()
        tab.synced().win(lost)
        assert tab.synced().statistics(CASTLE).won == size + 1
        assert len(run(history(tab))) == 20
        assert tab.storage.size < 5000
        reads.append(tab.storage.database.texts_read)
    assert reads[0] == reads[1]
