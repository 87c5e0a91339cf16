"""Standard FreeCell notation, as in `3a 72 ah 87v6`, and what Freecell Solver prints around it.

A move between columns leaves out its size, so it means something only in its position.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from patience.errors import NotationError, quoted
from patience.rules.game import Game
from patience.rules.notation import CELLS, COLUMNS, HOME, Move, move_words, parse_move
from patience.rules.position import Position
from patience.words import say

# Freecell Solver's eighth cell is k, as h is taken.
_PILES = {str(number): pile for number, pile in enumerate(COLUMNS[:10], 1)}
_PILES |= dict(zip("abcdefgk", CELLS, strict=True)) | {"h": HOME}
_LETTERS = {pile: letter for letter, pile in _PILES.items()}
_MOVE = re.compile("(10|[1-9a-gk])(10|[1-9a-hk])(?:v([1-9a-f]))?")

RULED_LINE = re.compile("-(?:=-)+")
_REMARK = re.compile(
    r"This game is solveable\.|Total number of states checked is \d+\."
    r"|This scan generated \d+ states\."
)
_NO_SOLUTION = ("I could not solve this game", "Iterations count exceeded")


def read_moves(game: Game, position: Position, text: str) -> list[Move]:
    """The moves from `position`, in our notation or, in a game with cells, the standard one.

    Whether they are legal is not checked.
    """
    text = " ".join(text.split())
    if any(remark in text for remark in _NO_SOLUTION):
        raise NotationError(
            say("Freecell Solver found no solution, so there are no moves to play.")
        )
    if "Move: " in text:  # with the position after each
        text = " ".join(re.findall(r"Move: (\S+)", text))
    moves = []
    is_legal = True
    for word in move_words(_REMARK.sub(" ", RULED_LINE.sub(" ", text))):
        is_standard = (
            game.cell_count and "-" not in word and word.lower() not in ("draw", "recycle")
        )
        move = _standard_move(game, position, word) if is_standard else parse_move(word)
        moves.append(move)
        is_legal = is_legal and game.refusal(position, move) is None
        if is_legal:
            position = game.apply_unchecked(position, move)
    return moves


def _standard_move(game: Game, position: Position, word: str) -> Move:
    parts = _MOVE.fullmatch(word.lower())
    if not parts:
        raise NotationError(
            say(
                "{text} is not a move: write one like t3-t5x4, t3-c1 or t3-f, "
                "or like 35, 3a, 3h or 87v6.",
                text=quoted(word),
            )
        )
    source, target = _PILES[parts[1]], _PILES[parts[2]]
    if parts[3]:
        return Move(source, target, int(parts[3], 16))
    if source in game.columns and target in game.columns:
        held, cards = position.cards_at(target), position.cards_at(source)
        for size in range(1, game.run_length(position, source) + 1):
            if held and cards[-size] in game.at(position).riders[held[-1]]:
                return Move(source, target, size)
    return Move(source, target)


def has_standard_notation(game: Game) -> bool:
    """It has letters only for ten columns, the cells and home."""
    return bool(game.cells) and set(game.sources) <= _LETTERS.keys() and not game.stock_piles


def standard_words(game: Game, position: Position, moves: Iterable[Move]) -> list[str]:
    """A legal line of a game with cells."""
    words = []
    for move in moves:
        source, target, size = move
        count = f"v{size:x}" if size > 1 and not position.cards_at(target) else ""
        words.append(_LETTERS[source] + _LETTERS[target] + count)
        position = game.apply_unchecked(position, move)
    return words
