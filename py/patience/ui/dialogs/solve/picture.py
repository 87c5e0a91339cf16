"""The editor's small table, on which each part is a button."""

from __future__ import annotations

from patience.dealer.editing.editor import Page
from patience.dealer.editing.parts import Part, parts_of, read_part
from patience.dealer.editing.sketch import Slot, card_in, is_face_down, may_stay_unseen
from patience.games import SiteGame
from patience.play.taps import target_pile
from patience.rules.cards import UNKNOWN
from patience.rules.notation import PILE_INDEX, RESERVE, STOCK, WASTE, Move
from patience.ui.platform.dom import Element, h, set_attribute
from patience.words import say, verbatim

_SQUARED = (STOCK, WASTE, RESERVE)  # piles that are not fanned out


class Picture:
    def __init__(self, game: SiteGame) -> None:
        self.game = game
        self._buttons = {part: _button(at, part) for at, part in enumerate(parts_of(game))}
        self._drawn: dict[Part, object] = {}
        below = [part for part in self._buttons if part.piles[0] in game.tableau]
        self.element = h(
            "div.sketch",
            h("div.sketch-top", *(it for part, it in self._buttons.items() if part not in below)),
            h(
                "div.sketch-rows" if game.places else "div.sketch-columns",
                *map(self._buttons.get, below),
                data_count=len(below),
            ),
            role="group",
            aria_label=say("The cards"),
        )

    def show(self, page: Page, move: Move | None) -> None:
        sketch = page.sketch
        pointed = (move.source, target_pile(page.game, sketch, move)) if move else ()
        for part, button in self._buttons.items():
            cursor = page.cursor if page.cursor and page.cursor.pile in part.piles else None
            marks = [pile for pile in part.piles if pile in pointed]
            cards = [(sketch.cards_at(pile), sketch.hidden_at(pile)) for pile in part.piles]
            if (state := (cards, cursor, marks, page.drawn)) == self._drawn.get(part):
                continue
            self._drawn[part] = state
            set_attribute(button, "aria-label", read_part(self.game, sketch, part))
            set_attribute(button, "aria-pressed", "true" if cursor else "false")
            set_attribute(button, "data-pointed", bool(marks) and part.is_stack)
            button.lastElementChild.replaceChildren(*self._cards(page, part, cursor, marks))

    def _cards(
        self, page: Page, part: Part, cursor: Slot | None, marks: list[str]
    ) -> list[Element]:
        game, slots, pile = self.game, part.slots(page.sketch), part.piles[0]
        count = len(slots) - 1
        if part.is_stack:
            filled = slots[:-1]
            tops = {STOCK: slots[:1], WASTE: filled[-game.draw_size :], RESERVE: filled[-1:]}
            slots = tops.get(pile, filled) or slots
        cards = [card_element(page, slot) for slot in slots]
        for slot, card in zip(slots, cards, strict=True):
            if slot == cursor or (slot.pile in marks and not part.is_stack):
                card.classList.add("marked")
            if _is_tappable(page, part, slot):
                card.setAttribute("data-action", "editor-slot")
                card.setAttribute("data-value", f"{slot.pile} {slot.place}")
            if game.places and not part.is_stack:
                card.style.setProperty("--at", str(game.places.spots[PILE_INDEX[slot.pile]][0]))
        if game.places and not part.is_stack:
            span = max(x for x, _ in game.places.spots) + 2
            self.element.style.setProperty("--span", str(span))
        if part.is_stack and pile in _SQUARED and count > 1:
            cards.append(h("span.tally", data_count=count))
        return cards


def _is_tappable(page: Page, part: Part, slot: Slot) -> bool:
    """A tap on a card that shows, or on any place of a row, means that one and not its part."""
    return not part.is_stack or card_in(page.sketch, slot) not in (None, UNKNOWN)


def card_element(page: Page, slot: Slot) -> Element:
    game, sketch = page.game, page.sketch
    card = card_in(sketch, slot)
    if card is None:
        return h("span.gap", data_suit=slot.pile[1] if slot.pile in game.foundations else None)
    if card == UNKNOWN:
        is_unseen = may_stay_unseen(game, sketch, slot) and slot not in page.drawn
        return h("span.card" if is_unseen else "span.blank")
    return h("span.card.down" if is_face_down(game, sketch, slot) else "span.card", data_show=card)


def _button(index: int, part: Part) -> Element:
    pile = part.piles[0]
    is_column = part.is_stack and pile not in _SQUARED
    return h(
        "button.part",
        h("span.caption", verbatim(PILE_INDEX[pile] + 1) if is_column else part.title),
        h("span.cards"),
        type="button",
        data_part=pile,
        data_action="editor-part",
        data_value=index,
    )
