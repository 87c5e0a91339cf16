"""Writes pages and removes what they succeed, in an order that is safe to stop at any point."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from patience.storage.pages import PAGE_SIZE, encode_page, page_json
from patience.storage.result_format import Result
from patience.storage.store import StorageFullError, Store
from patience.storage.version_1 import LooseResult

Source = str | LooseResult  # somewhere that results are stored: a page's key, or a key of one's own


class _Write(NamedTuple):
    key: str
    text: str


class PageWriter:
    """What storage refuses waits here, and can be read as if it had been written."""

    def __init__(self, store: Store, stored: set[str]) -> None:
        self.stored = stored  # the keys of the game's pages, as this tab believes them to be
        self._store = store
        self._steps: deque[_Write | Source] = deque()

    def keys(self) -> set[str]:
        """The pages that there will be after `flush`."""
        keys = set(self.stored)
        for step in self._steps:
            if isinstance(step, _Write):
                keys.add(step.key)
            elif isinstance(step, str):
                keys.discard(step)
        return keys

    def loose_keys(self) -> set[str]:
        return {step.key for step in self._steps if isinstance(step, LooseResult)}

    def read(self, key: str) -> str | None:
        """A page's JSON, unless it is gone, damaged or newer."""
        for step in self._steps:
            if isinstance(step, _Write) and step.key == key:
                return page_json(key, json.loads(step.text))
        text = self._store.read(key, page_json)
        if text is None and self._store.storage.get(key) is None:
            self.stored.discard(key)
        return text

    def write(self, results: Sequence[Result]) -> str:
        """Returns the new page's key."""
        self._steps.append(step := _Write(*encode_page(results)))
        return step.key

    def drop(self, source: Source) -> None:
        self._steps.append(source)

    def flush(self) -> None:
        """Raises StorageError."""
        while self._steps:
            step = self._steps[0]
            if isinstance(step, _Write):
                self._write_making_room(step)
                self.stored.add(step.key)
            elif isinstance(step, str):
                self._store.storage.remove(step)
                self.stored.discard(step)
            else:
                step.remove(self._store)
            self._steps.popleft()

    def _write_making_room(self, page: _Write) -> None:
        try:
            self._store.storage.set(*page)
        except StorageFullError:
            loose = (step for step in self._steps if isinstance(step, LooseResult))
            for one in islice(loose, PAGE_SIZE):
                one.shrink(self._store)
            self._store.storage.set(*page)
