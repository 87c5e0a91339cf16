"""Export and import."""

import json
from contextlib import suppress
from copy import deepcopy
from itertools import count

import pytest

from patience import PatienceError
from patience.play.origin import Origin
from patience.record import export, records
from patience.record.history import history
from patience.record.store import StorageError
from record.tabs import CASTLE, EASY, FIXTURES, MEDIUM, Killed, Tab, listed, notation, run

OLD = (FIXTURES / "export-v1.json").read_text()
NEW = (FIXTURES / "export-v3.json").read_text()
DEAL = Origin(EASY, 1)


def stored(tab):
    return dict(tab.storage.items), tab.storage.database.under(("attempt/", "help/", "notes/"))


def busy_tab():
    tab = Tab()
    tab.choose("sound", "on")
    tab.play(tab.open(DEAL), "draw")
    tab.give_up(Origin(MEDIUM, 1))
    return tab.synced()


def changed(path, value, text=OLD):
    backup = part = json.loads(text)
    for name in path[:-1]:
        part = part[name]
    part[path[-1]] = value
    return json.dumps(backup)


@pytest.mark.parametrize("deal", [2**31 - 1, str(2**31), str(10**20 - 1), "ms146692"])
def test_a_deal_beyond_31_bits_travels_as_a_string(deal):
    tab, other = Tab(), Tab()
    tab.play(tab.open(Origin(EASY, deal)), "draw")
    assert f'"deal":{json.dumps(deal)}' in tab.export()
    other.import_(tab.export())
    assert [game.origin.deal for game in other.recent()] == [deal]


def test_only_known_fields_of_an_old_export_reach_storage():
    plain, padded = Tab(), Tab()
    plain.import_(OLD)
    padded.import_(changed(["saves", 0, "padding"], "x" * 10**5))
    assert stored(padded) == stored(plain)
    assert not plain.storage.under("aside/")


def test_the_sample_of_format_3_opens_whole_and_exports_as_it_was():
    tab = Tab()
    assert tab.import_(NEW) == (6, 6, 0)
    assert (tab.statistics(CASTLE)[:3], tab.solved) == ((2, 2, 1), {"castle/1"})
    assert sorted(tab.export().replace(",\n", "\n").split("\n")) == sorted(
        NEW.replace(",\n", "\n").split("\n")
    )


@pytest.mark.parametrize(("text", "news"), [(OLD, (3, 5, 0)), (NEW, (6, 6, 0))], ids=["old", "new"])
def test_an_export_may_pass_through_an_editor(text, news):
    assert Tab().import_("\ufeff" + text) == news
    assert Tab().import_(json.dumps(json.loads(text), indent=2).replace("\n", "\r\n")) == news


def test_an_empty_record_exports_and_imports():
    assert Tab().import_(Tab().export()) == (0, 0, 0)


def test_importing_adds_to_what_is_here_and_twice_doubles_nothing():
    tab = busy_tab()
    assert tab.import_(OLD) == (3, 5, 0)
    assert (tab.statistics(MEDIUM).played, tab.reloaded().settings["sound"]) == (2, "on")
    assert notation(tab.reloaded().open(DEAL)) == "draw"
    before = stored(tab)
    assert tab.import_(OLD) == tab.import_(tab.export()) == (0, 0, 0)
    assert stored(tab) == before


def test_an_old_export_imported_again_after_playing_on_doubles_nothing():
    tab = Tab()
    tab.import_(OLD)
    for game in tab.unfinished():
        attempt = tab.saves.pick_up(game.key)
        attempt.restart()
        tab.play(attempt, attempt.game.legal_moves(attempt.position)[:1])
    assert tab.import_(OLD) == (0, 0, 0)


def test_a_game_carried_on_elsewhere_comes_back_but_an_old_export_undoes_nothing():
    home, away, origin = Tab(), Tab(), listed(CASTLE)
    attempt = home.give_up(origin)
    attempt.undo()
    home.save(attempt)
    away.import_(old := home.export())
    away.win(away.open(origin))
    home.import_(away.export())
    assert home.import_(old) == (0, 0, 0)
    assert home.statistics(CASTLE)[:2] == (1, 1) and home.open(origin).is_won


