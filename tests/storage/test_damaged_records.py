"""Records that are damaged, misplaced or from a newer version."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience import GAMES
from patience.play.origin import Origin
from storage.tabs import EASY, FIXTURES, MEDIUM, Storage, Tab

SAMPLE = json.loads((FIXTURES / "storage-v1.json").read_text())
DEAL, SAVE = Origin(EASY, 1), "save/klondike-easy/deal-1"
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
    tab.new_deal(EASY)
    tab.prune_saves()
    assert all(save.origin.label for save in tab.saves.recent().values())
    Tab().import_(tab.export())
    tab.remember(attempt)
    tab.choose("sound", "on")
    tab.give_up(DEAL)
    return tab


def key_of(storage, kind):
    return next(iter(storage.under(kind)))


KINDS = ["save/", "result/", "settings", "last/any", "last/klondike"]


@pytest.mark.parametrize("kind", KINDS)
def test_unreadable_text_is_kept_aside_reported_and_exported(kind):
    for text in ODD_TEXTS:
        storage = small_storage()
        storage.items[key_of(storage, kind)] = text
        tab = visit(storage)
        assert tab.found_damage and not tab.save_problem
        assert list(storage.under("aside/").values()) == [text]
        assert list(json.loads(tab.export())["unreadable"].values()) == [text]
        assert not visit(storage).found_damage


@pytest.mark.parametrize("kind", KINDS[:4])
def test_any_field_may_hold_anything(kind):
    items = small_storage().items
    key = key_of(Storage(items), kind)
    for name, good in json.loads(items[key]).items():
        for value in ODD_VALUES:
            storage = Storage(items)
            text = storage.edit(key, **{name: value})
            tab = visit(storage)
            assert tab.found_damage == (text in storage.under("aside/").values())
            assert tab.found_damage or type(value) is type(good), (name, value)


@pytest.mark.parametrize(
    ("key", "changes"),
    [
        (SAVE, {"moves": "draw,recycle"}),
        (SAVE, {"moves": "draw,t9-t1x99"}),
        (SAVE, {"cursor": 2}),
        (SAVE, {"redo_to": 2}),
        (SAVE, {"won": True}),
        (SAVE, {"deal": 2}),
        (SAVE, {"game": "klondike-hard"}),
        (SAVE, {"opening": "draw"}),
        (SAVE, {"attempt": "a/b"}),
        ("last/any", {"opening": "recycle", "practice": True}),
        ("last/any", {"layout": "KS QS", "practice": True}),
        ("last/any", {"daily": "2027-02-30"}),
        ("last/klondike-easy", {"game": "castle"}),
        ("settings", {"table": "plaid"}),
    ],
)
def test_a_record_that_makes_no_sense_is_kept_aside(key, changes):
    storage = small_storage()
    text = storage.edit(key, **changes)
    assert visit(storage).found_damage
    assert list(storage.under("aside/").values()) == [text]


def test_a_result_copied_to_other_keys_counts_once():
    storage = small_storage()
    key = key_of(storage, "result/")
    for other in (key + "0", key.replace("easy", "medium"), "result/klondike-easy/"):
        storage.items[other] = storage.items[key]
    storage.items["result/klondike-easy/" + "9" * 5000] = ""
    tab = Tab(storage)
    tab.new_deal(EASY)
    assert (tab.statistics(EASY).played, tab.statistics(MEDIUM).played) == (1, 0)


def test_a_damaged_page_costs_no_other_and_leaves_the_figures_true():
    tab = Tab()
    for deal in (1, 2, 3):
        tab.give_up(Origin(EASY, deal))
    tab.storage.items[key_of(tab.storage, "result/")] = "{"
    tab = tab.reloaded()
    assert len(tab.results.of(EASY)) == tab.statistics(EASY).played == 1
    assert tab.found_damage


def test_damage_stays_in_place_while_there_is_no_room_to_set_it_aside():
    storage = small_storage()
    text = storage.edit(SAVE, moves="", cursor=0, ms="x" * 200)
    storage.fill()
    tab = Tab(storage)
    tab.play(tab.open(DEAL), "draw")
    assert tab.found_damage and "full" in str(tab.save_problem)
    assert json.loads(tab.export())["unreadable"] == {SAVE: text} == storage.under(SAVE)


def test_newer_records_are_never_touched_and_other_games_still_save():
    storage = small_storage()
    newer = {key: storage.edit(key, version=3) for key in list(storage.items)}
    tab = visit(storage)
    assert not tab.found_damage
    assert "newer version" in str(tab.save_problem)
    tab.play(tab.open(Origin(MEDIUM, 1)), "draw")
    assert tab.save_problem is None
    assert newer.items() <= storage.items.items()
    assert json.loads(tab.export())["unreadable"][SAVE] == newer[SAVE]


def test_a_record_that_turns_newer_in_mid_game_is_not_overwritten():
    tab = Tab()
    attempt = tab.play(tab.open(DEAL), "draw")
    newer = tab.storage.edit(SAVE, version=3)
    tab.play(attempt, "draw")
    assert tab.storage.under("save/") == {SAVE: newer}
    assert "newer version" in str(tab.save_problem)


def test_unknown_settings_are_kept():
    storage = small_storage()
    storage.edit("settings", sparkle="on")
    assert json.loads(visit(storage).storage.items["settings"])["sparkle"] == "on"


@settings(max_examples=40)
@given(st.sampled_from(sorted(SAMPLE)), st.integers(0, 400), st.integers(0, 3), st.text(max_size=2))
def test_any_few_characters_of_any_record_may_change(key, at, length, new):
    storage = Storage(SAMPLE)
    at %= len(SAMPLE[key])
    text = storage.items[key] = SAMPLE[key][:at] + new + SAMPLE[key][at + length :]
    tab = Tab(storage)
    for game in (None, *GAMES.values()):
        tab.last_attempt(game)
    Tab().import_(tab.export())
    is_taken_over = key.startswith("result/") and not storage.under(f"aside/{key}")
    assert text in storage.items.values() or is_taken_over
    counted = sum(len(tab.results.of(game)) for game in GAMES.values())
    assert counted >= (2 if key.startswith("result/") else 3)
