"""The review, the coach's live status, and watching a solution."""

import pytest

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, HARD_DAILY, UNLUCKY, UNLUCKY_DEAL, winnable
from dealer.seats import Seat, answer_to
from help.checker import Checker
from patience import GAMES, Solution, Verdict, parse_moves, review, solve
from patience.help.questions import Task
from record.tabs import CASTLE, EASY

LOST_AT = review(CASTLE, CASTLE.deal(2), CASTLE_LOSS).lost_at


def judged(seat):
    return seat.scene.made and "Working" not in seat.text and "win was gone" not in seat.text


def test_a_review_goes_to_the_mistake_says_why_and_holds_back_the_better_move():
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS).choose("Review").think(judged)
    assert seat.text.startswith(f"Move {LOST_AT} lost the game: a mistake. The jack of hearts ")
    assert "buried the queen of spades" in seat.text
    assert [str(card) for _, card in seat.scene.message.named] == ["JH", "QS"]
    assert (seat.scene.moves, seat.scene.pointed) == (LOST_AT - 1, None)
    assert seat.scene.made == parse_moves(CASTLE_LOSS)[LOST_AT - 1]
    seat.choose("Show the better move")
    assert "Better: Move the " in seat.text
    assert solve(CASTLE, CASTLE.apply(seat.scene.position, seat.scene.pointed)).moves


def test_the_better_plan_can_be_watched_and_leads_back_to_the_review():
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS).press("review").think(judged)
    told = seat.choose("Show the better move").text
    seat.choose("Watch it")
    while seat.scene.timeline.is_playing:
        seat.dealer.tick()
    plan = review(CASTLE, CASTLE.deal(2), CASTLE_LOSS).plan
    assert seat.scene.position == CASTLE.replay(seat.attempt.positions[LOST_AT - 1], plan)[-1]
    assert seat.text == "Still winnable."
    assert seat.choose("Back to the review").text == told
    assert (seat.scene.moves, seat.scene.timeline.length) == (LOST_AT - 1, 9)


def test_a_loss_that_cannot_be_pinned_down_offers_the_last_winnable_position():
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS).press("review")
    undecided = seat.attempt.positions[LOST_AT - 2 : LOST_AT + 1]
    while question := seat.dealer.question():
        is_hard = question.task is Task.SOLVE and question.position in undecided
        seat.dealer.answer(
            question, Solution(Verdict.UNKNOWN, 1) if is_hard else answer_to(question)
        )
    at = seat.scene.moves
    assert "could not be found" in seat.text and seat.choices == ["Try again from here"]
    Checker(CASTLE, seat.attempt.positions, seat.attempt.moves).message(seat.scene.message, at)
    seat.dealer.seek(9)
    assert seat.choose("Back to the last winnable position").scene.moves == at


def test_trying_again_judges_each_try_and_is_practice():
    seat = Seat(CASTLE_DEAL).play(CASTLE_LOSS).press("review").think(judged)
    made, better = seat.scene.made, solve(CASTLE, seat.scene.position).moves[0]
    seat.choose("Try again from here")
    assert seat.attempt.is_practice and seat.scene.pointed is None
    assert "cannot be won" in seat.play([made]).think().text
    Checker(CASTLE, seat.attempt.positions).message(seat.scene.message)
    assert seat.choose("Undo").play([better]).think().text == "Good: you can still win."
    Checker(CASTLE, seat.attempt.positions).message(seat.scene.message)
    assert seat.go(CASTLE_DEAL).scene.moves == 9


def test_bad_luck_is_not_blamed_by_the_review_or_by_the_coach():
    seat = Seat(UNLUCKY_DEAL, UNLUCKY).turn_on("coach").think(lambda seat: "Move" in seat.text)
    assert seat.text.startswith("No longer winnable. Move 31 was unlucky")
    seat.press("review").think(judged)
    assert seat.text.startswith("Move 31 was unlucky") and "mistake" not in seat.text
    assert "Better" not in seat.choose("Show what wins").text


def test_the_chance_is_charted_and_a_poor_move_that_did_no_harm_is_marked():
    query, line = winnable("klondike-medium", 16)
    seat = Seat(query, line[:3]).play("t2-t4").press("review").think()
    timeline = seat.scene.timeline
    assert len(timeline.chances) == 5 and all(0 <= chance <= 1 for chance in timeline.chances)
    assert (3, "poor") in timeline.marks and timeline.last_winnable == 4
    seat.dealer.seek(3)
    assert "got away with it" in seat.text and str(seat.scene.made) == "t2-t4"


