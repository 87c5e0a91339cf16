"""Records that are damaged, misplaced or from a newer version."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience import GAMES
from patience.dealer.deals import new_deal
from patience.play.origin import Origin
from patience.record.history import history
from patience.record.player import OLD_KEYS
from record.tabs import EASY, FIXTURES, MEDIUM, Storage, Tab, notation, run

SAMPLE = json.loads((FIXTURES / "storage-v2.json").read_text())
DEAL, OLD_SAVE = Origin(EASY, 1), "save/klondike-easy/deal-1"
ODD_VALUES = [None, -1, 1.5, 10**30, 1e999, True, 7, "", "x", "\ud800", "9" * 5000, [], {"a": 1}]
ODD_TEXTS = ["", "{", "null", "[]", "7", '"a"', "{}", '{"version":"1"}', "\ud800", "\0", "9" * 5000]
ODD_TEXTS += ["[" * 100_000, '{"a":' * 50_000]


def small_storage():
    tab = Tab()
    tab.choose("table", "wine")
    tab.give_up(DEAL)
    return tab.storage


def visit(storage):
    """Reads everything that the page ever reads, then plays on."""
    tab = Tab(storage)
    attempt = tab.last_attempt()
    tab.last_attempt(EASY)
    tab.statistics(EASY)
    new_deal(tab, EASY)
    assert all(game.origin.label for game in (*tab.recent(), *run(history(tab))))
    Tab().import_(tab.export())
    tab.remember(attempt)
    tab.choose("sound", "on")
    tab.give_up(DEAL)
    return tab


def key_of(storage, kind):
    return next(iter(storage.under(kind)))


def aside(tab):
    return list(json.loads(tab.export())["unreadable"].values())


KINDS = ["settings", "last/any", "last/klondike", "attempt/"]


@pytest.mark.parametrize("kind", KINDS)
def test_unreadable_text_is_kept_aside_reported_and_exported(kind):
    for text in ODD_TEXTS:
        storage = small_storage()
        storage.items[key_of(storage, kind)] = text
        tab = visit(storage)
        assert tab.damage() and not tab.save_problem
        assert aside(tab) == [text]
        tab.records.forget_damage()
        assert not visit(storage).damage()


@pytest.mark.parametrize("kind", [*KINDS[:2], OLD_SAVE])
def test_any_field_may_hold_anything(kind):
    items = small_storage().items | {OLD_SAVE: SAMPLE[OLD_SAVE]}
    key = key_of(Storage(items), kind)
    for name, good in json.loads(items[key]).items():
        for value in ODD_VALUES:
            storage = Storage(items)
            text = storage.edit(key, **{name: value})
            tab = visit(storage)
            is_newer = name == "version" and value == 7
            assert tab.damage() or text not in aside(tab) or is_newer
            assert tab.damage() or type(value) is type(good) or not value, (name, value)


@pytest.mark.parametrize(
    ("key", "changes"),
    [
        (OLD_SAVE, {"moves": "draw,t9-t1x999"}),
        (OLD_SAVE, {"moves": "draw,recycle"}),
        (OLD_SAVE, {"cursor": 4}),
        (OLD_SAVE, {"opening": "draw"}),
        (OLD_SAVE, {"attempt": "a/b"}),
        ("last/any", {"opening": "recycle", "practice": True}),
        ("last/any", {"layout": "KS QS", "practice": True}),
        ("last/any", {"daily": "2027-02-30"}),
        ("last/klondike-easy", {"game": "castle"}),
        ("settings", {"table": "plaid"}),
    ],
)
def test_a_record_that_makes_no_sense_is_kept_aside(key, changes):
    storage = small_storage()
    storage.items[OLD_SAVE] = SAMPLE[OLD_SAVE]
    text = storage.edit(key, **changes)
    tab = visit(storage)
    assert tab.damage() and aside(tab) == [text]


@pytest.mark.parametrize("changes", [{"moves": "draw,recycle"}, {"cursor": 4}, {"redo_to": 4}])
def test_a_finished_game_that_cannot_be_replayed_is_reported_and_keeps_its_result(changes):
    storage = Storage({OLD_SAVE: SAMPLE[OLD_SAVE]})
    storage.edit(OLD_SAVE, ended=True, **changes)
    tab = Tab(storage)
    assert (tab.open(DEAL).cursor, tab.statistics(EASY).played, tab.records.lost_games) == (0, 1, 1)
    assert '"removed":true' in tab.export()


def test_any_changed_character_of_a_record_is_noticed():
    storage = small_storage()
    key = key_of(storage, "attempt/")
    text = storage.items[key]
    for at in range(len(text)):
        changed = text[:at] + ("7" if text[at] != "7" else "8") + text[at + 1 :]
        tab = Tab(Storage({key: changed}))
        assert (tab.statistics(EASY).played, aside(tab)) == (0, [changed])
        assert "1 game was lost" in str(tab.reloaded().damage())


def many_games():
    tab = Tab()
    for deal in range(1, 41):
        tab.give_up(Origin(EASY, deal))
    return tab.synced()


def test_damage_costs_the_damaged_game_alone_and_an_export_restores_it():
    tab = many_games()
    earlier, rows = tab.export(), tab.storage.database.rows
    for deal in (2, 3):
        (key,) = tab.storage.database.under(f"attempt/klondike-easy/{deal}/")
        rows[key] = rows[key][0].replace('"loss"', '"lose"'), rows[key][1]
    assert Tab().import_(tab.export()) == (38, 0, 0)
    assert tab.synced().statistics(EASY).played == len(run(history(tab, limit=50))) == 38
    assert "2 games were lost" in str(tab.damage()) and "Import" in str(tab.damage())
    assert (tab.import_(earlier), tab.statistics(EASY).played) == ((2, 0, 0), 40)


@pytest.mark.parametrize("place", ["at hand", "in the archive"])
def test_a_game_that_is_damaged_in_one_place_is_restored_from_the_other(place):
    storage = many_games().storage
    (key,) = storage.under("attempt/klondike-easy/40/")
    if place == "at hand":
        storage.items[key] = "{"
    else:
        storage.database.rows[key] = "{", None
    tab = Tab(storage).synced()
    assert (tab.statistics(EASY).played, tab.records.lost_games, aside(tab)) == (40, 0, ["{"])
    assert storage.items[key] == storage.database.rows[key][0]


@pytest.mark.parametrize("text", ["", "{", '{"version":3}'])
def test_a_summary_that_cannot_be_read_is_worked_out_again(text):
    tab = many_games()
    tab.storage.database.rows["summary/klondike-easy"] = text, None
    assert (tab.reloaded().overview(), tab.reloaded().damage()) == (tab.overview(), None)


def test_a_record_copied_to_other_keys_counts_once():
    storage = small_storage()
    key = key_of(storage, "attempt/")
    for other in (key + "0", key.replace("easy", "medium"), "attempt/klondike-easy/"):
        storage.items[other] = storage.items[key]
    tab = Tab(storage)
    assert (tab.statistics(EASY).played, tab.statistics(MEDIUM).played) == (1, 0)


def test_damage_stays_in_place_while_there_is_no_room_to_set_it_aside():
    storage = small_storage()
    text = storage.edit(key := key_of(storage, "attempt/"), hints="x" * 200)
    storage.fill()
    tab = Tab(storage)
    assert tab.damage() and not tab.synced().records.is_sync_due
    assert json.loads(tab.export())["unreadable"] == {key: text} == storage.under(key)


def test_newer_records_are_never_touched_and_other_games_still_save():
    storage = small_storage()
    newer = {key: storage.edit(key, version=4) for key in list(storage.items)}
    tab = visit(storage)
    assert not tab.damage()
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")
    assert (tab.save_problem, notation(tab.reloaded().open(Origin(MEDIUM, 1)))) == (None, "draw")
    assert newer.items() <= storage.items.items()
    assert aside(tab) == [newer[key] for key in newer if key.startswith("attempt/")]


def test_a_record_that_turns_newer_in_mid_game_is_not_overwritten():
    tab = Tab()
    attempt = tab.play(tab.open(DEAL), "draw")
    newer = tab.storage.edit(key := key_of(tab.storage, "attempt/"), version=4)
    tab.play(attempt, "draw")
    assert "newer version" in str(tab.save_problem)
    assert tab.synced().storage.under("attempt/") == {key: newer}


def test_unknown_settings_are_kept():
    storage = small_storage()
    storage.edit("settings", sparkle="on")
    assert json.loads(visit(storage).storage.items["settings"])["sparkle"] == "on"


@settings(max_examples=40)
@given(st.sampled_from(sorted(SAMPLE)), st.integers(0, 400), st.integers(0, 3), st.text(max_size=2))
def test_any_few_characters_of_any_old_record_may_change(key, at, length, new):
    storage = Storage(SAMPLE)
    at %= len(SAMPLE[key])
    text = storage.items[key] = SAMPLE[key][:at] + new + SAMPLE[key][at + length :]
    tab = Tab(storage)
    for game in (None, *GAMES.values()):
        tab.last_attempt(game)
    Tab().import_(tab.export())
    counted = sum(it.played + it.practice_played for it in tab.overview().values())
    assert counted >= 4 - tab.records.lost_games
    assert text in (*storage.items.values(), *aside(tab)) or key.startswith(OLD_KEYS)
