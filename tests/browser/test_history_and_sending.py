"""History, and moving a record to another device."""

from playing import short_win
from playwright.sync_api import expect
from test_saves_and_addresses import DEAL, figures, win

from patience.rules.notation import DRAW
from tools.table import Table

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
COUNT_ASKING = """
navigator.storage.persist = async () => (sessionStorage.asked = +(sessionStorage.asked ?? 0) + 1);
Object.defineProperty(navigator, "standalone", {value: false});
"""


def test_history_lists_every_game_and_opens_one_without_disturbing_the_table(table, axe):
    table.open(DEAL).play(DRAW, DRAW)
    table.tool("New deal").click()
    table.switch("game=golf&deal=4")
    table.play(DRAW)
    table.reload().from_menu("History")
    games = table.dialog.locator("[data-attempt]")
    expect(games).to_contain_text(["Unfinished", "Lost"])
    assert axe(table.page) == []
    table.dialog.get_by_label("Result").select_option("lost")
    expect(games).to_have_count(1)
    games.press("Enter")
    table.choose("Watch my moves")
    expect(table.notice).to_contain_text("That was your game: 2 moves.")
    assert table.page.url.endswith("?game=golf&deal=4")  # for a reload
    table.tool("Close").click()
    assert (table.hook("game"), table.moves) == ("golf", 1)

    table.from_menu("Statistics")
    table.choose("Klondike, Easy · Draw 1")
    table.choose("Lost in 2 moves")
    table.choose("Play this deal again")
    assert (table.hook("deal"), table.moves) == ("2", 0)


def test_a_first_win_is_worth_keeping_and_goes_by_link_to_a_device_that_agrees(new_page):
    phone = Table(new_page(user_agent=IPHONE, reduced_motion="reduce"))
    phone.page.add_init_script(COUNT_ASKING)
    query, line = short_win("castle")
    phone.open(query)
    assert phone.page.evaluate("sessionStorage.asked") is None
    win(phone, query, line)
    expect(phone.dialog).to_contain_text("after seven days away")
    with phone.page.expect_download():
        phone.choose("Save a copy")
    phone.page.wait_for_function("sessionStorage.asked")
    phone.open(DEAL).play(DRAW, DRAW)
    phone.from_menu("Send to another device")
    expect(phone.dialog.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert phone.page.evaluate("sessionStorage.asked") == "1"
    link = phone.page.get_attribute("#send-code", "data-link")

    laptop = Table(new_page(reduced_motion="reduce"))
    laptop.page.goto(link[:-9])
    expect(laptop.notice).to_contain_text("cut short or damaged", timeout=60_000)
    for answer in ("Cancel", "Add"):
        assert laptop.moves == 0
        laptop.page.evaluate("hash => void (location.hash = hash)", link.partition("#")[2])
        expect(laptop.dialog).to_contain_text("1 new result")
        laptop.dialog.get_by_role("button", name=answer, exact=True).press("Enter")
    expect(laptop.element).to_have_attribute("data-moves", "2")
    assert "receive" not in laptop.page.url
    laptop.from_menu("Statistics")
    assert figures(laptop)["Won"] == "1"


def test_without_indexeddb_games_still_count_and_export_and_statistics_says_so(table):
    table.page.add_init_script(
        "Object.defineProperty(window, 'indexedDB',"
        " {get() { throw new DOMException('no', 'SecurityError'); }})"
    )
    table.open(DEAL).play(DRAW)
    table.tool("New deal").click()
    table.reload().from_menu("Statistics")
    expect(table.dialog).to_contain_text("would not store your latest games")
    assert figures(table)["Played"] == "1"
    with table.page.expect_download() as download:
        table.choose("Export")
    assert '"loss"' in download.value.path().read_text()
