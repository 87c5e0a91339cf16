"""Time until play, beside an empty page on stock PyScript and Pyodide of the same versions."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from bench.markdown import print_table
from patience.site import build_site
from patience.site.node import node_modules
from tools import chromium
from tools.host import Host

SLOW_BITS_A_SECOND = 20_000_000
SLOW_LATENCY_MS = 20
SETTLE_MS = 4000  # for the worker to start and the caches to be written

_STOCK_PAGE = """<!doctype html>
<title>Stock</title>
<link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<div id="table"></div>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.document.getElementById("table").dataset.state = "playing"
</script>
"""

_WATCH = """
performance.setResourceTimingBufferSize(1000);
window.playable = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector("#table[data-state=playing]")) resolve(performance.now());
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
"""

_BYTES_BEFORE = """(time) =>
  [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter((entry) => entry.startTime < time && entry.name.startsWith("http"))
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)
"""


class Visits(NamedTuple):
    first: float  # seconds
    again: float
    slow: float
    gzipped: float  # bytes


def run(quick: bool) -> None:
    rounds = 1 if quick else 5
    results: dict[str, list[Visits]] = {"patience": [], "stock": []}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build_site(folder / "patience")
        _build_stock(folder / "stock")
        for _ in range(rounds):  # in turn, so that a busy spell falls on both
            for name, visits in results.items():
                visits.append(_measure(playwright, folder / name))
    ours, stock = (Visits(*map(median, zip(*visits, strict=True))) for visits in results.values())
    labels = (
        "first visit",
        "return visit",
        "first visit, gzip at 20 Mbit/s",
        "gzipped before play",
    )
    rows = []
    for label, mine, theirs in zip(labels, ours, stock, strict=True):
        unit, scale = ("MB", 1e6) if label == labels[-1] else ("s", 1)
        figures = [f"{value / scale:.2f} {unit}" for value in (mine, theirs)]
        rows.append([label, *figures, f"{mine / theirs:.2f}x"])
    title = f"Until a game can be played, in Chromium on loopback (median of {rounds})"
    print_table(title, ["", "patience", "stock, empty page", "ratio"], rows)


def _build_stock(folder: Path) -> None:
    shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
    shutil.copytree(node_modules() / "@pyscript" / "core" / "dist", folder / "pyscript")
    (folder / "index.html").write_text(_STOCK_PAGE)


def _measure(playwright: Playwright, site: Path) -> Visits:
    with Host(site) as host:
        host.headers["Cache-Control"] = "max-age=600"  # as GitHub Pages has it
        with _new_browser(playwright) as browser:
            page = browser.new_page()
            first = _visit(page, host)
            page.evaluate("window.patienceRuntime?.offlineReady")
            page.wait_for_timeout(SETTLE_MS)
            page.close()
            again = _visit(browser.new_page(), host)
        host.compress_ahead()
        with _new_browser(playwright) as browser:
            page = browser.new_page()
            _slow_down(page)
            slow = _visit(page, host)
            return Visits(first, again, slow, page.evaluate(_BYTES_BEFORE, slow * 1000))


@contextmanager
def _new_browser(playwright: Playwright) -> Iterator[BrowserContext]:
    """A browser of its own, with its caches on disk as a visitor's are."""
    launch, path = playwright.chromium.launch_persistent_context, chromium.find(playwright)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        launch(profile, executable_path=path) as browser,
    ):
        browser.add_init_script(_WATCH)
        yield browser


def _slow_down(page: Page) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), SLOW_BITS_A_SECOND / 8)
    conditions = {"offline": False, "latency": SLOW_LATENCY_MS, **rates}
    session.send("Network.emulateNetworkConditions", conditions)


def _visit(page: Page, host: Host) -> float:
    page.wait_for_timeout(SETTLE_MS / 2)  # opening the browser or closing a tab is not our time
    page.goto(host.url, wait_until="commit")
    return float(page.wait_for_function("playable", timeout=120_000).json_value()) / 1000
