"""Today's challenges across the games, the streak and the trophy."""

from datetime import date, timedelta

import pytest

from patience.dealer.today import Today
from patience.games import GAMES
from patience.play.origin import Origin, daily
from record.tabs import CASTLE, DEALS, EASY, MEDIUM, TODAY, Tab, old_export


def win(tab, game, day, practice=False):
    name = f"day{day.toordinal()}"
    result = {"game": game.id, "attempt": name, "daily": str(day), "practice": practice}
    tab.import_(old_export([result | {"ended_at": 1}]))


def test_a_win_in_any_game_keeps_the_streak():
    tab = Tab()
    for ago, game in ((1, CASTLE), (2, EASY), (3, CASTLE), (3, EASY), (5, MEDIUM)):
        win(tab, game, TODAY - timedelta(days=ago))
    assert (Today(tab).streak, len(Today(tab).days)) == (3, 4)
    win(tab, MEDIUM, TODAY)
    today = Today(tab)
    assert (today.streak, today.best_streak) == (4, 4)
    assert [game for game in GAMES.values() if today.is_done(game)] == [MEDIUM]


def test_today_waits_until_one_challenge_is_on_the_table_or_won():
    tab, other = Tab(), Origin(CASTLE, 2)
    assert Today(tab).is_waiting(other)
    assert not Today(tab).is_waiting(daily(EASY, DEALS, TODAY))
    win(tab, EASY, TODAY, practice=True)
    assert Today(tab).is_waiting(other)
    win(tab, CASTLE, TODAY)
    assert not Today(tab).is_waiting(other)


def test_the_next_challenge_is_untouched_if_any_is_and_never_one_that_is_won():
    tab, games = Tab(), list(GAMES.values())
    begun = tab.attempt_at(daily(games[1], DEALS, TODAY))
    begun.play(games[1].legal_moves(begun.position)[0])
    tab.save(begun)
    game, offered = games[0], []
    while game:
        win(tab, game, TODAY)
        offered.append(game)
        game = Today(tab).next_after(game)
    assert sorted(offered, key=games.index) == games and offered[-1] is games[1]


@pytest.mark.parametrize(
    ("won", "metal"),
    [(0, ""), (4, ""), (5, "bronze"), (15, "silver"), (27, "silver"), (28, "gold")],
)
def test_the_trophy_grows_with_the_days_of_its_month(won, metal):
    tab, february = Tab(), date(2026, 2, 1)
    for offset in range(-2, won):
        win(tab, CASTLE, february + timedelta(days=offset))
    trophy = Today(tab).trophy(february)
    assert (trophy.metal, trophy.share) == (metal, won / 28)
    assert f"{won} days won out of 28." in str(trophy.words)


def test_today_features_a_few_games_led_by_those_that_are_played():
    tab = Tab()
    assert [game.id for game in Today(tab).featured()[:3]] == [EASY.id, "spider-1", "freecell"]
    for ago, game in enumerate([GAMES["golf"], MEDIUM, GAMES["golf"], MEDIUM, MEDIUM, EASY]):
        win(tab, game, TODAY - timedelta(days=ago + 1))
    featured = Today(tab).featured()
    assert featured[:2] == [MEDIUM, GAMES["golf"]]
    assert len({game.family for game in featured}) == len(featured) == 4
