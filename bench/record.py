"""A long record beside a short one: nothing that a player waits for may grow with it."""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, expect

from bench import ROOT
from bench.browser import built_site
from bench.markdown import print_table
from patience import GAMES
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.storage.player import Player, Time
from patience.storage.result_format import Result
from tools.table import Table

SIZES = (100, 100_000)
ROUNDS = (31, 7)  # in a full run and in a quick one
GAME = GAMES["klondike-easy"]  # all in one game, which is the worst case
YEARS = 10
_HEADS = ["", *(f"{size:,} results" for size in SIZES), "ratio"]

# Python handles the click before it returns, and reading a size makes the browser lay out.
_TIME_CLICK = """(button) => {
  const start = performance.now();
  button.click();
  document.getElementById("dialog").offsetHeight;
  return performance.now() - start;
}"""


class _Storage(dict[str, str]):
    def names(self) -> list[str]:
        return list(self)

    def set(self, key: str, text: str) -> None:
        self[key] = text

    def remove(self, key: str) -> None:
        self.pop(key, None)


def run(quick: bool) -> None:
    deals = DealList((ROOT / "data" / "winnable.json").read_text())
    exports = [_export(size, deals) for size in SIZES]
    _on_cpython(exports, deals, ROUNDS[quick])
    with tempfile.TemporaryDirectory() as scratch, built_site() as (browser, url):
        _in_chromium(browser, url, exports, Path(scratch), ROUNDS[quick])


def _export(size: int, deals: DealList) -> str:
    """A file of version 1, whose results are the larger and whose names are the harder to find."""
    random, today, now = Random(size), date.today(), int(time.time() * 1000)
    each_day = SIZES[-1] // (365 * YEARS)
    gap = 86_400_000 // each_day
    results = (
        Result(
            GAME.id,
            random.choice(deals.deals(GAME)),
            f"{random.getrandbits(48):012x}",
            "" if age % each_day else str(today - timedelta(days=age // each_day)),
            won=random.random() < 0.7,
            ms=random.randrange(60_000, 900_000),
            moves=random.randrange(80, 200),
            aided=random.random() < 0.2,
            practice=random.random() < 0.05,
            ended_at=now - age * gap - random.randrange(gap),
        )
        for age in range(size)
    )
    version = {"version": 1}
    listed = [version | result._asdict() for result in results]
    export = {"format": "patience-backup", "settings": version, "results": listed, "saves": []}
    return json.dumps(export | version, separators=(",", ":"))


def _on_cpython(exports: list[str], deals: DealList, rounds: int) -> None:
    stamps, random = count(int(time.time() * 1000), 1000), Random(0)
    clock = Time(time.monotonic, lambda: next(stamps), date.today)
    proofs = read_proofs(ROOT / "data", GAME.id).proofs
    storages = [_Storage() for _ in exports]
    timings: list[dict[str, list[float]]] = [{} for _ in exports]

    def visit(storage: _Storage) -> Player:
        return Player(storage, deals, clock, random)

    def play_a_round(storage: _Storage, number: int, times: dict[str, list[float]]) -> None:
        def timed(name: str, action: Callable[[], object]) -> None:
            start = time.process_time()
            action()
            times.setdefault(name, []).append((time.process_time() - start) * 1000)

        player, line = visit(storage), decode_line(proofs[number].line)
        attempt = player.attempt_at(Origin(GAME, proofs[number].deal))
        attempt.play(*line[:-2])
        player.save(attempt)
        attempt.play(line[-2])
        timed("a move", lambda: player.save(attempt))
        timed("start-up", lambda: visit(storage).last_attempt())
        attempt.play(line[-1])
        timed("a win", lambda: player.save(attempt))
        timed("New deal", lambda: visit(storage).new_deal(GAME))
        timed("Statistics", lambda: visit(storage).overview())
        timed("calendar", lambda: visit(storage).dailies_won()[GAME].streaks(date.today()))

    for storage, export in zip(storages, exports, strict=True):
        visit(storage).import_(export)
    stored = [sum(map(len, (*storage, *storage.values()))) for storage in storages]
    for number in range(rounds):
        for storage, times in zip(storages, timings, strict=True):
            play_a_round(storage, number, times)
    print_table("Through Player on CPython, median CPU time", _HEADS, _ratios(timings))
    exported = len(visit(storages[-1]).export())
    print(f"{SIZES[-1]:,} results: {stored[-1]:,} characters stored, {exported:,} exported.\n")


def _in_chromium(browser: Browser, url: str, exports: list[str], folder: Path, rounds: int) -> None:
    tables, seconds = [], []
    for export in exports:
        table = Table(browser.new_page(base_url=url, service_workers="block"))
        table.open(f"game={GAME.id}").from_menu("Statistics")
        (file := folder / "export.json").write_text(export)
        start = time.perf_counter()
        table.page.locator("#import-file").set_input_files(file)
        expect(table.dialog).to_contain_text("Imported", timeout=300_000)
        seconds.append(time.perf_counter() - start)
        tables.append(table.reload())
    timings: list[dict[str, list[float]]] = [{} for _ in tables]
    for _ in range(rounds):
        for table, times in zip(tables, timings, strict=True):
            for name in ("Statistics", "Daily challenge"):
                table.tool("Menu").click()
                button = table.dialog.get_by_role("button", name=name)
                times.setdefault(name, []).append(button.evaluate(_TIME_CLICK))
                table.page.keyboard.press("Escape")
    title = f"From the menu in Chromium {browser.version}, median time to lay out the dialog"
    print_table(title, _HEADS, _ratios(timings))
    print(f"Importing {SIZES[-1]:,} results ({len(exports[-1]):,} bytes): {seconds[-1]:.1f} s.\n")


def _ratios(timings: list[dict[str, list[float]]]) -> list[list[str]]:
    medians = {name: [median(times[name]) for times in timings] for name in timings[0]}
    return [
        [name, f"{short:.2f} ms", f"{long:.2f} ms", f"{long / short:.1f}x"]
        for name, (short, long) in medians.items()
    ]
