"""The shipped lists: every proof is replayed."""

import csv
import gzip
import json
from pathlib import Path
from random import Random

import pytest

from engine.positions import every_game
from patience import GAMES, Verdict, solve
from patience.engines.families import Family, family_of
from patience.engines.solver import DEFAULT_LIMIT
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.screening.rating import rate
from patience.screening.winnable import winnable_json
from patience.site.deal_lists import deals_for_the_page

ROOT = Path(__file__).parents[2]
DATA = ROOT / "data"
TEN_YEARS = 3660
REFERENCE_GAMES = ["castle", "klondike-easy", "klondike-medium", "klondike-hard"]


@every_game
def test_every_proof_wins(game):
    proofs = read_proofs(DATA, game.id).proofs
    assert proofs
    for deal, _, line in proofs:
        assert game.is_won(game.replay(game.deal(deal), decode_line(line))[-1]), f"deal {deal}"


def test_winnable_json_says_what_the_proofs_say():
    assert json.loads((DATA / "winnable.json").read_bytes()) == json.loads(winnable_json(DATA))


@every_game
def test_lists_are_long_enough(game):
    assert len(read_proofs(DATA, game.id).proofs) >= TEN_YEARS


@every_game
def test_lists_are_in_order_and_use_every_rating(game):
    screened, limit, proofs = read_proofs(DATA, game.id)
    deals = [proof.deal for proof in proofs]
    assert deals == sorted(set(deals))
    assert deals[-1] <= screened
    assert {proof.rating for proof in proofs} == {1, 2, 3}
    assert limit <= (2_000_000 if game.family == "spider" else DEFAULT_LIMIT)


@pytest.mark.parametrize(
    "game",
    [g for g in GAMES.values() if family_of(g) not in (Family.KLONDIKE, Family.SPIDER)],
    ids=str,
)
def test_the_listed_ratings_are_reproduced_and_fall_in_rough_thirds(game):
    """Klondike's and Spider's are tested with their players."""
    proofs = read_proofs(DATA, game.id).proofs
    for proof in proofs[::600]:
        assert rate(game, game.deal(proof.deal)) == proof.rating
    for rating in (1, 2, 3):
        assert 0.25 < sum(proof.rating == rating for proof in proofs) / len(proofs) < 0.42


def test_the_download_is_under_100_kb():
    lists = deals_for_the_page((DATA / "winnable.json").read_bytes())
    assert len(gzip.compress(lists["deals.json"])) < 100_000


@pytest.mark.parametrize("game_id", REFERENCE_GAMES)
def test_no_listed_deal_is_lost_according_to_other_solvers(game_id):
    lines = (ROOT / "tests" / "data" / f"{game_id}.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    lost = {int(row["deal"]) for row in rows if row["verdict"] == "unwinnable"}
    assert lost
    assert not lost & {proof.deal for proof in read_proofs(DATA, game_id).proofs}


@every_game
def test_the_shipped_solver_wins_a_sample_again(game):
    _, limit, proofs = read_proofs(DATA, game.id)
    for proof in Random(game.id).sample(proofs, 1 if game.family == "spider" else 5):
        solution = solve(game, game.deal(proof.deal), limit)
        assert solution.verdict is Verdict.WINNABLE, f"deal {proof.deal}"
