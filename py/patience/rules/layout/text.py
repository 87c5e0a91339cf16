"""Positions as layout text: the format that pysol-cards prints and Freecell Solver reads."""

from __future__ import annotations

from collections.abc import Iterable

from patience.errors import LayoutError
from patience.rules.cards import CLUBS, DIAMONDS, HEARTS, KING, RANK_LETTERS, SPADES, SUIT_LETTERS
from patience.rules.game import Game
from patience.rules.layout.checks import checked_position
from patience.rules.layout.reader import read_layout
from patience.rules.position import Position

MAX_LAYOUT_BYTES = 64 * 1024
TOO_LONG = "The layout is over 64 KB, far more than any position needs."


def parse_layout(game: Game, text: str) -> Position:
    """The position that `text` describes. Raises LayoutError, naming the fault and its line."""
    if len(text) > MAX_LAYOUT_BYTES or len(text.encode(errors="replace")) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    return checked_position(game, read_layout(text))


def format_layout(game: Game, position: Position) -> str:
    """Text that `parse_layout` reads back as the same position."""
    lines = []
    if game.has_stock:
        lines.append(_line("Talon:", position.stock))
    if position.waste:
        lines.append(_line("Waste:", position.waste))
    if position.pass_number > 1:
        lines.append(f"Pass: {position.pass_number}")
    if position.cards_home:
        lines.append(_line("Foundations:", _foundation_words(position)))
    if any(position.cells):
        lines.append(_line("Freecells:", (card or "-" for card in position.cells)))
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        words = [f"<{card}>" for card in column[:hidden]] + [str(card) for card in column[hidden:]]
        lines.append(" ".join(words) or ":")
    return "\n".join(lines) + "\n"


def _line(label: str, words: Iterable[object]) -> str:
    return " ".join([label, *map(str, words)])


def _foundation_words(position: Position) -> list[str]:
    words = []
    for suit in (HEARTS, CLUBS, DIAMONDS, SPADES):
        whole_runs, rest = divmod(position.foundations[suit], KING)
        ranks = [KING] * whole_runs + [rest] * bool(rest)
        words += [f"{SUIT_LETTERS[suit]}-{RANK_LETTERS[rank - 1]}" for rank in ranks]
    return words
