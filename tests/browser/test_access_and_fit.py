"""Anyone can play, on any screen."""

import pytest
from playing import castle_blunder, layout_query, short_win, until_finish
from playwright.sync_api import expect

from patience.rules.cards import DECK, Card
from patience.rules.notation import DRAW
from patience.rules.position import Position
from tools.table import Table

DEAL = "game=klondike-easy&deal=2"
DIALOGS = (
    "Games",
    "Daily challenge",
    "Statistics",
    "Settings",
    "Help and keys",
    "Solve my game",
    "Share",
)
SCREENS = [(320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1366, 768), (2560, 1440)]

MISFITS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const table = box(document.getElementById("table"));
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const within = (a, b) =>
    a.left >= b.left - 1 && a.top >= b.top - 1 &&
    a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
  const apart = (a, b) =>
    a.left >= b.right - 1 || a.right <= b.left + 1 ||
    a.top >= b.bottom - 1 || a.bottom <= b.top + 1;
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).width);
  return [
    ...all("#table .card, .pile").filter((e) => !within(box(e), table)),
    ...all("#masthead button, #counters, #notice > :not(.unseen), .tools > *")
      .filter((e) => !within(box(e), screen) || !apart(box(e), table)),
    ...all("html").filter((e) => e.scrollHeight > innerHeight || e.scrollWidth > innerWidth),
  ].map((e) => e.outerHTML.slice(0, 80));
}"""

# Controls under 44 pixels, and text that is cut off or runs out of its dialog.
TOO_SMALL_OR_WIDE = """() => {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const all = (selector) => [...scope.querySelectorAll(selector)].filter((e) => e.offsetWidth);
  return [
    ...all("button:not(.spot), input, select, a.row, a.chip, .tools a")
      .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44),
    ...all(".sheet-body, .tools > *").filter((e) => e.scrollWidth > e.clientWidth + 1),
  ].map((e) => e.outerHTML.slice(0, 80));
}"""

CARD_BOXES = """(cards) => cards.map((card) => {
  const {x, y, width} = card.getBoundingClientRect();
  return [x, y, width];
})"""


def longest_klondike_column():
    run = tuple(Card(rank, 2 + rank % 2) for rank in range(13, 0, -1))
    rest = tuple(card for card in DECK if card not in run)
    columns = (*((card,) for card in rest[:6]), rest[6:12] + run)
    return Position(columns, (0,) * 6 + (6,), stock=rest[12:36], waste=rest[36:])


def longest_castle_column():
    run = tuple(Card(rank, 0) for rank in range(13, 1, -1))
    rest = tuple(card for card in DECK if card not in run and card.rank > 1)
    columns = (rest[:5] + run, *(rest[5 + index :: 7] for index in range(7)))
    return Position(columns, (0,) * 8, (1, 1, 1, 1))


def test_the_longest_piles_and_the_controls_fit_every_screen(table):
    page = table.open(DEAL).page
    for query in (
        layout_query("klondike-hard", longest_klondike_column()),
        layout_query("castle", longest_castle_column()),
        "game=eight-off&deal=1",
        "game=pyramid&deal=1",
        "game=tripeaks&deal=1",
        f"game=spider-4&deal=1&moves={','.join(['draw'] * 5)}",
    ):
        table.switch(query)
        assert table.hook("state") in ("playing", "stuck")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            table.wait_for_a_frame()
            assert page.evaluate(MISFITS) == [], (query[:20], width, height)


def test_controls_are_44_pixels_and_text_can_double(table):
    page, found = table.open("game=golf&deal=1").page, {}
    for width, height, text in ((320, 568, 100), (568, 320, 100), (844, 340, 100), (390, 844, 200)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        table.wait_for_a_frame()
        found[width, "table"] = page.evaluate(TOO_SMALL_OR_WIDE) + page.evaluate(MISFITS)
        for name in DIALOGS[:5] if width < height else ():
            table.from_menu(name)
            found[width, name] = page.evaluate(TOO_SMALL_OR_WIDE)
            table.choose("Close")
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_a_move_on_a_phone_leaves_the_other_piles_where_they_are(new_page):
    query, line = short_win("spider-4")
    table = Table(new_page(viewport={"width": 390, "height": 844})).open(query, line[:60])
    for move in line[60:80]:
        table.wait_until_still()
        touched = f"[data-pile={move.source}], [data-pile={move.target}], [data-pile^=f]"
        others = table.page.locator(f".pile:not({touched}) .card")
        before = others.evaluate_all(CARD_BOXES)
        table.play(move)
        table.wait_until_still()
        assert move == DRAW or others.evaluate_all(CARD_BOXES) == before
    assert table.moves == 80
    settled = table.page.locator("#table .card").evaluate_all(CARD_BOXES)
    assert table.reload().page.locator("#table .card").evaluate_all(CARD_BOXES) == settled


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 390, 844), ("dark", 1280, 800)])
def test_axe_finds_nothing_on_any_screen(new_page, axe, scheme, width, height):
    viewport = {"width": width, "height": height}
    page = new_page(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    table = Table(page).open("game=klondike-hard&deal=2")
    found = {"first visit": axe(page)}
    table.play(DRAW)
    table.tool("New deal").click()
    for name in DIALOGS:
        table.from_menu(name)
        found[name] = axe(page)
        table.choose("Close")
    table.from_menu("Share")
    table.choose("Embed")
    found["embed"] = axe(page)
    table.choose("Close")
    table.tool("Menu").click()
    found["menu"] = axe(page)
    table.switch(*castle_blunder(to_dead_end=True))
    table.chip("Review").wait_for()
    found["dead end"] = axe(page)
    table.chip("Review").click()
    found["review"] = axe(page)
    table.switch("game=castle&deal=0")
    found["bad address"] = axe(page)
    query, line = short_win("castle")
    table.switch(query, until_finish(query, line))
    found["finish"] = axe(page)
    table.chip("Finish").click()
    table.dialog.wait_for()
    found["win"] = axe(page)
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_moves_turned_cards_and_piles_are_read_out(table):
    page, heard = table.open(DEAL).page, table.page.locator("#announcer")
    expect(page.get_by_role("img", name="queen of hearts")).to_have_attribute("data-at", "t5")
    page.keyboard.press("5")
    expect(heard).to_contain_text("Picked up the queen of hearts. Can go to column 2.")
    page.keyboard.press("2")
    expect(heard).to_contain_text("The queen of hearts to column 2. Turned up the jack of clubs")
    expect(page.get_by_role("button", name="Column 2: queen of hearts")).to_be_focused()
    page.keyboard.press("r")
    expect(heard).to_contain_text("Column 2: 1 face down, king of spades, queen of hearts.")
    page.keyboard.press("Control+z")
    expect(heard).to_contain_text("Undone")
    page.keyboard.press("f")
    expect(page.get_by_role("status").filter(has_text="needs an ace")).to_be_visible()


def test_a_dialog_holds_focus_and_returns_it(table):
    page = table.open(DEAL).page
    page.keyboard.press("3")
    page.keyboard.press("?")
    expect(table.dialog).to_contain_text("Help and keys")
    for key in ["Tab"] * 5 + ["Shift+Tab"] * 5:
        page.keyboard.press(key)
        assert table.dialog.evaluate("dialog => dialog.contains(document.activeElement)")
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    expect(page.locator("[data-pile=t3] button")).to_be_focused()
    assert table.moves == 0


def test_the_how_to_play_is_shown_until_it_is_dismissed(table):
    expect(table.open(DEAL).notice).to_contain_text("alternating colours")
    table.chip("Dismiss").click()
    expect(table.reload().notice).to_be_empty()


def test_settings_change_the_table_and_are_kept(table):
    page = table.open(DEAL).page
    stock_x = table.point("stock")[0]
    table.turn_on("Left-handed", "Four-colour", "High contrast", "Wine", "Waves", "Vegas", "Sounds")
    table.play(DRAW)
    table.reload()
    assert table.point("stock")[0] == pytest.approx(page.viewport_size["width"] - stock_x, abs=1)
    assert page.evaluate("({...document.documentElement.dataset})").items() >= {
        ("table", "wine"),
        ("back", "waves"),
        ("deck", "four"),
        ("contrast", "high"),
    }
    expect(page.locator("#score")).to_have_text("-52")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
