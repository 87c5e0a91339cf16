"""Export and import, and the samples of the stored format."""

import json
from contextlib import suppress
from datetime import date

import pytest

from patience import GAMES, PatienceError
from patience.play.origin import Origin
from patience.storage.backup import MAX_IMPORT_BYTES
from patience.storage.store import StorageError
from storage.tabs import CASTLE, EASY, FIXTURES, MEDIUM, Killed, Storage, Tab, listed

STORED = json.loads((FIXTURES / "storage-v1.json").read_text())
EXPORT = (FIXTURES / "export-v1.json").read_text()
DEAL = Origin(EASY, 1)


def everything(tab):
    tab = tab.reloaded()
    saves = tab.saves.recent()
    return (
        [tab.results.of(game) for game in GAMES.values()],
        [(summary, "~" in key, tab.saves.load(key).position) for key, summary in saves.items()],
        [tab.settings[name] for name in ("table", "scoring", "sound")],
        tab.found_damage,
    )


def busy_tab():
    tab = Tab()
    tab.choose("sound", "on")
    tab.play(tab.open(DEAL), "draw")
    tab.give_up(Origin(MEDIUM, 1))
    return tab


def changed(path, value):
    backup = part = json.loads(EXPORT)
    for name in path[:-1]:
        part = part[name]
    part[path[-1]] = value
    return json.dumps(backup)


def test_the_sample_of_stored_records_opens_whole():
    tab = Tab(Storage(STORED))
    results, saves, settings, found_damage = everything(tab)
    assert (sum(map(len, results)), len(saves), found_damage) == (3, 8, False)
    assert settings == ["wine", "vegas", "off"]
    assert tab.statistics(CASTLE)[:7] == (1, 1, 1, 1, 1, 95_000, 80)
    assert list(tab.days_won(CASTLE)) == [date(2027, 1, 31)]
    assert (tab.statistics(MEDIUM).played, tab.statistics(CASTLE).practice_won) == (1, 1)
    resumed = tab.last_attempt()
    assert (resumed.game.id, resumed.cursor, resumed.clock.seconds) == ("spider-4", 0, 0)
    resumed.redo()
    assert (resumed.cursor, resumed.clock.seconds) == (2, 12.5)
    kept = {key: text for key, text in STORED.items() if not key.startswith("result/")}
    assert kept.items() <= tab.storage.items.items()
    kinds = {key.partition("/")[0] for key in STORED}
    assert kinds == {"save", "result", "last", "settings", "aside", "picture"}


def test_the_sample_export_opens_whole_and_holds_what_the_stored_sample_does():
    source, tab = Tab(Storage(STORED)), Tab()
    assert tab.import_(EXPORT) == (3, 8)
    assert everything(tab) == everything(source)
    assert json.loads(source.export())["unreadable"] == json.loads(EXPORT)["unreadable"]


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + EXPORT, json.dumps(json.loads(EXPORT), indent=2).replace("\n", "\r\n")],
    ids=["byte-order mark", "indented with CRLF"],
)
def test_an_export_may_pass_through_an_editor(text):
    assert Tab().import_(text) == (3, 8)


def test_importing_adds_to_what_is_here_and_twice_doubles_nothing():
    tab = busy_tab()
    assert tab.import_(EXPORT) == (3, 8)
    assert "draw" in tab.lines()
    assert (tab.statistics(MEDIUM).played, tab.reloaded().settings["sound"]) == (2, "on")
    assert tab.reloaded().open(DEAL).notation == "draw"
    before = dict(tab.storage.items)
    assert tab.import_(EXPORT) == tab.import_(tab.export()) == (0, 0)
    assert tab.storage.items == before


def test_importing_again_after_playing_on_and_swapping_doubles_nothing():
    tab = Tab()
    tab.import_(EXPORT)
    for _ in range(2):
        (key,) = (key for key in tab.saves.recent() if "~" in key)
        tab.play(tab.saves.pick_up(key, 1), "draw")
    assert tab.import_(EXPORT) == (0, 0)


def test_a_game_carried_on_elsewhere_comes_back_but_an_old_export_undoes_nothing():
    home, away, origin = Tab(), Tab(), listed(CASTLE)
    attempt = home.give_up(origin)
    attempt.undo()
    home.save(attempt)
    old = home.export()
    away.import_(old)
    away.win(away.open(origin))
    home.import_(away.export())
    assert home.import_(old) == (0, 0)
    assert home.statistics(CASTLE)[:2] == (1, 1)
    assert any(save.is_won for save in home.saves.recent().values())


