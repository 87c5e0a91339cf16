"""Spider's search and rating."""

from collections import Counter
from random import Random

import pytest

from patience.engines.solver import Search, solve
from patience.engines.spider.columns import (
    ColumnTable,
    all_moves,
    as_move,
    card_code,
    changed,
    filling_moves,
    likely_moves,
)
from patience.engines.spider.phase import ANY_ORDER, Style
from patience.engines.spider.player import Try
from patience.engines.spider.search import Stages
from patience.engines.spider.shorten import shortened
from patience.engines.work import Budget, Verdict, run_to_end
from patience.games import GAMES
from patience.rules.cards import KING, Card
from patience.rules.layout.text import parse_layout
from patience.rules.notation import DRAW, parse_moves
from patience.screening.rating import rate

ONE, TWO, FOUR = SPIDERS = [GAMES[f"spider-{suits}"] for suits in (1, 2, 4)]
each_game = pytest.mark.parametrize("game", SPIDERS, ids=lambda game: game.id)


def wins(game, position, moves):
    return game.is_won(game.replay(position, moves)[-1])


def searched_columns(table, position):
    return list(map(table.column_of, position.columns, position.hidden))


def blind_moves(position, seed=0):
    player = Try(ColumnTable(), position, seed)
    player.play()
    return player.moves


def carelessly_played(deal, stock_left):
    """A four-suit position after a few random moves between draws."""
    chance, position = Random(deal), FOUR.deal(deal)
    while len(position.stock) > stock_left:
        moves = FOUR.legal_moves(position)
        draws = DRAW in moves and chance.random() < 0.3
        position = FOUR.apply(position, DRAW if draws else chance.choice(moves))
    return position


def reachable(game, position):
    """Every position that the rules can lead to, with no pruning at all."""
    seen, waiting = {position}, [position]
    while waiting:
        position = waiting.pop()
        following = {game.apply_unchecked(position, move) for move in game.legal_moves(position)}
        waiting += following - seen
        seen |= following
    return seen


