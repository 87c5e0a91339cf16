"""Telling mistakes from bad luck."""

import pytest
from advising import advise, appraise, seen_in

from patience import GAMES, IllegalMoveError, parse_move, parse_moves
from patience.engines.advice import Aim, Appraisal, Estimate, Grade
from patience.engines.adviser import chance_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.rules.cards import UNKNOWN
from patience.rules.safety import safe_moves
from patience.screening.fair_play import play_fairly

EASY = GAMES["klondike-easy"]
DEAL_65 = parse_moves(
    "t7-t1,t5-t3,t5-t4,draw,draw,draw,draw,draw,w-f,draw,draw,w-f,draw,w-t7,draw,w-f,draw,draw,w-f,"
    "draw,w-f,draw,draw,w-t4,draw,draw,w-t4,draw,w-t3,t7-t3x2,t4-t7x4"
)


def seen_after(game, deal, moves):
    return as_seen(game, game.replay(game.deal(deal), moves))


def test_moving_the_nine_that_hides_more_is_no_mistake():
    appraisal = appraise(EASY, seen_after(EASY, 65, DEAL_65[:-1]))
    assert appraisal.of(DEAL_65[-1]).grade is Grade.SOUND


def test_grades_allow_for_noise_and_for_a_small_chance():
    def grade(chance, gap):
        return Estimate((), chance, gap, noise=0.02).grade

    assert [grade(0.5, gap) for gap in (0.02, 0.05, 0.11)] == list(Grade)
    assert grade(0.0, 0.06) is Grade.MISTAKE


def test_a_move_is_hard_to_find_when_the_others_are_mistakes():
    one, two, three = parse_moves("t1-t2,t1-t3,draw")
    good, bad = Estimate((one,), 0.9, 0, 0.02), Estimate((two,), 0.1, 0.8, 0.02)
    assert Appraisal((good, bad, bad._replace(moves=(three,)))).is_hard_to_find(one)
    assert not Appraisal((good, bad, good._replace(moves=(three,)))).is_hard_to_find(one)
    assert not Appraisal((good, bad)).is_hard_to_find(one)


def test_the_quick_chance_is_near_the_careful_one():
    seen = seen_after(EASY, 65, DEAL_65[:-1])
    careful = appraise(EASY, seen).best.chance
    assert run_to_end(chance_steps(EASY, seen)) == pytest.approx(careful, abs=0.1)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError):
        appraise(EASY, seen_after(EASY, 1, []), [parse_move("recycle")])


# Both black sevens and the other red nine lie under the 8 of spades, which needs the 9 of hearts.
ONE_NINE_FOR_TWO_EIGHTS = """
Talon: 9C TC JC QC KC 9S JS KS TD JD QD KD TH QH
Waste: 8C
Pass: 2
Foundations: C-6 D-8 H-8 S-6
: <7S> <7C> <9D> 8S
: KH QS JH TS 9H
:
:
:
:
:
"""


@pytest.mark.parametrize("game", [EASY, GAMES["klondike-medium"]], ids=lambda game: game.id)
def test_giving_away_the_only_parent_is_a_mistake(game):
    appraisal = appraise(game, seen_in(game, ONE_NINE_FOR_TWO_EIGHTS))
    blunder, right = appraisal.of(parse_move("w-t2")), appraisal.of(parse_move("t1-t2"))
    assert (blunder.grade, blunder.chance) == (Grade.MISTAKE, 0)
    assert right.grade is Grade.SOUND
    assert right.chance > 0.7


def test_spending_two_passes_on_nothing_is_a_mistake():
    hard = GAMES["klondike-hard"]
    one_pass = parse_moves("draw," * 8 + "recycle")
    seen = seen_after(hard, 6, one_pass)
    wasted = (*one_pass, *one_pass[:-2])
    appraisal = appraise(hard, seen, [advise(hard, seen).moves, wasted])
    assert [estimate.grade for estimate in appraisal.estimates] == [Grade.SOUND, Grade.MISTAKE]


def test_drawing_over_a_table_full_of_moves_is_not_sound():
    spider = GAMES["spider-2"]
    appraisal = appraise(spider, seen_after(spider, 1, []))
    assert appraisal.of(parse_move("draw")).grade is not Grade.SOUND


@pytest.mark.parametrize("deal", range(3, 8))
def test_the_chart_does_not_dip_on_the_way_to_a_distant_exit(deal):
    game = GAMES["klondike-medium"]
    positions = [game.deal(deal)]
    for advice in play_fairly(game, positions[0]):
        seen = as_seen(game, positions)
        if advice.aim is Aim.TURN_UP and len(advice.moves) > 8:
            assert run_to_end(chance_steps(game, seen)) == pytest.approx(advice.chance, abs=0.1)
        positions += game.replay(positions[-1], advice.moves)[1:]


def test_a_safe_move_is_given_the_charts_chance_once_the_stock_is_known():
    game, compared = GAMES["klondike-medium"], 0
    for deal in range(1, 13):
        positions = [game.deal(deal)]
        for advice in play_fairly(game, positions[0]):
            seen = as_seen(game, positions)
            positions += game.replay(positions[-1], advice.moves)[1:]
            is_known = UNKNOWN not in (*seen.stock, *seen.waste)
            if is_known and advice.aim is Aim.HOME and safe_moves(game, seen):
                compared += 1
                assert advice.chance == run_to_end(chance_steps(game, as_seen(game, positions)))
    assert compared > 10
