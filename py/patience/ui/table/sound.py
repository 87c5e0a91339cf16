"""Soft sounds, synthesised so that nothing has to be downloaded."""

from __future__ import annotations

from typing import Any

import js
from pyodide.ffi import JsException

# Each note is a pitch in hertz, a start and a length in seconds.
_SOUNDS = {
    "move": ((196, 0, 0.07),),
    "home": ((659, 0, 0.16), (988, 0.05, 0.2)),
    "refuse": ((147, 0, 0.08), (131, 0.09, 0.1)),
    "deal": tuple((220 + 12 * step, 0.06 * step, 0.04) for step in range(7)),
    "win": tuple((pitch, 0.13 * step, 0.7) for step, pitch in enumerate((523, 659, 784, 1047))),
}


class Sounds:
    def __init__(self) -> None:
        self.is_on = False
        self._context: Any = None

    def wake(self) -> Any:
        """The audio context, if sounds are on. Safari starts it only during a press."""
        if not self.is_on:
            return None
        try:
            self._context = self._context or js.AudioContext.new()
        except (AttributeError, JsException):
            return None
        self._context.resume()
        return self._context

    def play(self, name: str) -> None:
        if not (context := self.wake()):
            return
        for pitch, wait, length in _SOUNDS[name]:
            start = context.currentTime + wait
            tone, volume = context.createOscillator(), context.createGain()
            tone.type = "triangle"
            tone.frequency.value = pitch
            volume.gain.setValueAtTime(0, start)
            volume.gain.linearRampToValueAtTime(0.12, start + 0.005)
            volume.gain.exponentialRampToValueAtTime(0.001, start + length)
            tone.connect(volume).connect(context.destination)
            tone.start(start)
            tone.stop(start + length)
