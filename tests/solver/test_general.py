"""The general search: sound for any mix of rules, and a second opinion on the tuned searches."""

import doctest
from collections import Counter
from pathlib import Path

import clearing_endgames
import open_endgames
import pytest
from open_endgames import can_win

from engine.positions import DECLARED, every_declared_game, scattered
from patience import GAMES, Position, Verdict, solve
from patience.engines.families import Family, family_of
from patience.engines.general.search import search
from patience.engines.work import Budget, run_to_end
from patience.screening.rating import score
from patience.variants import (
    ANY_CARD,
    Building,
    Foundations,
    NextRank,
    TurnedStock,
)

EASY = GAMES["klondike-easy"]


def opinion(game, position, limit):
    return run_to_end(search(game, position, Budget(limit)))[0]


def test_the_game_in_the_manual_is_solved_and_rated_though_it_is_not_shipped():
    text = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
    example = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
    assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
    game = example.globs["game"]
    assert family_of(game) is Family.GENERAL
    assert len({score(game, game.deal(deal)) for deal in (1, 2, 3)}) == 3


@pytest.mark.parametrize(
    "game",
    [
        EASY.varied(spaces=ANY_CARD),
        EASY.varied(
            building=Building(lambda c, under: c.rank + 1 == under.rank and c.suit != under.suit),
            spaces=ANY_CARD,
            stock=TurnedStock(passes=1),
            home=Foundations(),
        ),
        DECLARED["golf"].varied(stock=TurnedStock(passes=2), home=NextRank(wraps=True)),
    ],
    ids=range(3),
)
def test_it_wins_ordinary_deals_of_typical_variants(game):
    assert family_of(game) is Family.GENERAL
    verdicts = [solve(game, game.deal(deal), 3000).verdict for deal in (1, 2, 3)]
    assert verdicts.count(Verdict.WINNABLE) >= 2


def with_a_stock(seed):
    """Two columns, and the cards of two more as the stock and the waste."""
    (*columns, stock, waste), _, foundations, *_ = open_endgames.endgame(("castle", 4, 0, 4), seed)
    hidden = tuple(max(0, len(column) - 1) for column in columns)
    return Position(tuple(columns), hidden, foundations, (), stock, waste)


@pytest.mark.parametrize("face_up", [False, True])
@pytest.mark.parametrize(("draw_size", "passes"), [(1, 1), (2, 2), (3, None)])
def test_putting_off_draws_and_playing_safe_cards_loses_no_win(draw_size, passes, face_up):
    stock = TurnedStock(draw_size, passes, face_up=face_up)
    game = EASY.varied(
        dealing=None, column_count=2, stock=stock, home=Foundations(takes_back=draw_size == 3)
    )
    labels = Counter()
    for seed in range(40):
        position = with_a_stock(seed)
        if (is_winnable := can_win(game, position, 300)) is not None:
            assert (opinion(game, position, 10**5) is Verdict.WINNABLE) == is_winnable, position
            labels[is_winnable] += 1
    assert min(labels[True], labels[False]) >= 2


@pytest.mark.parametrize("name", ["golf", "tripeaks", "pyramid"])
def test_it_agrees_on_endgames_that_clear_the_table(name):
    game, verdicts = DECLARED[name], Counter()
    for seed in range(1000, 1040):
        position = clearing_endgames.endgame(game, seed)
        verdict = solve(game, position).verdict
        assert opinion(game, position, 10**5) is verdict, position
        verdicts[verdict] += 1
    assert set(verdicts) == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@every_declared_game
def test_it_never_contradicts_a_tuned_search(game):
    agreed = 0
    for seed in range(30):
        position = scattered(game, seed)
        if game.is_won(position) or sum(map(len, position.columns)) > 25:
            continue
        verdicts = {opinion(game, position, 100), solve(game, position, 500).verdict}
        assert verdicts != {Verdict.WINNABLE, Verdict.UNWINNABLE}, position
        agreed += len(verdicts) == 1 and Verdict.UNKNOWN not in verdicts
    assert agreed >= 2
