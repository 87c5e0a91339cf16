from collections import Counter

import pytest

from engine.positions import Table
from patience import GAMES

every_level = pytest.mark.parametrize("level", ["spider-1", "spider-2", "spider-4"])
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
TEN_CARDS = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS"


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_deal(suits):
    position = GAMES[f"spider-{suits}"].deal(7)
    assert [len(column) for column in position.columns] == [6] * 4 + [5] * 6
    assert position.hidden == (5,) * 4 + (4,) * 6
    assert len(position.stock) == 50
    copies = Counter(card for pile in (position.stock, *position.columns) for card in pile)
    assert list(copies.values()) == [8 // suits] * (13 * suits)


def test_a_same_suit_run_goes_on_any_suit_and_the_uncovered_card_turns_up():
    table = Table("spider-2", "<2S> <KH> 8S 7S | 9H").play("t1-t2x2")
    assert (table["t1"], table["t2"]) == ("<2S> KH", "9H 8S 7S")


@every_level
def test_anything_fills_a_space(level):
    table = Table(level, "9S 8S 7S").play("t1-t9 t1-t10x2")
    assert (table["t9"], table["t10"]) == ("7S", "9S 8S")


@every_level
def test_a_draw_puts_a_card_on_each_column_from_the_left(level):
    table = Table(level, "KS|" * 10, stock=f"{TEN_CARDS} {TEN_CARDS}").play("draw")
    assert [table[f"t{n}"] for n in range(1, 11)] == [f"KS {card}" for card in TEN_CARDS.split()]
    assert table.play("draw").refusal("draw") == "The stock is empty."


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-t2x2", "The 8 of hearts is covered by cards that cannot move with it."),
        ("t1-t2", "The 9 of spades takes an 8, not the 7 of spades."),
        ("t4-t9x2", "A face-down card cannot move."),
        ("t2-t3", "Nothing goes on an ace in a column."),
        ("t3-f", "Only a whole suit from king to ace leaves the table, and it goes by itself."),
        ("fS-t9", "Cards stay on the foundations."),
        ("t1-t11", "Spider does not have column 11."),
        ("w-t1", "Spider does not have the waste."),
        ("draw", "A draw needs a card in every column, and too few are left on the table."),
        ("recycle", "Spider's stock is dealt only once."),
    ],
)
def test_refusals(move, reason):
    table = Table("spider-2", "8H 7S | 9S | AH | <5S> 4S", stock=TEN_CARDS, home="KS")
    assert table.refusal(move) == reason


@every_level
def test_a_whole_run_leaves_by_itself_and_the_card_beneath_turns_up(level):
    table = Table(level, f"<4S> <9S> {KING_TO_TWO} | AS").play("t2-t1")
    assert (table["t1"], table.position.cards_home) == ("<4S> 9S", 13)


@pytest.mark.parametrize(
    "columns", [f"{KING_TO_TWO} | AH", KING_TO_TWO.replace("KS", "<KS>") + " | AS"]
)
def test_a_mixed_or_partly_hidden_run_stays(columns):
    assert Table("spider-2", columns).play("t2-t1").position.cards_home == 0


def test_one_draw_can_complete_two_runs():
    table = Table("spider-1", f"{KING_TO_TWO}|{KING_TO_TWO}" + "|5S" * 8, stock="AS " * 10)
    assert table.play("draw").position.cards_home == 26
    assert (table["t1"], table["t2"], table["t3"]) == ("", "", "5S AS")


def test_the_eighth_run_wins():
    table = Table("spider-1", f"{KING_TO_TWO} | AS")
    table.position = table.position._replace(foundations=(0, 0, 0, 7 * 13))
    assert not table.game.is_won(table.position)
    assert table.game.is_won(table.play("t2-t1").position)


def test_a_draw_asks_for_the_spaces_to_be_filled_if_they_can_be():
    table = Table("spider-2", "KH QH JH TH 9H | KS QS JS TS 9S", stock=TEN_CARDS)
    assert table.refusal("draw") == "Fill every empty column before you draw."
