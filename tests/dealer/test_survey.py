"""How long the solver is given for each shuffle of a game that has no list of deals."""

import pytest

from patience import Verdict
from patience.engines.solver import DEFAULT_LIMIT
from patience.play.survey import Survey


def limits_until_hopeless(survey, is_awaited):
    limits = []
    while not survey.is_hopeless:
        limits.append(survey.limit(is_awaited))
        survey.learn(len(limits), Verdict.UNKNOWN, limits[-1])
    return limits


@pytest.mark.parametrize("is_awaited", [True, False])
def test_rules_under_which_no_win_is_quick_get_long_searches_before_they_are_given_up(is_awaited):
    survey = Survey()
    limits = limits_until_hopeless(survey, is_awaited)
    assert limits == sorted(limits) and limits.count(50_000) >= 3
    survey.try_again()
    assert max(limits_until_hopeless(survey, is_awaited)) == DEFAULT_LIMIT  # so Hint wins it too


def test_shuffles_that_are_lost_at_once_do_not_use_up_the_short_searches():
    survey = Survey()
    first = survey.limit(is_awaited=True)
    for deal in range(100):
        survey.learn(deal, Verdict.UNWINNABLE, 1)
    assert (survey.limit(is_awaited=True), survey.is_hopeless) == (first, False)


def test_a_win_brings_back_the_short_searches():
    survey = Survey()
    first = limits_until_hopeless(survey, is_awaited=True)[0]
    survey.learn(99, Verdict.WINNABLE, 40_000)
    assert (survey.limit(is_awaited=True), survey.is_hopeless) == (first, False)
