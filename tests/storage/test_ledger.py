"""Summaries agree with the results, whatever happens, and spare reading them."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from random import Random

import pytest

from patience.storage.days import Days
from patience.storage.export_format import Contents, format_export
from patience.storage.results import Result
from patience.storage.store import StorageError
from storage.tabs import CASTLE, EASY, TODAY, Killed, Storage, Tab, listed, proof


@pytest.fixture
def small_pages(monkeypatch):
    for module in ("pages", "ledger"):
        monkeypatch.setattr(f"patience.storage.{module}.PAGE_SIZE", 4)


def result(random, number, ended_at):
    name = f"t{number:014x}" if number % 2 else f"old{number}"
    day = str(TODAY - timedelta(days=number % 9)) if number % 3 else ""
    won, ms, moves = random.random() < 0.6, random.randrange(10**6), random.randrange(200)
    return Result("castle", number + 1, name, day, won, ms, moves, False, number % 7 == 0, ended_at)


def export_of(results):
    return format_export(Contents({}, results, [], frozenset()), {})


def check(tab, expected):
    results = tab.results.of(CASTLE)
    assert results == sorted(expected, key=lambda one: (one.ended_at, one.attempt))
    counted = [one for one in results if not one.practice]
    wins = [one for one in counted if one.won]
    runs = [len(list(run)) * won for won, run in groupby(one.won for one in counted)] or [0]
    stats = tab.statistics(CASTLE)
    assert stats[:5] == (len(counted), len(wins), 0, runs[-1], max(runs))
    assert stats.best_ms == min((win.ms for win in wins), default=None)
    assert (stats.practice_played, stats.recent) == (len(results) - len(counted), counted[-20:])
    firsts = {win.day: win for win in reversed(wins) if win.day}
    assert {day: tab.daily_result(CASTLE, day) for day in tab.days_won(CASTLE)} == firsts
    assert sum(month.played for month in tab.progress(CASTLE)) == len(counted)
    assert not tab.found_damage


@pytest.mark.parametrize("seed", range(6))
def test_no_result_is_lost_or_doubled_by_races_kills_or_a_full_storage(seed, small_pages):
    random, storage, truth = Random(seed), Storage(), {}
    tab = Tab(storage)
    for step in range(60):
        new = result(
            random,
            random.randrange(45),
            (step + random.choice([0, 0, -30])) * 10**9 + 10**12 + step,
        )
        if new.replaces(truth.get(new.identity)):
            truth[new.identity] = new
        mishap = random.choice(["none", "race", "kill", "full"])
        if mishap == "race":  # two tabs write, and neither sees the other
            before, rival = dict(storage.items), Tab(Storage(storage.items))
            other = result(random, 100 + step, new.ended_at + 500)
            truth[other.identity] = other
            rival.results.record(CASTLE, other)
            tab.results.record(CASTLE, new)
            for key in before.keys() - rival.storage.items.keys():
                storage.items.pop(key, None)
            storage.items |= dict(rival.storage.items.items() - before.items())
        elif mishap == "kill":
            storage.writes_left = random.randrange(4)
            with suppress(Killed):
                tab.results.record(CASTLE, new)
            storage.writes_left = None
            tab = Tab(storage)
            tab.results.record(CASTLE, new)
        else:
            storage.quota = storage.size + random.randrange(200) if mishap == "full" else None
            with suppress(StorageError):
                tab.results.record(CASTLE, new)
            check(tab, truth.values())
            storage.quota = None
            tab.results.retry()
        check(random.choice([tab, tab.reloaded()]), truth.values())


def test_an_import_between_old_results_needs_little_spare_room(small_pages):
    random, tab = Random(0), Tab()
    results = [result(random, number, number) for number in range(200)]
    tab.import_(export_of(results[::2]))
    tab.storage.quota = int(tab.storage.size * 2.2)
    assert tab.import_(export_of(results)) == (100, 0)
    check(tab.reloaded(), results)


def test_a_long_record_is_small_and_everyday_play_opens_none_of_it(monkeypatch):
    random, tab = Random(0), Tab()
    results = [result(random, number, number * 10**6) for number in range(5000)]
    tab.import_(export_of(results))
    assert tab.storage.size < 30 * len(results)
    old, read, get = set(tab.storage.under("result/")), set(), tab.storage.get
    monkeypatch.setattr(tab.storage, "get", lambda key: read.add(key) or get(key))
    tab = tab.reloaded()
    tab.win(tab.open(tab.new_deal(CASTLE)))
    assert tab.overview()[CASTLE].played and tab.dailies_won()[CASTLE] and tab.progress(CASTLE)
    assert read and not read & old


@pytest.mark.parametrize("text", ["", "{}", '{"version":2,"packed":"AAAA"}', '{"version":3}'])
def test_a_summary_that_cannot_be_read_is_worked_out_again(text):
    tab = Tab()
    tab.win(tab.open(listed(CASTLE)))
    tab.storage.items["summary/castle"] = text
    assert tab.reloaded().statistics(CASTLE) == tab.statistics(CASTLE)
    assert (tab.storage.items["summary/castle"] == text) == ("3" in text)


@pytest.mark.parametrize("part", ["figures", "pages", "months"])
def test_so_is_any_part_of_it(part):
    tab = Tab()
    tab.win(tab.open(listed(CASTLE)))
    tab.storage.edit("summary/castle", **{part: "AAAA"})
    tab = tab.reloaded()
    tab.give_up(listed(CASTLE, 1))
    assert tab.reloaded().progress(CASTLE)[0][1:3] == tab.statistics(CASTLE)[:2] == (2, 1)


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [([], (0, 0)), ([0, 1], (2, 2)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([-1, 0, 29], (1, 2))],
)
def test_a_streak_of_days_is_current_until_today_is_over(days_ago, expected):
    days = Days()
    for ago in days_ago:
        days |= Days(TODAY.toordinal() - ago, 1)
    assert (days.streaks(TODAY), len(days)) == (expected, len(days_ago))


def test_a_personal_best_must_beat_an_earlier_win():
    tab, bests = Tab(), []
    for index, seconds in enumerate([90, 90, 60, 70]):
        attempt = tab.open(listed(CASTLE, index))
        attempt.clock.reset(seconds)
        bests.append(tab.personal_bests(tab.win(attempt)).time)
    assert bests == [False, False, True, False]
    assert tab.progress(CASTLE)[0][:4] == (date(2027, 1, 1), 4, 4, 310_000)


def test_neither_undo_nor_restart_nor_replay_inflates_the_bank():
    tab, origin = Tab(), listed(EASY)
    attempt = tab.play(tab.open(origin), proof(EASY, origin.deal)[:40])
    tab.record_result(attempt)
    assert tab.bank(EASY) == 5 * attempt.position.cards_home - 52
    for _ in range(2):
        attempt.restart()
        tab.win(attempt)
    tab.remove_save("save/" + origin.key)
    tab.win(tab.open(origin))
    tab.win(tab.open(listed(EASY, 1).continued(())))
    assert (tab.bank(EASY), tab.statistics(EASY).won) == (208, 2)
