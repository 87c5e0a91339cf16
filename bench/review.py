"""How often a review can say why a move lost, and how soon it has its verdict."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median
from typing import NamedTuple

from bench.browser import built_site
from bench.markdown import print_table
from patience import GAMES, Game, Move, Position, Verdict, solve
from patience.engines.work import run_to_end
from patience.help.analysis import Analysis
from patience.help.claims import Cost
from patience.help.knowledge import Knowledge, Prospect
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES, WASTE
from tools.table import Table

GAMES_TIMED = (12, 1)  # in a full run and in a quick one
_TIMED = ("castle", "klondike-easy", "klondike-medium", "freecell", "tripeaks")
# The lost games of each, more where they are quick to review.
_FAMILIES = {
    "klondike-easy": 30,
    "klondike-hard": 30,
    "freecell": 60,
    "castle": 60,
    "spider-1": 30,
    "yukon": 30,
    "golf": 30,
    "tripeaks": 30,
    "pyramid": 30,
    "canfield": 30,
}
_QUICK_GAMES = 3
_DEALS_A_GAME = 10  # tried for each lost game that is wanted
_PATIENCE, _PROGRESS = 60, 3  # moves without progress that a casual player makes, and its appeal
_FIRST_DEAL = 100_001  # above every list
_LIMIT = 3_000
_WHIM = 0.3  # how often the player leaves the proved line
_PLAYED_ON = 10  # moves after the one that lost

# Seconds from the press on Review until the timeline shows a verdict, and until a move is judged.
_TIME_REVIEW = """async () => {
  const seconds = () => (performance.now() - start) / 1000;
  const until = async (test) => {
    while (!test() && seconds() < 30) await new Promise((next) => setTimeout(next, 10));
    return seconds();
  };
  const [timeline, text] = document.querySelectorAll("#timeline, #notice-text");
  const start = performance.now();
  document.querySelector("#dialog [data-value=review]").click();
  const share = (name) => parseFloat(timeline.style.getPropertyValue(name));
  const isJudged = () => /^Move /.test(text.textContent);
  const isLost = () => !timeline.hidden && share("--lost") < 99.99;
  return [await until(() => isLost() || isJudged()), await until(isJudged)];
}"""


class Lost(NamedTuple):
    deal: int
    moves: list[Move]  # as far as the one that lost


def lost_games(game: Game) -> Iterator[Lost]:
    """From winnable deals, played along a proved line but for a random move now and then."""
    random, deal = Random(game.id), _FIRST_DEAL
    while True:
        position, moves = game.deal(deal), list[Move]()
        line = list(solve(game, position, _LIMIT).moves)
        while line:
            move = line.pop(0)
            if random.random() < _WHIM:
                move = random.choice(sorted(game.legal_moves(position)))
                solution = solve(game, game.apply(position, move), _LIMIT)
                line = list(solution.moves)
                if solution.verdict is Verdict.UNWINNABLE:
                    yield Lost(deal, [*moves, move])
            position = game.apply(position, move)
            moves.append(move)
        deal += 1


def run(quick: bool) -> None:
    rows = [_reasons(GAMES[name], _QUICK_GAMES if quick else n) for name, n in _FAMILIES.items()]
    heads = ["game", "lost games", "move found", "concrete reason", "proved for good", "median CPU"]
    print_table("Reviews of a casual player's lost games", heads, rows)
    with built_site() as (browser, url):
        table = Table(browser.new_page(base_url=url, service_workers="block")).open()
        rows = [_time_reviews(table, GAMES[name], GAMES_TIMED[quick]) for name in _TIMED]
    heads = ["game", "games", "first verdict", "longest", "losing move judged", "longest"]
    print_table("From the press on Review, in Chromium: the median and the longest", heads, rows)


def played_casually(game: Game, deal: int) -> list[Move]:
    """Takes whatever looks like progress, and else draws, until it wins or runs out of ideas."""
    random, position, moves = Random(deal), game.deal(deal), list[Move]()
    reached, idle = {likeness(game, position)}, 0
    while not game.is_won(position) and idle < _PATIENCE:
        ways = []
        for move in sorted(game.moves(position)):
            after = game.apply_unchecked(position, move)
            if likeness(game, after) not in reached and move.source not in game.foundations:
                ways.append((_appeal(game, position, move, after) + random.random(), move, after))
        if not ways:
            break
        appeal, move, position = max(ways)
        idle = 0 if appeal >= _PROGRESS else idle + 1
        reached.add(likeness(game, position))
        moves.append(move)
    return moves


def _appeal(game: Game, before: Position, move: Move, after: Position) -> int:
    if move in STOCK_MOVES:
        return 1 if game.draw_size else -1
    if game.home.claims(move) or sum(after.hidden) < sum(before.hidden):
        return _PROGRESS + 1
    if move.source == WASTE:
        return _PROGRESS
    if move.target in game.cells or not before.cards_at(move.target):
        return -1
    lengths = (game.run_length(before, move.source), game.run_length(after, move.target))
    return 2 if move.size == lengths[0] < lengths[1] else -2 if move.size < lengths[0] else 0


def _reasons(game: Game, count: int) -> list[object]:
    """Of casual games that began winnable and are proved lost, what the review could say."""
    found, seconds = Counter[str](), []
    for deal in range(_FIRST_DEAL, _FIRST_DEAL + _DEALS_A_GAME * count):
        moves, knowledge = played_casually(game, deal), Knowledge(game)
        analysis = Analysis(knowledge, game.replay(game.deal(deal), moves), moves)
        if game.is_won(analysis.positions[-1]):
            continue
        started = time.process_time()
        while question := analysis.question_on_loss():
            knowledge.learn(question, run_to_end(question.start()))
        if analysis.judgement().prospect is not Prospect.NO_LONGER:
            continue
        seconds.append(time.process_time() - started)
        loss = analysis.loss()
        if loss and (why := loss.explanation):
            found["pinned"] += 1
            found["reason"] += why.cost.kind is not Cost.UNEXPLAINED
            found["for good"] += why.cost.is_for_good or why.cost.kind is Cost.NO_MOVES
        if len(seconds) == count:
            break
    shares = (
        f"{found[name] / max(1, len(seconds)):.0%}" for name in ("pinned", "reason", "for good")
    )
    return [game.id, len(seconds), *shares, f"{median(seconds or [0]):.1f} s"]


def _time_reviews(table: Table, game: Game, count: int) -> list[object]:
    random, times = Random(game.id), []
    for deal, moves in islice(lost_games(game), count):
        position = game.replay(game.deal(deal), moves)[-1]
        for _ in range(_PLAYED_ON):
            if legal := sorted(game.legal_moves(position)):
                moves.append(random.choice(legal))
                position = game.apply(position, moves[-1])
        table.switch(f"game={game.id}&deal={deal}", moves)
        table.tool("Menu").press("Enter")
        times.append(table.page.evaluate(_TIME_REVIEW))
    spreads = (pick(column) for column in zip(*times, strict=True) for pick in (median, max))
    return [game.id, count, *(f"{seconds:.1f} s" for seconds in spreads)]
