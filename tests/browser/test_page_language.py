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


def test_only_a_chosen_language_is_downloaded_and_it_works_offline(new_page, host, pseudo_site_dir):
    host.headers["Cache-Control"] = "no-store"
    page = new_page(service_workers="allow")
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    page.evaluate("patienceRuntime.offlineReady")
    assert catalogues_sent(host) == []
    assert page.evaluate("patienceRuntime.catalogue") == ""
    assert {"en", PSEUDO} <= set(page.evaluate("patienceRuntime.languages"))

    text = page.evaluate(f"patienceRuntime.setLanguage('{PSEUDO}')")
    assert text == pseudo_catalogue(pseudo_site_dir)
    expect(page.locator("#hint")).to_have_text("⟦Hint⟧")
    page.evaluate(
        "import(document.querySelector('link[href$=\"offline.js\"]').href).then(it => it.keep())"
    )
    assert page.evaluate("patienceRuntime.setLanguage('en')") == ""
    expect(page.locator("#hint")).to_have_text("Hint")
    assert set(catalogues_sent(host)) == {f"{PSEUDO}.json"}

    host.down = True
    page.goto(f"{host.url}{KLONDIKE}&lang={PSEUDO}")
    expect_table(page, state="playing")
    assert page.evaluate("patienceRuntime.catalogue") == text
    assert page.evaluate("patienceRuntime.language") == PSEUDO


def test_without_its_catalogue_the_game_starts_in_english(page, host, problems):
    host.refuses = lambda path: "/words-" in path
    page.goto(f"{host.url}{KLONDIKE}&lang={PSEUDO}")
    expect_table(page, state="playing")
    assert page.evaluate("patienceRuntime.catalogue") == ""
    assert page.evaluate("patienceRuntime.language") == "en"
    problems.clear()
