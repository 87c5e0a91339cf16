"""The browser's storage, time and randomness, in the shapes that the play layer is handed."""

from __future__ import annotations

from datetime import date, timedelta
from random import Random
from typing import Any

import js
from pyodide.ffi import JsException

from patience.record.player import Time
from patience.record.store import StorageBlockedError, StorageFullError
from patience.ui.platform.runtime import is_embedded, site_url
from patience.words import Words, say

_LAST_STAMP = 2**47  # in the year 6429, as a date has a last year


class LocalStorage:
    """Keys carry the site's path, so that two copies of it on one origin stay apart."""

    def __init__(self) -> None:
        self.prefix = f"patience:{js.URL.new(site_url()).pathname}:"
        self._storage: Any = None
        try:
            self._storage = js.localStorage
            self._is_blocked = not hasattr(self._storage, "getItem")
        except JsException:
            self._is_blocked = True

    def names(self) -> list[str]:
        if self._is_blocked:
            return []
        keys = js.Object.keys(self._storage).to_py()
        return [key.removeprefix(self.prefix) for key in keys if key.startswith(self.prefix)]

    def get(self, key: str) -> str | None:
        try:
            text = None if self._is_blocked else self._storage.getItem(self.prefix + key)
        except JsException:
            return None
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        try:
            if not self._is_blocked:
                self._storage.setItem(self.prefix + key, text)
                return
        except JsException as error:
            if "QuotaExceededError" in str(error):
                raise StorageFullError from None
        raise StorageBlockedError

    def remove(self, key: str) -> None:
        if self.get(key) is not None:
            self._storage.removeItem(self.prefix + key)


def _day_at(stamp: int) -> date:
    local = (
        min(stamp, _LAST_STAMP) - js.Date.new(min(stamp, _LAST_STAMP)).getTimezoneOffset() * 60_000
    )
    return date(1970, 1, 1) + timedelta(milliseconds=local)


def _stamp() -> int:
    return int(js.Date.now())


TIME = Time(lambda: js.performance.now() / 1000, _stamp, lambda: _day_at(_stamp()), _day_at)


def fresh_random() -> Random:
    """Seeded by the browser, as every visitor starts from the same memory snapshot."""
    return Random(js.crypto.getRandomValues(js.Uint8Array.new(16)).to_bytes())


def milliseconds_to_midnight() -> float:
    now = js.Date.new()
    midnight = js.Date.new(now.getFullYear(), now.getMonth(), now.getDate() + 1)
    return float(midnight.getTime() - now.getTime())


def storage_risk() -> Words | None:
    """How Safari, and every browser on iOS, may erase what is stored. No feature test tells."""
    navigator = js.navigator
    is_apple = str(navigator.vendor).startswith("Apple") or "iPhone" in navigator.userAgent
    if not is_apple or is_installed():
        return None
    if is_embedded():
        return say("This browser may forget games played inside another site.")
    return say("This browser may erase your games after seven days away.")


def can_install() -> bool:
    """Only iPhones and iPads say whether the page is on the home screen."""
    return getattr(js.navigator, "standalone", None) is False and not is_embedded()


def is_installed() -> bool:
    return getattr(js.navigator, "standalone", None) is True
