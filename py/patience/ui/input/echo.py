"""Tells the second half of a double tap or a double click from a press of its own."""

from __future__ import annotations

from math import dist

import js

from patience.ui.platform.dom import Event, listen
from patience.ui.table.geometry import Point

_SOON_MS = 300  # systems allow longer, in which a quick player means two moves
_NEAR = 24  # pixels


class Echo:
    """An echo lands on whatever the first press left there, which the player has not yet seen."""

    def __init__(self) -> None:
        self.is_echo = False  # of the press under way
        self.first_target: object = None  # what the press before it acted on
        self._is_soon_and_near = False
        self._is_mouse = False
        self._pressed_at: Point = (0, 0)
        self._last_tap: tuple[Point, float] | None = None
        listen(js.window, "pointerdown", self._on_down, capture=True)
        listen(js.window, "mousedown", self._count_clicks, capture=True)
        listen(js.window, "pointerup", self._on_done)
        listen(js.window, "click", self._on_done)

    def forbids(self, repeatable: object = None) -> bool:
        """Only the very thing that was just pressed may be pressed again, if it is `repeatable`."""
        if self.is_echo and (repeatable is None or repeatable != self.first_target):
            return True
        self.is_echo, self.first_target = False, repeatable
        return False

    def _on_down(self, event: Event) -> None:
        self._pressed_at = event.clientX, event.clientY
        self._is_mouse = event.pointerType == "mouse"
        self._is_soon_and_near = (
            self._last_tap is not None
            and event.timeStamp - self._last_tap[1] < _SOON_MS
            and dist(self._pressed_at, self._last_tap[0]) < _NEAR
        )
        self.is_echo = self._is_soon_and_near and not self._is_mouse

    def _count_clicks(self, event: Event) -> None:
        """The system knows whether a mouse was double-clicked, but says so only in this event."""
        if self._is_mouse:
            self.is_echo = self._is_soon_and_near and event.detail > 1

    def _on_done(self, event: Event) -> None:
        """Timed from when the page has answered, as that is when the player could first see it."""
        if not self.is_echo:
            is_tap = dist(self._pressed_at, (event.clientX, event.clientY)) < _NEAR
            self._last_tap = (self._pressed_at, js.performance.now()) if is_tap else None
