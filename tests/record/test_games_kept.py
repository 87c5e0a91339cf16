"""Listing, removing and resuming games, on one device and on two."""

import json
from itertools import product

import pytest

from patience import PatienceError
from patience.play.origin import Origin
from patience.record.draft import Draft
from patience.record.history import fetch, history
from record.tabs import CASTLE, EASY, MEDIUM, Tab, listed, notation, run

DEAL = Origin(EASY, 1)
OTHER = str(EASY.legal_moves(DEAL.start())[0])


def origins(games):
    return [game.origin for game in games]


def test_every_game_in_progress_is_listed_and_history_has_the_rest_a_page_at_a_time():
    tab, begun = Tab(), [Origin(EASY, deal) for deal in range(1, 16)]
    for origin in begun:
        tab.play(tab.open(origin), "draw")
    given_up = [tab.give_up(Origin(MEDIUM, deal)).origin for deal in range(1, 46)]
    undone = tab.synced().win(tab.open(listed(CASTLE)))
    line = undone.played
    undone.restart()
    tab.play(undone, CASTLE.legal_moves(undone.position)[-1:])
    for player in (tab, tab.reloaded()):
        pages = [run(history(player))]
        while pages[-1]:
            pages.append(run(history(player, after=pages[-1][-1])))
        assert origins(player.unfinished()) == begun[::-1]
        assert [origin for page in pages for origin in origins(page)] == [
            undone.origin,
            *given_up[::-1],
        ]
        assert [tuple(it.played()) for it in run(history(player, states=["won"]))] == [line]
        assert origins(run(history(player, MEDIUM, limit=2))) == given_up[:-3:-1]
    assert len(tab.storage.under("attempt/")) == 15 + 30


def test_a_game_that_has_left_the_desk_can_be_picked_up_and_won():
    tab, origin = Tab(), listed(CASTLE)
    tab.give_up(origin)
    for index in range(1, 41):
        tab.give_up(listed(CASTLE, index))
    key = run(history(tab.synced(), limit=50))[-1].key
    assert tab.saves.pick_up(key) is None
    attempt = tab.saves.pick_up(run(fetch(tab, key)).key)
    attempt.undo()
    tab.win(attempt)
    assert tab.synced().statistics(CASTLE)[:4] == (41, 1, 0, 1)


def test_an_unfinished_game_that_is_only_in_the_archive_comes_to_the_table():
    tab = Tab()
    tab.play(tab.open(DEAL), "draw draw")
    tab.synced().storage.items.clear()
    tab = Tab(tab.storage, syncs=False)
    untouched = tab.open(DEAL)
    assert notation(tab.synced().saves.newer(untouched)) == "draw,draw"


def test_a_removed_game_is_given_up_and_an_untouched_copy_does_not_bring_it_back():
    tab, away = Tab(), Tab()
    tab.play(tab.open(DEAL), "draw")
    away.import_(tab.export())
    away.save(away.open(DEAL))
    tab.remove_save(tab.unfinished()[0].key)
    assert tab.import_(away.export()) == (0, 0, 0)
    away.import_(tab.export())
    for player in (tab, away):
        assert (player.unfinished(), player.statistics(EASY)[:2]) == ([], (1, 0))
        assert player.attempt_at(DEAL).cursor == 0
    assert tab.last_attempt().origin != DEAL


def test_the_game_last_played_or_chosen_resumes():
    one = Tab()
    two, playing = one.reloaded(), one.play(one.open(DEAL), "draw")
    two.open(listed(CASTLE))
    one.save(playing)  # only its clock
    assert one.reloaded().last_attempt().origin == listed(CASTLE)
    one.play(playing, "draw")
    assert one.reloaded().last_attempt().origin == DEAL


def test_a_deal_played_again_starts_afresh_also_after_a_reload():
    tab, origin = Tab(), listed(CASTLE)
    tab.win(tab.open(origin))
    again = tab.new_attempt(origin)
    tab.remember(again)
    assert (tab.saves.newer(again), tab.reloaded().attempt_at(origin).cursor) == (None, 0)


def test_only_play_makes_a_game_newer():
    home, away = Tab(), Tab()
    attempt = home.play(home.open(DEAL), "draw draw draw")
    away.import_(home.export())
    further = away.open(DEAL)
    further.go_back(1)
    away.play(further, f"{OTHER} draw")
    home.now += 60
    home.save(attempt)
    home.import_(away.export())
    away.import_(home.export())
    for tab in (home, away):
        assert tab.lines() == [notation(tab.reloaded().open(DEAL))] == [f"draw,{OTHER},draw"]


def test_a_line_that_was_left_behind_is_no_second_game():
    home, away = Tab(), Tab()
    attempt = home.play(home.open(DEAL), "draw draw draw")
    away.import_(home.export())
    attempt.restart()
    home.play(attempt, OTHER)
    assert (home.import_(away.export()), home.lines()) == ((0, 0, 0), [OTHER])


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "newest first"])
def test_one_game_exported_three_times_is_listed_once(step):
    away, home = Tab(), Tab()
    home.play(home.open(DEAL), OTHER)
    attempt = away.open(DEAL)
    exports = [away.play(attempt, "draw draw draw") and away.export() for _ in range(3)]
    for export in exports[::step]:
        home.import_(export)
    assert sorted(game.moves for game in home.unfinished()) == [1, 9]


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
    assert [home.import_(export) for export in exports] == [(0, 0, 0), (0, 0, 0)]


def test_the_largest_numbers_that_an_import_takes_are_never_set_aside():
    away, home = Tab(), Tab()
    away.play(away.open(DEAL), "draw")
    export = json.loads(away.export())
    (record,) = export["records"]
    record |= dict.fromkeys(("undos", "hints", "bank"), 2**53 - 1)
    record["lines"][0] |= dict.fromkeys(("ms", "at"), 2**53 - 1)
    home.import_(json.dumps(export))
    attempt = home.open(DEAL)
    home.now += 60
    attempt.undo()
    home.record_result(home.play(attempt, "draw draw"))
    home = home.reloaded()
    assert (home.open(DEAL).cursor, home.damage()) == (2, None)
    assert Tab().import_(home.export()) == (1, 0, 0)


def test_erasing_a_games_results_keeps_its_unfinished_games_and_other_games():
    tab = Tab()
    tab.play(tab.open(Origin(MEDIUM, 99)), "draw")
    for game, deal in product((EASY, MEDIUM), range(1, 21)):
        tab.give_up(Origin(game, deal))
    run(tab.synced().erase_results(MEDIUM))
    for player in (tab, tab.reloaded()):
        assert [player.statistics(game).played for game in (EASY, MEDIUM)] == [20, 0]
        assert origins(player.unfinished()) == [Origin(MEDIUM, 99)]


def test_the_later_note_stands_on_every_device_and_an_analysis_stays_with_its_game():
    one, two = Tab(), Tab()
    lost = one.give_up(DEAL)
    one.annotate(lost, "analysis", {"mistakes": (3, 9)})
    for name in ("golf", "yukon"):
        one.note("favourites", name, True)
    two.import_(older := one.export())
    two.note("favourites", "golf", None)
    two.import_(older)
    one.import_(two.export())
    for tab in (one, two.reloaded()):
        assert tab.notes("favourites") == {"yukon": True}
        assert (
            run(history(tab))[0].notes
            == tab.notes_on(tab.open(DEAL))
            == {"analysis": {"mistakes": [3, 9]}}
        )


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
