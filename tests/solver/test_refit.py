import re
from random import Random

import pytest

from engine.mixes import REFERENCE_GAMES
from engine.positions import DECLARED
from patience import solve
from patience.engines.freecell.weights import TUNED
from tools.refit import knobs_of, main, shuffles


@pytest.mark.parametrize(
    "name", ["freecell", "klondike-hard", "spider-1", "golf", "pyramid", "yukon", "easthaven"]
)
def test_the_knobs_reach_the_search_and_are_put_back(name):
    game = DECLARED.get(name) or REFERENCE_GAMES[name]
    shipped, turned_to = knobs_of(game)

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


def test_it_prints_thresholds_in_order(capsys):
    main(["ratings", "freecell", "--shuffles", "6"])
    gentle, tricky = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert 0 < tricky < gentle <= 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("weights whist", "no game 'whist'"), ("ratings castle --shuffles 0", "more than 0")],
)
def test_bad_arguments_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert cause in capsys.readouterr().err
