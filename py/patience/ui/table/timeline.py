"""The timeline and the controls of a review or a solution."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.dealer.scene import Scene
from patience.ui.platform.dom import Properties, Timer, by_id
from patience.ui.table.chart import Chart
from patience.words import say_as

_STEP_MS = 650
_MOST_TICKS = 80


class TimelineView:
    def __init__(self, tick: Callable[[], None]) -> None:
        self._tick = tick
        self._element = by_id("timeline")
        self._chart = Chart()
        self._properties = Properties()
        self._timer = Timer(self._step)
        self._is_shown = False
        self._stepping_from: int | None = None

    def show(self, scene: Scene | None) -> None:
        put, timeline = self._properties.put, scene and scene.timeline
        put("toolbar", "hidden", bool(timeline))
        put("playback", "hidden", not timeline)
        put("timeline", "hidden", not timeline)
        if bool(timeline) != self._is_shown:
            self._is_shown = js.document.body.toggleAttribute("data-replay", bool(timeline))
            if timeline:
                by_id("play-pause").focus()
        self._chart.show(timeline)
        self._keep_time(scene.moves if scene and timeline and timeline.is_playing else None)
        if not (scene and timeline):
            return
        button, element, length = by_id("play-pause"), self._element, max(timeline.length, 1)
        label = say_as("playback", "Pause") if timeline.is_playing else say_as("playback", "Play")
        button.firstElementChild.setAttribute(
            "data-icon", "pause" if timeline.is_playing else "play"
        )
        button.lastElementChild.textContent = str(label)
        put("play-on", "ariaDisabled", "false" if scene.takes_input else "true")
        element.max, element.value = timeline.length, scene.moves
        element.setAttribute("aria-valuetext", str(timeline.label))
        element.style.cssText = (
            f"--winnable:{max(timeline.last_winnable, 0) / length:.3%};"
            f"--lost:{max(timeline.first_lost - 1, 0) / length:.3%};"
            f"--moves:{length if length <= _MOST_TICKS else 1}"
        )

    def _keep_time(self, stepping_from: int | None) -> None:
        if stepping_from is None:
            self._timer.cancel()
        elif stepping_from != self._stepping_from:
            self._timer.start(_STEP_MS)
        self._stepping_from = stepping_from

    def _step(self) -> None:
        if js.document.hidden:
            self._stepping_from = None  # it goes on when the tab is next drawn
        else:
            self._tick()
