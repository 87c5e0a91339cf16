"""What a layout's text says, before any game judges it, and where it says so."""

from __future__ import annotations

from typing import NamedTuple

from patience.errors import LayoutError
from patience.rules.cards import Card, Cards
from patience.words import Words, say

Where = int | Words  # a line's number, or a pile's name in a format that has no lines


class Entry(NamedTuple):
    card: Card
    where: Where
    is_face_down: bool = False


class Pile(NamedTuple):
    where: Where = 0
    entries: tuple[Entry, ...] = ()

    @property
    def cards(self) -> Cards:
        return tuple(entry.card for entry in self.entries)

    @property
    def hidden(self) -> int:
        return sum(entry.is_face_down for entry in self.entries)


class Line(NamedTuple):
    """A line of cards with no label: a column, a row, or more of the line above."""

    number: int
    slots: tuple[Entry | None, ...]  # None where a dash stands for no card
    typed: str
    marker: str  # what came before the cards: ":", "3." or "Column 3:"
    follows: str  # the labelled part last seen, if any

    @property
    def pile(self) -> Pile:
        return Pile(self.number, tuple(filter(None, self.slots)))


class Doubt(NamedTuple):
    """A line skipped as a title, to blame if it seems to hold what is missing."""

    number: int
    error: LayoutError
    cards: Cards
    likeness: int  # to a column; 0 for none
    line: str


class Layout(NamedTuple):
    """A part that the text leaves out is empty."""

    wheres: dict[str, Where]  # of each labelled part that is there
    stock: Pile = Pile()
    waste: Pile = Pile()
    cells: tuple[Entry | None, ...] = ()
    foundations: tuple[tuple[int, int], ...] = ()  # suit and top rank, as listed
    pass_number: int = 1
    columns: tuple[Pile, ...] = ()
    reserve: tuple[Entry | None, ...] = ()
    base: int = 0


class Text(NamedTuple):
    """Layout text whose lines are not yet arranged into the columns of `layout`."""

    layout: Layout
    lines: list[Line]
    blanks: set[int]
    doubts: list[Doubt]
    heading: str  # "rows" or "columns", if a line says which
    guesses: list[Words]  # how it was read, where it could have been meant otherwise


def fault(where: Where, reason: Words) -> LayoutError:
    if isinstance(where, int):
        # Translators: the reason is a whole sentence, worded to follow a colon.
        return LayoutError(say("Line {line}: {reason}", line=str(where), reason=reason))
    # Translators: the reason is a whole sentence, worded to follow a colon.
    return LayoutError(say("{place}: {reason}", place=where, reason=reason))
