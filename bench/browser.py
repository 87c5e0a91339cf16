"""The built site in Chromium, for the benchmarks that need a browser."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from patience.site import build_site
from tools import chromium
from tools.host import Host


@contextmanager
def built_site() -> Iterator[tuple[Browser, str]]:
    """A browser, and the site's address."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        with Host(Path(folder)) as host, chromium.launch(playwright) as browser:
            yield browser, host.url


@contextmanager
def resting_page() -> Iterator[tuple[Page, str]]:
    """A page whose own solver rests, for measuring another worker, and Chromium's version."""
    with built_site() as (browser, url):
        page = browser.new_page(service_workers="block")
        page.goto(f"{url}?game=klondike-hard")  # it has no hints to work out
        page.wait_for_selector("#table[data-state=playing]")
        yield page, browser.version
