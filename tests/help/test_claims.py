"""Every claim of a review or a goal, put to the independent checker."""

import json
from itertools import count, islice
from random import Random

import pytest

from bench.review import lost_games
from cli.running import output
from dealer.lines import UNLUCKY
from dealer.seats import Seat, syllabus
from engine.mixes import endgame, mix
from engine.positions import every_game
from help.checker import GAME_FILES, Checker
from patience import (
    GAMES,
    Move,
    PatienceError,
    Verdict,
    advise,
    parse_card,
    parse_layout,
    parse_moves,
    review,
    solve,
)
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.analysis import Loss
from patience.help.claims import Blame, Claim, Cost, Fact, Goal, telling
from patience.help.goals import goal_of
from patience.help.knowledge import Prospect
from patience.help.principles import PRINCIPLES
from patience.help.reasons import why_lost
from patience.rules.notation import DRAW
from patience.table.messages import Message
from patience.words import say
from record.tabs import CASTLE, EASY, listed, proof

SOON_LOST = [game for game in GAMES.values() if game.family != "spider"]
TURNS_A_CARD = (
    "draw,draw,draw,draw,draw,w-t1,t7-t1,t7-t4,draw,draw,draw,draw,draw,draw,w-t6,w-t6,draw,draw,"
    "w-t7,t4-t7x2,t4-t3,t2-t3,t2-f,t6-t2x3,draw,draw,w-t3,draw,draw,draw,w-t2,t1-t2x3,t5-t1,draw,"
    "w-f,t3-f,draw,draw,w-f,draw,draw,w-t3,draw,w-t7,recycle,draw,draw,w-t4,draw,draw,draw,draw,"
    "draw,w-f,draw,draw,draw,draw,w-t4,draw,draw,w-t4,draw,recycle,draw,draw,draw,draw,w-t4,t7-t4x5"
)
COVERS_A_TEN = (
    "draw,draw,draw,draw,draw,draw,draw,draw,draw,w-t3,draw,w-t3,draw,w-t2,draw,w-f,draw,w-f,draw,"
    "w-f,t3-f,t4-f,t5-f,t6-f,t4-t2,t4-t2,draw,w-t1,t5-t1,t5-t1,draw,draw,w-f,t1-f,t2-t5x2,t2-f,"
    "t5-t2x3,w-f,t7-t5,t2-t7x4,t2-f,w-t2,t5-t2x2,draw,w-f,t3-f,t6-f,draw,w-f,draw,w-t6,t7-t6x5,"
    "t4-t7,draw,w-t4,draw,draw,w-f,t7-f,draw,recycle,draw,w-f,t7-f,t3-f,t3-f"
)
ACE_TOO_SOON = "t1-t6,draw,draw,w-t1,draw,w-t6,draw,draw,draw,draw,draw,recycle,draw,w-t1,w-f,w-f"


def reviewed(game, deal, moves):
    seat = Seat(f"game={game.id}&deal={deal}", moves).press("review")
    if "Go ahead" in seat.choices:
        seat.choose("Go ahead")
    return seat.think(
        lambda seat: (
            seat.scene.message.claims
            and "Working" not in seat.text
            and (seat.scene.made or seat.scene.game.is_won(seat.scene.position))
        )
    )


def check_loss(game, deal, moves):
    """Checks both halves of the page's review, and returns the kind of its reason."""
    seat, checker = (
        reviewed(game, deal, moves),
        Checker(game, game.replay(game.deal(deal), moves), moves),
    )
    at, cost = seat.scene.moves, seat.scene.message.claims[-1]
    checker.message(seat.scene.message, at)
    checker.message(seat.press("show-better").scene.message, at)
    assert seat.scene.message.claims[0].kind in (Fact.BETTER, Fact.WOULD_WIN)
    return getattr(cost, "kind", None)


@every_game
def test_every_goal_of_a_whole_solution_is_true_and_needs_the_move(game):
    origin = listed(game)
    line = proof(game, origin.deal)
    positions, given = game.replay(origin.start(), line), 0
    checker = Checker(game, positions)
    for at in range(len(line)):
        if goal := goal_of(game, as_seen(game, positions[: at + 1]), line[at:]):
            given += 1
            checker.claim(goal, at, positions[at])
    assert given >= 0.9 * len(line)


