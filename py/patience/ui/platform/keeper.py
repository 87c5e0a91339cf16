"""Keeps the archive in IndexedDB up with play, and this tab up with the others."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.record.archive import Change
from patience.record.merging import KINDS
from patience.record.store import ArchiveFullError, StorageBlockedError
from patience.ui.platform.browser import can_install, storage_risk
from patience.ui.platform.dom import Timer, in_background
from patience.ui.platform.runtime import is_embedded

_QUIET_MS = 250
_LONGEST_WAIT_SECONDS = 0.3


class IndexedDatabase:
    """See js/database.js."""

    async def get(self, keys: Sequence[str]) -> list[str | None]:
        return list(await _call("get", keys))

    async def scan(self, prefix: str, after: str, limit: int) -> list[tuple[str, str]]:
        return list(await _call("scan", prefix, after, limit))

    async def listed(
        self, prefixes: Sequence[str], after: str, limit: int
    ) -> list[tuple[str, str]]:
        return list(await _call("listed", prefixes, after, limit))

    async def commit(self, revision: str | None, changes: Sequence[Change]) -> bool:
        return bool(await _call("commit", revision, changes))


async def _call(method: str, *parameters: object) -> Any:
    try:
        return json.loads(await js.patienceRuntime.database(method, json.dumps(parameters)))
    except JsException as error:
        is_full = "QuotaExceededError" in str(error)
        raise (ArchiveFullError if is_full else StorageBlockedError) from None


class Keeper:
    def __init__(self, dealer: Dealer, after_sync: Callable[[], object]) -> None:
        self._dealer = dealer
        self._records = dealer.player.records
        self._after_sync = after_sync
        self._timer = Timer(self.sync_now)
        self._is_on_its_way = False

    async def load(self) -> None:
        """The first deal and the bank are better for the figures, but do not wait long for them."""
        await asyncio.wait([in_background(self._records.load())], timeout=_LONGEST_WAIT_SECONDS)

    def follow(self) -> None:
        if self._records.is_sync_due and not self._is_on_its_way:
            self._is_on_its_way = True
            self._timer.start(_QUIET_MS)

    def sync_now(self) -> None:
        self._timer.cancel()
        self._is_on_its_way = True
        in_background(self._sync())

    def note_change(self, key: str, *, is_removed: bool) -> None:
        """Of another tab's. What it has taken off the desk is in the archive."""
        if key.startswith(KINDS):
            self._records.is_sync_due |= is_removed
            self._follow_record()

    async def _sync(self) -> None:
        await self._dealer.player.sync()
        self._is_on_its_way = False
        self._follow_record()
        self._after_sync()
        self._mind_the_future()

    def _mind_the_future(self) -> None:
        if risk := storage_risk():
            self._dealer.note_storage_risk(risk, can_install=can_install())
        # Firefox asks the player, so this waits until there is something to keep.
        may_ask = not is_embedded() and hasattr(js.navigator, "storage")
        if may_ask and self._dealer.safekeeping.should_ask_browser():
            js.navigator.storage.persist().catch(js.Boolean)

    def _follow_record(self) -> None:
        self._dealer.follow_record(keeps_moves=is_embedded())  # frames stay independent
