"""The elements of a card and of a pile."""

from __future__ import annotations

from typing import Any

from patience.games import SiteGame
from patience.narration.piles import cards_on_show, passes_left, suits_done, summarise_pile
from patience.rules.card_names import RANK_NAMES
from patience.rules.cards import DECK, Card, Cards
from patience.rules.notation import COLUMNS, FOUNDATIONS, PILE_INDEX, PLACES, RESERVE, STOCK
from patience.rules.pile_names import pile_title
from patience.rules.position import Position
from patience.ui.platform.dom import Element, h, icon, set_attribute
from patience.ui.table.geometry import Box, Point, Spot
from patience.words import say, say_as


class Sprite:
    """One card's element, and what was last written to it."""

    def __init__(self, card: Card, at: Point) -> None:
        self.card = card
        self.element = h("div.card", role="img", aria_hidden="true")
        self.style = self.element.style
        self.pile = ""
        self.at = at  # on the table
        self.z = 0
        self.is_face_up = False
        self._burial = ""
        self.is_read = False
        self.animation: Any = None
        self.lands_at = 0.0  # by the page's clock

    def turn(self, face_up: bool) -> None:
        self.is_face_up = face_up
        set_attribute(self.element, "data-card", str(self.card) if face_up else None)
        if self.is_read and not face_up:  # at once, as nothing may tell what a face-down card is
            self.name(False)

    @property
    def is_buried(self) -> bool:
        return bool(self._burial)

    def bury(self, buried: bool, *, is_seen_flying: bool = False) -> None:
        """A card deep in a stack casts no shadow, and its face is not drawn unless it will show."""
        burial = ("flying" if is_seen_flying else "blank") if buried else ""
        if burial != self._burial:
            self._burial = burial
            set_attribute(self.element, "data-buried", burial or None)

    def name(self, is_read: bool) -> None:
        """A screen reader finds the cards that a sighted player can read, and no others."""
        self.is_read = is_read
        set_attribute(self.element, "aria-label", self.card.words if is_read else None)
        set_attribute(self.element, "aria-hidden", None if is_read else "true")

    def settle(self, now: float = 0) -> None:
        if self.animation and now < self.lands_at:
            self.animation.cancel()
        self.animation = None


class Pile:
    def __init__(self, name: str) -> None:
        # The button is what a keyboard or a screen reader operates; pointers go by geometry.
        self.button = h("button.spot", type="button", tabindex=-1)
        self.badge: Element = (
            h("span.badge", aria_hidden="true") if name in (STOCK, RESERVE, *FOUNDATIONS) else None
        )
        self._passes: Element = (
            h("span.badge.passes", aria_hidden="true") if name == STOCK else None
        )
        self._hidden_count = 0
        self.element = h(
            "div.pile",
            self.button,
            self.badge,
            self._passes,
            data_pile=name,
            data_number=PILE_INDEX[name] + 1 if name in COLUMNS else None,
            role="group",
            aria_label=pile_title(name),
        )
        self.name = name
        self.sprites: list[Sprite] = []
        self.shown: object = None
        self.face = ""
        self.index_scale = 1.0

    def place(self, spot: Spot) -> None:
        self.element.style.cssText = f"left:{spot.x}px;top:{spot.y}px"
        set_attribute(self.element, "data-fan", spot.fan or None)
        self.element.removeAttribute("data-tight")
        self.shown, self.index_scale = None, 1.0

    def common_length(self, cards: Cards) -> int:
        """How many of its cards, from the bottom, stay when it comes to hold these."""
        for index, (sprite, card) in enumerate(zip(self.sprites, cards, strict=False)):
            if sprite.card != card:
                return index
        return min(len(self.sprites), len(cards))

    def set_face(self, face: str, index_scale: float) -> None:
        if face != self.face:
            self.element.setAttribute("data-face", face)
        if index_scale != self.index_scale:
            self.element.style.setProperty("--index-scale", index_scale)
            set_attribute(self.element, "data-tight", index_scale < 1)
        self.face, self.index_scale = face, index_scale

    def count_hidden(self, count: int) -> None:
        """Writes the number of its face-down cards on them, unless it is 0."""
        if count != self._hidden_count:
            self._hidden_count = count
            set_attribute(self.element, "data-hidden", count or None)

    def describe(self, game: SiteGame, position: Position) -> None:
        self.button.setAttribute("aria-label", str(summarise_pile(game, position, self.name)))
        first_read = len(self.sprites) - cards_on_show(game, position, self.name)
        for index, sprite in enumerate(self.sprites):
            if sprite.is_read != (index >= first_read):
                sprite.name(index >= first_read)

    def label(self, game: SiteGame, position: Position) -> None:
        if self.name in PLACES:
            self.element.setAttribute("data-place", _place_state(game, position, self.name))
        elif self.name == STOCK:
            self.element.setAttribute("data-stock", _stock_state(game, position))
            # A face-up stock has a card to show, and its button tells of the passes.
            if not game.stock.is_face_up and passes_left(game, position):
                which = say(
                    "Pass {number}/{all}", number=position.pass_number, all=game.pass_limit or 0
                )
                self._passes.textContent = str(which)
            self.badge.textContent = str(len(position.stock) or "")
        elif self.name == RESERVE:
            self.badge.textContent = str(len(position.reserve) or "")
        elif self.badge and game.has_base:
            rank = None if position.cards_at(self.name) else RANK_NAMES[position.base - 1]
            self.badge.textContent = str(rank or "")
        elif self.badge and len(game.deck) > len(DECK):
            done = suits_done(game, position, self.name)
            self.badge.textContent = (
                str(say("{done} of {all}", done=done[0], all=done[1])) if done else ""
            )


class DrawButton:
    """For a stock whose top card plays, so that a tap there need not mean a draw."""

    def __init__(self) -> None:
        self._icon = icon("step-forward")
        self._name, self._passes = h("span.unseen"), h("span")
        self.element = h(
            "button.draw",
            self._icon,
            self._name,
            self._passes,
            type="button",
            data_action="draw",
            data_repeats=True,
        )

    def place(self, box: Box) -> None:
        self.element.style.cssText = (
            f"left:{box.left:.1f}px;top:{box.top:.1f}px;"
            f"width:{box.right - box.left:.1f}px;height:{box.bottom - box.top:.1f}px"
        )

    def label(self, game: SiteGame, position: Position) -> None:
        state = _stock_state(game, position)
        name = say("Turn the waste over") if state == "recycle" else say_as("button", "Draw")
        self._icon.setAttribute("data-icon", "recycle" if state == "recycle" else "step-forward")
        self._passes.textContent = str(passes_left(game, position) or "")
        self._name.textContent = str(name)
        set_attribute(self.element, "aria-disabled", None if game.stock_moves(position) else "true")


def _place_state(game: SiteGame, position: Position, place: str) -> str:
    if not position.cards_at(place):
        return "gone"
    return "covered" if game.is_covered(position, place) else "free"


def _stock_state(game: SiteGame, position: Position) -> str:
    if position.stock:
        return "cards"
    if game.stock_moves(position):
        return "recycle"
    return "spent" if position.waste and passes_left(game, position) else "empty"
