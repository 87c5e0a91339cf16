"""The search for heaps that move in any order, against a search that prunes nothing."""

from collections import Counter
from random import Random

import pytest
from open_endgames import can_win, endgame

from patience import GAMES, Verdict, solve
from patience.engines.families import Family, family_of
from patience.engines.work import Budget, run_to_end
from patience.engines.yukon.order_search import search_by_order
from patience.rules.safety import safe_home_move
from patience.variants import ANY_CARD, DOWN_IN_ANY_SUIT, DOWN_IN_SUIT

VARIANTS = {
    "yukon": GAMES["yukon"].varied(dealing=None, column_count=3),
    "in suit": GAMES["yukon"].varied(dealing=None, column_count=3, building=DOWN_IN_SUIT),
    "any suit": GAMES["yukon"].varied(dealing=None, column_count=3, building=DOWN_IN_ANY_SUIT),
    "any card in a space": GAMES["yukon"].varied(dealing=None, column_count=3, spaces=ANY_CARD),
}


def decided(game):
    for seed in range(50):
        position, random = endgame(("castle", 3, 0, 4), seed), Random(seed)
        hidden = tuple(random.randrange(len(column) or 1) for column in position.columns)
        position = position._replace(hidden=hidden)
        if (is_winnable := can_win(game, position, 400)) is not None:
            yield position, is_winnable


@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_the_search_gives_the_true_verdict(game):
    assert (family_of(game) is Family.YUKON) == (game is VARIANTS["yukon"])
    labels = Counter()
    for position, is_winnable in decided(game):
        expected = Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE
        assert solve(game, position).verdict is expected, position
        labels[is_winnable] += 1
    assert min(labels[True], labels[False]) >= 3


def test_a_safe_card_going_home_never_loses():
    game, checked = VARIANTS["yukon"], 0
    for position, is_winnable in decided(game):
        if is_winnable and (move := safe_home_move(game, position)):
            assert can_win(game, game.apply(position, move), 400) is not False, position
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize(("columns", "ranks"), [(2, 4), (3, 5), (3, 7), (4, 8)])
def test_the_search_for_an_order_agrees_with_the_search_of_every_move(columns, ranks):
    game, labels = GAMES["yukon"].varied(dealing=None, column_count=columns), Counter()
    for seed in range(120):
        position, random = endgame(("castle", columns, 0, ranks), seed), Random(seed)
        hidden = tuple(random.randrange(len(column) or 1) for column in position.columns)
        position = position._replace(hidden=hidden)
        verdict = solve(game, position, 1000).verdict  # too few for an order to be tried
        if verdict is not Verdict.UNKNOWN:
            finding = run_to_end(search_by_order(game, position, Budget(10**5)))
            by_order, line = finding or (Verdict.UNKNOWN, [])
            assert by_order in (verdict, Verdict.UNKNOWN), position
            assert not line or game.is_won(game.replay(position, line)[-1])
            labels[by_order] += 1
    assert labels[Verdict.UNKNOWN] < labels.total() / 10
    assert min(labels[Verdict.WINNABLE], labels[Verdict.UNWINNABLE]) >= 5


@pytest.mark.parametrize(
    ("deal", "verdict"), [(10, Verdict.UNWINNABLE), (21, Verdict.WINNABLE), (37, Verdict.WINNABLE)]
)
def test_whole_deals_that_moves_alone_leave_open_are_decided(deal, verdict):
    assert solve(GAMES["yukon"], GAMES["yukon"].deal(deal)).verdict is verdict
