"""Reads layout text, as people type and save it, into piles. Knows nothing of any game."""

from __future__ import annotations

import re
from typing import NamedTuple

from patience.errors import LayoutError, quoted
from patience.rules.cards import KING, RANK_LETTERS, SUIT_LETTERS, Card, Cards

# What keyboards, editors and spreadsheets write, and what it stands for.
_PLAIN = str.maketrans(
    dict(zip("♣♧♦♢♥♡♠♤", "CCDDHHSS", strict=True))
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys(",;|\"'`\u2018\u2019\u201c\u201d\x1a", " ")
    | dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060", "")
)
_LABELS = {
    spelling: part
    for part, spellings in {
        "stock": "talon stock deck",
        "waste": "waste",
        "pass": "pass",
        "foundations": "foundations foundation founds",
        "cells": "freecells freecell cells fc",
    }.items()
    for spelling in spellings.split()
}
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"10": 10}
_HEIGHTS = _RANKS | {str(height): height for height in range(KING + 1)}
_CARDS = {
    spelling: Card(rank, suit)
    for rank_text, rank in _RANKS.items()
    for suit, letter in enumerate(SUIT_LETTERS)
    for spelling in (rank_text + letter, letter + rank_text)
}
_NO_CARD = ("-", "--", "*", "EMPTY", "(EMPTY)")


class Pile(NamedTuple):
    line: int
    cards: Cards = ()
    hidden: int = 0


class Layout:
    """What a text says. A part that it leaves out is empty, at line 0."""

    def __init__(self) -> None:
        self.columns: list[Pile] = []
        self.stock: Cards = ()
        self.waste: Cards = ()
        self.cells: list[Card | None] = []
        self.foundations: list[tuple[int, int]] = []  # suit and height, as listed
        self.pass_number = 1
        self.lines: dict[str, int] = {}  # where each labelled part is
        # Lines skipped as titles that may be mistyped columns, to blame if one is missing.
        self.doubts: list[LayoutError] = []


def fault(line: int, reason: str) -> LayoutError:
    return LayoutError(f"Line {line}: {reason}")


def read_layout(text: str) -> Layout:
    layout = Layout()
    uncoloured = re.sub(r"\x1b\[[0-9;]*m", "", text)  # saved from a terminal
    for number, typed in enumerate(uncoloured.splitlines(), 1):
        line = typed.translate(_PLAIN).partition("#")[0].partition("//")[0]
        label, colon, rest = line.partition(":")
        part = _LABELS.get("".join(label.lower().split())) if colon else None
        if part and not _is_title(part, rest):
            _read_part(layout, number, part, rest)
        elif bare := _bare_label(line):
            _read_part(layout, number, *bare)
        elif re.fullmatch(r"(?i)(pass|redeal).*[0-9]", line.strip()):
            # Skipping it as a title would leave no card missing to show the mistake.
            raise fault(number, "write the pass that is under way as Pass: 2.")
        elif line.strip():
            _read_unlabelled(layout, number, line.strip())
    return layout


def _bare_label(line: str) -> tuple[str, str] | None:
    """The part and its text, in a line like "Pass 2" that lacks only the colon."""
    label, *words = line.replace("=", " ").split() or [""]
    part, text = _LABELS.get(label.lower()), " ".join(words)
    if not (part and text):
        return None
    try:
        _read_part(Layout(), 0, part, text)
    except LayoutError:
        return None
    return part, text


def _is_title(part: str, rest: str) -> bool:
    # "FreeCell: deal 617" starts like a list of cells.
    words = _words(rest)
    return part == "cells" and _is_prose(words) and any(len(word) > 3 for word in words)


def _read_part(layout: Layout, line: int, part: str, text: str) -> None:
    if part in layout.lines:
        raise fault(line, f"line {layout.lines[part]} has already given the {part}.")
    layout.lines[part] = line
    if part == "stock":
        layout.stock = _cards(line, _words(text))
    elif part == "pass":
        layout.pass_number = _pass_number(line, text.strip())
    elif "<" in text:
        raise fault(line, f"no card lies face down in the {part}.")
    elif part == "waste":
        layout.waste = _cards(line, _words(text))
    elif part == "cells":
        layout.cells = _cells(line, text)
    else:
        words = [word for word in text.split() if word.upper() not in _NO_CARD]
        layout.foundations = [_foundation(line, word) for word in words]


