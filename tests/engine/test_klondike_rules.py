import pytest

from engine.positions import Table, cards
from patience import GAMES
from patience.play.finish import is_ready_to_finish
from patience.rules.safety import safe_home_move

EASY, MEDIUM, HARD = LEVELS = ("klondike-easy", "klondike-medium", "klondike-hard")
every_level = pytest.mark.parametrize("level", LEVELS)


@every_level
def test_the_deal(level):
    position = GAMES[level].deal(7)
    assert [len(column) for column in position.columns] == [1, 2, 3, 4, 5, 6, 7]
    assert position.hidden == (0, 1, 2, 3, 4, 5, 6)
    assert (len(position.stock), position.waste, position.cards_home) == (24, (), 0)


def test_only_easy_offers_hints():
    assert [GAMES[level].offers_hint for level in LEVELS] == [True, False, False]


@every_level
def test_any_face_up_card_moves_with_the_cards_on_it(level):
    table = Table(level, "<2C> 9S 8H 7C | 9C").play("t1-t2x2")
    assert (table["t1"], table["t2"]) == ("<2C> 9S", "9C 8H 7C")


@every_level
@pytest.mark.parametrize("move", ["t1-t2", "t1-f"])
def test_an_uncovered_card_turns_up_in_the_same_move(level, move):
    assert Table(level, "<5D> <9C> 2H | 3S", home="AH").play(move)["t1"] == "<5D> 9C"


@every_level
def test_a_king_fills_a_space_alone_or_heading_a_run(level):
    table = Table(level, "<2C> KS QH", waste="KD").play("t1-t2x2 w-t3")
    assert (table["t2"], table["t3"]) == ("KS QH", "KD")


@every_level
def test_a_foundation_card_may_come_back(level):
    table = Table(level, "4S", home="3H").play("fH-t1")
    assert (table["t1"], table["fH"]) == ("4S 3H", "AH 2H")


@every_level
def test_playing_the_top_waste_card_exposes_the_one_beneath(level):
    table = Table(level, "8S", waste="2C 7H AD").play("w-f w-t1")
    assert (table["w"], table["t1"], table["fD"]) == ("2C", "8S 7H", "AD")


@pytest.mark.parametrize(
    ("level", "once", "twice"),
    [(EASY, "2C", "2C 3C"), (MEDIUM, "2C 3C 4C", "2C 3C 4C 5C"), (HARD, "2C 3C 4C", "2C 3C 4C 5C")],
)
def test_a_draw_turns_one_card_or_up_to_three(level, once, twice):
    table = Table(level, stock="2C 3C 4C 5C")
    assert table.play("draw")["w"] == once
    assert table.play("draw")["w"] == twice


@every_level
def test_a_recycle_keeps_the_order_and_counts_a_pass(level):
    position = Table(level, waste="2C 3C 4C 5C").play("recycle").position
    assert (position.stock, position.waste, position.pass_number) == (cards("2C 3C 4C 5C"), (), 2)


@pytest.mark.parametrize("level", [EASY, MEDIUM])
def test_passes_are_unlimited_below_hard(level):
    assert Table(level, stock="2C").play("draw recycle " * 50).position.pass_number == 51


def test_hard_allows_two_recycles():
    table = Table(HARD, stock="2C").play("draw recycle draw recycle draw")
    assert table.refusal("recycle") == "No passes left: this game allows 3 through the stock."


@pytest.mark.parametrize(("level", "same"), [(MEDIUM, True), (HARD, False)])
def test_the_pass_tells_positions_apart_only_where_passes_are_limited(level, same):
    first, second = (Table(level, stock="2C", pass_=number).position for number in (1, 2))
    assert (GAMES[level].identity(first) == GAMES[level].identity(second)) is same


@every_level
@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-t2", "The 8 of spades takes a red 7, not the 7 of clubs."),
        ("t1-t3", "The 9 of diamonds takes a black 8, not the 7 of clubs."),
        ("t1-t4", "Nothing goes on an ace in a column."),
        ("t1-t7x2", "Only a king can fill an empty column."),
        ("fH-t7", "Only a king can fill an empty column."),
        ("t1-t7x3", "A face-down card cannot move."),
        ("t1-fx2", "Cards go to the foundations one at a time."),
        ("w-f", "The diamonds foundation needs an ace next."),
        ("w-t2x2", "Only the top card of the waste can move."),
        ("fC-t1", "There is no card in the clubs foundation."),
        ("fH-f", "The 2 of hearts is already on its foundation."),
        ("t1-t8", "Klondike does not have column 8."),
        ("t1-c1", "Klondike does not have cell 1."),
        ("recycle", "The waste turns over only when the stock is empty."),
    ],
)
def test_refusals(level, move, reason):
    table = Table(level, "<KS> 8H 7C | 8S | 9D | AS", stock="QC", waste="7H 6D", home="2H")
    assert table.refusal(move) == reason


@every_level
def test_an_empty_stock_is_not_drawn_and_an_empty_waste_is_not_recycled(level):
    assert Table(level, waste="2C").refusal("draw") == "The stock is empty."
    assert Table(level).refusal("recycle") == "The stock and the waste are both empty."


@every_level
def test_finish_needs_every_card_face_up_and_but_for_easy_the_stock_empty(level):
    game = GAMES[level]
    assert is_ready_to_finish(game, Table(level, "KS", waste="QS JS").position)
    assert not is_ready_to_finish(game, Table(level, "<QS> KS").position)
    assert is_ready_to_finish(game, Table(level, "KS", stock="QS").position) == (level == EASY)


@pytest.mark.parametrize(
    ("home", "safe"), [("4H 3C 3S 2D", True), ("4H 2C 3S 2D", False), ("4H 3C 3S AD", False)]
)
def test_a_card_is_safe_home_only_when_no_other_can_need_it(home, safe):
    assert bool(safe_home_move(GAMES[EASY], Table(EASY, "5H", home=home).position)) is safe


@pytest.mark.parametrize(("level", "safe"), [(EASY, True), (MEDIUM, False)])
def test_a_waste_card_is_never_safe_in_draw_three(level, safe):
    assert bool(safe_home_move(GAMES[level], Table(level, waste="AH").position)) is safe
