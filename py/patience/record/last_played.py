"""Which game the page resumes, in one game and in any, and which were opened and not begun."""

from __future__ import annotations

from typing import NamedTuple

from patience.games import SiteGame
from patience.play.origin import Origin
from patience.record.saves import origin_fields, origin_of
from patience.record.store import VERSION, Record, Store, as_json, check_key, field, invalid

_LAST = "last/"
_ANY, _OPENED = _LAST + "any", "opened"
_OPENED_KEPT = 10
_FIELDS = {"layout": str, "daily": str, "opening": str, "line": str, "since": int}


class Bookmark(NamedTuple):
    origin: Origin
    line: str
    since: int


class LastPlayed:
    """What storage refuses is kept for the visit."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: dict[str, Record] = {}
        self._opened: list[Origin] = []

    def bookmark(self, game: SiteGame | None = None) -> Bookmark | None:
        key = _LAST + game.id if game else _ANY
        if key in self._unsaved:
            return _decode(key, self._unsaved[key])
        return self._store.read(key, _decode)

    def remember(self, origin: Origin, place: Record) -> None:
        """Raises StorageError."""
        keys, record = (_LAST + origin.game.id, _ANY), origin_fields(origin) | place
        self._unsaved.update(dict.fromkeys(keys, record))
        for key in keys:
            if self._store.storage.get(key) != as_json(record | {"version": VERSION}):
                self._store.read_to_replace(key, _decode)
                self._store.write(key, record)
            del self._unsaved[key]

    def forget(self, origin: Origin) -> None:
        for key, game in ((_LAST + origin.game.id, origin.game), (_ANY, None)):
            if (bookmark := self.bookmark(game)) and bookmark.origin == origin:
                self._unsaved.pop(key, None)
                self._store.storage.remove(key)

    def opened(self) -> list[Origin]:
        """The last few in any tab. They have no record yet, but their cards have been seen."""
        return list(dict.fromkeys([*(self._store.read(_OPENED, _origins) or ()), *self._opened]))

    def note_opened(self, origin: Origin) -> None:
        """Raises StorageError."""
        if origin not in (opened := self.opened()):
            self._opened = [*opened, origin][-_OPENED_KEPT:]
            self._store.read_to_replace(_OPENED, _origins)
            self._store.write(_OPENED, {"origins": list(map(origin_fields, self._opened))})


def _decode(key: str, record: Record) -> Bookmark | None:
    if not (origin := checked_origin(record)):
        return None
    if key != _ANY:
        check_key(key, _LAST + origin.game.id)
    return Bookmark(origin, record.get("line", ""), record.get("since", 0))


def _origins(_key: str, record: Record) -> list[Origin]:
    origins = map(checked_origin, field(record, "origins", list))
    return [origin for origin in origins if origin and origin.deal]


def checked_origin(record: object) -> Origin | None:
    """None for a game that this site does not offer. Raises PatienceError."""
    if not isinstance(record, dict) or type(record.get("deal", 0)) not in (int, str):
        raise invalid("deal")
    field(record, "game", str)
    for name in _FIELDS.keys() & record.keys():
        field(record, name, _FIELDS[name])
    if origin := origin_of(record):
        origin.game.replay(origin.start(), origin.opening)
    return origin
