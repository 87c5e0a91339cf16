"""The editor's table in parts that are each large enough to tap, and what they are called."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from patience.dealer.editing.sketch import Slot, card_in, cards_of, is_face_down, may_stay_unseen
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.notation import RESERVE, STOCK, WASTE
from patience.rules.pile_names import pile_title
from patience.rules.position import Position
from patience.words import Value, Words, listed, say, say_as, say_counted

_EMPTY = say_as("pile", "empty")


class Part(NamedTuple):
    """A column, the stock or the waste; or a row of piles that show one card each."""

    title: Words
    piles: tuple[str, ...]
    is_stack: bool

    def slots(self, sketch: Position) -> list[Slot]:
        """A stack ends with the slot that adds a card."""
        if not self.is_stack:
            return [Slot(pile) for pile in self.piles]
        pile = self.piles[0]
        return [Slot(pile, place) for place in range(len(cards_of(sketch, pile)) + 1)]


def parts_of(game: Game) -> list[Part]:
    rows = {say_as("pile title", "Cells"): game.cells}
    rows[say_as("pile title", "Foundations")] = game.foundations
    rows[pile_title(RESERVE)] = game.reserves if game.reserve.spread else ()
    stacks = game.stock_piles + (() if game.reserve.spread else game.reserves)
    places = iter(game.tableau)
    for number, size in enumerate(game.places.sizes if game.places else (), 1):
        rows[say_as("pile title", "Row {number}", number=number)] = tuple(islice(places, size))
    return [
        *(Part(pile_title(pile), (pile,), True) for pile in stacks),
        *(Part(title, piles, False) for title, piles in rows.items() if piles),
        *(Part(pile_title(pile), (pile,), True) for pile in game.columns),
    ]


def slot_title(game: Game, slot: Slot) -> Words:
    if slot.pile in (*game.columns, STOCK, WASTE, RESERVE):
        return say("{pile}, card {number}", pile=pile_title(slot.pile), number=slot.place + 1)
    for part in parts_of(game) if game.places else ():
        if slot.pile in part.piles:
            number = part.piles.index(slot.pile) + 1
            return say("{pile}, card {number}", pile=part.title, number=number)
    return pile_title(slot.pile)


def read_slot(game: Game, sketch: Position, slot: Slot) -> Words:
    title, contents = slot_title(game, slot), _contents(game, sketch, slot)
    return say_as("pile", "{pile}: {contents}", pile=title, contents=contents)


def read_part(game: Game, sketch: Position, part: Part) -> Words:
    slots = [slot for slot in part.slots(sketch) if card_in(sketch, slot)]
    unseen = [slot for slot in slots if _is_unseen(game, sketch, slot)]
    names: list[Value] = [_contents(game, sketch, slot) for slot in slots if slot not in unseen]
    if unseen:
        names.insert(0, say_counted("{count} unseen card", "{count} unseen cards", len(unseen)))
    return say_as("pile", "{pile}: {contents}", pile=part.title, contents=listed(names or [_EMPTY]))


def _is_unseen(game: Game, sketch: Position, slot: Slot) -> bool:
    return card_in(sketch, slot) == UNKNOWN and may_stay_unseen(game, sketch, slot)


def _contents(game: Game, sketch: Position, slot: Slot) -> Words:
    card = card_in(sketch, slot)
    if card is None:
        return _EMPTY
    if card == UNKNOWN and not _is_unseen(game, sketch, slot):
        return say_as("card", "not yet named")
    if card != UNKNOWN and is_face_down(game, sketch, slot):
        return say_as("card", "{card}, face down", card=card)
    return card.words