BAD_FILES = {
    "empty": ("", "not a whole Patience export"),
    "cut short": (EXPORT[:-200], "not complete JSON"),
    "picture": ("\x89PNG\r\n\0\ufffd\ud800", "not a whole Patience export"),
    "list": ("[]", "not a Patience export"),
    "another program's": ('{"version": 3}', "not a Patience export"),
    "nested lists": ("[" * 10**6, "nested too deeply"),
    "nested, closed": ('{"a":' * 500 + "1" + "}" * 500, "nested too deeply"),
    "nested behind quotes": ('["\\"]","\\\\",' * 500, "nested too deeply"),
    "too long": (" " * (MAX_IMPORT_BYTES + 1), "over 32 MB"),
    "too many bytes": ("é" * (MAX_IMPORT_BYTES // 2 + 1), "over 32 MB"),
    "newer": (changed(["version"], 3), "newer version"),
    "newer record": (changed(["saves", -1, "version"], 3), "newer version"),
    "no results": (changed(["results"], None), "results is missing"),
    "setting": (changed(["settings", "table"], "<b>"), "its settings"),
    "huge setting": (changed(["settings", "x"], "x" * 10**5), "its settings"),
    "odd setting": (changed(["settings", "\ud800"], float("nan")), "its settings"),
    "not a record": (changed(["results", 1], 5), "result 2"),
    "huge number": (changed(["results", 2, "ms"], 10**400), "result 3. Its ms"),
    "no such deal": (changed(["results", 2, "deal"], -1), "result 3. Its deal"),
    "no such date": (changed(["results", 0, "daily"], "2027-13-01"), "not a date"),
    "name as a path": (changed(["results", 0, "attempt"], "../settings"), "Its attempt"),
    "lone surrogate": (changed(["saves", 0, "game"], "\ud800"), "saved game 1. There is no game"),
    "illegal move": (changed(["saves", -1, "moves"], "t1-t1"), "saved game 8. Move 1"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason_and_changes_nothing(name):
    tab, (text, reason) = busy_tab(), BAD_FILES[name]
    before = dict(tab.storage.items)
    with pytest.raises(PatienceError, match=reason) as refused:
        tab.import_(text)
    assert len(str(refused.value).encode()) < 300
    assert tab.storage.items == before


def test_brackets_in_text_are_not_nesting():
    assert Tab().import_(changed(["unreadable"], {"aside/x": '\\"[{' * 1000})) == (3, 8)


def test_only_known_fields_and_keys_reach_storage():
    plain, padded = Tab(), Tab()
    plain.import_(EXPORT)
    padded.import_(changed(["saves", 0, "padding"], "x" * 10**5))
    assert padded.storage.items == plain.storage.items
    assert not plain.storage.under("aside/")


def test_a_flood_of_saves_for_one_deal_is_refused():
    save = json.loads(busy_tab().export())["saves"][0]
    with pytest.raises(PatienceError, match="100 saves of a single deal"):
        Tab().import_(changed(["saves"], [save | {"attempt": str(n)} for n in range(101)]))


def test_with_too_little_room_an_import_is_all_or_nothing():
    items, whole = busy_tab().storage.items, busy_tab()
    whole.import_(EXPORT)
    needed = whole.storage.size - Storage(whole.storage.under("summary/")).size
    for quota in range(Storage(items).size, needed, 397):
        tab = Tab(Storage(items))
        tab.storage.quota = quota
        with pytest.raises(StorageError, match="full"):
            tab.import_(EXPORT)
        assert tab.storage.items == items


def test_an_import_that_was_killed_can_be_repeated():
    whole = Tab()
    whole.import_(EXPORT)
    for writes in range(len(whole.storage.items)):
        tab = Tab()
        tab.storage.writes_left = writes
        with suppress(Killed):
            tab.import_(EXPORT)
        tab.storage.writes_left = None
        tab.import_(EXPORT)
        assert everything(tab) == everything(whole)


def test_an_import_never_writes_over_a_newer_record():
    tab = busy_tab()
    tab.storage.edit("save/klondike-easy/deal-1", version=3)
    before = dict(tab.storage.items)
    with pytest.raises(PatienceError, match="newer version"):
        tab.import_(EXPORT)
    assert tab.storage.items == before
