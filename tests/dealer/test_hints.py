"""Hints win, follow the cards in view, and are honest when they cannot."""

import re
from random import Random

import pytest

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, EASY_DEAL, winnable
from dealer.seats import Seat
from patience import GAMES, Solution, Verdict, advise, parse_moves, solve
from patience.engines.adviser import advise_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.questions import Task
from patience.play.origin import pasted
from patience.rules.cards import UNKNOWN
from patience.rules.notation import Move
from storage.tabs import EASY

HINTED = [game.id for game in GAMES.values() if game.offers_hint]


@pytest.mark.parametrize(
    "game_id", [name for name in HINTED if name not in ("spider-2", "spider-4")]
)
def test_doing_only_what_hint_says_wins_a_listed_deal(game_id):
    seat = Seat(winnable(game_id)[0])
    visited = set()
    while seat.scene.state != "won":
        assert seat.scene.position not in visited
        visited.add(seat.scene.position)
        assert "guess" not in seat.hint().text
        seat.play([seat.scene.pointed])
    assert seat.attempt.hints == seat.scene.moves


def test_a_hint_is_the_advisers_move_where_that_keeps_the_win():
    agreed = 0
    for index in range(6):
        seat = Seat(winnable("klondike-easy", index)[0]).hint()
        start = seat.scene.position
        favourite = advise(EASY, start).moves
        if solve(EASY, EASY.replay(start, favourite)[-1], 5000).moves:
            assert seat.scene.pointed == favourite[0]
            agreed += 1
    assert agreed > 3


def test_a_hint_says_when_the_cards_in_view_could_not_have_led_to_it():
    for seat in (Seat(winnable("klondike-easy", index)[0]) for index in range(5, 15)):
        while seat.scene.moves < 40:
            if re.search("The cards in view could not|Nobody could", seat.hint().text):
                seen = as_seen(EASY, seat.attempt.positions)
                favourite = run_to_end(advise_steps(EASY, seen)).moves
                lost = EASY.replay(seat.scene.position, favourite)[-1]
                assert solve(EASY, lost).verdict is Verdict.UNWINNABLE
                assert solve(EASY, EASY.apply(seat.scene.position, seat.scene.pointed)).moves
                return
            seat.play([seat.scene.pointed])
    pytest.fail("no hint said so")


@pytest.mark.parametrize(("query", "moves"), [(CASTLE_DEAL, ""), ("game=freecell&deal=1", "")])
def test_pressing_again_shows_other_winning_moves_and_then_says_that_there_is_none(query, moves):
    seat, shown = Seat(query, moves), []
    while "No other" not in seat.hint().text:
        assert seat.scene.pointed not in shown
        shown.append(seat.scene.pointed)
    game, position = seat.scene.game, seat.scene.position
    assert all(solve(game, game.apply(position, move)).moves for move in shown)
    assert (seat.scene.pointed, seat.attempt.hints) == (shown[0], 1)
    if "No other move keeps the win" in seat.text:
        others = set(game.legal_moves(position)) - set(shown)
        assert not any(solve(game, game.apply(position, move)).moves for move in others)
    else:
        assert len(shown) > 1


def test_hints_that_never_peek_are_the_same_whatever_lies_face_down():
    start, said = EASY.deal(2), set()
    for seed in range(3):
        unseen = [card for column in start.columns for card in column[:-1]] + list(start.stock)
        Random(seed).shuffle(unseen)
        columns = tuple(
            (*(unseen.pop() for _ in column[:-1]), column[-1]) for column in start.columns
        )
        seat = Seat().turn_on("blind_hints")
        seat.dealer.open_layout(
            pasted(EASY, str(start._replace(columns=columns, stock=tuple(unseen))))
        )
        question = seat.press("hint").dealer.question()
        assert question.task is Task.ADVISE and set(question.position.stock) == {UNKNOWN}
        said.add((seat.hint().text, seat.hint().text))
    [(first, second)] = said
    assert "Estimated chance" in first and "face-down" not in first and first != second


def test_the_adviser_runs_only_for_a_player_who_takes_help():
    seat, tasks = Seat(EASY_DEAL), set()

    def note(seat):
        tasks.add((question := seat.dealer.question()) and question.task)

    seat.play("draw").think(note)
    assert tasks <= {Task.SOLVE, Task.DEAD_END, None}
    seat.hint().play("t5-t2").think(note)
    assert Task.PLAN in tasks


def test_the_note_on_peeking_is_given_once():
    seat = Seat(EASY_DEAL)
    assert "Hints can see face-down cards" in seat.hint().text
    assert "face-down" not in seat.play("draw").hint().text


@pytest.mark.parametrize("game_id", ["klondike-medium", "klondike-hard"])
def test_medium_and_hard_have_no_hint_of_either_kind(game_id):
    seat = Seat(f"game={game_id}").turn_on("blind_hints").hint()
    assert (seat.scene.offers_hint, seat.scene.pointed, seat.attempt.hints) == (False, None, 0)


def test_a_hint_says_when_the_game_is_lost_and_goes_back_in_one_step():
    seat = Seat(CASTLE_DEAL).play(parse_moves(CASTLE_LOSS)[:-1]).hint()
    assert "proved lost" in seat.text and seat.scene.pointed is None
    seat.choose("Back to the last winnable position").think(lambda seat: "Back" in seat.text)
    assert solve(seat.scene.game, seat.scene.position).moves
    assert seat.press("redo").scene.moves == 8


def test_an_answer_that_comes_after_a_move_is_never_shown():
    seat = Seat(CASTLE_DEAL).press("hint")
    question = seat.dealer.question()
    seat.play("t7-t8").dealer.answer(question, solve(question.game, question.position))
    assert (seat.scene.pointed, seat.attempt.hints) == (None, 0)


def test_an_undecided_hint_is_called_a_guess_and_can_search_longer():
    seat, guess = Seat(EASY_DEAL).press("hint"), Move("t5", "t2")
    seat.dealer.answer(seat.dealer.question(), Solution(Verdict.UNKNOWN, 1, guess=guess))
    assert "this is a guess" in seat.text and seat.scene.pointed == guess
    assert seat.choose("Search longer").dealer.question().details > (200_000,)


def test_a_solver_that_is_down_is_not_passed_off_as_a_hard_position():
    seat = Seat(CASTLE_DEAL).press("hint")
    seat.dealer.note_solver_down()
    assert "solver is not working" in seat.text
    assert (seat.dealer.question(), seat.scene.pointed, seat.attempt.hints) == (None, None, 0)
    assert seat.choose("Retry").think().scene.pointed
