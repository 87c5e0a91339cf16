"""Each rule that prunes the open games' search, against a search that prunes nothing."""

from collections import Counter
from random import Random

import pytest
from open_endgames import OPEN_GAMES, SHAPES, can_win, cramped, endgame

from patience import GAMES, Verdict, solve
from patience.engines.freecell.board import HOME, rules_of, totals
from patience.engines.freecell.passes import ExactBoard, HastyBoard, RelaxedBoard, best_first
from patience.engines.freecell.plans import moves_of, plan_of
from patience.engines.freecell.search import search
from patience.engines.freecell.tidy import Digger
from patience.engines.freecell.weights import TUNED
from patience.engines.work import Budget, run_to_end
from patience.rules.cards import DECK
from patience.rules.notation import Move

every_shape = pytest.mark.parametrize("shape", SHAPES, ids=str)
every_game = pytest.mark.parametrize("game_id", OPEN_GAMES)


def decided(shape):
    """Endgames, each with whether it can be won."""
    game = cramped(shape)[0]
    for seed in range(60 if shape[3] > 4 else 400):
        position = endgame(shape, seed)
        if (is_winnable := can_win(game, position)) is not None:
            yield position, is_winnable


def wins(board, shape, position):
    _, rules, weights = cramped(shape)
    verdict, _ = run_to_end(best_first(board(rules, weights), position, Budget(10**6)))
    assert verdict is not Verdict.UNKNOWN
    return verdict is Verdict.WINNABLE


def unordered(position):
    cells = frozenset(filter(None, position.cells))
    return tuple(sorted(position.columns)), cells, position.foundations


def wander(game, position, seed, length):
    random = Random(seed)
    while length and (moves := game.legal_moves(position)):
        position = game.apply(position, random.choice(moves))
        length -= 1
        yield position


@every_shape
def test_the_whole_search_gives_the_true_verdict(shape):
    game = cramped(shape)[0]
    verdicts = Counter()
    for position, is_winnable in decided(shape):
        verdict, moves = run_to_end(search(game, position, Budget(10**6)))
        assert verdict is (Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE), position
        assert game.is_won(game.replay(position, moves)[-1]) == is_winnable
        verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]) >= 5


@every_shape
def test_the_exact_pass_alone_gives_the_true_verdict(shape):
    for position, is_winnable in decided(shape):
        assert wins(ExactBoard, shape, position) == is_winnable, position


without_twins = pytest.mark.parametrize(
    "shape", [s for s in SHAPES if s[0] not in ("castle", "freecell")], ids=str
)


def key_of(tidy):
    return tidy[2] + sum(pile.key for pile in tidy[0])


def dug_from(digger, start):
    """Every step from every position that the digger reaches."""
    waiting = [digger.lay_out(start, bytearray())]
    reached = {(frozenset(waiting[0][0]), *waiting[0][1:])}
    while waiting:
        tidy = waiting.pop()
        for step in digger.steps(tidy, key_of(tidy), ()):
            after = digger.after(tidy, step, bytearray())
            yield tidy, step, after
            if (form := (frozenset(after[0]), *after[1:])) not in reached:
                reached.add(form)
                waiting.append(after)


@without_twins
def test_digging_gets_as_many_of_each_suit_home_as_any_line(shape):
    game, rules, weights = cramped(shape)
    checked = 0
    for seed in range(150):
        digger, start = Digger(rules, weights), endgame(shape, seed)
        first = digger.lay_out(start, bytearray())[2]
        homes = {first} | {after[2] for _, _, after in dug_from(digger, start)}
        heights = [{card % 4: card // 4 for card in range(56) if h >> card & 1} for h in homes]
        for position in wander(game, start, seed, 40):
            checked += position.foundations != start.foundations
            assert any(
                all(height[suit] >= position.foundations[suit] for suit in range(4))
                for height in heights
            ), position
    assert checked >= 100


@without_twins
def test_a_key_names_one_tidy_position_and_a_step_says_when_it_needs_tidying(shape):
    _, rules, weights = cramped(shape)
    steps = 0
    for seed in range(100):
        digger, named = Digger(rules, weights), {}
        for tidy, step, after in dug_from(digger, endgame(shape, seed)):
            form = frozenset(after[0]), *after[1:]
            assert named.setdefault(step[1], form) == named.setdefault(key_of(after), form) == form
            assert digger.after(tidy, (*step[:2], True, *step[3:]), bytearray()) == after
            steps += 1
    assert steps >= 100


@pytest.mark.parametrize("game_id", ["bakers-game", "seahaven"])
def test_digging_agrees_with_the_exact_pass_on_whole_deals(game_id):
    game, verdicts = GAMES[game_id], Counter()
    for deal in range(1001, 1061):
        board = ExactBoard(rules_of(game), TUNED[game.tuned_as])
        *_, position = game.deal(deal), *wander(game, game.deal(deal), deal, 3)
        exact, _ = run_to_end(best_first(board, position, Budget(3000)))
        if exact is not Verdict.UNKNOWN:
            assert solve(game, position).verdict is exact, deal
            verdicts[exact] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]) >= 5


