import json

import pytest

from patience import GAMES, PatienceError
from patience.play.deal_list import DealList
from patience.site.sources import source_root

WHOLE = json.loads((source_root() / "data" / "winnable.json").read_text())


@pytest.mark.parametrize("indent", [None, 2])
def test_each_game_gets_its_own_entry_however_the_file_is_spaced(indent):
    deals = DealList(json.dumps(WHOLE, indent=indent))
    for game in GAMES.values():
        listed = WHOLE["games"][game.id]
        assert deals.deals(game) == listed["deals"]
        assert deals.rating(game, listed["deals"][-1]) == int(listed["ratings"][-1])


def test_a_game_that_is_not_listed_has_no_winnable_deals():
    deals = DealList(json.dumps({"games": {"castle": WHOLE["games"]["castle"]}}))
    assert deals.rating(GAMES["freecell"], 1) is None
    with pytest.raises(PatienceError, match="no list of winnable deals for FreeCell"):
        deals.deals(GAMES["freecell"])
