"""The browser's storage, time and randomness, in the shapes that the play layer is handed."""

from __future__ import annotations

from datetime import date
from random import Random
from typing import Any

import js
from pyodide.ffi import JsException

from patience.storage.player import Time
from patience.storage.store import StorageBlockedError, StorageFullError
from patience.ui.platform.runtime import site_url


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


def _today() -> date:
    now = js.Date.new()
    return date(now.getFullYear(), now.getMonth() + 1, now.getDate())


TIME = Time(lambda: js.performance.now() / 1000, lambda: int(js.Date.now()), _today)


def fresh_random() -> Random:
    """Seeded by the browser, as every visitor starts from the same memory snapshot."""
    return Random(js.crypto.getRandomValues(js.Uint8Array.new(16)).to_bytes())
