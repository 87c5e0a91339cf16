"""Play by keyboard and by screen reader: keys that move the cursor, and quick keys."""

from __future__ import annotations

import js

from patience.dealer import Dealer
from patience.dealer.scene import Scene
from patience.narration.moves import name_run
from patience.narration.piles import read_pile
from patience.play import taps
from patience.rules.notation import HOME, STOCK, WASTE, Move
from patience.table.events import Event as Happening
from patience.table.events import Opened, Shifted
from patience.ui.input.actions import Actions
from patience.ui.input.cursor import Cursor
from patience.ui.platform.dom import Event, by_id, listen
from patience.ui.table.view import View
from patience.words import joined

_ACTION_KEYS = {"u": "undo", "y": "redo", "h": "hint", "e": "finish", "n": "new-deal", "p": "pause"}
_HELD_DOWN = ("u", "y", "z", "arrowleft", "arrowright", "arrowup", "arrowdown")  # these may repeat


class Keyboard:
    def __init__(self, dealer: Dealer, view: View, actions: Actions) -> None:
        self._dealer = dealer
        self._view = view
        self._actions = actions
        self._board = view.board
        self._cursor = Cursor(view.board)
        listen(js.document, "keydown", self._on_key)
        listen(self._board.element, "click", self._on_click)
        listen(self._board.element, "focusin", self._on_focus)
        listen(js.document, "pointerdown", lambda _: self._cursor.set_in_use(False))

    def follow(self, events: list[Happening]) -> None:
        scene = self._dealer.scene
        for event in events:
            if scene and isinstance(event, Opened):
                self._cursor.enter_game(scene.game)
                if js.document.activeElement.matches("#picker, #menu"):  # from a dialog
                    self._cursor.rest_on_table()
            if scene and isinstance(event, Opened | Shifted):
                self._cursor.resize(1)
                self._cursor.leave_a_place_that_is_gone()

    def rescue_focus(self) -> None:
        if self._dealer.scene:
            self._cursor.rescue_focus()

    def _on_focus(self, event: Event) -> None:
        if event.target.matches(".spot"):
            self._cursor.point_at(event.target.parentElement.getAttribute("data-pile"))
            self._board.frame(self._cursor.pile, self._cursor.size)

    def _on_click(self, event: Event) -> None:
        """Space, or a screen reader's activation. Pointers cannot reach the piles' buttons."""
        scene, cursor = self._dealer.scene, self._cursor
        if not event.target.matches(".spot") or not (scene and scene.takes_input):
            return
        cursor.point_at(pile := event.target.parentElement.getAttribute("data-pile"))
        if scene.held and scene.held[0] == pile and scene.held[1] > 1:
            # A touch screen reader has no arrow keys, so pressing again takes fewer cards.
            self._dealer.pick_up(pile, scene.held[1] - 1)
        else:
            self._use(scene, pile, cursor.size if cursor.size > 1 else _whole_run(scene, pile))

    def _on_key(self, event: Event) -> None:
        self._dealer.conclude()
        scene = self._dealer.scene
        if by_id("dialog").open or event.altKey or event.defaultPrevented or not scene:
            return
        key = str(event.key).lower()
        if event.target.closest("#about"):
            return
        if self._is_scrolled_away():
            if key != "tab":
                event.target.blur()  # or Space would press a button that is out of sight
            return
        turns_waste = key == "d" and scene.game.draw_size and scene.position.stock
        if event.repeat and key not in _HELD_DOWN and not turns_waste:
            return
        if event.ctrlKey or event.metaKey:
            if action := {"z": "redo" if event.shiftKey else "undo", "y": "redo"}.get(key):
                event.preventDefault()
                self._actions.run(action)
            return
        if scene.is_paused:
            if key in ("p", "escape"):
                self._actions.run("resume")
            return
        self._cursor.set_in_use(True)
        if self._table_key(scene, key, event) or self._quick_key(scene, key):
            event.preventDefault()

    def _is_scrolled_away(self) -> bool:
        """On a game's own page, whose rules lie below the table. Keys then only scroll."""
        box = self._board.element.getBoundingClientRect()
        return bool(box.top < -box.height / 4)

    def _table_key(self, scene: Scene, key: str, event: Event) -> bool:
        target = event.target
        if key == "escape" and scene.held:
            self._dealer.put_down(scene.held[0])
        elif key == "escape" and scene.timeline:
            self._actions.run("leave-replay")
        elif key.startswith("arrow") and target.matches(".spot"):
            self._arrow(scene, key.removeprefix("arrow"))
        elif key.startswith("arrow") and not target.matches("input"):
            self._cursor.go_to(self._cursor.pile)
        elif key == "enter" and scene.takes_input and target.matches("body, .spot"):
            self._enter(scene)
        elif key == "enter" and scene.pointed and not scene.timeline and target.id == "table":
            self._dealer.play(scene.pointed)
        else:
            return False
        return True

    def _quick_key(self, scene: Scene, key: str) -> bool:
        dealer, game, cursor = self._dealer, scene.game, self._cursor
        if key != "?" and not dealer.player.settings.is_on("quick_keys"):
            return False
        piles = dict(zip("1234567890", game.columns, strict=False)) | {"w": WASTE, "s": STOCK}
        piles["v"] = next(filter(scene.position.cards_at, game.reserves), "")
        if key == "?":
            self._actions.run("help")
        elif key in _ACTION_KEYS:
            self._actions.run(_ACTION_KEYS[key])
            if key == "h" and not scene.timeline:
                cursor.go_to(cursor.pile)  # or Enter would press the last button used
        elif key in ("r", "t"):
            read = (
                [cursor.pile] if key == "r" else self._board.geometry.piles_in_view(scene.position)
            )
            self._view.notice.announce(joined(*(read_pile(game, scene.position, p) for p in read)))
        elif not scene.takes_input:
            return False
        elif key == "d" and game.has_stock:
            cursor.go_to(STOCK)
            self._actions.run("draw")
        elif piles.get(key) in game.sources:
            self._pile_key(scene, piles[key])
        elif key == "f":
            dealer.play(Move(scene.held[0] if scene.held else cursor.pile, HOME))
        elif key == "c" and game.cells:
            self._cell_key(scene)
        else:
            return False
        return True

    def _enter(self, scene: Scene) -> None:
        pile, size = self._cursor.pile, self._cursor.size
        if scene.held and scene.held[0] != pile:
            self._use(scene, pile, 1)
        elif scene.held:
            self._play_best(scene, *scene.held)
        elif scene.pointed:
            self._dealer.play(scene.pointed)
        elif size > 1:
            self._dealer.play_best(pile, size)
        else:
            self._play_best(scene, pile, _whole_run(scene, pile))

    def _play_best(self, scene: Scene, pile: str, most: int) -> None:
        self._dealer.play_best(pile, taps.best_size(scene.game, scene.position, pile, most))

    def _pile_key(self, scene: Scene, pile: str) -> None:
        self._cursor.go_to(pile)
        if scene.held and scene.held[0] == pile:
            self._play_best(scene, *scene.held)
        else:
            self._use(scene, pile, _whole_run(scene, pile))

    def _cell_key(self, scene: Scene) -> None:
        cells, position, held = scene.game.cells, scene.position, scene.held
        if held and held[0] not in cells:
            free = [cell for cell in cells if not position.cards_at(cell)] or cells
            self._cursor.go_to(free[0])
            self._dealer.put_down(free[0], any_size=True)
            return
        after = cells.index(held[0]) + 1 if held else 0
        in_turn = cells[after:] + cells[:after]
        filled = [cell for cell in in_turn if position.cards_at(cell)] or cells
        self._cursor.go_to(filled[0])
        self._dealer.pick_up(filled[0], 1)

    def _use(self, scene: Scene, pile: str, size: int) -> None:
        if scene.held and (pile != STOCK or scene.game.stock.is_face_up):
            self._dealer.put_down(pile, any_size=True)
        else:
            self._dealer.pick_up(pile, size)

    def _arrow(self, scene: Scene, way: str) -> None:
        cursor, held = self._cursor, scene.held
        step = -1 if way in ("left", "up") else 1
        if way in ("left", "right"):
            cursor.go_across(step)
            return
        holds_these = held is not None and held[0] == cursor.pile
        size = (held[1] if held and holds_these else cursor.size) - step
        if not (1 <= size <= _whole_run(scene, cursor.pile) and (holds_these or not held)):
            cursor.go_down(step)
            return
        cursor.resize(size)
        if holds_these:
            self._dealer.pick_up(cursor.pile, size)
        else:
            self._view.notice.announce(name_run(scene.position, cursor.pile, size))


def _whole_run(scene: Scene, pile: str) -> int:
    return max(1, scene.game.run_length(scene.position, pile))
