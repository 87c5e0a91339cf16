"""A site that stops offering a game keeps what was played in it."""

import pytest

from patience.games import EVERY_GAME, GAMES, offer_only
from patience.record.history import history
from record.tabs import CASTLE, EASY, MEDIUM, Tab, listed, proof, run


@pytest.fixture(autouse=True)
def every_game_afterwards():
    yield
    offer_only(EVERY_GAME)


def test_the_first_game_opens_and_levels_stay_together():
    offer_only([MEDIUM.id, CASTLE.id, EASY.id])
    assert list(GAMES.values()) == [MEDIUM, EASY, CASTLE]
    assert Tab().last_attempt().game is MEDIUM


def test_its_records_are_unseen_undamaged_exported_and_there_when_it_returns():
    tab = Tab()
    tab.win(tab.open(listed(CASTLE)))
    begun = tab.open(listed(CASTLE, 1))
    tab.play(begun, proof(CASTLE, begun.origin.deal)[:2])

    offer_only([EASY.id])
    without, elsewhere = tab.reloaded(), Tab()
    assert without.last_attempt().game is EASY
    assert (without.unfinished(), list(without.overview())) == ([], [EASY])
    assert run(history(without)) == []
    elsewhere.import_(without.export())
    assert not without.damage()

    offer_only(EVERY_GAME)
    for player in (without.reloaded(), elsewhere.reloaded()):
        assert player.statistics(CASTLE).won == 1
        assert [save.moves for save in player.unfinished()] == [2]
