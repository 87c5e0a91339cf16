"""The game picker: every game, the unfinished ones, the kind of deal, and a deal by number."""

from __future__ import annotations

import js

from patience.dealer import Dealer
from patience.dealer.choices import Shelf, favourites, offered, shelves
from patience.dealer.deals import deal_kind, deal_kinds
from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.narration.levels import full_name
from patience.play.origin import Origin
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.game_list import favourite_row, shelf_row
from patience.ui.dialogs.saved_games import SavedGames
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, by_id, h, js_value
from patience.words import say, say_as

_MOST_FAVOURITES = 3
_ROOM_FOR_ALL = "(min-height: 1100px), (min-width: 700px) and (min-height: 620px)"

# The name of each kind of deal, and what it means.
_KINDS = {
    "": (
        say_as("kind of deal", "Gentle start"),
        say("Your first deals of each game are easy ones. Then any that can be won."),
    ),
    "winnable": (say_as("kind of deal", "Winnable"), say("Any deal that can be won.")),
    "gentle": (say_as("rating", "Gentle"), say("Deals that are easy to win.")),
    "tricky": (say_as("rating", "Tricky"), say("Deals that take some thought to win.")),
    "tough": (say_as("rating", "Tough"), say("Deals that are hard to win, but can be.")),
    "fair": (
        say_as("kind of deal", "Fair"),
        say("Deals that the computer has won without seeing the face-down cards."),
    ),
    "any": (say("Any shuffle"), say("As with real cards, some deals cannot be won.")),
}


class GamesDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._saved = SavedGames(dealer, sheet, actions, self._show)
        actions.add("games", self._show)
        actions.add_with_value("unfold", _unfold)
        actions.add_with_value("choose-game", self._choose)
        actions.add_with_value("choose-deal-kind", self._choose_kind)
        actions.add_with_value("open-number", self._open_number)
        actions.add_with_value("note-number", self._note_number)

    def _show(self, focus: str = "") -> None:
        """On a phone all is folded, but for a newcomer the game on the table."""
        game, played = self._dealer.attempt.game, favourites(self._dealer.player)
        liked = [other for other in played if other is not game][:_MOST_FAVOURITES]
        unfinished = self._saved.row(is_open=bool(focus))
        has_room, is_new = js.matchMedia(_ROOM_FOR_ALL).matches, not (liked or unfinished)
        rows = (
            shelf_row(
                shelf,
                _usual(shelf, [game, *played]),
                game,
                has_room or (is_new and game in shelf.games),
            )
            for shelf in shelves(offered(self._dealer.player))
        )
        self._sheet.show(
            "games",
            say("Games"),
            favourite_row(liked),
            h("ul.shelves", unfinished, *rows),
            beside=button(say("Change the rules"), "change-rules", kind="button.small"),
            foot=h("div", self._deals(game), h("div", id="deal-note", role="status")),
            focus=focus,
            again=self._show_again,
        )
        for index, fold in enumerate(_folds()):
            fold.dataset.value = index

    def _show_again(self) -> None:
        unfolded = [fold.ariaExpanded == "true" for fold in _folds()]
        self._show()
        for fold, is_open in zip(_folds(), unfolded, strict=False):
            _set_open(fold, is_open)

    def _deals(self, game: SiteGame) -> Element:
        player = self._dealer.player
        chosen = deal_kind(player, game)
        kinds = (
            h("option", _KINDS[kind][0], value=kind, selected=kind == chosen)
            for kind in deal_kinds(player, game)
        )
        select = h("select", *kinds, id="deal-kind", data_change="choose-deal-kind")
        number = h(
            "input",
            id="deal-number",
            type="text",
            autocomplete="off",
            enterkeyhint="go",
            data_enter="open-number",
            data_change="note-number",
            aria_describedby="deal-note",
        )
        return h(
            "div.deals",
            field(say("Kind of deal"), select),
            field(say("Deal number"), number),
            button(say_as("button", "Open"), "open-number", kind="button.small"),
            role="group",
            aria_label=say("Next deal of {game}", game=game),
        )

    def _choose(self, game_id: str) -> None:
        self._sheet.close()
        self._dealer.open_game(get_game(game_id))

    def _choose_kind(self, kind: str) -> None:
        self._dealer.choose("deal_kind", kind)
        deal = say_as("button", "Deal")
        _note(
            h("p.note", _KINDS[kind][1]),
            button(deal, "close-then", "new-deal", picture="new", kind="button.primary"),
        )

    def _note_number(self, typed: str) -> None:
        """Says which game it is for, or that other programs deal other cards under it."""
        game = self._dealer.attempt.game
        note, deal = game.namesake(typed) or (None, None)
        offer = deal and button(say("Open deal {deal}", deal=str(deal)), "open-number", deal)
        _note(h("p.note", note or full_name(game)), *filter(None, [offer]))

    def _open_number(self, offered: str) -> None:
        game, box = self._dealer.attempt.game, by_id("deal-number")
        if not (offered or box.value.strip()):
            box.focus()
            raise PatienceError(say("Type a deal number first."))
        origin = Origin(game, game.deal_named(offered or box.value))
        self._sheet.close()
        self._dealer.open_origin(origin)


def _usual(shelf: Shelf, preferred: list[SiteGame]) -> SiteGame:
    """The level of a shelf's main game that this player would want."""
    levels = shelf.families[0]
    return next((game for game in preferred if game in levels), levels[0])


def _folds() -> list[Element]:
    return list(js.document.querySelectorAll("[data-action=unfold]"))


def _set_open(fold: Element, is_open: bool) -> None:
    fold.ariaExpanded = "true" if is_open else "false"
    fold.closest(".shelf").lastElementChild.hidden = not is_open


def _unfold(index: str) -> None:
    """Opens or closes a row. Without room for all, the others close."""
    has_room = js.matchMedia(_ROOM_FOR_ALL).matches
    for fold in _folds():
        is_pressed = fold.dataset.value == index
        if is_pressed or not has_room:
            _set_open(fold, is_pressed and fold.ariaExpanded != "true")
    opened = js.document.querySelector(f"[data-action=unfold][data-value='{index}']")
    opened.closest(".shelf").scrollIntoView(js_value({"block": "nearest"}))


def _note(*content: Element) -> None:
    by_id("deal-note").replaceChildren(*content)
