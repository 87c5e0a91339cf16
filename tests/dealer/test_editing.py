"""Solve my game: entering a position, and taking advice on it."""

from random import Random
from urllib.parse import quote

import pytest

from dealer.seats import Seat, answer_to
from engine.positions import DECLARED
from patience.dealer.editing.parts import parts_of, read_part
from patience.dealer.editing.sketch import Slot, cards_of
from patience.dealer.editing.sketch_text import read_sketch, write_sketch
from patience.engines.seen import as_seen, has_unknown
from patience.errors import PatienceError
from patience.games import GAMES
from patience.rules.cards import DECK, UNKNOWN, parse_card
from patience.rules.layout.text import format_layout
from patience.rules.notation import DRAW

EASY, MEDIUM = GAMES["klondike-easy"], GAMES["klondike-medium"]
every_game = pytest.mark.parametrize("game", DECLARED.values(), ids=DECLARED)


class Desk:
    """A player at the editor, with real cards that lie as `real`."""

    def __init__(self, game, deal=18, seat=None):
        self.seat = seat or Seat("game=freecell&deal=1")
        self.game, self.real = game, game.deal(deal)
        self.editor, self.consulting = self.seat.dealer.editor, self.seat.dealer.consulting
        self.editor.open(game)

    def tap(self, card):
        self.editor.choose_rank(card.rank)
        if self.editor.needs_suit:
            self.editor.choose_suit(card.suit)
        self.seat.dealer.follow_editor()

    def answer(self):
        """Names each card that is asked for, and counts them."""
        count = 0
        while self.editor.is_asking:
            pile, place = self.editor.page.cursor
            if place == len(cards_of(self.real, pile)):
                self.editor.remove()
                continue
            assert cards_of(self.real, pile)[place] in self.editor.offered()
            self.tap(cards_of(self.real, pile)[place])
            count += 1
        return count

    def ask(self):
        self.consulting.begin()
        self.seat.dealer.follow_editor()
        return self.counsel()

    def counsel(self):
        while question := self.consulting.question():
            assert self.seat.dealer.question() == question
            self.seat.dealer.answer(question, answer_to(question))
        return self.consulting.counsel()

    def follow(self):
        self.real = self.game.apply(self.real, self.counsel().pointed)
        self.consulting.play_next()
        self.seat.dealer.follow_editor()

    def play(self, move):
        self.real = self.game.apply(self.real, move)
        self.editor.play(move, None)

    def size(self, pile):
        return len(cards_of(self.editor.page.sketch, pile))

    def part(self, pile):
        self.editor.choose_part(self.editor.part_of(Slot(pile)))


@every_game
def test_a_new_deal_is_entered_with_the_cards_in_view(game):
    desk = Desk(game)
    seen = as_seen(game, [desk.real])
    desk.answer()
    for pile in (*game.foundations, *game.columns):  # where deals differ in shape
        for card in cards_of(seen, pile)[0 if pile in game.foundations else desk.size(pile) :]:
            desk.editor.choose_slot(Slot(pile, desk.size(pile) if pile in game.columns else 0))
            desk.tap(card)
    assert desk.editor.position() == seen
    assert desk.editor.page.text == format_layout(game, seen)


@every_game
def test_whatever_is_tapped_the_text_gives_the_same_sketch_and_undo_takes_it_back(game):
    editor, random = Desk(game).editor, Random(1)
    parts = parts_of(game)
    for _ in range(60):
        part = random.choice(parts)
        editor.choose_slot(random.choice(part.slots(editor.page.sketch)))
        before = editor.page
        match random.randrange(6):
            case 0:
                editor.remove()
            case 1:
                editor.change_unseen(random.choice((-1, 1)))
            case 2:
                editor.change_pass(random.choice((-1, 1)))
            case _:
                editor.name(random.choice((*DECK, UNKNOWN)))
        text = write_sketch(game, editor.page.sketch)
        assert write_sketch(game, read_sketch(game, editor.page.text)) == text
        assert str(editor.prompt())
        assert str(read_part(game, editor.page.sketch, part))
        assert "twice" not in str(editor.problem())
        if editor.page != before and random.random() < 0.2:
            editor.back()
            assert editor.page[:3] == before[:3]


