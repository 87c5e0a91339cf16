"""The solver on CPython: verdicts, lines, time and memory, beside Freecell Solver."""

from __future__ import annotations

import csv
import json
import math
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from bench import ROOT
from bench.markdown import print_table
from patience import GAMES, Game, Verdict, format_layout, solve
from patience.engines.families import Family, family_of
from patience.engines.solver import DEFAULT_LIMIT
from patience.rules.values.home import Winning
from patience.screening.proofs import read_proofs

# How many deals are solved, counting from 1, in a full run and in a quick one.
USUAL_SAMPLE = (200, 5)
SAMPLES = {
    "castle": (500, 20),
    "klondike": (500, 10),
    "freecell": (1000, 20),
    "eight-off": (1000, 20),
}
# fc-solve plays every open game. These are its names where they are not our ids.
FC_SOLVE_NAMES = {"castle": "beleaguered_castle", "seahaven": "seahaven_towers"}
HIGHER_LIMIT = 5_000_000  # for telling which of the undecided deals are winnable
IMPOSSIBLE_FREECELL_DEAL = 11982
MEMORY_CANDIDATES = 3
# The samples of these games are decided too soon to use much memory.
HARDER_DEALS = {"castle": [2072], "freecell": [IMPOSSIBLE_FREECELL_DEAL]}


class Outcome(NamedTuple):
    deal: int
    verdict: Verdict
    line: int
    seconds: float  # of CPU
    positions: int = 0


Outcomes = dict[str, list[Outcome]]  # by game id


def run(quick: bool, game_ids: Iterable[str] = GAMES) -> None:
    ours: Outcomes = {}
    peers: Outcomes = {}
    for game in (GAMES[game_id] for game_id in game_ids):
        print(f"Solving {game.id}...", file=sys.stderr)
        has_peer = _is_open(game.id) and shutil.which("fc-solve")
        # Taking turns deal by deal puts both solvers under the same load.
        for deal in range(1, SAMPLES.get(game.family, USUAL_SAMPLE)[quick] + 1):
            ours.setdefault(game.id, []).append(_solve(game, deal, DEFAULT_LIMIT))
            if has_peer:
                peers.setdefault(game.id, []).append(_fc_solve(game, deal))
    _print_verdicts(ours)
    if any(map(_is_open, ours)):
        _print_comparison(ours, peers)
    _print_shares(ours, DEFAULT_LIMIT if quick else HIGHER_LIMIT)
    if "freecell" in ours:
        _print_impossible_deal()
    _print_memory(ours, (2_000, 20_000) if quick else (DEFAULT_LIMIT, 2_000_000))
    _print_lists(ours)


def _is_open(game_id: str) -> bool:
    return family_of(GAMES[game_id]) is Family.FREECELL


def _solve(game: Game, deal: int, limit: int) -> Outcome:
    started = time.process_time()
    verdict, positions, moves, _ = solve(game, game.deal(deal), limit)
    return Outcome(deal, verdict, len(moves), time.process_time() - started, positions)


def _fc_solve(game: Game, deal: int) -> Outcome:
    name = FC_SOLVE_NAMES.get(game.id, game.id.replace("-", "_"))
    command = ["fc-solve", "-g", name, "-l", "amateur-star"]
    command += ["-mi", str(DEFAULT_LIMIT), "-m", "-sel"]  # print moves only, and why it stopped
    layout = format_layout(game, game.deal(deal))
    before = _children_seconds()
    output = subprocess.run(command, input=layout, capture_output=True, text=True).stdout
    seconds = _children_seconds() - before
    for words, verdict in (
        ("This game is solveable", Verdict.WINNABLE),
        ("Iterations count exceeded", Verdict.UNKNOWN),
        ("I could not solve this game", Verdict.UNWINNABLE),
    ):
        if words in output:
            return Outcome(deal, verdict, output.count("\nMove "), seconds)
    raise RuntimeError(f"fc-solve gave no verdict on {game.id} {deal}: {output[-200:]!r}")


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _print_verdicts(ours: Outcomes) -> None:
    rows = []
    for game_id, outcomes in ours.items():
        times = sorted(outcome.seconds for outcome in _with(Verdict.WINNABLE, outcomes))
        spread = [median(times), times[math.ceil(0.9 * len(times)) - 1]] if times else []
        milliseconds = [f"{seconds * 1000:,.0f} ms" for seconds in spread] or ["-", "-"]
        rows.append([game_id, f"1 to {len(outcomes)}", *_summary(game_id, outcomes), *milliseconds])
    print_table(
        f"Verdicts within {DEFAULT_LIMIT:,} positions",
        ["game", "deals", *_SUMMARY, "median win", "90th percentile"],
        rows,
    )


