"""Play by keyboard and by screen reader: a cursor over the piles, and quick keys."""

from __future__ import annotations

import js

from patience.narration.moves import capitalised, name_run, read_pile
from patience.play import taps
from patience.rules.notation import HOME, STOCK, WASTE, Move
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.input.hand import Hand
from patience.ui.platform.dom import Event, by_id, js_value, listen

KEYS = (
    ("Left, Right", "Go to the next pile"),
    ("Up, Down", "Take more or fewer cards of a run, then go to the row above or below"),
    ("Space", "Pick cards up, or put them down here"),
    ("Enter", "Play the cards where they go best"),
    ("Esc", "Put the cards back, or close a review"),
    ("1 to 9, 0", "Pick up from, or put down on, that column. Twice plays its best move"),
    ("W", "Pick up the waste card. Twice plays it"),
    ("C", "Put the card in a free cell, or pick up the next cell's card"),
    ("F", "Send the card to its foundation"),
    ("D", "Draw from the stock, or turn the waste over"),
    ("R, T", "Read out this pile, or the whole table"),
    ("U, Y", "Undo and redo; also Ctrl+Z and Ctrl+Y"),
    ("H", "Hint; Enter then plays it"),
    ("E", "Finish, when it is offered"),
    ("N", "New deal"),
    ("?", "This sheet"),
)
_ACTION_KEYS = {"u": "undo", "y": "redo", "h": "hint", "e": "finish", "n": "new-deal"}