@every_shape
def test_the_relaxed_game_is_won_whenever_the_real_one_is(shape):
    for position, is_winnable in decided(shape):
        assert wins(RelaxedBoard, shape, position) or not is_winnable, position


@every_shape
def test_the_relaxed_game_can_follow_any_real_move_or_else_makes_a_safe_one(shape):
    game, rules, weights = cramped(shape)
    piles_named = game.columns + game.cells
    for seed in range(100):
        random, position = Random(seed), endgame(shape, seed)
        board = RelaxedBoard(rules, weights)
        piles = board.lay_out(position)
        for _ in range(25):
            home = rules.home(position.foundations)
            followed, has_safe_move = {}, False
            for source, target, (_, size, cards, rest) in board.steps(piles, home):
                name = piles_named[source]
                if target != HOME:
                    followed[Move(name, piles_named[target], size)] = source, target, cards, rest
                elif position.cards_at(name)[-1] == DECK[cards[0]]:
                    followed[Move(name, "f")] = source, target, cards, rest
                    has_safe_move |= cards[0] in home.safe
            real = {move: game.apply(position, move) for move in game.legal_moves(position)}
            choices = [move for move in real if move in followed]
            reached = {unordered(real[move]) for move in choices} | {unordered(position)}
            assert has_safe_move or reached >= set(map(unordered, real.values())), position
            if not choices:
                break
            move = random.choice(choices)
            source, target, cards, rest = followed[move]
            position, piles[source] = real[move], rest
            if target != HOME:
                piles[target] = board.grow(piles[target], cards)


def test_the_endgames_include_some_that_mislead_the_inexact_passes():
    mistakes = Counter(
        board
        for shape in SHAPES
        for position, is_winnable in decided(shape)
        for board in (HastyBoard, RelaxedBoard)
        if wins(board, shape, position) != is_winnable
    )
    assert mistakes[HastyBoard] >= 10
    assert mistakes[RelaxedBoard] >= 2


@every_shape
def test_a_safe_card_going_home_never_loses(shape):
    game, rules, _ = cramped(shape)
    checked = 0
    for position, is_winnable in decided(shape):
        safe = {DECK[card] for card in rules.home(position.foundations).safe}
        for move in game.home_moves(position):
            if is_winnable and position.cards_at(move.source)[-1] in safe:
                assert can_win(game, game.apply(position, move)) is not False, position
                checked += 1
    assert checked >= 10


@pytest.mark.parametrize(
    ("game_id", "foundations", "safe"),
    [
        ("castle", (3, 2, 2, 2), "4C 3D 3H 3S"),
        ("castle", (3, 3, 2, 1), "3H 2S"),
        ("freecell", (4, 3, 3, 2), "5C 4D 4H 3S"),
        ("freecell", (4, 3, 3, 1), "2S"),
        ("freecell", (4, 4, 4, 0), "5C AS"),
        ("eight-off", (9, 0, 13, 2), "TC AD 3S"),
    ],
)
def test_which_cards_are_safe(game_id, foundations, safe):
    home = rules_of(GAMES[game_id]).home(foundations)
    assert {str(DECK[card]) for card in home.safe} == set(safe.split())


@every_shape
def test_exact_keys_forget_the_order_of_the_piles_and_nothing_else(shape):
    game, rules, weights = cramped(shape)
    for seed in range(20):
        board = ExactBoard(rules, weights)
        pairs = {
            (totals(board.lay_out(position), rules.home(position.foundations))[0], layout)
            for position in wander(game, endgame(shape, seed), seed, 40)
            for layout in [unordered(position)]
        }
        assert len(pairs) == len(dict(pairs)) == len({layout for _, layout in pairs})


@every_game
def test_steps_are_legal_and_reach_all_that_the_legal_moves_reach(game_id):
    game = GAMES[game_id]
    rules, longest = rules_of(game), 0
    for deal in range(1001, 1005):
        start = game.deal(deal)
        for position in game.replay(start, solve(game, start).moves):
            board = ExactBoard(rules, TUNED[game.tuned_as])
            reached = set()
            for step in board.steps(board.lay_out(position), rules.home(position.foundations)):
                moves = moves_of(rules, position, plan_of(rules, position, [step]))
                reached.add(unordered(game.replay(position, moves)[-1]))
                longest = max(longest, step[2][1])
            legal = {unordered(game.apply(position, move)) for move in game.legal_moves(position)}
            assert legal - {unordered(position)} <= reached
    assert longest >= 4


def test_castle_mid_games_on_the_full_table():
    game = GAMES["castle"]
    verdicts = Counter()
    for deal in range(1001, 1061):
        *_, position = game.deal(deal), *wander(game, game.deal(deal), deal, 12)
        if (is_winnable := can_win(game, position, 300)) is not None:
            verdict = solve(game, position).verdict
            assert verdict is (Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE)
            verdicts[verdict] += 1
    assert verdicts[Verdict.UNWINNABLE] >= 10
