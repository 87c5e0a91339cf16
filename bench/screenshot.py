"""Regenerates docs/screenshot.png: `python build.py screenshot`."""

from __future__ import annotations

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site import build_site
from patience.site.sources import source_root
from tools import chromium
from tools.host import Host
from tools.table import Table

_SIDE_BY_SIDE = """<body style="margin:0;height:100vh;display:flex;gap:28px;align-items:center;
justify-content:center"><img src="{}" height=620 style="border-radius:14px">
<img src="{}" height=620 style="border-radius:26px">"""


def _picture(browser: Browser, url: str, game_id: str, moves: int, width: int, height: int) -> str:
    """The game's first listed deal, some way along its line, with a hint showing."""
    proof = read_proofs(source_root() / "data", game_id).proofs[0]
    page = browser.new_page(
        base_url=url,
        viewport={"width": width, "height": height},
        device_scale_factor=2,
        reduced_motion="reduce",
    )
    table = Table(page).open(f"game={game_id}&deal={proof.deal}")
    table.play(*decode_line(proof.line)[:moves])
    table.tool("Hint").click()
    page.wait_for_selector("[data-hint]")
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    return "data:image/png;base64," + base64.b64encode(page.screenshot()).decode()


def main() -> None:
    target = source_root() / "docs" / "screenshot.png"
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(Path(scratch))
        with Host(Path(scratch)) as host:
            browser = chromium.launch(playwright)
            desktop = _picture(browser, host.url, "klondike-easy", 48, 1100, 720)
            phone = _picture(browser, host.url, "castle", 14, 390, 844)
            page = browser.new_page(viewport={"width": 1300, "height": 624})
            page.set_content(_SIDE_BY_SIDE.format(desktop, phone))
            page.screenshot(path=target, omit_background=True)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
