"""The menu and the help sheet."""

from __future__ import annotations

from patience.ui.dialogs.sheet import Sheet, button
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.input.keyboard import KEYS
from patience.ui.platform.dom import h, icon
from patience.ui.table.status import StatusDisplay, guide_url


class MenuDialogs:
    def __init__(
        self, table: GameTable, sheet: Sheet, actions: Actions, status: StatusDisplay
    ) -> None:
        self._table = table
        self._sheet = sheet
        self._status = status
        self._actions = actions
        actions.add("menu", self._show_menu)
        actions.add("help", self._show_help)
        actions.add_with_value("close-then", self._close_then)

    def _close_then(self, action: str) -> None:
        self._sheet.close()
        self._actions.run(action)

    def _show_menu(self) -> None:
        attempt = self._table.attempt
        is_over = attempt.is_won or attempt.origin.is_practice
        tiles = [
            button(label, action, picture=picture, kind="tile")
            for label, action, picture in (
                ("Games", "games", "games"),
                ("Daily challenge", "daily", "calendar"),
                ("Statistics", "statistics", "stats"),
                ("Settings", "settings", "settings"),
            )
        ]
        review = "Review this game" if is_over else "Give up and review"
        watch = "Watch a solution" if is_over else "Give up and watch a solution"
        rows = (
            h(
                "a.row",
                icon("book"),
                "Rules and strategy",
                href=guide_url(attempt.game),
                target="_blank",
            ),
            button("Help and keys", "help", picture="keyboard", kind="row"),
            button(review, "close-then", "review", picture="review", kind="row"),
            button(watch, "close-then", "watch", picture="play", kind="row"),
            button("Solve my game", "solve", picture="paste", kind="row"),
            button("Share this position", "share", picture="share", kind="row"),
            button("Embed", "embed", picture="code", kind="row"),
        )
        offline = " Ready to play offline." * self._status.is_offline_ready
        self._sheet.show(
            "menu",
            "Patience",
            h("div.tiles", *tiles),
            h("div.rows", *rows),
            h("p.note", f"No ads, no account, no tracking.{offline}"),
        )

    def _show_help(self) -> None:
        game = self._table.game
        keys = (h("div", h("dt", h("kbd", key)), h("dd", meaning)) for key, meaning in KEYS)
        self._sheet.show(
            "help",
            "Help and keys",
            h(
                "p",
                f"{game.how_to} ",
                h("a", f"{game.title} in full", href=guide_url(game), target="_blank"),
            ),
            h(
                "p",
                "Drag a card, or tap it to play it: home if it can go, else to the next column "
                "that takes it. To choose the target yourself, turn on Tap to select in Settings.",
            ),
            h("h3", "Keyboard"),
            h("dl.keys", *keys),
            h("h3", "Screen readers"),
            h(
                "p",
                "Each pile is a button, followed by its face-up cards. Press one pile to pick up, "
                "and another to put down. Press the same pile again to hold fewer cards.",
            ),
        )
