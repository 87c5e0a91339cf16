"""Other ways to take lines that make no position as they stand: as a stock, or a whole deck."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from patience.errors import LayoutError
from patience.rules.game import Game
from patience.rules.layout.parts import Entry, Line, Pile, Text
from patience.words import Words, say

_STOCK_FIRST = say("The cards above the table were read as the stock, with the first drawn first.")
_STOCK_LAST = say("The cards after the table were read as the stock, with the first drawn first.")


def other_readings(game: Game, text: Text) -> Iterator[Text]:
    lines = text.lines
    if len(lines) == 1 and (whole := _whole_deck(game, text)):
        yield whole
    elif game.has_stock and len(lines) <= len(game.deck):
        for count in range(1, len(lines)):
            splits = (lines[:count], lines[count:]), (lines[-count:], lines[:-count])
            for (stock, table), guess in zip(splits, (_STOCK_FIRST, _STOCK_LAST), strict=True):
                if all(_may_be_stock(text, line) for line in stock):
                    yield _with_stock(game, text._replace(lines=table), stock, guess)


def _may_be_stock(text: Text, line: Line) -> bool:
    is_free = "stock" not in text.layout.wheres or line.follows == "stock"
    return is_free and not line.marker and all(line.slots)


def _with_stock(game: Game, text: Text, lines: list[Line], guess: Words) -> Text:
    layout, deal = text.layout, game.deal(1)
    entries = tuple(entry for line in lines for entry in line.pile.entries)
    where = lines[0].number
    if deal.waste and not layout.waste.entries and len(entries) == len(deal.stock) + 1:
        # The card that starts the waste has a line to itself, or else comes first.
        alone = [line.pile.entries[0] for line in lines if len(line.slots) == 1]
        first = alone[0] if len(alone) == 1 else entries[0]
        entries = tuple(entry for entry in entries if entry is not first)
        layout = layout._replace(waste=Pile(first.where, (first,)))
    layout = layout._replace(
        wheres={"stock": where, "waste": where} | layout.wheres,
        stock=Pile(where, layout.stock.entries + entries),
    )
    guesses = text.guesses + [guess] * ("stock" not in text.layout.wheres)
    return text._replace(layout=layout, guesses=guesses)


def _whole_deck(game: Game, text: Text) -> Text | None:
    """One line, with the table first."""
    [line], sizes = text.lines, [len(column) for column in game.deal(1).columns]
    table, rest = line.slots[: sum(sizes)], line.slots[sum(sizes) :]
    if len(table) < sum(sizes) or (rest and not game.has_stock) or not all(rest):
        return None
    if game.places:
        piles = [table]
    elif text.heading == "columns":
        cards = iter(table)
        piles = [tuple(islice(cards, size)) for size in sizes]
    elif text.heading == "rows":
        piles = _dealt_in_rows(table, sizes)
    else:
        raise LayoutError(
            say(
                "One line of cards may go along the rows or down the columns: "
                "put Rows: or Columns: above it."
            )
        )
    text = text._replace(lines=[line._replace(slots=pile) for pile in piles], heading="columns")
    return _with_stock(game, text, [line._replace(slots=rest)], _STOCK_LAST) if rest else text


def _dealt_in_rows(
    slots: tuple[Entry | None, ...], sizes: list[int]
) -> list[tuple[Entry | None, ...]]:
    turns = [n for row in range(max(sizes)) for n, size in enumerate(sizes) if size > row]
    dealt = list(zip(turns, slots, strict=True))
    return [tuple(slot for turn, slot in dealt if turn == n) for n in range(len(sizes))]
