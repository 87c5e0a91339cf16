"""The fitting of a game's calibration, and what it does to the general adviser."""

from copy import copy
from math import exp
from random import Random

import pytest

from patience import GAMES, advise
from patience.engines.families import family_of
from patience.engines.general.adviser import CALIBRATIONS
from patience.engines.seen import as_seen, has_unknown
from record.tabs import listed
from tools import calibrate

USERS = [
    game
    for game in GAMES.values()
    if "general" in family_of(game).module("adviser") and has_unknown(as_seen(game, [game.deal(1)]))
]


def test_the_fit_finds_the_weights_that_made_the_results():
    random = Random(1)
    terms = [(1, random.uniform(-3, 3)) for _ in range(1500)]
    known = [(term, random.random() < 1 / (1 + exp(1 - 2 * term[1]))) for term in terms]
    assert calibrate.fit(known) == pytest.approx((-1, 2), abs=0.25)


def test_every_game_that_uses_the_general_adviser_is_calibrated():
    assert {game.tuned_as for game in USERS} == {*CALIBRATIONS}


@pytest.mark.parametrize("game", USERS, ids=repr)
def test_a_calibration_changes_the_chance_and_not_the_choice(game):
    _, slope, _, with_all_unseen = CALIBRATIONS[game.tuned_as]
    assert min(slope, slope + with_all_unseen) > 0
    raw = copy(game)
    raw.tuned_as = ""
    starts = [listed(game, index).start() for index in (1001, 1002)]
    pairs = [[advise(it, start) for it in (game, raw)] for start in starts]
    assert all(ours.moves == theirs.moves and 0 <= ours.chance <= 1 for ours, theirs in pairs)
    assert any(ours.chance != theirs.chance for ours, theirs in pairs)


def test_the_tool_prints_weights_to_paste_and_refuses_an_open_game(capsys):
    calibrate.main(["golf", "--shuffles", "2"])
    assert capsys.readouterr().out.startswith('"golf": (')
    with pytest.raises(SystemExit):
        calibrate.main(["citadel", "--shuffles", "1"])
    assert "nothing to fit" in capsys.readouterr().err
