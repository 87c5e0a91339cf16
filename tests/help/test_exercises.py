"""Proves every shipped lesson and puzzle again, and checks the finder."""

import json
import tomllib
from itertools import islice

import pytest

from dealer.seats import syllabus
from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.seen import as_seen, worlds
from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.games import GAMES
from patience.help.lessons.aims import Aim, hindrance
from patience.help.lessons.answers import wrong_first_moves
from patience.help.lessons.exercise import Exercise
from patience.help.lessons.syllabus import GRADES, LESSON, PUZZLE, Syllabus
from patience.help.principles import PRINCIPLES, principles_of
from patience.rules.cards import UNKNOWN
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES
from patience.screening.exercises.choices import can_be_taken_back, choices
from patience.screening.exercises.finder import PATTERNS, Finder
from patience.screening.exercises.principled import broken_by_each, keeping_all, real_choices
from patience.screening.proofs import read_proofs
from patience.site.sources import source_root

CASTLE = GAMES["castle"]
LISTS = json.loads((source_root() / "data" / "exercises.json").read_bytes())["games"]
WITH_PUZZLES = {"castle": 200, "klondike-easy": 50, "freecell": 50, "spider-1": 50}
PUZZLES = {name: syllabus().entries(GAMES[name], PUZZLE) for name in WITH_PUZZLES}
EVERY_PUZZLE = [entry.exercise for entries in PUZZLES.values() for entry in entries]
LESSONS = [Exercise.of(GAMES[name], it) for name in LISTS for it in LISTS[name]["lessons"]]
SCRIPTED = [lesson for lesson in LESSONS if lesson.is_scripted]
scripted = pytest.mark.parametrize("exercise", SCRIPTED, ids=lambda it: f"{it.game.id}-{it.lesson}")
TAUGHT = ["klondike", "freecell", "spider", "castle", "pyramid", "tripeaks", "golf", "yukon"]


def winning_moves(game, position):
    """Every legal move is decided, one way or the other."""
    verdicts = {
        move: solve(game, game.apply(position, move)).verdict for move in game.legal_moves(position)
    }
    assert Verdict.UNKNOWN not in verdicts.values()
    return [move for move, verdict in verdicts.items() if verdict is Verdict.WINNABLE]


def keeps_the_win(exercise, line):
    game = exercise.game
    return solve(game, game.replay(exercise.start(), line)[-1]).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_puzzles_are_many_and_run_from_easy_to_hard(name):
    entries = PUZZLES[name]
    assert len({entry.exercise.key for entry in entries}) == len(entries) >= WITH_PUZZLES[name]
    efforts = [entry.exercise.effort for entry in entries]
    assert efforts == sorted(efforts)
    assert efforts[-1] > (3 if name == "castle" else 1.5) * efforts[0]
    assert tuple(dict.fromkeys(entry.grade for entry in entries)) == GRADES


def test_in_a_puzzle_without_an_aim_just_one_move_of_several_keeps_the_win():
    for puzzle in (puzzle for puzzle in EVERY_PUZZLE if not puzzle.aim):
        game, start = puzzle.game, puzzle.start()
        assert puzzle.is_only_win
        assert len(choices(game, start)) >= 3, puzzle.deal
        reached = {likeness(game, game.apply(start, move)) for move in winning_moves(game, start)}
        assert reached == {likeness(game, game.replay(start, puzzle.answer)[-1])}, puzzle.deal


def ways_to_the_aim(puzzle, start):
    """For each move, the positions that some line of the answer's length passes on its way."""
    game, aim = puzzle.game, Aim(puzzle.aim)
    layers, leads_to = [{likeness(game, start): start}], {}
    for _ in puzzle.answer:
        assert not any(aim.is_reached(start, at) for at in layers[-1].values())
        layers.append({})
        for key, at in layers[-2].items():
            if key not in leads_to:  # or it was reached sooner, and leads to the aim no sooner
                moves = (move for move in game.moves(at) if move not in STOCK_MOVES)
                afters = (game.apply_unchecked(at, move) for move in moves)
                leads_to[key] = {likeness(game, after): after for after in afters}
                layers[-1] |= leads_to[key]
    ways = [{key for key, at in layers[-1].items() if aim.is_reached(start, at)}]
    for layer in layers[-2:0:-1]:
        ways.insert(0, {key for key in layer if ways[0] & leads_to[key].keys()})
    return ways


@pytest.mark.parametrize("name", ["klondike-easy", "freecell", "spider-1"])
def test_a_puzzles_answers_are_all_the_ways_to_its_aim(name):
    for puzzle in (entry.exercise for entry in PUZZLES[name] if entry.exercise.aim):
        game, start = puzzle.game, puzzle.start()
        passed = zip(*(game.replay(start, line)[1:] for line in puzzle.answers), strict=True)
        listed = [{likeness(game, position) for position in step} for step in passed]
        assert ways_to_the_aim(puzzle, start) == listed, puzzle.deal
        assert len(wrong_first_moves(puzzle, start)) >= 2
        assert keeps_the_win(puzzle, puzzle.answer)


