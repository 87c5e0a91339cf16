"""How to move cards, by pointer, keyboard and screen reader."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.games import SiteGame
from patience.games.descriptions import rules_text
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import guide_url
from patience.ui.platform.dom import h
from patience.words import Words, say, say_as

_KEYS = (
    (say_as("keys", "Left, Right"), say("Go to the next pile")),
    (
        say_as("keys", "Up, Down"),
        say("Take more or fewer cards of a run, then go to the row above or below"),
    ),
    (say_as("keys", "Space"), say("Pick cards up, or put them down here")),
    (say_as("keys", "Enter"), say("Play the cards where they go best")),
    (say_as("keys", "Esc"), say("Put the cards back, or close a review")),
    (
        say_as("keys", "1 to 9, 0"),
        say("Pick up from, or put down on, that column. Twice plays its best move"),
    ),
    ("W", say("Pick up the waste card. Twice plays it")),
    ("S", say("Pick up the stock's card, where it lies face up")),
    ("V", say("Pick up the reserve's card. Twice plays it")),
    ("C", say("Put the card in a free cell, or pick up the next cell's card")),
    ("F", say("Send the card to its foundation")),
    ("D", say("Draw from the stock, or turn the waste over")),
    ("R, T", say("Read out this pile, or the whole table")),
    ("U, Y", say("Undo and redo; also Ctrl+Z and Ctrl+Y")),
    ("H", say("Hint; Enter then plays it")),
    ("E", say("Finish, when it is offered")),
    ("N", say("Start a new deal")),
    ("P", say("Pause, or carry on")),
    ("?", say("Show this help")),
)


def _about_taps(game: SiteGame) -> Words:
    if game.foundations:
        return say(
            "Drag a card, or tap it and it moves by itself: to a foundation if it can, or else "
            "to a column. To choose where it goes, turn on Tap to select in Settings."
        )
    if game.stock.is_face_up:
        return say(
            "Tap a card to play it. If it has several partners, tap the one that you want. "
            "The button beside the stock draws a card without playing it."
        )
    return say("Tap a card to play it, or the stock to draw.")


class HelpDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        actions.add("help", self._show)

    def _show(self) -> None:
        game = self._dealer.attempt.game
        guide = h(
            "a", say("{game} in full", game=game.title), href=guide_url(game), target="_blank"
        )
        rules = (h("li", sentence) for sentence in rules_text(game))
        keys = (h("div", h("dt", h("kbd", key)), h("dd", meaning)) for key, meaning in _KEYS)
        self._sheet.show(
            "help",
            say("Help and keys") if guide_url(game) else say_as("button", "Rules"),
            h("p", game.how_to, " ", guide) if guide_url(game) else h("ul.rules", *rules),
            h("p", _about_taps(game)),
            h("h3", say("Keyboard")),
            h("dl.keys", *keys),
            h("h3", say("Screen readers")),
            h(
                "p",
                say(
                    "Each pile is a button, followed by its face-up cards. Press one pile to pick "
                    "up, and another to put down. Press the same pile again to hold fewer cards."
                ),
            ),
        )
