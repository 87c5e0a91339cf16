"""Proves every shipped lesson and puzzle again, and checks the finder."""

import tomllib
from itertools import islice

import pytest

from dealer.seats import syllabus
from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.seen import as_seen
from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.games import GAMES
from patience.help.lessons.syllabus import GRADES, LESSON, LESSONS, PUZZLE
from patience.rules.notation import STOCK_MOVES
from patience.screening.exercises.choices import can_be_taken_back, choices
from patience.screening.exercises.finder import PATTERNS, Finder
from patience.screening.proofs import read_proofs
from patience.site.sources import source_root

CASTLE = GAMES["castle"]
PUZZLES = syllabus().entries(CASTLE, PUZZLE)
EVERY_LESSON = [entry for game in syllabus().games() for entry in syllabus().entries(game, LESSON)]
every_lesson = pytest.mark.parametrize("entry", EVERY_LESSON, ids=lambda entry: entry.exercise.key)


def winning_moves(game, position):
    """Every legal move is decided, one way or the other."""
    verdicts = {
        move: solve(game, game.apply(position, move)).verdict for move in game.legal_moves(position)
    }
    assert Verdict.UNKNOWN not in verdicts.values()
    return [move for move, verdict in verdicts.items() if verdict is Verdict.WINNABLE]


def test_in_every_puzzle_just_one_move_of_several_keeps_the_win():
    assert len({entry.exercise.deal for entry in PUZZLES}) == len(PUZZLES) >= 200
    for entry in PUZZLES:
        position = entry.origin().start()
        assert len(choices(CASTLE, position)) >= 3, entry.name
        assert winning_moves(CASTLE, position) == list(entry.exercise.answer), entry.name


def test_puzzles_run_from_easy_to_hard():
    efforts = [entry.exercise.effort for entry in PUZZLES]
    assert efforts == sorted(efforts)
    assert efforts[-1] > 3 * efforts[0]
    assert tuple(dict.fromkeys(entry.grade for entry in PUZZLES)) == GRADES


def test_no_exercise_is_from_a_deal_that_players_are_dealt():
    entries = [*PUZZLES, *EVERY_LESSON]
    for game in {entry.exercise.game for entry in entries}:
        screened = read_proofs(source_root() / "data", game.id).screened
        assert min(entry.exercise.deal for entry in entries) > screened


@pytest.mark.parametrize("family", LESSONS)
def test_each_piece_of_a_guides_advice_has_a_lesson(family):
    guide = tomllib.loads((source_root() / "guides" / f"{family}.toml").read_text("utf-8"))
    game = next(game for game in GAMES.values() if game.family == family)
    shipped = [entry.name for entry in syllabus().entries(game, LESSON)]
    assert [topic["lesson"] for topic in guide["strategy"]] == shipped


@every_lesson
def test_a_lesson_shows_its_pattern_and_keeps_the_win(entry):
    exercise, start = entry.exercise, entry.origin().start()
    game, seen = exercise.game, as_seen(exercise.game, [start])
    sightings = list(PATTERNS[game.id][entry.name](game, seen))
    assert sightings == [(exercise.answer, exercise.traps, exercise.cards, exercise.detour)]
    assert solve(game, game.replay(start, exercise.answer)[-1]).verdict is Verdict.WINNABLE


@every_lesson
def test_a_lessons_move_is_the_only_win_or_is_favoured_without_peeking(entry):
    exercise, start = entry.exercise, entry.origin().start()
    game, first = exercise.game, exercise.answer[0]
    if exercise.is_only_win:
        assert winning_moves(game, start) == [first]
        return
    appraisal = run_to_end(appraise_steps(game, as_seen(game, [start])))
    assert appraisal.of(first).grade is Grade.SOUND
    for trap in set(exercise.traps) - set(STOCK_MOVES):
        assert appraisal.of(trap).grade is not Grade.SOUND


def test_moves_to_two_empty_columns_are_one_choice_and_a_move_back_is_seen():
    start = CASTLE.deal(1)
    position = start._replace(columns=(*start.columns[:6], (), ()))
    to_spaces = [move for move in choices(CASTLE, position) if move.target in ("t7", "t8")]
    assert [move.source for move in to_spaces] == list(CASTLE.columns[:6])
    parked = CASTLE.apply(position, "t1-t7")
    assert not can_be_taken_back(CASTLE, position, parked)
    assert can_be_taken_back(CASTLE, parked, CASTLE.apply(parked, "t7-t8"))


def test_the_finder_resumes_where_it_stopped(tmp_path):
    whole = list(Finder(tmp_path / "whole.json").find_puzzles(CASTLE, 2))
    first = list(islice(Finder(tmp_path / "parts.json").find_puzzles(CASTLE, 2), 1))
    assert first + list(Finder(tmp_path / "parts.json").find_puzzles(CASTLE, 2)) == whole
    assert (tmp_path / "parts.json").read_bytes() == (tmp_path / "whole.json").read_bytes()
