"""One gesture has one effect, whatever the first half of it leaves under the finger."""

import time

import pytest
from playing import face_up_cards, layout_query, short_win, until_finish
from playwright.sync_api import expect

from patience.rules.cards import DECK
from patience.rules.notation import DRAW, parse_moves
from patience.rules.position import Position
from tools.table import Table

DEAL = "game=klondike-easy&deal=1"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def taps(page, point, count, gap):
    """The taps bear their own times, `gap` seconds apart, which a busy machine cannot change."""
    devtools, now = page.context.new_cdp_session(page), time.time()
    touch = {"type": "touchStart", "touchPoints": [{"x": point[0], "y": point[1]}]}
    for number in range(count):
        for event in (touch, {"type": "touchEnd", "touchPoints": []}):
            devtools.send("Input.dispatchTouchEvent", event | {"timestamp": now + number * gap})


def double_tap(page, point):
    taps(page, point, 2, 0)


def double_click(page, point):
    page.mouse.dblclick(*point)


def middle(locator):
    locator.hover()  # waits until it has stopped moving
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("twice", [double_tap, double_click])
def test_pressing_twice_acts_once(new_page, twice):
    page = new_page(reduced_motion="reduce", **(PHONE if twice is double_tap else {}))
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


def aces_on_the_waste():
    aces = tuple(card for card in DECK if card.rank == 1)
    rest = tuple(card for card in DECK if card.rank > 1)
    position = Position(tuple((card,) for card in rest[:7]), (0,) * 7, stock=rest[7:], waste=aces)
    return layout_query("klondike-easy", position)


@pytest.mark.parametrize(("count", "gap", "moves"), [(4, 0.25, 4), (2, 0.18, 1)])
def test_quick_taps_on_one_spot_are_each_a_move_but_a_double_tap_is_one(
    new_page, count, gap, moves
):
    table = Table(new_page(**PHONE)).open(aces_on_the_waste())
    taps(table.page, table.point("w"), count, gap)
    assert table.moves == moves
    assert table.page.locator("#ripple").count() == (moves < count)


def test_taps_made_while_python_starts_are_played(new_page):
    table = Table(new_page(**PHONE)).open(DEAL)
    page, held = table.page, []
    pile = page.locator("[data-card=AS]").get_attribute("data-at")
    points = table.point(pile), table.point("stock")
    page.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('picture'))")
    page.route("**/*wasm*", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    for point in points:
        page.touchscreen.tap(*point)
    expect(page.locator(".held")).to_have_attribute("data-card", "AS")
    assert table.hook("state") == "loading"
    page.unroute("**/*wasm*")  # which lets the downloads go on
    expect(table.element).to_have_attribute("data-moves", "2")
    assert table.face_up_cards() == face_up_cards(DEAL, parse_moves(f"{pile}-f draw"))


def test_undo_repeats_while_it_is_held(table):
    table.open(DEAL, []).play(*[DRAW] * 4)
    table.page.mouse.move(*middle(table.tool("Undo")))
    table.page.mouse.down()
    expect(table.element).to_have_attribute("data-moves", "0")
    table.page.mouse.up()
    table.tool("Redo").click()
    assert table.moves == 1


def test_keys_leave_a_table_alone_that_is_scrolled_out_of_sight(table):
    page = table.page
    page.goto("castle/?deal=1")
    table.wait_until_loaded().tool("New deal").focus()
    page.locator("#about h3").last.scroll_into_view_if_needed()
    for key in ("n", "1", "2", "Space", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert (table.hook("deal"), table.moves, page.locator(".held").count()) == ("1", 0, 0)
    assert table.element.bounding_box()["y"] < -100
