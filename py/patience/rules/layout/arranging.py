"""Decides how the lines of a text make up a game's table."""

from __future__ import annotations

from contextlib import suppress

from patience.errors import LayoutError
from patience.rules.game import Game
from patience.rules.layout.census import Census
from patience.rules.layout.checks import check_parts, checked_position
from patience.rules.layout.columns import as_columns, has_dealt_shape
from patience.rules.layout.parts import Layout, Text
from patience.rules.layout.rows import as_rows, check_nearly_dealt, may_be_rows
from patience.rules.position import Position
from patience.words import joined, say

_ROWS_OR_COLUMNS = say(
    "These lines may be rows or columns. If they are rows, as on the screen, put Rows: above them "
    "and write - for each gap. If they are columns, write a colon for each empty one."
)
_IF_ROWS = say("If the lines are rows, put Rows: above them.")


def arranged_position(game: Game, text: Text) -> Position:
    check_parts(game, text.layout)
    _check_skipped_lines(game, text)
    if not text.lines:
        raise LayoutError(say("The layout has no columns: write one a line, like QD 4D TD 7S."))
    # Where columns fan sideways, people head them as rows.
    is_square = all(len(line.slots) == game.column_count for line in text.lines)
    if text.heading == "rows" and (is_square or not has_dealt_shape(game, text.lines)):
        return checked_position(game, as_rows(game, text).layout)
    if text.heading != "columns" and may_be_rows(game, text):
        return _rows_or_columns(game, text)
    return _as_columns(game, text)


def _check_skipped_lines(game: Game, text: Text) -> None:
    """A line is a title only so long as nothing is missing that it might have held."""
    if not text.doubts:
        return
    census = Census(game, text.layout._replace(columns=tuple(line.pile for line in text.lines)))
    if not census.is_short:
        return
    unnamed = set(census.unnamed)
    lacks_line = len(text.lines) < game.column_count
    # Below the last column, a line is more likely a footer.
    last = text.lines[-1].number if text.lines else 0
    scores = [
        (
            len(unnamed.intersection(doubt.cards)),
            doubt.likeness * (2 if doubt.number < last else 1),
            index,
        )
        for index, doubt in enumerate(text.doubts)
    ]
    held, likeness, index = max(scores)
    if (lacks_line and likeness) or held > 1 or (held and held == len(text.doubts[index].cards)):
        raise text.doubts[index].error


def _as_columns(game: Game, text: Text) -> Position:
    return checked_position(game, as_columns(game, text))


def _rows_or_columns(game: Game, text: Text) -> Position:
    has_every_column = len(text.lines) == game.column_count
    rows = None
    with suppress(LayoutError):
        rows = as_rows(game, text)
    by_rows = _position_if_any(game, rows.layout) if rows else None
    try:
        by_columns = _as_columns(game, text)
    except LayoutError as error:
        if rows and rows.is_sure:
            return checked_position(game, rows.layout)
        check_nearly_dealt(game, text.lines)
        if by_rows:
            raise LayoutError(_ROWS_OR_COLUMNS) from None
        raise LayoutError(joined(error.words, None if has_every_column else _IF_ROWS)) from None
    # A line for every column, with no holes, is the form that is written and stored.
    if not (rows and by_rows) or (has_every_column and not rows.has_holes):
        return by_columns
    if not rows.is_sure:
        raise LayoutError(_ROWS_OR_COLUMNS)
    return by_rows


def _position_if_any(game: Game, layout: Layout) -> Position | None:
    try:
        return checked_position(game, layout)
    except LayoutError:
        return None
