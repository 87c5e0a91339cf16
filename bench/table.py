"""The table: input to next paint, frames while idle, and growth over long play."""

from __future__ import annotations

from playwright.sync_api import Browser, CDPSession

from bench.browser import built_site
from bench.feel import input_to_frame, open_table
from bench.markdown import print_table
from patience.rules.notation import DRAW
from tools.table import Table

IDLE_MS = 5000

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
    with built_site() as (browser, url):
        input_to_frame(browser, url, quick)
        _idle(browser, url)
        _growth(browser, url, quick)


def _idle(browser: Browser, url: str) -> None:
    table, _ = open_table(browser, url, "game=klondike-easy&deal=2", "desktop")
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
    table.page.wait_for_timeout(2000)  # for animations to end and the solver to answer
    browser.start_tracing(
        page=table.page, categories=["disabled-by-default-devtools.timeline.frame"]
    )
    table.page.wait_for_timeout(IDLE_MS)
    return browser.stop_tracing().count(b'"name":"DrawFrame"')


def _growth(browser: Browser, url: str, quick: bool) -> None:
    games, moves = (40, 500) if quick else (100, 2000)
    table, devtools = open_table(browser, url, "game=klondike-easy&deal=2", "desktop")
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
    page.wait_for_timeout(1500)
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
