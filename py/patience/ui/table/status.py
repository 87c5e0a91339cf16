"""The header, the toolbar and the page hooks."""

from __future__ import annotations

import js

from patience.dealer import Dealer
from patience.dealer.scene import Scene
from patience.narration.levels import level_rules
from patience.narration.numbers import duration
from patience.ui.platform.address import has_own_title, rules_link
from patience.ui.platform.dom import Element, Properties, Timer, by_id, set_attribute
from patience.ui.platform.runtime import site_name
from patience.words import Words, joined, say_as, verbatim
from patience.words.language import spoken

_BUTTONS = ("new-deal", "restart", "undo", "redo", "hint", "menu", "picker", "today", "pause")
_LONGEST_LARGE_NAME = 20  # letters


class Status:
    def __init__(self, dealer: Dealer, table: Element) -> None:
        self._dealer = dealer
        self._table = table
        self._properties = Properties()
        self._hooks: dict[str, object] = {}
        self._clock_timer = Timer(self._show_clock)
        self._title = ""
        self._named: object = None
        self._is_paused = False

    def show_error(self, reason: Words) -> None:
        """In place of a game."""
        put = self._properties.put
        self._clock_timer.cancel()
        self._named = None
        state = "loading" if self._dealer.seeker.message() else "error"
        self._set_hooks({"game": None, "deal": None, "moves": None, "state": state})
        self._set_title(site_name())
        put("game-name", "textContent", site_name())
        put("level-rules", "textContent", "")
        put("deal-name", "textContent", "")
        put("counters", "hidden", True)
        by_id("loading-text").textContent = str(reason)
        for name in _BUTTONS:
            put(name, "disabled", True)
        for name in ("finish", "paused", "today", "pause"):
            put(name, "hidden", True)
        put("carry-on", "hidden", self._dealer.permissions.is_locked)
        if remedy := self._dealer.remedy:
            put("remedy", "textContent", str(remedy.label))
            set_attribute(by_id("remedy"), "data-action", remedy.action)
        put("remedy", "hidden", not remedy)

    def show(self, scene: Scene) -> None:
        put, game = self._properties.put, scene.game
        self._show_names(scene)
        put("moves", "textContent", str(scene.moves))
        put("score", "textContent", str(scene.score or 0))
        put("score-box", "className", "unused" if scene.score is None else "")
        put("tally-box", "className", "" if scene.tally else "unused")
        if scene.tally:
            put("tally-name", "textContent", str(scene.tally.name))
            put("tally", "textContent", str(scene.tally.figure))
        for name in _BUTTONS:
            put(name, "disabled", name == "picker" and scene.permissions.is_locked)
        put("today", "hidden", scene.permissions.is_locked)
        self._show_pause(scene)
        # Not `disabled`, which would throw the focus out from under a key that is pressed again.
        usable = {"undo": scene.can_undo, "redo": scene.can_redo, "hint": scene.state != "won"}
        for name, is_usable in usable.items():
            put(name, "ariaDisabled", "false" if is_usable else "true")
        put("new-deal", "hidden", scene.permissions.is_locked)
        put("hint", "hidden", not scene.offers_hint)
        put("rules", "hidden", scene.offers_hint)
        put("finish", "hidden", not scene.offers_finish)
        put("counters", "hidden", False)
        put("carry-on", "hidden", True)
        put("remedy", "hidden", True)
        self._show_clock()
        # data-moves goes last: whoever watches it may rely on all the rest.
        deal = scene.origin.deal or ""
        self._set_hooks({"game": game.id, "deal": deal, "state": scene.state, "moves": scene.moves})

    def _show_names(self, scene: Scene) -> None:
        """Only when they change, as putting words together is slow beside the rest of a move."""
        put, game = self._properties.put, scene.game
        if (named := (scene.origin, game.title, scene.deal_name, spoken())) != self._named:
            self._named = named
            name = say_as("header", "{game} · {level}", game=game.title, level=game.level)
            title = joined(game.words, scene.origin.label, verbatim(site_name()), between=" · ")
            if not has_own_title(game):
                self._set_title(str(title))
            heading = str(name if game.level else game.title)
            put("game-name", "textContent", heading)
            put("game-name", "className", "long" if len(heading) > _LONGEST_LARGE_NAME else "")
            put("level-rules", "textContent", str(level_rules(game) or ""))
            put("deal-name", "textContent", str(scene.deal_name))
            for key, value in rules_link(game).items():
                set_attribute(by_id("rules"), key.replace("_", "-"), value)

    def _show_pause(self, scene: Scene) -> None:
        put = self._properties.put
        put("pause", "hidden", False)
        put("pause", "className", "unused" if scene.timeline or not scene.takes_input else "")
        put("paused", "hidden", not scene.is_paused)
        put("table", "className", "paused" if scene.is_paused else "")
        if scene.is_paused and not self._is_paused:
            by_id("resume").focus()
        self._is_paused = scene.is_paused

    def _show_clock(self) -> None:
        """Wakes once a second, and only while a running clock is on show."""
        clock, is_shown = self._dealer.attempt.clock, self._dealer.player.settings.is_on("clock")
        seconds = clock.seconds
        self._properties.put("time", "textContent", duration(seconds))
        self._properties.put("time-box", "className", "" if is_shown else "unused")
        if clock.is_running and is_shown:
            self._clock_timer.start(1005 - seconds % 1 * 1000)
        else:
            self._clock_timer.cancel()

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = js.document.title = title

    def _set_hooks(self, hooks: dict[str, object]) -> None:
        for name, value in hooks.items():
            if name not in self._hooks or self._hooks[name] != value:
                set_attribute(self._table, f"data-{name}", value)
        self._hooks = hooks
