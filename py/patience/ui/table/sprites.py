"""The elements of a card and of a pile."""

from __future__ import annotations

from typing import Any

from patience.games import Position, SiteGame
from patience.narration.moves import passes_left, pile_title, suits_done, summarise_pile
from patience.rules.cards import Card, Cards
from patience.rules.notation import COLUMNS, FOUNDATIONS, PILE_INDEX, STOCK
from patience.ui.platform.dom import Element, h, set_attribute
from patience.ui.table.geometry import Point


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
        self.animation: Any = None

    def turn(self, face_up: bool) -> None:
        self.is_face_up = face_up
        set_attribute(self.element, "data-card", str(self.card) if face_up else None)
        set_attribute(self.element, "aria-label", self.card.name if face_up else None)
        set_attribute(self.element, "role", "img" if face_up else None)
        self.bury(self.is_buried)

    def bury(self, buried: bool) -> None:
        self.is_buried = buried
        self.element.classList.toggle("buried", buried)
        set_attribute(self.element, "aria-hidden", (buried or not self.is_face_up) and "true")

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
        self.shown: tuple[Cards, int, int] | None = None
        self.face = ""

    def label(self, game: SiteGame, position: Position) -> None:
        self.button.setAttribute("aria-label", summarise_pile(game, position, self.name))
        if self.name == STOCK:
            passes = passes_left(game, position)
            can_turn = position.stock or game.stock_moves(position)
            state = "cards" if position.stock else "recycle" if can_turn else "spent"
            self.element.setAttribute("data-stock", state)
            set_attribute(self.badge, "data-passes", passes)
            count = str(len(position.stock) or "")
            self.badge.textContent = count if passes is None else f"{passes} left"
        elif self.badge:
            self.badge.textContent = suits_done(game, position, self.name)
