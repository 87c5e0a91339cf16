"""What holds for any game file, over generated mixes of rules."""

import pickle
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.file_referee import Referee
from engine.mixes import can_win, endgame, mix
from patience import Move, Verdict, advise, format_layout, parse_layout, parse_move, review, solve
from patience.engines.seen import as_seen, worlds
from patience.games import game_in
from patience.games.grids import check_grid
from patience.rules.rule_table import keys_of, rules_from
from patience.rules.safety import safe_home_move
from patience.screening.line_code import decode_line, encode_line

SEEDS = range(120)


def walk(game, position, random, length):
    for _ in range(length):
        yield position
        if not (moves := sorted(game.legal_moves(position))):
            return
        weights = [
            12 if move.target == "f" else 0.2 if move.target[0] == "c" else 1 for move in moves
        ]
        position = game.apply(position, random.choices(moves, weights)[0])


@cache
def samples(seed):
    game, random = mix(seed)[0], Random(seed)
    early = list(walk(game, game.deal(seed + 1), random, 60))[::6]
    return early + list(walk(game, endgame(game, seed, 20), random, 20))[::3]


def test_the_mixes_cover_every_value():
    seen = Counter((key, str(value)) for seed in SEEDS for key, value in mix(seed)[1].items())
    for key, count in {"columns.move": 4, "columns.spaces": 4, "foundations.start": 5}.items():
        assert sum(name == key for name, _ in seen) == count
    assert max(mix(seed)[0].column_count for seed in SEEDS) == 18


def test_every_card_is_dealt_as_the_file_says_and_none_is_ever_lost():
    for seed in SEEDS:
        game, keys = mix(seed)
        deal = game.deal(seed + 1)
        assert list(map(len, deal.columns)) == keys["columns.cards"], keys
        assert len(deal.reserve + deal.spread) == keys["reserve.cards"]
        for position in samples(seed):
            home = (card for pile in game.foundations for card in position.cards_at(pile))
            cards = Counter([*position.cards_in_play(), *home])
            assert (len(cards), set(cards.values())) == (52, {keys["decks"]}), keys


def test_moves_and_their_results_agree_with_an_independent_referee():
    for seed in SEEDS:
        game, keys = mix(seed)
        for position in samples(seed):
            moves = game.legal_moves(position)
            assert sorted(map(str, moves)) == sorted(Referee(keys, position).moves()), keys
            for move in Random(seed).sample(moves, min(len(moves), 4)):
                referee = Referee(keys, position)
                referee.play(str(move))
                assert Referee(keys, game.apply(position, move)).state() == referee.state(), keys


def test_a_move_is_refused_if_and_only_if_it_is_not_listed():
    for seed in SEEDS:
        game = mix(seed)[0]
        piles = {*game.piles, "f", "w", "stock", "r", "r1", "fS2", "t18", "c1"}
        for position in samples(seed)[1::8]:
            legal = set(game.legal_moves(position))
            tried = {Move(source, target) for source in piles for target in piles}
            tried |= {move._replace(size=move.size + 1) for move in legal} | legal
            assert {move for move in tried if not game.refusal(position, move)} == legal, seed


def test_layouts_moves_and_proofs_read_back():
    for seed in SEEDS:
        game, keys = mix(seed)
        for position in samples(seed)[::2]:
            assert parse_layout(game, format_layout(game, position)) == position, keys
            moves = game.legal_moves(position)
            assert [parse_move(str(move)) for move in moves] == moves
            assert decode_line(encode_line(moves)) == moves


def test_rules_are_equal_after_every_way_of_carrying_them():
    for seed in SEEDS:
        game = mix(seed)[0]
        rules = game.rules
        copies = (
            rules_from(keys_of(rules)),
            pickle.loads(pickle.dumps(rules)),
            game_in(game.text).rules,
        )
        assert {rules, *copies} == {rules}
    assert len({mix(seed)[0].rules for seed in SEEDS}) == len(SEEDS)


def test_every_pile_has_one_place_in_every_grid():
    for seed in SEEDS:
        game = mix(seed)[0]
        assert len(game.plans.grids) > 1
        for grid in game.plans.grids:
            check_grid(game, grid)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_the_pruned_search_agrees_with_an_unpruned_one(first):
    labels = Counter()
    for seed in range(first, first + 100):
        game, keys = mix(seed, most_columns=3)
        for position in (endgame(game, seed), endgame(game, seed + 1000)):
            if (label := can_win(game, position, 400)) is not None:
                labels[label] += 1
                expected = Verdict.WINNABLE if label else Verdict.UNWINNABLE
                assert solve(game, position).verdict is expected, (keys, str(position))
                if label and (safe := safe_home_move(game, position)):
                    assert can_win(game, game.apply(position, safe), 400) is not False
    assert min(labels[True], labels[False]) > 10


def test_what_is_seen_hides_every_face_down_card_and_its_worlds_agree_with_it():
    for seed in SEEDS:
        game = mix(seed)[0]
        deal = game.deal(seed + 1)
        seen = as_seen(game, [deal])
        unknown = sum(not card.rank for card in seen.cards_in_play())
        assert unknown == sum(deal.hidden) + len(deal.stock) + len(deal.reserve[1:])
        world = next(worlds(game, seen))
        assert as_seen(game, [world]) == seen
        assert sorted(world.cards_in_play()) == sorted(deal.cards_in_play())


@pytest.mark.parametrize("seed", range(24))
def test_advice_is_legal_and_a_review_is_true(seed):
    game = mix(seed, most_columns=3)[0]
    start = endgame(game, seed)
    game.replay(start, advise(game, start).moves)
    moves, position = [], start
    while len(moves) < 6 and not game.is_won(position) and game.legal_moves(position):
        moves.append(Random(seed).choice(sorted(game.legal_moves(position))))
        position = game.apply(position, moves[-1])
    found, positions = review(game, start, moves), game.replay(start, moves)
    assert found.reason
    if found.lost_at:
        assert can_win(game, positions[found.lost_at - 1], 3000) is not False
        assert can_win(game, positions[found.lost_at], 3000) is not True
