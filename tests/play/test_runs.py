from patience import GAMES, parse_moves
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.play.origin import Origin
from patience.play.scoring import run_lengths


def test_a_draw_ends_a_run():
    assert run_lengths(parse_moves("t1-w t2-w draw draw t1-w")) == [1, 2, 0, 0, 1]


def test_each_card_of_a_run_scores_one_more_than_the_last_and_undo_takes_it_back():
    attempt = Attempt(Origin(GAMES["golf"], 2), "test", Clock(lambda: 0), ())
    attempt.play(*parse_moves("t3-w draw t2-w draw t6-w t4-w t4-w"))
    assert [attempt.score(scoring) for scoring in ("standard", "vegas", "none")] == [8, 8, None]
    attempt.undo()
    assert attempt.score("standard") == 5