BAD_FILES = {
    "empty": ("", "not a whole Patience export"),
    "cut short": (OLD[:-200], "not complete JSON"),
    "cut at a line": (NEW[: NEW.rindex(",\n")], "not complete JSON"),
    "picture": ("\x89PNG\r\n\0\ufffd\ud800", "not a whole Patience export"),
    "list": ("[]", "not a Patience export"),
    "another program's": ('{"version": 3}', "not a Patience export"),
    "nested lists": ("[" * 10**6, "nested too deeply"),
    "nested, closed": ('{"a":' * 500 + "1" + "}" * 500, "nested too deeply"),
    "nested behind quotes": ('["\\"]","\\\\",' * 500, "nested too deeply"),
    "newer": (changed(["version"], 4), "newer version"),
    "newer record": (changed(["saves", -1, "version"], 4), "newer version"),
    "no results": (changed(["results"], None), "results is missing"),
    "no records": (changed(["records"], None, NEW), "records is missing"),
    "setting": (changed(["settings", "table"], "<b>"), "Its setting 'table'"),
    "huge setting": (changed(["settings", "x"], "x" * 10**5), "Its setting"),
    "odd setting": (changed(["settings", "\ud800"], float("nan")), "Its setting"),
    "not a record": (changed(["results", 1], 5), "result 2"),
    "huge number": (changed(["results", 2, "ms"], 10**400), "result 3. Its ms"),
    "no such deal": (changed(["results", 2, "deal"], -1), "result 3. Its deal"),
    "no such date": (changed(["results", 1, "daily"], "2027-13-01"), "not a date"),
    "name as a path": (changed(["results", 0, "attempt"], "../settings"), "Its attempt"),
    "lone surrogate": (changed(["saves", 0, "game"], "\ud800"), "saved game 1. Its game"),
    "illegal move": (changed(["saves", -1, "moves"], "t1-t1"), "saved game 8. Move 1"),
    "a summary": (changed(["records", 0, "key"], "summary/castle", NEW), "record 1. Its key"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason_and_changes_nothing(name):
    tab, (text, reason) = busy_tab(), BAD_FILES[name]
    before = stored(tab)
    with pytest.raises(PatienceError, match=reason) as refused:
        tab.import_(text)
    assert len(str(refused.value).encode()) < 300
    assert stored(tab) == before


def test_a_file_past_the_limit_is_refused_by_its_size():
    export.check_size(256 * 2**20)
    with pytest.raises(PatienceError, match="over 256 MB"):
        export.check_size(256 * 2**20 + 1)


def test_brackets_in_text_are_not_nesting():
    assert Tab().import_(changed(["unreadable"], {"aside/x": '\\"[{' * 1000})) == (3, 5, 0)


def test_a_damaged_line_of_a_file_costs_that_record_alone():
    tab, lines = Tab(), NEW.split("\n")
    lines[1] = lines[1].replace(":", ";", 1)
    contents = run(export.read_export(tab, "\r\n".join(lines)))
    assert (len(contents.faults), len(contents.records)) == (1, len(lines) - 3)
    assert "record 1" in str(contents.faults[0])


def paths(value, path=()):
    yield path
    parts = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for name, part in parts:
        yield from paths(part, (*path, name))


def test_any_field_of_a_file_may_hold_anything():
    file, seen = json.loads(NEW), set()
    for record in file["records"]:
        for path in paths(record):
            kind = record["key"].split("/")[0], *(name for name in path if name in FIELDS)
            if not path or (kind, len(path)) in seen:
                continue
            seen.add((kind, len(path)))
            for value in (None, -1, 1.5, 2**53 - 1, True, "", "x", "\ud800", [[]], {"a": "b"}):
                alone = json.dumps(file | {"records": [deepcopy(record)]})
                tab = Tab(syncs=False)
                with suppress(PatienceError):
                    tab.import_(changed(["records", 0, *path], value, alone))
                for game in (*tab.recent(), *run(history(tab))):
                    if attempt := tab.saves.pick_up(game.key):
                        tab.record_result(attempt)
                        assert tab.progress(attempt.game) or attempt.is_practice or attempt.is_won
                tab.attempt_at(DEAL)
                Tab(syncs=False).import_(tab.export())
    assert len(seen) > 40


FIELDS = {
    *("key", "game", "name", "deal", "daily", "layout", "opening", "practice", "family", "hints"),
    *("lines", "plays", "by", "at", "moves", "cursor", "redo", "ms", "begun", "won", "ended"),
    *("win", "loss", "day", "line", "scores", "home", "notes", "hint", "coach", "cards", "bank"),
}


def test_games_kinds_and_fields_that_are_not_known_pass_through_whole():
    tab = Tab()
    tab.play(tab.open(DEAL), "draw")
    file = json.loads(tab.export())
    (known,) = file["records"]
    known["mood"] = {"is": ["calm", None]}
    absent = known | {
        "key": "attempt/new-game/1/a",
        "game": "new-game",
        "name": "a",
        "rules": "x=1",
    }
    file["records"] += [absent, {"key": "badges/gold", "since": 3}]
    tab.import_(json.dumps(file))
    tab.play(tab.open(DEAL), "draw")
    played, *others = sorted(
        json.loads(tab.reloaded().export())["records"], key=lambda it: it["key"]
    )
    assert (played["mood"], others) == (known["mood"], file["records"][1:])
    assert tab.lines() == ["draw,draw"]


def test_an_import_that_runs_out_of_room_says_whether_it_added_anything(monkeypatch):
    monkeypatch.setattr(records, "BATCH", 4)
    whole, outcomes = busy_tab(), set()
    whole.import_(NEW)
    for room in range(0, 4000, 500):
        tab = busy_tab()
        before = stored(tab)[1]
        tab.storage.database.quota = tab.storage.database.size + room
        with pytest.raises(StorageError, match="no room") as refused:
            tab.import_(NEW)
        outcomes.add(is_partial := "Only a part" in str(refused.value))
        assert (stored(tab)[1] != before) == is_partial
        tab.storage.database.quota = None
        tab.import_(NEW)
        assert tab.statistics(CASTLE) == whole.statistics(CASTLE)
    assert outcomes == {False, True}


def test_settings_from_another_tab_or_a_file_change_no_game():
    tab, away = Tab(), Tab()
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")

    def games():
        return tab.synced().storage.under(("attempt/", "help/")), stored(tab)[1]

    before = games()
    assert all(before)
    for other in (away, tab.reloaded()):
        other.choose("coach", "on")
    tab.import_(away.export())
    assert (tab.settings["coach"], games()) == ("on", before)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("\n", ""),
        lambda text: text.replace(',"game":', ',\n"game":'),
        lambda text: json.dumps(json.loads(text), indent=2),
    ],
)
def test_an_export_reads_the_same_however_its_lines_are_broken(monkeypatch, rewrite):
    source = Tab()
    source.import_(NEW)
    text = source.export()
    whole = run(export.read_export(source, json.dumps(json.loads(text))))
    monkeypatch.setattr(records, "BATCH", 3)
    assert whole.records and run(export.read_export(source, rewrite(text))) == whole


