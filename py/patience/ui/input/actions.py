"""Routes clicks and changes to named actions, with a few listeners for the whole page."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.ui.input.echo import Echo
from patience.ui.platform.dom import Event, listen
from patience.words import Words


class Actions:
    """Controls name their action in `data-action`, `data-change` or, for Enter, `data-enter`.

    A name that the page has not added is one of the dealer's buttons. A control that is meant to
    be pressed again and again has `data-repeats`.
    """

    def __init__(self, dealer: Dealer, echo: Echo) -> None:
        self._dealer = dealer
        self._echo = echo
        self._handlers: dict[str, Callable[[str], object]] = {}
        self.report_problem: Callable[[Words], object]
        self.after: Callable[[], object]
        self.add_with_value("seek", lambda index: dealer.seek(int(index)))
        self.add("carry-on", dealer.open_game)
        listen(js.document, "click", self._on_click, capture=True)
        listen(js.document, "input", self._on_input)
        listen(js.document, "keydown", self._on_key)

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
            else:
                self._dealer.press(name)
        except PatienceError as error:
            self.report_problem(error.words)
        self.after()

    def _on_click(self, event: Event) -> None:
        control = event.target.closest("a, button, label, summary")
        if not control:
            return
        action, value = (control.getAttribute(f"data-{name}") or "" for name in ("action", "value"))
        repeatable = (action, value) if control.hasAttribute("data-repeats") else None
        is_field = event.target.matches("textarea, select, input[type=text]")
        if event.detail and not is_field and self._echo.forbids(repeatable):
            event.preventDefault()
            event.stopPropagation()
        elif action:
            self.run(action, value)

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
