"""Choosing a game on a small phone, and sending a win to a friend."""

from playing import short_win
from playwright.sync_api import expect

from patience.games import GAMES
from patience.rules.notation import DRAW
from tools.table import Table

PHONE = {"viewport": {"width": 360, "height": 600}, "reduced_motion": "reduce"}
NAME = "<i>Ana</i> & Co"


def test_every_game_is_within_one_screen_and_two_taps(new_page):
    table = Table(new_page(**PHONE)).open("game=golf&deal=1")
    page, seen = table.page, set()
    table.play(DRAW)
    table.switch("game=castle&deal=2")
    page.locator("#picker").click()
    expect(page.get_by_role("group", name="Your favourites")).to_have_text("Golf")
    expect(page.get_by_label("Deal number")).to_be_in_viewport(ratio=1)
    for fold in page.locator("[data-action=unfold]").all():
        expect(fold).to_be_in_viewport(ratio=1)
        fold.click()
        for choice in page.locator("[data-action=choose-game]:visible").all():
            box = choice.bounding_box()
            if box["y"] + box["height"] <= 600:
                seen.add(choice.get_attribute("data-value"))
        fold.click()
    assert seen == GAMES.keys()
    page.get_by_role("button", name="Unfinished games").click()
    page.locator("[data-action=pick-up]").click()
    assert (table.hook("game"), table.moves) == ("golf", 1)


def test_a_win_goes_through_the_share_sheet_to_a_friend_who_answers(new_page, axe):
    query, line = short_win("golf")
    sender, friend = Table(new_page(**PHONE)), Table(new_page(**PHONE))
    sender.page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    sender.open(query).play(*line)
    sender.choose("Challenge a friend")
    sender.dialog.get_by_label("Your name").fill(NAME)
    sender.choose("Share")
    shared = sender.page.evaluate("shared")
    assert f"I won in {len(line)} moves" in shared["text"]

    friend.page.goto(shared["url"])
    friend.wait_until_loaded().reload()
    expect(friend.notice).to_contain_text(f"To beat: {len(line)} moves")
    expect(friend.notice).to_contain_text(NAME)
    friend.play(*line)
    expect(friend.dialog.get_by_role("row").first).to_have_text(f"You{NAME}")
    assert axe(friend.page) == []
    friend.choose("Send your result back")
    answer = friend.dialog.get_by_label("Link").input_value()
    friend.choose("Close")
    friend.chip("Watch their game").click()
    expect(friend.notice).to_contain_text(f"{NAME}: move 2 of {len(line)}.")

    sender.page.goto(answer)
    expect(sender.wait_until_loaded().notice).to_contain_text("You matched the challenge")