def test_an_import_reports_its_progress_and_never_parses_the_whole_file_at_once(monkeypatch):
    source, tab, checked, added, parsed = Tab(), Tab(), [], [], []
    source.import_(NEW)
    text = source.export()
    for module in (records, export):
        monkeypatch.setattr(module, "BATCH", 2)
    monkeypatch.setattr(export, "parse_json", lambda it: parsed.append(it) or json.loads(it))
    contents = run(export.read_export(tab, text, checked.append))
    run(export.import_(tab, contents, added.append))
    assert max(part.count('"key"') for part in parsed) == 2
    for shares in (checked, added):
        assert len(shares) > 2 and shares == sorted(set(shares)) and shares[0] == 0
    assert checked[-1] < added[-1] == 1


def test_a_long_import_leaves_the_same_games_at_hand_however_it_is_batched(monkeypatch):
    source = Tab()
    for deal in range(1, 46):
        source.give_up(Origin(EASY, deal))
    text, whole, batched = source.export(), Tab(), Tab()
    whole.import_(text)
    for module in (records, export):
        monkeypatch.setattr(module, "BATCH", 2)
    batched.import_(text)
    assert stored(batched) == stored(whole)
    assert len(whole.recent()) == 30


def test_an_import_that_was_killed_can_be_repeated():
    whole = Tab()
    whole.import_(NEW)
    for writes in count():
        tab, is_done = Tab(), False
        tab.storage.writes_left = writes
        with suppress(Killed):
            is_done = bool(tab.import_(NEW))
        tab.storage.writes_left = None
        tab.reloaded().import_(NEW)
        assert stored(tab) == stored(whole)
        if is_done:
            break
    assert writes > 10
