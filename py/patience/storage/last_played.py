"""Which game the page resumes: the one last played or chosen, in one game and in any."""

from __future__ import annotations

from patience.games import GAMES, SiteGame
from patience.play.origin import Origin
from patience.storage.save_format import decode_origin, encode_origin
from patience.storage.store import Record, Store, check_key, format_record

_LAST = "last/"
_ANY = _LAST + "any"


class LastPlayed:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: dict[str, Origin] = {}

    def origin(self, game: SiteGame | None = None) -> Origin | None:
        key = _LAST + game.id if game else _ANY
        origin = self._unsaved.get(key) or self._store.read(key, _playable_origin)
        return origin if origin and origin.game.id in GAMES else None

    def remember(self, origin: Origin) -> None:
        """Raises StorageError."""
        keys, record = (_LAST + origin.game.id, _ANY), encode_origin(origin)
        self._unsaved.update(dict.fromkeys(keys, origin))
        for key in keys:
            if self._store.storage.get(key) != format_record(record):
                self._store.read_to_replace(key, _playable_origin)
                self._store.write(key, record)
            del self._unsaved[key]

    def forget(self, origin: Origin) -> None:
        for key, game in ((_LAST + origin.game.id, origin.game), (_ANY, None)):
            if self.origin(game) == origin:
                self._unsaved.pop(key, None)
                self._store.storage.remove(key)


def _playable_origin(key: str, record: Record) -> Origin:
    origin = decode_origin(record)
    if key != _ANY:
        check_key(key, _LAST + origin.game.id)
    origin.game.replay(origin.start(), origin.opening)
    return origin
