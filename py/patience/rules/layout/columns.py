"""Takes each line as a column, and finds the empty ones and the lines that were only wrapped."""

from __future__ import annotations

import re
from itertools import count, pairwise, takewhile

from patience.errors import LayoutError
from patience.rules.game import Game
from patience.rules.layout.census import Census
from patience.rules.layout.checks import may_be_column, wrong_column_count
from patience.rules.layout.parts import Layout, Line, Text, fault
from patience.words import joined, say


def as_columns(game: Game, text: Text) -> Layout:
    layout, lines = _unwrapped(game, text.layout, text.lines)
    layout = layout._replace(columns=tuple(line.pile for line in lines))
    if len(lines) > game.column_count:
        Census(game, layout).check_surplus()
        raise _too_many(game, lines)
    if len(lines) < game.column_count:
        lines = _with_empty_columns(game, layout, lines, text.blanks)
    for place, line in enumerate(lines, 1):
        if (digits := re.sub("[^0-9]", "", line.marker)) and int(digits) != place:
            reason = say(
                "this is column {place}, but it is numbered {number}.",
                place=str(place),
                number=digits,
            )
            raise fault(line.number, reason)
    return layout._replace(columns=tuple(line.pile for line in lines))


def has_dealt_shape(game: Game, lines: list[Line]) -> bool:
    return _sizes(lines) == _dealt_sizes(game)


def _sizes(lines: list[Line]) -> list[int]:
    return [len(line.pile.entries) for line in lines]


def _dealt_sizes(game: Game) -> list[int]:
    return [len(column) for column in game.deal(1).columns]


def _unwrapped(game: Game, layout: Layout, lines: list[Line]) -> tuple[Layout, list[Line]]:
    """With the lines too many joined to the stock or waste above, where that leaves no doubt."""
    if len(lines) > game.column_count + len(game.deck):
        return layout, lines
    piles = {"stock": layout.stock, "waste": layout.waste}
    for part, pile in piles.items():
        below = (line for line in lines if line.follows == part)
        plain = list(takewhile(lambda line: not (line.marker or line.pile.hidden), below))
        for size in range(min(len(plain), len(lines) - game.column_count), 0, -1):
            last, taken = plain[size - 1], {line.number for line in plain[:size]}
            rest = [line for line in lines if line.number not in taken]
            added = tuple(entry for line in plain[:size] for entry in line.pile.entries)
            is_whole = game.could_be_left_in_stock
            longer = pile._replace(entries=pile.entries + added)
            if last.pile.entries and (
                not may_be_column(game, last.pile)
                or all(line.marker for line in rest)
                or has_dealt_shape(game, rest)
                or (is_whole(len(longer.entries)) and not is_whole(len(pile.entries)))
            ):
                piles[part], lines = longer, rest
                break
    return layout._replace(stock=piles["stock"], waste=piles["waste"]), lines


def _too_many(game: Game, lines: list[Line]) -> LayoutError:
    """Blames a line only if something shows that it is the one too many."""
    reason = wrong_column_count(game, len(lines))
    if len(lines) == game.column_count + 1:
        sizes, dealt = _sizes(lines), _dealt_sizes(game)
        unmarked = [line for line in lines if not line.marker]
        if len(unmarked) == 1 and any(line.marker != ":" for line in lines if line.marker):
            return fault(unmarked[0].number, reason)
        for index, (size, more) in enumerate(pairwise(sizes)):
            if [*sizes[:index], size + more, *sizes[index + 2 :]] == dealt:
                return fault(lines[index + 1 if size else index].number, reason)
    advice = say("Write each pile on one line, however long it is.")
    return LayoutError(joined(reason, advice))


def _with_empty_columns(
    game: Game, layout: Layout, lines: list[Line], blanks: set[int]
) -> list[Line]:
    numbers = [line.number for line in lines]
    gaps = [_blank_run(blanks, numbers[0] - 1, -1)]
    gaps += [len(blanks.intersection(range(above, below))) for above, below in pairwise(numbers)]
    gaps.append(_blank_run(blanks, numbers[-1] + 1, 1))
    wanted = game.column_count - len(lines)
    empties = _empty_columns(gaps, wanted)
    if empties is None:
        if lack := Census(game, layout).lack():
            raise LayoutError(joined(wrong_column_count(game, len(lines)), lack))
        reason = say(
            "{game} has {columns} columns, but the layout has {found}: "
            "write a colon on a line of its own for an empty one.",
            game=game.title,
            columns=game.column_count,
            found=len(lines),
        )
        unclear = say("The blank lines do not show which columns are empty.")
        raise LayoutError(joined(reason, unclear if sum(gaps) > wanted else None))
    empty = Line(0, (), "", "", "")
    filled = [empty] * empties[0]
    for line, after in zip(lines, empties[1:], strict=True):
        filled += [line, *[empty] * after]
    return filled


def _blank_run(blanks: set[int], start: int, step: int) -> int:
    return len(list(takewhile(blanks.__contains__, count(start, step))))


def _empty_columns(gaps: list[int], wanted: int) -> list[int] | None:
    """How many of each gap's blank lines are columns. The first and last gaps are the ends."""
    above, *inner, below = gaps
    if len(inner) > 1 and sum(inner) > wanted and (spacing := min(inner)):
        # Text with a blank line after every line has one after an empty column too.
        above, below = above // (spacing + 1), below // (spacing + 1)
        inner = [(gap - spacing) // (spacing + 1) for gap in inner]
    left = wanted - sum(inner)
    if left < 0:
        is_one_gap = sum(map(bool, inner)) == 1
        return [0, *(min(gap, wanted) for gap in inner), 0] if is_one_gap else None
    fewest, most = max(0, left - below), min(above, left)
    return [most, *inner, left - most] if fewest == most else None
