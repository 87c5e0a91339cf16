"""Changing language in the middle of a game, in each of the ways that there are."""

import re
from itertools import cycle

from playwright.sync_api import expect
from touring import press, switch_language

from patience.rules.notation import DRAW
from patience.site.sources import po_files, source_root
from record.tabs import Tab
from tools.table import Table

DEAL = "game=klondike-easy&deal=2"
JACK = """getComputedStyle(document.querySelector("[data-card^=J]")).getPropertyValue("--_rank")"""


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def languages_stored(page):
    addresses = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(it => it.url)"
    )
    named = r"[/.]([a-z]{2}(?:-BR)?)(?:\.json|\.webmanifest|/[\w-]+\.html)$"
    return {code for address in addresses for code in re.findall(named, address)}


def open_dialog(page, name):
    press(page, "menu")
    press(page, name)


def test_a_choice_beats_the_address_keeps_the_game_and_reaches_other_tabs(table, problems):
    page = table.open(f"{DEAL}&lang=fr").page
    other = Table(page.context.new_page()).open("game=castle&deal=2")
    table.play(DRAW)
    open_dialog(page, "settings")
    choice = page.locator("#language")
    expect(choice).to_have_value("fr")
    expect(choice.locator("[lang=ja]")).to_have_text("日本語")

    page.route("**/de.json", lambda route: route.abort())
    choice.select_option("de")
    expect(page.locator("#dialog-note")).to_have_class("bad")
    expect(choice).to_have_value("fr")
    assert "lang=fr" in page.url
    page.unroute("**/de.json")
    assert all("de.json" in problem for problem in problems)
    problems.clear()

    choice.focus()
    choice.select_option("de")
    expect(page.locator("#dialog-title")).to_have_text("Einstellungen")
    expect(choice).to_be_focused()
    expect_language(other.page, "de")
    english_jack = other.page.evaluate(JACK)
    table.dialog.get_by_label("A B D K").check()
    expect(other.page.locator("html")).to_have_attribute("data-letters", "own")
    assert other.page.evaluate(JACK) != english_jack
    assert table.reload().moves == 1
    expect_language(page, "de")
    press(page, "menu")
    assert "/guides/de/klondike.html" in table.dialog.locator("a").get_attribute("href")

    table.switch(f"{DEAL}&lang=ru")
    expect_language(page, "ru")
    page.go_back()
    expect_language(page, "de")
    open_dialog(page, "settings")
    choice.select_option("")
    expect(page.locator("#dialog-title")).to_have_text("Settings")
    expect(table.dialog.locator("[data-change=set-own_letters]")).to_have_count(0)
    expect_language(other.page, "en")
    assert (table.moves, other.page.evaluate(JACK)) == (1, english_jack)


SHOWN = """() => {
  const all = (selector, read) => [...document.querySelectorAll(`#dialog ${selector}`)].map(read);
  return [
    document.querySelector("#dialog[open]")?.className,
    all("[data-action]", (it) => [it.dataset.action, it.dataset.value, it.ariaExpanded]),
    all(":is(select:not(#language), input)", (field) => [field.value, field.checked]),
    all("details", (fold) => fold.open),
  ];
}"""


def test_every_dialog_stays_as_it_was_left_when_the_language_changes(table):
    page = table.open(DEAL).page
    table.play(DRAW)
    press(page, "new-deal")
    table.switch("game=golf&deal=4")
    table.play(DRAW)
    codes = cycle(["de", "en"])

    def check():
        page.wait_for_selector("#dialog[open]:not([aria-busy=true])")
        before, words = page.evaluate(SHOWN), table.dialog.inner_text()
        switch_language(page, next(codes))
        assert page.evaluate(SHOWN) == before
        assert table.dialog.inner_text() != words

    def open_instead(name):
        page.keyboard.press("Escape")
        open_dialog(page, name)

    open_dialog(page, "history")
    page.locator("#history-game").select_option("klondike-easy")
    expect(page.locator("[data-attempt]")).to_have_count(1)
    page.locator("#history-state").select_option("lost")
    check()
    press(page, "past-game")
    check()
    open_instead("statistics")
    press(page, "stats-game")
    check()
    open_instead("daily")
    page.locator("#daily-game").select_option("castle")
    page.locator("#previous-month").press("Enter")
    page.locator("#dialog summary").press("Enter")
    check()
    open_instead("games")
    page.locator("[data-action=unfold]").last.press("Enter")
    page.locator("#deal-number").fill("12")
    check()
    press(page, "change-rules")
    page.locator("#all-rules summary").press("Enter")
    page.locator("[id='rule-stock.draw']").select_option("2")
    check()
    open_instead("send")
    page.locator("#received-link").fill("a link")
    check()
    link = page.get_attribute("#send-code", "data-link")
    page.locator("#received-link").fill(link)
    press(page, "receive-pasted")
    check()


def test_a_backup_brings_its_language(table, tmp_path):
    elsewhere = Tab()
    elsewhere.choose("language", "de")
    (tmp_path / "backup.json").write_text(elsewhere.export())
    page = table.open(DEAL).page
    table.from_menu("Statistics")
    page.locator("#import-file").set_input_files(tmp_path / "backup.json")
    expect(page.locator("#dialog-title")).to_contain_text("Statistik")
    expect(page.locator("#dialog-note")).to_contain_text("importiert")


def test_the_elements_lang_changes_nothing_else(page, site_url):
    page.goto("guides/index.html")
    page.set_content(
        f'<script src="{site_url}embed.js" type="module"></script>'
        '<patience-game game="klondike-easy" deal="2" lang="de"></patience-game>'
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator("#table")).to_have_attribute("data-state", "playing")
    expect_language(frame, "de")
    frame.locator("#new-deal").click()
    expect(frame.locator("#table")).not_to_have_attribute("data-deal", "2")
    deal = frame.locator("#table").get_attribute("data-deal")
    page.evaluate("document.querySelector('patience-game').lang = 'es'")
    expect_language(frame, "es")
    expect(frame.locator("#table")).to_have_attribute("data-deal", deal)


def test_weeks_follow_the_region_and_every_language_is_stored(new_page, site_url):
    page = new_page(locale="en-US", service_workers="allow", reduced_motion="reduce")
    page.goto("castle/")
    Table(page).wait_until_loaded()
    page.evaluate("patienceRuntime.offlineReady")
    assert languages_stored(page) >= set(po_files(source_root()))
    page.context.set_offline(True)
    open_dialog(page, "daily")
    expect(page.locator(".calendar > span").first).to_have_text("Sun")

    switch_language(page, "de")
    expect(page.locator(".calendar > span").first).to_contain_text("Mo")
    expect(page.locator("#about[lang=de] a").first).to_have_attribute(
        "href", site_url + "guides/de/castle.html"
    )
    page.goto("guides/de/castle.html")
    expect_language(page, "de")
