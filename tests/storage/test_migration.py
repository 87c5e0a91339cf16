"""What release 1a6fc9d stored, and what its open tabs go on to write."""

import json
from contextlib import suppress

import pytest

from patience import GAMES
from patience.play.origin import Origin
from patience.storage.draft import Draft
from patience.storage.fields import encode_deal
from patience.storage.save_format import encode_origin
from storage.tabs import CASTLE, EASY, FIXTURES, Killed, Storage, Tab, listed

OLD = json.loads((FIXTURES / "old-tab-v1.json").read_text())


def figures(tab):
    return {name: list(tab.statistics(GAMES[name])[:-1]) for name in OLD["statistics"]}


def loose(storage):
    return storage.under("result/").keys() - storage.under("result/pages/").keys()


@pytest.mark.parametrize("is_full", [False, True])
def test_a_migration_killed_at_any_write_is_finished_by_the_next_visit(is_full):
    for writes in range(1000):
        storage, is_done = Storage(OLD["stored"]), False
        storage.quota = storage.size if is_full else None
        storage.writes_left = writes
        with suppress(Killed):
            is_done = bool(Tab(storage))
        storage.writes_left = None
        tab = Tab(storage)
        assert (figures(tab), loose(storage), tab.found_damage) == (OLD["statistics"], set(), False)
        if is_done:
            break
    assert 30 < writes < 999
    tab.win(tab.open(listed(EASY, 5)))
    assert tab.save_problem is None


def test_results_that_cannot_be_moved_still_count_and_export():
    storage = Storage(OLD["stored"])
    storage.is_blocked = True
    tab, elsewhere = Tab(storage), Tab()
    elsewhere.import_(tab.export())
    assert figures(tab) == figures(elsewhere) == OLD["statistics"]
    assert storage.items == OLD["stored"]


def test_an_old_tab_loses_nothing_and_doubles_nothing():
    """It won a lost game, won a won game again, gave one up, drew a card and turned sound on."""
    tab, from_its_export = Tab(Storage(OLD["stored"])), Tab()
    before = tab.statistics(CASTLE)
    tab.storage.items |= OLD["written_after_migration"]
    from_its_export.import_(json.dumps(OLD["exported_after_migration"]))
    for player in (tab, tab.reloaded(), from_its_export):
        player.settings.reload()
        assert player.statistics(CASTLE)[:2] == (before.played + 1, before.won + 1)
        assert (player.open(Origin(EASY, 1)).cursor, player.settings["sound"]) == (2, "on")
        assert not (player.found_damage or loose(player.storage))


def test_what_an_old_tab_reads_is_either_its_own_version_or_plainly_newer():
    tab = Tab()
    tab.choose("language", "de")
    tab.give_up(listed(CASTLE))
    versions = {
        key.split("/")[0]: json.loads(text)["version"] for key, text in tab.storage.items.items()
    }
    assert versions == {"settings": 1, "last": 1, "save": 1, "result": 2, "summary": 2}


@pytest.mark.parametrize("deal", [2**31, 10**20 - 1, "ms146692"])
def test_a_deal_beyond_31_bits_is_a_string_in_a_newer_record(deal):
    record = encode_origin(Origin(CASTLE, deal))
    assert (record["version"], record["deal"]) == (2, str(deal))
    assert encode_deal(2**31 - 1) == 2**31 - 1


def test_the_samples_of_version_2_open_whole():
    stored = json.loads((FIXTURES / "storage-v2.json").read_text())
    tab, imported = Tab(Storage(stored)), Tab()
    assert imported.import_((FIXTURES / "export-v2.json").read_text()) == (4, 9)
    assert tab.overview() == imported.overview()
    for player in (tab, imported):
        assert (player.bank(EASY), player.statistics(CASTLE).best_ms) == (208, 95_000)
        assert (player.solved, player.settings["language"]) == ({"castle/1"}, "de")
    assert (tab.draft, tab.found_damage) == (Draft("castle", "AS 2S"), False)
