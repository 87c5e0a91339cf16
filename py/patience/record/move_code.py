"""Moves in about two characters each, as attempts store them.

A move is the size of its run if that is over one, then its source, then its target: `4ce` is
t3-t5x4. A pile with no letter is named in brackets, so a new kind of pile needs no new code. No
move's code begins another's, so one game continues another just when its code does.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase, ascii_uppercase

from patience.record.store import invalid
from patience.rules.notation import DRAW, RECYCLE, Move

# Stored games depend on these letters.
_PILES = {
    **dict(zip(ascii_lowercase, (f"t{number}" for number in range(1, 19)), strict=False)),
    **dict(zip("stuvwxyz", (f"c{number}" for number in range(1, 9)), strict=True)),
    **dict(zip(ascii_uppercase + "<>", (f"p{number}" for number in range(1, 29)), strict=True)),
    **{"^": "f", "_": "w", "#": "stock", "=": "r"},
}
_LETTERS = {pile: letter for letter, pile in _PILES.items()}
_STOCK_MOVES = {".": DRAW, "!": RECYCLE}
_STOCK_LETTERS = {move: letter for letter, move in _STOCK_MOVES.items()}
_PILE = r"[a-zA-Z<>^_#=]|\(\w{1,8}\)"
_MOVE = re.compile(f"([1-9][0-9]{{0,2}})?({_PILE})({_PILE})|[.!]")


def encode_moves(moves: Iterable[Move]) -> str:
    return "".join(map(_code, moves))


def decode_moves(code: str) -> list[Move]:
    """Raises PatienceError for text that is no code. Whether the moves are legal is not checked."""
    found = list(_MOVE.finditer(code))
    if sum(len(match[0]) for match in found) != len(code):
        raise invalid("moves")
    return [
        _STOCK_MOVES.get(match[0]) or Move(_pile(match[2]), _pile(match[3]), int(match[1] or 1))
        for match in found
    ]


@cache
def _code(move: Move) -> str:
    piles = (_LETTERS.get(pile, f"({pile})") for pile in (move.source, move.target))
    return _STOCK_LETTERS.get(move) or (str(move.size) if move.size > 1 else "") + "".join(piles)


def _pile(code: str) -> str:
    return _PILES.get(code, code[1:-1])
