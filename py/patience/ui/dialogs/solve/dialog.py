"""The dialog: passes each press to the dealer's editor, and keeps its regions up to date."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.dealer import Dealer
from patience.dealer.choices import offered
from patience.dealer.editing.parts import parts_of
from patience.dealer.editing.sketch import Slot
from patience.engines.seen import has_unknown
from patience.games import get_game
from patience.play.origin import pasted
from patience.rules.cards import RANK_LETTERS, SUIT_LETTERS, UNKNOWN
from patience.rules.layout.text import format_layout
from patience.rules.shuffle import LAST_DEAL
from patience.table.messages import NO_SOLVER, Message
from patience.ui.dialogs.controls import button, field, game_select
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.solve.keypad import Keypad
from patience.ui.dialogs.solve.legend import legend
from patience.ui.dialogs.solve.picture import Picture
from patience.ui.input.actions import Actions
from patience.ui.platform.address import read_parameters
from patience.ui.platform.dom import Element, Event, by_id, h, js_value, listen, set_attribute
from patience.words import joined, say, say_as


class SolveDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._actions = actions
        editor, consulting = self._editor, self._consulting = dealer.editor, dealer.consulting
        self._picture: Picture
        self._keypad: Keypad
        self._drawn: object = None
        actions.add("solve", self._open)
        actions.add("solve-address", self._open_address)
        actions.add_with_value("open-layout", self._open_layout)
        changes: dict[str, Callable[[str], None]] = {
            "editor-game": self._choose_game,
            "editor-text": self._type,
            "editor-part": lambda at: editor.choose_part(parts_of(editor.page.game)[int(at)]),
            "editor-slot": lambda at: editor.choose_slot(Slot(at.split()[0], int(at.split()[1]))),
            "editor-rank": lambda rank: editor.choose_rank(int(rank)),
            "editor-suit": lambda suit: editor.choose_suit(int(suit)),
            "editor-unseen": lambda _: editor.name(UNKNOWN),
            "editor-remove": lambda _: editor.remove(),
            "editor-count": lambda step: editor.change_unseen(int(step)),
            "editor-pass": lambda step: editor.change_pass(int(step)),
            "editor-done": lambda _: editor.choose_slot(None),
            "editor-back": lambda _: editor.back(),
            "editor-clear": self._clear,
            "advice-played": lambda _: consulting.play_next(),
            "accept-advice": lambda _: consulting.accept(),
        }
        for name, change in changes.items():
            actions.add_with_value(name, self._followed(change))
        listen(by_id("dialog"), "keydown", self._on_key)

    def follow(self) -> None:
        if self._is_shown and self._picture.game is not self._editor.page.game:
            self._show("layout-game")
        elif self._is_shown and self._picture.element.isConnected:
            self._draw()
        elif not self._is_shown:
            self._consulting.stop()

    @property
    def _is_shown(self) -> bool:
        return self._sheet.kind == "solve" and self._sheet.is_open

    def _followed(self, change: Callable[[str], None]) -> Callable[[str], None]:
        def run(value: str) -> None:
            by_id("dialog-note").textContent = ""
            try:
                change(value)
            finally:
                self._dealer.follow_editor()

        return run

    def _open(self) -> None:
        self._editor.open(self._dealer.attempt.game)
        self._show()

    def _open_address(self) -> None:
        """Undo brings back the draft that the address's layout replaces."""
        parameters = read_parameters()
        game = get_game(parameters["game"])
        self._dealer.open_game()
        self._editor.open(game)
        self._editor.replace(game, parameters["layout"])
        self._show()

    def _show(self, focus: str = "") -> None:
        game = self._editor.page.game
        self._picture, self._keypad, self._drawn = Picture(game), Keypad(game), None
        area = h(
            "textarea",
            id="layout-text",
            rows=10,
            spellcheck="false",
            autocapitalize="characters",
            placeholder=format_layout(game, game.deal(LAST_DEAL)),
            aria_describedby="layout-problem",
            data_change="editor-text",
        )
        undo = button(say_as("button", "Undo"), "editor-back", id="editor-back", data_repeats=True)
        clear = button(say_as("button", "Clear"), "editor-clear")
        solve = button(
            say("Solve it"), "open-layout", "solve", picture="coach", kind="button.primary"
        )
        self._sheet.show(
            "solve",
            say("Solve my game"),
            h(
                "div.editor",
                h(
                    "div.editor-head",
                    game_select(offered(self._dealer.player), game, "layout-game", "editor-game"),
                    undo,
                    clear,
                ),
                self._picture.element,
                h(
                    "div.editor-panel",
                    h("p", id="editor-status", role="status", tabindex=-1),
                    h("div.buttons", id="editor-choices"),
                    self._keypad.element,
                ),
            ),
            h(
                "div.editor-text",
                field(say("Layout text"), area),
                legend(game),
                h(
                    "p.note",
                    say(
                        "If these cards are from one of your games here, solving them counts as "
                        "help in that game."
                    ),
                ),
            ),
            h(
                "div.buttons",
                h("p", id="layout-problem"),
                solve,
                button(say("Play it"), "open-layout", picture="hand"),
                id="editor-foot",
            ),
            focus=focus,
            again=self._show,
        )
        self._draw()

    def _draw(self) -> None:
        editor, counsel = self._editor, self._counsel()
        page = editor.page
        state = page, editor.rank, editor.can_go_back, counsel
        if state == self._drawn:
            return
        self._drawn, focused = state, js.document.activeElement
        area, problem = by_id("layout-text"), editor.problem()
        if area.value != page.text:
            area.value = page.text
        set_attribute(area, "aria-invalid", "true" if problem else None)
        by_id("layout-problem").textContent = str(problem or "")
        set_attribute(by_id("editor-back"), "aria-disabled", None if editor.can_go_back else "true")
        self._picture.show(page, counsel and counsel.pointed)
        self._keypad.show(editor)
        status = by_id("editor-status")
        text = joined(page.news, counsel.text if counsel else editor.prompt(), between="\n")
        status.textContent = str(text)
        status.className = counsel.tone if counsel else ""
        self._show_choices(counsel)
        is_advising = self._consulting.is_on and has_unknown(page.sketch) and not problem
        by_id("editor-foot").hidden = is_advising
        if focused.id != "layout-text":
            if focused.matches(".part") and page.cursor:
                self._keypad.element.firstElementChild.scrollIntoView(
                    js_value({"block": "nearest"})
                )
            self._keep_focus(focused)

    def _counsel(self) -> Message | None:
        if self._dealer.solver_is_down and self._consulting.question():
            return NO_SOLVER
        return self._consulting.counsel()

    def _show_choices(self, counsel: Message | None) -> None:
        """A button that stays is left alone, and so keeps the focus."""
        box, choices = by_id("editor-choices"), counsel.choices if counsel else ()
        names = " ".join(choice.action for choice in choices)
        if names != box.getAttribute("data-choices"):
            box.setAttribute("data-choices", names)
            box.replaceChildren(*(button(*choice, kind="button.primary") for choice in choices))

    def _keep_focus(self, focused: Element) -> None:
        """If its control has gone, it goes to the one that is wanted next, or waits beside it."""
        status, choice = by_id("editor-status"), by_id("editor-choices").firstElementChild
        if focused.offsetParent and not (focused.id == status.id and choice):
            return
        again = focused.id and focused.id != status.id and by_id(focused.id)
        (again if again and again.offsetParent else choice or status).focus()

    def _choose_game(self, game_id: str) -> None:
        self._consulting.stop()
        self._editor.change_game(get_game(game_id))

    def _type(self, text: str) -> None:
        self._consulting.stop()
        self._editor.type(text)

    def _clear(self, _: str) -> None:
        self._consulting.stop()
        self._editor.replace(self._editor.page.game, "")

    def _open_layout(self, then: str) -> None:
        position, (game, text, *_) = self._editor.position(), self._editor.page
        if then and has_unknown(position):
            self._consulting.begin()
            self._dealer.follow_editor()
            by_id("editor-status").scrollIntoView(js_value({"block": "center"}))
            return
        origin = pasted(game, text)
        self._sheet.close()
        self._dealer.open_layout(origin)
        if then:
            self._actions.run("watch")

    def _on_key(self, event: Event) -> None:
        """A card can be typed as it is written: 7 then H, and T or 0 for a ten."""
        is_plain = not (event.ctrlKey or event.metaKey or event.altKey)
        if not (self._is_shown and is_plain) or event.target.matches("textarea, select"):
            return
        key = str(event.key).upper()
        if press := _KEYS.get(key):
            event.preventDefault()
            self._actions.run(*press)


_KEYS = {
    **{letter: ("editor-rank", str(rank)) for rank, letter in enumerate(RANK_LETTERS, 1)},
    **{letter: ("editor-suit", str(suit)) for suit, letter in enumerate(SUIT_LETTERS)},
    "0": ("editor-rank", "10"),
    "?": ("editor-unseen", ""),
    "BACKSPACE": ("editor-back", ""),
    "DELETE": ("editor-remove", ""),
}
