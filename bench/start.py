"""Time until play, beside an empty page on stock PyScript and Pyodide of the same versions."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from threading import Timer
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
_LONGEST_SECONDS = 120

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

_REPORT = "playable.then((ms) => console.log(`playable after ${ms} ms`));"
_UNWATCHED = """--headless --no-sandbox --no-first-run --window-size=1280,800
--enable-logging=stderr --disable-background-networking --disable-component-update
--disable-extensions --disable-sync"""

_BYTES_BEFORE = """(time) =>
  [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter((entry) => entry.startTime < time && entry.name.startsWith("http"))
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)
"""


class Visits(NamedTuple):
    first: float  # seconds
    again: float
    first_watched: float
    again_watched: float
    slow: float
    gzipped: float  # bytes


def run(quick: bool) -> None:
    rounds = 1 if quick else 7
    results: dict[str, list[Visits]] = {"patience": [], "stock": []}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build_site(folder / "patience")
        _build_stock(folder / "stock")
        for name in results:
            page = folder / name / "index.html"
            script = f"<script>{_WATCH}{_REPORT}</script>"
            page.write_text(page.read_text().replace("<title>", f"{script}<title>", 1))
        for _ in range(rounds):  # in turn, so that a busy spell falls on both
            for name, visits in results.items():
                visits.append(_measure(playwright, folder / name))
    ours, stock = (Visits(*map(median, zip(*visits, strict=True))) for visits in results.values())
    labels = (
        "first visit",
        "return visit",
        "first visit, under Playwright",
        "return visit, under Playwright",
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
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            unwatched = [_unwatched_visit(playwright, profile, host) for _ in range(2)]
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
            gzipped = page.evaluate(_BYTES_BEFORE, slow * 1000)
    return Visits(unwatched[0], unwatched[1], first, again, slow, gzipped)


def _unwatched_visit(playwright: Playwright, profile: str, host: Host) -> float:
    """In a browser that has just been opened, with no debugger: that slows every start."""
    waiting = Path(profile) / "waiting.html"
    waiting.write_text(f'<meta http-equiv="refresh" content="3; url={host.url}">')
    flags = [*_UNWATCHED.split(), chromium.QUIET, f"--user-data-dir={profile}"]
    command = [str(chromium.find(playwright)), *flags, waiting.as_uri()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        watchdog = Timer(_LONGEST_SECONDS, browser.terminate)
        watchdog.start()
        try:
            for line in browser.stderr or ():
                if found := re.search(r"playable after ([\d.]+) ms", line):
                    time.sleep(SETTLE_MS / 1000)
                    return float(found[1]) / 1000
        finally:
            watchdog.cancel()
            browser.terminate()
    raise RuntimeError("The page did not become playable.")


@contextmanager
def _new_browser(playwright: Playwright) -> Iterator[BrowserContext]:
    """A browser of its own, with its caches on disk as a visitor's are."""
    launch, path = playwright.chromium.launch_persistent_context, chromium.find(playwright)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        launch(profile, executable_path=path) as browser,
    ):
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
    playable = page.wait_for_function("window.playable", timeout=_LONGEST_SECONDS * 1000)
    return float(playable.json_value()) / 1000
