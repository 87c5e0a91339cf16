"""Dead ends, Finish and safe cards: claims about a position that must never be wrong."""

import pytest

from bench.review import played_casually
from dealer.seats import Seat
from engine.positions import Table, every_game, random_walk, scattered
from patience import GAMES
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.prover import DEAD_END_LIMIT, find_dead_end
from patience.play.finish import is_ready_to_finish, sweep_home
from patience.rules.cards import UNKNOWN
from patience.rules.layout.text import parse_layout
from patience.rules.notation import DRAW, RECYCLE, WASTE
from patience.rules.safety import safe_moves
from record.tabs import FIXTURES, listed, proof


def is_dead_end(game, position):
    return run_to_end(find_dead_end(game, position, DEAD_END_LIMIT))


def only_shuffles(game, start):
    """The definition, with no merging of positions. None if there are too many to tell."""
    seen, waiting = {game.identity(start)}, [start]
    while waiting:
        position = waiting.pop()
        for move in game.legal_moves(position):
            after = game.identity(game.apply(position, move))
            if (
                after.cards_home > start.cards_home
                or sum(after.hidden) < sum(start.hidden)
                or (move.source == WASTE and move != RECYCLE)
                or (move == DRAW and not game.draw_size)
            ):
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
        if len(seen) > 300:
            return None
    return True


@every_game
def test_no_position_of_a_winning_line_is_a_dead_end(game):
    origin = listed(game)
    for position in game.replay(origin.start(), proof(game, origin.deal))[::-4]:
        assert not run_to_end(find_dead_end(game, position, 500))


@pytest.mark.parametrize(
    "game_id", ["castle", "klondike-hard", "freecell", "eight-off", "spider-4"]
)
def test_dead_ends_match_the_definition(game_id):
    game, dead = GAMES[game_id], 0
    for seed in range(25):
        *_, position = random_walk(game, seed, 130)
        if (expected := only_shuffles(game, position)) is not None:
            assert is_dead_end(game, position) == expected, seed
            dead += expected
    assert dead


@pytest.mark.parametrize(
    ("table", "is_dead"),
    [
        (Table("klondike-easy", "<2C> 9S", stock="5H 6H"), True),
        (Table("klondike-easy", "<2C> 9S", stock="5H 8H 6H"), False),
        (Table("klondike-medium", "<2C> 9S", stock="5H 8H 6H"), True),
        (Table("klondike-hard", "<2C> 9S", waste="6H 5H 8H 4H", pass_=2), False),
        (Table("klondike-hard", "<2C> 9S", waste="6H 5H 8H 4H", pass_=3), True),
        (Table("klondike-easy", "<2C> 9S 8H | <3C> 9C"), True),
        (Table("klondike-easy", "<2C> 9S", home="8H"), True),
        (Table("klondike-easy", "<2C> 9S | <3C> 7C", home="8H"), False),
    ],
)
def test_klondike_dead_ends(table, is_dead):
    assert is_dead_end(table.game, table.position) is is_dead


def test_a_position_won_only_by_taking_a_card_back_is_no_dead_end():
    game = GAMES["klondike-medium"]
    position = parse_layout(game, (FIXTURES / "take-back-to-same-column.txt").read_text())
    assert is_dead_end(game, position) is False


@every_game
def test_finish_has_a_line_that_wins_or_none(game):
    origin = listed(game)
    line = game.replay(origin.start(), proof(game, origin.deal))
    finished = 0
    for position in [*line[-25:-1], *(scattered(game, seed) for seed in range(20))]:
        if is_ready_to_finish(game, position) and (moves := sweep_home(game, position)):
            assert game.is_won(game.replay(position, moves)[-1])
            finished += 1
    assert bool(finished) == game.home.builds_up


@pytest.mark.parametrize(
    ("game_id", "pass_", "finishes"),
    [("klondike-easy", 1, True), ("klondike-medium", 1, False), ("klondike-hard", 3, False)],
)
def test_finish_is_not_promised_when_the_waste_cannot_be_cleared(game_id, pass_, finishes):
    table = Table(game_id, waste="JS QS KS", home="KC KD KH TS", pass_=pass_)
    assert is_ready_to_finish(table.game, table.position)
    assert bool(sweep_home(table.game, table.position)) == finishes


def test_only_cards_that_nothing_needs_go_home_by_themselves():
    table = Table("klondike-medium", "<9C> 5H | <9D> 2S | <9H> AS", waste="AC", home="4H")
    assert list(map(str, safe_moves(table.game, table.position))) == ["t3-f", "t2-f"]


@pytest.mark.parametrize("game_id", ["golf", "tripeaks", "pyramid", "klondike-hard"])
def test_no_dead_end_is_announced_while_the_stock_holds_an_unseen_card(game_id):
    game, stuck = GAMES[game_id], 0
    for deal in range(1, 5):
        seat = Seat(f"game={game_id}&deal={deal}")
        for move in played_casually(game, deal):
            if seat.play([move]).scene.state == "stuck":
                stuck += 1
                assert UNKNOWN not in as_seen(game, seat.attempt.positions).stock
    assert stuck
