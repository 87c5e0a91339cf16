"""A stopwatch."""

from __future__ import annotations

from collections.abc import Callable


class Clock:
    def __init__(self, now: Callable[[], float], seconds: float = 0.0) -> None:
        self._now = now
        self._banked = seconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._now() - self._since)

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def stop(self) -> None:
        self.reset(self.seconds)

    def reset(self, seconds: float = 0.0) -> None:
        self._banked, self._since = seconds, None
