"""The one modal dialog."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Literal

import js

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.table.messages import Message
from patience.ui.input.actions import Actions
from patience.ui.platform.browser import milliseconds_to_midnight
from patience.ui.platform.dom import Element, Event, Timer, by_id, h, icon, in_background, listen
from patience.words import Words, say_as

_FOCUSABLE = (
    "a, button:enabled, select, textarea, summary, [tabindex='0'],"
    "input:not([type=radio], [hidden]), input[type=radio]:checked"
)
_FOLDED_AWAY = "details:not([open]) > :not(summary)"


class Sheet:
    def __init__(self, dealer: Dealer, actions: Actions) -> None:
        self._dealer = dealer
        self._actions = actions
        self._dialog = by_id("dialog")
        self._on_new_day: Callable[[], object] | None = None
        self._again: Callable[[], object] | None = None
        self._day = dealer.player.time.today()
        self._midnight = Timer(self.follow_date)
        self._note: tuple[Words, Literal["", "good"]] | None = None  # news that a redraw keeps
        self._tasks = 0  # begun by `work`, and not yet done
        self.kind = ""
        self.after_closing: Callable[[], object]
        actions.add("close", self.close)
        actions.add_with_value("close-then", self._close_then)
        listen(self._dialog, "close", self._on_closed)
        listen(self._dialog, "keydown", self._hold_focus)
        listen(self._dialog, "mousedown", self._on_press)

    @property
    def is_open(self) -> bool:
        return bool(self._dialog.open)

    def show(
        self,
        kind: str,
        title: Words,
        *content: Element | None,
        beside: Element | None = None,
        foot: Element | None = None,
        focus: str = "",
        again: Callable[[], object] | None = None,
        on_new_day: Callable[[], object] | None = None,
    ) -> None:
        """Opens the dialog, or replaces what it holds.

        `beside` stands by the title and `foot` under the content, and neither scrolls. `focus` is
        the id of where to start. `again` draws it as it now is, unless the action that is named
        after its kind does that.
        """
        dialog = self._dialog
        body = dialog.querySelector(".sheet-body") if self.is_open and kind == self.kind else None
        scrolled = body.scrollTop if body else 0
        heading = h("h2", title, id="dialog-title", tabindex=-1)
        close = h(
            "button.close",
            icon("close"),
            type="button",
            aria_label=say_as("button", "Close"),
            data_action="close",
        )
        body = h("div.sheet-body", *content, tabindex=0, role="group", aria_label=title)
        dialog.className, self.kind = f"{kind}-sheet", kind
        self._note, self._again = None, again
        dialog.replaceChildren(
            h("div.sheet-head", heading, beside, close),
            body,
            *([h("div.sheet-foot", foot)] if foot else []),
            h("p", id="dialog-note", role="status"),
        )
        if not self.is_open:
            dialog.showModal()
            self._dealer.set_absent("dialog", True)
        if scrolled:
            body.scrollTop = scrolled
        ((focus and by_id(focus)) or heading).focus()
        self._on_new_day, self._day = on_new_day, self._dealer.player.time.today()
        self.follow_date()

    def close(self) -> None:
        if self.is_open:
            self._dialog.close()
            self._dealer.set_absent("dialog", False)

    def redraw(self) -> None:
        """In another language, with all that the player has typed, chosen and unfolded."""
        if not self.is_open:
            return
        find = self._dialog.querySelectorAll
        focused, note = js.document.activeElement.id, self._note
        typed = {box.id: box.value for box in find("input[type=text][id]")}
        unfolded = [fold.open for fold in find("details")]
        scrolled = find(".sheet-body").item(0).scrollTop
        if self._again:
            self._again()
        else:
            self._actions.run(self.kind)
        for fold, is_open in zip(find("details"), unfolded, strict=False):
            fold.open = is_open
        for body in find(".sheet-body"):
            body.scrollTop = scrolled
        for name, text in typed.items():
            if box := by_id(name):
                box.value = text
        if control := focused and by_id(focused):
            control.focus()
        if note:
            self.tell(*note)

    def follow_date(self) -> None:
        """A dialog that shows today is drawn again when the day changes."""
        if not (self.is_open and self._on_new_day):
            self._midnight.cancel()
        elif self._day != self._dealer.player.time.today():
            self._on_new_day()
        else:
            self._midnight.start(milliseconds_to_midnight())

    def tell(self, text: Words, tone: Literal["", "good", "bad"] = "good") -> None:
        """In the dialog if one is open, or else in the message strip."""
        if self.is_open:
            note = by_id("dialog-note")
            self._note = (text, tone) if tone != "bad" else None
            note.className, note.textContent = tone, str(text)
        else:
            self._dealer.tell(Message(text, tone=tone))

    def report(self, problem: Words) -> None:
        self.tell(problem, "bad")

    def work(self, task: Awaitable[None]) -> None:
        """Runs what has to wait for storage, and reports any problem with it."""

        async def run() -> None:
            try:
                await task
            except PatienceError as error:
                self.report(error.words)
            finally:
                self._count_work(-1)

        self._count_work(1)
        in_background(run())

    def _count_work(self, change: int) -> None:
        self._tasks += change
        self._dialog.ariaBusy = "true" if self._tasks else "false"

    def _close_then(self, action: str) -> None:
        self.close()
        self._actions.run(action)

    def _on_closed(self, _: Event) -> None:
        if not self.is_open:
            self._dialog.replaceChildren()
            self.kind = ""
            self._dealer.set_absent("dialog", False)
            self.after_closing()

    def _on_press(self, event: Event) -> None:
        """The backdrop closes it, but not under the second half of the press that opened it."""
        if event.target.id == "dialog" and not (self._actions.is_echo or event.detail > 1):
            self.close()

    def _hold_focus(self, event: Event) -> None:
        """Browsers let Tab leave a modal dialog for their own controls."""
        if event.key != "Tab":
            return
        controls = self._dialog.querySelectorAll(_FOCUSABLE)
        stops = [stop for stop in controls if stop.offsetParent and not stop.closest(_FOLDED_AWAY)]
        first, last = stops[0], stops[-1]
        active = js.document.activeElement
        at_start = active == first or active.id == "dialog-title"
        if at_start if event.shiftKey else active == last:
            event.preventDefault()
            (last if event.shiftKey else first).focus()
