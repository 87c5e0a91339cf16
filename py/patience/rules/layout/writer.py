"""Writes a position's parts as layout text."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from patience.rules.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    KING,
    RANK_LETTERS,
    SPADES,
    SUIT_LETTERS,
    Card,
    Cards,
)


def write_layout(
    columns: tuple[Cards, ...],
    hidden: tuple[int, ...],
    foundations: tuple[int, ...],
    cells: tuple[Card | None, ...],
    stock: Cards,
    waste: Cards,
    pass_number: int,
    *,
    has_stock: bool,
    rows: tuple[int, ...] = (),
) -> str:
    """`rows` gives the places in each row, if the table is not made of columns."""
    lines = []
    if has_stock:
        lines.append(_line("Talon:", stock))
    if waste:
        lines.append(_line("Waste:", waste))
    if pass_number > 1:
        lines.append(f"Pass: {pass_number}")
    if any(foundations) and not rows:
        lines.append(_line("Foundations:", _foundation_words(foundations)))
    if any(cells):
        lines.append(_line("Freecells:", (card or "-" for card in cells)))
    piles = map(_pile, columns, hidden)
    if rows:
        lines += [" ".join(pile or "-" for pile in islice(piles, size)) for size in rows]
    else:
        lines += [pile or ":" for pile in piles]
    return "\n".join(lines) + "\n"


def _pile(cards: Cards, down: int) -> str:
    return " ".join([*(f"<{card}>" for card in cards[:down]), *map(str, cards[down:])])


def _line(label: str, words: Iterable[object]) -> str:
    return " ".join([label, *map(str, words)])


def _foundation_words(foundations: tuple[int, ...]) -> list[str]:
    words = []
    for suit in (HEARTS, CLUBS, DIAMONDS, SPADES):
        for below in range(0, foundations[suit], KING):
            rank = min(KING, foundations[suit] - below)
            words.append(f"{SUIT_LETTERS[suit]}-{RANK_LETTERS[rank - 1]}")
    return words
