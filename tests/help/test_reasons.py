"""Why a move lost, checked by a search that prunes nothing."""

import json
from collections import Counter
from itertools import islice

import pytest

from bench.review import lost_games
from cli.running import output
from dealer.lines import UNLUCKY
from patience import GAMES, PatienceError, Verdict, advise, parse_layout, review, solve
from patience.engines.work import run_to_end
from patience.help.reasons import Cause, why_lost
from storage.tabs import CASTLE, EASY


def reachable(game, start, most=1500):
    seen, waiting = {game.identity(start)}, [start]
    while waiting and len(seen) < most:
        position = waiting.pop()
        afters = {game.identity(game.apply_unchecked(position, m)) for m in game.moves(position)}
        waiting += afters - seen
        seen |= afters
    return None if waiting else seen


def holds(game, reason, before, move, positions):
    cause, card, pile = reason
    after = game.apply(before, move)
    if cause is Cause.NO_MOVES:
        return not game.legal_moves(after)
    if cause in (Cause.LAST_SPACE, Cause.NO_SPACE):
        had_space = () in before.columns or cause is Cause.NO_SPACE
        return had_space and all(all(position.columns) for position in positions)
    if cause in (Cause.TURN_FORGONE, Cause.NEVER_TURNED):
        return {position.hidden_at(pile) for position in positions} == {after.hidden_at(pile)}
    if cause is Cause.NEVER_HOME:
        return all(position.foundations[card.suit] < card.rank for position in positions)
    is_covered = all(any(card in column[:-1] for column in at.columns) for at in positions)
    return is_covered and (cause is Cause.NEVER_DUG_OUT or pile == move.target)


@pytest.mark.parametrize(("game_id", "count"), [("castle", 25), ("klondike-hard", 12)])
def test_every_reason_is_true_in_every_line(game_id, count):
    game, checked = GAMES[game_id], Counter()
    for deal, (*moves, move) in islice(lost_games(game), count):
        before = game.replay(game.deal(deal), moves)[-1]
        if positions := reachable(game, game.apply(before, move)):
            reason = run_to_end(why_lost(game, before, move))
            assert holds(game, reason, before, move, positions), (before, move, reason)
            checked[reason.cause] += 1
    assert len(checked) >= 2


def test_review_pins_a_mistake_and_gives_a_move_that_wins():
    line = "t5-t3 t5-t7 t5-t3 t2-t3 t2-t1 t5-t2 t8-t5 t8-t2 t1-f"
    found, positions = review(CASTLE, CASTLE.deal(2), line), CASTLE.replay(CASTLE.deal(2), line)
    before = positions[found.lost_at - 1]
    assert solve(CASTLE, positions[found.lost_at]).verdict is Verdict.UNWINNABLE
    assert found.kind == "mistake" and solve(CASTLE, CASTLE.apply(before, found.better)).moves
    assert review(CASTLE, CASTLE.deal(2), line.split()[: found.lost_at - 1])[:3] == (None,) * 3
    assert "never winnable" in review(CASTLE, CASTLE.deal(3), []).reason


def test_the_review_command_does_not_blame_bad_luck():
    found = json.loads(output("review", "klondike-easy", "65", UNLUCKY, "--json"))
    assert found | {"reason": ""} == {
        "lost_at": 31,
        "kind": "unlucky",
        "better": None,
        "reason": "",
    }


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
