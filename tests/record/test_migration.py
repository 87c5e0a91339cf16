"""What releases 1a6fc9d (format 1) and fee374b (format 2) stored and exported opens whole."""

import json
from contextlib import suppress
from datetime import date
from itertools import count
from random import Random

import pytest

from patience import GAMES
from patience.play.origin import Origin, daily
from patience.record import migration, records
from patience.record.draft import Draft
from patience.record.history import history
from patience.record.player import OLD_KEYS
from patience.rules.notation import parse_moves
from record.tabs import (
    CASTLE,
    DEALS,
    EASY,
    FIXTURES,
    MEDIUM,
    TODAY,
    Killed,
    Storage,
    Tab,
    listed,
    notation,
    old_export,
    run,
)


def sample(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


FIRST, SECOND = sample("old-tab-v1"), sample("release-v2")
PAGES = "result/pages/klondike-easy/"
LARGEST_PAGE = max(Storage(SECOND["stored"]).under(PAGES), key=lambda it: len(SECOND["stored"][it]))


def figures(tab, release):
    return {name: list(tab.statistics(GAMES[name])[:9]) for name in release["statistics"]}


def unfinished(tab):
    attempts = [tab.saves.pick_up(listed.key) for listed in tab.unfinished()]
    return sorted(
        [
            *(it.key, notation(it), it.cursor, round(it.clock.seconds * 1000)),
            *(it.hints, it.undos, it.is_aided, it.is_practice),
        ]
        for it in attempts
    )


def archived(tab):
    return tab.storage.database.under(("attempt/", "help/", "notes/"))


def test_a_long_record_of_format_2_opens_whole_from_storage_and_from_its_export():
    migrated, imported = Tab(Storage(SECOND["stored"])), Tab()
    imported.import_(SECOND["export"])
    for tab in (migrated, migrated.reloaded(), imported):
        assert figures(tab, SECOND) == SECOND["statistics"]
        assert (tab.bank(EASY), tab.solved) == (SECOND["bank"], {"castle/1"})
        days_won = {game.id: list(map(str, it)) for game, it in tab.dailies_won().items() if it}
        assert days_won == SECOND["days_won"]
        assert unfinished(tab) == SECOND["unfinished"]
        assert tab.attempt_at(daily(MEDIUM, DEALS, TODAY)).is_practice
        assert (tab.settings["table"], tab.damage()) == ("blue", None)
        assert not tab.storage.under(OLD_KEYS)
    assert migrated.last_attempt().key == SECOND["resumes"]
    assert migrated.import_(SECOND["export"]) == (0, 0, 0)


def test_old_games_keep_their_moves_if_they_were_saved_and_are_listed_without_if_not():
    listed = run(history(Tab(Storage(SECOND["stored"])), EASY, limit=1000))
    assert (len(listed), sum(bool(it.played()) for it in listed)) == (702, 2)


OLD_WINS = [save for save in json.loads(SECOND["export"])["saves"] if save["won"]]


@pytest.mark.parametrize("save", OLD_WINS, ids=lambda save: save["attempt"])
@pytest.mark.parametrize("is_undone_here", [False, True])
def test_an_old_win_keeps_its_moves_whatever_else_is_played_in_that_game(save, is_undone_here):
    here, there, game = Tab(Storage(SECOND["stored"])), Tab(), GAMES[save["game"]]
    midway = save | {"won": False, "ended": False, "cursor": 3, "saved_at": save["saved_at"] - 9}
    there.import_(json.dumps(json.loads(old_export([])) | {"saves": [midway]}))
    [unfinished] = there.unfinished()
    tab = here if is_undone_here else there
    tab.records.bring(run(tab.records.archive.get([unfinished.key.partition("#")[0]])))
    attempt = tab.saves.pick_up(unfinished.key)
    while attempt.cursor > 2:
        attempt.undo()
    tab.play(attempt, game.legal_moves(attempt.position)[-1:])
    here.import_(there.export())
    games = run(history(here.reloaded(), game, limit=1000))
    [won] = [it for it in games if save["attempt"] in it.key]
    assert won.state == "won" and won.played() == parse_moves(save["moves"])


def test_the_table_is_playable_before_any_result_has_moved():
    tab = Tab(Storage(SECOND["stored"]), syncs=False)
    assert not (tab.records.is_counted or tab.storage.database.rows)
    assert (tab.last_attempt().key, tab.last_attempt().cursor) == (SECOND["resumes"], 12)
    moving, attempt = tab.sync(), tab.open(listed(CASTLE))
    for _ in range(20):
        moving.send(None)
    assert tab.storage.under("result/")
    tab.win(attempt)
    run(moving)
    played = SECOND["statistics"]["castle"][0]
    assert tab.synced().reloaded().statistics(CASTLE).played == played + 1


@pytest.mark.parametrize("name", ["storage-v1", "storage-v2"])
def test_the_samples_of_every_kind_of_record_open_whole(name):
    tab, imported = Tab(Storage(sample(name))), Tab()
    imported.import_((FIXTURES / f"{name.replace('storage', 'export')}.json").read_text())
    assert (tab.overview(), unfinished(tab)) == (imported.overview(), unfinished(imported))
    assert (len(tab.unfinished()), tab.damage(), tab.settings["table"]) == (5, None, "wine")
    assert tab.statistics(CASTLE)[:9] == (1, 1, 1, 1, 1, 95_000, 80, 1, 1)
    assert list(tab.days_won(CASTLE)) == [date(2027, 1, 31)]
    assert (tab.statistics(MEDIUM).played, tab.bank(EASY)) == (1, 0)
    aside = Storage(sample(name)).under("aside/")
    assert json.loads(tab.export())["unreadable"] == aside != {}
    if name == "storage-v1":
        resumed = tab.last_attempt()
        assert (resumed.game.id, resumed.cursor, resumed.clock.seconds) == ("spider-4", 0, 0)
        resumed.redo()
        assert (resumed.cursor, resumed.clock.seconds) == (2, 12.5)
    else:
        assert (tab.draft, tab.solved) == (Draft("castle", "AS 2S"), {"castle/1"})
        for player in (tab, imported):
            assert (player.solved, player.settings["language"]) == ({"castle/1"}, "de")


def test_a_bank_that_was_turned_on_in_version_2_keeps_its_sum():
    stored = sample("storage-v2")
    stored["settings"] = json.dumps(json.loads(stored["settings"]) | {"vegas_bank": "on"})
    export = json.loads((FIXTURES / "export-v2.json").read_text())
    export["settings"]["vegas_bank"] = "on"
    tab, imported = Tab(Storage(stored)), Tab()
    imported.import_(json.dumps(export))
    assert (tab.bank(EASY), imported.bank(EASY)) == (208, 208)


@pytest.mark.parametrize("is_full", [False, True], ids=["with room", "full"])
@pytest.mark.parametrize("stored", [FIRST["stored"], sample("storage-v2")], ids=["1", "2"])
def test_a_migration_killed_at_any_write_is_finished_by_the_next_visit(
    stored, is_full, monkeypatch
):
    for module in (migration, records):
        monkeypatch.setattr(module, "BATCH", 7)
    whole = Tab(Storage(stored))
    for writes in count():
        storage, is_done = Storage(stored), False
        storage.quota = storage.size if is_full else None
        storage.writes_left = writes
        with suppress(Killed):
            is_done = bool(Tab(storage))
        storage.writes_left = None
        tab = Tab(storage)
        assert (archived(tab), tab.overview()) == (archived(whole), whole.overview())
        assert not (storage.under(OLD_KEYS) or tab.damage())
        assert [it.key for it in tab.unfinished()] == [it.key for it in whole.unfinished()]
        if is_done:
            break
    assert writes > 30
    storage.quota = None
    assert stored is not FIRST["stored"] or figures(tab, FIRST) == FIRST["statistics"]


@pytest.mark.parametrize("room", [None, 0, 40_000], ids=["blocked", "full", "fills up"])
def test_what_the_archive_refuses_stays_where_it_is_and_still_counts_and_exports(room):
    storage, elsewhere = Storage(SECOND["stored"]), Tab()
    storage.database.is_blocked, storage.database.quota = room is None, room
    for tab in (Tab(storage), Tab(storage)):
        assert figures(tab, SECOND) == SECOND["statistics"]
        assert unfinished(tab) == SECOND["unfinished"]
        assert tab.records.archive_problem and LARGEST_PAGE in storage.items
    elsewhere.import_(tab.export())
    storage.database.is_blocked, storage.database.quota = False, None
    assert figures(elsewhere, SECOND) == figures(Tab(storage), SECOND) == SECOND["statistics"]


def test_an_old_tab_loses_nothing_and_doubles_nothing():
    """It won a lost game, won a won game again, gave one up, drew a card and turned sound on."""
    tab, from_its_export = Tab(Storage(FIRST["stored"])), Tab()
    before = tab.statistics(CASTLE)
    tab.storage.items |= FIRST["written_after_migration"]
    from_its_export.import_(json.dumps(FIRST["exported_after_migration"]))
    for player in (tab.reloaded(), from_its_export):
        assert player.statistics(CASTLE)[:2] == (before.played + 1, before.won + 1)
        assert (player.open(Origin(EASY, 1)).cursor, player.settings["sound"]) == (2, "on")
        assert not (player.damage() or player.storage.under(OLD_KEYS))


def test_all_that_is_written_is_plainly_newer_to_an_old_tab():
    tab = Tab()
    tab.choose("language", "de")
    tab.give_up(listed(CASTLE))
    assert {json.loads(text)["version"] for text in tab.storage.items.values()} == {3}


def with_page(text):
    stored = Storage(SECOND["stored"]).under(("settings", PAGES, "summary/klondike-easy"))
    return Storage(stored | {LARGEST_PAGE: text})


def total(tab):
    return tab.statistics(EASY).played + tab.statistics(EASY).practice_played


def test_any_one_changed_character_of_a_page_is_mended():
    random, text = Random(1), SECOND["stored"][LARGEST_PAGE]
    whole = migration.read_old(old := old_records(), LARGEST_PAGE, text)
    for at in (0, 11, 22, len(text) - 3, len(text) - 1, *random.sample(range(len(text)), 10)):
        changed = text[:at] + random.choice('A/"é\0') + text[at + 1 :]
        assert migration.read_old(old, LARGEST_PAGE, changed) == whole
    assert (whole.is_whole, len(whole.records)) == (True, 512)


def old_records():
    return migration.OldRecords(Tab().time.day_at, {})


@pytest.mark.parametrize(("share", "lost"), [(0.97, 0), (0.8, 0), (0.6, 0), (0.2, 512), (0, 512)])
def test_a_page_that_cannot_be_mended_is_salvaged_and_an_export_restores_the_rest(share, lost):
    text = SECOND["stored"][LARGEST_PAGE]
    cut = text[: round(len(text) * share)]
    tab = Tab(with_page(cut))
    assert (total(tab), tab.reloaded().records.lost_games) == (702 - lost, lost)
    assert ("512 games were lost" if lost else "damaged") in str(tab.damage())
    assert set(map(str, tab.days_won(EASY))) >= set(SECOND["days_won"][EASY.id])
    assert cut in json.loads(tab.export())["unreadable"].values()
    tab.import_(SECOND["export"])
    assert figures(tab, SECOND)[EASY.id] == SECOND["statistics"][EASY.id]


def test_a_page_that_format_2_set_aside_is_salvaged_from_storage_and_from_its_export():
    text = SECOND["stored"][LARGEST_PAGE]
    aside = {f"aside/{LARGEST_PAGE}/0123456789abcdef": text[:-9] + "!" + text[-8:]}
    storage, imported = with_page(""), Tab()
    del storage.items[LARGEST_PAGE]
    storage.items |= aside
    file = json.loads(SECOND["export"]) | {"results": [], "saves": [], "unreadable": aside}
    imported.import_(json.dumps(file))
    assert (total(Tab(storage)), total(imported)) == (702, 512)


def test_results_that_format_2_shrank_in_place_are_read():
    brief = json.dumps({"version": 2, "brief": ["2027-01-30", True, 5000, 90, False, False, 7]})
    tab = Tab(Storage({"result/castle/2/abc": brief}))
    assert (tab.statistics(CASTLE).best_ms, len(tab.days_won(CASTLE))) == (5000, 1)
