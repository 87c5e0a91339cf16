"""The search for heaps that move in any order, against a search that prunes nothing."""

from collections import Counter
from random import Random

import pytest
from open_endgames import can_win, endgame

from patience import GAMES, Verdict, solve
from patience.engines.families import Family, family_of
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
    assert family_of(game) is Family.YUKON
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
