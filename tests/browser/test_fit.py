"""On a small phone, either way up, every word can be read: none is clipped, covered or tiny."""

import pytest
from playing import castle_blunder
from strip_messages import every_message, longest
from touring import press, switch_language, tour

from patience.site.sources import source_root
from patience.site.translation.extract import template
from tools.proofread import PoLanguage

UP, ACROSS = (360, 600), (740, 340)
SETTINGS = [("de", UP), ("de", ACROSS), ("ru", ACROSS), ("ru", UP), ("ja", UP), ("ja", ACROSS)]

UNREADABLE = """(part) => {
  const scope = document.querySelector(part ?? "#dialog[open]") ?? document.body, faults = [];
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
      // The picker has no edge: its last line runs on under the figures, within the header.
      const hasEdge = box.matches("button:not(#picker), td, th, #masthead");
      const holds = getComputedStyle(box).overflow !== "visible" || hasEdge;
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
        const line = () => rectangles(node).at(end);
        if (!line()) continue;
        // In a dialog it may be scrolled out from under a bar, at the top or at the foot.
        for (const share of body?.contains(element) ? [0.2, 0.7] : []) {
          const { top, height } = body.getBoundingClientRect();
          body.scrollTop += middle(line())[1] - top - share * height;
          if (!isCovered(element, line())) break;
        }
        if (isClipped(element, line())) note("clipped");
        else if (isCovered(element, line())) note("covered");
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


def in_each_setting(table, settings):
    """Yields each language and size while the page has it. Each is one change from the last."""
    for code, (width, height) in settings:
        switch_language(table.page, code)
        if table.page.viewport_size["width"] != width:
            table.page.set_viewport_size({"width": width, "height": height})
            table.wait_for_a_frame()
        yield code, width


def test_every_screen_can_be_read(table):
    faults, settings = [], list(SETTINGS)
    for screen in tour(table.open()):
        for code, width in in_each_setting(table, settings):
            faults += [f"{screen}, {code}, {width}: {it}" for it in table.page.evaluate(UNREADABLE)]
        settings.reverse()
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


# Puts each message in the strip as ui/table/notice.py would, and asks what cannot be read.
_IN_THE_STRIP = f"""(messages) => messages.flatMap(([text, labels]) => {{
  const chip = (label) => Object.assign(document.createElement("button"), {{
    className: label ? "chip" : "chip bare", textContent: label,
  }});
  document.getElementById("chart").classList.add("has-chances");
  document.getElementById("notice-text").textContent = text;
  document.getElementById("notice-actions").replaceChildren(...labels.map(chip));
  return ({UNREADABLE})("#notice").map((fault) => `${{fault}} in "${{text}}"`);
}})"""


def test_every_message_can_be_read(table):
    root, faults = source_root(), []
    texts, codes = template(root), dict(SETTINGS)
    languages = {code: PoLanguage(root / "locale" / f"{code}.po", texts) for code in codes}
    for messages, is_review in zip(every_message(), (False, True), strict=True):
        table.open(*castle_blunder(to_dead_end=True))
        table.page.wait_for_selector("#notice [data-action=review]")
        if is_review:
            press(table.page, "review")
            table.page.wait_for_selector("#notice [data-action=try-again]")
        for code, width in in_each_setting(table, SETTINGS):
            found = table.page.evaluate(_IN_THE_STRIP, longest(messages, languages[code]))
            faults += [f"{code}, {width}: {it}" for it in found]
    assert not faults, "\n".join(faults)
