"""Starts the page: makes its parts and connects them to each other and to the browser."""

from __future__ import annotations

import js
from pyodide.ffi import create_proxy

from patience.play.deal_list import DealList
from patience.storage.player import Player
from patience.storage.settings import SETTINGS
from patience.ui.dialogs.daily import DailyDialog
from patience.ui.dialogs.games import GamesDialog
from patience.ui.dialogs.menu import MenuDialogs
from patience.ui.dialogs.settings import SettingsDialog
from patience.ui.dialogs.share import ShareDialogs
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.statistics import StatisticsDialog
from patience.ui.dialogs.win import WinScreen
from patience.ui.game_table import GameTable
from patience.ui.hints import Hints
from patience.ui.input.actions import Actions
from patience.ui.input.hand import Hand
from patience.ui.input.keyboard import Keyboard
from patience.ui.input.pointer import Pointer
from patience.ui.navigation import Navigation
from patience.ui.platform.browser import TIME, LocalStorage, fresh_random
from patience.ui.platform.dom import Event, listen
from patience.ui.platform.runtime import tell_loader, winnable_text
from patience.ui.prover import Prover
from patience.ui.replay import Replay
from patience.ui.table.appearance import Appearance
from patience.ui.table.status import StatusDisplay


async def start() -> None:
    try:
        Page(DealList(await winnable_text())).open()
    except Exception as error:
        tell_loader(f"{type(error).__name__}: {error}")
        raise
    tell_loader(None)


class Page:
    def __init__(self, deals: DealList) -> None:
        self._storage = LocalStorage()
        table = self._table = GameTable(Player(self._storage, deals, TIME, fresh_random()))
        sheet = self._sheet = Sheet(table.notice)
        actions = Actions(sheet.report)
        actions.add("undo", table.undo)
        actions.add("redo", table.redo)
        actions.add("restart", table.restart)
        actions.add("close", sheet.close)

        # Watchers run in the order in which they are made: input, proofs, help, then the display.
        hand = Hand(table)
        self._pointer = Pointer(table, hand)
        keyboard = Keyboard(table, hand, actions)
        sheet.on_close.append(keyboard.rescue_focus)
        prover = self._prover = Prover(table)
        hints = Hints(table, prover, actions)
        Replay(table, prover, actions)
        self._status = StatusDisplay(table, prover, hints, actions)
        self._navigation = Navigation(table, self._status, actions)
        self._appearance = Appearance(table)

        MenuDialogs(table, sheet, actions, self._status)
        GamesDialog(table, sheet, actions)
        DailyDialog(table, sheet, actions)
        StatisticsDialog(table, sheet, actions, self._apply_settings)
        SettingsDialog(table, sheet, actions, self._apply_settings)
        ShareDialogs(table, sheet, actions)
        WinScreen(table, sheet, actions, prover)
        prover.askers.append(hints.question_ahead)

    def open(self) -> None:
        board = self._table.board
        shows_cards = board.element.childElementCount > 0
        self._appearance.apply()
        self._navigation.open_address()
        js.document.documentElement.removeAttribute("data-picture")
        if not shows_cards:
            board.motion.fade_in()
        js.ResizeObserver.new(create_proxy(self._on_resize)).observe(board.element)
        listen(js.window, "popstate", self._on_new_address)
        listen(js.window, "storage", self._on_storage)
        listen(js.window, "pagehide", lambda _: self._leave())
        listen(js.document, "visibilitychange", self._on_visibility)

    def _apply_settings(self) -> None:
        self._table.player.settings.reload()
        self._appearance.apply()
        self._status.refresh()
        self._prover.ask()

    def _on_resize(self, *_: object) -> None:
        if self._table.board.has_resized():
            self._pointer.cancel_drag()
            self._table.board.refit()

    def _on_new_address(self, _: Event) -> None:
        self._sheet.close()
        self._appearance.apply()
        self._navigation.open_address()

    def _on_storage(self, event: Event) -> None:
        key = str(event.key).removeprefix(self._storage.prefix)
        if key == SETTINGS:
            self._apply_settings()
        else:
            self._navigation.on_stored_elsewhere(key)

    def _on_visibility(self, _: Event) -> None:
        if js.document.hidden:
            self._leave()
        else:
            self._table.resume()
            self._prover.ask()
        self._status.show_clock()

    def _leave(self) -> None:
        self._pointer.cancel_drag()
        self._table.pause()
        self._appearance.keep_picture()
