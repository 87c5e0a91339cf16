"""The games and deals that a player is offered, and what is said of a deal."""

from random import Random

import pytest

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS
from dealer.seats import Seat
from patience.dealer.choices import shelves
from patience.dealer.deals import deal_kind, new_deal
from patience.engines.solver import Solution
from patience.engines.work import Verdict
from patience.games import GAMES
from patience.play.origin import Origin
from record.tabs import CASTLE, DEALS, EASY, Tab


def test_the_picker_opens_on_four_games_with_their_relatives_beneath():
    rows = [[levels[0].family for levels in shelf.families] for shelf in shelves(GAMES.values())]
    assert [row[0] for row in rows[:4]] == ["klondike", "spider", "freecell", "castle"]
    assert "yukon" in rows[0] and rows[3] == ["castle", "citadel", "streets-and-alleys"]


def test_any_sites_games_are_each_on_one_shelf():
    random, games = Random(1), list(GAMES.values())
    for _ in range(200):
        offered = random.sample(games, random.randint(1, len(games)))
        found = shelves(offered)
        shelved = [game for shelf in found for game in shelf.games]
        assert sorted(shelved, key=offered.index) == offered
        assert all(len(shelf.families) > 1 for shelf in found if shelf.heading)


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_a_newcomers_deals_are_gentle_and_in_klondike_fair(game):
    tab = Tab()
    deals = {new_deal(tab, game).deal for _ in range(8)}
    assert {DEALS.rating(game, deal) for deal in deals} == {1}
    assert game.family != "klondike" or deals <= DEALS.fair_deals(game)


def test_a_gentle_start_ends_with_three_wins_in_that_game():
    tab = Tab()
    for deal in DEALS.deals(CASTLE)[:3]:
        assert deal_kind(tab, CASTLE) == ""
        tab.win(tab.open(Origin(CASTLE, deal)))
    assert (deal_kind(tab, CASTLE), deal_kind(tab, EASY)) == ("winnable", "")
    assert {DEALS.rating(CASTLE, new_deal(tab, CASTLE).deal) for _ in range(40)} == {1, 2, 3}


@pytest.mark.parametrize(
    ("stored", "kind"),
    [
        ({"rating": "3"}, "tough"),
        ({"rating": "3", "fair_deals": "on"}, "fair"),
        ({"fair_deals": "on", "any_shuffle": "on"}, "any"),
        ({"any_shuffle": "on", "deal_kind": "tricky"}, "tricky"),
    ],
)
def test_a_released_versions_choice_of_deals_holds_until_another_is_made(stored, kind):
    tab = Tab()
    tab.choose_all(stored)
    assert deal_kind(tab, EASY) == kind


@pytest.mark.parametrize(
    ("query", "mark", "text"),
    [
        ("game=freecell&deal=2000000", "Winnable", "This deal can be won."),
        ("game=freecell&deal=11982", "Not winnable", "This deal cannot be won"),
    ],
)
def test_a_deal_opened_by_number_is_proved_in_the_background(query, mark, text):
    seat = Seat(query)
    assert str(seat.scene.deal_name).endswith("Checking…") and "solution" not in seat.text
    assert str(seat.think().scene.deal_name).endswith(f" · {mark}")
    assert seat.text.startswith(text) and not seat.attempt.is_aided


def test_only_a_deal_that_stays_unknown_may_have_no_solution():
    seat = Seat("game=spider-4&deal=2000000")
    while (question := seat.dealer.question()).task.name != "SOLVE":
        seat.dealer.answer(question, False)
    seat.dealer.answer(question, Solution(Verdict.UNKNOWN, (), 0))
    assert seat.text.endswith("It may have no solution.")
    assert str(seat.scene.deal_name).endswith("May not be winnable")


def test_a_dead_end_is_not_called_winnable_and_repeats_no_button():
    seat = Seat(CASTLE_DEAL)
    assert str(seat.scene.deal_name) == "Deal 2 · Winnable"
    assert str(seat.play(CASTLE_LOSS).think().scene.deal_name) == "Deal 2"
    assert (seat.scene.state, seat.choices) == ("stuck", ["Review"])
