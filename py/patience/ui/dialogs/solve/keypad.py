"""The keys that name a card, and the tools for the part that the cursor is in."""

from __future__ import annotations

from patience.dealer.editing.editor import Editor
from patience.dealer.editing.parts import read_slot
from patience.dealer.editing.sketch import card_in, unseen_count
from patience.games import SiteGame
from patience.rules.card_names import RANK_NAMES, SUIT_NAMES
from patience.rules.cards import SUIT_LETTERS, Card
from patience.rules.notation import STOCK
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.solve.picture import card_element
from patience.ui.platform.dom import Element, h, js_value, set_attribute
from patience.ui.platform.language import rank_labels
from patience.words import Words, say, say_as, verbatim


class Keypad:
    """Its keys are never replaced or disabled outright, so that they keep the focus."""

    def __init__(self, game: SiteGame) -> None:
        self._game = game
        self._ranks = [
            _key(verbatim(letter), "editor-rank", rank, RANK_NAMES[rank - 1])
            for rank, letter in enumerate(rank_labels(), 1)
        ]
        self._suits = [
            _key(verbatim(""), "editor-suit", suit, SUIT_NAMES[suit], data_suit=letter)
            for suit, letter in enumerate(SUIT_LETTERS)
        ]
        self._unseen = _key(verbatim("?"), "editor-unseen", None, say("Not seen"))
        self._remove = button(say_as("button", "Remove"), "editor-remove", kind="key.wide")
        self._done = button(
            verbatim(""),
            "editor-done",
            picture="check",
            kind="key",
            aria_label=say_as("button", "Done"),
        )
        self._strip = h("div.strip", role="group", aria_label=say("Cards of this pile"))
        self._counts = h("div.counts")
        self._tools: object = None
        keys = (*self._ranks, self._unseen, *self._suits, self._remove, self._done)
        self.element = h(
            "div.keypad",
            h("div.pad", *keys, role="group", aria_label=say("Rank, then suit")),
            self._strip,
            self._counts,
        )

    def show(self, editor: Editor) -> None:
        slot = editor.page.cursor
        self.element.hidden = slot is None
        if slot is None:
            return
        offered = editor.offered()
        for rank, key in enumerate(self._ranks, 1):
            _enable(key, any(card.rank == rank for card in offered))
            set_attribute(key, "aria-pressed", "true" if rank == editor.rank else "false")
        for suit, key in enumerate(self._suits):
            _enable(key, Card(editor.rank, suit) in offered)
        _enable(self._unseen, editor.may_leave_unseen)
        _enable(self._remove, card_in(editor.page.sketch, slot) is not None)
        _enable(self._done, not editor.is_asking)
        if (tools := (editor.page.sketch, slot)) != self._tools:
            self._tools = tools
            self._show_tools(editor)

    def _show_tools(self, editor: Editor) -> None:
        game, _, sketch, cursor, *_ = editor.page
        assert cursor
        part = editor.part_of(cursor)
        slots = part.slots(sketch)
        buttons = [
            h(
                "button",
                card_element(editor.page, slot),
                type="button",
                id=f"slot-{slot.pile}-{slot.place}",
                aria_label=read_slot(game, sketch, slot),
                aria_pressed="true" if slot == cursor else "false",
                data_action="editor-slot",
                data_value=f"{slot.pile} {slot.place}",
            )
            for slot in slots
        ]
        self._strip.replaceChildren(*buttons)
        if cursor in slots:
            left = buttons[slots.index(cursor)].offsetLeft - self._strip.clientWidth / 2
            self._strip.scrollTo(js_value({"left": left}))
        counts = []
        if (count := unseen_count(game, sketch, cursor.pile)) is not None:
            counts.append(_stepper("count", _counted(game, cursor.pile, count)))
        if cursor.pile in game.stock.piles and (game.pass_limit or 1) > 1:
            label = say("Pass {number}", number=sketch.pass_number)
            counts.append(_stepper("pass", label))
        self._counts.replaceChildren(*counts)


def _counted(game: SiteGame, pile: str, count: int) -> Words:
    if pile in game.columns:
        return say("Face down: {number}", number=count)
    if pile == STOCK:
        return say("Cards: {number}", number=count)
    return say("Unseen: {number}", number=count)


def _stepper(name: str, label: Words) -> Element:
    action = f"editor-{name}"
    fewer = _key(verbatim("\N{MINUS SIGN}"), action, -1, say("Fewer"), id=f"{action}-fewer")
    more = _key(verbatim("+"), action, 1, say("More"), id=f"{action}-more")
    return h("div.stepper", fewer, h("span", label), more, role="group", aria_label=label)


def _key(text: Words, action: str, value: object, name: Words, **attributes: str) -> Element:
    return button(text, action, value, kind="key", aria_label=name, data_repeats=True, **attributes)


def _enable(key: Element, is_usable: bool) -> None:
    set_attribute(key, "aria-disabled", None if is_usable else "true")
