"""Mouse, touch and pen, through one path.

What is under a pointer comes from the geometry, not from the DOM, so a card that is still in flight
is already where it is going, and no tap lands on the wrong one.
"""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from pyodide.ffi import JsException, create_proxy

from patience.play.taps import move_onto
from patience.rules.cards import Cards
from patience.rules.notation import FOUNDATIONS, STOCK
from patience.ui.game_table import GameTable
from patience.ui.input.hand import Hand
from patience.ui.platform.dom import Event, listen
from patience.ui.table.geometry import Box, Point

_WOBBLE = 10  # pixels that a tap may wander
_DOUBLE_CLICK_MS = 300  # systems allow longer, in which a quick player means two moves


class _Press(NamedTuple):
    pile: str
    size: int
    cards: Cards  # the pile when it was pressed
    start: Point


class Pointer:
    def __init__(self, table: GameTable, hand: Hand) -> None:
        self._table = table
        self._hand = hand
        self._board = table.board
        self._presses: dict[int, _Press] = {}
        self._dragging: int | None = None
        self._grabbed_at: list[Point] = []
        self._tapped_at = 0.0
        self._is_second_click = False
        # Only attached while a pointer is down, so that hovering never wakes Python.
        self._move_listener = create_proxy(self._on_move)
        element = self._board.element
        listen(element, "pointerdown", self._on_down)
        listen(element, "mousedown", self._count_clicks)
        listen(element, "pointerup", self._on_up)
        listen(element, "pointercancel", self._on_cancel)
        listen(element, "lostpointercapture", self._on_cancel)
        listen(element, "contextmenu", self._on_context_menu)
        table.on_change.append(self.cancel_drag)
        table.on_close.append(self.cancel_drag)

    @property
    def is_dragging(self) -> bool:
        return self._dragging is not None

    def cancel_drag(self) -> None:
        if self._dragging is not None:
            press = self._forget(self._dragging)
            if press and press.pile in self._board.piles:
                self._board.put_back(press.pile)

    def _on_down(self, event: Event) -> None:
        table, element = self._table, self._board.element
        # A screen reader's press lands on a pile's button, and arrives as a click.
        if event.button or not table.takes_input or event.target.tagName == "BUTTON":
            return
        if self.is_dragging:
            return
        self._is_second_click = False
        corner = element.getBoundingClientRect()
        start = event.clientX, event.clientY
        hit = self._board.geometry.hit(
            table.position, start[0] - corner.left, start[1] - corner.top
        )
        if hit is None:
            self._hand.release()
            return
        self._presses[event.pointerId] = _Press(*hit, table.position.cards_at(hit[0]), start)
        element.addEventListener("pointermove", self._move_listener)
        try:
            element.setPointerCapture(event.pointerId)
        except JsException:
            return  # the pointer has already gone, and its last event is on the way

    def _count_clicks(self, event: Event) -> None:
        """Pointer events do not count clicks. A finger's mouse events come after it has lifted."""
        is_quick = event.timeStamp - self._tapped_at < _DOUBLE_CLICK_MS
        self._is_second_click = is_quick and event.detail == 2

    def _on_move(self, event: Event) -> None:
        pointer = event.pointerId
        press = self._presses.get(pointer)
        if press is None:
            return
        shift = event.clientX - press.start[0], event.clientY - press.start[1]
        if not self.is_dragging and press.pile != STOCK and hypot(*shift) > _WOBBLE:
            self._begin_drag(pointer, press)
        if pointer == self._dragging:
            sprites = self._board.top_cards(press.pile, press.size)
            for sprite, (x, y) in zip(sprites, self._grabbed_at, strict=True):
                self._board.put(sprite, (x + shift[0], y + shift[1]))

    def _begin_drag(self, pointer: int, press: _Press) -> None:
        self._hand.release()
        if not (press.size and self._is_current(press) and self._hand.can_lift(*press[:2])):
            self._forget(pointer)
            return
        self._presses = {pointer: press}
        self._dragging = pointer
        sprites = self._board.top_cards(press.pile, press.size)
        self._grabbed_at = [sprite.at for sprite in sprites]
        for sprite in sprites:
            sprite.settle()
            self._board.lift(sprite)
        self._board.mark("dragged", (sprite.element for sprite in sprites))
        self._hand.show_targets(press.pile, press.size)

    def _on_up(self, event: Event) -> None:
        self._on_move(event)
        was_dragging = event.pointerId == self._dragging
        press = self._forget(event.pointerId)
        if press and was_dragging:
            self._drop(press)
        elif press and self._is_current(press):
            # Players double-click a card out of habit, and do not mean the one beneath it too.
            if not self._is_second_click or press.pile == STOCK or self._hand.held:
                self._hand.tap(press.pile, press.size)
            self._tapped_at = event.timeStamp

    def _on_cancel(self, event: Event) -> None:
        # A touch is captured by its card first, and hands that capture over to the table.
        if event.type == "lostpointercapture" and event.target != self._board.element:
            return
        if event.pointerId == self._dragging:
            self.cancel_drag()
        self._forget(event.pointerId)

    def _on_context_menu(self, event: Event) -> None:
        if self._presses:
            event.preventDefault()  # a long press is still a tap

    def _drop(self, press: _Press) -> None:
        geometry = self._board.geometry
        x, y = self._board.top_cards(press.pile, press.size)[0].at
        card = Box(x, y, x + geometry.card_width, y + geometry.card_height)
        overlaps = {pile: geometry.zone(pile).overlap(card) for pile in geometry.spots}
        touched = sorted(filter(overlaps.__getitem__, overlaps), key=lambda pile: -overlaps[pile])
        legal = self._hand.moves(press.pile, press.size)
        # Cards let go almost where they were taken were put back, whatever a corner touches.
        if not touched or overlaps[press.pile] > 0.8 * card.overlap(card):
            self._board.put_back(press.pile)
            return
        moves = [move_onto(press.pile, pile, press.size) for pile in touched if pile != press.pile]
        if press.pile in FOUNDATIONS:
            moves = [move for move in moves if move.target in self._table.game.columns]
        if allowed := [move for move in moves if move in legal.values()]:
            self._table.play(allowed[0])
            return
        self._board.put_back(press.pile)
        if moves and touched[0] != press.pile and moves[0].target != STOCK:
            reason = self._table.game.why_refused(self._table.position, moves[0])
            self._table.refuse(reason or "", press.pile, 0)

    def _is_current(self, press: _Press) -> bool:
        """Another finger or a key may have changed the pile since it was pressed."""
        table = self._table
        if not table.takes_input or press.pile not in table.game.piles:
            return False
        return press.pile == STOCK or table.position.cards_at(press.pile) == press.cards

    def _forget(self, pointer: int) -> _Press | None:
        press = self._presses.pop(pointer, None)
        if pointer == self._dragging:
            self._dragging = None
            self._board.mark("dragged")
            self._board.mark("target")
        if not self._presses:
            self._board.element.removeEventListener("pointermove", self._move_listener)
        return press
