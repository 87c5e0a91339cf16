"""A page of the built site whose own solver rests, for measuring another worker beside it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from patience.site import build_site
from tools import chromium
from tools.host import Host


@contextmanager
def resting_page() -> Iterator[tuple[Page, str]]:
    """The page, and Chromium's version."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        browser = chromium.launch(playwright)
        with Host(Path(folder)) as host:
            page = browser.new_page(service_workers="block")
            page.goto(f"{host.url}?game=klondike-hard")  # it has no hints to work out
            page.wait_for_selector("#table[data-state=playing]")
            yield page, browser.version
