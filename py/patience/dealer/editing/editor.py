"""The editor of Solve my game: a text, the sketch that it gives, and a cursor."""

from __future__ import annotations

from collections import Counter, deque
from contextlib import suppress
from typing import NamedTuple

from patience.dealer.editing import sketch as sketches
from patience.dealer.editing.parts import Part, parts_of, read_slot, slot_title
from patience.dealer.editing.sketch import Slot
from patience.dealer.editing.sketch_text import checked, guess_about, read_sketch, write_sketch
from patience.engines.advice import Advice
from patience.errors import LayoutError, PatienceError
from patience.games import SiteGame, get_game
from patience.record.draft import Draft
from patience.record.player import Player
from patience.rules.cards import UNKNOWN, Card, Cards
from patience.rules.notation import FOUNDATIONS, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.words import Words, say, say_as

_STEPS_BACK = 1000


class Page(NamedTuple):
    """All that Back restores."""

    game: SiteGame
    text: str
    sketch: Position
    cursor: Slot | None = None
    drawn: tuple[Slot, ...] = ()  # seen in a draw, though buried in the waste
    gone: Cards = ()  # removed by advice, where the position cannot tell which they were
    advice: Advice | None = None  # what is left of the line that is being followed
    news: Words | None = None


class Editor:
    """The text is what is kept. Every change to the sketch rewrites it."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._earlier: deque[Page] = deque(maxlen=_STEPS_BACK)
        self._is_typing = False
        self.page: Page
        self.is_open = False
        self.rank = 0  # chosen, and waiting for its suit

    def open(self, game: SiteGame) -> None:
        """At the draft, which another tab may have changed. Without one, at a blank `game`."""
        draft = self._player.draft
        text = draft.text if draft else ""
        with suppress(PatienceError):
            game = get_game(draft.game) if draft and text else game
        if not self.is_open or (game, text) != self.page[:2]:
            if self.is_open and self.page.text:
                self._earlier.append(self.page)
            self.page, self.rank = _page_of(game, text), 0
        self.is_open, self._is_typing = True, False

    # Changes

    def replace(self, game: SiteGame, text: str) -> None:
        self._turn_to(_page_of(game, text))

    def change_game(self, game: SiteGame) -> None:
        """Text that was pasted for the new game stays. The old game's cards are left to Back."""
        old, text, *_ = self.page
        is_left_behind = _is_readable(old, text) and not _is_readable(game, text)
        self.replace(game, "" if is_left_behind else text)

    def type(self, text: str) -> None:
        """A spell of typing is one step for Back."""
        page = _page_of(self.page.game, text, self.page.sketch)
        self._turn_to(page, is_a_step=not self._is_typing)
        self._is_typing = True

    def back(self) -> None:
        if self.rank:
            self.rank = 0
        elif self._earlier:
            self._turn_to(self._earlier.pop()._replace(news=say("Undone.")), is_a_step=False)

    def choose_part(self, part: Part) -> None:
        """Goes to its first blank, or else to where a card is most likely wanted."""
        game, _, sketch, *_ = self.page
        slots = part.slots(sketch)
        blanks = [slot for slot in sketches.blanks(game, sketch) if slot in slots]
        is_fanned = part.is_stack and part.piles[0] in (*game.columns, WASTE)
        self.choose_slot(next(iter(blanks), slots[-1 if is_fanned else 0]))

    def choose_slot(self, slot: Slot | None) -> None:
        """With None, goes on to the next card that must be named, if there is one."""
        page = self.page._replace(drawn=(), news=None)
        self.page, self.rank = page._replace(cursor=slot or _next_wanted(page)), 0

    def choose_rank(self, rank: int) -> None:
        cards = [card for card in self.offered() if card.rank == rank]
        if cards and not self.needs_suit:
            self.name(cards[0])
        elif cards:
            self.rank = rank

    def choose_suit(self, suit: int) -> None:
        if Card(self.rank, suit) in self.offered():
            self.name(Card(self.rank, suit))

    def name(self, card: Card) -> None:
        """UNKNOWN leaves the card unseen, where that may be."""
        game, _, sketch, slot, drawn, *_ = page = self.page
        if not slot or not (self.may_leave_unseen if card == UNKNOWN else card in self.offered()):
            return
        was_wanted = slot in (*drawn, *sketches.blanks(game, sketch))
        after = sketches.named(game, sketch, slot, card)
        # The waste of a game that counts its buried cards for the player may have shifted.
        slot = slot._replace(place=min(slot.place, len(sketches.cards_of(after, slot.pile)) - 1))
        page = page._replace(
            sketch=after,
            drawn=tuple(other for other in drawn if other != slot),
            advice=page.advice if was_wanted and card == UNKNOWN else None,
            news=_entry(game, after, slot),
        )
        self._write(page._replace(cursor=_next_wanted(page) if was_wanted else _after(page, slot)))

    def remove(self) -> None:
        game, _, sketch, slot, *_ = self.page
        if slot and sketches.card_in(sketch, slot):
            after = sketches.removed(game, sketch, slot)
            page = self._edited(after)._replace(news=say("Removed."))
            was_blank = slot in sketches.blanks(game, sketch)
            cursor = _next_wanted(page) if was_blank else _kept_in_reach(after, slot)
            self._write(page._replace(cursor=cursor))

    def change_unseen(self, step: int) -> None:
        game, _, sketch, slot, *_ = self.page
        if slot and (after := sketches.with_unseen(game, sketch, slot.pile, step)) != sketch:
            self._write(self._edited(after))
            self.choose_part(self.part_of(slot))

    def change_pass(self, step: int) -> None:
        game, _, sketch, *_ = self.page
        if 1 <= sketch.pass_number + step <= (game.pass_limit or 1):
            self._write(self._edited(sketch._replace(pass_number=sketch.pass_number + step)))

    def play(self, move: Move, rest: Advice | None) -> None:
        """Follows a piece of advice, and asks for the cards that it shows."""
        game, before = self.page.game, self.position()
        after = game.apply(before, move)
        count = len(after.waste) - len(before.waste) if move in STOCK_MOVES else 0
        drawn = tuple(
            Slot(WASTE, place)
            for place in range(len(after.waste) - count, len(after.waste))
            if after.waste[place] == UNKNOWN
        )
        gone = self.page.gone
        if not game.foundations:
            gone += tuple(Counter(before.cards_in_play()) - Counter(after.cards_in_play()))
        news = say("Name the cards that you drew, the top one last.") if len(drawn) > 1 else None
        page = Page(game, "", after, None, drawn, gone, rest, news)
        self._write(page._replace(cursor=_next_wanted(page)))

    def name_last_card(self) -> None:
        """If the unseen cards can only be one card, nobody need be asked."""
        game, _, sketch, cursor, _, gone, *_ = page = self.page
        left = list((sketches.unnamed(game, sketch) - Counter(gone)).elements())
        slots = [slot for part in parts_of(game) for slot in part.slots(sketch)]
        unseen = [slot for slot in slots if sketches.card_in(sketch, slot) == UNKNOWN]
        if cursor is None and len(set(left)) == 1 and len(unseen) == len(left):
            for slot in unseen:
                sketch = sketches.named(game, sketch, slot, left[0])
            news = say("Only the {card} is left to be unseen.", card=left[0])
            self._write(page._replace(sketch=sketch, advice=None, news=news), is_a_step=False)

    # What there is to see

    @property
    def can_go_back(self) -> bool:
        return bool(self.rank or self._earlier)

    @property
    def needs_suit(self) -> bool:
        game, slot = self.page.game, self.page.cursor
        return len({card.suit for card in game.deck}) > 1 and not (
            slot and slot.pile in FOUNDATIONS
        )

    @property
    def may_leave_unseen(self) -> bool:
        game, _, sketch, slot, *_ = self.page
        return bool(slot and sketches.may_stay_unseen(game, sketch, slot))

    @property
    def is_asking(self) -> bool:
        """Is the cursor on a card that has been seen, and has no name yet?"""
        game, _, sketch, slot, drawn, *_ = self.page
        return slot in (*drawn, *sketches.blanks(game, sketch))

    def offered(self) -> set[Card]:
        game, _, sketch, slot, _, gone, *_ = self.page
        return sketches.possible_cards(game, sketch, slot) - set(gone) if slot else set()

    def part_of(self, slot: Slot) -> Part:
        return next(part for part in parts_of(self.page.game) if slot.pile in part.piles)

    def position(self) -> Position:
        """Raises PatienceError, with what is still to be put right."""
        game, text, *_ = self.page
        if blanks := sketches.blanks(game, read_sketch(game, text)):
            slot = slot_title(game, blanks[0])
            raise PatienceError(say("{place} lies face up: name it first.", place=slot))
        return checked(game, text)

    def problem(self) -> Words | None:
        """With the text. Blanks are not yet a problem."""
        game, text, *_ = self.page
        try:
            if not sketches.blanks(game, read_sketch(game, text)):
                checked(game, text)
        except PatienceError as error:
            return error.words
        return None

    def prompt(self) -> Words:
        game, _, sketch, slot, *_ = self.page
        if slot is None and sketches.lacks_base(game, sketch):
            return say("Name the card that was dealt to the foundations.")
        if slot is None:
            return say("Choose a pile to change it, or solve the game.")
        if sketches.card_in(sketch, slot) in (None, UNKNOWN):
            return say("{place}: which card?", place=slot_title(game, slot))
        return say("{place}: choose another card to change it.", place=slot_title(game, slot))

    def _edited(self, sketch: Position) -> Page:
        return self.page._replace(sketch=sketch, drawn=(), advice=None, news=None)

    def _write(self, page: Page, *, is_a_step: bool = True) -> None:
        text = write_sketch(page.game, page.sketch)
        self._turn_to(page._replace(text=text), is_a_step=is_a_step)

    def _turn_to(self, page: Page, *, is_a_step: bool = True) -> None:
        """A text that is too long to keep still shows, with its error."""
        if is_a_step:
            self._earlier.append(self.page)
        self.page, self.rank, self._is_typing = page, 0, False
        self._player.draft = Draft(page.game.id, page.text)