@pytest.mark.parametrize("game", SOON_LOST, ids=lambda game: game.id)
def test_the_review_of_a_lost_game_is_true_and_has_a_reason(game):
    for deal, moves in islice(lost_games(game), 1 if game.hides_cards else 2):
        assert check_loss(game, deal, moves) is not Cost.UNEXPLAINED


def spider_losses(game):
    """A listed deal's proof as far as its last draw, and then random moves until one loses."""
    for origin in (listed(game, index) for index in count()):
        line = proof(game, origin.deal)
        moves = line[: len(line) - line[::-1].index(DRAW)]
        positions, random = game.replay(origin.start(), moves), Random(origin.deal)
        for _ in range(8):
            moves = [*moves, random.choice(sorted(game.moves(positions[-1])))]
            positions.append(game.apply(positions[-1], moves[-1]))
            verdict = solve(game, positions[-1], 300).verdict
            if verdict is Verdict.UNWINNABLE:
                yield origin.deal, moves
            if verdict is not Verdict.WINNABLE:
                break


@pytest.mark.parametrize("game_id", ["spider-1", "spider-2", "spider-4"])
def test_the_review_of_a_lost_game_of_spider_is_true_and_has_a_reason(game_id):
    for deal, moves in islice(spider_losses(GAMES[game_id]), 1):
        assert check_loss(GAMES[game_id], deal, moves) is not Cost.UNEXPLAINED


@pytest.mark.parametrize("game_id", ["castle", "klondike-easy", "tripeaks"])
def test_the_review_of_a_won_game_has_its_length_its_best_find_and_its_narrowest_escape(game_id):
    game = GAMES[game_id]
    origin = listed(game)
    line = proof(game, origin.deal)
    seat, checker = (
        reviewed(game, origin.deal, line),
        Checker(game, game.replay(origin.start(), line), line),
    )
    assert seat.text.startswith(f"Won in {len(line)} moves. The computer wins this deal in ")
    checker.message(seat.scene.message)
    for label in ("Best find", "Narrowest escape"):
        seat.dealer.seek(len(line))
        assert label.lower() in seat.choose(label).text
        assert seat.scene.made == line[seat.scene.moves]
        checker.message(seat.scene.message, seat.scene.moves)
    reason = review(game, origin.start(), line).reason
    assert "best find" in reason and "narrowest escape" in reason


def check_a_mix(seed):
    """Follows a win of a small game, and explains each move on the way that would lose it."""
    game, GAME_FILES[game] = mix(seed, 6)
    start, explained = endgame(game, seed, 12), 0
    line = solve(game, start, 500).moves if len(game.cells) < 3 else ()
    positions = game.replay(start, line)
    for at, position in enumerate(positions[:-1]):
        checker, seen = Checker(game, positions[: at + 1]), as_seen(game, positions[: at + 1])
        if goal := goal_of(game, seen, line[at:]):
            checker.claim(goal, at, position)
        for move in game.moves(position)[at % 2 :: 2][:3]:
            if solve(game, game.apply(position, move), 100).verdict is Verdict.UNWINNABLE:
                found = run_to_end(why_lost(game, position, move, seen, line[at:]))
                loss = Loss(Claim(Blame.MISTAKE), found)
                checker.message(telling(found.cost))
                checker.message(telling(*loss.better))
                assert game.is_won(game.replay(position, found.win)[-1])
                explained += found.cost.kind is not Cost.UNEXPLAINED
    return explained


def test_goals_and_reasons_are_true_under_any_rules():
    assert sum(map(check_a_mix, range(100))) > 5


def test_a_move_that_turns_up_a_card_is_not_said_to_give_that_up():
    assert check_loss(EASY, 38, parse_moves(TURNS_A_CARD)) is not Cost.UNEXPLAINED


def test_an_ace_that_goes_home_too_soon_is_explained_by_the_stock():
    assert check_loss(GAMES["klondike-medium"], 21, parse_moves(ACE_TOO_SOON)) is Cost.STOCK_ORDER


def test_a_card_that_is_home_is_not_said_to_be_unplayable():
    moves = parse_moves(COVERS_A_TEN)
    before = EASY.replay(EASY.deal(3_000_003), moves)[-2]
    first = parse_moves("fD-t2")
    win = (*first, *solve(EASY, EASY.replay(before, first)[-1]).moves)
    cost = run_to_end(why_lost(EASY, before, moves[-1], win=win)).cost
    assert str(cost.words) == (
        "The jack of diamonds covered the 10 of diamonds, "
        "which could have come back from its foundation."
    )
    Checker(EASY, [before]).message(telling(cost))


