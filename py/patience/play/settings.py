"""The player's choices."""

from __future__ import annotations

from patience.errors import PatienceError
from patience.games import GAMES
from patience.play.store import Record, Store

SETTINGS = "settings"

_SWITCH = ("off", "on")

# Each setting's values, the default first.
CHOICES: dict[str, tuple[str, ...]] = {
    "table": ("green", "blue", "wine", "slate"),
    "back": ("lattice", "sunburst", "waves", "garden"),
    "scheme": ("system", "light", "dark"),
    "four_colours": _SWITCH,
    "high_contrast": _SWITCH,
    "large_index": _SWITCH,
    "left_handed": _SWITCH,
    "less_motion": _SWITCH,
    "sound": _SWITCH,
    "clock": _SWITCH[::-1],
    "quick_keys": _SWITCH[::-1],
    "tap_selects": _SWITCH,
    "auto_home": _SWITCH,
    "coach": _SWITCH,
    "scoring": ("standard", "vegas", "none"),
    "rating": ("0", "1", "2", "3"),
    "any_shuffle": _SWITCH,
    "told_hints_peek": _SWITCH,
    "told_offline": _SWITCH,
    **{f"told_{game.family}": _SWITCH for game in GAMES.values()},
}


def decode_settings(record: Record) -> Record:
    """Names that this version does not know are kept, for the version that does."""
    for name, value in record.items():
        if name in CHOICES and value not in CHOICES[name]:
            raise PatienceError(f"Its {name} is not valid.")
    return record


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._chosen: Record = {}
        self.reload()

    def reload(self) -> None:
        self._chosen.update(self._store.read(SETTINGS, decode_settings) or {})

    def __getitem__(self, name: str) -> str:
        return str(self._chosen.get(name, CHOICES[name][0]))

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def choose(self, name: str, value: str) -> None:
        """Takes effect even if it raises StorageError. Another tab's choices are kept."""
        self._chosen.update(decode_settings({name: value}))
        stored = self._store.read_to_replace(SETTINGS, decode_settings) or {}
        self._store.write(SETTINGS, {**stored, name: value})
