"""A browser's two stores, in memory, for running a Player on CPython."""

from __future__ import annotations

from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

from patience.record.archive import Change

_T = TypeVar("_T")


def run(coroutine: Coroutine[Any, Any, _T]) -> _T:
    """To its end, with no event loop, as these stores never make it wait."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        result: _T = stop.value
        return result


class MemoryStorage:
    def __init__(self) -> None:
        self.items: dict[str, str] = {}

    def names(self) -> list[str]:
        return list(reversed(self.items))  # browsers promise no order

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, text: str) -> None:
        self.items[key] = text

    def remove(self, key: str) -> None:
        self.items.pop(key, None)


class MemoryDatabase:
    def __init__(self) -> None:
        self.rows: dict[str, tuple[str, str | None]] = {}  # a text and its place

    def under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, (text, _) in self.rows.items() if key.startswith(prefix)}

    async def get(self, keys: Sequence[str]) -> list[str | None]:
        return [self.rows[key][0] if key in self.rows else None for key in keys]

    async def scan(self, prefix: str, after: str, limit: int) -> list[tuple[str, str]]:
        found = self.under(prefix).items()
        return sorted(it for it in found if not after or it[0] > prefix + after)[:limit]

    async def listed(
        self, prefixes: Sequence[str], after: str, limit: int
    ) -> list[tuple[str, str]]:
        found = sorted(
            (place.removeprefix(prefix), key, text)
            for key, (text, place) in self.rows.items()
            for prefix in prefixes
            if place and place.startswith(prefix)
        )
        return [(key, text) for rest, key, text in found if rest > after][:limit]

    async def commit(self, revision: str | None, changes: Sequence[Change]) -> bool:
        if self.rows.get("revision", (None,))[0] != revision:
            return False
        for key, text, place in changes:
            if text is None:
                self.rows.pop(key, None)
            else:
                self.rows[key] = text, place
        return True
