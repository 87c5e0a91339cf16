"""What the tests of loading, offline play and embedding do at a table, in a page or a frame."""

import json
import re

from playwright.sync_api import expect

from patience.site.sources import source_root

LISTED = json.loads((source_root() / "data" / "winnable.json").read_bytes())["games"]
KLONDIKE_DEAL = LISTED["klondike-easy"]["deals"][0]
KLONDIKE = f"?game=klondike-easy&deal={KLONDIKE_DEAL}"
[POLICY] = set(
    re.findall(r"default-src [^\"\n]+", (source_root() / "docs/hosting.md").read_text("utf-8"))
)


def expect_table(page, **hooks):
    for name, value in hooks.items():
        expect(page.locator("#table")).to_have_attribute(f"data-{name}", str(value))


def expect_failure(page, reason):
    expect_table(page, state="error")
    expect(page.locator("#loading-text")).to_contain_text(reason)
    expect(page.locator("#retry")).to_be_visible()


def draw(page, moves=1):
    expect_table(page, state="playing")
    page.locator("[data-pile=stock]").click(force=True)  # its cards lie over it
    expect_table(page, moves=moves)


def get_hint(page):
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("#table")).to_have_attribute("data-hint", re.compile("."))
