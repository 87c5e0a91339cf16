"""The game picker: every game and level, the kind of deal, and games to pick up again."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.games import get_game
from patience.play.deal_list import RATING_NAMES
from patience.play.origin import Origin
from patience.ui.dialogs.controls import button, field, options, switch
from patience.ui.dialogs.game_list import game_list
from patience.ui.dialogs.saved_games import SavedGames
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import by_id, h
from patience.words import say, say_as


class GamesDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._saved = SavedGames(dealer, sheet, actions, self._show)
        actions.add("games", self._show)
        actions.add_with_value("open-number", self._open_number)
        actions.add_with_value("note-number", self._note_number)
        actions.add_with_value("choose-game", self._choose)

    def _show(self, focus: str = "") -> None:
        game, settings = self._dealer.attempt.game, self._dealer.player.settings
        ratings = {"0": say_as("rating", "Any")} | {
            str(n): name for n, name in RATING_NAMES.items()
        }
        fair = say("Only deals that the adviser has won without peeking.")
        caveat = say("Not only proved deals: such a deal may have no solution.")
        number = h(
            "input",
            id="deal-number",
            type="text",
            autocomplete="off",
            data_enter="open-number",
            data_change="note-number",
            aria_describedby="namesake",
        )
        deal = say_as("button", "Deal")
        self._sheet.show(
            "games",
            say("Games"),
            *game_list(self._dealer.player, game),
            *self._saved.lists(),
            h("h3", say("Next deal of {game}", game=game)),
            options("rating", say("Kind of shuffle"), ratings, settings["rating"]),
            h("p.note", say("The rules stay the same: some shuffles are just easier to win.")),
            switch("fair_deals", say("Fair deals"), settings.is_on("fair_deals"), fair)
            if self._dealer.player.deals.fair_deals(game)
            else None,
            switch("any_shuffle", say("Any shuffle"), settings.is_on("any_shuffle"), caveat)
            if game.offers_any_shuffle
            else None,
            h(
                "div.buttons",
                button(deal, "close-then", "new-deal", picture="new", kind="button.primary"),
                button(say("Daily challenge"), "daily", picture="calendar"),
            ),
            h(
                "div.inline",
                field(say("Deal number"), number),
                button(say_as("button", "Open"), "open-number"),
            ),
            h("div", id="namesake", role="status"),
            focus=focus,
        )

    def _choose(self, game_id: str) -> None:
        self._sheet.close()
        self._dealer.open_game(get_game(game_id))

    def _note_number(self, typed: str) -> None:
        """Other programs may deal other cards under the same number."""
        note, deal = self._dealer.attempt.game.namesake(typed) or (None, None)
        offer = deal and button(say("Open deal {deal}", deal=str(deal)), "open-number", deal)
        by_id("namesake").replaceChildren(*filter(None, (note and h("p.note", note), offer)))

    def _open_number(self, offered: str) -> None:
        game = self._dealer.attempt.game
        origin = Origin(game, game.deal_named(offered or by_id("deal-number").value))
        self._sheet.close()
        self._dealer.open_origin(origin)
