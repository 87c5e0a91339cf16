"""Draws previews/*.png, the pictures for shared links, with the site's own cards and type."""

from __future__ import annotations

import tempfile
from html import escape
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from patience.games import GAMES
from patience.site import build_site
from patience.site.guides import read_guides
from patience.site.previews import GENERAL, HEIGHT, WIDTH
from patience.site.sources import source_root
from tools import chromium
from tools.host import Host

# There is no felt: the builder lays each picture on the site's own.
_STYLE = """
html, body { background: none; }
body { position: fixed; inset: 0; color: var(--on-felt); }
body::before { content: ""; position: absolute; inset: 22px; border: 2px solid #e9c46a99;
  border-radius: 26px; outline: 40px solid #0003; }
section { position: absolute; inset: 0 auto 0 76px; display: grid; align-content: center;
  width: 500px; }
.kicker { font-size: 25px; }
h1 { font-size: 84px; line-height: 1.02; }
h1 + p { margin-top: 22px; font-size: 31px; line-height: 1.3; text-wrap: balance; }
.hand { --card-w: 226px; --card-shadow: 0 0 0 1.5px #0006; position: absolute; top: 140px;
  left: 742px; height: 316px; }
.hand .card { transform-origin: 50% 150%; }
"""


def main() -> None:
    guides = read_guides(source_root() / "guides", list(GAMES.values()))
    subjects = {GENERAL: ("Solitaire", "With hints and a coach.", "JD QC KH AS")}
    for family, (levels, source) in guides.items():
        subjects[family] = str(levels[0].title), str(levels[0].summary), source["hand"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(Path(scratch))
        with Host(Path(scratch)) as host:
            page = chromium.launch(playwright).new_page(viewport={"width": WIDTH, "height": HEIGHT})
            for name, (title, line, hand) in subjects.items():
                page.goto(f"{host.url}guides/")
                page.add_style_tag(content=_STYLE)
                page.evaluate("html => document.body.innerHTML = html", _body(title, line, hand))
                page.wait_for_load_state("networkidle")
                picture = Image.open(BytesIO(page.screenshot(omit_background=True)))
                picture.quantize().save(source_root() / "previews" / f"{name}.png", optimize=True)


def _body(title: str, line: str, hand: str) -> str:
    cards = "".join(f'<div class="card" data-show="{card}"></div>' for card in hand.split())
    return (
        '<section><p class="kicker">Deals proved winnable</p>'
        f"<h1>{escape(title)}</h1><p>{escape(line)}</p></section>"
        f'<div class="hand" data-face="full">{cards}</div>'
    )


if __name__ == "__main__":
    main()
