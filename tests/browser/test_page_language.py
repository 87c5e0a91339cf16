"""Choosing a language, and the words that do not come from Python."""

import json

import pytest
from playwright.sync_api import expect
from visiting import KLONDIKE, expect_failure, expect_table

from pseudo_language import PSEUDO, pseudo_catalogue

# Every text and label of the page that has letters outside brackets.
MISSED = """() => [...document.querySelectorAll("*")]
  .filter((element) => !element.closest("script, mpy-config, noscript, [translate=no]"))
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType == 3).map((node) => node.data),
    element.ariaLabel, element.title, element.name == "description" ? element.content : "",
  ])
  .filter((text) => /\\p{L}/u.test((text ?? "").replace(/⟦.*⟧/s, "")))"""


@pytest.fixture
def host(new_host, pseudo_site_dir):
    return new_host(pseudo_site_dir)


def catalogues_sent(host):
    return [path.rpartition("/")[2] for path, _ in host.sent if "/words-" in path]


def test_the_page_and_the_loaders_errors_are_translated(page, host, problems):
    host.refuses = lambda path: path.endswith(".wasm")
    page.goto(f"{host.url}?lang={PSEUDO}")
    expect_failure(page, "⟦The game could not start.⟧ ⟦pyodide.asm.wasm could not be downloaded")
    page.wait_for_function("document.title.startsWith('⟦')")
    assert page.evaluate(MISSED) == []
    manifest = page.evaluate("document.querySelector('link[rel=manifest]').href")
    assert page.request.get(manifest).json()["name"] == "⟦Patience⟧"
    problems.clear()


def test_the_address_comes_before_the_setting_and_that_before_the_browser(new_page, host, problems):
    host.refuses = lambda path: path.endswith(("page.js", "head-start.js"))
    page = new_page(locale=f"{PSEUDO}-001")
    for query, setting, chosen in [
        ("", None, PSEUDO),
        ("?lang=xx", "en", "en"),
        (f"?lang=en#lang={PSEUDO.upper()}", "en", PSEUDO),
        ("?lang=en-GB", PSEUDO, "en"),
    ]:
        if setting:
            page.evaluate(
                "text => localStorage['patience:/:settings'] = text",
                json.dumps({"language": setting}),
            )
        page.goto(host.url + query)
        expect_failure(page, "⟦Its scripts" if chosen == PSEUDO else ". Its scripts")
        expect(page.locator("html")).to_have_attribute("lang", chosen)
    problems.clear()


def test_no_other_language_comes_before_play_and_each_works_offline(
    new_page, host, pseudo_site_dir
):
    host.headers["Cache-Control"] = "no-store"
    host.delays = lambda path: path.endswith("sw.js")
    page = new_page(service_workers="allow")
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    assert catalogues_sent(host) == []
    assert page.evaluate("patienceRuntime.catalogue") == ""
    host.resume.set()
    page.evaluate("patienceRuntime.offlineReady")
    host.down = True

    text = page.evaluate(f"patienceRuntime.setLanguage('{PSEUDO}')")
    assert text == pseudo_catalogue(pseudo_site_dir)
    expect(page.locator("#hint")).to_have_text("⟦Hint⟧")
    assert page.evaluate("patienceRuntime.setLanguage('en')") == ""
    expect(page.locator("#hint")).to_have_text("Hint")

    page.goto(f"{host.url}{KLONDIKE}&lang={PSEUDO}")
    expect_table(page, state="playing")
    assert page.evaluate("patienceRuntime.catalogue") == text
    page.goto(f"{host.url}guides/fr/klondike.html")
    page.get_by_role("link", name="Facile").first.click()
    expect_table(page, state="playing", game="klondike-easy")
    expect(page.locator("#hint")).to_have_text("Indice")


def test_a_page_in_a_language_keeps_it_until_the_player_chooses_another(table, site_url):
    page = table.page
    page.goto("de/spider-2/?deal=1")
    table.wait_until_loaded()
    assert (page.title(), page.url) == (
        "Spider Solitär, 2 Farben · Patience",
        f"{site_url}de/spider-2/?deal=1",
    )
    page.locator("#menu").click()
    table.choose("Einstellungen")
    table.dialog.locator("[data-change=choose-language]").select_option("fr")
    expect(page.locator("#about-title")).to_have_text("Spider Solitaire, 2 couleurs")
    expect(page.locator("#undo")).to_have_text("Annuler")
    expect(page).to_have_url(f"{site_url}spider-2/?deal=1")
    link = page.locator("#about").get_by_text("Golf")
    assert link.evaluate("link => link.href") == f"{site_url}fr/golf/"
    table.reload()
    expect(page).to_have_title("Spider Solitaire, 2 couleurs · Patience")


def test_a_page_whose_release_has_left_the_host_can_still_change_language(page, host, problems):
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    host.refuses = lambda path: "/words-" in path
    page.evaluate(f"patienceRuntime.setLanguage('{PSEUDO}')")
    expect(page.locator("#hint")).to_have_text("⟦Hint⟧")
    problems.clear()


def test_without_its_catalogue_the_game_starts_in_english_and_says_so(page, host, problems):
    host.refuses = lambda path: "/words" in path
    page.goto(f"{host.url}{PSEUDO}/{KLONDIKE}")
    expect_table(page, state="playing")
    expect(page.locator("#notice-text")).to_contain_text("could not be downloaded")
    expect(page.locator("#hint")).to_have_text("Hint")
    assert page.evaluate("patienceRuntime.catalogue") == ""
    assert page.evaluate("patienceRuntime.language") == "en"
    problems.clear()
