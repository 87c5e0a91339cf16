"""Routes clicks and changes to named actions, with a few listeners for the whole page."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.ui.input.echo import Echo, show_ripple, window_point
from patience.ui.platform.dom import Element, Event, Timer, listen
from patience.words import Words

_HOLD_MS, _REPEAT_MS = 500, 140


class Actions:
    """Controls name their action in `data-action`, `data-change` or, for Enter, `data-enter`.

    A name that the page has not added is one of the dealer's buttons. A control that is meant to
    be pressed again and again has `data-repeats`, and one that repeats while it is held
    down has `data-repeats="held"`.
    """

    def __init__(self, dealer: Dealer, echo: Echo) -> None:
        self._dealer = dealer
        self._echo = echo
        self._handlers: dict[str, Callable[[str], object]] = {}
        self._held: Element = None
        self._has_repeated = False
        self._hold_timer = Timer(self._repeat)
        self.report_problem: Callable[[Words], object]
        self.after: Callable[[], object]
        self.postpone: Callable[[Callable[[], None]], None] | None = None  # until all are added
        self.add_with_value("seek", lambda index: dealer.seek(int(index)))
        listen(js.document, "click", self._on_click, capture=True)
        listen(js.document, "input", self._on_input)
        listen(js.document, "keydown", self._on_key)
        controls = js.document.getElementById("controls")
        listen(controls, "pointerdown", self._hold)
        for kind in ("pointerup", "pointercancel", "pointerout"):
            listen(controls, kind, self._let_go)
        listen(controls, "contextmenu", lambda event: self._held and event.preventDefault())

    @property
    def is_echo(self) -> bool:
        return self._echo.is_echo

    def add(self, name: str, handler: Callable[[], object]) -> None:
        self._handlers[name] = lambda _: handler()

    def add_with_value(self, name: str, handler: Callable[[str], object]) -> None:
        self._handlers[name] = handler

    def has(self, name: str) -> bool:
        return name in self._handlers

    def run(self, name: str, value: str = "") -> None:
        try:
            if name in self._handlers:
                self._handlers[name](value)
            elif self.postpone and name not in self._dealer.buttons:
                self.postpone(lambda: self.run(name, value))
            else:
                self._dealer.press(name)
        except PatienceError as error:
            self.report_problem(error.words)
        self.after()

    def _on_click(self, event: Event) -> None:
        control = event.target.closest("a, button, label, summary")
        if not control:
            return
        named = event.target.closest("[data-action]") or control  # a part may have its own action
        action, value = (named.getAttribute(f"data-{name}") or "" for name in ("action", "value"))
        repeatable = (action, value) if control.hasAttribute("data-repeats") else None
        is_field = event.target.matches("textarea, select, input[type=text]")
        if event.detail and not is_field and self._echo.forbids(repeatable):
            event.preventDefault()
            event.stopPropagation()
            show_ripple(window_point(event))
        elif action and not (self._has_repeated and event.detail and named == self._held):
            if control.matches("a[href='#']"):
                event.preventDefault()
            self.run(action, value)

    def _hold(self, event: Event) -> None:
        self._held, self._has_repeated = event.target.closest("[data-repeats=held]"), False
        if self._held and not event.button:
            self._hold_timer.start(_HOLD_MS)

    def _let_go(self, event: Event) -> None:
        is_still_on = (
            event.type == "pointerout" and self._held and self._held.contains(event.relatedTarget)
        )
        if not is_still_on:
            self._hold_timer.cancel()

    def _repeat(self) -> None:
        if self._held.offsetParent and self._held.ariaDisabled != "true":
            self._has_repeated = True
            self.run(self._held.getAttribute("data-action"))
            self._hold_timer.start(_REPEAT_MS)

    def _on_input(self, event: Event) -> None:
        control = event.target
        if name := control.getAttribute("data-change"):
            is_switch = control.type == "checkbox"
            self.run(name, ("on" if control.checked else "off") if is_switch else control.value)

    def _on_key(self, event: Event) -> None:
        """In place of a form, which a sandboxed frame may not be allowed to submit."""
        if event.key != "Enter":
            return
        if name := event.target.getAttribute("data-enter"):
            event.preventDefault()
            self.run(name)
        elif event.repeat and not event.target.matches("textarea, [data-repeats]"):
            event.preventDefault()
