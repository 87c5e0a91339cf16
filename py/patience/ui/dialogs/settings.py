"""The settings dialog."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from patience.dealer import Dealer
from patience.record.settings import CHOICES
from patience.ui.dialogs.controls import field, options, switch
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform import address
from patience.ui.platform.dom import Element, h
from patience.ui.platform.language import LanguageSwitch, language_names, own_letters
from patience.ui.platform.runtime import site_has, site_table
from patience.ui.table.appearance import themed
from patience.ui.table.sound import Sounds
from patience.words import Words, say, say_as

_LABELS = {
    "standard": say_as("scoring", "Standard"),
    "vegas": say_as("scoring", "Vegas"),
    "none": say_as("scoring", "None"),
    "green": say_as("table", "Green"),
    "blue": say_as("table", "Blue"),
    "wine": say_as("table", "Wine"),
    "slate": say_as("table", "Slate"),
    "lattice": say_as("card back", "Lattice"),
    "sunburst": say_as("card back", "Sunburst"),
    "waves": say_as("card back", "Waves"),
    "garden": say_as("card back", "Garden"),
    "system": say_as("light or dark", "System"),
    "light": say_as("light or dark", "Light"),
    "dark": say_as("light or dark", "Dark"),
}


class SettingsDialog:
    def __init__(
        self,
        dealer: Dealer,
        sheet: Sheet,
        actions: Actions,
        apply: Callable[[], None],
        sounds: Sounds,
        languages: LanguageSwitch,
    ) -> None:
        self._dealer = dealer
        self._settings = dealer.player.settings
        self._sheet = sheet
        self._apply = apply
        self._sounds = sounds
        self._languages = languages
        actions.add("settings", self._show)
        actions.add_with_value("choose-language", languages.choose)
        for name in CHOICES:
            actions.add_with_value(f"set-{name}", partial(self._choose, name))

    def _show(self) -> None:
        self._sheet.show(
            "settings",
            say("Settings"),
            *self._language_controls(),
            h("h3", say_as("heading", "Play")),
            self._switch(
                "left_handed", say("Left-handed layout"), say("Mirrors the table and the controls.")
            ),
            self._switch(
                "tray_on_top",
                say("Stock and foundations on top"),
                say("On an upright phone they are otherwise below, by your thumb."),
            ),
            self._switch(
                "tap_selects", say("Tap to select"), say("Tap a card, then tap where it should go.")
            ),
            self._switch(
                "auto_home",
                say("Send safe cards home"),
                say("Cards go to the foundations by themselves once you no longer need them."),
            ),
            *(self._help_switches() if self._dealer.permissions.allows_help else []),
            self._options("scoring", say("Scoring, in games that keep a score")),
            self._switch("vegas_bank", say("Keep a running bank")),
            h(
                "p.note.beneath",
                say("Adds up Vegas scores as games end. Practice and replayed deals are left out."),
            ),
            h("h3", say_as("heading", "Look")),
            self._switch(
                "large_index",
                say("Large-print deck"),
                say("Big numbers and letters that are easy to read."),
            ),
            self._options(
                "table", say_as("field", "Table"), lambda name: h("span.felt", data_table=name)
            ),
            self._options(
                "back",
                say("Card back"),
                lambda name: h("span.back", h("span.card"), data_back=name),
            ),
            self._options("scheme", say("Light or dark")),
            self._switch("four_colours", say("Four-colour deck")),
            self._switch("high_contrast", say("High contrast")),
            h("h3", say_as("heading", "Comfort")),
            self._switch("sound", say("Sounds")),
            self._switch(
                "less_motion", say("Less motion"), say("Also follows your system's setting.")
            ),
            self._switch("clock", say("Show the clock")),
            self._switch("quick_keys", say("Single-key shortcuts")),
        )

    def _language_controls(self) -> list[Element]:
        names, chosen, controls = language_names(), self._languages.chosen, []
        if len(names) > 1:
            choices = (
                h("option", name, value=code, lang=code, translate="no", selected=code == chosen)
                for code, name in names.items()
            )
            automatic = h("option", say_as("language", "Automatic"), value="")
            select = h("select", automatic, *choices, id="language", data_change="choose-language")
            controls.append(field(say_as("field", "Language"), select))
        if letters := own_letters():
            # Translators: {letters} are those of your language's packs, such as A B D K.
            label = say("Mark the cards {letters}", letters=letters)
            controls.append(self._switch("own_letters", label, say("In place of A J Q K.")))
        return controls

    def _help_switches(self) -> list[Element]:
        cost = say(
            "Tells you if you can still win. That counts as help, and on levels with no hints "
            "the game is then just for practice."
        )
        blind = say("Hints then use only the cards you have seen, so they may be wrong.")
        return [
            self._switch("coach", say("Coach"), cost),
            self._switch("blind_hints", say("Hints never peek"), blind),
        ]

    def _switch(self, name: str, label: Words, note: Words | None = None) -> Element:
        return switch(name, label, self._settings.is_on(name), note)

    def _options(
        self, name: str, legend: Words, picture: Callable[[str], Element] | None = None
    ) -> Element:
        labels = {value: _LABELS[value] for value in CHOICES[name]}
        if name == "table" and site_has("hasOwnFelt"):
            labels[site_table()] = say_as("table", "Usual")
        return options(name, legend, labels, themed(self._settings, name), picture)

    def _choose(self, name: str, value: str) -> None:
        address.drop_themes(CHOICES[name])  # the player's choice outranks the link's
        self._dealer.choose(name, value)
        self._apply()
        if name == "sound":
            self._sounds.play("home")
