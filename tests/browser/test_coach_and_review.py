"""Help from the solver: lost positions, the coach, the review and Solve my game."""

import re

from playing import castle_blunder, face_up_cards, position_after, short_win
from playwright.sync_api import expect

from dealer.lines import CASTLE_DEAL, CASTLE_LOSS, UNLUCKY, UNLUCKY_DEAL
from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.help.knowledge import SHORTENING_LIMIT
from patience.help.questions import Question, Task
from patience.rules.layout.text import format_layout
from patience.rules.notation import DRAW, parse_move, parse_moves

GO_BACK = "Back to the last winnable position"


def statistics_text(table):
    table.from_menu("Statistics")
    return table.dialog.inner_text()


def test_hint_says_when_the_game_is_lost_and_goes_back_in_one_step(table):
    query, moves = castle_blunder()
    table.open(query, moves).tool("Hint").click()
    expect(table.notice).to_contain_text("cannot be won")
    assert table.hook("hint") is None
    table.chip(GO_BACK).click()
    expect(table.element).to_have_attribute("data-moves", str(len(moves) - 1))
    table.tool("Redo").click()
    assert table.moves == len(moves)


def test_a_hint_for_an_earlier_position_is_never_shown(table):
    query, _ = short_win("klondike-easy")
    page = table.open(query).page
    page.evaluate("""() => {
      for (const key of "hd")
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    }""")
    assert (table.moves, table.hook("hint")) == (1, None)
    table.tool("Hint").click()
    page.wait_for_selector("[data-hint]")
    game, position = position_after(query, [DRAW, parse_move(table.hook("hint"))])
    assert solve(game, position).verdict is Verdict.WINNABLE
    expect(table.notice).to_contain_text("Hints can see face-down cards")
    table.tool("Restart").click()
    assert table.hook("hint") is None
    table.tool("Hint").click()
    page.wait_for_selector("[data-hint]")
    expect(table.notice).not_to_contain_text("face-down")


def test_the_coach_follows_the_game(table):
    query, moves = castle_blunder()
    table.open(query).turn_on("Coach")
    table.play(*moves[:-1])
    expect(table.notice).to_have_text("Still winnable.")
    table.play(moves[-1])
    expect(table.notice).to_contain_text("No longer winnable. Move")
    table.chip(GO_BACK).click()
    expect(table.element).to_have_attribute("data-moves", str(len(moves) - 1))
    table.switch("game=castle&deal=3")
    expect(table.notice).to_contain_text(re.compile("never winnable|Dead end"))


def test_the_coach_makes_a_hard_game_practice(table):
    table.open("game=klondike-hard").turn_on("Coach")
    expect(table.notice).to_contain_text("just for practice")
    table.chip("Use the coach").click()
    table.play(DRAW)
    expect(table.page.locator("#deal-name")).to_contain_text("Practice")
    table.tool("New deal").click()
    assert "0 won of 1" in statistics_text(table)


def test_the_review_finds_the_losing_move_and_can_be_played_on_from(table):
    query, moves = castle_blunder()
    table.open(query).play(*moves)
    table.tool("New deal").click()
    table.chip("Review it").click()
    expect(table.notice).to_contain_text(f"Move {len(moves)} lost the game")
    assert table.hook("hint") is None
    table.chip("Show the better move").click()
    expect(table.notice).to_contain_text("Better: ")
    game, position = position_after(query, [*moves[:-1], parse_move(table.hook("hint"))])
    assert solve(game, position).verdict is Verdict.WINNABLE
    table.page.get_by_label("Timeline of moves").fill("1")
    assert table.face_up_cards() == face_up_cards(query, moves[:1])
    table.tool("Try here").click()
    expect(table.page.locator("#deal-name")).to_contain_text("Practice")
    assert table.moves == 1
    assert table.open(query).moves == len(moves)


def test_the_review_marks_the_cards_that_it_names_and_plays_its_plan(table):
    table.open(CASTLE_DEAL, parse_moves(CASTLE_LOSS)).chip("Review").click()
    expect(table.notice).to_contain_text("The jack of hearts buried the queen of spades")
    for card in ("JH", "QS"):
        expect(table.page.locator(f"[data-card='{card}']")).to_have_class(re.compile("named"))
    table.chip("Show the better move").click()
    table.chip("Watch it").click()
    table.chip("Back to the review").click()
    expect(table.notice).to_contain_text("Better: ")
    assert table.moves == 6


def test_the_review_of_a_game_with_hidden_cards_draws_the_chance(table):
    table.open(UNLUCKY_DEAL, parse_moves(UNLUCKY)).from_menu("Review this game")
    expect(table.notice).to_contain_text("Move 31 was unlucky")
    expect(table.page.locator("#chart polyline")).to_have_attribute("points", re.compile(r"\d "))


def shortened(game, start):
    details = solve(game, start).moves, SHORTENING_LIMIT
    return run_to_end(Question(Task.SHORTEN, game, start, details).start())


def test_a_watched_solution_is_not_a_win(table):
    query, _ = short_win("klondike-hard")
    line = shortened(*position_after(query, []))
    table.open(query).from_menu("Give up and watch a solution")
    table.chip("Go ahead").press("Enter")
    expect(table.element).not_to_have_attribute("data-moves", "0")
    table.tool("Pause").click()
    at = table.moves
    table.tool("Step").click()
    assert table.face_up_cards() == face_up_cards(query, line[: at + 1])
    table.page.get_by_label("Timeline of moves").fill(str(len(line)))
    expect(table.notice).to_contain_text("does not count as a win")
    assert table.hook("state") == "playing"
    expect(table.tool("Try here")).to_be_disabled()
    table.page.keyboard.press("Escape")
    assert table.moves == 0
    assert "Played\n0\nWon\n0" in statistics_text(table)


def test_a_pasted_layout_is_checked_solved_and_shared(table):
    query, line = short_win("freecell")
    text = format_layout(*position_after(query, line[:10]))
    table.open(query).from_menu("Solve my game")
    area = table.dialog.get_by_label("Layout text")
    area.fill(text.replace("KS", "<b>"))
    table.choose("Solve it")
    expect(table.page.locator("#dialog-note")).to_contain_text(re.compile("line", re.IGNORECASE))
    assert table.dialog.locator("b").count() == 0
    area.fill(text.lower().replace("\n", "\r\n"))
    table.choose("Solve it")
    expect(table.notice).to_contain_text(re.compile(r"\d+ of \d+\. Move the"))
    table.tool("Close").click()
    table.from_menu("Share")
    assert table.dialog.get_by_label("Layout text").input_value() == text
    table.page.goto(table.dialog.get_by_label("Link").input_value())
    assert table.wait_until_loaded().face_up_cards() == face_up_cards(query, line[:10])
