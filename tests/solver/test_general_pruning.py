"""Each shortcut of the general search, against a search that prunes nothing."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.mixes import REFERENCE, REFERENCE_GAMES, any_keys, as_toml, can_win, endgame, mix
from patience import PatienceError, Verdict, parse_game, parse_layout, solve
from patience.engines.general.deadlock import endangered, is_deadlocked
from patience.engines.general.piles import FIRST_COLUMN, can_pack
from patience.engines.general.plain import plain_search
from patience.engines.general.search import Pass
from patience.engines.general.steps import Board
from patience.engines.general.weights import weights_for
from patience.engines.work import Budget, run_to_end

NO_CELLS = {"cells.count": 0}
TO_FOUNDATIONS = NO_CELLS | {"foundations.build": "suit", "foundations.wraps": False}
# Keys laid over random ones, so that each shortcut is met often.
THEMES = {
    "any": {},
    "hosts alike": TO_FOUNDATIONS | {"columns.move": "runs"},
    "runs card by card": {"columns.move": "one-card", "columns.spaces": "any"},
    "heaps": NO_CELLS | {"columns.move": "any-face-up", "decks": 1},
    "whole suits": NO_CELLS | {"foundations.build": "whole-suits", "foundations.start": "empty"},
    "refilled": TO_FOUNDATIONS | {"columns.spaces": "reserve"},
    "taken back": TO_FOUNDATIONS | {"foundations.takes_back": True},
}
SCORPION = {
    "name": "Heaps in suit",
    "columns.cards": [7] * 7,
    "columns.face_down": [3, 3, 3, 3, 0, 0, 0],
    "columns.build": "same-suit",
    "columns.move": "any-face-up",
    "columns.spaces": "kings",
    "stock.onto": "columns",
}


def themed(theme, seed):
    random = Random(f"{theme} {seed}")
    while True:
        try:
            return parse_game(as_toml(any_keys(random, most_columns=3) | THEMES[theme]))
        except PatienceError:
            continue


def truth(game, position):
    """A replayed win is as good a witness as the unpruned search, which finds few."""
    verdict, line = run_to_end(plain_search(game, position, Budget(150), leaving=0))
    if verdict is Verdict.WINNABLE and game.is_won(game.replay(position, line)[-1]):
        return True
    return can_win(game, position, 250)


@cache
def decided(theme, seeds=range(25)):
    found = []
    for seed in seeds:
        game = themed(theme, seed)
        for position in (endgame(game, seed + 100 * size, size) for size in (9, 12, 15)):
            is_open = can_pack(game, position) and not game.is_won(position)
            if is_open and (is_winnable := truth(game, position)) is not None:
                found.append((game, position, is_winnable))
    return found


def finished(game, position, is_hasty):
    run = Pass(Board(game, weights_for(game), is_hasty), position, Budget(10**6))
    while not (run.is_won or run.is_exhausted):
        run.advance()
    assert not run.is_won or game.is_won(game.replay(position, run.line())[-1])
    return run


@pytest.mark.parametrize("theme", THEMES)
def test_the_exact_pass_gives_the_true_verdict_and_both_passes_play_legally(theme):
    labels = Counter()
    for game, position, is_winnable in decided(theme):
        assert finished(game, position, False).is_won == is_winnable, (game.text, str(position))
        assert finished(game, position, True).is_won <= is_winnable
        labels[is_winnable] += 1
    assert min(labels[True], labels[False]) >= 3


def test_no_winnable_position_is_deadlocked_and_many_lost_ones_are():
    found = Counter()
    for game, position, is_winnable in (case for theme in THEMES for case in decided(theme)):
        if not (game.has_twins or game.cell_count):
            board = Board(game, weights_for(game), is_hasty=False)
            found[is_winnable, is_deadlocked(board, tuple(board.laid_out(position)))] += 1
    assert not found[True, True]
    assert min(found[False, True], found[True, False]) > 15


@pytest.mark.parametrize("home", ["whole-suits", "suit"])
def test_checking_only_the_endangered_cards_finds_every_deadlock(home):
    game = parse_game(as_toml(SCORPION | {"foundations.build": home}))
    board, random, found = Board(game, weights_for(game), is_hasty=False), Random(1), Counter()
    for deal in range(1, 150):
        state = tuple(board.laid_out(game.deal(deal)))
        for _ in range(0 if is_deadlocked(board, state) else 40):
            alive = [state]
            for source, target, lift in board.steps(state, has_drawn=False):
                child = tuple(board.after(state, (source, target, lift)))
                suspects = endangered(board, state, source, target, lift[0])
                lost = is_deadlocked(board, child)
                assert is_deadlocked(board, child, suspects) == lost
                found[lost, bool(suspects)] += 1
                alive += [] if lost else [child]
            state = random.choice(alive)
    assert min(found[True, True], found[False, True], found[False, False]) > 50


@pytest.mark.parametrize("name", REFERENCE_GAMES)
def test_whole_deals_never_contradict_solvitaire(name):
    game, rows = REFERENCE_GAMES[name], (REFERENCE / f"{name}.jsonl").read_text().splitlines()
    verdicts = [
        (solve(game, parse_layout(game, row["layout"]), 2500).verdict, row["verdict"])
        for row in map(json.loads, rows[:12])
    ]
    assert {Verdict.WINNABLE, Verdict.UNWINNABLE} not in [set(pair) for pair in verdicts]
    assert any(ours is not Verdict.UNKNOWN for ours, _ in verdicts)


@pytest.mark.parametrize("is_hasty", [True, False], ids=["hasty", "exact"])
def test_the_quick_ways_to_a_position_agree_with_the_plain_ones(is_hasty):
    children = 0
    for seed in range(120):
        game, random = mix(seed, 6)[0], Random(seed)
        position = endgame(game, seed, 20) if seed % 2 else game.deal(seed + 1)
        if not can_pack(game, position):
            continue
        board, fresh = (Board(game, weights_for(game), is_hasty) for _ in range(2))
        start = board.laid_out(position)
        board.settle(start, None)
        state = tuple(start)
        for _ in range(15):
            steps, seen, plain = board.steps(state, has_drawn=False), set(), {}
            found = board.unseen(state, steps, seen)
            for step in steps:
                child = tuple(board.after(state, step))
                plain.setdefault(board.look(child), (step, child))
            assert (found, seen) == (list(plain.values()), set(plain)), seed
            if not found:
                break
            children += len(found)
            state = random.choice(found)[1]
            for pile in state[FIRST_COLUMN:]:
                whole = fresh.column(board.all[pile].cards)
                assert board.costs[pile] == fresh.costs[whole], seed
                assert board.marks[pile] == fresh.marks[whole], seed
    assert children > 2000
