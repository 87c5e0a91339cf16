"""Change the rules, from the picker to a win, and a site with a game file of its own."""

from playwright.sync_api import expect
from touring import press

from building import built
from engine.mixes import REFERENCE
from patience import get_game, solve
from patience.site.config import read_config
from tools.table import Table

PHONE = {"width": 360, "height": 640}


def test_rules_are_changed_named_played_and_kept(new_page, axe):
    table = Table(new_page(viewport=PHONE)).open("game=freecell&deal=1")
    page = table.page
    press(page, "games")
    press(page, "change-rules")
    page.locator("#all-rules summary").press("Enter")
    page.get_by_label("Cards in each column", exact=True).fill("30 30")
    expect(page.locator("[id='fault-columns.cards']")).to_contain_text("needs 60 cards")
    assert axe(page) == []
    page.get_by_label("Cards in each column", exact=True).fill("4 4 4 4 4 4 4 4 4 4 4 4 4")
    expect(page.locator("#rules-estimate")).to_contain_text("Estimate:", timeout=60_000)
    page.get_by_label("Name, if you like").fill("<b>Wide</b>")
    press(page, "play-rules")

    expect(page.locator("#game-name")).to_have_text("<b>Wide</b>")
    expect(page.locator("#deal-name")).to_contain_text("Winnable")
    game = get_game(table.hook("game"))
    first, *rest = solve(game, game.deal(table.hook("deal"))).moves
    table.play(first)
    assert table.moves == 1
    table.open()
    assert (table.hook("game"), table.moves) == (game.id, 1)
    expect(page.locator("#game-name")).to_have_text("<b>Wide</b>")
    press(page, "menu")
    table.dialog.get_by_role("link", name="Rules and strategy").press("Enter")
    expect(table.dialog).to_contain_text("A cell holds one card.")
    page.keyboard.press("Escape")
    table.play(*rest)
    expect(table.dialog).to_contain_text("You won!")


def test_a_game_file_alone_makes_a_site(new_page, new_host, tmp_path):
    (tmp_path / "albert.toml").write_bytes((REFERENCE / "king-albert.toml").read_bytes())
    (tmp_path / "site.toml").write_text('games = ["albert.toml"]\nlanguages = ["en"]')
    for name, content in built(read_config(tmp_path / "site.toml", ["en"])).items():
        (path := tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    table = Table(new_page())
    table.page.goto(f"{new_host(tmp_path / 'site').url}albert/")
    expect(table.wait_until_loaded().page.locator("#deal-name")).to_contain_text("Winnable")
    assert len(table.face_up_cards()["r7"]) == 1
    expect(table.page.locator("#about")).to_contain_text("Any card of the reserve can be played.")
    press(table.page, "hint")
    table.page.wait_for_selector("#table[data-hint]")
