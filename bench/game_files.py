"""The solver on the game files of tests/data/games, beside Solvitaire's recorded verdicts."""

from __future__ import annotations

import json
import time
from collections import Counter

from bench import ROOT
from bench.markdown import print_table
from patience import GAMES, Game, Position, Solution, Verdict, parse_game, parse_layout, solve
from patience.engines.families import family_of
from patience.engines.solver import DEFAULT_LIMIT

_QUICK_DEALS, _QUICK_LIMIT = 8, 10_000


class _Clock:
    """The CPU time that some searches took for each position."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._positions = 0

    def solve(self, game: Game, position: Position, limit: int) -> Solution:
        started = time.process_time()
        solution = solve(game, position, limit)
        self._seconds += time.process_time() - started
        self._positions += solution.positions
        return solution

    @property
    def cost(self) -> float:
        return self._seconds / self._positions


def run(quick: bool) -> None:
    limit, castle = _QUICK_LIMIT if quick else DEFAULT_LIMIT, GAMES["castle"]
    rows, totals = [], Counter[str]()
    for path in sorted((ROOT / "tests" / "data" / "games").glob("*.toml")):
        game, ours, castles = parse_game(path.read_text("utf-8")), _Clock(), _Clock()
        lines = path.with_suffix(".jsonl").read_text("utf-8").splitlines()
        counts = Counter[str]()
        for number, deal in enumerate(map(json.loads, lines[: _QUICK_DEALS if quick else None]), 1):
            verdict = ours.solve(game, parse_layout(game, deal["layout"]), limit).verdict
            castles.solve(castle, castle.deal(number), limit)  # in turn, so under the same load
            counts[verdict] += 1
            counts["theirs"] += deal["verdict"] != Verdict.UNKNOWN and deal["positions"] <= limit
            counts["wrong"] += {verdict, deal["verdict"]} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        totals += counts
        cost = f"{ours.cost / castles.cost:.1f}x"
        rows.append([game.name, family_of(game).value, *_counted(counts), cost])
    print_table(
        f"Game files within {limit:,} positions",
        [
            "game",
            "search",
            "won",
            "lost",
            "unknown",
            "Solvitaire decides",
            "contradictions",
            "cost",
        ],
        [*rows, ["all", "", *_counted(totals), ""]],
    )


def _counted(counts: Counter[str]) -> list[int]:
    return [counts[key] for key in (*Verdict, "theirs", "wrong")]
