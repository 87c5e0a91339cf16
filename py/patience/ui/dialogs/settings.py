"""The settings dialog."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from patience.storage.settings import CHOICES
from patience.ui.dialogs.sheet import Sheet, options, switch
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h


class SettingsDialog:
    def __init__(
        self, table: GameTable, sheet: Sheet, actions: Actions, apply: Callable[[], None]
    ) -> None:
        self._table = table
        self._settings = table.player.settings
        self._sheet = sheet
        self._apply = apply
        actions.add("settings", self._show)
        for name in CHOICES:
            actions.add_with_value(f"set-{name}", partial(self._choose, name))

    def _show(self) -> None:
        self._sheet.show(
            "settings",
            "Settings",
            h("h3", "Play"),
            self._switch(
                "left_handed", "Left-handed layout", "Mirrors the table and the controls."
            ),
            self._switch(
                "tap_selects", "Tap to select", "Tap a card, then tap where it should go."
            ),
            self._switch(
                "auto_home", "Send safe cards home", "Only cards that can't be needed again."
            ),
            self._switch(
                "coach",
                "Coach",
                "Says if you can still win. Makes Klondike Medium and Hard games practice.",
            ),
            self._options("scoring", "Klondike scoring"),
            h("h3", "Look"),
            self._options("table", "Table", lambda name: h("span.felt", data_table=name)),
            self._options(
                "back", "Card back", lambda name: h("span.back", h("span.card"), data_back=name)
            ),
            self._options("scheme", "Light or dark"),
            self._switch("four_colours", "Four-colour deck"),
            self._switch("large_index", "Large indices on every screen"),
            self._switch("high_contrast", "High contrast"),
            h("h3", "Comfort"),
            self._switch("sound", "Sounds"),
            self._switch("less_motion", "Less motion", "Also follows your system's setting."),
            self._switch("clock", "Show the clock"),
            self._switch("quick_keys", "Single-key shortcuts"),
        )

    def _switch(self, name: str, label: str, note: str = "") -> Element:
        return switch(name, label, self._settings.is_on(name), note)

    def _options(
        self, name: str, legend: str, picture: Callable[[str], Element] | None = None
    ) -> Element:
        labels = {value: value.title() for value in CHOICES[name]}
        return options(name, legend, labels, self._settings[name], picture)

    def _choose(self, name: str, value: str) -> None:
        self._table.player.choose(name, value)
        self._apply()
        if name == "sound":
            self._table.sounds.play("home")
