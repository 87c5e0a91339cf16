"""FreeCell and Eight Off."""

import pytest

from engine.positions import Table
from patience import GAMES, Move

both_games = pytest.mark.parametrize("game_id", ["freecell", "eight-off"])
ALTERNATING = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
ONE_SUIT = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def test_freecell_deal():
    position = GAMES["freecell"].deal(7)
    assert [len(column) for column in position.columns] == [7, 7, 7, 7, 6, 6, 6, 6]
    assert position.cells == (None,) * 4
    assert not any(position.hidden)


def test_eight_off_deal():
    position = GAMES["eight-off"].deal(7)
    assert [len(column) for column in position.columns] == [6] * 8
    assert (len(position.cells), position.cells.count(None)) == (8, 4)
    assert not any(position.hidden)


@both_games
def test_a_cell_holds_one_card_which_may_go_on_anywhere(game_id):
    table = Table(game_id, "KS AH 5D").play("t1-c2")
    assert table["c2"] == "5D"
    assert table.refusal("t1-c2") == "A cell holds only one card."
    table.play("c2-c3 t1-c1 c1-f t1-c1 c1-t2")
    assert [table[pile] for pile in ("c1", "c2", "c3", "fH", "t2")] == ["", "", "5D", "AH", "KS"]


@pytest.mark.parametrize(
    ("game_id", "move", "reason"),
    [
        ("freecell", "t1-t2", "The 8 of hearts takes a black 7, not the 7 of hearts."),
        ("freecell", "t1-c1x2", "A cell holds only one card."),
        ("freecell", "t1-t8x3", "The 2 of clubs is covered by cards that cannot move with it."),
        ("freecell", "t1-c5", "FreeCell does not have cell 5."),
        ("freecell", "c1-t1", "There is no card in cell 1."),
        ("freecell", "fD-t3", "Cards stay on the foundations."),
        ("freecell", "draw", "FreeCell has no stock."),
        ("eight-off", "t1-t3", "The 8 of clubs takes the 7 of clubs, not the 7 of hearts."),
        ("eight-off", "t1-t8", "Only a king can fill an empty column."),
        ("eight-off", "t1-t8x2", "The 8 of spades is covered by cards that cannot move with it."),
        ("eight-off", "t1-c9", "Eight Off does not have cell 9."),
        ("eight-off", "fD-t4", "Cards stay on the foundations."),
    ],
)
def test_refusals(game_id, move, reason):
    assert Table(game_id, "2C 8S 7H | 8H | 8C | 8D", home="7D").refusal(move) == reason


def test_freecell_builds_in_alternating_colours_and_any_card_fills_a_space():
    assert Table("freecell", "7H | 8C").play("t1-t2 t2-t8x2")["t8"] == "8C 7H"


def test_eight_off_builds_in_suit_and_a_king_leads_a_run_into_a_space():
    assert Table("eight-off", "QH | KH").play("t1-t2 t2-t8x2")["t8"] == "KH QH"


@pytest.mark.parametrize("free_cells", range(5))
@pytest.mark.parametrize("other_spaces", range(3))
@pytest.mark.parametrize("to_space", [False, True])
def test_freecell_run_limit_doubles_with_each_space_but_the_target(
    free_cells, other_spaces, to_space
):
    longest = (free_cells + 1) * 2**other_spaces
    cells = " ".join(["KC"] * (4 - free_cells))
    run = ALTERNATING.split()
    for size in range(1, 13):
        target = "" if to_space else run[-size - 1]
        columns = [ALTERNATING, target] + ["KD"] * (6 - other_spaces)
        table = Table("freecell", "|".join(columns), cells=cells)
        move = str(Move("t1", "t2", size))
        if size <= longest:
            assert table.play(move)["t2"].endswith(" ".join(run[-size:]))
        else:
            assert table.refusal(move).startswith("There is only room to move")


@pytest.mark.parametrize("free_cells", range(9))
def test_eight_off_run_limit_ignores_spaces(free_cells):
    cells = " ".join(["KC"] * (8 - free_cells))
    run = ONE_SUIT.split()
    fits, too_long = free_cells + 1, free_cells + 2
    table = Table("eight-off", f"{ONE_SUIT}|{run[-fits - 1]}|{run[-too_long - 1]}", cells=cells)
    assert table.refusal(f"t1-t3x{too_long}").startswith("There is only room to move")
    assert len(table.play(str(Move("t1", "t2", fits)))["t2"].split()) == fits + 1
