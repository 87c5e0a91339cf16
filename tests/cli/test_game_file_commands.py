"""A game file wherever the command line takes an id, and on a site."""

import json

import pytest

from cli.running import output, refusal
from engine.mixes import REFERENCE
from patience import PatienceError
from patience.site.config import read_config
from patience.site.deal_lists import winnable_list

TEXT = (REFERENCE / "easthaven.toml").read_text()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "East Haven.toml").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-16"))
    return tmp_path / "East Haven.toml"


def test_every_command_takes_a_file(file):
    lines = output("solve", file, "1..4", "--json", "--jobs", "2", "--limit", "3000").splitlines()
    won = next(row for row in map(json.loads, lines) if row["verdict"] == "winnable")
    assert won["game"] == "east-haven"
    assert "H-K C-K D-K S-K" in output("replay", file, won["deal"], *won["moves"])
    assert json.loads(output("advise", file, won["deal"], "--json"))["moves"]
    assert json.loads(output("review", file, won["deal"], *won["moves"], "--json"))["plan"] == []
    assert output("deal", file, "1").startswith("Talon:")


def test_a_bad_file_is_named_with_its_key(file):
    file.write_text(TEXT.replace('"runs"', '"run"'))
    assert "East Haven.toml: columns.move: choose one of" in refusal("deal", file, "1")
    assert "Cannot read" in refusal("deal", file.with_name("none.toml"), "1")


def test_a_screened_file_has_a_list_on_its_site_until_its_rules_change(file):
    def listed():
        (file.parent / "site.toml").write_text(f'games = ["castle", "{file.name}"]')
        site = read_config(file.parent / "site.toml", ["en"])
        return json.loads(winnable_list(None, site.games, file.parent))["games"]

    assert list(listed()) == ["castle"]
    file.write_text(f"{TEXT}\n[site]\nscreen_limit = 2000")
    output("screen", file, "--count", "3", "--jobs", "1")
    assert len(listed()["east-haven"]["deals"]) == 3
    file.write_text(TEXT.replace("alternate-colours", "same-suit"))
    with pytest.raises(PatienceError, match="proved under other rules"):
        listed()
    assert "have changed since it was screened" in refusal("screen", file, "--count", "4")


def test_a_file_that_is_named_after_a_shipped_game_does_not_pass_for_it(file):
    named = file.rename(file.with_name("castle.toml"))
    assert json.loads(output("solve", named, "1", "--json", "--limit", "9"))["game"] == "own-castle"