def test_a_puzzles_answers_work_whatever_the_unseen_cards_are():
    for puzzle in (puzzle for puzzle in EVERY_PUZZLE if puzzle.aim):
        game, start = puzzle.game, puzzle.start()
        waste = (UNKNOWN,) * len(start.waste[:-1]) + start.waste[-1:]
        seen = as_seen(game, [start])._replace(waste=waste, stock=(UNKNOWN,) * len(start.stock))
        for world in islice(worlds(game, seen), 3):
            for line in puzzle.answers:
                assert Aim(puzzle.aim).is_reached(world, game.replay(world, line)[-1])


def test_what_is_said_against_a_puzzles_wrong_moves_is_true():
    said = set()
    for puzzle in (puzzle for puzzle in EVERY_PUZZLE if puzzle.aim):
        game, start = puzzle.game, puzzle.start()
        steps = list(zip(game.replay(start, puzzle.answer), puzzle.answer, strict=False))
        targets = [(at.cards_at(step.source)[-step.size], step.target) for at, step in steps]
        for move in wrong_first_moves(puzzle, start):
            words = hindrance(puzzle, start, move, puzzle.answer).words
            after = game.apply(start, move)
            card, verb = words.values.get("card"), words.text.split()[1]
            said.add(verb)
            if verb == "card":
                moved = start.cards_at(move.source)[-move.size]
                assert moved in dict(targets) or move.source in {s.source for _, s in steps}
            elif verb != "spends":
                assert card in dict(targets)
            if verb == "takes":
                assert (card, move.target) in targets
            if verb == "covers":
                piles = game.foundations if move.target == "f" else [move.target]
                reaches_it = (card, move.target) in targets
                assert reaches_it or any(card in after.cards_at(pile)[:-1] for pile in piles)
    assert said == {"card", "spends", "takes", "covers", "stops"}


def test_no_exercise_is_from_a_deal_that_players_are_dealt():
    exercises = [*EVERY_PUZZLE, *LESSONS]
    for game in {exercise.game for exercise in exercises}:
        screened = read_proofs(source_root() / "data", game.id).screened
        assert min(exercise.deal for exercise in exercises) > screened


def test_released_exercises_keep_their_names():
    def names(game):
        return {entry.name for entry in syllabus().entries(GAMES[game], LESSON)}

    assert names("castle") == {"twos", "low-cards", "space", "buries", "together"}
    assert names("klondike-easy") > {"turn-up", "no-rush", "king", "next-pass", "branch"}
    assert len(PUZZLES["castle"]) == 210


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_principle_has_a_lesson_that_its_own_address_opens(game):
    for principle in principles_of(game):
        entry = syllabus().find(game, LESSON, principle.id)
        assert syllabus().find(entry.exercise.game, LESSON, principle.id) == entry


@pytest.mark.parametrize("name", LISTS)
def test_a_site_with_one_game_has_all_its_lessons(name):
    game, alone = GAMES[name], Syllabus(json.dumps({"games": {name: LISTS[name]}}))
    assert all(alone.lesson(game, principle.id) for principle in principles_of(game))


@pytest.mark.parametrize("family", TAUGHT)
def test_a_guides_advice_is_its_principles(family):
    guide = tomllib.loads((source_root() / "guides" / f"{family}.toml").read_text("utf-8"))
    levels = [game for game in GAMES.values() if game.family == family]
    principles = {principle.id for game in levels for principle in principles_of(game)}
    assert {topic["lesson"] for topic in guide["strategy"]} - {"branch"} == principles


def test_a_principles_lesson_accepts_the_moves_that_keep_every_principle():
    assert {lesson.lesson for lesson in LESSONS} > set(PRINCIPLES)
    for lesson in (lesson for lesson in LESSONS if not lesson.is_scripted):
        game, start = lesson.game, lesson.start()
        breaks = broken_by_each(game, start, real_choices(game, start))
        assert [(move,) for move in keeping_all(breaks)] == list(lesson.answers), lesson.key
        assert [lesson.lesson] in [names[:1] for names in breaks.values()]
        assert all(keeps_the_win(lesson, line) for line in lesson.answers)


@scripted
def test_a_lesson_shows_its_pattern_and_keeps_the_win(exercise):
    game, seen = exercise.game, as_seen(exercise.game, [exercise.start()])
    sightings = list(PATTERNS[game.id][exercise.lesson](game, seen))
    assert sightings == [(exercise.answer, exercise.traps, exercise.cards, exercise.detour)]
    assert keeps_the_win(exercise, exercise.answer)


@scripted
def test_a_lessons_move_is_the_only_win_or_is_favoured_without_peeking(exercise):
    game, start, first = exercise.game, exercise.start(), exercise.answer[0]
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
