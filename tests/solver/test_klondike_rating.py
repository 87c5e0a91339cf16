"""The blind player, and the ratings that come from it."""

import pytest
from klondike_endgames import LEVELS

from patience.engines.klondike.bits import bit_of
from patience.engines.klondike.board import Board
from patience.engines.klondike.plans import spell
from patience.engines.klondike.player import Player, Try
from patience.engines.solver import solve
from patience.games import GAMES
from patience.rules.position import replaced
from patience.screening.rating import rate

each_level = pytest.mark.parametrize("level", LEVELS)


def played(game, position, seed):
    player = Try(Board(game, position), seed)
    return player.play(), player.steps


@each_level
def test_the_blind_player_keeps_the_rules(level):
    game, wins = GAMES[level], 0
    for deal in range(601, 701):
        start = game.deal(deal)
        has_won, steps = played(game, start, deal)
        end = game.replay(start, spell(game, start, Board(game, start), steps))[-1]
        assert game.is_won(end) == has_won
        wins += has_won
    assert wins


@each_level
def test_the_blind_player_takes_no_notice_of_face_down_cards(level):
    game = GAMES[level]
    for deal in range(601, 641):
        start = game.deal(deal)
        column = start.columns[6]
        swapped = (*column[4::-1], *column[5:])
        other = start._replace(columns=replaced(start.columns, 6, swapped))
        first, second = (played(game, position, deal)[1] for position in (start, other))
        # The games may part only once the card that covers the swapped ones has moved.
        cards = [abs(step) for step in first]
        end = cards.index(bit_of(column[5])) + 1 if bit_of(column[5]) in cards else None
        assert first[:end] == second[:end]


@each_level
def test_ratings_vary_and_an_easy_deal_is_one_that_the_blind_player_wins(level):
    game, ratings = GAMES[level], set()
    for deal in range(601, 621):
        start = game.deal(deal)
        if solve(game, start, 1000).moves:
            rating = rate(game, start)
            assert rating > 1 or Player(game, start).results()[0] > 0
            ratings.add(rating)
    assert ratings == {1, 2, 3}
