"""What piles are called."""

from __future__ import annotations

from patience.rules.card_names import SUIT_NAMES
from patience.rules.notation import FOUNDATIONS, HOME, RESERVE, STOCK, WASTE, suit_of
from patience.words import Words, say_as, verbatim


def pile_name(pile: str) -> Words:
    """Inside a sentence: "column 3", "the waste". It names piles that no game has, too."""
    if pile in FOUNDATIONS:
        suit = SUIT_NAMES[suit_of(pile)]
        if pile.endswith("2"):
            return say_as("pile", "the second {suit} foundation", suit=suit)
        return say_as("pile", "the {suit} foundation", suit=suit)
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
        case "r":
            return say_as("pile", "reserve {number}", number=number)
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
        case "r":
            return say_as("pile title", "Reserve {number}", number=number)
        case "f":
            return say_as("pile title", "{foundation} 2", foundation=_TITLES[pile[:2]])
    return say_as("pile title", "Place {number}", number=number)


_NAMES = {
    STOCK: say_as("pile", "the stock"),
    WASTE: say_as("pile", "the waste"),
    RESERVE: say_as("pile", "the reserve"),
    HOME: say_as("pile", "its foundation"),
}
_TITLES = {
    STOCK: say_as("pile title", "Stock"),
    WASTE: say_as("pile title", "Waste"),
    RESERVE: say_as("pile title", "Reserve"),
    "fC": say_as("pile title", "Clubs foundation"),
    "fD": say_as("pile title", "Diamonds foundation"),
    "fH": say_as("pile title", "Hearts foundation"),
    "fS": say_as("pile title", "Spades foundation"),
}
