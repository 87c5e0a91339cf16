"""The Klondike search on whole deals: verdicts, limits, lines and guesses."""

from functools import cache
from itertools import groupby
from pathlib import Path

import pytest
from klondike_endgames import LEVELS

from patience.engines.solver import Search, solve
from patience.engines.work import Verdict
from patience.games import GAMES
from patience.rules.layout.text import parse_layout
from patience.rules.notation import FOUNDATIONS, HOME, RECYCLE, STOCK

DATA = Path(__file__).parents[1] / "data"
SAMPLE = range(10, 501, 10)
LIMIT = 6000

each_level = pytest.mark.parametrize("level", LEVELS)


@cache
def solutions(level):
    game = GAMES[level]
    return {deal: solve(game, game.deal(deal), LIMIT) for deal in SAMPLE}


def lines(level):
    game = GAMES[level]
    return [(game.deal(deal), one.moves) for deal, one in solutions(level).items() if one.moves]


@each_level
def test_verdicts_match_the_reference(level):
    rows = (row.split("\t") for row in (DATA / f"{level}.tsv").read_text().splitlines()[1:])
    reference = {int(row[0]): row[1] for row in rows}
    decided = {
        deal: solution.verdict.value
        for deal, solution in solutions(level).items()
        if solution.verdict is not Verdict.UNKNOWN
    }
    assert len(decided) >= 0.7 * len(SAMPLE)
    assert set(decided.values()) == {"winnable", "unwinnable"}
    for deal, verdict in decided.items():
        assert reference[deal] in (verdict, "unknown"), deal


@pytest.mark.parametrize("level", LEVELS[:2])
def test_a_card_is_taken_back_when_nothing_else_wins(level):
    game = GAMES[level]
    solution = solve(game, parse_layout(game, (DATA / "take-back-to-same-column.txt").read_text()))
    assert solution.verdict is Verdict.WINNABLE
    assert any(move.source in FOUNDATIONS for move in solution.moves)


@pytest.mark.parametrize(("level", "longest"), list(zip(LEVELS, (145, 130, 115), strict=True)))
def test_the_median_line_is_short(level, longest):
    lengths = sorted(len(moves) for _, moves in lines(level))
    assert lengths[len(lengths) // 2] <= longest


@each_level
def test_no_line_turns_the_stock_for_nothing(level):
    for _, moves in lines(level):
        for is_stock, run in groupby(moves, lambda move: STOCK in (move.source, move.target)):
            assert not is_stock or list(run).count(RECYCLE) <= 1


@each_level
def test_a_hop_always_lets_a_card_go_home(level):
    game, hops = GAMES[level], 0
    for start, moves in lines(level):
        for position, move, then in zip(game.replay(start, moves), moves, moves[1:], strict=False):
            left = len(position.cards_at(move.source)) - move.size
            if move.source[0] == move.target[0] == "t" and left > position.hidden_at(move.source):
                assert (then.source, then.target) == (move.source, HOME)
                hops += 1
    assert hops


@each_level
def test_every_point_of_a_line_is_still_winnable(level):
    game = GAMES[level]
    for start, moves in lines(level)[:6]:
        for position in game.replay(start, moves)[20::13]:
            assert solve(game, position).verdict is Verdict.WINNABLE


@each_level
def test_a_win_is_the_same_at_any_limit_that_reaches_it(level):
    game = GAMES[level]
    wins = [(deal, one) for deal, one in solutions(level).items() if one.moves]
    for deal, solution in wins[:6]:
        assert solve(game, game.deal(deal), solution.positions) == solution
        cut_short = solve(game, game.deal(deal), solution.positions - 1)
        assert (cut_short.verdict, cut_short.positions) == (Verdict.UNKNOWN, solution.positions - 1)


@each_level
@pytest.mark.parametrize("limit", [1, 2, 20])
def test_a_guess_is_legal_and_no_step_back(level, limit):
    game = GAMES[level]
    for deal in range(601, 621):
        start = game.deal(deal)
        solution = solve(game, start, limit)
        assert solution.positions <= limit
        if solution.verdict is Verdict.UNKNOWN:
            assert solution.guess in game.legal_moves(start)
            assert solution.guess.source not in FOUNDATIONS


@each_level
def test_the_search_pauses_often(level):
    game = GAMES[level]
    deal = max(SAMPLE, key=lambda deal: solutions(level)[deal].positions)
    search, before = Search(game, game.deal(deal), LIMIT), 0
    while search.step() is None:
        assert search.positions - before <= 400
        before = search.positions
    assert before > 1000


@pytest.mark.parametrize(("number", "verdict"), [(2, Verdict.WINNABLE), (3, Verdict.UNWINNABLE)])
def test_the_last_pass_is_really_the_last(number, verdict):
    # The 5 of spades on top of the waste has no parent, and only a recycle brings up the 3.
    game = GAMES["klondike-hard"]
    layout = f"""
        Foundations: C-K D-K H-K S-2
        Waste: 6S 4S 3S 5S
        Pass: {number}
        7S
        8S
        9S
        TS
        JS
        QS
        KS
    """
    assert solve(game, parse_layout(game, layout)).verdict is verdict
