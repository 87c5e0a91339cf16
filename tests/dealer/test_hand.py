"""Taps, drags and keys in the games whose cards only ever leave the table."""

import pytest

from dealer.seats import Seat
from patience.games import GAMES
from patience.rules.notation import DRAW, STOCK, WASTE, Move, between


def seat_where(game_id, is_wanted, piles=None):
    """A seat at the first deal with a free pile whose moves are wanted, that pile and its moves."""
    game = GAMES[game_id]
    for deal in range(1, 200):
        position = game.deal(deal)
        for pile in piles or game.tableau:
            moves = list(game.moves_from(position, pile))
            if pile in game.free_piles(position) and is_wanted(moves):
                return Seat(f"game={game_id}&deal={deal}"), pile, moves
    raise AssertionError("no such deal")


def is_king(moves):
    return [move.target for move in moves] == ["f"]


def has_one_partner(moves):
    return len(moves) == 1 and not is_king(moves)


@pytest.mark.parametrize("piles", [None, [STOCK]])
@pytest.mark.parametrize("is_wanted", [is_king, has_one_partner])
def test_one_tap_removes_a_king_or_the_only_pair(is_wanted, piles):
    seat, pile, moves = seat_where("pyramid", is_wanted, piles)
    seat.dealer.tap(pile, 1)
    assert seat.attempt.moves == moves


@pytest.mark.parametrize("piles", [None, [STOCK]])
def test_a_card_with_several_partners_waits_for_the_choice(piles):
    seat, pile, moves = seat_where("pyramid", lambda moves: len(moves) > 1, piles)
    seat.dealer.tap(pile, 1)
    assert (seat.scene.held, seat.scene.moves) == ((pile, 1), 0)
    assert "Pairs with the " in seat.heard()
    seat.dealer.tap(moves[-1].target, 1)
    assert seat.attempt.moves == moves[-1:]


def test_the_stock_can_be_the_second_card_of_a_pair():
    seat, pile, _ = seat_where("pyramid", lambda moves: STOCK in [move.target for move in moves])
    seat.dealer.pick_up(pile, 1)
    seat.dealer.tap(STOCK, 1)
    assert seat.attempt.moves == [Move(pile, STOCK)]


def test_a_card_with_no_partner_says_what_it_needs_but_the_stocks_is_drawn():
    seat, pile, _ = seat_where("pyramid", lambda moves: not moves)
    seat.dealer.tap(pile, 1)
    assert seat.text.endswith("to make 13.")
    seat, _, _ = seat_where("pyramid", lambda moves: not moves, [STOCK])
    seat.dealer.tap(STOCK, 1)
    assert seat.attempt.moves == [DRAW]


def test_the_stocks_card_can_be_drawn_even_when_it_pairs():
    for draw in (lambda it: it.press("draw"), lambda it: it.drop(STOCK, 1, [WASTE])):
        seat, _, _ = seat_where("pyramid", has_one_partner, [STOCK])
        draw(seat.dealer)
        assert seat.attempt.moves == [DRAW]


def test_the_stock_pairs_with_the_waste():
    game = GAMES["pyramid"]
    deal = next(n for n in range(1, 200) if sum(c.rank for c in game.deal(n).stock[:2]) == 13)
    seat = Seat(f"game=pyramid&deal={deal}").press("draw")
    seat.dealer.drop(STOCK, 1, [WASTE])
    assert seat.attempt.moves[-1] == between(STOCK, WASTE)


@pytest.mark.parametrize("game_id", ["golf", "tripeaks"])
def test_a_card_with_one_way_to_go_is_never_merely_held(game_id):
    seat, pile, moves = seat_where(game_id, bool)
    seat.dealer.pick_up(pile, 1)
    assert seat.attempt.moves == moves


def test_a_tap_on_a_foundation_pulls_no_card_back():
    game = GAMES["klondike-easy"]
    seat = Seat("game=klondike-easy&deal=1")
    for move in seat.hint().dealer._table.hinted:
        seat.play([move])
        if backs := [it for it in game.moves(seat.scene.position) if it.source in game.foundations]:
            break
    before = seat.scene.position
    seat.dealer.tap(backs[0].source, 1)
    assert seat.scene.position == before
    seat.dealer.tap(backs[0].target, 1)
    assert seat.attempt.moves[-1] == backs[0]
