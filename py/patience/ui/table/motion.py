"""Card animations. They only ever decorate: a card is already where it belongs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import cos, hypot, pi, sin
from typing import Any

import js

from patience.ui.platform.dom import Element, js_value
from patience.ui.table.geometry import Geometry, Point

_EASE_OUT = "cubic-bezier(.2,.7,.25,1)"
CELEBRATION_MS, FLIGHT_MS = 2600, 380


@lru_cache(maxsize=16)
def _slide(x: int, y: int, turns: bool, wait: float) -> tuple[Any, Any]:
    """Frames and timing, which the cards of a run share."""
    begin = f"translate({x}px,{y}px)"
    frames = [f"{begin} scaleX(.05)", "translate(0,0) scaleX(1)"] if turns else [begin, "none"]
    duration = 170 + min(hypot(x, y), 700) / 5
    timing = {"duration": duration, "delay": wait, "fill": "backwards", "easing": _EASE_OUT}
    return js_value({"transform": frames}), js_value(timing)


class Motion:
    def __init__(self, table: Element) -> None:
        self._table = table
        self._system = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._subtree = js_value({"subtree": True})
        self.is_turned_off = False

    @property
    def is_wanted(self) -> bool:
        return not (self.is_turned_off or self._system.matches)

    def slide(self, card: Element, start: Point, *, turns: bool, wait: float, z_before: int) -> Any:
        """From `start`, relative to where the card now is, after `wait` milliseconds."""
        if wait and z_before:
            # While it waits its turn, it stays at its old depth in the pile that it is leaving.
            card.animate(js_value({"zIndex": [z_before, z_before]}), wait)
        return card.animate(*_slide(round(start[0]), round(start[1]), turns, wait))

    def fly_away(self, card: Element, geometry: Geometry) -> Any:
        away = f"translateY({-1.6 * geometry.card_height:.0f}px) rotate(14deg) scale(.7)"
        frames = {"transform": ["none", "scale(1.12)", away], "opacity": [1, 1, 0]}
        timing = {"duration": FLIGHT_MS, "easing": "ease-in"}
        return card.animate(js_value(frames), js_value(timing))

    def shake(self, cards: Sequence[Element]) -> None:
        if self.is_wanted:
            frames = js_value({"transform": [f"translateX({x}%)" for x in (0, -7, 6, -4, 2, 0)]})
            for card in cards:
                card.animate(frames, 280)

    def fade_in(self) -> None:
        if self.is_wanted:
            self._table.animate(js_value({"opacity": [0, 1]}), 200)

    def celebrate(self, cards: Sequence[tuple[Element, Point]], geometry: Geometry) -> None:
        """The cards stream off their foundations, wheel round as a rosette, and return."""
        width, height = geometry.card_width, geometry.card_height
        centre = geometry.width / 2, geometry.height / 2
        reach_x = geometry.width / 2 - height * 0.55
        reach_y = min(centre[1] - height * 0.55, reach_x)
        reach_x = min(reach_x, reach_y * 1.9)
        steps = 18
        for index, (card, (x, y)) in enumerate(cards):
            frames: list[dict[str, object]] = [{"transform": "translate(0,0) rotate(0rad)"}]
            for step in range(steps + 1):
                angle = 2 * pi * (step / steps * 0.35 - index / len(cards) + 0.5)
                swell = 0.9 + 0.1 * cos(5 * angle - step / 3)
                to_x = centre[0] + reach_x * swell * sin(angle) - x - width / 2
                to_y = centre[1] - reach_y * swell * cos(angle) - y - height / 2
                transform = f"translate({to_x:.0f}px,{to_y:.0f}px) rotate({angle:.2f}rad)"
                frames.append(
                    {"transform": transform, "opacity": 1, "offset": 0.2 + 0.6 * step / steps}
                )
            frames[0]["easing"], frames[-1]["easing"] = _EASE_OUT, "ease-in-out"
            frames.append({"transform": f"translate(0,0) rotate({2 * pi}rad)"})
            wait = 400 * index / len(cards)
            timing = {"duration": CELEBRATION_MS - 2 * wait, "delay": wait}
            card.animate(js_value(frames), js_value(timing))

    def stop(self) -> None:
        for animation in self._table.getAnimations(self._subtree):
            animation.cancel()
