"""Mouse, touch and pen, through one path: their events go to `Gestures`, and its intents are done.

What is under a pointer comes from the geometry, not from the DOM, so a card that is still in flight
is already where it is going, and no tap lands on the wrong one.
"""

from __future__ import annotations

from collections.abc import Iterable

from pyodide.ffi import JsException, create_proxy

from patience.dealer import Dealer
from patience.play.taps import moves_by_target, moves_of, turns_stock
from patience.rules.notation import STOCK, STOCK_MOVES
from patience.ui.input.echo import Echo, show_ripple
from patience.ui.input.gestures import (
    Carry,
    DoubleTaps,
    Drop,
    Gestures,
    Intent,
    Lift,
    Miss,
    PutBack,
    Sight,
    Spread,
    Tap,
)
from patience.ui.platform.dom import Event, listen
from patience.ui.platform.runtime import take_early_presses
from patience.ui.table.board import Board
from patience.ui.table.geometry import Point


class Pointer:
    def __init__(self, dealer: Dealer, board: Board, echo: Echo) -> None:
        self._dealer = dealer
        self._board = board
        self._echo = echo
        self._gestures = Gestures()
        self._corner: Point = (0, 0)  # of the table, in the window
        self._point: Point = (0, 0)  # of the latest event, on the table
        self._lifted = Lift("", 0)
        self._grabbed_at: list[Point] = []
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
        if (finger := self._gestures.dragging) is not None:
            self._do(self._gestures.cancel(finger))

    def follow_move(self) -> None:
        """Before the board shows a move that another finger or a key may have made."""
        if self._gestures.dragging is None:
            return
        if sight := self._sight():
            self._do(self._gestures.follow(sight))
        else:
            self.cancel_drag()

    def mark_targets(self) -> None:
        """Where the cards that are being dragged may go."""
        scene, board = self._dealer.scene, self._board
        if scene and self._gestures.dragging is not None:
            targets = moves_by_target(scene.game, scene.position, *self._lifted)
            board.marks.put("target", board.top_elements(targets))

    def play_early_presses(self) -> None:
        """Those that js/early.js took on its picture of the table, while Python was starting."""
        double_taps = DoubleTaps()
        for pile, code, target, start, end, time in take_early_presses():
            self._dealer.conclude()
            double_taps.press(start, time)
            double_taps.release(end)
            sight = self._sight()
            if not sight or pile not in sight.geometry.spots:
                show_ripple(end)
                continue
            codes = [str(card) for card in sight.position.cards_at(pile)]
            size = len(codes) - max((n for n, it in enumerate(codes) if it == code), default=0)
            if pile == STOCK:
                size = min(size, 1)
            if pile != STOCK and code not in codes:  # an earlier press has moved it
                show_ripple(end)
            elif target and pile != STOCK:
                self._dealer.drop(pile, size, [target])
            elif not double_taps.forbids(self._repeatable(pile)):
                self._dealer.tap(pile, size)

    def _sight(self) -> Sight | None:
        scene = self._dealer.scene
        if not (scene and scene.takes_input):
            return None
        move, hinted = scene.pointed, None
        if move and move not in STOCK_MOVES:
            hinted = move.source, move.size if move.source in scene.game.columns else 1
        return Sight(self._board.geometry, scene.position, hinted, scene.held is not None)

    def _locate(self, event: Event) -> Point:
        self._point = event.clientX - self._corner[0], event.clientY - self._corner[1]
        return self._point

    def _on_down(self, event: Event) -> None:
        self._dealer.conclude()
        element, sight = self._board.element, self._sight()
        # A screen reader's press lands on a pile's button, and arrives as a click.
        if event.button or event.target.tagName == "BUTTON":
            return
        box = element.getBoundingClientRect()
        self._corner, finger = (box.left, box.top), event.pointerId
        point, is_blunt = self._locate(event), event.pointerType != "mouse"
        if not sight:
            if self._dealer.scene:  # or else js/early.js has taken it
                self._ripple()
            return
        self._do(self._gestures.down(finger, point, sight, is_blunt=is_blunt))
        if not self._gestures.knows(finger):
            self._board.spread(None)
            if sight.is_holding:
                self._dealer.release()
            return
        for kind, listener in self._while_down.items():
            element.addEventListener(kind, listener)
        try:
            element.setPointerCapture(finger)
        except JsException:
            return  # the pointer has already gone, and its last event is on the way

    def _on_move(self, event: Event) -> None:
        self._dealer.conclude()  # of another finger's move
        if sight := self._sight():
            self._do(self._gestures.move(event.pointerId, self._locate(event), sight))

    def _on_up(self, event: Event) -> None:
        finger = event.pointerId
        if not self._gestures.knows(finger):
            if self._dealer.scene:  # it may have gone down while the game was starting
                self.play_early_presses()
            return
        self._on_move(event)
        if sight := self._sight():
            self._do(self._gestures.up(finger, self._point, sight))
        self._forget(finger)

    def _on_cancel(self, event: Event) -> None:
        # A touch is captured by its card first, and hands that capture over to the table.
        if event.type != "lostpointercapture" or event.target == self._board.element:
            self._forget(event.pointerId)

    def _on_context_menu(self, event: Event) -> None:
        if self._gestures.is_pressed:
            event.preventDefault()  # a long press is still a tap

    def _forget(self, finger: int) -> None:
        self._do(self._gestures.cancel(finger))
        if not self._gestures.is_pressed:
            for kind, listener in self._while_down.items():
                self._board.element.removeEventListener(kind, listener)

    def _do(self, intents: Iterable[Intent]) -> None:
        board = self._board
        for intent in intents:
            match intent:
                case Tap(pile, size):
                    self._tap(pile, size)
                case Spread(pile, place):
                    board.spread((pile, place))
                case Lift():
                    self._lift(intent)
                case Carry((across, down)) if self._gestures.dragging is not None:
                    sprites = board.top_cards(*self._lifted)
                    for sprite, (x, y) in zip(sprites, self._grabbed_at, strict=True):
                        board.put(sprite, (x + across, y + down))
                case Drop(pile, size, touched):
                    self._drop(pile, size, touched)
                case PutBack(pile):
                    self._put_back(pile)
                case Miss():
                    self._ripple()

    def _tap(self, pile: str, size: int) -> None:
        scene = self._dealer.scene
        assert scene
        if self._echo.forbids(self._repeatable(pile)) or not (size or scene.held or pile == STOCK):
            self._ripple()
            return
        # A column stays open after a card that cannot move, which may not be the one meant.
        if not size or moves_of(scene.game, scene.position, pile, size) or pile == STOCK:
            self._board.spread(None)
        self._dealer.tap(pile, size)

    def _repeatable(self, pile: str) -> str | None:
        """Turning cards onto a waste is done in a run of the quickest taps; nothing else is."""
        scene = self._dealer.scene
        assert scene
        game = scene.game
        return (
            pile if pile == STOCK and game.draw_size and turns_stock(game, scene.position) else None
        )

    def _lift(self, lift: Lift) -> None:
        board, finger = self._board, self._gestures.dragging
        assert finger is not None
        if not self._dealer.grab(*lift):
            self._gestures.cancel(finger)
            return
        board.spread(None)
        board.settle_fans()
        sprites = board.top_cards(*lift)
        self._lifted, self._grabbed_at = lift, [sprite.at for sprite in sprites]
        for sprite in sprites:
            sprite.settle()
            board.lift(sprite)
        board.marks.put("dragged", [sprites[-1].element])
        self.mark_targets()

    def _drop(self, pile: str, size: int, touched: list[str]) -> None:
        board = self._board
        board.marks.outdate("dragged")
        board.marks.outdate("target")
        position, moves = board.position, self._dealer.attempt.cursor
        self._dealer.drop(pile, size, touched)
        # The board is behind while a move's cards set off.
        if board.position == position and self._dealer.attempt.cursor == moves:
            self._put_back(pile)

    def _put_back(self, pile: str) -> None:
        board = self._board
        board.marks.put("dragged")
        board.marks.put("target")
        if pile in board.piles:
            board.put_back(pile)

    def _ripple(self) -> None:
        show_ripple((self._point[0] + self._corner[0], self._point[1] + self._corner[1]))
