"""The player's language: the one that the loader fetched, and each change after that."""

from __future__ import annotations

import json
from collections.abc import Callable

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.ui.platform import address
from patience.ui.platform.dom import in_background
from patience.ui.platform.intl import BrowserLanguage
from patience.words import Words, say, speak
from patience.words.language import spoken


async def follow_language() -> None:
    text = await js.patienceRuntime.catalogue
    speak(BrowserLanguage(json.loads(text or "{}"), js.patienceRuntime.language))


def language_names() -> dict[str, str]:
    """What each language of the site calls itself, by its code."""
    return dict(js.patienceRuntime.site.languages.to_py())


def own_letters() -> str:
    """Such as "A B D K", or "" if the language's packs have the English ones."""
    return str(spoken().catalogue.get("--letters", ""))


def rank_labels() -> list[str]:
    """From the ace to the king, as the cards are now marked."""
    is_own = js.document.documentElement.hasAttribute("data-letters")
    ace, *courts = ((is_own and own_letters()) or "A J Q K").split()
    return [ace, *map(str, range(2, 11)), *courts]


class LanguageSwitch:
    """`on_done` is called when the last change asked for is over, with what went wrong, if any."""

    def __init__(self, dealer: Dealer, on_done: Callable[[Words | None], None]) -> None:
        self._dealer = dealer
        self._on_done = on_done
        self._followed = self._preferred()
        self._changes = 0

    @property
    def chosen(self) -> str:
        """A language's code, or "" if it is left to the browser."""
        is_chosen = address.read_language() or self._dealer.player.settings["language"]
        return spoken().code if is_chosen else ""

    def choose(self, code: str) -> None:
        """Nothing is stored until the language has arrived."""
        in_background(self._change(code, is_choice=True))

    def follow(self) -> None:
        """After a change to the address, the settings or the browser's languages."""
        if (code := self._preferred()) != self._followed:
            self._followed = code
            in_background(self._change(code, is_choice=False))

    def check(self) -> None:
        """Says so if the page has had to start in English."""
        if spoken().code != self._followed:
            self._on_done(say("Your language could not be downloaded, so this is in English."))

    def _preferred(self) -> str:
        return str(js.patienceRuntime.preferredLanguage(self._dealer.player.settings["language"]))

    async def _change(self, code: str, *, is_choice: bool) -> None:
        change = self._changes = self._changes + 1
        try:
            await js.patienceRuntime.setLanguage(code)
        except JsException:
            if change == self._changes:
                self._on_done(say("That language could not be downloaded. Nothing was changed."))
            return
        await follow_language()
        if is_choice:
            address.drop_language()  # the player's choice outranks the link's
            self._dealer.choose("language", code)
            self._followed = self._preferred()
        self._on_done(None)
