"""The game picker: every game and level, the kind of deal, and games to pick up again."""

from __future__ import annotations

from itertools import groupby

import js

from patience.errors import PatienceError
from patience.games import GAMES, SiteGame, get_game
from patience.narration.moves import counted
from patience.play.attempt import Attempt
from patience.play.deal_list import RATING_NAMES
from patience.play.origin import Origin
from patience.rules.shuffle import parse_deal
from patience.storage.saves import SAVES, Summary
from patience.ui.dialogs.sheet import Sheet, button, options, switch
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, by_id, h, icon
from patience.ui.table.status import DAMAGE


class GamesDialog:
    def __init__(self, table: GameTable, sheet: Sheet, actions: Actions) -> None:
        self._table = table
        self._player = table.player
        self._sheet = sheet
        actions.add("games", self._show)
        actions.add("open-number", self._open_number)
        actions.add_with_value("choose-game", self._choose)
        actions.add_with_value("pick-up", self._pick_up)

    def _show(self) -> None:
        game, settings = self._table.game, self._player.settings
        families = [list(levels) for _, levels in groupby(GAMES.values(), lambda g: g.family)]
        ratings = {"0": "Any"} | {str(rating): name for rating, name in RATING_NAMES.items()}
        caveat = "Not only proved deals: such a deal may have no solution."
        number = h(
            "input", id="deal-number", inputmode="numeric", autocomplete="off", required=True
        )
        self._sheet.show(
            "games",
            "Games",
            h("ul.games", *map(self._family, families)),
            *self._unfinished(),
            h("h3", f"Next deal of {game.name}"),
            options("rating", "Rating", ratings, settings["rating"]),
            switch("any_shuffle", "Any shuffle", settings.is_on("any_shuffle"), caveat)
            if game.offers_any_shuffle
            else None,
            h(
                "div.buttons",
                button("Deal", "close-then", "new-deal", picture="new", kind="button.primary"),
                button("Daily challenge", "daily", picture="calendar"),
            ),
            h(
                "form.inline",
                h("label.field", h("span", "Deal number"), number),
                h("button.button", "Open"),
                data_submit="open-number",
            ),
        )

    def _family(self, levels: list[SiteGame]) -> Element:
        first = levels[0]
        choices = []
        for game in levels:
            choice = button(str(game.level or "Play"), "choose-game", game.id, kind="button.small")
            choice.setAttribute("aria-label", game.name if game.level else f"Play {game.name}")
            if game is self._table.game:
                choice.setAttribute("aria-current", "true")
            choices.append(choice)
        return h(
            "li",
            h("img", src=_picture_url(first), alt="", width=120, height=75),
            h(
                "div",
                h("h3", str(first.title)),
                h("p", str(first.summary)),
                h("div.levels", *choices),
            ),
        )

    def _unfinished(self) -> list[Element]:
        on_table = SAVES + self._table.attempt.key
        rows = [
            h(
                "button.row",
                h("span", save.origin.game.name, h("small", self._describe(save))),
                icon("chevron-right"),
                type="button",
                data_action="pick-up",
                data_value=key,
            )
            for key, save in self._player.games_in_progress().items()
            if key != on_table
        ]
        return [h("h3", "Unfinished games"), h("div.rows", *rows)] if rows else []

    @staticmethod
    def _describe(save: Summary) -> str:
        practice = " · Practice" * save.origin.is_practice
        return f"{save.origin.label} · {counted(save.cursor, 'move')}{practice}"

    def _choose(self, game_id: str) -> None:
        self._table.pause()
        self._open(self._player.last_attempt(get_game(game_id)))

    def _open_number(self) -> None:
        origin = Origin(self._table.game, parse_deal(by_id("deal-number").value))
        self._sheet.close()
        self._table.open_origin(origin)

    def _pick_up(self, key: str) -> None:
        self._table.pause()
        try:
            attempt = self._player.saves.pick_up(key, self._player.time.stamp())
        finally:
            self._table.resume()
        if attempt is None:
            raise PatienceError(DAMAGE)
        self._open(attempt)

    def _open(self, attempt: Attempt) -> None:
        self._sheet.close()
        self._table.open(attempt)


def _picture_url(game: SiteGame) -> str:
    """The builder puts all artwork in one folder, named after its contents."""
    app_icon = js.document.querySelector("link[rel=icon]").href
    return str(js.URL.new(f"game-{game.family}.svg", app_icon).href)
