"""Living with version 1: its results are taken over, and its open tabs can go on saving."""

from __future__ import annotations

from typing import NamedTuple

from patience.play.origin import Origin
from patience.storage.fields import encode_deal
from patience.storage.result_format import Result, decode_result
from patience.storage.store import VERSION, Record, Store, check_key, field, format_record

VERSION_1 = {"version": 1}
RESULTS = "result/"

_ITS_GAMES = {
    *("klondike-easy", "klondike-medium", "klondike-hard", "castle", "freecell", "eight-off"),
    *("spider-1", "spider-2", "spider-4"),
}
_IN_THE_KEY = ("game", "deal", "attempt")
_IN_BRIEF = ("daily", "won", "ms", "moves", "aided", "practice", "ended_at")


def oldest_version(origin: Origin) -> int:
    """Version 1 leaves a newer record alone, but would take a game or deal it lacks for damage."""
    is_known = origin.game.id in _ITS_GAMES and isinstance(encode_deal(origin.deal), int)
    return 1 if is_known else VERSION


class LooseResult(NamedTuple):
    """A result under a key of its own, which is removed once a page holds it."""

    key: str
    result: Result

    def shrink(self, store: Store) -> None:
        """Frees about 100 characters by one write, which even a full storage allows."""
        if self._is_unchanged(store):
            brief = [getattr(self.result, name) for name in _IN_BRIEF]
            store.storage.set(self.key, format_record({"brief": brief}))

    def remove(self, store: Store) -> None:
        if self._is_unchanged(store):
            store.storage.remove(self.key)

    def _is_unchanged(self, store: Store) -> bool:
        """An old tab may since have turned a loss into a win. Nothing ever changes a win."""
        return self.result.won or store.read(self.key, decode_loose) == self


def decode_loose(key: str, record: Record) -> LooseResult:
    if "brief" in record:
        record = dict(zip(_IN_BRIEF, field(record, "brief", list), strict=False))
        record |= zip(_IN_THE_KEY, key.split("/")[1:], strict=False)
        if (deal := record.get("deal", "")).isdecimal() and len(deal) <= 10:
            record["deal"] = int(deal)
    result = decode_result(record)
    check_key(key, f"{RESULTS}{result.game}/{result.deal}/{result.attempt}")
    return LooseResult(key, result)