@pytest.mark.parametrize(
    ("game", "least_won", "longest_median"), [(ONE, 12, 130), (TWO, 12, 155), (FOUR, 9, 190)]
)
def test_wins_most_deals_with_short_lines(game, least_won, longest_median):
    solutions = {deal: solve(game, game.deal(deal), 30_000) for deal in range(9001, 9013)}
    lines = {deal: solution.moves for deal, solution in solutions.items() if solution.moves}
    assert len(lines) >= least_won
    assert all(wins(game, game.deal(deal), line) for deal, line in lines.items())
    assert sorted(map(len, lines.values()))[len(lines) // 2] <= longest_median


@each_game
def test_the_search_moves_as_the_rules_do(game):
    start = game.deal(9001)
    line = solve(game, start).moves
    table = ColumnTable()
    for position in game.replay(start, line)[::3]:
        columns = searched_columns(table, position)
        changes = all_moves(table, columns)
        legal = game.legal_moves(position)
        assert sorted(map(as_move, changes)) == sorted(move for move in legal if move != DRAW)
        assert set(likely_moves(table, columns)) <= set(filling_moves(table, columns)) <= {*changes}
        for change in changes:
            after = game.apply(position, as_move(change))
            assert changed(columns, change) == searched_columns(table, after)
        if DRAW in legal:
            drawn = table.after_draw(columns, [card_code(card) for card in position.stock])
            assert drawn == searched_columns(table, game.apply(position, DRAW))


def test_different_columns_have_different_keys():
    table = ColumnTable()
    piles = {
        (column[:height], min(hidden, height - 1))
        for deal in range(1, 40)
        for column in TWO.deal(deal).columns
        for height in range(1, len(column) + 1)
        for hidden in range(height)
    }
    assert len({table.column_of(*pile).key for pile in piles}) == len(piles)


# The deals with a draw to come are chosen because few positions can follow.
@pytest.mark.parametrize(
    ("stock_left", "deals", "limit"),
    [(0, range(1, 61), 300), (10, (71, 143, 267, 305, 428), 5_000)],
)
def test_a_lost_position_has_had_all_its_futures_searched(stock_left, deals, limit):
    positions = [carelessly_played(deal, stock_left) for deal in deals]
    lost = [each for each in positions if solve(FOUR, each, limit).verdict is Verdict.UNWINNABLE]
    assert len(lost) >= 5
    for position in lost:
        futures = reachable(FOUR, position)
        assert not any(map(FOUR.is_won, futures))
        budget = Budget(limit)
        stages = Stages(position, budget)
        stages.is_thorough = True
        run_to_end(stages.sweep(width=limit))
        # A position before a draw is met twice: in digging and in preparing.
        assert budget.used == sum(2 if future.stock else 1 for future in futures)


def test_running_out_of_likely_moves_does_not_prove_a_loss(monkeypatch):
    position = TWO.replay(TWO.deal(9001), solve(TWO, TWO.deal(9001)).moves)[-15]
    no_moves = Style(lambda table, columns: [], ANY_ORDER, familiarity=0)
    monkeypatch.setattr("patience.engines.spider.search._FINISH", no_moves)
    assert wins(TWO, position, solve(TWO, position).moves)


def test_splits_runs_to_fill_the_spaces_before_a_draw():
    position = parse_layout(
        ONE,
        "Talon: KS QS JS TS 9S 8S 7S 6S 5S 4S\nFoundations: " + "S-K " * 6 + "\n"
        "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\nAS\n3S 2S AS\n" + ":\n" * 7,
    )
    assert wins(ONE, position, solve(ONE, position).moves)


def test_a_table_too_bare_to_draw_is_lost():
    position = parse_layout(
        ONE,
        "Talon: KS QS JS TS 9S 8S 7S 6S 5S 4S\nFoundations: " + "S-K " * 7 + "\n"
        "3S 2S AS\n" + ":\n" * 9,
    )
    assert solve(ONE, position).verdict is Verdict.UNWINNABLE


@each_game
def test_wins_from_anywhere_on_a_winning_line(game):
    start = game.deal(9002)
    for position in game.replay(start, solve(game, start).moves)[20::25]:
        assert wins(game, position, solve(game, position).moves)


def test_wins_after_a_player_has_gone_their_own_way():
    for deal in range(9001, 9006):
        moves = blind_moves(TWO.deal(deal))
        position = next(each for each in TWO.replay(TWO.deal(deal), moves) if len(each.stock) == 30)
        assert wins(TWO, position, solve(TWO, position).moves)


def test_a_win_is_the_same_at_every_limit_that_allows_it():
    position = FOUR.deal(9003)
    solution = solve(FOUR, position, 2_000_000)
    assert solve(FOUR, position, solution.positions) == solution
    assert solve(FOUR, position, solution.positions - 1).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("limit", [1, 2, 30, 500])
def test_a_spent_budget_gives_a_legal_guess(limit):
    position = FOUR.deal(9001)
    solution = solve(FOUR, position, limit)
    assert (solution.verdict, solution.positions) == (Verdict.UNKNOWN, limit)
    assert solution.guess in FOUR.legal_moves(position)


def test_the_search_pauses_every_few_hundred_positions():
    search, before = Search(FOUR, FOUR.deal(9004), 20_000), 0
    while search.step() is None:
        assert search.positions - before < 1_000
        before = search.positions
    assert before > 1_000


@pytest.mark.parametrize(
    ("line", "shorter"),
    [
        ("t1-t4 t4-t1", ""),
        ("t1-t4 t4-t2", "t1-t2"),
        ("t1-t4 t3-t4 t4-t2x2", "t3-t1 t1-t2x2"),
        ("t3-t4 t3-t5 t4-t1", "t3-t1 t3-t5"),
        ("t1-t4 t3-t4 t3-t4", "t1-t4 t3-t4 t3-t4"),
    ],
)
def test_shortening_moves_a_run_once_where_it_can(line, shorter):
    position = parse_layout(
        ONE,
        "Foundations: " + "S-K " * 6 + "\n"
        "KS QS JS TS 9S 8S 7S 6S 5S\nKS QS JS TS 9S 8S 7S 6S\nAS 2S 3S 4S 5S AS 2S 3S 4S\n"
        + ":\n"
        * 7,
    )
    assert run_to_end(shortened(ONE, position, parse_moves(line))) == parse_moves(shorter)


@each_game
def test_the_blind_player_keeps_the_rules(game):
    start = game.deal(9001)
    for seed in range(3):
        player = Try(ColumnTable(), start, seed)
        runs_left = player.play()
        assert (runs_left == 0) == wins(game, start, player.moves)


def test_the_blind_player_is_not_swayed_by_cards_it_has_not_seen():
    for deal in range(9001, 9011):
        start = FOUR.deal(deal)
        moves = blind_moves(start)
        opening = moves[: moves.index(DRAW) + 1]
        unseen = FOUR.replay(start, opening)[-1].hidden
        columns = tuple(
            (Card(KING, 0),) * count + column[count:]
            for column, count in zip(start.columns, unseen, strict=True)
        )
        altered = start._replace(columns=columns, stock=start.stock[::-1])
        assert blind_moves(altered)[: len(opening)] == opening


@each_game
def test_every_rating_is_common(game):
    ratings = Counter(rate(game, game.deal(deal)) for deal in range(9001, 9016))
    assert sorted(ratings) == [1, 2, 3]
    assert min(ratings.values()) >= 2
