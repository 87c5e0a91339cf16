"""A long record beside a short one: nothing that a player waits for may grow with it."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Locator, expect, sync_playwright

from bench import ROOT
from bench.markdown import print_table
from patience import GAMES
from patience.record.attempts import attempt_key, help_key
from patience.record.move_code import encode_moves
from patience.record.store import Record, as_json
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site import build_site
from tools import chromium
from tools.host import Host
from tools.table import Table

SIZES = (100, 100_000)
ROUNDS = (15, 5)  # in a full run and in a quick one
GAME = GAMES["klondike-easy"]  # every other game of the record, and the rest take turns
YEARS = 10
_DIALOGS = {"History": "[data-attempt]", "Statistics": ".figures", "Daily challenge": ".figures"}
_LONGEST_MS = 1_800_000

Timing = tuple[float, float]  # milliseconds on the clock, and of CPU on the page's thread

_WATCH_START = """
window.playable = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector("#table[data-state=playing]")) resolve(performance.now());
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
"""

# Reading a size makes the browser lay out.
_TIME_CLICK = """async (button, wanted) => {
  const dialog = document.getElementById("dialog");
  const start = performance.now();
  button.click();
  while (wanted && !dialog.querySelector(wanted)) {
    await new Promise((changed) =>
      new MutationObserver(changed).observe(dialog, { subtree: true, childList: true }));
  }
  dialog.offsetHeight;
  return performance.now() - start;
}"""


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build_site(folder / "site")
        with Host(folder / "site") as host:
            tables, notes = [], []
            for size in SIZES:
                # With a profile on disk, as a private window keeps IndexedDB in memory.
                context = playwright.chromium.launch_persistent_context(
                    folder / str(size),
                    executable_path=chromium.find(playwright),
                    base_url=host.url,
                    service_workers="block",
                    reduced_motion="reduce",
                )
                context.add_init_script(_WATCH_START)
                tables.append(Table(context.pages[0]))
                notes.append(_import_and_export(tables[-1], size, folder / "export.json"))
            print(notes[-1], "\n", flush=True)
            timings: list[dict[str, list[Timing]]] = [{} for _ in tables]
            for _ in range(ROUNDS[quick]):
                for table, times in zip(tables, timings, strict=True):
                    for name, timing in _one_visit(table).items():
                        times.setdefault(name, []).append(timing)
            for table in tables:
                table.page.context.close()
    for kind, title in enumerate(("time", "CPU time on the page's thread")):
        rows = []
        for name in timings[0]:
            short, long = (median(it[kind] for it in times[name]) for times in timings)
            rows.append([name, f"{short:.1f} ms", f"{long:.1f} ms", f"{long / short:.2f}x"])
        heads = ["", *(f"{size:,} games" for size in SIZES), "ratio"]
        print_table(f"In Chromium, median {title}", heads, rows)


def _import_and_export(table: Table, size: int, file: Path) -> str:
    lines = ",\n".join(map(as_json, _records(size)))
    head = '{"format":"patience-backup","settings":{},"version":3,"records":['
    file.write_text(f"{head}\n{lines}\n]}}")
    table.open(f"game={GAME.id}").from_menu("Statistics")
    start = time.perf_counter()
    table.page.locator("#import-file").set_input_files(file)
    expect(table.dialog).to_contain_text(f"Imported {size:,} new results", timeout=_LONGEST_MS)
    imported = time.perf_counter()
    with table.page.expect_download(timeout=_LONGEST_MS) as download:
        table.choose("Export")
    exported, seconds = download.value.path(), time.perf_counter() - imported
    games = exported.read_text().count('"begun":true')
    return (
        f"{size:,} games import in {imported - start:.0f} s, "
        f"and {games:,} export as {exported.stat().st_size / 2**20:.0f} MB in {seconds:.0f} s."
    )


def _one_visit(table: Table) -> dict[str, Timing]:
    page, timings = table.page, {}
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def cpu_seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(it["value"] for it in metrics if it["name"] == "ThreadTime"))

    def click(name: str, button: Locator, wanted: str = "") -> None:
        handle, before = button.element_handle(), cpu_seconds()
        timings[name] = handle.evaluate(_TIME_CLICK, wanted), (cpu_seconds() - before) * 1000

    before = cpu_seconds()
    page.goto(f"./?game={GAME.id}", wait_until="commit")
    timings["start-up"] = page.evaluate("playable"), (cpu_seconds() - before) * 1000
    table.wait_until_loaded()
    page.wait_for_timeout(2000)  # for the worker to start, and the first sync
    table.draw()
    table.tool("Undo").click()
    page.wait_for_timeout(500)
    click("a move", table.tool("Redo"))
    page.wait_for_timeout(500)
    click("New deal", table.tool("New deal"))
    for name, wanted in _DIALOGS.items():
        table.tool("Menu").click()
        page.wait_for_timeout(1000)
        click(name, table.dialog.get_by_role("button", name=name), wanted)
        page.keyboard.press("Escape")
    session.detach()
    return timings


def _records(size: int) -> Iterator[Record]:
    """Real lines of play over ten years, with a daily most days and help in one game of five."""
    random, today, now = Random(size), date.today(), int(time.time() * 1000)
    proofs = {game: read_proofs(ROOT / "data", game.id).proofs[:1000] for game in GAMES.values()}
    each_day = SIZES[-1] // (365 * YEARS)
    others = cycle(proofs)
    for age in range(size):
        game, at = next(others) if age % 2 else GAME, now - (age + 1) * 86_400_000 // each_day
        proof, day = random.choice(proofs[game]), str(today - timedelta(age // each_day))
        is_won, writer = random.random() < 0.7, f"{random.getrandbits(32):08x}"
        moves = decode_line(proof.line)[: None if is_won else 20]
        ending = {
            "at": at,
            "day": day,
            "ms": random.randrange(60_000, 900_000),
            "moves": len(moves),
        }
        line = {"plays": {writer: len(moves)}, "by": writer, "at": at, "ms": ending["ms"]}
        line |= {"moves": encode_moves(moves), "cursor": len(moves), "begun": True, "ended": True}
        attempt: Record = {"game": game.id, "family": game.family, "deal": proof.deal}
        attempt |= {"name": f"t{at // 1000:08x}{writer[:6]}", "lines": [line | {"won": is_won}]}
        attempt |= {"win": ending | {"line": True}} if is_won else {"loss": ending}
        yield attempt | {"key": attempt_key(attempt), "daily": "" if age % each_day else day}
        if age % 5 == 0:
            yield {"key": help_key(game.family, proof.deal), "hint": at - 1000}
