"""What a tap means."""

import pytest

from engine.positions import Table, every_declared_game, sample_positions
from patience.play import taps
from patience.rules.notation import DRAW, RECYCLE, Move


@every_declared_game
def test_a_tap_is_always_legal_and_two_taps_can_make_any_move(game):
    for position in sample_positions(game, 24):
        legal = game.legal_moves(position)
        for move in legal:
            if move in (DRAW, RECYCLE):
                assert taps.stock_move(game, position) == move
                continue
            pile = taps.target_pile(game, position, move)
            size = move.size if move.source in game.columns else 1
            assert taps.move_onto(move.source, pile, size) == move
            assert taps.fitted(game, position, move) == move
            assert taps.fitted(game, position, move._replace(size=30)) in legal
            assert taps.best_move(game, position, move.source, size) in [*legal, None]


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
        (Table("golf", "9C KH", waste="QS"), "t1", "t1-w"),
        (Table("golf", "9C KH", waste="AS"), "t1", "None"),
        (Table("tripeaks", "KH", waste="AS"), "p1", "p1-w"),
        (Table("pyramid", "| KH | 5C"), "p2", "p2-f"),
        (Table("pyramid", "| 8H | 5C"), "p2", "p2-p3"),
        (Table("pyramid", "2C", stock="8H", waste="5C"), "w", "w-stock"),
        (Table("pyramid", "| 8H | 5C", waste="5D"), "p2", "None"),
    ],
)
def test_a_tap_plays_the_sensible_move(table, pile, expected):
    assert str(taps.best_move(table.game, table.position, pile, 1)) == expected


def test_a_card_with_two_partners_waits_to_be_told_which():
    table = Table("pyramid", "| 8H | 5C", stock="KC", waste="5D")
    game, position = table.game, table.position
    choosy = [p for p in game.sources if taps.has_a_choice_of_partners(game, position, p)]
    assert choosy == ["p2"]
    assert set(taps.moves_by_target(game, position, "p2", 1)) == {"p3", "w"}
    assert taps.moves_by_target(game, position, "stock", 1) == {}


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (Table("golf", "KH", waste="AS"), "The king of hearts is not one rank above or below the"),
        (Table("pyramid", "8H"), "The 8 of hearts needs a 5 to make 13."),
    ],
)
def test_a_card_that_cannot_leave_the_table_says_what_it_needs(table, reason):
    pile = table.game.tableau[0]
    assert reason in str(taps.why_no_best_move(table.game, table.position, pile, 1))


def test_choosing_only_piles_moves_as_many_cards_as_fit():
    table = Table("klondike-easy", "<2C> 9S 8H 7C | TD | 9C")
    assert taps.best_size(table.game, table.position, "t1", 3) == 3
    assert taps.fitted(table.game, table.position, Move("t1", "t3", 3)) == Move("t1", "t3", 2)


@pytest.mark.parametrize(
    ("table", "size", "reason"),
    [
        (Table("klondike-easy", "7H | 8H"), 1, "The 7 of hearts has nowhere to go."),
        (Table("castle", "7H"), 1, "Moving the 7 of hearts to another empty pile would change"),
        (
            Table("freecell", "2C 8H 7S | 9C" + " | KD" * 6, cells="2D 3D 4D 5D"),
            2,
            "There is only room to move one card at once.",
        ),
    ],
)
def test_a_tap_that_plays_nothing_gives_the_real_reason(table, size, reason):
    assert taps.best_move(table.game, table.position, "t1", size) is None
    assert reason in str(taps.why_no_best_move(table.game, table.position, "t1", size))
