import pytest

from engine.positions import Table
from patience import GAMES
from patience.play.finish import is_ready_to_finish

CASTLE = GAMES["castle"]


def test_aces_start_home_and_the_rest_lie_face_up_in_eight_columns_of_six():
    position = CASTLE.deal(7)
    assert position.foundations == (1, 1, 1, 1)
    assert [len(column) for column in position.columns] == [6] * 8
    assert not any(position.hidden)


@pytest.mark.parametrize("suit", "CDHS")
def test_a_card_goes_on_the_next_rank_of_any_suit(suit):
    assert Table("castle", f"7H | 8{suit}").play("t1-t2")["t2"] == f"8{suit} 7H"


def test_any_card_fills_an_empty_column():
    assert Table("castle", "KD 4H").play("t1-t8")["t8"] == "4H"


def test_foundations_build_up_in_suit():
    assert Table("castle", "3H 2H", home="AH").play("t1-f t1-f")["fH"] == "AH 2H 3H"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-t2", "The 9 of spades takes an 8, not the 7 of hearts."),
        ("t2-t1", "The 7 of hearts takes a 6, not the 9 of spades."),
        ("t1-t2x2", "The 8 of hearts is covered by cards that cannot move with it."),
        ("t1-t8x2", "The 8 of hearts is covered by cards that cannot move with it."),
        ("t1-t8x3", "There are not 3 cards in column 1."),
        ("t1-f", "The hearts foundation needs a 3 next."),
        ("fH-t3", "Cards stay on the foundations."),
        ("t8-t1", "There is no card in column 8."),
        ("t1-t1", "A card must move to another pile."),
        ("t1-t9", "Beleaguered Castle does not have column 9."),
        ("t1-c1", "Beleaguered Castle does not have cell 1."),
        ("w-t1", "Beleaguered Castle does not have the waste."),
        ("draw", "Beleaguered Castle has no stock."),
        ("recycle", "Beleaguered Castle has no stock."),
    ],
)
def test_refusals(move, reason):
    assert Table("castle", "8H 7H | 9S | 3C", home="2H").refusal(move) == reason


def test_a_deal_can_run_out_of_moves():
    table = Table("castle", "KC|KD|KH|KS|9C|9D|9H|9S", home="AC AD AH AS")
    assert CASTLE.legal_moves(table.position) == []


def test_the_last_card_home_wins():
    table = Table("castle", "KS", home="KC KD KH QS")
    assert not CASTLE.is_won(table.position)
    assert CASTLE.is_won(table.play("t1-f").position)


@pytest.mark.parametrize(("column", "ready"), [("KS QS", True), ("QS KS", False)])
def test_finish_is_offered_when_playing_cards_home_is_all_that_is_left(column, ready):
    table = Table("castle", column, home="KC KD KH JS")
    assert is_ready_to_finish(CASTLE, table.position) is ready
