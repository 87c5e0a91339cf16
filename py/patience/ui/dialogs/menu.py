"""The menu."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.dealer.rival import WATCH_RIVAL
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import rules_link
from patience.ui.platform.dom import Element, h, icon
from patience.ui.platform.runtime import site_has, site_name, site_pages
from patience.words import joined, say, say_as, verbatim


class MenuDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self.is_offline_ready = False
        actions.add("menu", self._show)

    def _show(self) -> None:
        permissions = self._dealer.permissions
        elsewhere = [
            button(say("Games"), "games", picture="games", kind="tile"),
            button(say("Daily challenge"), "daily", picture="calendar", kind="tile"),
        ]
        tiles = [
            *([] if permissions.is_locked else elsewhere),
            button(say("Statistics"), "statistics", picture="stats", kind="tile"),
            button(say("Settings"), "settings", picture="settings", kind="tile"),
        ]
        guide = rules_link(self._dealer.attempt.game)
        solve = button(say("Solve my game"), "solve", picture="paste", kind="row")
        learn = button(say("Learn"), "learn", picture="coach", kind="row")
        history = button(say("History"), "history", picture="clock", kind="row")
        send = button(say("Send to another device"), "send", picture="upload", kind="row")
        share = button(say_as("title", "Share"), "share", picture="share", kind="row")
        promise = say("No ads, no account, no tracking.") if site_has("addsNothing") else None
        own_pages = (
            h("a.row", icon("book"), verbatim(title), href=address, target="_blank")
            for address, title in site_pages().items()
        )
        offline = say("Ready to play offline.") if self.is_offline_ready else None
        self._sheet.show(
            "menu",
            verbatim(site_name()),
            h("div.tiles", *tiles),
            h(
                "div.rows",
                h("a.row", icon("book"), say("Rules and strategy"), **guide),
                None if permissions.is_locked else learn,
                None if permissions.is_locked else history,
                button(say("Help and keys"), "help", picture="keyboard", kind="row"),
                *(self._help_rows() if permissions.allows_help else []),
                solve if permissions.allows_help and not permissions.is_locked else None,
                share if permissions.allows_help else None,  # its link would lead to help
                send if permissions.allows_sending else None,
                *own_pages,
            ),
            h("p.note", joined(promise, offline)),
        )

    def _help_rows(self) -> list[Element | None]:
        attempt = self._dealer.attempt
        if attempt.is_won or attempt.origin.is_practice:
            review, watch = say("Review this game"), say("Watch a solution")
        else:
            review, watch = say("Give up and review"), say("Give up and watch a solution")
        theirs = WATCH_RIVAL.label if attempt.is_won else say("Give up and watch their game")
        return [
            button(review, "close-then", "review", picture="review", kind="row"),
            button(watch, "close-then", "watch", picture="play", kind="row"),
            button(theirs, "close-then", WATCH_RIVAL.action, picture="trophy", kind="row")
            if self._dealer.rival.challenge
            else None,
        ]
