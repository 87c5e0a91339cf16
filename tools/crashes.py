"""`python build.py crashes LOG`: makes first visits in fresh profiles, and counts crashed tabs.

Each visit adds a line to the log, and a later run goes on from there. What Chromium writes as it
crashes is kept beside the log.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Browser, Error, sync_playwright

from patience import GAMES
from patience.site import build_site
from tools import chromium
from tools.host import Host

VISITS_A_BROWSER = 25
TIMEOUT_MS = 180_000


def visit(browser: Browser, address: str) -> str:
    """Returns "playing", "crashed" or what else became of it."""
    crashes: list[object] = []
    with browser.new_context() as profile:
        page = profile.new_page()
        page.on("crash", lambda crashed: crashes.append(crashed))
        try:
            page.goto(address, wait_until="commit", timeout=TIMEOUT_MS)
            table = page.locator("#table:not([data-state=loading])")
            return str(table.get_attribute("data-state", timeout=TIMEOUT_MS))
        except Error as error:
            return "crashed" if crashes or "crash" in error.message else error.message[:80]


def outcomes(log: Path) -> Counter[str]:
    lines = log.read_text().splitlines() if log.exists() else []
    return Counter(json.loads(line)["outcome"] for line in lines)


def run(site: Path, log: Path, visits: int, flags: list[str]) -> None:
    # Playwright passes on the browser's standard error only as its own debugging output.
    os.environ |= {"DEBUG": "pw:browser", "DEBUG_FILE": f"{log}.{outcomes(log).total()}.stderr"}
    queries = cycle(f"?game={game}&daily=today" for game in GAMES)
    with Host(site) as host, sync_playwright() as playwright:
        while (left := visits - outcomes(log).total()) > 0:
            with chromium.launch(playwright, *flags) as browser:
                for query in islice(queries, min(left, VISITS_A_BROWSER)):
                    line = {"query": query, "outcome": visit(browser, host.url + query)}
                    with log.open("a") as file:
                        print(json.dumps(line), file=file)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to Chromium.")
    parser.add_argument("log", type=Path)
    parser.add_argument("--visits", type=int, default=1000, help="until the log holds this many")
    parser.add_argument("--site", type=Path, help="a built site, in place of this checkout's")
    options, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.site:
            build_site(Path(scratch))
        run(options.site or Path(scratch), options.log, options.visits, flags)
    found = outcomes(options.log)
    print(", ".join(f"{count} {outcome}" for outcome, count in found.most_common()))
    return int(found.keys() != {"playing"})


if __name__ == "__main__":
    raise SystemExit(main())
