"""Routes clicks, changes and forms to named actions, with three listeners for the whole page."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.errors import PatienceError
from patience.ui.platform.dom import Event, listen


class Actions:
    """Controls name their action in `data-action`, `data-change` or a form's `data-submit`."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._handlers: dict[str, Callable[[str], object]] = {}
        self.after: list[Callable[[], object]] = []
        listen(js.document, "click", self._on_click)
        listen(js.document, "input", self._on_input)
        listen(js.document, "submit", self._on_submit)

    def add(self, name: str, handler: Callable[[], object]) -> None:
        self._handlers[name] = lambda _: handler()

    def add_with_value(self, name: str, handler: Callable[[str], object]) -> None:
        self._handlers[name] = handler

    def run(self, name: str, value: str = "") -> None:
        try:
            self._handlers[name](value)
        except PatienceError as error:
            self._report(str(error))
        for callback in self.after:
            callback()

    def _on_click(self, event: Event) -> None:
        if control := event.target.closest("[data-action]"):
            self.run(control.getAttribute("data-action"), control.getAttribute("data-value") or "")

    def _on_input(self, event: Event) -> None:
        control = event.target
        if name := control.getAttribute("data-change"):
            is_switch = control.type == "checkbox"
            self.run(name, ("on" if control.checked else "off") if is_switch else control.value)

    def _on_submit(self, event: Event) -> None:
        event.preventDefault()
        self.run(event.target.getAttribute("data-submit"))
