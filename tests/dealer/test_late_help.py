"""Play needs none of the help, which may arrive at any moment."""

import subprocess
import sys

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, winnable
from dealer.seats import Seat


def test_the_dealer_loads_of_help_only_what_finds_dead_ends_and_finishes():
    code = "import sys, patience.dealer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if ".help." in name or "editing" in name} == {
        f"patience.help.{name}" for name in ("part", "questions", "prover", "knowledge")
    }


def test_a_game_is_played_and_won_without_help():
    query, line = winnable("castle")
    seat = Seat(query, with_help=False).play(line[:3]).press("undo", "redo").think()
    assert seat.scene.offers_hint and "hint" not in seat.dealer.buttons
    assert seat.play(line[3:]).scene.state == "won"


def test_help_that_comes_late_catches_up_with_the_table():
    seat = Seat(CASTLE_DEAL, with_help=False).play(CASTLE_LOSS)
    assert seat.scene.state == "stuck"
    seat.dealer.add_help()
    assert seat.choose("Review").think().scene.made
