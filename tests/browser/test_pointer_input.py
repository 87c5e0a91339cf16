"""Taps and drags, by mouse, finger and pen. Klondike deal 2 has 7C KS 9D 7S QH 5D 4S on top."""

import pytest
from playing import face_up_cards, short_win
from playwright.sync_api import expect

from patience.rules.notation import DRAW, parse_moves
from tools.table import Table

DEAL = "game=klondike-easy&deal=2"
QUEEN_ON_KING = parse_moves("t5-t2")


class Fingers:
    """Real touch events, with more than one finger."""

    def __init__(self, page):
        self._devtools = page.context.new_cdp_session(page)
        self._down = {}

    def _send(self, kind, points):
        touches = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, finger, point):
        self._down[finger] = point
        self._send("touchStart", self._down)

    def move(self, finger, point):
        self._down[finger] = point
        self._send("touchMove", self._down)

    def up(self, finger):
        self._send("touchEnd", {finger: self._down.pop(finger)})

    def cancel(self):
        self._down.clear()
        self._send("touchCancel", {})


@pytest.fixture
def phone(new_page):
    """With every animation on."""
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    return Table(page).open(DEAL)


def test_a_wobbly_tap_plays_the_card_and_a_refused_one_says_why(table):
    table.open(DEAL)
    x, y = table.point("t5")
    table.lift("t5", 1, (x + 5, y - 5))
    table.page.mouse.up()
    assert table.face_up_cards() == face_up_cards(DEAL, QUEEN_ON_KING)
    table.tap("t1")
    expect(table.notice).to_have_text("The 7 of clubs has nowhere to go.")
    table.tap("t7", 3)
    expect(table.notice).to_have_text("A face-down card cannot move.")
    table.play(*parse_moves("t1-t3"))
    expect(table.notice).to_contain_text("takes a black 8, not the 7 of clubs")
    assert table.moves == 1


def test_a_drag_keeps_its_grip_shows_targets_and_drops_on_a_slight_overlap(table):
    queen = table.open(DEAL).page.locator("[data-card=QH]")
    box, (x, y) = queen.bounding_box(), table.point("t5")
    table.lift("t5", 1, (x - 40, y + 30))
    moved = queen.bounding_box()
    assert (moved["x"], moved["y"]) == pytest.approx((box["x"] - 40, box["y"] + 30), abs=1)
    expect(table.page.locator(".target")).to_have_attribute("data-card", "KS")
    king_x, king_y = table.point("t2")
    table.page.mouse.move(king_x + 0.85 * box["width"], king_y)  # mostly over column 3
    table.page.mouse.up()
    assert table.face_up_cards() == face_up_cards(DEAL, QUEEN_ON_KING)
    expect(table.page.locator(".target, .dragged")).to_have_count(0)


def test_the_card_beneath_shows_while_the_waste_card_is_dragged(table):
    table.open(DEAL, [DRAW, DRAW])
    x, y = table.point("w")
    table.lift("w", 1, (x, y + 400))
    beneath = table.page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).dataset.card", [x, y]
    )
    assert beneath == "6S"


def test_a_pen_drags(table):
    devtools = table.open(DEAL).page.context.new_cdp_session(table.page)
    steps = zip(("mousePressed", "mouseMoved", "mouseReleased"), ("t5", "t2", "t2"), strict=True)
    for kind, (x, y) in [(kind, table.point(pile)) for kind, pile in steps]:
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        devtools.send("Input.dispatchMouseEvent", event | {"clickCount": 1})
    assert table.moves == 1


def test_quick_taps_are_all_played_while_cards_are_in_flight(phone):
    stock, waste = phone.point("stock"), phone.point("w")
    for point in (stock, stock, stock, waste):
        phone.page.touchscreen.tap(*point)
    assert phone.face_up_cards() == face_up_cards(DEAL, parse_moves("draw draw draw w-f"))
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_second_finger_draws_and_does_not_disturb_a_drag(phone):
    fingers, king = Fingers(phone.page), phone.point("t2")
    fingers.down(0, phone.point("t5"))
    fingers.move(0, (king[0], king[1] + 60))
    fingers.down(1, phone.point("stock"))
    fingers.up(1)
    fingers.move(0, king)
    fingers.up(0)
    expect(phone.element).to_have_attribute("data-moves", "2")
    assert phone.face_up_cards() == face_up_cards(DEAL, [DRAW, *QUEEN_ON_KING])


def test_overlapping_taps_of_two_thumbs_are_both_played(phone):
    fingers = Fingers(phone.page)
    fingers.down(0, phone.point("stock"))
    fingers.down(1, phone.point("t5"))
    fingers.up(0)
    fingers.up(1)
    expect(phone.element).to_have_attribute("data-moves", "2")