def test_a_game_in_progress_needs_no_count_of_the_stock():
    desk = Desk(EASY)
    desk.answer()
    desk.part("t1")
    desk.editor.choose_slot(Slot("t1"))
    desk.editor.remove()
    desk.part("w")
    for _ in range(2):
        desk.editor.change_unseen(1)
    desk.tap(min(desk.editor.offered()))
    position = desk.editor.position()
    assert (position.columns[0], position.waste[:2], len(position.stock)) == (
        (),
        (UNKNOWN,) * 2,
        22,
    )
    assert desk.ask().pointed


def test_a_foundation_takes_only_a_card_whose_lower_ones_are_free():
    desk = Desk(GAMES["freecell"])
    desk.tap(parse_card("4H"))
    desk.editor.choose_slot(Slot("fH"))
    assert sorted(map(str, desk.editor.offered())) == ["2H", "3H", "AH"]
    desk.editor.choose_rank(3)
    assert "Foundations: H-3" in desk.editor.page.text
    desk.part("t1")
    assert parse_card("2H") not in desk.editor.offered()


@pytest.mark.parametrize(("game", "count"), [("klondike-medium", 3), ("spider-2", 10)])
def test_every_card_of_a_draw_is_asked_for_even_after_a_reload(game, count):
    desk = Desk(GAMES[game])
    desk.answer()
    desk.play(DRAW)
    desk.tap(cards_of(desk.real, desk.editor.page.cursor.pile)[desk.editor.page.cursor.place])
    again = Desk(EASY, seat=desk.seat.another_tab())
    again.real = desk.real
    assert again.answer() == desk.answer() == count - 1
    assert again.editor.position() == desk.editor.position()


def test_advice_asks_for_each_card_and_ends_in_a_solution():
    desk = Desk(EASY)
    asked = desk.answer()
    assert asked == 7
    assert "Estimated chance" in str(desk.ask().text)
    while has_unknown(desk.editor.page.sketch):
        desk.follow()
        asked += desk.answer()
    assert asked == 51
    assert desk.editor.position() == desk.real
    assert "Every card is known" in str(desk.counsel().text)
    while desk.counsel().pointed:
        desk.follow()
    assert EASY.is_won(desk.real)


def test_a_table_that_cannot_be_cleared_is_played_down_to_the_fewest_cards():
    golf = GAMES["golf"]
    desk = Desk(golf, deal=1)
    desk.editor.type(format_layout(golf, desk.real))
    desk.ask()
    while desk.counsel().pointed:
        assert str(desk.counsel().text).endswith("The best play found leaves 6 cards.")
        desk.follow()
    assert sum(map(len, desk.real.columns)) == 6
    assert "the game can't be won" in str(desk.counsel().text)


@pytest.mark.parametrize("game", ["pyramid", "tripeaks", "golf", "spider-1"])
def test_advice_follows_the_rules_of_other_games(game):
    desk = Desk(GAMES[game])
    desk.answer()
    desk.ask()
    history = [desk.real]
    for _ in range(6):
        desk.follow()
        desk.answer()
        history.append(desk.real)
        seen = as_seen(desk.game, history)
        assert desk.editor.page.text == format_layout(desk.game, seen)
    desk.editor.choose_slot(Slot("stock", 2))
    assert desk.real.stock[2] in desk.editor.offered() <= set(desk.real.cards_in_play())


def test_a_slip_is_taken_back_a_step_at_a_time():
    desk = Desk(EASY)
    desk.answer()
    first = desk.ask()
    while not desk.editor.is_asking:
        desk.follow()
    asked = desk.editor.page
    desk.tap(max(desk.editor.offered()))
    desk.editor.back()
    assert desk.editor.page[:5] == asked[:5]
    while desk.editor.page.sketch != as_seen(EASY, [EASY.deal(18)]):
        desk.editor.back()
    desk.seat.dealer.follow_editor()
    assert desk.counsel() == first


