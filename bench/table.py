"""The table: input to next paint, frames while idle, and growth over long play."""

from __future__ import annotations

import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, CDPSession, sync_playwright

from bench.markdown import print_table
from patience.coach.questions import Question, Task
from patience.coach.worker import encode_request
from patience.games import GAMES
from patience.rules.notation import DRAW
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site import build_site
from patience.site.sources import source_root
from tools import chromium
from tools.host import Host
from tools.table import Table

THROTTLE = 4
PAUSE_MS = 250  # between one move and the next: a very quick player
IDLE_MS = 5000
SCREENS = {"phone": (390, 844), "desktop": (1366, 768)}

# From the event's own time stamp to the first task after the frame that follows it.
_TIME_INPUT = """() => {
  window.delays = [];
  addEventListener("pointerup", (event) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => delays.push(performance.now() - event.timeStamp);
    channel.port2.postMessage(0);
  }), true);
}"""

# Most positions are solved between two moves, so a second worker searches without a break.
_KEEP_SOLVING = """async (request) => {
  const send = await patienceRuntime.startWorker();
  (async () => { for (;;) await send(request); })();
}"""

_PYTHON = """async () => {
  const address = document.querySelector("link[href$='/interpreter.js']").href;
  window.python = await (await import(address)).interpreter;
  python._module.enable_pyproxy_allocation_tracing();
}"""

_PRESS_KEYS = """async (keys) => {
  for (const key of keys) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await new Promise((next) => setTimeout(next));
  }
}"""


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(Path(scratch))
        with Host(Path(scratch)) as host:
            browser = chromium.launch(playwright)
            _input_to_paint(browser, host.url, quick)
            _idle(browser, host.url)
            _growth(browser, host.url, quick)
            browser.close()


def _open(browser: Browser, url: str, query: str, screen: str) -> tuple[Table, CDPSession]:
    width, height = SCREENS[screen]
    page = browser.new_page(
        base_url=url, viewport={"width": width, "height": height}, service_workers="block"
    )
    return Table(page).open(query), page.context.new_cdp_session(page)


def _input_to_paint(browser: Browser, url: str, quick: bool) -> None:
    rows = []
    for game_id in ("klondike-easy",) if quick else ("klondike-easy", "castle", "spider-4"):
        for screen in SCREENS:
            nothing, moves = _time_a_game(browser, url, game_id, screen, 40 if quick else 100)
            slow, slow_nothing = (quantiles(times, n=20)[-1] for times in (moves, nothing))
            figures = [f"{time:.0f} ms" for time in (median(moves), slow, slow_nothing)]
            rows.append([game_id, screen, len(moves), *figures, f"{slow / slow_nothing:.1f}x"])
    heads = ["game", "screen", "moves", "median", "95th percentile", "a tap on nothing", "ratio"]
    print_table(f"Input to next paint, CPU throttled {THROTTLE}x, solver busy", heads, rows)


def _time_a_game(
    browser: Browser, url: str, game_id: str, screen: str, most: int
) -> tuple[list[float], list[float]]:
    proof = read_proofs(source_root() / "data", game_id).proofs[0]
    table, devtools = _open(browser, url, f"game={game_id}&deal={proof.deal}", screen)
    page, spider = table.page, GAMES["spider-4"]
    table.turn_on("Coach")
    page.wait_for_function("!document.querySelector('dialog').open")
    page.evaluate(
        _KEEP_SOLVING, encode_request(Question(Task.SOLVE, spider, spider.deal(1), (200_000,)), 40)
    )
    page.evaluate(_TIME_INPUT)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    for _ in range(20):
        page.mouse.click(1, SCREENS[screen][1] - 150)
        page.wait_for_timeout(PAUSE_MS / 2)
    nothing = page.evaluate("delays.splice(0)")
    line = decode_line(proof.line)[:-1][:most]
    for move in line:
        table.play(move, hold_ms=PAUSE_MS / 2)
        page.wait_for_timeout(PAUSE_MS)
    moves = page.evaluate("delays")
    assert table.moves == len(line)
    page.close()
    return nothing, moves


def _idle(browser: Browser, url: str) -> None:
    table, _ = _open(browser, url, "game=klondike-easy&deal=2", "desktop")
    rows = [["before the first move", _frames_drawn(browser, table)]]
    table.play(DRAW)
    rows.append(["in play, the clock on show", _frames_drawn(browser, table)])
    table.from_menu("Settings")
    table.dialog.get_by_label("Show the clock").uncheck()
    table.choose("Close")
    rows.append(["in play, the clock hidden", _frames_drawn(browser, table)])
    table.page.close()
    print_table(f"Frames in {IDLE_MS // 1000} idle seconds", ["when", "frames"], rows)


def _frames_drawn(browser: Browser, table: Table) -> int:
    table.page.wait_for_timeout(3000)  # for animations to end and the solver to answer
    browser.start_tracing(
        page=table.page, categories=["disabled-by-default-devtools.timeline.frame"]
    )
    table.page.wait_for_timeout(IDLE_MS)
    return browser.stop_tracing().count(b'"name":"DrawFrame"')


def _growth(browser: Browser, url: str, quick: bool) -> None:
    games, moves = (40, 500) if quick else (200, 5000)
    table, devtools = _open(browser, url, "game=klondike-easy&deal=2", "desktop")
    table.page.evaluate(_PYTHON)
    devtools.send("Performance.enable")
    rows = []
    for label, keys in (
        ("after 20 games", "dd1122hn" * 20),
        (f"after {games} more", "dd1122hn" * games),
        ("100 moves into one game", "d" * 100),
        (f"{moves:,} moves later", "d" * moves),
    ):
        table.page.evaluate(_PRESS_KEYS, keys)
        rows.append([label, *_weigh(table, devtools)])
    assert table.moves == 100 + moves
    table.page.close()
    heads = [
        "when",
        "DOM nodes",
        "listeners",
        "proxies",
        "JS heap",
        "Python objects",
        "Wasm memory",
    ]
    print_table("Growth over long play", heads, rows)


def _weigh(table: Table, devtools: CDPSession) -> list[object]:
    page = table.page
    page.wait_for_timeout(3000)
    objects = page.evaluate("python.runPython('import gc; gc.collect(); len(gc.get_objects())')")
    for _ in range(2):  # the first frees proxies, and the second what they held
        devtools.send("HeapProfiler.collectGarbage")
    metrics = {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}
    return [
        metrics["Nodes"],
        metrics["JSEventListeners"],
        page.evaluate("python._module.pyproxy_alloc_map.size"),
        f"{metrics['JSHeapUsedSize'] / 1e6:.1f} MB",
        f"{objects:,}",
        f"{page.evaluate('python._module.HEAP8.length') / 1e6:.0f} MB",
    ]
