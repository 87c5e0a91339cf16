"""How long Chromium's worker takes to prove a first deal, for the games of tests/data/games."""

from __future__ import annotations

from statistics import median

from bench import ROOT
from bench.browser import resting_page
from bench.markdown import print_table
from patience import parse_game
from tools.python_worker import python_worker

TRIALS = (11, 3)  # in a full run and in a quick one

# Each trial has a game of its own, so it pays for the search's tables as a player's first does.
_SOURCE = """
import json, time
from random import Random
from patience.engines.solver import solve
from patience.games.keys import game_from
from patience.play.survey import Survey
from patience.rules.shuffle import LAST_DEAL

def measure(text, seed):
    start, random = time.perf_counter(), Random(seed)
    game, survey = game_from(json.loads(text)), Survey()
    while not (survey.unplayed or survey.is_hopeless):
        deal = random.randint(1, LAST_DEAL)
        found = solve(game, game.deal(deal), survey.limit(is_awaited=True))
        survey.learn(deal, found.verdict, found.positions)
    return time.perf_counter() - start, survey.tried, len(survey.unplayed)
"""


def run(quick: bool) -> None:
    rows = []
    with resting_page() as (page, version), python_worker(page, _SOURCE) as worker:
        for path in sorted((ROOT / "tests" / "data" / "games").glob("*.toml")):
            game = parse_game(path.read_text("utf-8"))
            trials = [worker.call("measure", game.text, seed) for seed in range(TRIALS[quick])]
            seconds, tried, found = zip(*trials, strict=True)
            times = [f"{figure(seconds):.2f} s" for figure in (median, max)]
            rows.append([game.name, f"{sum(found)} of {len(trials)}", *times, median(tried)])
    print_table(
        f"A first deal, in the worker of Chromium {version}",
        ["game", "found", "median", "longest", "median shuffles"],
        rows,
    )
