"""The deals that the adviser has won without peeking."""

import json
from pathlib import Path

import pytest

from cli.running import output, refusal
from patience import GAMES
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.screening.screen import prove_fairly

DATA = Path(__file__).parents[2] / "data"


def wins(game, proof):
    return game.is_won(game.replay(game.deal(proof.deal), decode_line(proof.line))[-1])


def test_screening_adds_fair_deals_and_leaves_the_list_alone(tmp_path):
    screen = ("screen", "klondike-easy", "--jobs", 1, "--data", tmp_path)
    output(*screen, "--count", 1)
    before = json.loads((tmp_path / "winnable.json").read_bytes())["games"]["klondike-easy"]
    output(*screen, "--fair", "--count", 1)
    assert "lists 2 fair klondike-easy deals" in output(*screen, "--fair", "--add", 1)
    proofs = read_proofs(tmp_path, "klondike-easy", fair=True).proofs
    assert all(wins(GAMES["klondike-easy"], proof) for proof in proofs)
    after = json.loads((tmp_path / "winnable.json").read_bytes())["games"]["klondike-easy"]
    assert after == before | {"fair": [proof.deal for proof in proofs]}


def test_a_game_that_hides_nothing_has_no_fair_list(tmp_path):
    assert "hides no card" in refusal("screen", "castle", "--fair", "--add", 1, "--data", tmp_path)


@pytest.mark.parametrize("game_id", ["klondike-easy", "klondike-medium", "klondike-hard"])
def test_every_fair_line_wins_and_the_adviser_still_plays_the_first(game_id):
    proofs = read_proofs(DATA, game_id, fair=True).proofs
    assert len(proofs) >= 15
    assert all(wins(GAMES[game_id], proof) for proof in proofs)
    assert prove_fairly(GAMES[game_id].text, proofs[0].deal) == proofs[0]
