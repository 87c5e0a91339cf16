"""What Share and Embed hand to other people opens the same cards for them."""

import pytest

from dealer.seats import Seat
from patience.dealer.embedding import start_of
from patience.games import GAMES
from patience.help.progress.drills import Drill, add_drill
from patience.rules.layout.text import format_layout
from record.tabs import TODAY

CASTLE = GAMES["castle"]
MADE, BETTER, *_ = CASTLE.legal_moves(CASTLE.deal(2))
DRILL = Drill(CASTLE, format_layout(CASTLE, CASTLE.deal(2)), MADE, (BETTER,), "", TODAY)


@pytest.mark.parametrize(
    "query",
    [
        "game=castle&deal=2",
        "game=castle&daily=today",
        f"game=castle&deal=2&moves={MADE}",
        "game=castle&puzzle=1",
        "game=castle&lesson=twos",
        f"game=castle&drill={DRILL.name}",
    ],
)
def test_a_stranger_can_open_whatever_is_on_the_table(query):
    seat = Seat()
    add_drill(seat.player, DRILL)
    seat.go(query)
    for origin, position in (
        (seat.dealer.origin_on_show(), seat.scene.position),
        (start_of(seat.attempt.origin), seat.attempt.positions[0]),
    ):
        stranger = Seat()
        stranger.dealer.open_address(origin.parameters)
        assert stranger.scene.position == position
