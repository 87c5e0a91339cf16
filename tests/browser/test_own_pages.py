"""Each game's own page, and a site built from a site.toml."""

import json

from playwright.sync_api import expect
from visiting import KLONDIKE, KLONDIKE_DEAL, draw, expect_table, get_hint

from patience.site import build_site


def test_a_games_page_has_rules_at_once_shares_saves_and_follows_the_game(
    page, new_host, site_dir, axe
):
    host = new_host(site_dir)
    host.delays = lambda path: path.endswith(".wasm")
    page.goto(f"{host.url}klondike-easy/?deal={KLONDIKE_DEAL}")
    rules, box = page.locator("#about"), page.locator("#table").bounding_box()
    expect_table(page, state="loading")
    page.mouse.move(300, 300)
    page.mouse.wheel(0, 600)
    expect(rules.get_by_role("heading", name="How to play Klondike")).to_be_in_viewport()
    host.resume.set()
    expect_table(page, state="playing")
    expect(rules).to_be_in_viewport()
    page.evaluate("scrollTo(0, 0)")
    assert page.locator("#table").bounding_box() == box
    expect(rules).not_to_be_in_viewport()
    draw(page)
    assert axe(page) == []

    page.evaluate("location.hash = 'game=castle&deal=2'")
    expect(page).to_have_url(f"{host.url}castle/?deal=2")
    expect(rules).to_be_hidden()
    page.goto(host.url + KLONDIKE)
    expect_table(page, moves=1)
    assert page.url == host.url + KLONDIKE


def test_a_site_of_ones_own(page, new_host, tmp_path, warnings):
    name = '<i>"Jo\'s"</i> & Undo'
    choices = f'name = {json.dumps(name)}\ngames = ["spider-1", "castle"]\ntable = "wine"'
    (tmp_path / "site.toml").write_text(choices)
    build_site(tmp_path / "site", config=tmp_path / "site.toml")
    page.goto(new_host(tmp_path / "site").url)
    expect_table(page, state="playing", game="spider-1")
    expect(page.locator("html")).to_have_attribute("data-table", "wine")
    assert page.title().endswith(f" · {name}")
    get_hint(page)
    page.locator("#picker").click()
    expect(page.locator("#dialog")).to_contain_text("Beleaguered Castle")
    expect(page.locator("#dialog")).not_to_contain_text("FreeCell")
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.evaluate("location.hash = 'game=freecell'")
    expect(page.locator("#loading-text")).to_contain_text("There is no game 'freecell'")
    assert warnings == []


def test_the_solvers_page_opens_the_solver(table, axe):
    table.page.goto("solver/")
    expect(table.dialog.get_by_role("heading", name="Solve my game")).to_be_visible()
    assert table.page.title() == "Solitaire solver · Patience"
    table.choose("Close")
    assert axe(table.page) == []


def test_a_guides_figures_have_the_letters_that_the_player_chose(page):
    letter = "getComputedStyle(document.documentElement).getPropertyValue('--_letter-K')"
    page.goto("guides/ru/klondike.html")
    assert page.evaluate(letter) == ""
    page.evaluate("""localStorage["patience:/games/patience/:settings"] = '{"own_letters":"on"}'""")
    page.reload()
    assert page.evaluate(letter).startswith("url(")
