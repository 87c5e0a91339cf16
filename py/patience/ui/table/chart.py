"""A review's chance over the game, and its marked moves. The message says the same in words."""

from __future__ import annotations

from patience.narration.numbers import percentage
from patience.table.messages import Timeline
from patience.ui.platform.dom import by_id, h


class Chart:
    def __init__(self) -> None:
        self._element = by_id("chart")
        self._drawn: object = None

    def show(self, timeline: Timeline | None) -> None:
        drawn = timeline and (timeline.length, timeline.chances, timeline.marks)
        if drawn == self._drawn:
            return
        self._drawn, element = drawn, self._element
        element.hidden = timeline is None
        if timeline is None:
            return
        step = 100 / max(timeline.length, 1)
        points = [
            (index * step, 96 - 92 * chance)
            for index, chance in enumerate(timeline.chances)
            if chance is not None
        ]
        line = " ".join(f"{x:.1f},{y:.0f}" for x, y in points)
        area = f"{points[0][0]:.1f},100 {line} {points[-1][0]:.1f},100" if points else ""
        element.classList.toggle("has-chances", bool(timeline.chances))
        by_id("chart-top").textContent = str(percentage(1, 1))
        by_id("chart-foot").textContent = str(percentage(0, 1))
        element.querySelector("polyline").setAttribute("points", line)
        element.querySelector("polygon").setAttribute("points", area)
        marks = [h(f"i.{kind}") for _, kind in timeline.marks]
        for mark, (index, _) in zip(marks, timeline.marks, strict=True):
            mark.style.left = f"{index * step:.1f}%"
        element.lastElementChild.replaceChildren(*marks)
