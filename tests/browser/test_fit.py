"""On a small phone, either way up, every word can be read: none is clipped, covered or tiny."""

import pytest
from touring import switch_language, tour

from tools.table import Table

PHONES = [(360, 600), (740, 340)]
WIDEST = ["de", "ru", "ja"]

UNREADABLE = """() => {
  const scope = document.querySelector("#dialog[open]") ?? document.body, faults = [];
  const isUnseen = (element) => {
    for (let box = element; box; box = box.parentElement) {
      if (getComputedStyle(box).clipPath !== "none") return true;
    }
  };
  const rectangles = (node, start = 0, end = node.length) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 1);
  };
  const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const isClipped = (element, line) => {
    const y = middle(line)[1];
    const isIn = (box) =>
      line.left > box.left - 1 && line.right < box.right + 1 &&
      y - 4 > box.top && y + 4 < box.bottom;
    for (let box = element; box !== document.body; box = box.parentElement) {
      if (box.matches("pre, .strip")) return false; // these scroll sideways
      const holds = getComputedStyle(box).overflow !== "visible" || box.matches("button, td, th");
      if (holds && !isIn(box.getBoundingClientRect())) return true;
    }
    return !isIn(new DOMRect(0, 0, innerWidth, innerHeight));
  };
  const isCovered = (element, line) => {
    const over = document.elementFromPoint(...middle(line));
    if (!over || getComputedStyle(element).pointerEvents === "none") return false;
    const isClear = over.matches("input, button:empty, #pause");
    return !(isClear || over.contains(element) || element.contains(over));
  };
  const body = scope.querySelector(".sheet-body"), scrolled = body?.scrollTop;
  for (const element of scope.querySelectorAll("*")) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    if (element.matches(".card, textarea, option")) continue;
    for (const part of ["::before", "::after"]) {
      const { content, fontSize } = getComputedStyle(element, part);
      if (/^"[^"]/.test(content) && parseFloat(fontSize) < 12) faults.push(`tiny: ${content}`);
    }
    const texts = [...element.childNodes].filter((node) => node.nodeType == 3 && node.data.trim());
    if (!texts.length || isUnseen(element)) continue;
    for (const node of texts) {
      const note = (fault) => faults.push(`${fault}: ${node.data.slice(0, 40)}`);
      if (parseFloat(getComputedStyle(element).fontSize) < 12) note("tiny");
      for (const end of [0, -1]) {
        let line = rectangles(node).at(end);
        if (line && body?.contains(element)) {
          body.scrollTop += middle(line)[1] - body.getBoundingClientRect().top - 40;
          line = rectangles(node).at(end);
        }
        if (line && isClipped(element, line)) note("clipped");
        else if (line && isCovered(element, line)) note("covered");
      }
      if (!element.closest("#masthead, #controls, .chip, .button, .key, .draw")) continue;
      for (const { 0: word, index } of node.data.matchAll(/[\\p{L}ー]{2,9}/gu)) {
        const tops = rectangles(node, index, index + word.length).map((box) => box.top);
        const isWhole = !/\\p{L}/u.test(node.data[index + word.length] ?? "");
        if (isWhole && !/\\p{L}/u.test(node.data[index - 1] ?? "") && tops.at(-1) > tops[0] + 6) {
          note("broken");
        }
      }
    }
  }
  if (body) body.scrollTop = scrolled;
  const strip = document.getElementById("notice");
  if (!body && strip.scrollHeight > strip.clientHeight + 1) faults.push("the message scrolls");
  return [...new Set(faults)];
}"""


def test_every_screen_can_be_read(new_page):
    page, faults = new_page(reduced_motion="reduce"), []
    table = Table(page).open()
    for screen in tour(table):
        for width, height in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            for code in WIDEST:
                switch_language(page, code)
                table.wait_for_a_frame()
                faults += [f"{screen}, {code}, {width}: {it}" for it in page.evaluate(UNREADABLE)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", ["klondike-easy", "spider-4", "pyramid"])
def test_the_keys_of_solve_my_game_are_in_reach(table, game):
    page = table.page
    page.set_viewport_size({"width": 360, "height": 600})
    table.open(f"game={game}&deal=1").from_menu("Solve my game")
    page.locator(".sketch .part").last.click()
    for key in (page.locator(".pad > *").first, page.locator(".pad [data-suit]").last):
        assert key.evaluate("""(key) => {
          const { x, y, width, height } = key.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height - 2) === key;
        }""")


def test_a_message_resizes_no_card_on_a_short_screen(table):
    page = table.page
    page.set_viewport_size({"width": 640, "height": 360})
    table.open("game=klondike-easy&deal=2&lang=de")
    before = table.element.bounding_box()
    page.keyboard.press("h")
    page.wait_for_selector("#table[data-hint]")
    assert table.element.bounding_box() == before
