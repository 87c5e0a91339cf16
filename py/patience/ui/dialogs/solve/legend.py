"""What each label and sign of a game's layout text means."""

from __future__ import annotations

from patience.games import SiteGame
from patience.ui.platform.dom import Element, h
from patience.words import Words, say


def legend(game: SiteGame) -> Element:
    rows = (
        h("div", h("dt", h("code", sign)), h("dd", meaning))
        for sign, meaning in _meanings(game).items()
    )
    return h("dl.layout-key", *rows)


def _meanings(game: SiteGame) -> dict[str, Words]:
    meanings = {"7H TS": say("Cards: the rank, with T for 10, and then the suit, C, D, H or S.")}
    if game.has_stock:
        meanings["Talon:"] = say("The stock, with the next card to be drawn first.")
    if game.has_waste:
        meanings["Waste:"] = say("The cards that have been drawn, with the top one last.")
    if game.draw_size and game.pass_limit != 1:
        meanings["Pass:"] = say("Which pass through the stock this is. Leave it out in the first.")
    if game.home.takes_whole_suits:
        meanings["Foundations:"] = say("S-K for each whole run of spades that has left, and so on.")
    elif game.foundations:
        meanings["Foundations:"] = say("The top card home in each suit: H-5 is hearts up to the 5.")
    if game.has_base:
        meanings["Base:"] = say("The rank that the foundations start from.")
    if game.reserves:
        meanings["Reserve:"] = say("The cards of the reserve, with the top one last.")
    if game.cells:
        meanings["Freecells:"] = say("The card in each cell, with - for an empty one.")
    if game.places:
        meanings["9H - 8C"] = say("A row a line, from the top, with - for a card that has gone.")
    else:
        meanings["9H 8C"] = say("A column a line, with the card that is free to move last.")
        meanings[":"] = say("An empty column.")
    if game.hides_cards:
        meanings["<7H>"] = say("A card that lies face down.")
    if game.has_unseen_cards:
        sign = "?? <??>" if game.hides_cards else "??"
        meanings[sign] = say("A card that you have not seen.")
    return meanings
