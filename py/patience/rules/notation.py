"""Piles and moves, as values and as text.

A pile is its name: `t1`.. columns, `c1`.. cells, `fC` `fD` `fH` `fS` foundations, `w` the waste
and `stock`. As a move's target, `f` is the moved card's own foundation.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from patience.errors import NotationError, quoted
from patience.rules.cards import SUIT_LETTERS, SUIT_NAMES

STOCK, WASTE, HOME = "stock", "w", "f"
COLUMNS = tuple(f"t{number}" for number in range(1, 11))
CELLS = tuple(f"c{number}" for number in range(1, 9))
FOUNDATIONS = tuple(HOME + letter for letter in SUIT_LETTERS)
PILE_INDEX = {
    pile: index for piles in (COLUMNS, CELLS, FOUNDATIONS) for index, pile in enumerate(piles)
}
MAX_MOVES = 10_000


class Move(NamedTuple):
    """`size` cards from the top of one pile to another."""

    source: str
    target: str
    size: int = 1

    def __str__(self) -> str:
        if self.source == STOCK:
            return "draw"
        if self.target == STOCK:
            return "recycle"
        return f"{self.source}-{self.target}" + (f"x{self.size}" if self.size > 1 else "")


DRAW = Move(STOCK, WASTE)
RECYCLE = Move(WASTE, STOCK)

_MOVE = re.compile(r"([tc][1-9][0-9]?|w|f[cdhs])-([tc][1-9][0-9]?|f)(?:x([1-9][0-9]?))?")


def parse_move(text: str) -> Move:
    """The move that `text` spells, in either letter case. Whether it is legal is not checked."""
    word = text.strip().lower()
    if word in ("draw", "recycle"):
        return DRAW if word == "draw" else RECYCLE
    parts = _MOVE.fullmatch(word)
    if not parts:
        raise NotationError(
            f"{quoted(text)} is not a move: write one like t3-t5, t3-t5x4, w-f, draw or recycle."
        )
    source, target, size = parts.groups()
    return Move(source[0] + source[1:].upper(), target, int(size or 1))


def parse_moves(text: str, limit: int | None = MAX_MOVES) -> list[Move]:
    """Moves separated by commas or white space."""
    words = text.replace(",", " ").split()
    if limit is not None and len(words) > limit:
        raise NotationError(f"That is {len(words):,} moves, and the limit is {limit:,}.")
    parsed = {word: parse_move(word) for word in dict.fromkeys(words)}
    return [parsed[word] for word in words]


def format_moves(moves: Iterable[Move]) -> str:
    return ",".join(map(str, moves))


def pile_name(pile: str) -> str:
    """In words: "column 3", "the waste"."""
    if pile in (STOCK, WASTE, HOME):
        return {STOCK: "the stock", WASTE: "the waste", HOME: "its foundation"}[pile]
    if pile in FOUNDATIONS:
        return f"the {SUIT_NAMES[PILE_INDEX[pile]]} foundation"
    return f"{'column' if pile[0] == 't' else 'cell'} {pile[1:]}"
