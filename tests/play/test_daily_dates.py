"""A date's deal never changes. tests/data/daily-dates.tsv is a promise: only ever add to it."""

import csv
import json
from datetime import date, timedelta

from engine.positions import every_game
from patience.play.daily import CYCLE, daily_deal
from patience.play.deal_list import DealList
from record.tabs import DEALS, FIXTURES, TODAY


def numbered(game, length):
    return DealList(json.dumps({"games": {game.id: {"deals": list(range(1, length + 1))}}}))


def days(count):
    return [TODAY + timedelta(days=offset) for offset in range(count)]


@every_game
def test_dates_keep_their_deals(game):
    with (FIXTURES / "daily-dates.tsv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["game"] == game.id]
    pinned = {date.fromisoformat(row["date"]): int(row["deal"]) for row in rows}
    assert len(pinned) >= 10
    assert {day: daily_deal(game, DEALS, day) for day in pinned} == pinned


@every_game
def test_the_list_fills_the_cycle(game):
    """A shorter list would move dates when it grew."""
    assert len(DEALS.deals(game)) >= CYCLE


@every_game
def test_growing_a_list_moves_no_date(game):
    short, long = numbered(game, CYCLE), numbered(game, CYCLE + 1234)
    for day in days(4000)[::7]:
        assert daily_deal(game, short, day) == daily_deal(game, long, day)


@every_game
def test_no_deal_repeats_within_a_cycle(game):
    deals = numbered(game, CYCLE + 10)
    dealt = [daily_deal(game, deals, day) for day in days(CYCLE + 1)]
    assert len(set(dealt[:-1])) == CYCLE
    assert dealt[-1] == dealt[0]
