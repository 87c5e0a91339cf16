"""Lessons and puzzles on the table."""

import re

import pytest

from dealer.seats import Seat, syllabus
from patience.games import GAMES
from patience.help.lessons.answers import wrong_first_moves
from patience.help.lessons.lesson import SCRIPTS
from patience.help.lessons.syllabus import LESSON, PUZZLE
from patience.rules.notation import DRAW
from patience.screening.exercises.principled import broken_by_each

CASTLE, KLONDIKE = GAMES["castle"], GAMES["klondike-easy"]
LESSONS = list(
    dict.fromkeys(it for game in GAMES.values() for it in syllabus().entries(game, LESSON))
)
SCRIPTED = [entry for entry in LESSONS if entry.exercise.is_scripted]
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
@pytest.mark.parametrize("entry", SCRIPTED, ids=lambda entry: entry.exercise.key)
def test_every_scripted_lesson_explains_its_traps_and_can_be_finished(entry, auto_home):
    exercise, script = entry.exercise, SCRIPTS[entry.name]
    level = "klondike-hard" if exercise.game is KLONDIKE else exercise.game.id
    seat = Seat(f"game={level}&lesson={entry.name}")
    seat.dealer.choose("auto_home", auto_home)
    assert seat.text == str(script.task(*exercise.cards))
    for _ in exercise.detour:
        seat.press("undo")
    for trap in exercise.traps:
        assert str(script.slip(*exercise.cards)) in seat.play([trap]).text
        seat.choose("Try again")
    while seat.scene.takes_input:
        seat.play([seat.press("hint").scene.pointed])
    assert seat.attempt.played[: len(exercise.answer)] == exercise.answer
    assert str(entry.lesson.advice) in seat.text
    assert seat.player.solved == {exercise.key}


def test_every_other_lesson_says_what_is_wrong_with_a_move_and_takes_each_answer():
    for entry in (entry for entry in LESSONS if not entry.exercise.is_scripted):
        exercise = entry.exercise
        seat = Seat(f"game={exercise.game.id}&lesson={entry.name}")
        assert str(entry.lesson.advice) in seat.text
        breaks = broken_by_each(exercise.game, exercise.start(), wrong_moves(exercise))
        trap = next(move for move, names in breaks.items() if names[:1] == [entry.name])
        assert seat.play([trap]).choices == ["Try again"]
        assert "may be playable" not in seat.text
        for answer in exercise.answers:
            assert seat.press("undo").play(answer).text == "Well done."


def test_in_draw_three_any_way_to_the_wanted_card_is_right():
    seat = Seat("game=klondike-medium&lesson=next-pass")
    task, start = seat.text, seat.scene.position
    assert seat.play([DRAW]).text == task
    while seat.scene.position.pass_number == start.pass_number:
        seat.play(seat.attempt.game.stock_moves(seat.scene.position))
    assert seat.text == f"While you take nothing, each pass shows the same cards. {task}"
    while seat.text.endswith(task):
        seat.play([seat.press("hint").scene.pointed])
    assert seat.text == "Now draw until you can send the 3 of clubs home."
    while seat.scene.takes_input:
        seat.play([seat.press("hint").scene.pointed])
    assert seat.player.solved == {"klondike/next-pass"}


@pytest.mark.parametrize("name", ["castle", "klondike-easy", "freecell", "spider-1"])
def test_a_solved_puzzle_says_why_each_other_move_fails(name):
    for entry in syllabus().entries(GAMES[name], PUZZLE)[::20]:
        exercise = entry.exercise
        seat = Seat(f"game={name}&puzzle={entry.name}").play(exercise.answers[-1]).think()
        _, supposition, reason = re.fullmatch(
            r"(Solved!.*)(Suppose .*?\.) (.+)", seat.text
        ).groups()
        wrong, shown = wrong_first_moves(exercise, exercise.start()), []
        assert seat.choose("Other moves").think().text.startswith(supposition)
        assert seat.text.endswith(reason)
        while shown.append(*seat.attempt.played) or "Another" in seat.choices:
            assert seat.choose("Another").think().text.count(". ") >= 2
        assert shown == wrong
        assert seat.choose("Back to the solution").text.startswith("Solved!")


def test_a_puzzle_with_an_aim_counts_down_and_refuses_a_draw():
    entry = next(it for it in syllabus().entries(KLONDIKE, PUZZLE) if it.exercise.start().stock)
    seat, answer = Seat(f"game=klondike-easy&puzzle={entry.name}"), entry.exercise.answer
    assert seat.text == f"Turn up a card in {len(answer)} moves. Leave the stock alone."
    assert seat.play([DRAW]).text == "Leave the stock alone."
    assert seat.choose("Try again").play(answer[:-1]).text.startswith("Turn up a card in one move.")
    assert seat.press("hint").scene.pointed == answer[-1]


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
    assert "kept in History" not in seat.press("new-deal").text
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
        ("game=castle&lesson=<b>", "Lessons: low-cards, "),
        ("game=golf&lesson=twos", "Lessons: run, "),
        ("game=golf&puzzle=1", "Golf has no puzzles."),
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
