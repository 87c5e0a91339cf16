"""Nothing is lost: by an address, a second tab, or storage that fails."""

import json
from datetime import UTC, datetime

import pytest
from playing import face_up_cards, listed, short_win, until_finish
from playwright.sync_api import expect

from patience import Verdict, solve
from patience.games import GAMES
from patience.rules.notation import DRAW
from record.tabs import FIXTURES
from tools.table import Table

DEAL = "game=klondike-easy&deal=2"


def stored(page):
    return page.evaluate("({...localStorage})")


def figures(table):
    pairs = "all => all.map((pair) => [pair.firstChild.textContent, pair.lastChild.textContent])"
    return dict(table.dialog.locator(".figures div").evaluate_all(pairs))


def wait_for_the_archive(page, prefix):
    scan = "prefix => patienceRuntime.database('scan', JSON.stringify([prefix, '', 1]))"
    while page.evaluate(scan, prefix) == "[]":
        page.wait_for_timeout(50)


def win(table, query, line):
    table.play(*until_finish(query, line))
    table.chip("Finish").click()
    expect(table.dialog).to_contain_text("You won!")


def test_a_first_visit_deals_a_listed_game_and_the_next_resumes_it(table):
    table.open().play(DRAW)
    deal = table.hook("deal")
    assert table.hook("game") == "klondike-easy"
    assert int(deal) in listed("klondike-easy")["deals"]
    assert table.page.url.endswith(f"?game=klondike-easy&deal={deal}")
    assert (table.open().hook("deal"), table.moves) == (deal, 1)


def test_face_down_cards_are_nowhere_in_the_page(table):
    markup = table.open(DEAL).element.inner_html()
    assert markup.count("data-card=") == 7
    assert "2C" not in markup and "2 of clubs" not in markup  # under the king of spades
    hidden = table.page.eval_on_selector_all(
        "#table .card:not([data-card])", "cards => cards.map((card) => card.getAttributeNames())"
    )
    plain = {"class", "data-buried", "role", "aria-hidden", "style"}
    assert {name for names in hidden for name in names} == plain


def test_other_games_links_and_the_daily_leave_a_game_in_progress_alone(table):
    table.open(DEAL).play(DRAW, DRAW, DRAW)
    for other in ("game=castle", "game=klondike-easy&daily=today", f"{DEAL}&moves=draw"):
        table.switch(other)
        assert table.hook("state") == "playing"
    assert table.moves == 1
    table.play(DRAW)
    assert table.reload().moves == 2  # progress wins over the link's moves
    table.from_menu("Games")
    table.dialog.get_by_role("button", name="Unfinished games").click()
    table.dialog.get_by_role("button", name="Deal 2 · 3 moves").click()
    assert table.face_up_cards() == face_up_cards(DEAL, [DRAW] * 3)


def test_bad_addresses_get_a_plain_message_and_change_nothing(table):
    table.open(DEAL).play(DRAW)
    table.switch("game=chess")
    before = {key: text for key, text in stored(table.page).items() if "picture" not in key}
    for query, reason in {
        "game=<img src=x>": "There is no game '<img src=x>'",
        "game=castle&deal=0": "There is no deal 0",
        "game=castle&deal=2.5": "not a deal number",
        f"{DEAL}&moves=draw,t1-t2": "Move 2, t1-t2, is illegal",
        f"{DEAL}&moves={'draw,' * 10_001}": "the limit is 10,000",
        "game=castle&daily=2999-01-01": "not out yet",
        "game=castle&daily=2026-02-30": "not a date",
        "game=castle&layout=AH": "This link cannot be opened",
    }.items():
        table.switch(query)
        assert table.hook("state") == "error"
        expect(table.page.locator("#loading-text")).to_contain_text(reason)
    assert before.items() <= stored(table.page).items()
    table.open("game=castle&deal=0").page.get_by_role("button", name="Go to my game").click()
    assert (table.hook("deal"), table.moves) == ("2", 1)


