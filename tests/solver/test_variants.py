"""A search takes its rules from the game that it is given."""

import pytest
from open_endgames import can_win, endgame

from patience import GAMES, PatienceError, Verdict, solve
from patience.engines.families import Family, family_of
from patience.games.castle import Castle
from patience.games.freecell import FreeCell
from patience.games.klondike import Klondike
from patience.rules.values import building, lifting, spaces
from patience.rules.values.home import Foundations


class AnySuitFreeCell(FreeCell):
    def builds_on(self, card, under):
        return card.rank + 1 == under.rank


class RoomyFreeCell(FreeCell):
    def longest_move(self, position, to_space):
        return 52


def test_the_lost_freecell_deal_is_won_when_any_suit_builds():
    for game in (AnySuitFreeCell(), FreeCell(building=building.DOWN_IN_ANY_SUIT)):
        assert solve(game, game.deal(11982)).verdict is Verdict.WINNABLE


def test_a_rule_that_no_game_has_is_refused():
    with pytest.raises(PatienceError, match="no rule called 'biulding'"):
        FreeCell(biulding=building.DOWN_IN_SUIT)


def test_every_shipped_game_with_columns_to_build_on_has_a_tuned_search():
    assert Family.GENERAL not in {family_of(GAMES[name]) for name in GAMES}


@pytest.mark.parametrize(
    "game",
    [
        RoomyFreeCell(),
        Castle(spaces=spaces.NO_CARD),
        FreeCell(lifting=lifting.ANY_FACE_UP),
        Klondike(spaces=spaces.ANY_CARD),
        Klondike(home=Foundations()),
        Klondike(building=building.DOWN_IN_SUIT),
    ],
    ids=range(6),
)
def test_other_rules_get_the_general_search(game):
    assert family_of(game) is Family.GENERAL


BUILDINGS = [building.DOWN_IN_ANY_SUIT, building.DOWN_IN_SUIT, building.DOWN_IN_ALTERNATE_COLOURS]
LIFTINGS = [
    lifting.ONE_CARD,
    lifting.RUNS,
    lifting.RUNS_IN_SUIT,
    lifting.RUNS_THROUGH_CELLS,
    lifting.RUNS_THROUGH_CELLS_AND_SPACES,
    lifting.ANY_FACE_UP,
]


@pytest.mark.parametrize("lifts", LIFTINGS, ids=range(len(LIFTINGS)))
def test_any_mix_of_rules_gets_the_verdicts_of_an_unpruned_search(lifts):
    labels = []
    for builds in BUILDINGS:
        for fills in (spaces.ANY_CARD, spaces.KINGS_ONLY, spaces.NO_CARD):
            game = FreeCell(
                column_count=3, cell_count=1, building=builds, lifting=lifts, spaces=fills
            )
            for seed in range(8):
                position = endgame(("freecell", 3, 1, 4), seed)
                if (label := can_win(game, position, 300)) is not None:
                    labels.append(label)
                    expected = Verdict.WINNABLE if label else Verdict.UNWINNABLE
                    assert solve(game, position).verdict is expected, (builds, fills, seed)
    assert set(labels) == {True, False}
