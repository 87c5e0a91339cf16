"""What the page fetches only once play has begun."""

import pytest
from playing import short_win
from playwright.sync_api import expect
from visiting import KLONDIKE, draw, expect_table


@pytest.fixture
def host(new_host, site_dir):
    started = new_host(site_dir)
    started.delays = lambda path: path.endswith(".zip")
    return started


def test_hint_pressed_early_is_answered_and_only_this_games_deals_come_before_play(page, host):
    host.delays = lambda path: path.endswith((".zip", "deals.json"))
    page.goto(host.url + KLONDIKE)
    draw(page)
    sent = [path.rpartition("/")[2] for path, _ in host.sent]
    assert [name for name in sent if name.startswith("deals")] == ["deals-klondike-easy.json"]
    expect(page.locator("#deal-name")).to_contain_text("Winnable")
    page.locator("#hint").click()
    expect(page.locator("#notice-text")).to_have_text("Loading…")
    host.resume.set()
    page.wait_for_selector("[data-hint]")


def test_a_dialog_asked_for_early_does_not_open_over_later_play(page, host):
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    page.locator("#menu").click()
    draw(page)
    host.resume.set()
    page.wait_for_selector("html[data-later=here]")
    expect(page.locator("#dialog")).to_be_hidden()


def test_an_early_win_gets_its_screen(table, host):
    query, moves = short_win("castle")
    table.page.goto(f"{host.url}?{query}&moves={','.join(map(str, moves[:-1]))}")
    expect_table(table.page, state="playing")
    table.play(moves[-1])
    expect_table(table.page, state="won")
    host.resume.set()
    expect(table.dialog.get_by_role("heading", name="You won!")).to_be_visible()


def test_an_early_change_of_address_waits_for_that_games_deals(page, host):
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    page.evaluate("location.hash = 'game=golf&daily=today'")
    host.resume.set()
    expect_table(page, game="golf", state="playing")
