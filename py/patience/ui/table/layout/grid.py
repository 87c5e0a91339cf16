"""A game's plan of its piles, read from the text that declares it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from patience.games import SiteGame
from patience.rules.notation import STOCK, WASTE

_FANS = {"<": "left", ">": "right", "t": "down"}
_OTHER_WING = str.maketrans("<>", "><")


class Cell(NamedTuple):
    column: int
    row: int
    fan: str


@dataclass(frozen=True)
class Grid:
    game: SiteGame
    rows: list[list[str]]

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """In reading order."""
        cells: dict[str, Cell] = {}
        for y, row in enumerate(self.rows):
            for x, word in enumerate(row):
                pile = word.lstrip("<>")
                if pile == WASTE and pile in cells:
                    if self.game.draw_size > 1:
                        fan = "right" if cells[pile].row == y else "down"
                        cells[pile] = cells[pile]._replace(fan=fan)
                    elif row[x + 1 : x + 2] == [STOCK]:
                        cells[pile] = Cell(x, y, "")
                elif pile != ".":
                    cells[pile] = Cell(x, y, _FANS.get(word[0], ""))
        return cells

    @cached_property
    def bank_rows(self) -> list[int]:
        """The rows that columns fan down from: none if they lie sideways."""
        return [y for y, row in enumerate(self.rows) if any(w in self.game.columns for w in row)]

    @cached_property
    def gutters(self) -> list[int]:
        """The grid's columns that start the game's columns, or end them, beside other piles."""
        row = self.rows[self.bank_rows[0]] if self.bank_rows else []
        inside = [x for x, word in enumerate(row) if word in self.game.columns]
        return [x for x in (inside[0], inside[-1] + 1) if 0 < x < len(row)] if inside else []

    def with_tray_at_foot(self) -> Grid:
        """The rows above the columns go below them, with the stock on the thumb's side."""
        *tray, columns = self.rows
        return Grid(self.game, [columns, *(_reflected(self.game, row) for row in tray[::-1])])


def parse_grid(game: SiteGame, text: str, mirrored: bool) -> Grid:
    rows = [line.split() for line in text.strip().splitlines()]
    rows = [[word if word.lstrip("<>") in game.piles else "." for word in row] for row in rows]
    kept = [index for index in range(len(rows[0])) if any(row[index] != "." for row in rows)]
    rows = [[row[index] for index in kept] for row in rows if set(row) != {"."} or len(rows) < 3]
    return Grid(game, [_reflected(game, row) for row in rows] if mirrored else rows)


def _reflected(game: SiteGame, row: list[str]) -> list[str]:
    """Swaps left for right, but piles of a kind keep their order along the row."""
    reflected = [word.translate(_OTHER_WING) for word in row[::-1]]
    for numbered in (game.columns, game.cells, game.foundations, game.reserves):
        in_order = iter([word for word in row if word in numbered])
        reflected = [next(in_order) if word in numbered else word for word in reflected]
    return reflected
