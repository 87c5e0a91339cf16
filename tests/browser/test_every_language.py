"""No word escapes the catalogue, and every language fits the smallest screen."""

import pytest
from test_guide_pages import OVERFLOWING
from touring import switch_language, tour

from patience.site.sources import po_files, source_root
from pseudo_language import PSEUDO
from tools.table import Table

LANGUAGES = list(po_files(source_root()))
WIDEST = ["de", "ru"]

# Each text that can be seen or heard, but for notation, keys' letters and dates.
TEXTS = """() => [...document.querySelectorAll("title, body *")]
  .filter((element) => element.matches("title, option") || element.checkVisibility())
  .filter((element) => !element.closest("[translate=no]:not(#game-name), textarea, code, pre"))
  .filter((element) => !element.closest(".calendar, .month h3, time"))
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType == 3).map((node) => node.data),
    ...["aria-label", "aria-valuetext", "title", "alt", "placeholder"]
      .map((name) => element.getAttribute(name) ?? ""),
  ])"""

CUT_OFF = """() => {
  const dialog = document.querySelector("#dialog[open]");
  const holders = dialog ? "#dialog *" : "#masthead *, #notice *, #controls *, #loading *, .badge";
  const found = [];
  for (const element of document.querySelectorAll(holders)) {
    if (!element.checkVisibility() || element.closest(".unseen, textarea, option")) continue;
    for (const node of element.childNodes) {
      if (node.nodeType != 3 || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      const text = range.getBoundingClientRect();
      let fits = text.left > -1 && text.right < innerWidth + 1;
      for (let box = element; fits && box !== document.body; box = box.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(box);
        if (overflowX === "auto" && box.matches("pre")) { fits = true; break; }
        if (overflowX === "visible" && !box.matches("button, a.row, label, td, th, dt")) continue;
        const room = box.getBoundingClientRect();
        fits = text.left > room.left - 1 && text.right < room.right + 1;
        if (overflowY === "auto") break;
        if (overflowY !== "visible") fits &&= text.bottom < room.bottom + 3;
      }
      if (!fits) found.push(node.data);
    }
  }
  return found;
}"""


def unbracketed(text):
    outside, depth = "", 0
    for character in text:
        depth += character == "⟦"
        outside += " " if depth else character
        depth -= character == "⟧"
    return [
        word for word in outside.replace("Patience", "").split() if word[:2].isalpha() and word[1:]
    ]


def test_every_word_is_from_the_catalogue_and_follows_a_change(new_page, new_host, pseudo_site_dir):
    host = new_host(pseudo_site_dir)
    page = new_page(base_url=host.url, locale=PSEUDO, reduced_motion="reduce")
    missed, stale = {}, {}
    for screen in tour(Table(page).open()):
        missed |= {text: screen for text in page.evaluate(TEXTS) if unbracketed(text)}
        switch_language(page, "en")
        stale |= {text: screen for text in page.evaluate(TEXTS) if "⟦" in text}
        switch_language(page, PSEUDO)
    assert (missed, stale) == ({}, {})


@pytest.mark.parametrize(
    "codes",
    [WIDEST, [code for code in LANGUAGES if code not in WIDEST]],
    ids=["widest", "others"],
)
def test_every_language_fits_a_small_phone_and_is_accessible(new_page, axe, codes):
    page = new_page(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    faults = []
    for screen in tour(Table(page).open()):
        for code in codes:
            switch_language(page, code)
            found = page.evaluate(CUT_OFF) + (axe(page) if screen in ("hint", "settings") else [])
            faults += [f"{screen} in {code}: {fault}" for fault in found]
    assert faults == []


def test_the_guides_fit_a_small_phone_in_every_language(new_page, axe):
    page, faults = new_page(viewport={"width": 320, "height": 568}), []
    for code in LANGUAGES:
        for name in ("index", "klondike", "castle", "golf"):
            page.goto(f"guides/{code}/{name}.html")
            faults += [f"{name} in {code}: {fault}" for fault in page.evaluate(OVERFLOWING)]
        faults += axe(page)
    assert faults == []
