"""What counts as seen."""

from patience import GAMES
from patience.engines.seen import as_seen
from patience.rules.cards import UNKNOWN

EASY, MEDIUM, SPIDER = GAMES["klondike-easy"], GAMES["klondike-medium"], GAMES["spider-2"]


def test_a_deal_shows_only_the_top_cards():
    for game in (EASY, SPIDER):
        deal = game.deal(1)
        seen = as_seen(game, [deal])
        known = [card for card in seen.cards_in_play() if card != UNKNOWN]
        assert known == [column[-1] for column in deal.columns]
        assert len(seen.stock) == len(deal.stock)


def test_every_card_of_a_draw_is_seen():
    positions = MEDIUM.replay(MEDIUM.deal(1), "draw,draw")
    seen = as_seen(MEDIUM, positions)
    assert seen.waste == positions[0].stock[:6]
    assert seen.stock == (UNKNOWN,) * 18


def test_the_stock_is_remembered_after_a_recycle():
    positions = MEDIUM.replay(MEDIUM.deal(1), "draw," * 8 + "recycle,draw")
    assert as_seen(MEDIUM, positions).stock == positions[0].stock[3:]
    assert as_seen(MEDIUM, positions[-1:]).stock == positions[0].stock[3:]


def test_an_open_game_hides_nothing():
    castle = GAMES["castle"]
    assert as_seen(castle, [castle.deal(1)]) == castle.deal(1)
