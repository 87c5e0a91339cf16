"""Nothing is lost or doubled: with two tabs, a killed tab, or storage that is full or blocked."""

import json
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from patience.play.origin import Origin, daily
from patience.rules.notation import DRAW
from record.tabs import (
    CASTLE,
    DEALS,
    EASY,
    MEDIUM,
    TODAY,
    Killed,
    Storage,
    Tab,
    listed,
    notation,
    proof,
    run,
)

# Deal 1 of Klondike can begin with either of these.
DEAL = Origin(EASY, 1)
OTHER = str(EASY.legal_moves(DEAL.start())[0])


def two_tabs():
    """Both have the same game open after one draw, and neither follows the other."""
    one = Tab()
    first = one.play(one.open(DEAL), "draw")
    two = one.reloaded()
    return one, first, two, two.open(DEAL)


def test_the_daily_a_link_and_another_level_leave_a_game_in_progress_alone():
    tab, challenge = Tab(), daily(EASY, DEALS, TODAY)
    plain = Origin(EASY, challenge.deal)
    origins = [plain, challenge, plain.continued(()), plain.continued((DRAW,))]
    origins.append(Origin(MEDIUM, plain.deal))
    for number, origin in enumerate(origins, 1):
        tab.play(tab.open(origin), [DRAW] * number)
    assert [tab.reloaded().open(origin).cursor for origin in origins] == [1, 2, 3, 5, 5]


def test_changing_your_mind_in_one_tab_makes_no_second_save():
    tab = Tab()
    attempt = tab.play(tab.open(DEAL), "draw draw")
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")
    attempt.undo()
    tab.play(attempt, OTHER)
    assert tab.lines() == ["draw", f"draw,{OTHER}"]


def test_two_tabs_that_differ_keep_one_save_each_however_long_they_play():
    one, first, two, second = two_tabs()
    two.play(second, OTHER)
    for _ in range(10):
        one.play(first, "draw")
        two.play(second, "draw")
        assert one.lines() == sorted([notation(first), notation(second)])


def test_closing_an_idle_tab_does_not_take_the_game_back():
    one, first, two, second = two_tabs()
    one.play(first, "draw draw")
    two.save(second)
    assert two.lines() == ["draw,draw,draw"]


def test_of_two_lines_the_one_picked_up_resumes_and_both_stay():
    one, first, two, second = two_tabs()
    one.play(first, OTHER)
    two.play(second, "draw")
    tab, lines = one.reloaded(), one.lines()
    for game, expected in zip(tab.unfinished(), (second, first), strict=True):
        tab.remember(tab.saves.pick_up(game.key))
        assert notation(tab.reloaded().open(DEAL)) == notation(expected)
        assert game.is_one_of_two and tab.lines() == lines
    tab.remove_save(game.key)
    assert (len(tab.unfinished()), tab.statistics(EASY).played) == (1, 0)


def test_an_attempt_begun_separately_is_not_taken_for_a_continuation():
    one = Tab()
    two = one.reloaded()
    first, second = one.open(DEAL), two.open(DEAL)
    one.play(first, "draw")
    two.play(second, "draw draw")
    assert one.lines() == ["draw", "draw,draw"]


def test_winning_in_both_tabs_is_one_win_and_help_in_either_counts():
    one, origin = Tab(), listed(CASTLE)
    first = one.play(one.open(origin), proof(CASTLE, origin.deal)[:1])
    two = one.reloaded()
    second = two.open(origin)
    second.hints += 1
    two.save(second)
    one.win(first)
    two.win(second)
    assert one.statistics(CASTLE)[:3] == (1, 1, 1)


def test_help_taken_in_an_idle_tab_reaches_the_save():
    one, first, two, second = two_tabs()
    one.play(first, "draw")
    second.was_coached = True
    two.save(second)
    resumed = one.reloaded().open(DEAL)
    assert (resumed.cursor, resumed.was_coached) == (2, True)


def test_each_tab_keeps_the_settings_of_the_other():
    one = Tab()
    two = one.reloaded()
    one.choose("table", "wine")
    two.choose("sound", "on")
    settings = one.reloaded().settings
    assert (settings["table"], settings["sound"]) == ("wine", "on")


@pytest.mark.parametrize("seed", range(20))
def test_no_tab_loses_its_line_whatever_the_others_do(seed):
    random, storage = Random(seed), Storage()
    first = Tab(storage)
    first.play(first.open(DEAL), "draw")
    tabs = [Tab(storage) for _ in range(3)]
    attempts = [tab.open(DEAL) for tab in tabs]
    for _ in range(40):
        tab, attempt = random.choice(list(zip(tabs, attempts, strict=True)))
        storage.quota = storage.size + random.choice([0, 20, 350, 10**6, 10**6])
        if random.random() < 0.8:
            attempt.play(random.choice(EASY.legal_moves(attempt.position)))
        tab.save(attempt)
        for tab, attempt in zip(tabs, attempts, strict=True):
            assert any(f"{line},".startswith(f"{notation(attempt)},") for line in tab.lines())
    storage.quota = None
    for tab, attempt in zip(tabs, attempts, strict=True):
        tab.play(attempt, EASY.legal_moves(attempt.position)[:1])
    assert set(Tab(storage).lines()) == {notation(attempt) for attempt in attempts}


