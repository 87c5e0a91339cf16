"""The searches for next ranks and for pairs, against a search that prunes nothing."""

from collections import Counter
from importlib import import_module

import pytest
from clearing_endgames import endgame
from open_endgames import can_win

from engine.positions import DECLARED
from patience import Search, Verdict, solve
from patience.engines.clearing import Board
from patience.engines.families import Family, family_of
from patience.engines.golf.supply import supply_of
from patience.engines.pyramid.loose import ONE, LooseGame
from patience.engines.work import Budget
from patience.rules.cards import KING
from patience.rules.values.stock import TurnedStock

GOLF, TRIPEAKS, PYRAMID = (DECLARED[name] for name in ("golf", "tripeaks", "pyramid"))
VARIANTS = {
    "golf": GOLF,
    "tripeaks": TRIPEAKS,
    "pyramid": PYRAMID,
    "pairs in columns": GOLF.varied(home=PYRAMID.home, stock=PYRAMID.stock),
    "pairs for ever": PYRAMID.varied(stock=TurnedStock(face_up=True)),
}


def decided(game):
    for seed in range(90):
        position = endgame(game, seed)
        if (is_winnable := can_win(game, position, 500)) is not None:
            yield position, is_winnable


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_the_search_gives_the_true_verdict(game):
    assert family_of(game) in (Family.GOLF, Family.PYRAMID)
    labels = Counter()
    for position, is_winnable in decided(game):
        expected = Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE
        assert solve(game, position).verdict is expected, position
        labels[is_winnable] += 1
    assert min(labels[True], labels[False]) >= 5


@pytest.mark.parametrize("game", [GOLF, TRIPEAKS], ids=str)
def test_a_shortage_of_cards_to_go_on_means_a_loss(game):
    supply, short = supply_of(game.home), 0
    for position, is_winnable in decided(game):
        table = [card.rank for column in position.columns for card in column]
        others = [card.rank for card in position.stock + position.waste[-1:]]
        counts = sum(supply.gives[rank] for rank in table + others)
        counts += supply.enough - sum(supply.needs[rank] for rank in table)
        if counts & supply.enough != supply.enough:
            assert not is_winnable, position
            short += 1
    assert short >= 10


def test_the_loose_game_is_won_whenever_the_real_one_is_and_sometimes_when_it_is_not():
    outcomes = Counter()
    for position, is_winnable in decided(PYRAMID):
        table = Board(PYRAMID, position)
        loose = LooseGame(table, Budget(10**6))
        row = [card.rank for card in position.stock + position.waste if card.rank != KING]
        clears = loose.clears(loose.without(table.everything, ()), sum(ONE[rank] for rank in row))
        outcomes[clears, is_winnable] += 1
    assert set(outcomes) == {(True, True), (True, False), (False, False)}


def test_a_last_pass_is_decided_by_the_order_of_the_cards():
    """Late in real deals, where the counts allow a win and only the order may not."""
    labels = set()
    for deal in range(1, 9):
        start = PYRAMID.deal(deal)
        for position in PYRAMID.replay(start, solve(PYRAMID, start).moves)[-22:-6:3]:
            position = position._replace(pass_number=3)
            if (is_winnable := can_win(PYRAMID, position, 300)) is not None:
                assert (solve(PYRAMID, position).verdict is Verdict.WINNABLE) == is_winnable
                labels.add(is_winnable)
    assert labels == {True, False}


@pytest.mark.parametrize("game", [GOLF, TRIPEAKS, PYRAMID], ids=str)
def test_weights_change_no_verdict(game, monkeypatch):
    model = import_module(family_of(game).module("weights"))
    weights = model.UNTUNED
    monkeypatch.setitem(model.TUNED, game.tuned_as, type(weights)(*(-weight for weight in weights)))
    for position, is_winnable in decided(game):
        assert (solve(game, position).verdict is Verdict.WINNABLE) == is_winnable


@pytest.mark.parametrize("name", ["golf", "tripeaks", "pyramid", "yukon"])
def test_a_search_that_runs_out_keeps_to_its_limit_and_guesses_a_legal_move(name):
    game = DECLARED[name]
    for limit in (1, 2, 20):
        search = Search(game, game.deal(7), limit)
        while (solution := search.step()) is None:
            pass
        assert (solution.verdict, solution.positions) == (Verdict.UNKNOWN, limit)
        assert solution.guess in game.legal_moves(game.deal(7))
