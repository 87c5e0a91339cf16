"""Whole games, won through real input."""

import pytest
from playing import castle_blunder, face_up_cards, position_after, short_win, until_finish
from playwright.sync_api import expect

from patience.engines.solver import solve
from patience.rules.notation import DRAW, HOME, RECYCLE, WASTE
from tools.table import Table


@pytest.mark.parametrize(
    "game_id", ["castle", "klondike-easy", "klondike-medium", "klondike-hard", "eight-off"]
)
def test_a_deal_is_won_by_dragging_with_a_reload_half_way(table, game_id):
    query, line = short_win(game_id)
    half = len(line) // 2
    table.open(query).play(*line[:half])
    table.reload()
    assert table.moves == half
    assert table.face_up_cards() == face_up_cards(query, line[:half])
    table.tool("Undo").click()
    assert table.face_up_cards() == face_up_cards(query, line[: half - 1])
    table.tool("Redo").click()
    table.play(*line[half:])
    assert table.hook("state") == "won"
    expect(table.dialog).to_contain_text("You won!")
    expect(table.dialog).to_contain_text("Help used: 1 undo")
    solver_moves = table.page.locator("#solver-moves")
    expect(solver_moves).not_to_have_text("…")
    # Solving again after the reload may find a shorter way through the second half.
    game, start = position_after(query, [])
    assert half < int(solver_moves.inner_text()) <= len(solve(game, start).moves)


@pytest.mark.parametrize("game_id", ["castle", "klondike-easy"])
def test_doing_only_what_hint_says_wins(table, game_id):
    page = table.open(short_win(game_id)[0]).page
    while table.hook("state") == "playing":
        assert table.moves < 400
        page.keyboard.press("h")
        page.wait_for_selector("[data-hint]")
        page.keyboard.press("Enter")
    assert (table.hook("state"), table.hook("hint")) == ("won", None)


def test_a_game_is_won_by_quick_keys_alone(table):
    query, line = short_win("klondike-easy")
    keyboard = table.open(query).page.keyboard
    for move in until_finish(query, line):
        if move in (DRAW, RECYCLE):
            keyboard.press("d")
        elif move.source[0] == "f":
            table.page.locator(f"[data-pile={move.source}] button").press("Space")
            keyboard.press(move.target[1])
        else:
            keyboard.press("w" if move.source == WASTE else move.source[1])
            keyboard.press("f" if move.target == HOME else move.target[1])
    keyboard.press("e")
    assert table.hook("state") == "won"


def test_a_game_is_won_by_tab_arrows_and_space_alone(table):
    query, line = short_win("castle")
    page = table.open(query).page
    order = page.eval_on_selector_all(".pile", "piles => piles.map((pile) => pile.dataset.pile)")
    for _ in range(page.locator("#masthead button:enabled:visible").count() + 1):
        page.keyboard.press("Tab")
    at = order.index("t1")
    expect(page.locator("[data-pile=t1] button:focus-visible")).to_have_css(
        "outline-style", "solid"
    )
    for move in until_finish(query, line):
        for pile in (move.source, "fC" if move.target == HOME else move.target):
            steps, at = order.index(pile) - at, order.index(pile)
            for _ in range(abs(steps)):
                page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
            page.keyboard.press("Space")
    expect(table.chip("Finish")).to_be_visible()
    page.keyboard.press("Tab")
    expect(table.chip("Finish")).to_be_focused()
    page.keyboard.press("Enter")
    assert table.hook("state") == "won"


def test_a_game_is_won_by_pressing_named_buttons_as_a_screen_reader_does(table):
    query, line = short_win("spider-1")
    page = table.open(query).page

    def press(pile):
        name = "Stock:" if pile == "stock" else f"Column {pile[1:]}:"
        page.get_by_role("button", name=name).dispatch_event("click")

    for move in line:
        press(move.source)
        if move != DRAW:
            while page.locator(".held").count() > move.size:
                press(move.source)
            press(move.target)
    assert table.hook("state") == "won"
    expect(page.locator("#announcer")).to_contain_text("A suit is complete")
    expect(page.locator("[data-pile=fS] .badge")).to_have_text("8 of 8")


def test_finish_is_offered_only_at_the_end_and_commits_before_it_animates(new_page):
    query, line = short_win("castle")
    opening = until_finish(query, line)
    table = Table(new_page()).open(query, opening[:-1])
    expect(table.chip("Finish")).to_be_hidden()
    table.play(opening[-1])
    table.chip("Finish").click()
    assert table.hook("state") == "won"
    table.page.keyboard.press("Escape")  # skips the celebration
    expect(table.dialog).to_contain_text("You won!")
    assert table.reload().hook("state") == "won"


def test_the_win_screen_gives_way_to_a_dialog_and_to_a_bad_address(new_page):
    query, line = short_win("castle")
    page = new_page()
    page.clock.install()
    table = Table(page).open(query, line[:-1])
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    table.play(line[-1])
    table.tool("Menu").click()
    page.clock.run_for(5000)
    expect(table.dialog).to_contain_text("Daily challenge")
    table.choose("Close")
    table.tool("Undo").click()
    table.play(line[-1])
    table.switch("game=whist")
    page.clock.run_for(5000)
    assert table.hook("state") == "error"
    expect(table.dialog).to_be_hidden()


def test_enter_plays_the_hint_after_a_button_was_clicked(table):
    query, line = short_win("castle")
    table.open(query).tool("Restart").click()
    table.page.keyboard.press("h")
    table.page.wait_for_selector("[data-hint]")
    table.page.keyboard.press("Enter")
    assert table.face_up_cards() == face_up_cards(query, line[:1])


def test_hard_refuses_a_third_recycle_and_looks_spent(table):
    table.open("game=klondike-hard&deal=1")
    stock = table.page.locator("[data-pile=stock]")
    for passes_left in (2, 1, 0):
        expect(stock).to_contain_text(f"24Pass {3 - passes_left}/3")
        name = f"{passes_left} pass" if passes_left else "Last pass"
        expect(stock.get_by_role("button", name=name)).to_be_attached()
        table.play(*[DRAW] * 8)
        expect(stock).to_have_attribute("data-stock", "recycle" if passes_left else "spent")
        stock.click()
    assert table.moves == 26
    expect(table.notice).to_contain_text("No passes left")
    expect(table.tool("Hint")).to_be_hidden()


def test_a_dead_end_is_announced_beside_the_table_and_can_be_undone(table):
    query, moves = castle_blunder(to_dead_end=True)
    table.open(query).play(*moves)
    expect(table.element).to_have_attribute("data-state", "stuck")
    expect(table.notice).to_contain_text("Dead end")
    expect(table.chip("Review")).to_be_visible()
    expect(table.dialog).to_be_hidden()
    assert table.moves == len(moves)
    table.tap("fC")
    expect(table.notice).not_to_contain_text("Dead end")
    table.tool("Undo").click()
    assert (table.hook("state"), table.moves) == ("playing", len(moves) - 1)


def test_restart_returns_to_the_deal_and_redo_reverses_it(table):
    query, line = short_win("castle")
    table.open(query).play(*line[:3])
    before = table.moves, table.face_up_cards()
    table.tool("Restart").click()
    assert (table.moves, table.face_up_cards()) == (0, face_up_cards(query, []))
    table.tool("Redo").click()
    assert (table.moves, table.face_up_cards()) == before
