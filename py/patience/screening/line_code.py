"""Lines of moves in about two characters a move, for storing proofs.

A move is a letter for its source, a letter for its target and, for a run, its length: `ce4` is
t3-t5x4. A draw and a recycle take one letter each. A move that the letters cannot spell is its
notation in brackets. Stored proofs depend on these letters.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from patience.errors import NotationError, quoted
from patience.rules.notation import (
    CELLS,
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    PLACES,
    RECYCLE,
    RESERVE,
    STOCK,
    WASTE,
    Move,
    parse_move,
)

_PILES = {
    **dict(zip(ascii_lowercase[:22], COLUMNS[:10] + CELLS + FOUNDATIONS[:4], strict=True)),
    **dict(zip(ascii_uppercase + "()", PLACES, strict=True)),
    **{"w": WASTE, "z": HOME, "+": STOCK, "*": RESERVE},
}
_LETTERS = {pile: letter for letter, pile in _PILES.items()}
_STOCK_MOVES = {"x": DRAW, "y": RECYCLE}
_STOCK_LETTERS = {move: letter for letter, move in _STOCK_MOVES.items()}
_CODE = r"[xy]|[a-wA-Z()+*][a-rwzA-Z()+](?:[1-5][0-9]|[2-9])?|\[[-\w]+\]"


def encode_line(moves: Iterable[Move]) -> str:
    return "".join(_STOCK_LETTERS.get(move) or _code(move) for move in moves)


def decode_line(text: str) -> list[Move]:
    """The moves that `encode_line` wrote. Whether they are legal is not checked."""
    codes = re.findall(_CODE, text)
    if "".join(codes) != text:
        raise NotationError(f"{quoted(text)} is not an encoded line of moves.")
    return [_STOCK_MOVES.get(code) or _move(code) for code in codes]


def _code(move: Move) -> str:
    if move.source not in _LETTERS or move.target not in _LETTERS or move.size > 59:
        return f"[{move}]"
    return _LETTERS[move.source] + _LETTERS[move.target] + (str(move.size) if move.size > 1 else "")


def _move(code: str) -> Move:
    if code[0] == "[":
        return parse_move(code[1:-1])
    return Move(_PILES[code[0]], _PILES[code[1]], int(code[2:] or 1))
