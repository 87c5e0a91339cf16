"""The header's way to today's challenges, with a dot while none has been won."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.dealer.today import Today
from patience.ui.platform.browser import milliseconds_to_midnight
from patience.ui.platform.dom import Timer, by_id, set_attribute
from patience.words import say

_SETTLED_MS = 300


class Reminder:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._timer = Timer(self.show)

    def show_soon(self) -> None:
        """It reads every game's record, which no move or start should wait for."""
        self._timer.start(_SETTLED_MS)

    def show(self) -> None:
        if scene := self._dealer.scene:
            is_waiting, button = Today(self._dealer.player).is_waiting(scene.origin), by_id("today")
            name = say("Today's challenge is waiting") if is_waiting else say("Today's challenges")
            set_attribute(button, "data-waiting", is_waiting)
            set_attribute(button, "aria-label", name)
            self._timer.start(milliseconds_to_midnight())
