"""Short lines and lines that leave the fewest cards, against searches of every legal move."""

import clearing_endgames
import pytest

from bench.shortest import shortest, shortest_by_next_ranks, shortest_by_pairs
from engine.mixes import endgame, mix
from engine.positions import DECLARED, every_declared_game
from patience import GAMES, Verdict, solve
from patience.engines.seen import cards_left
from patience.engines.solver import closest
from patience.engines.work import run_to_end
from patience.variants import TurnedStock

CLEARED = {name: DECLARED[name] for name in ("golf", "tripeaks", "pyramid")}
CLEARED["golf in two passes"] = DECLARED["golf"].varied(stock=TurnedStock(passes=2))


def fewest_left(game, start):
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        new = {game.apply_unchecked(position, move) for move in game.moves(position)} - seen
        seen |= new
        waiting += new
        if len(seen) > 800:
            return None
    return min(cards_left(game, position) for position in seen)


@pytest.mark.parametrize("game", CLEARED.values(), ids=CLEARED)
def test_the_closest_line_leaves_the_fewest_cards(game):
    gains = []
    for seed in range(40):
        position = clearing_endgames.endgame(game, seed)
        if fewest := fewest_left(game, position):
            moves, left, is_fewest = run_to_end(closest(game, position, 10**5))
            assert (left, is_fewest) == (fewest, True), position
            assert cards_left(game, game.replay(position, moves)[-1]) == left
            gains.append(cards_left(game, position) - left)
    assert sum(gain > 1 for gain in gains) >= 3


def test_a_closest_line_that_the_limit_cuts_short_says_so():
    game = GAMES["golf"]
    start = next(p for p in map(game.deal, range(1, 9)) if solve(game, p).verdict == "unwinnable")
    hurried = run_to_end(closest(game, start, 300))
    assert not hurried.is_fewest
    assert 0 < cards_left(game, game.replay(start, hurried.moves)[-1]) == hurried.cards_left < 35


@every_declared_game
def test_a_short_line_wins_within_the_limit_and_is_never_longer(game):
    start = next(p for p in map(game.deal, range(1, 20)) if solve(game, p, 3000).moves)
    first = solve(game, start, 3000)
    for limit in (first.positions, first.positions + 1500):
        short = solve(game, start, limit, short=True)
        assert game.is_won(game.replay(start, short.moves)[-1])
        assert len(short.moves) <= len(first.moves) and short.positions <= limit


@pytest.mark.parametrize("name", ["pyramid", "klondike-medium", "freecell", "yukon"])
def test_whole_deals_get_clearly_shorter(name):
    game = GAMES[name]
    starts = [p for p in map(game.deal, range(1, 5)) if solve(game, p, 3000).moves][:2]
    first, short = (
        sum(len(solve(game, p, 15_000, short=s).moves) for p in starts) for s in (False, True)
    )
    assert short < 0.95 * first


@pytest.mark.parametrize("name", ["golf", "tripeaks", "pyramid"])
def test_the_exact_searches_of_whole_deals_agree_with_that_of_any_game(name):
    game = CLEARED[name]
    exact = shortest_by_pairs if name == "pyramid" else shortest_by_next_ranks
    positions = [clearing_endgames.endgame(game, seed) for seed in range(40)]
    lengths = [shortest(game, position, 10**6) for position in positions]
    assert [exact(game, position) for position in positions] == lengths
    assert None in lengths and len(set(lengths)) > 4


def test_the_exact_search_of_any_game_agrees_with_one_that_goes_move_by_move():
    compared = 0
    for seed in range(120):
        game = mix(seed, 4)[0]
        start = endgame(game, seed, 5)
        seen, layer, made = {start}, {start}, 0
        while layer and len(seen) < 400 and not any(map(game.is_won, layer)):
            layer = {game.apply_unchecked(p, move) for p in layer for move in game.moves(p)} - seen
            seen, made = seen | layer, made + 1
        if any(map(game.is_won, layer)):
            assert shortest(game, start, 10**5) == made, (seed, start)
            compared += 1
    assert compared > 30


def test_short_lines_of_any_rules_are_within_a_tenth_of_the_shortest():
    cases = [(game, endgame(game, seed, 12)) for seed in range(90) for game in [mix(seed, 4)[0]]]
    cases += [
        (game, clearing_endgames.endgame(game, n))
        for game in list(CLEARED.values())[:3]
        for n in range(25)
    ]
    lengths = []
    for game, position in cases:
        solution = solve(game, position, 2000, short=True)
        if solution.verdict is Verdict.WINNABLE and (least := shortest(game, position, 300)):
            assert len(solution.moves) >= least
            lengths.append((len(solution.moves), least))
    assert len(lengths) > 40
    assert sum(short for short, _ in lengths) < 1.03 * sum(least for _, least in lengths)
    assert [pair for pair in lengths if pair[0] > 1.1 * pair[1] + 1] == []
