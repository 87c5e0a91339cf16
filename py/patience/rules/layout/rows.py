"""Takes each line as a row, as the cards lie on the screen."""

from __future__ import annotations

import re
from typing import NamedTuple

from patience.rules.game import Game
from patience.rules.layout.parts import Entry, Layout, Line, Pile, Text, fault
from patience.rules.layout.spelling import PLAIN, is_slot
from patience.words import say

_Slots = tuple[Entry | None, ...]


class Rows(NamedTuple):
    layout: Layout
    is_sure: bool  # no row's cards could belong to other columns
    has_holes: bool  # a card comes after a gap, which no line of a column would have


def may_be_rows(game: Game, text: Text) -> bool:
    widths = [len(_fields(line)) for line in text.lines]
    names_columns = any(re.match("(?i)[:tcps]", line.marker) for line in text.lines)
    return widths[0] == max(widths) == game.column_count and not names_columns


def as_rows(game: Game, text: Text) -> Rows:
    width, lines = game.column_count, text.lines
    dealt = _dealt_rows(game)
    is_dealt = _sizes(lines) == [len(row) for row in dealt]
    columns: list[list[Entry]] = [[] for _ in range(width)]
    is_sure, has_holes = True, False
    for depth, line in enumerate(lines):
        slots = _fields(line)
        if len(slots) > width:
            reason = say(
                "{game} has {columns} columns, but this row has {found}.",
                game=game.title,
                columns=width,
                found=len(slots),
            )
            raise fault(line.number, reason)
        reaching = [index for index, column in enumerate(columns) if len(column) == depth]
        places = list(range(len(slots)))
        if len(slots) < width and all(slots):
            aligned = _aligned(line, lines[0], width, exactly=is_dealt) if depth else None
            if len(slots) == len(reaching):
                places = reaching
            elif aligned and (not is_dealt or set(aligned) <= set(reaching)):
                places = aligned
            elif is_dealt:
                places = dealt[depth]
            else:
                is_sure = False
        filled = [place for place, entry in zip(places, slots, strict=True) if entry]
        # One dash before the cards may be a bullet, and spaces there an indent.
        has_holes |= slots[:2] == (None, None) and bool(filled)
        has_holes |= bool(filled) and filled[-1] - filled[0] >= len(filled)
        for place, entry in zip(filled, filter(None, slots), strict=True):
            if place not in reaching:
                above = lines[len(columns[place])]
                reason = say(
                    "column {column} has no card in this row, but has {code} on line {line}. "
                    "Write - for each gap in a row.",
                    column=str(place + 1),
                    code=str(entry.card),
                    line=str(line.number),
                )
                raise fault(above.number, reason)
            columns[place].append(entry)
    piles = tuple(Pile(0, tuple(column)) for column in columns)
    return Rows(text.layout._replace(columns=piles), is_sure, has_holes)


def check_nearly_dealt(game: Game, lines: list[Line]) -> None:
    """Blames the one line that keeps the text from having the rows of an opening deal."""
    dealt = [len(row) for row in _dealt_rows(game)]
    if len(lines) != len(dealt):
        return
    odd = [row for row in zip(lines, _sizes(lines), dealt, strict=True) if row[1] != row[2]]
    if len(odd) == 1:
        line, found, size = odd[0]
        reason = say("this row has {found} where a deal has {dealt}.", found=found, dealt=size)
        raise fault(line.number, reason)


def _sizes(lines: list[Line]) -> list[int]:
    return [len(line.pile.entries) for line in lines]


def _dealt_rows(game: Game) -> list[list[int]]:
    """The columns that each row of an opening deal reaches."""
    sizes = [len(column) for column in game.deal(1).columns]
    return [[n for n, size in enumerate(sizes) if size > depth] for depth in range(max(sizes))]


def _fields(line: Line) -> _Slots:
    """A line's slots, with a gap for each empty cell of a spreadsheet."""
    cells = [cell.translate(PLAIN).split() for cell in re.split("[,;\t]", line.typed)]
    if any(len(cell) > 1 for cell in cells) or sum(map(len, cells)) != len(line.slots):
        return line.slots
    slots = iter(line.slots)
    while cells and not cells[-1]:
        cells.pop()
    return tuple(next(slots) if cell else None for cell in cells)


def _aligned(line: Line, first: Line, width: int, *, exactly: bool) -> list[int] | None:
    """The columns that a short row's cards stand under, if spaces were used to show that."""
    spans, heads = _spans(line), _spans(first)
    if len(heads) != width or len(spans) != len(line.slots):
        return None
    places = [
        next((n for n, head in enumerate(heads) if span[0] < head[1] and head[0] < span[1]), -1)
        for span in spans
    ]
    is_spaced = "  " in line.typed.expandtabs().rstrip()[heads[0][0] :]
    is_clear = -1 not in places and len(set(places)) == len(places)
    if exactly and is_clear:
        pairs = zip(spans, (heads[place] for place in places), strict=True)
        is_clear = all(span[0] == head[0] or span[1] == head[1] for span, head in pairs)
    return places if is_spaced and is_clear else None


def _spans(line: Line) -> list[tuple[int, int]]:
    words = re.finditer(r"\S+", line.typed.translate(PLAIN).expandtabs())
    return [word.span() for word in words if is_slot(word[0].strip("<>"))]
