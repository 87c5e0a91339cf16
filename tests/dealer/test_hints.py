"""Hints win, follow the cards in view, and are honest when they cannot."""

import re
from functools import cache
from itertools import count
from random import Random

import pytest

from bench.review import played_casually
from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, EASY_DEAL, winnable
from dealer.seats import Seat
from help.checker import Checker
from patience import GAMES, Solution, Verdict, advise, parse_moves, solve
from patience.help.claims import Claim, Fact
from patience.help.questions import Task
from patience.play.origin import pasted
from patience.rules.cards import UNKNOWN
from patience.rules.notation import Move
from patience.rules.safety import safe_home_move
from record.tabs import EASY

HINTED = [game.id for game in GAMES.values() if game.offers_hint]


def checked_and_new(seat, said_before):
    """Checks the hint on show, and returns what it says besides its move and its chance."""
    message = seat.scene.message
    Checker(seat.scene.game, seat.attempt.positions).message(message)
    claims = [claim for claim in message.claims if isinstance(claim, Claim)]
    said = {claim.words for claim in claims if claim.kind is not Fact.CHANCE}
    assert not said & said_before
    return said


@pytest.mark.parametrize("deal", [7, 15])
def test_a_tempting_move_is_warned_of_once_and_never_over_a_safe_card(deal):
    seat, said, warnings = Seat(f"game=klondike-easy&deal={deal}"), set(), 0
    while seat.scene.moves < 70:
        said = checked_and_new(seat.hint(), said)
        if "could not tell you" in seat.text:
            warnings += 1
            assert seat.scene.pointed != safe_home_move(EASY, seat.scene.position)
        seat.play([seat.scene.pointed])
    assert warnings <= 3


@pytest.mark.parametrize("game_id", ["klondike-easy", "golf", "tripeaks"])
def test_hints_that_never_peek_are_true(game_id):
    seat, said = Seat(winnable(game_id, 1)[0]).turn_on("blind_hints"), set()
    while seat.scene.moves < 50 and seat.scene.state == "playing" and seat.hint().scene.pointed:
        said = checked_and_new(seat, said)
        seat.play([seat.scene.pointed])
    assert seat.scene.moves > 15


@cache
def easy_dead_end():
    """One with cards still face down, that is too wide to be seen at once."""
    for deal in count(1):
        query, moves = f"game=klondike-easy&deal={deal}", played_casually(EASY, deal)
        if (seat := Seat(query, moves)).scene.state == "playing" != seat.think().scene.state:
            return query, moves


@pytest.mark.parametrize("is_known_yet", [True, False])
def test_a_hint_that_never_peeks_leaves_a_dead_end_its_message(is_known_yet):
    seat = Seat(*easy_dead_end()).turn_on("blind_hints")
    (seat.think() if is_known_yet else seat).press("hint").think()
    assert seat.text.startswith("Dead end") and seat.choices == ["Review"]


@pytest.mark.parametrize("game_id", HINTED)
def test_doing_only_what_hint_says_wins_a_listed_deal(game_id):
    seat = Seat(winnable(game_id)[0])
    visited, said = set(), set()
    while seat.scene.state != "won":
        assert seat.scene.position not in visited
        visited.add(seat.scene.position)
        assert "guess" not in seat.hint().text
        said = checked_and_new(seat, said)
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
            if re.search("The cards in view could not", seat.hint().text):
                favourite = seat.scene.message.claims[-1].moves
                assert favourite[0] != seat.scene.pointed
                lost = EASY.replay(seat.scene.position, favourite)[-1]
                assert solve(EASY, lost).verdict is Verdict.UNWINNABLE
                assert solve(EASY, EASY.apply(seat.scene.position, seat.scene.pointed)).moves
                return
            seat.play([seat.scene.pointed])
    pytest.fail("no hint said so")


@pytest.mark.parametrize(("query", "moves"), [(CASTLE_DEAL, ""), ("game=freecell&deal=1", "")])
def test_pressing_again_shows_other_winning_moves_and_then_says_that_there_is_none(query, moves):
    seat, shown = Seat(query, moves), []
    while not re.search("No other|Any other", seat.hint().text):
        checked_and_new(seat, set())
        assert seat.scene.pointed not in shown
        shown.append(seat.scene.pointed)
    checked_and_new(seat, set())
    game, position = seat.scene.game, seat.scene.position
    assert all(solve(game, game.apply(position, move)).moves for move in shown)
    assert (seat.scene.pointed, seat.attempt.hints) == (shown[0], 1)
    if "Any other move would lose" in seat.text:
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
    assert "cannot be won" in seat.text and seat.scene.pointed is None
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
    assert "solutions are not working" in seat.text
    assert (seat.dealer.question(), seat.scene.pointed, seat.attempt.hints) == (None, None, 0)
    assert seat.choose("Retry").think().scene.pointed