def test_a_goal_that_can_be_had_at_once_is_not_given_for_another_move():
    seat = Seat("game=yukon&deal=2").hint()
    Checker(seat.scene.game, seat.attempt.positions).message(seat.scene.message)
    assert "Goal: sending the ace of spades home" not in seat.text


def test_the_checker_refuses_false_claims():
    start, move = EASY.deal(2), Move("t5", "t2")
    false = [
        Claim(Goal.TURN_UP, (move,), pile="t7"),
        Claim(Goal.FREE, (move,), (start.columns[4][-2],)),  # true, but of an unseen card
        Claim(Goal.TURN_UP, (DRAW, move), pile="t5"),  # the draw does nothing for it
        Claim(Fact.BETTER, (DRAW,)),
        Claim(Fact.ONLY_WIN, (move,)),
        Claim(Cost.NO_MOVES, (move,)),
        Prospect.LOST,
    ]
    checker = Checker(EASY, [start])
    checker.claim(Claim(Goal.TURN_UP, (move,), pile="t5"), 0, start)
    for claim in false:
        with pytest.raises(AssertionError):
            checker.claim(claim, 0, start)
    with pytest.raises(AssertionError):
        checker.message(Message(say("That wins the game.")))


def test_review_pins_a_mistake_and_gives_a_move_that_wins():
    line = "t5-t3 t5-t7 t5-t3 t2-t3 t2-t1 t5-t2 t8-t5 t8-t2 t1-f"
    found, positions = review(CASTLE, CASTLE.deal(2), line), CASTLE.replay(CASTLE.deal(2), line)
    before = positions[found.lost_at - 1]
    assert solve(CASTLE, positions[found.lost_at]).verdict is Verdict.UNWINNABLE
    assert found.kind == "mistake" and solve(CASTLE, CASTLE.apply(before, found.better)).moves
    assert found.principle in PRINCIPLES and found.plan[0] == found.better and len(found) == 4
    assert review(CASTLE, CASTLE.deal(2), line.split()[: found.lost_at - 1])[:3] == (None,) * 3
    assert "never winnable" in review(CASTLE, CASTLE.deal(3), []).reason


def test_the_review_command_does_not_blame_bad_luck():
    found = json.loads(output("review", "klondike-easy", "65", UNLUCKY, "--json"))
    plan, cards, reason = found.pop("plan"), found.pop("cards"), found.pop("reason")
    assert found == {"lost_at": 31, "kind": "unlucky", "better": None, "principle": None}
    before = EASY.replay(EASY.deal(65), UNLUCKY)[30]
    assert set(plan) - {"draw", "recycle"} and solve(EASY, EASY.replay(before, plan)[-1]).moves
    assert cards and all(parse_card(card).name in reason for card in cards)


def test_the_advise_command_gives_the_same_from_a_number_and_from_what_was_seen():
    start = EASY.deal(2)
    seen = (
        "Talon:" + " ??" * 24 + "".join(f"\n{'<??> ' * (len(c) - 1)}{c[-1]}" for c in start.columns)
    )
    by_number = json.loads(output("advise", "klondike-easy", "2", "--json"))
    assert list(by_number) == ["moves", "chance", "reason"] and 0 < by_number["chance"] <= 1
    for position in (start, parse_layout(EASY, seen)):
        moves, *rest = advise(EASY, position)
        assert [list(map(str, moves)), *rest] == list(by_number.values())
    with pytest.raises(PatienceError, match="advise"):
        review(EASY, parse_layout(EASY, seen), [])


def test_a_lesson_opened_from_a_review_leads_back_to_it():
    deal, moves = next(lost_games(CASTLE))
    seat = reviewed(CASTLE, deal, moves)
    text, at = seat.text, seat.scene.moves
    entry = syllabus().lesson(CASTLE, "buries")
    for answer in ((), entry.exercise.answer):
        seat.dealer.open_origin(entry.origin())
        seat.play(answer).choose("Back to the review")
        assert (seat.think(lambda seat: seat.text == text).text, seat.scene.moves) == (text, at)
    seat.press("leave-replay").dealer.open_origin(entry.origin())
    assert "Back to the review" not in seat.choices
