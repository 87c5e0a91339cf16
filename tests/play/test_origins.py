"""Addresses, and the daily challenge's dates and streaks."""

from datetime import date, timedelta

import pytest

from patience import PatienceError
from patience.play.daily import days_of_month
from patience.play.origin import Origin, daily, from_parameters, pasted
from patience.rules.layout.text import format_layout
from patience.rules.notation import DRAW
from record.tabs import CASTLE, DEALS, EASY, TODAY, Tab

LAYOUT = pasted(EASY, format_layout(EASY, EASY.deal(3)))
ORIGINS = [
    Origin(EASY, 3),
    Origin(EASY, 3).continued(()),
    Origin(EASY, 3).continued((DRAW,)),
    daily(EASY, DEALS, TODAY),
    LAYOUT,
    LAYOUT.continued((DRAW,)),
]


def test_every_origin_has_its_own_address_and_save():
    for origin in ORIGINS:
        assert from_parameters(EASY, origin.parameters(), DEALS, TODAY) == origin
    assert len({origin.key for origin in ORIGINS}) == len(ORIGINS)


def test_saved_progress_wins_over_the_moves_of_a_link():
    tab = Tab()
    tab.play(tab.open(ORIGINS[2]), "draw draw")
    assert tab.reloaded().open(ORIGINS[2]).cursor == 3


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"deal": "0"}, "no deal 0"),
        ({"deal": "9" * 5000}, "not a deal number"),
        ({"deal": "1", "daily": "today"}, "both deal and daily"),
        ({"daily": "2027-02-01"}, "not out yet"),
        ({"daily": "20270101"}, "not a date"),
        ({"layout": "\ud800"}, "(?i)layout|line"),
        ({"moves": "draw"}, "no deal to play them on"),
        ({"deal": "1", "moves": "draw,recycle"}, "Move 2, recycle, is illegal"),
        ({"deal": "1", "moves": "draw," * 10_001}, "limit is 10,000"),
    ],
)
def test_a_bad_address_is_explained_and_leaves_storage_alone(parameters, reason):
    tab = Tab()
    tab.play(tab.open(Origin(EASY, 1)), "draw")
    before = dict(tab.storage.items)
    with pytest.raises(PatienceError, match=reason):
        tab.open(from_parameters(EASY, parameters, DEALS, TODAY))
    assert tab.storage.items == before


def test_finishing_after_midnight_wins_the_day_begun_and_leaves_the_next():
    tab, tomorrow = Tab(), TODAY + timedelta(days=1)
    attempt = tab.open(from_parameters(CASTLE, {"daily": "today"}, DEALS, tab.today))
    tab.today = tomorrow
    tab.win(attempt)
    assert attempt.origin.parameters()["daily"] == str(TODAY)
    assert list(tab.days_won(CASTLE)) == [TODAY]
    following = tab.open(from_parameters(CASTLE, {"daily": "today"}, DEALS, tab.today))
    assert following.cursor == 0 and following.origin.deal != attempt.origin.deal


def test_days_round_a_clock_change_each_have_their_own_deal():
    for change in (date(2027, 3, 28), date(2027, 10, 31)):
        days = [change + timedelta(days=offset) for offset in (-1, 0, 1)]
        assert len({daily(CASTLE, DEALS, day).deal for day in days}) == 3


def test_the_calendar_knows_leap_years():
    assert [len(days_of_month(date(year, 2, 9))) for year in (2027, 2028)] == [28, 29]
