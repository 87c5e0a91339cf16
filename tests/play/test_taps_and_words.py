"""What a tap means, and what the player is told."""

import pytest

from engine.positions import Table, every_game, sample_positions
from patience.narration.moves import (
    announce_move,
    describe_hint,
    duration,
    read_pile,
    summarise_pile,
)
from patience.play import taps
from patience.rules.notation import DRAW, RECYCLE, STOCK, Move, parse_moves


@every_game
def test_a_tap_is_always_legal_and_two_taps_can_make_any_move(game):
    for position in sample_positions(game, 24):
        legal = game.legal_moves(position)
        for move in legal:
            if move in (DRAW, RECYCLE):
                assert taps.stock_move(game, position) == move
                continue
            pile = taps.target_pile(position, move)
            assert taps.move_onto(move.source, pile, move.size) == move
            assert taps.fitted(game, position, move) == move
            assert taps.fitted(game, position, move._replace(size=30)) in legal
            assert taps.best_move(game, position, move.source, move.size) in [*legal, None]


@pytest.mark.parametrize(
    ("table", "pile", "expected"),
    [
        (Table("klondike-easy", "3S | 2H", home="AH"), "t2", "t2-f"),
        (Table("klondike-easy", "8S | 7H | 8C"), "t2", "t2-t3"),
        (Table("klondike-easy", "8S | 5D | 8C 7H"), "t3", "t3-t1"),
        (Table("klondike-easy", "KS"), "t1", "None"),
        (Table("spider-2", "9C 7H | 8S | 8H"), "t1", "t1-t3"),
        (Table("freecell", "9C 7H | 2S"), "t1", "t1-c1"),
        (Table("freecell", "9C", cells="7H"), "c1", "c1-t2"),
        (Table("eight-off", "9C KH"), "t1", "t1-t2"),
    ],
)
def test_a_tap_plays_the_sensible_move(table, pile, expected):
    assert str(taps.best_move(table.game, table.position, pile, 1)) == expected


def test_choosing_only_piles_moves_as_many_cards_as_fit():
    table = Table("klondike-easy", "<2C> 9S 8H 7C | TD | 9C")
    assert taps.best_size(table.game, table.position, "t1", 3) == 3
    assert taps.fitted(table.game, table.position, Move("t1", "t3", 3)) == Move("t1", "t3", 2)


@pytest.mark.parametrize(
    ("table", "line", "ending"),
    [
        (
            Table("klondike-easy", stock="9C AH"),
            "draw draw w-f",
            "stock: leads to the ace of hearts.",
        ),
        (
            Table("klondike-easy", waste="AH 9C"),
            "recycle draw w-f",
            "over: leads to the ace of hearts.",
        ),
        (Table("klondike-easy", "8S", waste="7H", stock="KC"), "w-t1 draw", "puts it in play."),
        (Table("klondike-easy", "8S", waste="2C 7H"), "w-t1 recycle", "uncovers the 2 of clubs."),
        (Table("klondike-easy", "8S | <2C> 7H"), "t2-t1", "turns up a card."),
        (Table("castle", "8S | 2C 7H", home="AC"), "t2-t1 t2-f", "frees the 2 of clubs."),
        (Table("castle", "8S | | | 7H"), "t4-t1", "empties column 4."),
        (Table("castle", "8S | 2C 7H | 6D"), "t2-t1 t3-t1", "makes a place for the 6 of diamonds."),
    ],
)
def test_a_hint_gives_its_purpose_even_at_the_stock(table, line, ending):
    assert describe_hint(table.game, table.position, parse_moves(line)).endswith(ending)


def test_a_move_is_announced_with_what_it_uncovers():
    table = Table("klondike-medium", "8S | <2C> 7H", waste="4D 6C")
    said = []
    for move in parse_moves("t2-t1 w-t1"):
        said.append(announce_move(table.game, table.position, move, table.play(str(move)).position))
    assert said == [
        "The 7 of hearts to column 1. Turned up the 2 of clubs in column 2.",
        "The 6 of clubs to column 1. The waste shows the 4 of diamonds.",
    ]


@pytest.mark.parametrize(
    ("pass_", "text"),
    [(2, "Stock: empty, 1 pass left, recycle the waste"), (3, "Stock: empty, 0 passes left")],
)
def test_a_spent_stock_offers_no_recycle(pass_, text):
    table = Table("klondike-hard", waste="4D", pass_=pass_)
    assert summarise_pile(table.game, table.position, STOCK) == text


@every_game
def test_every_face_up_card_can_be_heard_and_no_face_down_one(game):
    for position in sample_positions(game, 24):
        for pile in (*game.columns, STOCK):
            face_up = position.cards_at(pile)[position.hidden_at(pile) :]
            text = read_pile(game, position, pile)
            assert text.count(" of ") == len(face_up)
            assert all(card.name in text for card in face_up)
        for move in game.legal_moves(position):
            assert announce_move(game, position, move, game.apply(position, move)).endswith(".")


def test_durations():
    assert [duration(s) for s in (0, 59.9, 600, 3661)] == ["0:00", "0:59", "10:00", "1:01:01"]