def test_text_that_cannot_be_read_is_kept_and_explained():
    desk = Desk(EASY)
    desk.answer()
    sketch = desk.editor.page.sketch
    desk.editor.type("Talon: <b>")
    assert "Line 1" in str(desk.editor.problem())
    assert desk.editor.page.sketch == sketch
    assert Desk(EASY, seat=desk.seat.another_tab()).editor.page.text == "Talon: <b>"
    with pytest.raises(PatienceError, match="64 KB"):
        desk.editor.type("AS " * 30_000)
    desk.editor.replace(EASY, "")
    with pytest.raises(PatienceError, match="Column 1, card 1 lies face up"):
        desk.consulting.begin()


@pytest.mark.parametrize("moves", ["", "draw", "t7-t6,draw"])
def test_advice_on_a_game_begun_here_is_help_for_it(moves):
    seat = Seat("game=klondike-easy&deal=18").play(moves)
    desk = Desk(EASY, seat=seat)
    desk.editor.replace(EASY, format_layout(EASY, as_seen(EASY, seat.attempt.positions)))
    assert not seat.attempt.is_aided
    desk.ask()
    assert seat.attempt.is_aided
    assert seat.reloaded().attempt.is_aided


def test_it_asks_before_making_another_game_practice_and_leaves_the_rest_alone():
    seat = Seat("game=klondike-medium&deal=18").play("draw").go("game=klondike-easy&deal=19")
    desk = Desk(EASY, seat=seat.play("draw"))
    desk.answer()
    assert "makes that game practice" in str(desk.ask().text)
    assert not seat.another_tab("game=klondike-medium&deal=18").attempt.is_practice
    desk.consulting.accept()
    assert desk.counsel().pointed
    assert seat.another_tab("game=klondike-medium&deal=18").attempt.is_practice
    assert not seat.attempt.is_aided


@pytest.mark.parametrize(("permissions", "is_offered"), [("", True), ("&help=off", False)])
def test_an_address_with_unseen_cards_never_reaches_the_table(permissions, is_offered):
    text = format_layout(MEDIUM, as_seen(MEDIUM, [MEDIUM.deal(1)]))
    dealer = Seat(f"game=klondike-medium&layout={quote(text)}{permissions}").dealer
    assert dealer.scene is None
    assert "unseen cards" in str(dealer.error)
    assert (dealer.remedy is not None) == is_offered


@pytest.mark.parametrize("deal", [3, 18])
def test_advice_does_not_circle_the_stock_if_the_cards_that_draws_cover_stay_unseen(deal):
    desk, visited = Desk(MEDIUM, deal), set()
    desk.answer()
    desk.ask()
    while desk.counsel().pointed and len(visited) < 60:
        assert (desk.real.stock, desk.editor.page.text) not in visited
        visited.add((desk.real.stock, desk.editor.page.text))
        desk.follow()
        while desk.editor.is_asking:
            pile, place = desk.editor.page.cursor
            cards = cards_of(desk.real, pile)
            desk.editor.name(cards[place] if place == len(cards) - 1 else UNKNOWN)
            desk.seat.dealer.follow_editor()
    assert len(desk.real.stock + desk.real.waste) < 24


def test_changing_the_game_starts_afresh_unless_the_text_is_for_the_new_one():
    editor, freecell = Desk(EASY).editor, GAMES["freecell"]
    editor.type(klondike_text := format_layout(EASY, EASY.deal(1)))
    editor.change_game(freecell)
    assert editor.is_asking and not editor.page.text
    editor.back()
    assert editor.page[:2] == (EASY, klondike_text)
    editor.type(format_layout(freecell, freecell.deal(1)))
    editor.change_game(freecell)
    assert editor.position() == freecell.deal(1)


def test_the_card_that_starts_the_foundations_is_asked_for():
    editor = Desk(GAMES["canfield"]).editor
    editor.page = editor.page._replace(cursor=None)
    assert str(editor.prompt()) == "Name the card that was dealt to the foundations."