def _print_comparison(ours: Outcomes, peers: Outcomes) -> None:
    if not peers:
        print("fc-solve is not installed (Debian: freecell-solver-bin), so it was not measured.\n")
        return
    rows = []
    for game_id, theirs in peers.items():
        peer_seconds = _total_seconds(theirs)
        ratio = f"{_total_seconds(ours[game_id]) / peer_seconds:.2f}x" if peer_seconds else "-"
        rows.append([game_id, "patience", *_summary(game_id, ours[game_id]), ratio])
        rows.append([game_id, "fc-solve", *_summary(game_id, theirs), "1x"])
    print_table(
        f"Beside `fc-solve -l amateur-star -mi {DEFAULT_LIMIT}`, started once for each deal",
        ["game", "solver", *_SUMMARY, "ratio"],
        rows,
    )


def _print_shares(ours: Outcomes, limit: int) -> None:
    """The games that clear the table have few enough positions to be searched to the end."""
    rows = []
    for game_id, outcomes in ours.items():
        game = GAMES[game_id]
        if game.winning is Winning.TABLE_CLEAR:
            won, unknown = len(_with(Verdict.WINNABLE, outcomes)), _with(Verdict.UNKNOWN, outcomes)
            later = [_solve(game, outcome.deal, limit) for outcome in unknown]
            winnable = won + len(_with(Verdict.WINNABLE, later))
            shares = [won / max(1, winnable), 1 - len(unknown) / len(outcomes)]
            left = len(_with(Verdict.UNKNOWN, later))
            rows.append([game_id, len(outcomes), winnable, left, *(f"{s:.1%}" for s in shares)])
    if rows:
        print_table(
            f"Shares, with the undecided deals searched again to {limit:,} positions",
            ["game", "deals", "winnable", "still unknown", "winnable deals won", "deals decided"],
            rows,
        )


def _print_impossible_deal() -> None:
    outcome = _solve(GAMES["freecell"], IMPOSSIBLE_FREECELL_DEAL, 1_000_000)
    print_table(
        f"FreeCell {outcome.deal} within 1,000,000 positions",
        ["verdict", "positions", "CPU time"],
        [[outcome.verdict, f"{outcome.positions:,}", f"{outcome.seconds:.1f} s"]],
    )


def _print_memory(ours: Outcomes, limits: Sequence[int]) -> None:
    rows = []
    for game_id, outcomes in ours.items():
        hardest = sorted(outcomes, key=lambda outcome: -outcome.positions)[:MEMORY_CANDIDATES]
        for limit in limits:
            searches = []
            for deal in HARDER_DEALS.get(game_id) or [outcome.deal for outcome in hardest]:
                searches.append((*_measure_memory(game_id, deal, limit), deal))
                if searches[-1][0] >= 0.99 * limit:
                    break
            positions, peak, growth, deal = max(searches)
            cost = [f"{peak / 1e6:.0f} MB", f"{growth / max(positions, 1):,.0f}"]
            rows.append([game_id, f"{limit:,}", deal, f"{positions:,}", *cost])
    print_table(
        "Peak memory of a new process, on the hardest deals known",
        ["game", "limit", "deal", "positions", "peak", "bytes a position"],
        rows,
    )


def _measure_memory(game_id: str, deal: int, limit: int) -> list[int]:
    command = [sys.executable, "-m", "bench.solver_memory", game_id, str(deal), str(limit)]
    return list(json.loads(subprocess.check_output(command, cwd=ROOT)))


def _print_lists(game_ids: Iterable[str]) -> None:
    rows = []
    for game_id in game_ids:
        screened, limit, proofs = read_proofs(ROOT / "data", game_id)
        share = f"{len(proofs) / screened:.1%}" if screened else "-"
        rows.append([game_id, f"{screened:,}", f"{limit:,}", f"{len(proofs):,}", share])
    print_table("The winnable lists", ["game", "screened", "limit", "listed", "share"], rows)


_SUMMARY = ("won", "lost", "unknown", "wrong", "median line", "CPU time")


def _summary(game_id: str, outcomes: list[Outcome]) -> list[object]:
    reference = _reference(game_id)
    known = [reference.get(outcome.deal, Verdict.UNKNOWN) for outcome in outcomes]
    counts = [str(len(_with(verdict, outcomes))) for verdict in Verdict]
    if reference and Verdict.UNKNOWN not in reference.values():
        counts[0] += f" of {known.count(Verdict.WINNABLE)}"
        counts[1] += f" of {known.count(Verdict.UNWINNABLE)}"
    wrong = [
        f"deal {outcome.deal}"
        for outcome, verdict in zip(outcomes, known, strict=True)
        if {outcome.verdict, verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    ]
    lines = [outcome.line for outcome in _with(Verdict.WINNABLE, outcomes)]
    return [
        *counts,
        (", ".join(wrong) or "0") if reference else "no reference",
        f"{median(lines):g}" if lines else "-",
        f"{_total_seconds(outcomes):.2f} s",
    ]


def _reference(game_id: str) -> dict[int, Verdict]:
    path = ROOT / "tests" / "data" / f"{game_id}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {int(r["deal"]): Verdict(r["verdict"]) for r in csv.DictReader(lines, delimiter="\t")}


def _with(verdict: Verdict, outcomes: list[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.verdict is verdict]


def _total_seconds(outcomes: list[Outcome]) -> float:
    return sum(outcome.seconds for outcome in outcomes)
