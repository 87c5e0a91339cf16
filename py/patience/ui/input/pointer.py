"""Mouse, touch and pen, through one path.

What is under a pointer comes from the geometry, not from the DOM, so a card that is still in flight
is already where it is going, and no tap lands on the wrong one.
"""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from pyodide.ffi import JsException, create_proxy

from patience.dealer import Dealer
from patience.dealer.scene import Scene
from patience.play.taps import moves_by_target, turns_stock
from patience.rules.cards import Cards
from patience.rules.notation import STOCK
from patience.ui.input.echo import Echo
from patience.ui.platform.dom import Event, listen
from patience.ui.table.board import Board
from patience.ui.table.geometry import Box, Point

_WOBBLE = 10  # pixels that a tap may wander


class _Press(NamedTuple):
    pile: str
    size: int
    cards: Cards  # the pile when it was pressed
    start: Point


class Pointer:
    def __init__(self, dealer: Dealer, board: Board, echo: Echo) -> None:
        self._dealer = dealer
        self._board = board
        self._echo = echo
        self._presses: dict[int, _Press] = {}
        self._dragging: int | None = None
        self._grabbed_at: list[Point] = []
        self._shift: Point = (0, 0)
        # Only attached while a pointer is down: hovering, and a release, then wake Python less.
        self._while_down = {
            "pointermove": create_proxy(self._on_move),
            "lostpointercapture": create_proxy(self._on_cancel),
        }
        element = board.element
        listen(element, "pointerdown", self._on_down)
        listen(element, "pointerup", self._on_up)
        listen(element, "pointercancel", self._on_cancel)
        listen(element, "contextmenu", self._on_context_menu)

    def cancel_drag(self) -> None:
        if self._dragging is not None:
            press = self._forget(self._dragging)
            self._board.marks.sweep()
            if press and press.pile in self._board.piles:
                self._board.put_back(press.pile)

    def _on_down(self, event: Event) -> None:
        self._dealer.conclude()
        scene, element = self._dealer.scene, self._board.element
        # A screen reader's press lands on a pile's button, and arrives as a click.
        if event.button or not (scene and scene.takes_input) or event.target.tagName == "BUTTON":
            return
        if self._dragging is not None:
            return
        corner = element.getBoundingClientRect()
        start = event.clientX, event.clientY
        hit = self._board.geometry.hit(
            scene.position, start[0] - corner.left, start[1] - corner.top
        )
        if hit is None:
            if scene.held:
                self._dealer.release()
            return
        self._presses[event.pointerId] = _Press(*hit, scene.position.cards_at(hit[0]), start)
        for kind, listener in self._while_down.items():
            element.addEventListener(kind, listener)
        try:
            element.setPointerCapture(event.pointerId)
        except JsException:
            return  # the pointer has already gone, and its last event is on the way

    def _on_move(self, event: Event) -> None:
        self._dealer.conclude()  # of another finger's move
        pointer = event.pointerId
        press = self._presses.get(pointer)
        if press is None:
            return
        shift = event.clientX - press.start[0], event.clientY - press.start[1]
        if self._dragging is None and hypot(*shift) > _WOBBLE and self._is_draggable(press):
            self._begin_drag(pointer, press)
        if pointer == self._dragging and shift != self._shift:
            self._shift = shift
            sprites = self._board.top_cards(press.pile, press.size)
            for sprite, (x, y) in zip(sprites, self._grabbed_at, strict=True):
                self._board.put(sprite, (x + shift[0], y + shift[1]))

    def _is_draggable(self, press: _Press) -> bool:
        """However far a press on a face-down or empty stock wanders, it is a tap."""
        return press.pile != STOCK or bool(
            press.size and self._board.geometry.game.stock.is_face_up
        )

    def _begin_drag(self, pointer: int, press: _Press) -> None:
        scene, board = self._scene_of(press), self._board
        if not (scene and press.size and self._dealer.grab(press.pile, press.size)):
            self._forget(pointer)
            return
        self._presses = {pointer: press}
        self._dragging, self._shift = pointer, (0, 0)
        board.settle_fans()
        sprites = board.top_cards(press.pile, press.size)
        self._grabbed_at = [sprite.at for sprite in sprites]
        for sprite in sprites:
            sprite.settle()
            board.lift(sprite)
        targets = moves_by_target(scene.game, scene.position, press.pile, press.size)
        board.marks.put("dragged", [sprites[-1].element])
        board.marks.put("target", board.top_elements(targets))

    def _on_up(self, event: Event) -> None:
        self._on_move(event)
        pointer = event.pointerId
        was_dragging = pointer == self._dragging
        press = self._forget(pointer)
        if not (press and (scene := self._scene_of(press))):
            self._board.marks.sweep()
            return
        # Turning cards onto a waste is done in a run of quick taps; nothing else is.
        game = scene.game
        is_repeatable = press.pile == STOCK and game.draw_size and turns_stock(game, scene.position)
        if was_dragging:
            self._drop(scene, press)
        elif not self._echo.forbids(STOCK if is_repeatable else None):
            self._dealer.tap(press.pile, press.size)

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

    def _drop(self, scene: Scene, press: _Press) -> None:
        geometry = self._board.geometry
        x, y = self._board.top_cards(press.pile, press.size)[0].at
        card = Box(x, y, x + geometry.card_width, y + geometry.card_height)
        piles = geometry.piles_in_view(scene.position)
        overlaps = {pile: geometry.zone(pile).overlap(card) for pile in piles}
        touched = sorted(filter(overlaps.__getitem__, overlaps), key=lambda pile: -overlaps[pile])
        moves = self._dealer.attempt.cursor  # the board is behind while a move's cards set off
        # Cards let go almost where they were taken were put back, whatever a corner touches.
        if overlaps[press.pile] <= 0.8 * card.overlap(card):
            self._dealer.drop(press.pile, press.size, touched)
        if self._board.position == scene.position and self._dealer.attempt.cursor == moves:
            self._board.marks.sweep()
            self._board.put_back(press.pile)

    def _scene_of(self, press: _Press) -> Scene | None:
        """None if another finger or a key has changed the pile since it was pressed."""
        scene = self._dealer.scene
        if not (scene and scene.takes_input and press.pile in scene.game.piles):
            return None
        is_same = (
            not self._is_draggable(press) or scene.position.cards_at(press.pile) == press.cards
        )
        return scene if is_same else None

    def _forget(self, pointer: int) -> _Press | None:
        press = self._presses.pop(pointer, None)
        if pointer == self._dragging:
            self._dragging = None
            self._board.marks.outdate("dragged")
            self._board.marks.outdate("target")
        if not self._presses:
            for kind, listener in self._while_down.items():
                self._board.element.removeEventListener(kind, listener)
        return press
