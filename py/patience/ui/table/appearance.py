"""Applies the settings, and leaves js/early.js a picture of the table for the next visit."""

from __future__ import annotations

import json

import js

from patience.dealer import Dealer
from patience.record.player import PICTURE
from patience.record.settings import CHOICES, Settings
from patience.record.store import StorageError
from patience.ui.platform.address import read_themes
from patience.ui.platform.dom import Timer, by_id, listen, set_attribute
from patience.ui.table.view import View

_SETTLED_MS = 700
_PICTURED_TEXTS = ("game-name", "level-rules", "deal-name", "moves")


def themed(settings: Settings, name: str) -> str:
    """A setting's value, unless the address has a theme that overrides it."""
    themes = read_themes() if name in ("table", "scheme") else []
    return next((theme for theme in themes if theme in CHOICES[name]), settings[name])


class Appearance:
    def __init__(self, dealer: Dealer, view: View) -> None:
        self._dealer = dealer
        self._view = view
        self._system_is_dark = js.matchMedia("(prefers-color-scheme: dark)")
        self._system_wants_contrast = js.matchMedia("(prefers-contrast: more)")
        self._timer = Timer(self.keep_picture)
        for query in (self._system_is_dark, self._system_wants_contrast):
            listen(query, "change", lambda _: self.apply())

    def apply(self) -> None:
        board, settings = self._view.board, self._dealer.player.settings
        scheme = themed(settings, "scheme")
        if scheme == "system":
            scheme = "dark" if self._system_is_dark.matches else "light"
        has_contrast = settings.is_on("high_contrast") or self._system_wants_contrast.matches
        root = {
            "table": themed(settings, "table"),
            "scheme": scheme,
            "back": settings["back"],
            "deck": "four" if settings.is_on("four_colours") else None,
            "letters": "own" if settings.is_on("own_letters") else None,
            "contrast": "high" if has_contrast else None,
            "hand": "left" if settings.is_on("left_handed") else None,
            "motion": "less" if settings.is_on("less_motion") else None,
        }
        for name, value in root.items():
            set_attribute(js.document.documentElement, f"data-{name}", value)
        edge = js.getComputedStyle(js.document.body).backgroundColor
        js.document.querySelector("meta[name=theme-color]").content = edge
        self._view.sounds.is_on = settings.is_on("sound")
        board.motion.is_turned_off = settings.is_on("less_motion")
        board.mirrored = settings.is_on("left_handed")
        board.large_print = settings.is_on("large_index")
        board.tray_on_top = settings.is_on("tray_on_top")
        board.refit()
        self.keep_picture_soon()

    def keep_picture_soon(self) -> None:
        self._timer.start(_SETTLED_MS)

    def keep_picture(self) -> None:
        """Only a cache: it is redrawn from the save as soon as Python runs."""
        scene, board = self._dealer.scene, self._view.board
        if not scene or scene.timeline or scene.origin.exercise:
            return
        storage = self._dealer.player.store.storage
        if scene.is_paused:
            storage.remove(PICTURE)
            return
        geometry = board.geometry._replace(spread=None)
        piles = []
        for name in geometry.piles_in_view(scene.position):
            pile = board.piles[name]
            spot, offsets = geometry.spots[name], geometry.fan(scene.position, name).offsets
            cards = [
                (str(sprite.card) if sprite.is_face_up else "", *offset)
                for sprite, offset in zip(pile.sprites, offsets, strict=True)
                if not sprite.is_buried
            ]
            piles.append((name, spot.x, spot.y, pile.face, spot.fan, cards, pile.index_scale))
        picture = {
            "address": scene.origin.parameters(),
            "won": scene.state == "won",
            "size": (geometry.width, geometry.height, geometry.card_width, geometry.card_height),
            "piles": piles,
            "text": {name: by_id(name).textContent for name in _PICTURED_TEXTS},
        }
        try:
            storage.set(PICTURE, json.dumps(picture))
        except StorageError:
            storage.remove(PICTURE)
