"""The player's choices."""

from __future__ import annotations

from patience.errors import PatienceError, quoted
from patience.games import GAMES
from patience.record.store import Record, Store
from patience.words import say

SETTINGS = "settings"

_SWITCH = ("off", "on")
_MOST_SETTINGS, _LONGEST_SETTING = 200, 100
_FREE_TEXT = ("",)

# Each setting's values, the default first. A released setting never gains a value, which the
# release before would take for damage.
CHOICES: dict[str, tuple[str, ...]] = {
    "table": ("green", "blue", "wine", "slate"),
    "back": ("lattice", "sunburst", "waves", "garden"),
    "scheme": ("system", "light", "dark"),
    "four_colours": _SWITCH,
    "high_contrast": _SWITCH,
    "large_index": _SWITCH,
    "left_handed": _SWITCH,
    "tray_on_top": _SWITCH,
    "less_motion": _SWITCH,
    "sound": _SWITCH,
    "clock": _SWITCH[::-1],
    "quick_keys": _SWITCH[::-1],
    "tap_selects": _SWITCH,
    "auto_home": _SWITCH,
    "coach": _SWITCH,
    "scoring": ("standard", "vegas", "none"),
    "deal_kind": _FREE_TEXT,
    "name": _FREE_TEXT,
    "language": _FREE_TEXT,
    "own_letters": _SWITCH,
    "blind_hints": _SWITCH,
    "vegas_bank": _SWITCH,
    # These three are only read, where `deal_kind` has not been chosen.
    "rating": ("0", "1", "2", "3"),
    "any_shuffle": _SWITCH,
    "fair_deals": _SWITCH,
    "told_hints_peek": _SWITCH,
    "told_offline": _SWITCH,
    **{f"told_{game.family}": _SWITCH for game in GAMES.values()},
}


def decode_settings(_key: str, record: Record) -> Record:
    """Names that this version does not know are kept, for the version that does."""
    settings = {name: value for name, value in record.items() if name != "version"}
    if len(settings) > _MOST_SETTINGS:
        raise PatienceError(say("It holds too many settings."))
    for name, value in settings.items():
        is_word = isinstance(value, str) and len(name + value) <= _LONGEST_SETTING
        choices = CHOICES.get(name, _FREE_TEXT)
        if not is_word or (choices != _FREE_TEXT and value not in choices):
            raise PatienceError(say("Its setting {name} is not valid.", name=quoted(name)))
    return settings


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._chosen: Record = {}
        self.defaults: dict[str, str] = {}  # the site's own
        self.unsaved: Record = {}  # choices that storage has not taken
        self.reload()

    def reload(self) -> None:
        self._chosen.update(self._store.read(SETTINGS, decode_settings) or {}, **self.unsaved)

    def __getitem__(self, name: str) -> str:
        return str(self._chosen.get(name, self.defaults.get(name, CHOICES[name][0])))

    @property
    def chosen(self) -> Record:
        """The player's own choices, without the defaults."""
        return dict(self._chosen)

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def choose(self, choices: Record) -> None:
        """Takes effect even if it raises StorageError. Another tab's choices are kept."""
        self.unsaved.update(decode_settings(SETTINGS, choices))
        self._chosen.update(choices)
        self.retry()

    def retry(self) -> None:
        if self.unsaved:
            stored = self._store.read_to_replace(SETTINGS, decode_settings) or {}
            self._store.write(SETTINGS, decode_settings(SETTINGS, stored | self.unsaved))
            self.unsaved.clear()