@pytest.mark.parametrize("interruption", ["cancel", "rotate"])
def test_an_interrupted_drag_puts_the_card_back(phone, interruption):
    fingers = Fingers(phone.page)
    fingers.down(0, phone.point("t5"))
    fingers.move(0, phone.point("t2"))
    expect(phone.page.locator(".dragged")).to_have_count(1)
    if interruption == "cancel":
        fingers.cancel()
    else:
        phone.page.set_viewport_size({"width": 844, "height": 390})
    expect(phone.page.locator(".dragged")).to_have_count(0)
    if interruption == "rotate":
        fingers.up(0)
    assert phone.moves == 0
    assert phone.point("t5")[0] == pytest.approx(phone.point("t5", 2)[0], abs=1)
    phone.page.touchscreen.tap(*phone.point("t5"))
    assert phone.moves == 1


def test_tap_to_select_chooses_the_target_by_a_second_tap(table):
    table.open(DEAL).turn_on("Tap to select")
    table.tap("t5")
    assert table.moves == 0
    expect(table.page.locator(".held")).to_have_attribute("data-card", "QH")
    table.tap("t2")
    assert table.face_up_cards() == face_up_cards(DEAL, QUEEN_ON_KING)


def test_safe_cards_go_home_only_with_the_setting(table):
    table.open(DEAL).play(DRAW, DRAW, DRAW)
    assert table.face_up_cards()["w"][-1] == "AC"
    table.tool("Undo").click()
    table.turn_on("Send safe cards home")
    table.play(DRAW)
    assert table.face_up_cards()["fC"] == ["AC"]
    table.tool("Undo").click()
    assert table.face_up_cards() == face_up_cards(DEAL, [DRAW, DRAW])
    table.tool("Redo").click()
    assert table.moves == 4


def test_a_run_moves_as_one_move(table):
    query, line = short_win("freecell")
    at = next(number for number, move in enumerate(line) if move.size > 1)
    table.open(query, line[:at]).play(line[at])
    assert table.moves == at + 1
    assert table.face_up_cards() == face_up_cards(query, line[: at + 1])


def test_motion_stops_by_itself_and_is_absent_when_reduced(phone):
    page, count = phone.page, "document.getAnimations().length"
    page.evaluate("""() => {
      window.animated = 0;
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...all) {
        animated++;
        return animate.apply(this, all);
      };
    }""")
    phone.tool("New deal").click()
    assert page.evaluate("animated") >= 28
    page.wait_for_function(f"{count} === 0")
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("animated = 0")
    phone.tool("New deal").click()
    phone.play(DRAW)
    assert page.evaluate("animated") == 0


def test_a_double_click_plays_one_card_but_draws_twice(table):
    table.open(DEAL, [DRAW] * 3).page.mouse.dblclick(*table.point("w"))
    assert table.face_up_cards() == face_up_cards(DEAL, parse_moves("draw draw draw w-f"))
    expect(table.notice).not_to_contain_text("nowhere to go")
    table.page.mouse.dblclick(*table.point("stock"))
    assert table.moves == 6


def test_a_double_click_leaves_the_menu_open(table):
    table.open(DEAL).tool("Menu").dblclick()
    expect(table.dialog).to_be_visible()
    table.page.mouse.click(5, 400)
    expect(table.dialog).to_be_hidden()


def test_a_bad_address_in_mid_drag_ends_the_drag(table):
    table.open(DEAL).lift("t5", 1, table.point("t2"))
    table.switch("game=castle&deal=0")
    table.page.mouse.move(300, 300)
    table.page.mouse.up()
    assert table.hook("state") == "error"
    table.page.go_back()
    expect(table.element).to_have_attribute("data-state", "playing")
    assert table.face_up_cards() == face_up_cards(DEAL, [])


def test_with_motion_the_count_of_moves_still_vouches_for_the_cards_and_the_save(phone):
    page = phone.page
    page.evaluate("""() => {
      window.vouched = [];
      new MutationObserver(() => vouched.push([
        document.querySelectorAll("[data-pile=w] > [data-at=w]").length,
        JSON.parse(localStorage[Object.keys(localStorage).find((key) => /:attempt/.test(key))])
          .lines[0].cursor,
      ])).observe(document.getElementById("table"), {attributeFilter: ["data-moves"]});
    }""")
    stock = phone.point("stock")
    for _ in range(3):
        page.mouse.click(*stock)
    assert phone.moves == 3
    assert page.evaluate("vouched") == [[1, 1], [2, 2], [3, 3]]

    # The page goes before the next frame, in the very task of the tap.
    page.evaluate("""addEventListener("pointerup", () => {
      dispatchEvent(new Event("pagehide"));
      window.saved = document.getElementById("table").dataset.moves;
    })""")
    page.mouse.click(*stock)
    assert page.evaluate("[saved, vouched.at(-1)]") == ["4", [4, 4]]