def killed_at_every_write(prepare):
    """`prepare` returns a tab and what it does next. Yields a new tab after each way to die."""
    for writes in count():
        tab, action = prepare()
        tab.storage.writes_left = writes
        is_done = False
        with suppress(Killed):
            action()
            is_done = True
        tab.storage.writes_left = None
        yield tab.reloaded()
        if is_done:
            assert writes > 1
            return


def test_a_tab_killed_during_the_winning_move_wins_once():
    origin = listed(CASTLE)
    line = proof(CASTLE, origin.deal)

    def prepare():
        tab = Tab()
        attempt = tab.open(origin)
        attempt.play(*line[:-1])
        tab.save(attempt)
        return tab, lambda: tab.play(attempt, line[-1:]) and tab.synced()

    for tab in killed_at_every_write(prepare):
        attempt = tab.open(origin)
        assert attempt.cursor >= len(line) - 1
        tab.play(attempt, line[attempt.cursor :])
        assert tab.statistics(CASTLE)[:2] == (1, 1)


def test_a_tab_killed_while_setting_a_record_aside_keeps_it_once():
    def prepare():
        tab = Tab()
        tab.storage.items["attempt/klondike-easy/1/a"] = "{oops"
        return tab, tab.synced

    for tab in killed_at_every_write(prepare):
        assert list(json.loads(tab.export())["unreadable"].values()) == ["{oops"]


def test_with_storage_blocked_the_visit_goes_on_and_says_so():
    tab = Tab()
    tab.storage.is_blocked = tab.storage.database.is_blocked = True
    tab.play(tab.open(DEAL), "draw draw")
    assert "blocks" in str(tab.save_problem)
    tab.win(tab.open(listed(CASTLE)))
    tab.choose("table", "wine")
    assert tab.last_attempt(EASY).cursor == 2
    elsewhere = Tab()
    assert elsewhere.import_(tab.export()) == (1, 1, 0)
    elsewhere.settings.reload()
    for player in (tab, elsewhere):
        assert (player.statistics(CASTLE).won, player.settings["table"]) == (1, "wine")


def test_what_a_full_storage_refused_is_written_once_there_is_room():
    tab = Tab()
    tab.choose("table", "blue")
    attempt = tab.play(tab.open(DEAL), "draw")
    tab.storage.fill()
    tab.play(attempt, "draw draw draw")
    tab.win(tab.open(listed(CASTLE)))
    tab.choose("table", "slate")
    tab.settings.reload()
    assert "full" in str(tab.save_problem)
    assert tab.settings["table"] == "slate"
    assert tab.attempt_at(DEAL).cursor == 4
    tab.storage.quota = None
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")
    assert tab.save_problem is None
    tab = tab.reloaded()
    assert (tab.open(DEAL).cursor, tab.statistics(CASTLE).won) == (4, 1)
    assert tab.settings["table"] == "slate"


@pytest.mark.parametrize("archive_has_room", [True, False])
def test_freeing_space_never_costs_a_game(archive_has_room):
    tab = Tab()
    for deal in range(1, 9):
        tab.give_up(Origin(MEDIUM, deal))
    tab.win(tab.open(listed(CASTLE)))
    tab.storage.fill()
    tab.storage.database.quota = None if archive_has_room else 0
    tab.play(tab.open(DEAL), "draw")
    assert "Free up space" in str(tab.save_problem)
    run(tab.free_space())
    assert (tab.save_problem is None) == archive_has_room
    tab = tab.reloaded()
    assert (tab.statistics(MEDIUM).played, tab.statistics(CASTLE).won) == (8, 1)
    assert tab.open(DEAL).cursor == archive_has_room


def test_a_win_that_finds_no_room_at_hand_goes_straight_to_the_archive():
    tab = Tab()
    tab.storage.fill()
    tab.win(tab.open(listed(CASTLE)))
    assert tab.synced().reloaded().statistics(CASTLE).won == 1


def test_a_tab_that_wrote_over_another_in_the_same_instant_loses_neither_line():
    one, first, two, second = two_tabs()
    before = dict(one.storage.items)
    one.play(first, OTHER)
    one.storage.items = before  # the other tab has not yet seen that write
    two.play(second, "draw")
    assert one.synced().reloaded().lines() == ["draw,draw", f"draw,{OTHER}"]
