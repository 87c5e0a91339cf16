"""Each rule that makes the Klondike search small, against a search without it."""

from functools import cache
from random import Random

import pytest
from klondike_endgames import (
    LEVELS,
    can_win,
    labelled_endgames,
    random_endgame,
)

from patience.engines.klondike.bits import bit_of, bits_in, foundation_cards
from patience.engines.klondike.board import Board
from patience.engines.klondike.loose_search import LooseSearch, LooseVerdicts
from patience.engines.klondike.order_search import OrderSearch
from patience.engines.solver import solve
from patience.engines.work import Budget, Verdict, run_to_end
from patience.games import GAMES
from patience.rules.notation import DRAW, HOME, RECYCLE

each_level = pytest.mark.parametrize("level", LEVELS)


@cache
def endgames(level):
    cases = list(labelled_endgames(level, range(130)))
    wins = sum(is_winnable for _, _, is_winnable in cases)
    assert min(wins, len(cases) - wins) >= 25
    return cases


def wander(game, deal, length):
    """The positions of a game played at random."""
    random, position = Random(deal), game.deal(deal)
    for _ in range(length):
        yield position
        if not (moves := game.legal_moves(position)):
            return
        position = game.apply(position, random.choice(moves))


@each_level
def test_the_solver_agrees_with_the_unpruned_search(level):
    for game, position, is_winnable in endgames(level):
        expected = Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE
        assert solve(game, position).verdict is expected, position


@each_level
def test_an_order_of_freeing_exists_exactly_when_the_game_can_be_won(level):
    for game, position, is_winnable in endgames(level):
        table = Board(game, position)
        search = OrderSearch(table, table.stock, Budget(100_000))
        assert (run_to_end(search.run()) is not None) == is_winnable, position
        assert search.is_exhausted != is_winnable


@each_level
def test_dropping_what_the_loose_game_loses_keeps_every_win(level):
    saved = 0
    for game, position, is_winnable in endgames(level):
        board, budget = Board(game, position), Budget(100_000)
        alone, search = (OrderSearch(board, board.stock, budget) for _ in range(2))
        search.loose = LooseVerdicts(board, budget)
        assert (run_to_end(search.run()) is not None) == is_winnable, position
        run_to_end(alone.run())
        saved += len([*search.reached()]) < len([*alone.reached()])
    assert saved > 10


def test_a_hard_lost_deal_is_proved_lost_soon_after_the_loose_game_joins_in():
    game = GAMES["klondike-medium"]
    assert solve(game, game.deal(371), 40_000).verdict is Verdict.UNWINNABLE


@each_level
def test_the_loose_game_is_lost_only_if_the_real_one_is(level):
    losses = 0
    for game, position, is_winnable in endgames(level):
        search = LooseSearch(Board(game, position), Budget(100_000))
        run_to_end(search.run())
        assert not (search.is_exhausted and is_winnable), position
        losses += search.is_exhausted
    assert losses > 10


@each_level
def test_sending_a_safe_card_home_never_loses(level):
    checked = 0
    for game, position, is_winnable in endgames(level):
        table = Board(game, position)
        safe = foundation_cards(table.home)[1] & (-1 if table.stock.is_open else table.face_up)
        for move in game.home_moves(position):
            if is_winnable and bit_of(position.cards_at(move.source)[-1]) & safe:
                assert can_win(game, game.apply(position, move), most=5000), position
                checked += 1
    assert checked > 10


def reached_by_drawing(game, position):
    """For each card that can come to the top of the waste, the first position where it does."""
    reached, seen = {}, set()
    while (identity := game.identity(position)) not in seen:
        seen.add(identity)
        if position.waste:
            reached.setdefault(bit_of(position.waste[-1]), position)
        for move in game.stock_moves(position):
            position = game.apply(position, move)
    return reached


def offer_by_drawing(game, position):
    offer = 0
    for card, at in reached_by_drawing(game, position).items():
        spare = game.pass_limit - at.pass_number if game.pass_limit else 0
        offer |= sum(card << 52 * recycles for recycles in range(spare + 1))
    return offer


@each_level
def test_the_offer_is_what_drawing_reaches(level):
    game = GAMES[level]
    for deal in range(601, 607):
        for position in list(wander(game, deal, 90))[::6]:
            stock = Board(game, position).stock
            assert stock.first_offer == offer_by_drawing(game, position)
            for card, at in reached_by_drawing(game, position).items():
                offer = stock.offer_after(card, stock.cards ^ card, stock.first_offer)
                assert offer == offer_by_drawing(game, at._replace(waste=at.waste[:-1]))


@each_level
def test_steps_are_the_legal_moves_after_any_hops(level):
    game = GAMES[level]
    for deal in range(601, 611):
        for start in list(wander(game, deal, 200))[::5]:
            table = Board(game, start)
            steps, seen, pending = set(), {start}, [start]
            while pending:
                position = pending.pop()
                for move in set(game.legal_moves(position)) - {DRAW, RECYCLE}:
                    card = bit_of(position.cards_at(move.source)[-move.size])
                    after = game.apply(position, move)
                    if move.target == HOME or not card & table.face_up & ~table.fixed:
                        step = -card if move.target == HOME else card
                        steps.add(step)
                        assert Board(game, after).start == table.after(table.start, step)
                    elif after not in seen and position.cards_at(move.target):
                        seen.add(after)
                        pending.append(after)
            to_hand = ~table.stock.cards | (bit_of(start.waste[-1]) if start.waste else 0)
            builds, homeward = (bits_in(cards & to_hand) for cards in table.choices(table.start))
            # A card that would be safe again is never taken back.
            steps -= {
                card
                for card in steps
                if card > 0 and card & table.home & foundation_cards(table.home ^ card)[1]
            }
            assert steps == {*builds, *(-card for card in homeward)}


def fixed_sets_step_by_step(table, most):
    """Every set of fixed cards that single steps reach, with no arrangements or covered offers."""
    stock = table.stock

    def settled(state):
        at_will = stock.cards if stock.is_open else 0
        while safe := foundation_cards(state[2])[1] & (state[1] | at_will):
            state = table.after(state, -(safe & -safe))
        return state

    pending = [(settled(table.start), stock.first_offer)]
    seen = set(pending)
    while pending and len(seen) < most:
        state, offer = pending.pop()
        in_stock = state[0] & stock.cards
        for sign, cards in zip((1, -1), table.choices(state), strict=True):
            for card in bits_in(cards & (offer | ~in_stock)):
                is_drawn = card & in_stock and not stock.is_open
                left = stock.offer_after(card, in_stock ^ card, offer) if is_drawn else offer
                after = (settled(table.after(state, sign * card)), left)
                if after not in seen:
                    seen.add(after)
                    pending.append(after)
    return None if pending else {state[0] for state, _ in seen}


def compare_fixed_sets(game, position, most):
    """In a small lost game, checks every position. Returns how many had arrangements cut off."""
    table = Board(game, position)
    search = OrderSearch(table, table.stock, Budget(most // 8))
    run_to_end(search.run())
    expected = fixed_sets_step_by_step(table, most) if search.is_exhausted else None
    if expected is None:
        return 0
    reached = list(search.reached())
    assert {fixed for fixed, _ in reached} == expected, position
    return sum(is_cut_off for _, is_cut_off in reached)


@each_level
def test_arrangements_and_covered_offers_lose_no_position(level):
    cut_off = sum(
        compare_fixed_sets(*random_endgame(level, seed, 22, 40), 2000) for seed in range(1000)
    )
    assert cut_off > 15