def test_the_only_move_that_wins_is_marked_as_a_find():
    query, line = winnable("castle", 3)
    seat = Seat(query, line[:4]).press("review").think()
    assert seat.scene.timeline.marks
    for at, kind in seat.scene.timeline.marks:
        position = seat.attempt.positions[at]
        afters = [CASTLE.apply(position, move) for move in CASTLE.legal_moves(position)]
        lost = [solve(CASTLE, after).verdict for after in afters].count(Verdict.UNWINNABLE)
        assert kind == "good" and lost >= 2


def test_the_coach_follows_the_game():
    line = parse_moves(CASTLE_LOSS)
    seat = Seat(CASTLE_DEAL).turn_on("coach").play(line[: LOST_AT - 1]).think()
    assert "Still winnable." in seat.text
    seat.play([line[LOST_AT - 1]]).think()
    Checker(CASTLE, seat.attempt.positions).message(seat.scene.message)
    assert seat.text == f"No longer winnable. Move {LOST_AT} lost the game: a mistake."
    assert seat.choose("Back to the last winnable position").scene.moves == LOST_AT - 1
    assert seat.go("game=castle&deal=3").turn_on("coach").think().scene.message.tone == "bad"


def test_a_move_in_a_review_starts_a_practice_game_and_says_so():
    query, line = winnable("castle")
    seat = Seat(query).play(line[:1]).press("review").play(line[1:2])
    assert "as practice" in seat.text and seat.attempt.is_practice
    assert seat.go(query).scene.moves == 1


def test_a_watched_solution_and_the_one_on_the_win_screen_are_short():
    pyramid = GAMES["pyramid"]
    first = solve(pyramid, pyramid.deal(2)).moves
    watching = Seat("game=pyramid&deal=2").press("watch").think()
    won = Seat("game=pyramid&deal=2").play(" ".join(map(str, first))).think()
    assert watching.scene.timeline.length == won.dealer.solver_moves() < len(first) - 5


def test_watching_a_table_that_cannot_be_cleared_shows_the_fewest_cards_left():
    seat = Seat("game=golf&deal=1").press("watch").think()
    assert seat.scene.timeline.is_playing
    while seat.scene.timeline.is_playing:
        assert "The best play found leaves 6 cards." in seat.text
        seat.dealer.tick()
    assert seat.text == "The table cannot be cleared. The best play found leaves 6 cards."
    assert sum(map(len, seat.scene.position.columns)) == 6


def test_a_watched_solution_plays_itself_and_is_no_win():
    seat = Seat(winnable("klondike-easy")[0]).press("watch").think(lambda seat: " of " in seat.text)
    positions, goal = [], None
    while seat.scene.timeline.is_playing:
        positions.append(seat.scene.position)
        Checker(EASY, positions).message(seat.scene.message)
        before, goal = goal, [claim.words for claim in seat.scene.message.claims[1:]]
        assert not goal or goal != before
        seat.dealer.tick()
    assert EASY.is_won(seat.scene.position) and seat.scene.state == "playing"
    assert "does not count as a win" in seat.text
    assert seat.press("leave-replay").player.statistics(EASY).won == 0


@pytest.mark.parametrize("way_in", ["review", "watch"])
def test_solution_at_the_end_of_a_won_game_shows_one(way_in):
    query, line = winnable("castle")
    seat = Seat(query).play(line).press(way_in).think(lambda seat: "Looking" not in seat.text)
    seat.dealer.seek(seat.scene.timeline.length)
    seat.press("watch-from-here").think(lambda seat: seat.scene.timeline.is_playing)
    assert seat.text.startswith("1 of ")


@pytest.mark.parametrize("presses", [["dismiss"], ["accept-help", "leave-replay"]])
def test_the_new_game_comes_back_after_the_one_given_up_is_reviewed_or_not(presses):
    seat = Seat(HARD_DAILY).play("draw").press("new-deal")
    new = seat.scene.origin
    assert seat.choose("Review it").scene.origin.daily
    assert seat.press(*presses).scene.origin == new


def test_a_move_in_the_game_given_up_takes_it_up_again():
    seat = Seat(HARD_DAILY).play("draw").press("new-deal").choose("Review it").play("draw")
    assert seat.scene.origin.daily and seat.scene.moves == 2


@pytest.mark.parametrize("moves", ["", "draw"])
def test_a_coach_that_was_turned_down_stays_so_after_a_reload(moves):
    seat = Seat(HARD_DAILY).play(moves).turn_on("coach").choose("Not in this game").reloaded()
    assert "Use the coach" not in seat.choices and not seat.attempt.is_aided
    assert "Use the coach" in seat.press("new-deal").play("draw").choices
