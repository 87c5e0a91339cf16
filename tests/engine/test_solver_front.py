"""What `solve` and `Search` promise for every game, whatever its search model does."""

import sys
from types import SimpleNamespace

import pytest

from engine.positions import every_game, scattered
from patience import GAMES, IllegalMoveError, PatienceError, Search, Verdict, parse_moves, solve
from patience.engines.families import Family

KLONDIKE = GAMES["klondike-easy"]


@pytest.fixture
def model_answers(monkeypatch):
    """Replaces Klondike's search with one that takes three slices to give a set answer."""

    def install(verdict, moves):
        def search(game, position, budget):
            for _ in range(3):
                budget.used += 10
                yield
            return verdict, list(moves)

        monkeypatch.setitem(
            sys.modules, Family.KLONDIKE.module("search"), SimpleNamespace(search=search)
        )

    return install


def endgame():
    """Only the king of spades is out, in the stock."""
    king = KLONDIKE.deck[-1]
    empty = {"columns": ((),) * 7, "hidden": (0,) * 7}
    return KLONDIKE.deal(1)._replace(**empty, foundations=(13, 13, 13, 12), stock=(king,))


def test_a_search_runs_in_slices_and_keeps_its_answer(model_answers):
    model_answers(Verdict.UNWINNABLE, [])
    search = Search(KLONDIKE, endgame())
    assert search.positions == 0
    assert [(search.step(), search.positions) for _ in range(3)] == [
        (None, n) for n in (10, 20, 30)
    ]
    assert search.step() == search.step() == (Verdict.UNWINNABLE, 30, (), None)


@pytest.mark.parametrize(("line", "error"), [("w-f", IllegalMoveError), ("draw", AssertionError)])
def test_a_line_that_does_not_replay_to_a_win_is_never_passed_on(model_answers, line, error):
    model_answers(Verdict.WINNABLE, parse_moves(line))
    with pytest.raises(error):
        solve(KLONDIKE, endgame())


def test_loops_are_cut_from_a_line(model_answers):
    model_answers(Verdict.WINNABLE, parse_moves("draw recycle draw w-t1 t1-t2 t2-t1 t1-f"))
    assert list(solve(KLONDIKE, endgame()).moves) == parse_moves("draw w-t1 t1-f")


def test_an_undecided_search_has_a_guess_and_no_line(model_answers):
    start = parse_moves("draw w-t1")
    model_answers(Verdict.UNKNOWN, start)
    assert solve(KLONDIKE, endgame()) == (Verdict.UNKNOWN, 30, (), start[0])


def test_a_won_position_needs_no_search():
    won = KLONDIKE.replay(endgame(), parse_moves("draw w-f"))[-1]
    assert solve(KLONDIKE, won, limit=1) == (Verdict.WINNABLE, 0, (), None)


@pytest.mark.parametrize("limit", [0, -1])
def test_the_limit_must_be_positive(limit):
    with pytest.raises(PatienceError, match="at least 1"):
        solve(KLONDIKE, endgame(), limit)


@every_game
@pytest.mark.parametrize("limit", [1, 2, 17, 300])
def test_the_limit_is_never_exceeded(game, limit):
    start = game.deal(2)
    solution = solve(game, start, limit)
    assert solution.positions <= limit
    assert solution.verdict is not Verdict.UNKNOWN or solution.guess in game.legal_moves(start)


@every_game
def test_searches_that_take_turns_answer_as_they_do_alone(game):
    starts = [game.deal(2), game.deal(4)]
    searches = [Search(game, start, 1500) for start in starts]
    while not all(answers := [search.step() for search in searches]):
        assert all(search.positions <= 1500 for search in searches)
    assert answers == [solve(game, start, 1500) for start in starts]


@every_game
def test_positions_that_no_deal_leads_to_are_solved_and_a_higher_limit_changes_nothing(game):
    won = 0
    for start in (scattered(game, seed) for seed in range(12)):
        solution = solve(game, start, 1000)
        if solution.verdict is not Verdict.UNKNOWN:
            assert solve(game, start, 5000) == solution
        if solution.verdict is Verdict.WINNABLE:
            won += 1
            positions = game.replay(start, solution.moves)
            assert game.is_won(positions[-1])
            assert len(set(map(game.identity, positions))) == len(positions)
    assert won