def _read_unlabelled(layout: Layout, line: int, text: str) -> None:
    marker = re.match(r"(?i)(?:(?:t|col|column|pile|stack|row) ?)?([0-9]{1,2}) ?[:.)]|:", text)
    rest = text[marker.end() :] if marker else text
    words = _words(rest)
    if not _is_prose(words) or text[0] == ":":
        if marker and marker[1] and int(marker[1]) != len(layout.columns) + 1:
            place = len(layout.columns) + 1
            raise fault(line, f"this is column {place}, but it is numbered {marker[1]}.")
        layout.columns.append(_column(line, rest))
    elif _may_be_column(words, after_a_column=bool(layout.columns)):
        unknown = next(word for word in words if not _is_card_or_gap(word))
        layout.doubts.append(_not_a_card(line, unknown))


def _words(text: str) -> list[str]:
    return text.replace("<", " ").replace(">", " ").split()


def _is_card_or_gap(word: str) -> bool:
    return word.upper() in _CARDS or word.upper() in _NO_CARD


def _is_prose(words: list[str]) -> bool:
    """Are cards in the minority? In a sentence, "as" and "ah" are not aces."""
    cards = sum(word.upper() in _CARDS for word in words)
    others = sum(not _is_card_or_gap(word) for word in words)
    return others > cards


def _may_be_column(words: list[str], after_a_column: bool) -> bool:
    if not any(map(str.isalnum, "".join(words))):
        return False
    has_card = any(word in _CARDS for word in words)
    is_terse = all(len(word) <= 3 for word in words)
    return has_card or is_terse or (after_a_column and len(words) == 1)


def _column(line: int, text: str) -> Pile:
    cards: list[Card] = []
    hidden = 0
    face_down = False
    for word in text.replace("<", " < ").replace(">", " > ").split():
        if word in ("<", ">"):
            if face_down == (word == "<"):
                raise fault(line, "each < needs its >, as in <7H>.")
            face_down = not face_down
        elif word.upper() not in _NO_CARD:
            cards.append(_card(line, word))
            hidden += face_down
            if face_down and hidden < len(cards):
                raise fault(line, f"the face-down {cards[-1]} lies on a face-up card.")
    if face_down:
        raise fault(line, "each < needs its >, as in <7H>.")
    return Pile(line, tuple(cards), hidden)


def _cells(line: int, text: str) -> list[Card | None]:
    # Freecell Solver gives each cell four characters, and leaves an empty one blank.
    text = text.rstrip()
    fields = [text[start : start + 4] for start in range(0, len(text), 4)]
    aligned = all(re.fullmatch(r" {4}| [ 1]\w\w", field) for field in fields)
    words = [field.strip() or "-" for field in fields] if aligned else text.split()
    return [None if word.upper() in _NO_CARD else _card(line, word) for word in words]


def _foundation(line: int, word: str) -> tuple[int, int]:
    if card := _CARDS.get(word.upper()):
        return card.suit, card.rank
    suit, _, height = word.upper().partition("-")
    if len(suit) != 1 or suit not in SUIT_LETTERS or height not in _HEIGHTS:
        raise fault(line, f"{quoted(word)} is not a foundation: write suit and top rank, like H-5.")
    return SUIT_LETTERS.index(suit), _HEIGHTS[height]


def _pass_number(line: int, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 9 and int(text)):
        raise fault(line, f"{quoted(text)} is not a pass number: the first pass is 1.")
    return int(text)


def _cards(line: int, words: list[str]) -> Cards:
    return tuple(_card(line, word) for word in words if word.upper() not in _NO_CARD)


def _card(line: int, word: str) -> Card:
    if word.upper() not in _CARDS:
        raise _not_a_card(line, word)
    return _CARDS[word.upper()]


def _not_a_card(line: int, word: str) -> LayoutError:
    if word.endswith(":"):
        labels = "Talon, Waste, Pass, Foundations or Freecells"
        return fault(line, f"{quoted(word)} is not a label: use {labels}.")
    return fault(line, f"{quoted(word)} is not a card: write rank and suit, like 7H, TS or 10S.")
