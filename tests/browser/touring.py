"""A tour of everything that has words on it, by hooks that are the same in every language."""

from urllib.parse import urlsplit

from playing import castle_blunder, short_win, until_finish
from playwright.sync_api import expect

from patience.rules.notation import DRAW

_FROM_THE_MENU = ("games", "daily", "statistics", "settings", "help", "share", "learn")

# As another tab's choice arrives. The page empties its announcer as it redraws.
_CHOOSE = """async (code) => {
  if (document.documentElement.lang === code) return;
  const key = `patience:${new URL(patienceRuntime.siteUrl).pathname}:settings`;
  const settings = JSON.parse(localStorage[key] ?? '{"version": 1}');
  localStorage[key] = JSON.stringify({ ...settings, language: code });
  const announcer = document.getElementById("announcer");
  announcer.append(" ");
  const redrawn = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`The page did not change to ${code}`)), 60_000);
    const check = () => announcer.hasChildNodes() || resolve();
    new MutationObserver(check).observe(announcer, { childList: true });
  });
  dispatchEvent(new StorageEvent("storage", { key }));
  await redrawn;
  while (document.querySelector("#dialog[open][aria-busy=true]")) {
    await new Promise(requestAnimationFrame);
  }
}"""


def switch_language(page, code):
    page.evaluate(_CHOOSE, code)


def press(page, action):
    """By keyboard, which no guard against double taps holds back."""
    scope = "#dialog" if page.locator("#dialog[open]").count() else "body"
    page.locator(f"{scope} [data-action='{action}']:visible").first.press("Enter")


def tour(table):
    """Yields the name of each screen, while it is on show."""
    page = table.page
    table.switch("game=klondike-easy&deal=2")
    yield "first visit"
    table.play(DRAW)
    page.keyboard.press("5")
    page.keyboard.press("f")
    yield "refusal"
    page.keyboard.press("Escape")
    press(page, "hint")
    page.wait_for_selector("#table[data-hint]")
    yield "hint"
    press(page, "menu")
    yield "menu"
    page.keyboard.press("Escape")
    for name in (*_FROM_THE_MENU, "solve"):
        press(page, "menu")
        press(page, name)
        if name == "learn":
            page.locator("#dialog summary").first.press("Enter")
        yield name
        if name == "games":
            page.locator("[data-action=unfold]").last.press("Enter")
            page.locator("#deal-kind").select_option("fair")
            yield "kind of deal"
            press(page, "change-rules")
            yield "house rules"
            page.locator("#all-rules summary").press("Enter")
            page.locator("[id='rule-columns.cards']").fill("30 30")
            yield "every rule"
        if name == "daily":
            page.locator("#dialog summary").press("Enter")
            yield "every daily"
        if name == "share":
            press(page, "embed")
            yield "embed"
        if name == "learn":
            press(page, "progress")
            page.wait_for_selector("#progress-findings h3")
            yield "progress"
        if name == "solve":
            page.locator("#layout-text").fill(": 7H 7X")
            expect(page.locator("#layout-problem")).to_contain_text("7X")
            yield "layout error"
        page.keyboard.press("Escape")

    press(page, "new-deal")
    press(page, "menu")
    for name, wanted in (("history", "[data-attempt]"), ("past-game", ".figures")):
        press(page, name)
        page.wait_for_selector(f"#dialog {wanted}")
        yield name
    page.keyboard.press("Escape")
    for name in ("menu", "statistics", "send"):
        press(page, name)
    page.wait_for_selector("#send-code img")
    yield "send"
    page.keyboard.press("Escape")

    table.switch("game=castle&lesson=twos")
    yield "lesson"
    table.switch("game=castle&puzzle=1")
    yield "puzzle"
    for game in ("pyramid", "tripeaks", "spider-2", "klondike-hard"):
        table.switch(f"game={game}&deal=2")
        yield game
    table.switch(*castle_blunder(to_dead_end=True))
    page.wait_for_selector("#notice [data-action=review]")
    yield "dead end"
    press(page, "review")
    page.wait_for_selector("#notice [data-action=try-again]")
    yield "review"
    table.switch("game=castle&deal=0")
    yield "bad address"
    query, line = short_win("castle")
    table.switch(query, until_finish(query, line))
    page.wait_for_selector("#finish:visible")
    yield "finish"
    press(page, "finish")
    page.wait_for_selector("#dialog.win-sheet[open]")
    yield "win"
    press(page, "challenge")
    yield "challenge"
    table.switch(urlsplit(page.locator("#challenge-link").input_value()).query)
    yield "challenge met"
    press(page, "result")
    yield "side by side"
    page.keyboard.press("Escape")
    press(page, "games")
    yield "favourites"
