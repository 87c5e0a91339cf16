"""The elements of a card and of a pile."""

from __future__ import annotations

from typing import Any

from patience.games import Position, SiteGame
from patience.narration.piles import passes_left, suits_done, summarise_pile
from patience.rules.cards import Card
from patience.rules.notation import COLUMNS, FOUNDATIONS, PILE_INDEX, STOCK
from patience.rules.pile_names import pile_title
from patience.ui.platform.dom import Element, h, set_attribute
from patience.ui.table.geometry import Point
from patience.words import say


class Sprite:
    """One card's element, and what was last written to it."""

    def __init__(self, card: Card, at: Point) -> None:
        self.card = card
        self.element = h("div.card", aria_hidden="true")
        self.pile = ""
        self.at = at  # on the table
        self.z = 0
        self.is_face_up = False
        self.is_buried = False
        self.is_read = False
        self.animation: Any = None

    def turn(self, face_up: bool) -> None:
        self.is_face_up = face_up
        set_attribute(self.element, "data-card", str(self.card) if face_up else None)
        set_attribute(self.element, "role", "img" if face_up else None)

    def bury(self, buried: bool) -> None:
        self.is_buried = buried
        self.element.classList.toggle("buried", buried)

    def name(self, is_read: bool) -> None:
        """A screen reader finds the cards that a sighted player can read, and no others."""
        self.is_read = is_read
        set_attribute(self.element, "aria-label", self.card.words if is_read else None)
        set_attribute(self.element, "aria-hidden", None if is_read else "true")

    def settle(self) -> None:
        if self.animation:
            self.animation.cancel()
            self.animation = None


class Pile:
    def __init__(self, name: str) -> None:
        # The button is what a keyboard or a screen reader operates; pointers go by geometry.
        self.button = h("button.spot", type="button", tabindex=-1)
        self.badge: Element = (
            h("span.badge", aria_hidden="true") if name in (STOCK, *FOUNDATIONS) else None
        )
        self.element = h(
            "div.pile",
            self.button,
            self.badge,
            data_pile=name,
            data_number=PILE_INDEX[name] + 1 if name in COLUMNS else None,
            role="group",
            aria_label=pile_title(name),
        )
        self.name = name
        self.sprites: list[Sprite] = []
        self.shown: object = None
        self.face = ""

    def label(self, game: SiteGame, position: Position) -> None:
        self.button.setAttribute("aria-label", str(summarise_pile(game, position, self.name)))
        if self.name == STOCK:
            self.element.setAttribute("data-stock", _stock_state(game, position))
            self.badge.textContent = str(passes_left(game, position) or len(position.stock) or "")
        elif self.badge:
            done = suits_done(game, position, self.name)
            self.badge.textContent = (
                str(say("{done} of {all}", done=done[0], all=done[1])) if done else ""
            )


def _stock_state(game: SiteGame, position: Position) -> str:
    if position.stock:
        return "cards"
    if game.stock_moves(position):
        return "recycle"
    return "spent" if position.waste and passes_left(game, position) else "empty"
