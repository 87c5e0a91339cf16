"""Applies the settings, and leaves js/early.js a picture of the table for the next visit."""

from __future__ import annotations

import json

import js

from patience.storage.settings import CHOICES
from patience.storage.store import StorageError
from patience.ui.game_table import GameTable
from patience.ui.platform.address import read_theme
from patience.ui.platform.dom import Timer, by_id, listen, set_attribute

_PICTURE = "picture"
_SETTLED_MS = 700


class Appearance:
    def __init__(self, table: GameTable) -> None:
        self._table = table
        self._system_is_dark = js.matchMedia("(prefers-color-scheme: dark)")
        self._system_wants_contrast = js.matchMedia("(prefers-contrast: more)")
        self._timer = Timer(self.keep_picture)
        for query in (self._system_is_dark, self._system_wants_contrast):
            listen(query, "change", lambda _: self.apply())
        table.on_change.append(lambda: self._timer.start(_SETTLED_MS))

    def apply(self) -> None:
        table, board, settings = self._table, self._table.board, self._table.player.settings
        themes = read_theme().split()
        scheme = next((name for name in themes if name in ("light", "dark")), settings["scheme"])
        if scheme == "system":
            scheme = "dark" if self._system_is_dark.matches else "light"
        has_contrast = settings.is_on("high_contrast") or self._system_wants_contrast.matches
        root = {
            "table": next((name for name in themes if name in CHOICES["table"]), settings["table"]),
            "scheme": scheme,
            "back": settings["back"],
            "deck": "four" if settings.is_on("four_colours") else None,
            "contrast": "high" if has_contrast else None,
            "hand": "left" if settings.is_on("left_handed") else None,
            "motion": "less" if settings.is_on("less_motion") else None,
        }
        for name, value in root.items():
            set_attribute(js.document.documentElement, f"data-{name}", value)
        edge = js.getComputedStyle(js.document.body).backgroundColor
        js.document.querySelector("meta[name=theme-color]").content = edge
        table.sounds.is_on = settings.is_on("sound")
        board.motion.is_turned_off = settings.is_on("less_motion")
        board.mirrored = settings.is_on("left_handed")
        board.large_index = settings.is_on("large_index")
        board.refit()
        self._timer.start(_SETTLED_MS)

    def keep_picture(self) -> None:
        """Only a cache: it is redrawn from the save as soon as Python runs."""
        table = self._table
        if not table.is_open or table.replay:
            return
        geometry = table.board.geometry
        piles = []
        for name, pile in table.board.piles.items():
            spot, offsets = geometry.spots[name], geometry.fan(table.position, name).offsets
            cards = [
                (str(sprite.card) * sprite.is_face_up, *offset)
                for sprite, offset in zip(pile.sprites, offsets, strict=True)
                if not sprite.is_buried
            ]
            piles.append((name, spot.x, spot.y, pile.face, spot.fan, cards))
        picture = {
            "address": table.attempt.origin.parameters(),
            "won": table.attempt.is_won,
            "size": (geometry.width, geometry.height, geometry.card_width, geometry.card_height),
            "piles": piles,
            "text": {name: by_id(name).textContent for name in ("game-name", "deal-name", "moves")},
        }
        storage = table.player.store.storage
        try:
            storage.set(_PICTURE, json.dumps(picture))
        except StorageError:
            storage.remove(_PICTURE)