def _entry(game: SiteGame, sketch: Position, slot: Slot) -> Words:
    return say_as("a label read as a sentence", "{label}.", label=read_slot(game, sketch, slot))


def _is_readable(game: SiteGame, text: str) -> bool:
    try:
        read_sketch(game, text)
    except LayoutError:
        return False
    return True


def _page_of(game: SiteGame, text: str, otherwise: Position | None = None) -> Page:
    try:
        sketch = read_sketch(game, text)
    except LayoutError:
        return Page(game, text, otherwise or sketches.blank(game))
    # After a reload in the middle of a draw, its other cards are still in view.
    top = range(len(sketch.waste))[-game.draw_size :] if sketch.waste[-1:] == (UNKNOWN,) else ()
    drawn = tuple(Slot(WASTE, place) for place in top if sketch.waste[place] == UNKNOWN)
    page = Page(game, text, sketch, drawn=drawn if game.draw_size > 1 else ())
    return page._replace(cursor=_next_wanted(page), news=guess_about(game, text))


def _next_wanted(page: Page) -> Slot | None:
    """The first at or after the cursor's pile, going round."""
    game = page.game
    wanted = [*page.drawn, *sketches.blanks(game, page.sketch)]
    start = game.piles.index(page.cursor.pile) if page.cursor else 0
    later = (slot for slot in wanted if page.cursor and game.piles.index(slot.pile) >= start)
    return next(later, wanted[0] if wanted else None)


def _after(page: Page, slot: Slot) -> Slot:
    """The next slot of the same part, so that a pile can be entered card after card."""
    part = next(part for part in parts_of(page.game) if slot.pile in part.piles)
    slots = part.slots(page.sketch)
    return slots[min(slots.index(slot) + 1, len(slots) - 1)]


def _kept_in_reach(sketch: Position, slot: Slot) -> Slot:
    size = len(sketches.cards_of(sketch, slot.pile))
    return slot._replace(place=min(slot.place, size))
