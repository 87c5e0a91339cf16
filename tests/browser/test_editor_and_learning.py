"""Solve my game's editor, and the lessons and puzzles, on a phone."""

import re
from urllib.parse import quote

import pytest
from playing import castle_blunder
from playwright.sync_api import expect

from dealer.seats import syllabus
from dealer.studying import after_playing, studied
from patience.engines.seen import as_seen
from patience.games import GAMES
from patience.help.progress.drills import due_drills
from patience.rules.card_names import RANK_NAMES, SUIT_NAMES
from patience.rules.layout.text import format_layout
from tools.table import Table

CASTLE, KLONDIKE, PYRAMID = GAMES["castle"], GAMES["klondike-medium"], GAMES["pyramid"]
_TOO_SMALL = """() => [...document.querySelectorAll("#dialog button")]
  .filter((it) => it.offsetParent && Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML)"""


@pytest.fixture
def phone(new_page):
    return Table(new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce"))


def test_cards_are_tapped_in_advised_on_and_never_lost(phone, axe):
    page, deal = phone.page, KLONDIKE.deal(18)
    status, area = page.locator("#editor-status"), phone.dialog.get_by_label("Layout text")
    text = format_layout(KLONDIKE, as_seen(KLONDIKE, [deal]))
    phone.open("game=klondike-medium&deal=3").from_menu("Solve my game")
    assert (axe(page), page.evaluate(_TOO_SMALL)) == ([], [])
    phone.choose(str(RANK_NAMES[deal.columns[0][0].rank - 1]))
    phone.choose(str(SUIT_NAMES[deal.columns[0][0].suit]))
    page.keyboard.type("".join(str(column[-1]) for column in deal.columns[1:]))
    assert area.input_value() == text
    phone.choose("Solve it")
    expect(status).to_contain_text("Estimated chance")
    expect(phone.dialog.get_by_role("button", name="I played it")).to_be_focused()
    assert axe(page) == []
    page.keyboard.press("Enter")
    expect(status).to_contain_text("which card?")
    asked = area.input_value()

    phone.reload().from_menu("Solve my game")
    assert area.input_value() == asked
    phone.switch(f"game=klondike-medium&layout={quote(text)}")
    page.get_by_role("button", name="Solve my game").click()
    assert area.input_value() == text
    phone.choose("Undo")
    assert area.input_value() == asked


def test_exercises_are_not_fetched_before_they_are_wanted(new_page):
    """A page that cannot be stored does fetch them once it plays, as a release may remove them."""
    table, asked = Table(new_page(service_workers="allow")), []
    table.page.on("request", lambda request: asked.append(request.url))
    table.open("game=castle&deal=2")
    expect(table.notice).to_contain_text("Ready to play offline.")
    assert not [url for url in asked if "exercises" in url]
    table.from_menu("Learn")
    expect(table.dialog).to_contain_text("solved")
    assert [url for url in asked if "exercises" in url]


def test_a_puzzle_is_fetched_when_wanted_played_and_resumed(phone, axe, problems):
    page, puzzle = phone.page, syllabus().find(CASTLE, "puzzle", "1").exercise
    page.route("**/exercises.json", lambda route: route.abort())
    assert phone.open("game=castle&deal=2").hook("state") == "playing"
    phone.from_menu("Learn")
    expect(phone.dialog).to_contain_text("could not be downloaded")
    page.unroute("**/exercises.json")
    phone.choose("Retry")
    phone.dialog.locator("summary").first.click()
    assert (axe(page), page.evaluate(_TOO_SMALL)) == ([], [])
    phone.choose("Puzzle 1")
    assert page.url.endswith("?game=castle&puzzle=1")
    assert all("exercises.json" in problem for problem in problems)
    problems.clear()

    phone.reload()
    phone.play(next(m for m in CASTLE.legal_moves(puzzle.start()) if m not in puzzle.answer))
    expect(phone.notice).to_contain_text("That move loses the game. ")
    phone.chip("Try again").click()
    phone.play(*puzzle.answer)
    expect(phone.notice).to_contain_text("Solved!")
    phone.from_menu("Learn")
    expect(phone.dialog).to_contain_text("1 of 210 solved")


def test_learn_shows_one_game_and_a_review_leads_to_a_lesson(phone, axe):
    phone.open(*castle_blunder(to_dead_end=True))
    phone.chip("Review").click()
    lesson = phone.page.get_by_role("button", name="Lesson: ")
    title = lesson.inner_text().removeprefix("Lesson: ")
    lesson.click()
    expect(phone.page).to_have_url(re.compile(r"\?game=castle&lesson="))
    expect(phone.page.locator("header")).to_contain_text(title)

    phone.from_menu("Learn")
    expect(phone.dialog).not_to_contain_text("Trace the run")
    phone.dialog.get_by_label("Game").select_option("golf")
    expect(phone.dialog.get_by_label("Game")).to_be_focused()
    assert axe(phone.page) == []
    phone.dialog.get_by_role("button", name="Trace the run").click()
    phone.play(*syllabus().find(GAMES["golf"], "lesson", "run").exercise.answer)
    expect(phone.notice).to_contain_text("Well done.")


def test_progress_studies_games_and_leads_to_a_drill(phone, axe, tmp_path):
    seat = after_playing(PYRAMID, 12)
    (tmp_path / "games.json").write_text(seat.player.export())
    phone.open("game=pyramid&deal=1").from_menu("Statistics")
    phone.page.set_input_files("#import-file", tmp_path / "games.json")
    expect(phone.dialog).to_contain_text("Imported")
    phone.page.keyboard.press("Escape")
    phone.from_menu("Learn")
    phone.dialog.get_by_role("button", name="Progress").click()
    expect(phone.dialog).to_contain_text("What costs you most")
    expect(phone.page.locator("#progress-status")).to_be_empty()
    whole = studied(seat, PYRAMID).whole
    expect(phone.dialog.locator("dd").nth(1)).to_have_text(str(whole.decisions))
    assert (axe(phone.page), phone.page.evaluate(_TOO_SMALL)) == ([], [])

    phone.page.locator("#progress-drill").click()
    phone.reload()
    expect(phone.notice).to_contain_text("You made a mistake here")
    phone.play(due_drills(seat.player)[0].better[0])
    expect(phone.notice).to_contain_text("It comes back tomorrow.")
    phone.from_menu("Learn")
    expect(phone.dialog).to_contain_text(f"{len(due_drills(seat.player)) - 1} to practise today")


def test_a_tap_on_a_wrong_card_changes_that_card_and_tab_stays_in_learn(phone):
    page = phone.open("game=klondike-easy&deal=3").page
    phone.from_menu("Solve my game")
    page.keyboard.type("7h8s")
    page.locator(".sketch [data-show='7H']").click()
    page.keyboard.type("9d")
    shown = page.locator(".sketch [data-show]").evaluate_all(
        "all => all.map(it => it.dataset.show)"
    )
    assert shown == ["9D", "8S"]
    phone.choose("Close")

    phone.from_menu("Learn")
    page.wait_for_selector("#dialog [data-action=open-exercise]")  # the lessons are fetched
    for key in ("Shift+Tab", "Tab"):  # to the last item, and on from it
        page.keyboard.press(key)
    expect(phone.dialog.get_by_role("button", name="Close")).to_be_focused()
