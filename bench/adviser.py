"""The adviser playing alone: its wins, how true its chances are, and its time in Chromium.

Games already played by the same code are kept in the system's temporary folder, so a run that is
stopped goes on from there.
"""

from __future__ import annotations

import hashlib
import json
import math
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from bench import ROOT
from bench.browser import resting_page
from bench.markdown import print_table
from patience import GAMES
from patience.engines.advice import Aim
from patience.engines.seen import as_seen, has_unknown
from patience.games import SiteGame
from patience.screening.fair_play import play_fairly
from patience.screening.line_code import decode_line, encode_line
from tools.python_worker import python_worker

# How many deals are played, counting from 1, in a full run and in a quick one.
USUAL_DEALS, CHROMIUM_DEALS = (500, 3), (5, 1)
DEALS = {
    "klondike-medium": (2500, 3),  # to tell it from the record
    "klondike-hard": (1000, 3),  # as few of its games reach a high chance
    "spider-1": (1000, 3),  # low chances are rare in it
    "golf": (1000, 3),  # and high ones in this
    "spider-2": (300, 3),
    "spider-4": (1000, 3),
    "yukon": (120, 3),  # its games are slow, like those of the next
    "forty-thieves": (40, 3),
}

_SOURCE = """
import time
from patience import GAMES
from patience.engines.adviser import advise_steps
from patience.engines.seen import as_seen

def play(game_id, deal):
    game = GAMES[game_id]
    positions, line, decisions, slices = [game.deal(deal)], [], [], []
    while not game.is_won(positions[-1]):
        steps, advice = advise_steps(game, as_seen(game, positions)), None
        start = time.perf_counter()
        while advice is None:
            before = time.perf_counter()
            try:
                next(steps)
            except StopIteration as stop:
                advice = stop.value
            slices.append(time.perf_counter() - before)
        decisions.append(time.perf_counter() - start)
        if not advice.moves:
            break
        line += map(str, advice.moves)
        positions += game.replay(positions[-1], advice.moves)[1:]
    return line, decisions, slices
"""


class Played(NamedTuple):
    deal: int
    is_won: bool
    line: str
    chances: list[float]  # given with each piece of advice but the last
    seconds: list[float]  # of processor time, for each decision


def run(quick: bool, game_ids: Sequence[str] = ()) -> None:
    games = [GAMES[game_id] for game_id in game_ids or GAMES]
    hiding = [game for game in games if has_unknown(as_seen(game, [game.deal(1)]))]
    results = {game: play_deals(game, quick) for game in hiding}
    print_wins(results)
    print_calibration(results)
    print_times_in_chromium(results, CHROMIUM_DEALS[quick])


def play_deals(game: SiteGame, quick: bool) -> list[Played]:
    count = DEALS.get(game.id, USUAL_DEALS)[quick]
    journal = _journal(game)
    # The last line is empty, or else was cut short.
    *lines, _ = (journal.read_text() if journal.exists() else "").split("\n")
    games = [Played(*json.loads(line)) for line in lines]
    print(f"Playing {game.id}, {len(games[:count])} of {count} done...", file=sys.stderr)
    with journal.open("a", buffering=1) as file:
        file.truncate(sum(len(line) + 1 for line in lines))
        for deal in range(len(games) + 1, count + 1):
            games.append(_play(game, deal))
            print(json.dumps(games[-1]), file=file)
    return games[:count]


def print_wins(results: dict[SiteGame, list[Played]]) -> None:
    rows = []
    for game, games in results.items():
        wins = sum(played.is_won for played in games)
        seconds = [spent for played in games for spent in played.seconds]
        share = f"{wins} ({wins / len(games):.1%})"
        rows.append([game.id, f"1 to {len(games)}", share, _interval(wins, len(games))])
        rows[-1] += _spread(seconds)
    heads = ["game", "deals", "won", "95% interval", "median decision", "90th percentile"]
    print_table("The adviser alone, with no undo, in CPython's processor time", heads, rows)


def print_calibration(results: dict[SiteGame, list[Played]]) -> None:
    rows = []
    for game, games in results.items():
        fifths: list[list[tuple[float, Played]]] = [[] for _ in range(5)]
        for played in games:
            for chance in played.chances:
                fifths[min(int(5 * chance), 4)].append((chance, played))
        rows.append([game.id, *map(_calibration, fifths)])
    heads = ["game", *(f"{low}% to {low + 20}%" for low in range(0, 100, 20))]
    print_table("Mean chance given / share then won (games that those were in)", heads, rows)


def print_times_in_chromium(results: dict[SiteGame, list[Played]], count: int) -> None:
    rows = []
    with resting_page() as (page, version), python_worker(page, _SOURCE) as worker:
        for game, games in results.items():
            alike, decisions, slices = 0, [], []
            for played in games[:count]:
                line, its_decisions, its_slices = worker.call("play", game.id, played.deal)
                alike += line == list(map(str, decode_line(played.line)))
                decisions += its_decisions
                slices += its_slices
            times = [*_spread(decisions), _time(max(decisions))]
            pause = _time(_percentile(slices, 0.99))
            rows.append([game.id, len(decisions), *times, pause, f"{alike} of {count}"])
        heads = ["game", "decisions", "median", "90th percentile", "longest"]
        heads += ["99% of slices within", "games as on CPython"]
        print_table(f"In the worker of Chromium {version}", heads, rows)


def _play(game: SiteGame, deal: int) -> Played:
    given, seconds = [], []
    start = time.process_time()
    for advice in play_fairly(game, game.deal(deal)):
        given.append(advice)
        seconds.append(round(time.process_time() - start, 4))
        start = time.process_time()
    line = encode_line(move for advice in given for move in advice.moves)
    chances = [advice.chance for advice in given[:-1]]
    return Played(deal, given[-1].aim is Aim.WIN, line, chances, seconds)


def _journal(game: SiteGame) -> Path:
    package = ROOT / "py" / "patience"
    paths = (package / "engines").rglob("*.py")
    code = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()
    return Path(tempfile.gettempdir()) / f"patience-adviser-{game.id}-{code[:12]}.jsonl"


def _calibration(given: list[tuple[float, Played]]) -> str:
    if not given:
        return "-"
    said, won = fmean(chance for chance, _ in given), fmean(played.is_won for _, played in given)
    return f"{said:.0%} / {won:.0%} ({len({played.deal for _, played in given})})"


def _interval(wins: int, count: int) -> str:
    """Wilson's."""
    z = 1.96
    middle = (wins + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(wins * (count - wins) / count + z * z / 4) / (count + z * z)
    return f"{abs(middle - reach):.1%} to {middle + reach:.1%}"


def _spread(seconds: list[float]) -> list[str]:
    return [_time(median(seconds)), _time(_percentile(seconds, 0.9))]


def _percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def _time(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
