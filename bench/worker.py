"""The solver in Chromium's worker: time to a win, and memory at the limit."""

from __future__ import annotations

import math
import sys
from statistics import median

from playwright.sync_api import Page

from bench import ROOT
from bench.browser import resting_page
from bench.markdown import print_table
from patience import GAMES, Game
from patience.engines.solver import DEFAULT_LIMIT
from patience.screening.proofs import read_proofs
from tools.python_worker import python_worker

# How many deals are solved, counting from 1, in a full run and in a quick one.
SAMPLE = (100, 10)
HARD_DEALS = (100, 0)  # how many more are tried, in search of one that reaches the limit

_SOURCE = """
import time
import pyodide_js
from patience import GAMES, solve

def measure(game_id, deal):
    game = GAMES[game_id]
    position = game.deal(deal)
    start = time.perf_counter()
    solution = solve(game, position)
    return solution.verdict.value, solution.positions, time.perf_counter() - start

def memory():
    return pyodide_js._module.HEAPU8.length
"""


def run(quick: bool) -> None:
    with resting_page() as (page, version):
        rows = [_measure(page, game, quick) for game in GAMES.values()]
        print_table(
            f"In the worker of Chromium {version}, within {DEFAULT_LIMIT:,} positions",
            ["game", "deals", "won", "median win", "90th percentile", "most positions", "memory"],
            rows,
        )
    print("Memory is the worker's WebAssembly memory, which never shrinks, after every search.\n")


def _measure(page: Page, game: Game, quick: bool) -> list[object]:
    print(f"Solving {game.id} in Chromium...", file=sys.stderr)
    count = SAMPLE[quick]
    with python_worker(page, _SOURCE) as worker:
        results = [worker.call("measure", game.id, deal) for deal in range(1, count + 1)]
        most = max(positions for _, positions, _ in results)
        for deal in _unlisted(game, above=count)[: HARD_DEALS[quick]]:
            if most >= 0.99 * DEFAULT_LIMIT:
                break
            most = max(most, worker.call("measure", game.id, deal)[1])
        memory = worker.call("memory")
    times = sorted(seconds for verdict, _, seconds in results if verdict == "winnable")
    spread = [median(times), times[math.ceil(0.9 * len(times)) - 1]] if times else []
    milliseconds = [f"{seconds * 1000:,.0f} ms" for seconds in spread] or ["-", "-"]
    return [
        game.id,
        f"1 to {count}",
        len(times),
        *milliseconds,
        f"{most:,}",
        f"{memory / 1e6:.0f} MB",
    ]


def _unlisted(game: Game, above: int) -> list[int]:
    """Deals that screening did not win."""
    record = read_proofs(ROOT / "data", game.id)
    return sorted(
        set(range(above + 1, record.screened + 1)) - {proof.deal for proof in record.proofs}
    )
