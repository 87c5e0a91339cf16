"""Starts the page: makes its parts, and connects them to the dealer and to the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js
from pyodide.ffi import create_proxy

from patience.dealer import Dealer
from patience.games import add_games, offer_only
from patience.play.deal_list import DealList
from patience.record.player import OLD_KEYS, Player
from patience.record.settings import SETTINGS
from patience.rules.position import Position
from patience.table.events import Event as Happening
from patience.table.events import Opened, SetOff, Shifted, Won
from patience.table.messages import Message
from patience.ui.input.actions import Actions
from patience.ui.input.echo import Echo
from patience.ui.input.keyboard import Keyboard
from patience.ui.input.pointer import Pointer
from patience.ui.platform import address, runtime
from patience.ui.platform.browser import TIME, LocalStorage, fresh_random
from patience.ui.platform.dom import AfterFrame, Event, Timer, in_background, listen
from patience.ui.platform.exercises import fetch_for_address, is_wanted_by_address
from patience.ui.platform.keeper import IndexedDatabase, Keeper
from patience.ui.platform.language import LanguageSwitch, follow_language
from patience.ui.platform.later import Later, fetch_modules
from patience.ui.platform.solver_link import SolverLink
from patience.ui.table.appearance import Appearance
from patience.ui.table.reminder import Reminder
from patience.ui.table.set_off import set_off
from patience.ui.table.view import View
from patience.words import Words

if TYPE_CHECKING:
    from patience.ui.dialogs import Dialogs


async def start() -> None:
    try:
        add_games(runtime.own_games())
        offer_only(runtime.site_games())
        await follow_language()
        if any(name.startswith(OLD_KEYS) for name in LocalStorage().names()):
            await fetch_modules()  # what an earlier release stored is taken over before play
        await Page(DealList(await runtime.winnable_text())).open()
    except Exception as error:
        runtime.tell_loader(f"{type(error).__name__}: {error}")
        raise
    runtime.tell_loader(None)


class Page:
    def __init__(self, deals: DealList) -> None:
        self._storage = LocalStorage()
        player = Player(self._storage, IndexedDatabase(), deals, TIME, fresh_random())
        player.settings.defaults["table"] = runtime.site_table()
        dealer = self._dealer = Dealer(player, self._show)
        view = self._view = View(dealer)
        echo = Echo()
        actions = self._actions = Actions(dealer, echo)
        self._pointer = Pointer(dealer, view.board, echo)
        self._keyboard = Keyboard(dealer, view, actions)
        self._appearance = Appearance(dealer, view)
        self._reminder = Reminder(dealer)
        self._keeper = Keeper(dealer, self._reminder.show_soon)
        self._languages = LanguageSwitch(dealer, self._on_language)
        self._later = Later(dealer, self._add_the_rest)
        self._dialogs: Dialogs | None = None
        self._untold: list[Happening] = []  # the last events, for dialogs that are still to come
        self._is_offline_ready = False
        self._received = ""  # from another device, until there is a dialog to offer it
        actions.report_problem = self._report
        actions.after = self._keyboard.rescue_focus
        actions.postpone = self._later.then
        actions.add("retry-later", self._later.retry)
        actions.add("retry-address", self._follow_address)
        self._solver = SolverLink(dealer)
        self._address = address.Follower()
        self._is_address_due = False
        self._ask_timer = Timer(self._ask_solver)
        self._after_frame = AfterFrame(self._catch_up)

    async def open(self) -> None:
        await self._keeper.load()
        await fetch_for_address(self._dealer, self._later)
        board = self._view.board
        asks_for_solver, received = address.asks_for_solver(), address.read_received()
        shows_cards = board.element.childElementCount > 0
        self._appearance.apply()
        self._dealer.set_absent("hidden", bool(js.document.hidden))
        self._open_address()
        js.document.documentElement.removeAttribute("data-picture")
        if not shows_cards:
            board.motion.fade_in()
        js.ResizeObserver.new(create_proxy(self._on_resize)).observe(board.element)
        listen(js.window, "popstate", self._on_new_address)
        listen(js.window, "resize", lambda _: self._view.notice.release_height())
        listen(js.window, "languagechange", lambda _: self._languages.follow())
        listen(js.window, "storage", self._on_storage)
        listen(js.window, "pagehide", lambda _: self._set_hidden(True))
        listen(js.window, "pageshow", lambda _: self._set_hidden(js.document.hidden))
        listen(js.document, "visibilitychange", lambda _: self._set_hidden(js.document.hidden))
        if asks_for_solver:
            self._actions.run("solve")
        self._offer_received(received)
        self._languages.check()
        runtime.on_offline_ready(self._on_offline_ready)
        self._pointer.play_early_presses()
        AfterFrame(self._later.fetch_soon).start()

    def _add_the_rest(self) -> None:
        from patience.ui.dialogs import Dialogs

        dealer, actions = self._dealer, self._actions
        dealer.add_help()
        dialogs = Dialogs(dealer, self._view, actions, self._apply_settings, self._languages)
        dialogs.sheet.after_closing = self._keyboard.rescue_focus
        dialogs.menu.is_offline_ready = self._is_offline_ready
        actions.add("carry-on", dealer.open_game)
        self._dialogs, actions.postpone = dialogs, None
        dialogs.follow(self._untold)
        self._offer_received(self._received)

    def _report(self, problem: Words) -> None:
        if self._dialogs:
            self._dialogs.sheet.report(problem)
        else:
            self._dealer.tell(Message(problem, tone="bad"))

    def _show(self, events: list[Happening]) -> None:
        """Everything that follows a command, in order."""
        if events and isinstance(events[0], SetOff):
            self._set_off(events[0].position)
            return
        scene = self._dealer.scene
        is_new_game = any(isinstance(event, Opened) for event in events)
        if is_new_game:
            self._pointer.cancel_drag()
        self._pointer.follow_move()
        self._view.show(events)
        self._pointer.mark_targets()
        self._keyboard.follow(events)
        if self._dialogs:
            self._dialogs.follow(events)
        elif any(isinstance(event, Opened | Shifted) for event in events):
            self._untold = events
            self._later.forget_wish()
        self._keeper.follow()
        self._is_address_due |= is_new_game
        # A reload in the middle of a look at a past game must bring back the player's own.
        if scene and self._is_address_due and not self._dealer.is_visiting:
            self._is_address_due = False
            self._address.follow(scene.origin, scene.permissions, self._dealer.rival.challenge)
            self._reminder.show_soon()
        for event in events:
            if isinstance(event, Shifted) and event.is_play:
                runtime.tell_host("move", self._dealer.attempt)
            elif isinstance(event, Won):
                runtime.tell_host("win", self._dealer.attempt)
                self._reminder.show_soon()
        if any(isinstance(event, Shifted) for event in events):
            self._after_frame.start()
        else:
            self._view.catch_up()
            self._ask_timer.start(0)
            if events:
                self._appearance.keep_picture_soon()

    def _set_off(self, position: Position) -> None:
        view = self._view
        if view.board.motion.is_wanted:
            set_off(view.board, position)
            view.sounds.wake()
            self._after_frame.start()
        else:
            self._dealer.catch_up()

    def _ask_solver(self) -> None:
        if self._later.is_here:
            self._solver.ask()

    def _catch_up(self) -> None:
        """What a move leaves until its frame is drawn."""
        self._dealer.catch_up()
        self._appearance.keep_picture_soon()

    def _open_address(self) -> None:
        self._dealer.open_address(address.read_parameters)
        if self._dealer.scene:
            runtime.tell_host("ready", self._dealer.attempt)

    def _apply_settings(self) -> None:
        self._dealer.reload_settings()
        self._reminder.show_soon()  # an import may have brought today's win
        self._appearance.apply()
        self._languages.follow()

    def _on_language(self, problem: Words | None) -> None:
        if not problem:
            self._view.notice.start_afresh()
            self._show([Opened(has_new_cards=True, is_dealt=False)])
            self._reminder.show()
        if self._dialogs:
            self._dialogs.sheet.redraw()
        if problem:
            self._report(problem)

    def _on_offline_ready(self) -> None:
        self._is_offline_ready = True
        if self._dialogs:
            self._dialogs.menu.is_offline_ready = True
        self._dealer.note_offline_ready()

    def _on_resize(self, *_: object) -> None:
        if self._view.board.has_resized():
            self._dealer.conclude()
            self._pointer.cancel_drag()
            self._view.notice.hold_height()
            self._view.board.refit()

    def _on_new_address(self, _: Event) -> None:
        if self._dialogs:
            self._dialogs.sheet.close()
        self._appearance.apply()
        received = address.read_received()
        self._follow_address()
        self._languages.follow()
        self._offer_received(received)

    def _offer_received(self, text: str) -> None:
        self._received = "" if self._dialogs else text
        if text and self._dialogs and not runtime.is_embedded():
            self._actions.run("receive", text)

    def _follow_address(self) -> None:
        async def fetch_and_open() -> None:
            await self._later.fetch()  # for the deals of another game
            await fetch_for_address(self._dealer, self._later)
            self._open_address()

        if is_wanted_by_address(self._dealer) or not self._later.is_here:
            in_background(fetch_and_open())
        else:
            self._open_address()

    def _on_storage(self, event: Event) -> None:
        key = str(event.key).removeprefix(self._storage.prefix)
        if key == SETTINGS:
            self._apply_settings()
        else:
            self._keeper.note_change(key, is_removed=not isinstance(event.newValue, str))

    def _set_hidden(self, is_hidden: bool) -> None:
        self._pointer.cancel_drag()
        self._dealer.set_absent("hidden", bool(is_hidden))
        self._keeper.sync_now()
        if is_hidden:
            self._appearance.keep_picture()
        else:
            if self._dialogs:
                self._dialogs.sheet.follow_date()
            self._reminder.show_soon()
