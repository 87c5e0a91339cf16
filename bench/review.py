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
from patience import GAMES, Game, Move, Verdict, solve
from patience.engines.work import run_to_end
from patience.help.reasons import Cause, why_lost
from tools.table import Table

GAMES_LOST, GAMES_TIMED = (200, 20), (12, 1)  # in a full run and in a quick one
_TIMED = ("castle", "klondike-easy", "klondike-medium", "freecell", "tripeaks")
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
  document.querySelector("#dialog [data-value=review-as-warned]").click();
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
    _print_reasons(GAMES["castle"], GAMES_LOST[quick])
    with built_site() as (browser, url):
        table = Table(browser.new_page(base_url=url, service_workers="block")).open()
        rows = [_time_reviews(table, GAMES[name], GAMES_TIMED[quick]) for name in _TIMED]
    heads = ["game", "games", "first verdict", "longest", "losing move judged", "longest"]
    print_table("From the press on Review, in Chromium: the median and the longest", heads, rows)


def _print_reasons(game: Game, count: int) -> None:
    causes: Counter[Cause] = Counter()
    seconds = []
    for deal, (*moves, last) in islice(lost_games(game), count):
        before = game.replay(game.deal(deal), moves)[-1]
        started = time.process_time()
        causes[run_to_end(why_lost(game, before, last)).cause] += 1
        seconds.append(time.process_time() - started)
    rows = [[cause.name.lower().replace("_", " "), found] for cause, found in causes.most_common()]
    explained = 1 - causes[Cause.NONE_PROVED] / count
    title = f"Reasons in {count} lost games of {game.name}: {explained:.0%} have one"
    print_table(title, ["reason", "games"], rows)
    print(f"Median CPU time: {median(seconds) * 1000:.0f} ms; longest {max(seconds):.1f} s.\n")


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
