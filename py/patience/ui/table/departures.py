"""Cards that have left the game and have no pile to go to. They are only for show."""

from __future__ import annotations

from patience.rules.cards import Card
from patience.ui.platform.dom import Element, Timer, h
from patience.ui.table.geometry import Geometry, Point
from patience.ui.table.motion import FLIGHT_MS, Motion
from patience.ui.table.sprites import Sprite


class Departures:
    def __init__(self, motion: Motion) -> None:
        self.element = h("div.departures", aria_hidden="true")
        self._motion = motion
        self._sweeper = Timer(self.sweep)

    def see_off(self, sprites: list[Sprite], geometry: Geometry, animate: bool) -> None:
        for sprite in sprites:
            sprite.element.remove()
            if animate and sprite.is_face_up and not sprite.is_buried:
                flight = self._motion.fly_away(
                    self._add(sprite.card, sprite.at, geometry), geometry
                )
                if sprite.animation and sprite.animation.playState == "running":
                    flight.currentTime = sprite.animation.currentTime  # it has already set off
                self._sweeper.start(2 * FLIGHT_MS)

    def bring_back(self, cards: list[Card], geometry: Geometry) -> list[tuple[Element, Point]]:
        """For the celebration."""
        self.sweep()
        at = exit_of(geometry)
        return [(self._add(card, at, geometry), at) for card in cards]

    def sweep(self) -> None:
        self._sweeper.cancel()
        self.element.replaceChildren()

    def _add(self, card: Card, at: Point, geometry: Geometry) -> Element:
        element = h("div.card", data_show=card)
        element.style.translate = f"{at[0]:.1f}px {at[1]:.1f}px"
        self.element.setAttribute("data-face", geometry.face.name)
        self.element.append(element)
        return element


def exit_of(geometry: Geometry) -> Point:
    return (geometry.width - geometry.card_width) / 2, 0
