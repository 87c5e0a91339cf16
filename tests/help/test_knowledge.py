"""Hints that win and never loop, and the search for the move that lost."""

from math import ceil, log2
from random import Random

import pytest

from engine.positions import Table
from patience import GAMES
from patience.engines.solver import DEFAULT_LIMIT, Solution
from patience.engines.work import Verdict, run_to_end
from patience.help import knowledge as knowledge_module
from patience.help.knowledge import Judgement, Knowledge, Prospect, fresh_guess
from patience.play.origin import Origin
from patience.rules.notation import DRAW, RECYCLE, parse_moves
from record.tabs import CASTLE, EASY, Tab, listed, proof

LOSING_LINE = "t5-t3 t5-t7 t5-t3 t2-t3 t2-t1 t5-t2 t8-t5 t8-t2 t1-f"  # of Castle's deal 2
HINTED = [game for game in GAMES.values() if game.offers_hint]


def think(knowledge, position, limit=DEFAULT_LIMIT):
    if question := knowledge.question(position, limit):
        knowledge.learn(question, run_to_end(question.start()))


def follow_hints(knowledge, attempt):
    """To the win, with an answer always at hand and no position seen twice."""
    game, seen = attempt.game, set()
    while not attempt.is_won:
        assert game.identity(attempt.position) not in seen
        seen.add(game.identity(attempt.position))
        assert knowledge.question(attempt.position, DEFAULT_LIMIT) is None
        attempt.play(knowledge.next_move(attempt.position))


@pytest.mark.parametrize("game", HINTED, ids=lambda game: game.id)
@pytest.mark.parametrize("index", [0, 1, 2])
def test_doing_only_what_hint_says_wins_a_listed_deal(game, index):
    attempt, knowledge = Tab().open(listed(game, index)), Knowledge(game)
    think(knowledge, attempt.position)
    follow_hints(knowledge, attempt)


@pytest.mark.parametrize("game", [CASTLE, EASY, GAMES["freecell"]], ids=lambda game: game.id)
def test_hints_still_win_after_straying_has_mixed_many_lines(game):
    random, attempt, knowledge = Random(1), Tab().open(listed(game)), Knowledge(game)
    think(knowledge, attempt.position)
    strayed = 0
    for _ in range(12):
        attempt.play(random.choice(game.legal_moves(attempt.position)))
        strayed += knowledge.next_move(attempt.position) is None
        think(knowledge, attempt.position, 1500)
        if knowledge.next_move(attempt.position):
            attempt.play(knowledge.next_move(attempt.position))
        else:
            attempt.undo()
    assert strayed > 2
    follow_hints(knowledge, attempt)


def test_lines_that_cross_in_opposite_directions_make_no_loop():
    table = Table("freecell", "KS", home="KC KD KH QS")
    game, knowledge = table.game, Knowledge(table.game)
    here, there = table.position, table.play("t1-t2").position
    knowledge.learn_line(here, parse_moves("t1-t2 t2-f"))
    knowledge.learn_line(there, parse_moves("t2-t1 t1-t3 t3-f"))
    for start in (here, there):
        line = [move for move, _ in zip(knowledge.line(start), range(5), strict=False)]
        assert game.is_won(game.replay(start, line)[-1])


def test_old_lines_are_forgotten_but_not_their_verdicts(monkeypatch):
    monkeypatch.setattr(knowledge_module, "_MOST_STEPS", 10)
    knowledge, origins = Knowledge(CASTLE), [listed(CASTLE, index) for index in (1, 2)]
    for origin in origins:
        found = Solution(Verdict.WINNABLE, 1, tuple(proof(CASTLE, origin.deal)))
        knowledge.learn_solution(origin.start(), found, 1)
    assert [bool(knowledge.next_move(origin.start())) for origin in origins] == [False, True]
    assert knowledge.verdict(origins[0].start()) is Verdict.WINNABLE


def test_a_late_answer_is_never_a_hint_for_another_position():
    knowledge, earlier, now = Knowledge(EASY), EASY.deal(1), EASY.deal(2)
    knowledge.learn_solution(earlier, Solution(Verdict.UNKNOWN, 9, guess=DRAW), 9)
    assert (knowledge.guess(earlier), knowledge.next_move(earlier)) == (DRAW, None)
    assert (knowledge.guess(now), knowledge.verdict(now)) == (None, Verdict.UNKNOWN)
    assert knowledge.question(earlier, 9) is None
    assert knowledge.question(earlier, 10)[1:] == (EASY, earlier, (10,))


def test_a_guess_does_not_go_round_the_stock_for_nothing():
    attempt = Tab().open(Origin(EASY, 1))
    assert fresh_guess(attempt, DRAW) == DRAW
    attempt.play(*[DRAW] * 24)
    assert fresh_guess(attempt, RECYCLE) in EASY.legal_moves(attempt.position)[:-1]
    attempt.positions = [Table("klondike-easy", "<2C> 9S", stock="5H").position]
    attempt.cursor = 0
    attempt.play(DRAW)
    assert fresh_guess(attempt, RECYCLE) is None


def judged(length, lost_from, undecided=()):
    """Answers the coach's questions about a history, and counts them."""
    positions = [CASTLE.deal(number + 1) for number in range(length)]
    knowledge, asked = Knowledge(CASTLE), 0
    while question := (judgement := Judgement(knowledge, positions)).next_question():
        asked, index = asked + 1, positions.index(question.position)
        assert asked <= length
        if index in undecided:
            knowledge.learn(question, Solution(Verdict.UNKNOWN, 1))
        else:
            verdict = Verdict.UNWINNABLE if index >= lost_from else Verdict.WINNABLE
            knowledge.learn_verdict(question.position, verdict)
    return judgement, asked


@pytest.mark.parametrize("length", [1, 2, 3, 10, 65])
def test_bisection_finds_the_losing_move_wherever_it_is(length):
    for lost_from in range(length + 1):
        judgement, asked = judged(length, lost_from)
        status = {0: Prospect.NEVER, length: Prospect.WINNABLE}.get(lost_from, Prospect.NO_LONGER)
        assert (judgement.prospect, judgement.last_winnable) == (status, lost_from - 1)
        assert judgement.losing_move == (lost_from if status is Prospect.NO_LONGER else None)
        assert asked <= 2 + ceil(log2(length))


def test_undecided_positions_never_lead_to_a_wrong_verdict():
    random = Random(0)
    for _ in range(150):
        lost_from = random.randint(0, 30)
        undecided = set(random.sample(range(30), random.randint(1, 30)))
        judgement, asked = judged(30, lost_from, undecided)
        assert judgement.last_winnable < lost_from <= judgement.first_lost
        assert judgement.losing_move in (None, lost_from)
        assert asked <= 28  # a quick search and a long one for each step of two bisections


def test_undecided_is_called_undecided():
    assert judged(10, 5, range(10))[0].prospect is Prospect.UNDECIDED
    assert judged(10, 5, range(9))[0].prospect is Prospect.LOST
    judgement, _ = judged(20, 10, range(8, 12))
    assert (judgement.last_winnable, judgement.first_lost, judgement.losing_move) == (7, 12, None)
