"""Listing, removing, resuming and merging games, and help that reaches them by another door."""

import json

import pytest

from patience import PatienceError
from patience.play.origin import Origin
from patience.rules.notation import DRAW
from patience.storage.draft import Draft
from storage.tabs import CASTLE, EASY, MEDIUM, Tab, listed

DEAL, KEY = Origin(EASY, 1), "save/klondike-easy/deal-1"
OTHER = str(EASY.legal_moves(DEAL.start())[0])


def origins(saves):
    return [save.origin for save in saves.values()]


def test_every_game_in_progress_is_listed_and_no_other():
    tab, begun = Tab(), [Origin(EASY, deal) for deal in range(1, 16)]
    for origin in begun:
        tab.play(tab.open(origin), "draw")
    given_up = [tab.give_up(Origin(MEDIUM, deal)).origin for deal in range(1, 13)]
    undone = tab.win(tab.open(listed(CASTLE)))
    undone.undo()
    tab.save(undone)
    tab = tab.reloaded()
    assert origins(tab.games_in_progress()) == begun[::-1]
    assert origins(tab.games_given_up()) == given_up[:1:-1]


def test_a_removed_game_is_given_up_and_its_deal_keeps_the_help():
    tab = Tab()
    tab.play(tab.open(DEAL), "draw")
    tab.mark_coached([KEY])
    tab.remove_save(KEY)
    assert (tab.games_in_progress(), tab.games_given_up()) == ({}, {})
    assert (tab.statistics(EASY)[:2], tab.last_attempt().origin != DEAL) == ((1, 0), True)
    assert (tab.open(DEAL).cursor, tab.open(DEAL).was_coached) == (0, True)


def test_the_game_last_played_or_chosen_resumes():
    one = Tab()
    two, playing = one.reloaded(), one.play(one.open(DEAL), "draw")
    two.open(listed(CASTLE))
    one.save(playing)  # only its clock
    assert one.reloaded().last_attempt().origin == listed(CASTLE)
    one.play(playing, "draw")
    assert one.reloaded().last_attempt().origin == DEAL


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "newest first"])
def test_one_game_exported_three_times_is_listed_once(step):
    away, home = Tab(), Tab()
    home.play(home.open(DEAL), OTHER)
    attempt = away.open(DEAL)
    exports = [away.play(attempt, "draw draw draw") and away.export() for _ in range(3)]
    for export in exports[::step]:
        home.import_(export)
    assert sorted(save.cursor for save in home.games_in_progress().values()) == [1, 9]


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "newest first"])
@pytest.mark.parametrize("then", [OTHER, "draw", ""])
def test_of_two_exports_that_part_after_an_undo_the_newer_resumes(step, then):
    away, home = Tab(), Tab()
    attempt = away.play(away.open(DEAL), "draw draw draw")
    older = away.export()
    attempt.go_back(1)
    away.save(away.play(attempt, then))
    exports = [older, away.export()][::step]
    for export in exports:
        home.import_(export)
    assert home.open(DEAL).played == attempt.played
    assert [home.import_(export) for export in exports] == [(0, 0), (0, 0)]


def test_the_largest_numbers_that_an_import_takes_are_never_set_aside():
    away, home = Tab(), Tab()
    away.play(away.open(DEAL), "draw")
    export = json.loads(away.export())
    export["saves"][0] |= dict.fromkeys(("ms", "undos", "hints", "saved_at"), 2**53 - 1)
    home.import_(json.dumps(export))
    attempt = home.open(DEAL)
    home.now += 60
    attempt.undo()
    home.record_result(home.play(attempt, "draw draw"))
    home = home.reloaded()
    assert (home.open(DEAL).cursor, home.found_damage) == (2, False)
    assert Tab().import_(home.export()) == (1, 1)


def test_games_are_found_by_deal_or_by_any_position_of_their_line_at_any_level():
    tab = Tab()
    attempt = tab.play(tab.open(DEAL), f"{OTHER} draw")
    later = attempt.position
    attempt.restart()
    tab.save(attempt)
    tab.play(tab.open(Origin(EASY, 2)), "draw")
    assert list(tab.games_through(MEDIUM, [MEDIUM.apply(later, DRAW)])) == [KEY]
    assert list(tab.games_through(MEDIUM, [], deal=1)) == [KEY]
    assert tab.games_through(CASTLE, [CASTLE.deal(1)], deal=1) == {}


def test_a_mark_reaches_an_open_game_and_makes_no_second_save():
    one = Tab()
    attempt = one.play(one.open(DEAL), "draw")
    one.reloaded().mark_coached([KEY])
    attempt.undo()
    one.play(attempt, OTHER)
    assert (one.lines(), one.reloaded().open(DEAL).was_coached) == ([OTHER], True)


def test_settings_from_another_tab_or_a_file_change_no_save():
    tab, away = Tab(), Tab()
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")
    saves = tab.storage.under("save/")
    for other in (away, tab.reloaded()):
        other.choose("coach", "on")
    tab.import_(away.export())
    assert (tab.settings["coach"], tab.storage.under("save/")) == ("on", saves)


def test_a_full_storage_says_what_to_do_and_that_works():
    tab = Tab()
    for deal in range(1, 9):
        tab.give_up(Origin(MEDIUM, deal))
    tab.storage.fill()
    tab.play(tab.open(DEAL), "draw")
    assert "Free up space" in str(tab.save_problem)
    tab.free_space()
    assert tab.save_problem is None
    tab = tab.reloaded()
    assert (tab.open(DEAL).cursor, tab.statistics(MEDIUM).played) == (1, 8)
    tab.erase_results(MEDIUM)
    assert (tab.statistics(MEDIUM).played, tab.storage.under("result/")) == (0, {})


def test_a_draft_is_kept_up_to_its_limit():
    tab = Tab()
    tab.draft = draft = Draft("castle", "é" * 2**15)
    with pytest.raises(PatienceError, match="64 KB"):
        tab.draft = Draft("castle", draft.text + "x")
    assert tab.reloaded().draft == draft
    tab.draft = None
    assert tab.reloaded().draft is None


def test_what_is_solved_is_merged_across_tabs_and_imports():
    one, away = Tab(), Tab()
    for player, name in ((one.reloaded(), "a"), (one, "b"), (away, "c")):
        player.mark_solved(name)
    one.import_(away.export())
    assert one.reloaded().solved == {"a", "b", "c"}
