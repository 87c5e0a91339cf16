"""Progress on standard error."""

from __future__ import annotations

import sys
import time


class Progress:
    """One line that is rewritten in a terminal, or a line now and then in a log."""

    def __init__(self) -> None:
        self._in_terminal = sys.stderr.isatty()
        self._interval = 0.1 if self._in_terminal else 5.0
        self._due = time.monotonic()
        self._width = 0

    def show(self, text: str) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + self._interval
        if self._in_terminal:
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(text)
        else:
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