class Keyboard:
    def __init__(self, table: GameTable, hand: Hand, actions: Actions) -> None:
        self._table = table
        self._hand = hand
        self._actions = actions
        self._board = table.board
        self._pile = ""
        self._size = 1
        self._is_in_use = False
        listen(js.document, "keydown", self._on_key)
        listen(self._board.element, "click", self._on_click)
        listen(self._board.element, "focusin", self._on_focus)
        listen(js.document, "pointerdown", lambda _: self._set_in_use(False))
        table.on_open.append(self._on_open)
        table.on_change.append(self._on_change)
        actions.after.append(self.rescue_focus)

    def focus(self) -> None:
        if self._table.is_open:
            how = js_value({"preventScroll": True, "focusVisible": self._is_in_use})
            self._board.piles[self._pile].button.focus(how)

    def _on_open(self) -> None:
        for pile in self._board.piles.values():
            pile.button.tabIndex = -1
        game = self._table.game
        if self._pile not in game.piles:
            self._pile = STOCK if game.has_stock else game.columns[0]
        self._board.piles[self._pile].button.tabIndex = 0

    def _on_change(self) -> None:
        if self._size > 1:
            self._size = 1
            if self._pile in self._board.piles:
                self._board.frame(self._pile, 1)

    def rescue_focus(self) -> None:
        """A control that was just used may have gone, or been disabled."""
        active = js.document.activeElement
        if (
            not active
            or active.tagName == "BODY"
            or active.matches(":disabled, [hidden], [hidden] *")
        ):
            self.focus()

    def _set_in_use(self, in_use: bool) -> None:
        """The focus ring and the columns' numbers show only to someone who is using keys."""
        if in_use != self._is_in_use:
            self._is_in_use = in_use
            self._board.element.toggleAttribute("data-keys", in_use)

    def _on_focus(self, event: Event) -> None:
        if event.target.tagName == "BUTTON":
            self._point_at(event.target.parentElement.getAttribute("data-pile"))
            self._board.frame(self._pile, self._size)

    def _on_click(self, event: Event) -> None:
        """Space, or a screen reader's activation. Pointers cannot reach the piles' buttons."""
        if event.target.tagName != "BUTTON" or not self._table.takes_input:
            return
        self._point_at(pile := event.target.parentElement.getAttribute("data-pile"))
        held = self._hand.held
        if held and held[0] == pile and held[1] > 1:
            # A touch screen reader has no arrow keys, so pressing again takes fewer cards.
            self._hand.pick_up(pile, held[1] - 1)
        else:
            self._use(pile, self._size if self._size > 1 else self._whole_run(pile))

    def _on_key(self, event: Event) -> None:
        if by_id("dialog").open or event.altKey or not self._table.is_open:
            return
        key = str(event.key).lower()
        if not (event.ctrlKey or event.metaKey):
            self._set_in_use(True)
        if event.ctrlKey or event.metaKey:
            action = {"z": "redo" if event.shiftKey else "undo", "y": "redo"}.get(key)
            if action:
                event.preventDefault()
                self._actions.run(action)
            return
        if key == "escape" and self._table.replay and not self._hand.held:
            self._actions.run("leave-replay")
            return
        on_table = event.target.matches("body, .spot")
        if (on_table and self._table_key(key, event)) or self._quick_key(key, event):
            event.preventDefault()

    def _table_key(self, key: str, event: Event) -> bool:
        if key == "escape" and self._hand.held:
            self._hand.put_down(self._hand.held[0])
        elif key.startswith("arrow"):
            if event.target.tagName == "BODY":
                self.focus()
            else:
                self._arrow(key.removeprefix("arrow"))
        elif key == "enter" and self._table.takes_input:
            self._enter()
        else:
            return False
        return True

    def _quick_key(self, key: str, event: Event) -> bool:
        table, game = self._table, self._table.game
        if key != "?" and not table.player.settings.is_on("quick_keys"):
            return False
        piles = dict(zip("1234567890", game.columns, strict=False)) | {"w": WASTE, "d": STOCK}
        if key == "?":
            self._actions.run("help")
        elif key in _ACTION_KEYS:
            if not (event.repeat and key == "n"):
                self._actions.run(_ACTION_KEYS[key])
            if key == "h" and not table.replay:
                self.focus()  # or Enter would press the last button used, and not play the hint
        elif key in ("r", "t"):
            read = [self._pile] if key == "r" else self._board.geometry.spots
            table.notice.announce(" ".join(read_pile(game, table.position, pile) for pile in read))
        elif not table.takes_input:
            return False
        elif piles.get(key) in game.piles:
            self._pile_key(piles[key])
        elif key == "f":
            source = self._hand.held[0] if self._hand.held else self._pile
            self._hand.release()
            if self._hand.can_lift(source, 1):
                table.play(Move(source, HOME))
        elif key == "c" and game.cells:
            self._cell_key()
        else:
            return False
        return True

    def _enter(self) -> None:
        hand, hinted = self._hand, self._table.hinted
        if hand.held and hand.held[0] != self._pile:
            self._use(self._pile, 1)
        elif hand.held:
            self._play_best(*hand.held)
        elif hinted:
            self._table.play(hinted)
        elif self._size > 1:
            hand.play_best(self._pile, self._size)
        else:
            self._play_best(self._pile, self._whole_run(self._pile))

    def _play_best(self, pile: str, most: int) -> None:
        size = taps.best_size(self._table.game, self._table.position, pile, most)
        self._hand.play_best(pile, size)

    def _pile_key(self, pile: str) -> None:
        self._go_to(pile)
        held = self._hand.held
        if held and held[0] == pile:
            self._play_best(*held)
        else:
            self._use(pile, self._whole_run(pile))

    def _cell_key(self) -> None:
        cells, position, held = self._table.game.cells, self._table.position, self._hand.held
        if held and held[0] not in cells:
            free = [cell for cell in cells if not position.cards_at(cell)] or cells
            self._go_to(free[0])
            self._hand.put_down(free[0], any_size=True)
            return
        after = cells.index(held[0]) + 1 if held else 0
        filled = [
            cell for cell in cells[after:] + cells[:after] if position.cards_at(cell)
        ] or cells
        self._go_to(filled[0])
        self._hand.pick_up(filled[0], 1)

    def _use(self, pile: str, size: int) -> None:
        if self._hand.held and pile != STOCK:
            self._hand.put_down(pile, any_size=True)
        else:
            self._hand.pick_up(pile, size)

    def _whole_run(self, pile: str) -> int:
        return max(1, self._table.game.run_length(self._table.position, pile))

    def _arrow(self, way: str) -> None:
        spots, here, held = self._board.geometry.spots, self._pile, self._hand.held
        if way in ("left", "right"):
            order = list(spots)
            self._go_to(order[(order.index(here) + (1 if way == "right" else -1)) % len(order)])
            return
        sign = -1 if way == "up" else 1
        holds_these = held is not None and held[0] == here
        size = (held[1] if held and holds_these else self._size) - sign
        if 1 <= size <= self._whole_run(here) and (holds_these or not held):
            self._size = size
            self._board.frame(here, size)
            if holds_these:
                self._hand.pick_up(here, size)
            else:
                self._table.notice.announce(capitalised(name_run(self._table.position, here, size)))
            return
        x, y = spots[here][:2]
        rows = [pile for pile, spot in spots.items() if (spot.y - y) * sign > 0]
        if rows:
            self._go_to(
                min(rows, key=lambda pile: (abs(spots[pile].y - y), abs(spots[pile].x - x)))
            )

    def _go_to(self, pile: str) -> None:
        self._point_at(pile)
        self.focus()

    def _point_at(self, pile: str) -> None:
        if pile != self._pile:
            self._on_change()
            self._board.piles[self._pile].button.tabIndex = -1
            self._board.piles[pile].button.tabIndex = 0
            self._pile = pile
