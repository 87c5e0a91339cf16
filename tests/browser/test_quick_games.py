"""Pyramid, TriPeaks and Golf on the table: by taps, by keys and by the piles' buttons."""

from playing import position_after, short_win
from playwright.sync_api import expect

from patience.play.taps import has_a_choice_of_partners
from patience.rules.notation import STOCK_MOVES
from tools.table import Table

PHONE = {"width": 390, "height": 844}


def cards_in_view(game, position):
    shown = {pile: position.cards_at(pile)[game.hidden_at(position, pile) :] for pile in game.piles}
    return {pile: [str(card) for card in cards] for pile, cards in shown.items() if cards}


def test_pyramid_is_won_by_single_taps_and_shows_only_the_cards_left(new_page, axe):
    query, line = short_win("pyramid")
    table = Table(new_page(viewport=PHONE)).open(query)
    for count, move in enumerate(line):
        game, position = position_after(query, line[:count])
        if count == len(line) // 2:
            assert axe(table.page) == []
        assert (table.moves, table.face_up_cards()) == (count, cards_in_view(game, position))
        if move in STOCK_MOVES:
            table.draw()
        else:
            table.tap(move.source)
            if has_a_choice_of_partners(game, position, move.source):
                table.tap(move.target)
    expect(table.dialog).to_contain_text("You won!")
    assert table.page.locator("#table .card").count() == len(game.deck)  # all join the celebration
    table.choose("Close")
    table.tool("Undo").click()
    assert table.face_up_cards() == cards_in_view(game, position)


def test_keys_play_places_and_the_focus_never_rests_on_one_that_has_gone(table):
    query, line = short_win("tripeaks")
    page = table.open(query).page
    focused = "document.activeElement.closest('[data-pile]')?.dataset.pile"
    page.keyboard.press("ArrowLeft")
    for count, move in enumerate(line[:8], 1):
        if move in STOCK_MOVES:
            page.keyboard.press("d")
        else:
            visited = set()
            while (pile := page.evaluate(focused)) != move.source:
                assert pile not in visited
                visited.add(pile)
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Space")
            expect(page.locator("#announcer")).to_contain_text("to the waste")
            assert page.evaluate(focused) not in (None, move.source)
            expect(page.locator(f"[data-pile={move.source}] button")).to_be_hidden()
        assert table.moves == count

    query, line = short_win("golf")
    table.switch(query)
    for move in line[:8]:
        page.keyboard.press("d" if move in STOCK_MOVES else move.source[1:])
    assert table.face_up_cards() == cards_in_view(*position_after(query, line[:8]))
