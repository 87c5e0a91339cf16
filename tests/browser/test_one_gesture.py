"""One gesture has one effect, whatever the first half of it leaves under the finger."""

import time

import pytest
from playing import face_up_cards, short_win, until_finish
from playwright.sync_api import expect

from patience.rules.notation import DRAW, parse_moves
from tools.table import Table

DEAL = "game=klondike-easy&deal=1"


def double_tap(page, point):
    """Both taps bear one time, so a busy machine cannot draw them apart."""
    devtools, now = page.context.new_cdp_session(page), time.time()
    touch = {"type": "touchStart", "touchPoints": [{"x": point[0], "y": point[1]}]}
    for event in [touch, {"type": "touchEnd", "touchPoints": []}] * 2:
        devtools.send("Input.dispatchTouchEvent", event | {"timestamp": now})


def double_click(page, point):
    page.mouse.dblclick(*point)


def middle(locator):
    locator.hover()  # waits until it has stopped moving
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("twice", [double_tap, double_click])
def test_pressing_twice_acts_once(new_page, twice):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = new_page(reduced_motion="reduce", **(phone if twice is double_tap else {}))
    table = Table(page).open(DEAL)
    pile = page.locator("[data-card=AS]").get_attribute("data-at")
    twice(page, table.point(pile))
    assert table.face_up_cards() == face_up_cards(DEAL, parse_moves(f"{pile}-f"))

    table.switch("game=spider-1&deal=1")
    twice(page, table.point("stock"))
    assert table.moves == 1

    query, line = short_win("castle")
    table.switch(query, until_finish(query, line))
    twice(page, middle(table.chip("Finish")))
    expect(table.dialog).to_contain_text("You won!")
    twice(page, middle(table.dialog.get_by_role("button", name="New deal")))
    expect(table.element).to_have_attribute("data-state", "playing")
    assert table.moves == 0 and not page.locator(".held").count()


def test_the_keyboard_stays_where_the_player_put_it(table):
    page = table.open(DEAL).page
    table.play(DRAW, DRAW, DRAW)
    table.tool("Undo").focus()
    for _ in range(4):
        page.keyboard.press("Enter")
    expect(table.tool("Undo")).to_be_focused()
    table.tool("Redo").click()
    assert table.moves == 1

    table.from_menu("Settings")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#table :focus")).to_have_count(1)
