"""A player with a few finished games, played by the benchmark's casual player."""

from functools import cache

from bench.casual import Casual
from dealer.seats import Seat
from patience.help.progress.studies import latest_games
from record.tabs import listed
from tools.memory import run


@cache
def casual_moves(game, deal, principles=()):
    player = Casual(game, game.deal(deal), deal)
    player.wins(principles)
    return tuple(player.moves)


def after_playing(game, count):
    seat = Seat()
    for origin in (listed(game, index) for index in range(count)):
        attempt = seat.player.open(origin)
        seat.player.play(attempt, casual_moves(game, origin.deal))
        seat.player.record_result(attempt)
    return seat.sync()


def studied(seat, game):
    seat.dealer.study(run(latest_games(seat.player, game)))
    return seat.think().dealer.help.studies.progress()