def test_a_deal_off_the_list_is_called_winnable_once_it_is_proved(table):
    table.open("game=castle&deal=2").from_menu("Games")
    table.choose("Open")
    expect(table.dialog).to_contain_text("Type a deal number first.")
    table.dialog.get_by_label("Deal number").fill("one")
    table.choose("Open")
    expect(table.dialog).to_contain_text("'one' is not a deal number")
    table.dialog.get_by_label("Deal number").fill("2000000000")
    table.choose("Open")
    game = GAMES["castle"]
    is_winnable = solve(game, game.deal(2_000_000_000)).verdict is Verdict.WINNABLE
    mark = "Winnable" if is_winnable else "Not winnable"
    expect(table.page.locator("#deal-name")).to_have_text(f"Deal 2000000000 · {mark}")


def test_new_deal_follows_the_rating_and_any_shuffle(table):
    deals = listed("klondike-easy")
    table.open(DEAL).from_menu("Games")
    table.dialog.get_by_label("Kind of deal").select_option(label="Tough")
    table.choose("Deal")
    assert deals["ratings"][deals["deals"].index(int(table.hook("deal")))] == "3"
    table.from_menu("Games")
    table.dialog.get_by_label("Kind of deal").select_option(label="Any shuffle")
    table.choose("Deal")
    assert int(table.hook("deal")) not in deals["deals"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (
            "Object.defineProperty(window, 'localStorage',"
            " {get() { throw new DOMException('no', 'SecurityError'); }})",
            "blocks storage",
        ),
        (
            "Storage.prototype.setItem ="
            " () => { throw new DOMException('no', 'QuotaExceededError'); }",
            "storage is full",
        ),
    ],
    ids=["blocked", "full"],
)
def test_play_goes_on_when_storage_fails_and_says_so(table, script, reason):
    table.page.add_init_script(script)
    table.open(DEAL).play(DRAW, DRAW)
    expect(table.notice).to_contain_text("not being saved")
    expect(table.notice).to_contain_text(reason)
    table.switch("game=castle")
    table.switch(DEAL)
    assert table.moves == 2


def test_a_damaged_game_is_restored_or_reported_and_a_newer_one_is_left_alone(table):
    page = table.open(DEAL).page
    table.play(DRAW)
    table.switch("game=castle")
    (key,) = (key for key in stored(page) if ":attempt/" in key)
    wait_for_the_archive(page, "attempt/")
    for damaged in (key, key + "0"):
        page.evaluate("key => localStorage.setItem(key, '{\"version\":3,')", damaged)
    table.open(DEAL)
    expect(table.notice).to_contain_text("1 game was lost")
    expect(table.element).to_have_attribute("data-moves", "1")
    table.chip("Dismiss").click()
    newer = json.dumps({"version": 99})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, newer])
    table.play(DRAW)
    expect(table.notice).to_contain_text("newer version")
    assert stored(page)[key] == newer


def test_what_the_last_release_stored_opens_whole_and_leaves_local_storage(table):
    release = json.loads((FIXTURES / "release-v2.json").read_text())
    page = table.open("game=castle&deal=0").page
    page.evaluate(
        "([prefix, items]) => Object.entries(items).forEach(([key, text]) =>"
        " localStorage.setItem(prefix + key, text))",
        ["patience:/games/patience/:", release["stored"]],
    )
    assert (table.open().hook("game"), table.moves) == ("yukon", 12)
    played, won = (sum(it[n] for it in release["statistics"].values()) for n in (0, 1))
    for _ in range(2):
        table.from_menu("Statistics")
        expect(table.dialog.locator(".figures")).to_be_visible()
        assert figures(table).items() >= {"Played": str(played), "Won": str(won)}.items()
        assert not [key for key in stored(page) if ":result/" in key or ":save/" in key]
        table.reload()


