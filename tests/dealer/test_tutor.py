"""Lessons and puzzles on the table."""

import pytest

from dealer.seats import Seat, syllabus
from patience.games import GAMES
from patience.help.lessons.syllabus import LESSON, PUZZLE
from patience.rules.notation import DRAW

CASTLE, KLONDIKE = GAMES["castle"], GAMES["klondike-easy"]
LESSONS = [*syllabus().entries(CASTLE, LESSON), *syllabus().entries(KLONDIKE, LESSON)]
FIRST = syllabus().entries(CASTLE, PUZZLE)[0].exercise
PUZZLE_1 = "game=castle&puzzle=1"


def wrong_moves(exercise):
    return [m for m in exercise.game.legal_moves(exercise.start()) if m != exercise.answer[0]]


def test_a_wrong_move_is_explained_and_tried_again():
    seat = Seat(PUZZLE_1)
    assert str(seat.scene.deal_name) == "Puzzle 1 · Easy"
    for move in wrong_moves(FIRST):
        seat.play([move]).think()
        verdict, reason = seat.text.split(". ", 1)
        assert verdict == "That move loses the game"
        assert reason
        assert not seat.scene.takes_input
        assert seat.choose("Try again").scene.position == FIRST.start()
    assert not seat.player.solved
    assert "Solved!" in seat.play(FIRST.answer).text
    assert seat.another_tab().player.solved == {FIRST.key}
    assert seat.choose("Next").scene.origin.parameters() == {"game": "castle", "puzzle": "2"}


@pytest.mark.parametrize("auto_home", ["on", "off"])
@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.exercise.key)
def test_every_lesson_explains_its_traps_and_can_be_finished(entry, auto_home):
    exercise, family = entry.exercise, entry.exercise.game.family
    seat = Seat(f"game={'castle' if family == 'castle' else 'klondike-hard'}&lesson={entry.name}")
    seat.dealer.choose("auto_home", auto_home)
    assert seat.text == str(entry.lesson.task(*exercise.cards))
    for _ in exercise.detour:
        seat.press("undo")
    for trap in exercise.traps:
        assert str(entry.lesson.slip(*exercise.cards)) in seat.play([trap]).text
        seat.choose("Try again")
    while seat.scene.takes_input:
        seat.play([seat.press("hint").scene.pointed])
    assert seat.attempt.played[: len(exercise.answer)] == exercise.answer
    assert str(entry.lesson.advice) in seat.text
    assert seat.player.solved == {exercise.key}


def test_a_tap_does_not_choose_between_two_places():
    puzzles = syllabus().entries(CASTLE, PUZZLE)
    entry, pile = next(
        (entry, pile)
        for entry in puzzles
        for pile in CASTLE.columns
        if len(list(CASTLE.moves_from(entry.exercise.start(), pile))) > 1
    )
    seat = Seat(f"game=castle&puzzle={entry.name}")
    seat.dealer.tap(pile, 1)
    assert (seat.scene.held, seat.scene.moves) == ((pile, 1), 0)


def test_a_move_before_the_detour_is_undone_points_further_back():
    seat = Seat("game=klondike-easy&lesson=branch")
    stuck = seat.scene.position
    assert "further back" in seat.play([DRAW]).text
    assert seat.choose("Try again").scene.position == stuck


def test_an_exercise_leaves_the_players_own_games_alone():
    seat = Seat("game=klondike-easy&deal=18").play("draw")
    seat.dealer.set_absent("hidden", True)
    kept = dict(seat.player.storage.items)
    seat.dealer.open_origin(syllabus().find(CASTLE, PUZZLE, "1").origin())
    seat.play(wrong_moves(FIRST)[:1]).think().press("review", "leave-replay", "undo", "hint")
    seat.play(FIRST.answer).think()
    changed = {key for key, text in seat.player.storage.items.items() if kept.get(key) != text}
    assert changed <= {"notes/solved", "settings"}
    assert seat.reloaded().text == "Just one move keeps this game winnable. Find it."
    assert (seat.another_tab().scene.origin.deal, seat.another_tab().scene.moves) == (18, 1)
    assert "kept under Games" not in seat.press("new-deal").text
    assert seat.player.statistics(CASTLE).practice_played == 0


def test_playing_on_is_a_practice_game_that_is_kept():
    seat = Seat(PUZZLE_1).play(FIRST.answer).choose("Play on")
    seat.play([seat.hint().scene.pointed])
    assert seat.attempt.is_practice
    assert seat.reloaded().scene.position == seat.scene.position


def test_playing_on_never_takes_the_place_of_the_players_own_game():
    seat = Seat("game=klondike-easy&deal=18").play("draw").go(PUZZLE_1).play(FIRST.answer)
    seat = seat.choose("Play on").reloaded()
    seat.play(CASTLE.legal_moves(seat.scene.position)[:1]).go(PUZZLE_1).dealer.open_game()
    for each in (seat, seat.another_tab()):
        assert (each.scene.origin.deal, each.scene.moves) == (18, 1)


def test_the_terms_of_an_embedding_hold():
    seat = Seat(PUZZLE_1 + "&locked=1&help=off").press("hint")
    assert seat.scene.pointed is None
    assert seat.play(FIRST.answer).choices == []


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("game=castle&puzzle=0", "they run from 1 to"),
        ("game=castle&lesson=<b>", "Lessons: twos, "),
        ("game=freecell&lesson=twos", "FreeCell has no lessons."),
        ("game=klondike-easy&puzzle=1", "Klondike has no puzzles."),
        ("puzzle=1", "which game"),
    ],
)
def test_a_bad_address_says_why(query, reason):
    dealer = Seat(query).dealer
    assert reason in str(dealer.error)
    assert dealer.remedy is None


def test_a_lost_download_offers_retry():
    seat = Seat()
    seat.dealer.syllabus = None
    assert "could not be downloaded" in str(seat.go(PUZZLE_1).dealer.error)
    assert str(seat.dealer.remedy.label) == "Retry"
