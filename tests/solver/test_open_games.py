"""Castle, FreeCell and Eight Off on whole deals: verdicts, limits, lines and ratings."""

from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest
from open_endgames import OPEN_GAMES, can_win, cramped, endgame

from engine.mixes import REFERENCE_GAMES
from patience import GAMES, Position, Verdict, solve
from patience.engines.freecell.board import rules_of
from patience.engines.freecell.plans import CELL, FOUNDATION, SPACE, Seating, moves_of, shortened
from patience.engines.solver import Search
from patience.engines.work import run_to_end
from patience.rules.cards import DECK, KING
from patience.rules.layout.text import parse_layout
from patience.rules.notation import format_moves
from patience.screening.rating import score
from patience.variants import NO_CARD

ROOT = Path(__file__).parents[2]
CASTLE, FREECELL = GAMES["castle"], GAMES["freecell"]
NUMBERS = {str(card): number for number, card in enumerate(DECK)}
NUMBERS |= {"space": SPACE, "cell": CELL, "home": FOUNDATION}

every_game = pytest.mark.parametrize("game", [GAMES[name] for name in OPEN_GAMES], ids=OPEN_GAMES)


def test_castle_agrees_with_the_reference_verdicts():
    rows = (ROOT / "tests/data/castle.tsv").read_text().splitlines()[1:151]
    solutions = []
    for deal, verdict, _ in map(str.split, rows):
        solutions.append(solve(CASTLE, CASTLE.deal(int(deal))))
        assert solutions[-1].verdict in (verdict, Verdict.UNKNOWN), deal
    assert sum(solution.verdict is Verdict.UNKNOWN for solution in solutions) <= 1
    assert median(len(solution.moves) for solution in solutions if solution.moves) <= 100


@pytest.mark.parametrize("game_id", ["freecell", "eight-off"])
def test_games_with_cells_are_won_in_short_lines_that_move_runs(game_id):
    game = GAMES[game_id]
    lines = [solve(game, game.deal(deal)).moves for deal in range(1, 51)]
    assert all(lines)
    assert median(map(len, lines)) <= 92
    assert any(move.size > 2 for line in lines for move in line)


def test_the_impossible_freecell_deal_is_proved_lost():
    assert solve(FREECELL, FREECELL.deal(11982)).verdict is Verdict.UNWINNABLE


def test_a_freecell_deal_that_the_tidy_pass_gives_up_is_won_soon_after():
    assert solve(FREECELL, FREECELL.deal(1941), 50_000).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("deal", [1558, 1698, 1992])
def test_castle_deals_that_the_first_pass_misses_are_won(deal):
    assert solve(CASTLE, CASTLE.deal(deal)).verdict is Verdict.WINNABLE


@every_game
def test_every_position_on_a_line_is_solved_afresh(game):
    start = game.deal(1002)
    for position in game.replay(start, solve(game, start).moves)[::4]:
        assert solve(game, position).verdict is Verdict.WINNABLE


@every_game
def test_one_column_of_every_card_can_be_searched(game):
    aces = len(game.rules.cards_dealt_home)
    cards, home = DECK[aces:], (aces // 4,) * 4
    position = Position((cards[::-1], *[()] * 7), (0,) * 8, home, (None,) * game.cell_count)
    assert len(solve(game, position).moves) == 52 - aces
    buried = position._replace(columns=(cards, *[()] * 7))
    assert solve(game, buried, 2000).positions <= 2000


@pytest.mark.parametrize(
    ("game_id", "deal"), [("castle", 1558), ("castle", 1), ("freecell", 1), ("eight-off", 1)]
)
def test_the_limit_only_decides_where_the_search_stops(game_id, deal):
    game = GAMES[game_id]
    position = game.deal(deal)
    full = solve(game, position)
    assert solve(game, position, full.positions) == full
    for limit in {1, full.positions // 2 + 1, full.positions - 1}:
        cut = solve(game, position, limit)
        assert (cut.verdict, cut.positions) == (Verdict.UNKNOWN, limit)
        assert cut.guess in game.legal_moves(position)


@every_game
def test_guesses_from_a_tiny_search_mostly_keep_the_game_winnable(game):
    kept = []
    for deal in range(1001, 1026):
        position = game.deal(deal)
        if solve(game, position, 3000).moves and (guess := solve(game, position, 100).guess):
            kept.append(bool(solve(game, game.apply(position, guess), 10_000).moves))
    assert len(kept) >= 10
    assert sum(kept) >= 0.85 * len(kept)


def test_a_long_search_pauses_often_and_reports_its_progress():
    search = Search(FREECELL, FREECELL.deal(11982), 10_000)
    counts = [0]
    while search.step() is None:
        counts.append(search.positions)
    assert counts[-1] > 9000
    assert all(0 <= after - before <= 1000 for before, after in pairwise(counts))


@every_game
def test_lines_neither_come_back_to_a_layout_nor_move_a_card_twice_running(game):
    for deal in range(1001, 1021):
        moves = solve(game, game.deal(deal)).moves
        positions = game.replay(game.deal(deal), moves)
        layouts = {(frozenset(p.columns), frozenset(p.cells)) for p in positions}
        assert len(layouts) == len(positions)
        for first, second in pairwise(moves):
            assert (first.target, first.size) != (second.source, second.size), deal


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("QH:cell QH:space QH:KC", "t1-t2"),
        ("QH:KC QH:KS", ""),
        ("JC:cell QD:KC JC:QD", "t3-t2x2"),
    ],
    ids=["detour", "there and back", "run through a cell"],
)
def test_shortening(plan, expected):
    text = "Foundations: C-T D-J H-J S-Q\nKS QH\nKC\nKH QD JC\nKD QC\n:\n:\n:\n:"
    position, rules = parse_layout(FREECELL, text), rules_of(FREECELL)
    plays = [tuple(NUMBERS[name] for name in play.split(":")) for play in plan.split()]
    plays = run_to_end(shortened(Seating.of(rules, position), plays))
    assert format_moves(moves_of(rules, position, plays)) == expected


def test_the_simulated_player_tells_a_notorious_deal_from_an_easy_one():
    assert score(FREECELL, FREECELL.deal(1941)) < 20 < 60 < score(FREECELL, FREECELL.deal(25904))
    won = FREECELL.deal(1)._replace(columns=((),) * 8, foundations=(KING,) * 4)
    assert score(FREECELL, won) == 100


def test_where_no_card_can_be_set_aside_most_losses_are_seen_at_once():
    game = REFERENCE_GAMES["bakers-dozen"]
    verdicts = [solve(game, game.deal(deal), 1).verdict for deal in range(1, 41)]
    assert 25 < verdicts.count(Verdict.UNWINNABLE) < 40


def test_those_losses_are_real():
    shape, seen_at_once = ("castle", 5, 0, 4), 0
    game = cramped(shape)[0].varied(spaces=NO_CARD)
    for position in (endgame(shape, seed) for seed in range(40)):
        if solve(game, position, 1).verdict is Verdict.UNWINNABLE:
            assert can_win(game, position) is not True, position
            seen_at_once += 1
    assert seen_at_once >= 5
