"""Watches every press on the page for double taps, and shows where one was not acted on."""

from __future__ import annotations

import js

from patience.ui.input.gestures import DoubleTaps
from patience.ui.platform.dom import Event, by_id, h, listen
from patience.ui.table.geometry import Point


class Echo(DoubleTaps):
    def __init__(self) -> None:
        super().__init__()
        self._is_mouse = False
        listen(js.window, "pointerdown", self._on_down, capture=True)
        listen(js.window, "mousedown", self._count_clicks, capture=True)
        listen(js.window, "pointerup", lambda event: self.release(window_point(event)))

    def _on_down(self, event: Event) -> None:
        self._is_mouse = event.pointerType == "mouse"
        self.press(window_point(event), event.timeStamp, may_be_echo=not self._is_mouse)

    def _count_clicks(self, event: Event) -> None:
        """The system knows whether a mouse was double-clicked, but says so only in this event."""
        if self._is_mouse:
            self.press(window_point(event), event.timeStamp, may_be_echo=event.detail > 1)


def window_point(event: Event) -> Point:
    return event.clientX, event.clientY


def show_ripple(point: Point) -> None:
    """A ring that fades, at a point of the window: the press was felt, and did nothing."""
    if old := by_id("ripple"):
        old.remove()
    ring = h("div", id="ripple", style=f"left:{point[0]:.0f}px;top:{point[1]:.0f}px")
    (js.document.querySelector("dialog[open]") or js.document.body).append(ring)
