"""Choosing a game on a small phone, and sending a win to a friend."""

from playing import short_win
from playwright.sync_api import expect
from touring import press, switch_language

from patience.games import GAMES
from patience.games.house import house_id
from patience.rules.notation import DRAW
from patience.rules.rule_table import keys_of
from tools.table import Table

PHONE = {"viewport": {"width": 360, "height": 600}, "reduced_motion": "reduce"}
NAME = "<i>Ana</i> & Co"
HOUSE = "game=house-c1234567-f0123456-o2-b3-m1-s1-k0-{}&deal=1234567890"
HOUSE_GAMES = [HOUSE.format(ending) for ending in ("n1-y-v-2670", "w3-n3-y-v-de01")]
SCREENS = [("en", 390, 844), ("ru", 360, 600), ("de", 360, 600), ("ru", 740, 340)]
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((control) => {
  const { x, top, bottom, width } = control.getBoundingClientRect();
  const shows = (y) => control.contains(document.elementFromPoint(x + width / 2, y));
  return width && !(shows(top + 2) && shows(bottom - 2));
}).map((control) => control.id || control.textContent)"""
IN_VIEW = f"""(selector) => {{
  const hidden = ({OUT_OF_VIEW})(selector), all = [...document.querySelectorAll(selector)];
  return all.filter((it) => it.offsetParent && !hidden.includes(it.textContent))
    .map((it) => it.dataset.value);
}}"""


def on_each_screen(table):
    for code, width, height in SCREENS:
        switch_language(table.page, code)
        table.page.set_viewport_size({"width": width, "height": height})
        table.wait_for_a_frame()
        yield code, width


def test_every_game_is_within_one_screen_and_two_taps(new_page):
    table = Table(new_page(**PHONE)).open()
    page = table.page
    for query in (*HOUSE_GAMES, "game=golf&deal=1", "game=klondike-hard&deal=1"):
        table.switch(query)
        table.play(DRAW)
    table.switch("game=klondike-hard&deal=2")
    for screen in on_each_screen(table):
        press(page, "games")
        assert page.locator(".favourites button").count() == 3
        assert page.evaluate(OUT_OF_VIEW, "#dialog :is(button, input, select)") == [], screen
        seen = set(page.evaluate(IN_VIEW, "[data-action=choose-game]"))
        for fold in page.locator("[data-action=unfold]:not(#unfinished)").all():
            fold.press("Enter")
            seen.update(page.evaluate(IN_VIEW, "[data-action=choose-game]"))
            fold.press("Enter")
        assert (seen >= GAMES.keys(), len(seen - GAMES.keys())) == (True, 2), screen
        press(page, "change-rules")
        wanted = ".sheet-foot button" + ", #rules-name" * (screen[1] < 700)
        assert page.evaluate(OUT_OF_VIEW, wanted) == [], screen
        page.keyboard.press("Escape")
    page.locator("#picker").click()
    page.locator("#unfinished").press("Enter")
    page.locator("[data-action=pick-up]").nth(1).press("Enter")
    assert (table.hook("game"), table.moves) == ("golf", 1)


def test_at_a_fourfold_zoom_every_control_of_the_picker_can_be_scrolled_to(new_page):
    page = Table(new_page(viewport={"width": 320, "height": 256})).open("game=golf&deal=1").page
    for dialog in ("games", "change-rules"):
        press(page, dialog)
        for control in page.locator("#dialog :is(button, input, select):visible").all():
            control.focus()
            control.evaluate("(it) => it.scrollIntoView({ block: 'nearest' })")
            assert page.evaluate(OUT_OF_VIEW, ":focus") == []


def test_the_header_of_a_small_phone_leaves_the_table_its_height(new_page):
    table = Table(new_page(**PHONE)).open("game=castle&deal=2")
    usual = table.page.locator("#masthead").bounding_box()["height"]
    golf = f"game={house_id(keys_of(GAMES['golf'].rules) | {'foundations.wraps': True})}&deal=9"
    for code in ("en", "ru", "de"):
        switch_language(table.page, code)
        for query in ("game=klondike-hard&daily=today", HOUSE_GAMES[0], golf):
            table.switch(query)
            height = table.page.locator("#masthead").bounding_box()["height"]
            assert height < usual + 12, (code, query)  # which is less than a line


def test_a_win_goes_through_the_share_sheet_to_a_friend_who_answers(new_page, axe):
    query, line = short_win("golf")
    sender, friend = Table(new_page(**PHONE)), Table(new_page(**PHONE))
    sender.page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    sender.open(query).play(*line)
    sender.choose("Challenge a friend")
    sender.dialog.get_by_label("Your name").fill(NAME)
    sender.choose("Share")
    shared = sender.page.evaluate("shared")
    assert f"I won in {len(line)} moves" in shared["text"]

    friend.page.goto(shared["url"])
    friend.wait_until_loaded().reload()
    expect(friend.notice).to_contain_text(f"To beat: {len(line)} moves")
    expect(friend.notice).to_contain_text(NAME)
    friend.play(*line)
    expect(friend.dialog.get_by_role("row").first).to_have_text(f"You{NAME}")
    assert axe(friend.page) == []
    friend.choose("Send your result back")
    answer = friend.dialog.get_by_label("Link").input_value()
    friend.choose("Close")
    friend.chip("Watch their game").click()
    expect(friend.notice).to_contain_text(f"{NAME}: move 2 of {len(line)}.")

    sender.page.goto(answer)
    expect(sender.wait_until_loaded().notice).to_contain_text("You matched the challenge")
