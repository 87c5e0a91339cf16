"""Piles and moves, as values and as text.

A pile is its name: `t1`.. columns, `p1`.. places, `c1`.. cells, `fC` `fD` `fH` `fS` foundations,
`fC2`.. a second deck's, `r` the reserve or `r1`.. its spread cards, `w` the waste and `stock`. As a
move's target, `f` is wherever the moved card goes home.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from patience.errors import NotationError, quoted
from patience.rules.cards import SUIT_LETTERS
from patience.words import say


class Kind(Enum):
    """What sort of pile a name stands for."""

    COLUMN = auto()
    PLACE = auto()  # of one card, in overlapping rows
    CELL = auto()
    FOUNDATION = auto()
    RESERVE = auto()
    WASTE = auto()
    STOCK = auto()


STOCK, WASTE, RESERVE, HOME = "stock", "w", "r", "f"
COLUMNS = tuple(f"t{number}" for number in range(1, 19))
PLACES = tuple(f"p{number}" for number in range(1, 29))
CELLS = tuple(f"c{number}" for number in range(1, 9))
SPREAD = tuple(f"r{number}" for number in range(1, 29))
FOUNDATIONS = tuple(HOME + letter + deck for deck in ("", "2") for letter in SUIT_LETTERS)

_PILES = {
    Kind.COLUMN: COLUMNS,
    Kind.PLACE: PLACES,
    Kind.CELL: CELLS,
    Kind.FOUNDATION: FOUNDATIONS,
    Kind.RESERVE: (*SPREAD, RESERVE),
    Kind.WASTE: (WASTE,),
    Kind.STOCK: (STOCK,),
}
KIND = {pile: kind for kind, piles in _PILES.items() for pile in piles}
PILE_INDEX = {pile: index for piles in _PILES.values() for index, pile in enumerate(piles)}
MAX_MOVES = 10_000


class Move(NamedTuple):
    """`size` cards from the top of one pile to another.

    A pair of the stock's and the waste's top cards has size 2, to tell it from a draw.
    """

    source: str
    target: str
    size: int = 1

    def __str__(self) -> str:
        if {self.source, self.target} != {STOCK, WASTE}:
            return f"{self.source}-{self.target}" + (f"x{self.size}" if self.size > 1 else "")
        if self.size > 1:
            return f"{self.source}-{self.target}"
        return "draw" if self.source == STOCK else "recycle"


DRAW = Move(STOCK, WASTE)
RECYCLE = Move(WASTE, STOCK)
STOCK_MOVES = (DRAW, RECYCLE)

_PILE = "[tcpr][1-9][0-9]?|[wr]|stock"
_MOVE = re.compile(f"({_PILE}|f[cdhs]2?)-({_PILE}|f)(?:x([1-9][0-9]?|10[0-4]))?")


def between(source: str, target: str, size: int = 1) -> Move:
    """The move of cards from one pile to another, which is never a draw or a recycle."""
    return Move(source, target, 2 if {source, target} == {STOCK, WASTE} else size)


def suit_of(foundation: str) -> int:
    return PILE_INDEX[foundation] % len(SUIT_LETTERS)


def parse_move(text: str) -> Move:
    """The move that `text` spells, in either letter case. Whether it is legal is not checked."""
    word = text.strip().lower()
    if word in ("draw", "recycle"):
        return DRAW if word == "draw" else RECYCLE
    parts = _MOVE.fullmatch(word)
    if not parts:
        raise NotationError(
            say(
                "{text} is not a move: write one like t3-t5, t3-t5x4, w-f, draw or recycle.",
                text=quoted(text),
            )
        )
    source, target, size = parts.groups()
    if source.startswith(HOME):
        source = HOME + source[1:].upper()
    return between(source, target, int(size or 1))


def parse_moves(text: str, limit: int | None = MAX_MOVES) -> list[Move]:
    """Moves separated by commas or white space."""
    words = move_words(text, limit)
    parsed = {word: parse_move(word) for word in dict.fromkeys(words)}
    return [parsed[word] for word in words]


def move_words(text: str, limit: int | None = MAX_MOVES) -> list[str]:
    words = text.replace(",", " ").split()
    if limit is not None and len(words) > limit:
        raise NotationError(
            say("That is {moves} moves, and the limit is {limit}.", moves=len(words), limit=limit)
        )
    return words


def format_moves(moves: Iterable[Move]) -> str:
    return ",".join(map(str, moves))
