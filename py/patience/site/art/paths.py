"""Shortens SVG path data by rounding it to whole units."""

from __future__ import annotations

import re
from collections.abc import Iterator

# What each argument of a command is: an x, a y, or (a dot) something that is not a coordinate.
_ARGUMENTS = {
    "m": "xy", "l": "xy", "t": "xy", "h": "x", "v": "y",
    "c": "xyxyxy", "s": "xyxy", "q": "xyxy", "a": ".....xy",
}  # fmt: skip
_COMMAND = re.compile(r"([mlthvcsqaz])([^mlthvcsqaz]*)", re.IGNORECASE)
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)(?:e-?\d+)?")


def rounded_path(data: str) -> str:
    """The same outline in relative whole numbers, with no point moved more than half a unit."""
    text, previous = [], ""
    pen = start = {"x": 0.0, "y": 0.0}
    for command, numbers in _segments(data):
        letter = command.lower()
        end, steps = dict(pen), []
        for axis, number in zip(_ARGUMENTS.get(letter, ""), numbers, strict=True):
            if axis in pen:
                # Rounding the absolute point keeps errors from adding up along the path.
                end[axis] = number + pen[axis] if command == letter else number
                steps.append(round(end[axis]) - round(pen[axis]))
            else:
                steps.append(round(number))
        pen = start if letter == "z" else end
        if letter == "m":
            start = pen
        text.append(" " if letter == previous and letter not in "mz" else letter)
        text.append(" ".join(map(str, steps)))
        previous = letter
    return "".join(text).replace(" -", "-")


def _segments(data: str) -> Iterator[tuple[str, list[float]]]:
    """One command and its arguments at a time, with implied repeats spelled out."""
    for command, arguments in _COMMAND.findall(data):
        if command in "zZ":
            yield command, []
            continue
        numbers = [float(number) for number in _NUMBER.findall(arguments)]
        count = len(_ARGUMENTS[command.lower()])
        for index in range(0, len(numbers), count):
            yield command, numbers[index : index + count]
            command = {"m": "l", "M": "L"}.get(command, command)
