"""A search takes its rules from the game that it is given."""

import pytest
from open_endgames import can_win, endgame

from patience import GAMES, PatienceError, Verdict, solve
from patience import variants as values
from patience.engines.families import Family, family_of
from patience.variants import Building, Foundations, Game

CASTLE, FREECELL, KLONDIKE = (GAMES[name] for name in ("castle", "freecell", "klondike-easy"))


def test_the_lost_freecell_deal_is_won_when_any_suit_builds():
    own = Building(lambda card, under: card.rank + 1 == under.rank)
    for building in (own, values.DOWN_IN_ANY_SUIT):
        game = FREECELL.varied(building=building)
        assert family_of(game) is Family.FREECELL
        assert solve(game, game.deal(11982)).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("method", ["builds_on", "longest_move", "moves", "is_won"])
def test_a_replaced_method_is_refused_as_no_search_would_heed_it(method):
    with pytest.raises(PatienceError, match=f"cannot replace {method}"):
        type("Own", (Game,), {method: lambda *_: True})


def test_a_rule_that_no_game_has_is_refused():
    with pytest.raises(PatienceError, match="no rule called 'biulding'"):
        FREECELL.varied(biulding=values.DOWN_IN_SUIT)


def test_every_shipped_game_but_three_has_a_tuned_search():
    general = {name for name in GAMES if family_of(GAMES[name]) is Family.GENERAL}
    assert general == {"forty-thieves", "canfield", "scorpion"}


@pytest.mark.parametrize(
    "game",
    [
        FREECELL.varied(lifting=values.RUNS_IN_SUIT),
        CASTLE.varied(spaces=values.Spaces([12, 13])),
        FREECELL.varied(lifting=values.ANY_FACE_UP),
        KLONDIKE.varied(spaces=values.ANY_CARD),
        KLONDIKE.varied(home=Foundations()),
        KLONDIKE.varied(building=values.DOWN_IN_SUIT),
    ],
    ids=range(6),
)
def test_other_rules_get_the_general_search(game):
    assert family_of(game) is Family.GENERAL


BUILDINGS = [values.DOWN_IN_ANY_SUIT, values.DOWN_IN_SUIT, values.DOWN_IN_ALTERNATE_COLOURS]
LIFTINGS = [
    values.ONE_CARD,
    values.RUNS,
    values.RUNS_IN_SUIT,
    values.RUNS_THROUGH_CELLS,
    values.RUNS_THROUGH_CELLS_AND_SPACES,
    values.ANY_FACE_UP,
]


@pytest.mark.parametrize("lifts", LIFTINGS, ids=range(len(LIFTINGS)))
def test_any_mix_of_rules_gets_the_verdicts_of_an_unpruned_search(lifts):
    labels = []
    for builds in BUILDINGS:
        for fills in (values.ANY_CARD, values.KINGS_ONLY, values.NO_CARD):
            game = FREECELL.varied(
                dealing=None,
                column_count=3,
                cell_count=1,
                building=builds,
                lifting=lifts,
                spaces=fills,
            )
            for seed in range(8):
                position = endgame(("freecell", 3, 1, 4), seed)
                if (label := can_win(game, position, 300)) is not None:
                    labels.append(label)
                    expected = Verdict.WINNABLE if label else Verdict.UNWINNABLE
                    assert solve(game, position).verdict is expected, (builds, fills, seed)
    assert set(labels) == {True, False}
