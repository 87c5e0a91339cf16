import re
from random import Random

import pytest

from engine.mixes import REFERENCE_GAMES
from engine.positions import DECLARED
from patience import Solution, Verdict, solve
from patience.engines.freecell.weights import TUNED
from patience.engines.pyramid import search as pyramid
from tools import refit
from tools.refit import Plan, fit_weights, knobs_of, main, plain_weights, shuffles


@pytest.mark.parametrize(
    "name", ["freecell", "klondike-hard", "spider-1", "golf", "pyramid", "yukon", "easthaven"]
)
def test_the_knobs_reach_the_search_and_are_put_back(name):
    game = DECLARED.get(name) or REFERENCE_GAMES[name]
    shipped, turned_to = knobs_of(game)
    assert list(plain_weights(game)) == list(shipped)

    def solutions():
        deals = shuffles(game, Random(2))
        return [solve(game, next(deals), 2000) for _ in range(1 if game.family == "spider" else 2)]

    before = solutions()
    with turned_to({name: -value for name, value in shipped.items()}):
        assert solutions() != before
    assert solutions() == before


def test_it_prints_every_weight(capsys):
    main(["weights", "eight-off", "--positions", "100", "--shuffles", "2", "--limit", "300"])
    names = re.findall(r"^(\w+)=-?\d+,$", capsys.readouterr().out, re.MULTILINE)
    assert names == list(TUNED["eight-off"]._fields)


def test_a_fit_is_the_same_each_time():
    game = DECLARED["eight-off"]
    plain, plan = plain_weights(game), Plan(positions=3000, limit=300)
    assert fit_weights([game], plain, plan) == fit_weights([game], plain, plan) != plain


def test_a_fit_finds_the_weights_that_need_the_fewest_positions(monkeypatch):
    game, random = DECLARED["pyramid"], Random(1)

    def noisy_search(game, position, limit):
        weights = pyramid.weights_for(game)
        error = abs(weights.drawn - 60) + abs(weights.free + 30)
        return Solution(Verdict.WINNABLE, round((20 + error) * random.uniform(1, 1.5)))

    monkeypatch.setattr(refit, "solve", noisy_search)
    fitted = fit_weights([game], plain_weights(game), Plan(positions=300_000))
    assert (fitted["drawn"], fitted["free"]) == pytest.approx((60, -30), abs=5)


def test_it_prints_thresholds_in_order(capsys):
    main(["ratings", "freecell", "--shuffles", "6"])
    gentle, tricky = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert 0 < tricky < gentle <= 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("weights whist", "no game 'whist'"),
        ("ratings castle --shuffles 0", "more than 0"),
        ("weights castle golf", "the same search"),
    ],
)
def test_bad_arguments_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert cause in capsys.readouterr().err
