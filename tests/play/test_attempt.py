"""History, clock and score of one attempt."""

from random import Random

import pytest

from engine.positions import Table, every_game, scattered
from patience import GAMES, IllegalMoveError
from patience.play.origin import Origin
from patience.play.scoring import shown_score, standard_points
from patience.rules.notation import DRAW, RECYCLE, format_moves, parse_moves
from record.tabs import CASTLE, EASY, MEDIUM, Tab, listed, proof

SHOWN = ("origin", "name", "moves", "positions", "cursor", "hints", "undos", "is_started", "leap")


@every_game
def test_any_mix_of_moves_undo_redo_and_restart_survives_a_reload(game):
    random, tab = Random(game.id), Tab()
    attempt = tab.open(Origin(game, 7))
    for step in range(120):
        tab.now += 1
        moves = game.legal_moves(attempt.position)
        others = ["undo", "undo", "redo", "restart", "go_back"] if attempt.is_started else []
        action = random.choice(["play"] * 6 + others)
        if action == "go_back":
            attempt.go_back(random.randint(0, attempt.cursor))
        elif action != "play":
            getattr(attempt, action)()
        elif moves:
            attempt.play(random.choice(moves))
        tab.save(attempt)
        assert attempt.position == game.replay(game.deal(7), attempt.played)[-1]
        if step % 4 == 0:
            again = tab.reloaded().attempt_at(attempt.origin)
            assert [getattr(again, n) for n in SHOWN] == [getattr(attempt, n) for n in SHOWN]
            assert again.clock.seconds == attempt.clock.seconds
            assert again.score("standard") == attempt.score("standard")
    assert len(tab.lines()) == 1


def test_undo_restores_a_three_card_draw_and_the_pass_count():
    attempt = Tab().open(Origin(GAMES["klondike-hard"], 1))
    seen = []
    for move in [*[DRAW] * 8, RECYCLE, DRAW]:
        seen.append(attempt.position)
        attempt.play(move)
    assert (attempt.position.pass_number, len(attempt.position.waste)) == (2, 3)
    while attempt.can_undo:
        attempt.undo()
        assert attempt.position == seen.pop()
    assert not seen


def test_an_illegal_line_changes_nothing():
    attempt = Tab().open(Origin(EASY, 1))
    attempt.play(DRAW, DRAW)
    attempt.undo()
    with pytest.raises(IllegalMoveError):
        attempt.play(DRAW, RECYCLE)
    assert (format_moves(attempt.moves), attempt.cursor, len(attempt.positions)) == (
        "draw,draw",
        1,
        3,
    )


def test_one_redo_reverses_going_back():
    attempt = Tab().open(Origin(EASY, 1))
    attempt.play(*[DRAW] * 6)
    attempt.undo()
    attempt.go_back(1)
    attempt.redo()
    assert attempt.cursor == 5


def test_the_clock_runs_from_the_first_move_to_the_win_and_not_while_hidden():
    tab = Tab()
    attempt = tab.open(listed(CASTLE))
    tab.now += 100
    tab.play(attempt, proof(CASTLE, attempt.origin.deal)[:1])
    tab.now += 5
    attempt.clock.stop()
    tab.now += 100
    attempt.resume_clock()
    tab.now += 2
    tab.win(attempt)
    tab.now += 100
    attempt.resume_clock()
    assert not attempt.clock.is_running
    assert (attempt.clock.seconds, tab.statistics(CASTLE).best_ms) == (7, 7000)


@pytest.mark.parametrize("way", ["restart", "undo undo restart", "restart restart"])
def test_redo_after_a_restart_brings_the_time_back(way):
    tab = Tab()
    attempt = tab.play(tab.open(Origin(EASY, 1)), "draw draw")
    tab.now += 60
    for action in way.split():
        getattr(attempt, action)()
    assert (attempt.clock.seconds, attempt.clock.is_running) == (0, False)
    attempt.redo()
    assert attempt.clock.seconds == 60


@pytest.mark.parametrize(
    ("table", "text", "points"),
    [
        (Table("klondike-easy", "8S", waste="7H"), "w-t1", 5),
        (Table("klondike-easy", waste="AH"), "w-f", 10),
        (Table("klondike-easy", "<5C> AH"), "t1-f", 15),
        (Table("klondike-easy", "8S | <5C> 7H"), "t2-t1", 5),
        (Table("klondike-easy", "8S | 8C 7H"), "t2-t1", 0),
        (Table("klondike-easy", "8S", home="7H"), "fH-t1", -15),
        (Table("klondike-easy", stock="7H"), "draw", 0),
        (Table("klondike-easy", waste="7H"), "recycle", -100),
        (Table("klondike-medium", waste="7H", pass_=2), "recycle", 0),
        (Table("klondike-medium", waste="7H", pass_=3), "recycle", -20),
    ],
)
def test_standard_points(table, text, points):
    game, before, (move,) = table.game, table.position, parse_moves(text)
    assert standard_points(game, before, move, game.apply(before, move)) == points


def test_the_standard_score_has_a_floor_and_no_debt_beneath_it():
    tab, line = Tab(), proof(EASY, listed(EASY).deal)
    straight = tab.win(tab.open(listed(EASY)))
    wasteful = Tab().open(listed(EASY))
    wasteful.play(*[DRAW] * 24, RECYCLE)
    assert wasteful.score("standard") == 0
    wasteful.play(*line)
    assert wasteful.score("standard") == straight.score("standard")
    assert (straight.score("vegas"), straight.score("none")) == (208, None)
    straight.restart()
    assert (straight.score("vegas"), straight.score("standard")) == (-52, 0)
    assert tab.open(listed(CASTLE)).score("standard") is None


@pytest.mark.parametrize("game", [EASY, MEDIUM], ids=lambda game: game.id)
def test_no_cycle_of_moves_gains_points(game):
    cycles = 0
    for seed in range(40):
        random, position = Random(seed), scattered(game, seed)
        total, last_seen = 1000, {}
        for _ in range(150):
            scores = [shown_score(kind, total + 10**6, position) for kind in ("standard", "vegas")]
            if before := last_seen.get(game.identity(position)):
                cycles += 1
                assert scores[0] <= before[0] and scores[1] == before[1]
            last_seen[game.identity(position)] = scores
            if not (moves := game.legal_moves(position)):
                break
            move = random.choice(moves)
            after = game.apply(position, move)
            total, position = total + standard_points(game, position, move, after), after
    assert cycles > 500