def test_a_paused_game_is_still_paused_after_a_reload(table):
    table.open(DEAL).play(DRAW)
    table.page.keyboard.press("p")
    expect(table.reload().page.get_by_role("button", name="Resume")).to_be_visible()


def test_a_second_tab_keeps_up_with_the_first(table):
    table.open(DEAL)
    second = Table(table.page.context.new_page()).open(DEAL)
    table.play(DRAW, DRAW)
    expect(second.element).to_have_attribute("data-moves", "2")
    second.play(DRAW)
    expect(table.element).to_have_attribute("data-moves", "3")


def test_a_returning_player_sees_their_cards_before_python_arrives(table):
    table.open(DEAL).play(DRAW)
    page, king = table.page, table.page.locator("[data-card=KS]")
    before = king.bounding_box()
    page.route("**/*.wasm", lambda route: None)
    page.reload(wait_until="domcontentloaded")
    assert table.hook("state") == "loading"
    assert table.face_up_cards() == face_up_cards(DEAL, [DRAW])
    assert king.bounding_box() == pytest.approx(before, abs=0.5)


def test_the_clock_starts_with_the_first_move_and_rests_while_hidden(table):
    page, time = table.page, table.page.locator("#time")
    page.clock.install()
    table.open(DEAL)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    expect(time).to_have_text("0:00")
    table.play(DRAW)
    page.clock.run_for(5100)
    expect(time).to_have_text("0:05")
    for hidden, shown in ((True, "0:05"), (False, "0:15")):
        page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
        page.clock.run_for(10_000)
        expect(time).to_have_text(shown)


def test_an_attempt_has_one_result_and_an_export_imports_once(table, new_page, tmp_path):
    query, line = short_win("castle")
    win(table.open(query), query, line)
    table.choose("Close")
    table.tool("Undo").click()
    table.tool("Redo").click()
    table.choose("Close")
    table.reload().from_menu("Statistics")
    assert figures(table).items() >= {"Played": "1", "Won": "1", "Wins without help": "1"}.items()
    with table.page.expect_download() as download:
        table.choose("Export")

    other = Table(new_page()).open("game=castle")
    other.from_menu("Statistics")
    (tmp_path / "cut.json").write_text(download.value.path().read_text()[:-40])
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(256 * 2**20 + 1)
    for path, outcome in (
        (tmp_path / "cut.json", "Nothing was changed"),
        (tmp_path / "huge.json", "over 256 MB"),
        (download.value.path(), "Imported 1 new result"),
        (download.value.path(), "Imported 0 new results"),
    ):
        other.page.set_input_files("#import-file", path)
        expect(other.dialog).to_contain_text(outcome)
    assert figures(other) == figures(table)


def test_the_daily_keeps_its_local_date_past_midnight_and_is_shared(new_page):
    page = new_page(
        locale="en-GB",
        timezone_id="Pacific/Auckland",
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page.clock.set_fixed_time(datetime(2027, 1, 31, 10, 59, tzinfo=UTC))
    table = Table(page).open("game=eight-off&daily=today")
    assert page.url.endswith("daily=2027-01-31")
    page.clock.set_fixed_time(datetime(2027, 1, 31, 11, 1, tzinfo=UTC))
    while table.hook("state") != "won":
        page.keyboard.press("h")
        page.wait_for_selector("[data-hint]")
        page.keyboard.press("Enter")
    table.choose("Share result")
    expect(table.dialog).to_contain_text("on the clipboard")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert "with help" in shared
    assert shared.endswith("?game=eight-off&daily=2027-01-31")
    table.choose("Close")
    table.from_menu("Daily challenge")
    assert figures(table)["Current streak"] == "1"
    expect(table.dialog.get_by_role("button", name="2 February", exact=True)).to_be_disabled()
    table.choose("Previous month")
    expect(table.dialog.get_by_role("button", name="31 January, won")).to_be_visible()
    table.choose("30 January")
    assert page.url.endswith("daily=2027-01-30")
