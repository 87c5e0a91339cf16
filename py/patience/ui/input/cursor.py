"""The keyboard's place on the table: a pile, how many of its cards, and the focus that shows it."""

from __future__ import annotations

from math import dist

import js

from patience.games import SiteGame
from patience.rules.notation import PLACES, STOCK
from patience.ui.platform.dom import js_value
from patience.ui.table.board import Board


class Cursor:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._is_in_use = False
        self.pile = ""
        self.size = 1

    def enter_game(self, game: SiteGame) -> None:
        """The table is one tab stop."""
        if self.pile not in game.piles:
            self.pile = STOCK if game.has_stock else game.tableau[0]
        for name, pile in self._board.piles.items():
            pile.button.tabIndex = 0 if name == self.pile else -1

    def resize(self, size: int) -> None:
        if size != self.size:
            self.size = size
            if self.pile in self._board.piles:
                self._board.frame(self.pile, size)

    def point_at(self, pile: str) -> None:
        if pile != self.pile:
            self.resize(1)
            self._board.piles[self.pile].button.tabIndex = -1
            self._board.piles[pile].button.tabIndex = 0
            self.pile = pile

    def go_to(self, pile: str) -> None:
        self.point_at(pile)
        how = js_value({"preventScroll": True, "focusVisible": self._is_in_use})
        self._board.piles[pile].button.focus(how)

    def go_across(self, step: int) -> None:
        """Covered places are passed over, as nothing can be done there."""
        order = [
            pile for pile in self._board.geometry.spots if pile == self.pile or self._is_free(pile)
        ]
        self.go_to(order[(order.index(self.pile) + step) % len(order)])

    def go_down(self, step: int) -> None:
        """To the nearest pile of the next row below, or with -1 above."""
        geometry = self._board.geometry
        spots, piles = geometry.spots, geometry.piles_in_view(self._board.position)
        x, y = spots[self.pile][:2]
        if rows := [pile for pile in piles if (spots[pile].y - y) * step > 0]:
            self.go_to(min(rows, key=lambda pile: (abs(spots[pile].y - y), abs(spots[pile].x - x))))

    def leave_a_place_that_is_gone(self) -> None:
        board = self._board
        if self.pile in PLACES and not board.position.cards_at(self.pile):
            spots, had_focus = board.geometry.spots, board.piles[self.pile].button.matches(":focus")
            free = filter(self._is_free, spots)
            nearest = min(free, key=lambda pile: dist(spots[pile][:2], spots[self.pile][:2]))
            (self.go_to if had_focus else self.point_at)(nearest)

    def _is_free(self, pile: str) -> bool:
        game, position = self._board.geometry.game, self._board.position
        return pile not in PLACES or bool(
            position.cards_at(pile) and not game.is_covered(position, pile)
        )

    def rest_on_table(self) -> None:
        """On no pile, so that one key too many plays no card."""
        self._board.element.focus(js_value({"preventScroll": True}))

    def rescue_focus(self) -> None:
        """A control that was just used may have gone."""
        active = js.document.activeElement
        if not active or active.matches("body, :disabled, [hidden], [hidden] *"):
            self.rest_on_table()

    def set_in_use(self, in_use: bool) -> None:
        """The focus ring and the columns' numbers show only to someone who is using keys."""
        if in_use != self._is_in_use:
            self._is_in_use = in_use
            self._board.element.toggleAttribute("data-keys", in_use)
