"""What piles are called."""

from __future__ import annotations

from patience.rules.card_names import SUIT_NAMES
from patience.rules.notation import FOUNDATIONS, HOME, PILE_INDEX, STOCK, WASTE
from patience.words import Words, say_as, verbatim


def pile_name(pile: str) -> Words:
    """Inside a sentence: "column 3", "the waste". It names piles that no game has, too."""
    if pile in FOUNDATIONS:
        return say_as("pile", "the {suit} foundation", suit=SUIT_NAMES[PILE_INDEX[pile]])
    if pile in _NAMES:
        return _NAMES[pile]
    number = pile[1:]
    match pile[:1]:
        case "t":
            return say_as("pile", "column {number}", number=number)
        case "c":
            return say_as("pile", "cell {number}", number=number)
        case "p":
            return say_as("pile", "place {number}", number=number)
    return verbatim(pile)


def pile_title(pile: str) -> Words:
    """On its own: "Column 3", "Waste"."""
    if pile in _TITLES:
        return _TITLES[pile]
    number = pile[1:]
    match pile[0]:
        case "t":
            return say_as("pile title", "Column {number}", number=number)
        case "c":
            return say_as("pile title", "Cell {number}", number=number)
    return say_as("pile title", "Place {number}", number=number)


_NAMES = {
    STOCK: say_as("pile", "the stock"),
    WASTE: say_as("pile", "the waste"),
    HOME: say_as("pile", "its foundation"),
}
_TITLES = {
    STOCK: say_as("pile title", "Stock"),
    WASTE: say_as("pile title", "Waste"),
    "fC": say_as("pile title", "Clubs foundation"),
    "fD": say_as("pile title", "Diamonds foundation"),
    "fH": say_as("pile title", "Hearts foundation"),
    "fS": say_as("pile title", "Spades foundation"),
}
