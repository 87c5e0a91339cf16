"""Today's challenges, the pages of Statistics, and Pause."""

from datetime import UTC, datetime

from playing import DATA
from playwright.sync_api import expect

from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from tools.table import Table


def test_winning_a_daily_shows_the_streak_and_leads_to_the_next(new_page, axe):
    page = new_page(reduced_motion="reduce", timezone_id="UTC")
    page.clock.install(time=datetime(2027, 1, 31, 12, tzinfo=UTC))
    table = Table(page).open("game=golf")
    page.get_by_role("button", name="Today's challenge is waiting").click()
    table.dialog.get_by_text("More games").click()
    table.choose("Golf")
    assert page.url.endswith("game=golf&daily=2027-01-31")
    proofs = read_proofs(DATA, "golf").proofs
    table.play(*decode_line(next(it.line for it in proofs if str(it.deal) == table.hook("deal"))))
    expect(table.dialog).to_contain_text("Daily streak: 1 day")
    assert axe(page) == []
    table.dialog.get_by_role("button", name="Next daily").click()
    assert table.hook("game") != "golf"
    assert page.url.endswith("daily=2027-01-31")

    table.from_menu("Statistics")
    expect(table.dialog.get_by_role("row").nth(1)).to_contain_text("Golf1100%")
    table.choose("Golf")
    expect(table.dialog.get_by_role("row").nth(1)).to_contain_text("January 2027")
    assert axe(page) == []
    table.choose("Close")

    page.get_by_role("button", name="Today's challenges").click()
    expect(table.dialog.get_by_role("button", name="Golf Won")).to_be_visible()
    assert axe(page) == []
    page.clock.fast_forward("12:00:01")
    expect(table.dialog).to_contain_text("February 2027")
    expect(table.dialog.locator(".featured .won")).to_have_count(0)
    expect(page.locator("#today")).to_have_attribute("data-waiting", "")


def test_pause_hides_the_cards_and_stops_the_clock(table, axe):
    page = table.page
    page.clock.install()
    table.open("game=klondike-easy&deal=2").draw()
    page.get_by_role("button", name="Pause").click()
    time = page.locator("#time").inner_text()
    expect(page.locator("#table .card:visible")).to_have_count(0)
    assert axe(page) == []
    page.clock.fast_forward("10:00")
    page.keyboard.press("d")
    assert (table.moves, page.locator("#time").inner_text()) == (1, time)
    page.keyboard.press("Enter")
    expect(page.locator("#table .card:visible")).to_have_count(52)
    page.keyboard.press("d")
    assert table.moves == 2
    assert not page.locator("#time").inner_text().startswith("10:")
