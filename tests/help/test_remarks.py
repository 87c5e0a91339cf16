"""Every sentence of a lesson, a puzzle or a drill, put to the independent checker."""

import pytest

from dealer.seats import Seat, syllabus
from dealer.studying import after_playing, studied
from help.exercise_checker import ExerciseChecker
from patience import GAMES
from patience.help.lessons.aims import Aim, Within
from patience.help.lessons.remarks import Point, Remark, Scripted
from patience.help.lessons.syllabus import LESSON, PUZZLE
from patience.help.progress.drills import due_drills
from patience.rules.likeness import likeness

LESSONS = list(
    dict.fromkeys(it for game in GAMES.values() for it in syllabus().entries(game, LESSON))
)


def check(seat, exercise, back=0):
    """The message on show, which is about the position so many moves ago. Returns its kinds."""
    game, moves = seat.scene.game, (*exercise.moves, *seat.attempt.played)
    positions = game.replay(game.deal(exercise.deal), moves)
    terms = len(exercise.moves), exercise.aim, len(exercise.answer)
    ExerciseChecker(game, positions, moves, *terms).message(seat.scene.message, -1 - back)
    return {getattr(claim, "kind", None) for claim in seat.scene.message.claims}


def choices(game, position):
    afters = {likeness(game, game.apply(position, m)): m for m in game.legal_moves(position)}
    return list(afters.values())


def check_every_try(entry):
    """At each step of the answer, every legal move is tried and taken back."""
    exercise, seat, kinds = entry.exercise, Seat(), set()
    seat.dealer.open_origin(entry.origin())
    for _ in exercise.detour:
        check(seat, exercise)
        seat.press("undo")
    for answer in exercise.answer:
        kinds |= check(seat, exercise)
        for move in choices(exercise.game, seat.scene.position):
            seat.play([move]).think()
            if "Try again" in seat.choices:
                kinds |= check(seat, exercise, back=1)
            elif seat.scene.takes_input:
                check(seat, exercise)
            seat.press("undo")
        check(seat.press("hint"), exercise)
        seat.play([answer])
    # The praise is about the first position, from which it supposes another move.
    game, message = exercise.game, seat.think().scene.message
    supposed = [it.moves[0] for it in message.claims if getattr(it, "kind", 0) is Point.SUPPOSE]
    moves, at = (*exercise.moves, *supposed), len(exercise.moves)
    positions = game.replay(game.deal(exercise.deal), moves)
    checker = ExerciseChecker(game, positions, moves, at, exercise.aim, len(exercise.answer))
    checker.message(message, at)
    if supposed:
        check(seat.choose("Other moves").think(), exercise, back=1)
    return kinds


@pytest.mark.parametrize("entry", LESSONS, ids=lambda it: f"{it.exercise.game.id}-{it.name}")
def test_all_that_a_lesson_says_is_true(entry):
    check_every_try(entry)


def test_all_that_a_puzzle_says_is_true():
    kinds = set()
    for name, every in {"castle": 50, "klondike-easy": 4, "freecell": 15, "spider-1": 20}.items():
        for entry in syllabus().entries(GAMES[name], PUZZLE)[::every]:
            kinds |= check_every_try(entry)
    assert kinds > {Point.IDLE, Point.WAITS, Point.COVERS, Point.TAKES, Point.STOPS, Point.LOSES}


@pytest.mark.parametrize(("name", "count"), [("castle", 2), ("freecell", 2), ("pyramid", 4)])
def test_all_that_a_drill_says_is_true(name, count):
    game = GAMES[name]
    seat = after_playing(game, count)
    studied(seat, game)
    assert due_drills(seat.player)
    for drill in due_drills(seat.player):
        start = drill.origin().start()
        seat.go(f"game={name}&drill={drill.name}")
        ExerciseChecker(game, [start], ()).message(seat.scene.message)
        for move in choices(game, start):
            message = seat.play([move]).scene.message
            ExerciseChecker(game, [start], [drill.made]).message(message)
            seat.press("undo")


def test_the_checker_refuses_false_remarks():
    game = GAMES["klondike-easy"]
    puzzle = syllabus().entries(game, PUZZLE)[0].exercise
    start, (right, *_), length = puzzle.start(), puzzle.answer, len(puzzle.answer)
    checker = ExerciseChecker(game, [start], [right], 0, puzzle.aim, length)
    top = start.cards_at(right.source)[-1]
    checker.claim(Within(Aim(puzzle.aim), length), 0, start)
    for claim in (
        Within(Aim(puzzle.aim), length - 1),
        Within(Aim(puzzle.aim), length + 1),
        Remark(Point.TOO_FEW, (right,)),
        Remark(Point.LOSES, (right,)),
        Remark(Point.COMES_UP, cards=(top,)),
        Scripted("next-pass", (top, top)),
    ):
        with pytest.raises(AssertionError):
            checker.claim(claim, 0, start)
