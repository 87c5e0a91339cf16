"""The stock: what a draw and a recycle do."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from patience.rules.notation import DRAW, STOCK, WASTE, Move
from patience.rules.position import Position
from patience.words import Words, say

_EMPTY = say("The stock is empty.")


class Stock:
    """What may be asked of any stock."""

    piles: tuple[str, ...] = ()
    draw_size = 0  # cards that a draw turns onto the waste
    passes: int | None = None
    face_up = False
    onto_columns = False  # a draw puts a card on each column
    needs_full_columns = False  # and is refused while one is empty

    @property
    def is_face_up(self) -> bool:
        """Does its top card show, and play?"""
        return self.face_up

    def refusal(self, position: Position, move: Move, title: Words | str) -> Words | None:
        return say("{game} has no stock.", game=title)

    def play(self, position: Position, move: Move) -> Position:
        """Carries out a draw or recycle that was not refused."""
        raise NotImplementedError


@dataclass(frozen=True)
class NoStock(Stock):
    pass


@dataclass(frozen=True)
class TurnedStock(Stock):
    """A draw turns cards onto the waste, and a recycle turns the waste into a new stock."""

    piles = (STOCK, WASTE)

    draw_size: int = 1
    passes: int | None = None
    _: KW_ONLY
    face_up: bool = False

    def refusal(self, position: Position, move: Move, title: Words | str) -> Words | None:
        if move == DRAW:
            return None if position.stock else _EMPTY
        if self.passes == 1:
            return _dealt_once(title)
        if position.stock:
            return say("The waste turns over only when the stock is empty.")
        if not position.waste:
            return say("The stock and the waste are both empty.")
        if self.passes is not None and position.pass_number >= self.passes:
            return say(
                "No passes left: this game allows {passes} through the stock.", passes=self.passes
            )
        return None

    def play(self, position: Position, move: Move) -> Position:
        columns, hidden, foundations, cells, stock, waste, pass_number = position[:7]
        if move == DRAW:
            stock, waste = stock[self.draw_size :], waste + stock[: self.draw_size]
        else:
            stock, waste, pass_number = waste, (), pass_number + 1
        parts = columns, hidden, foundations, cells, stock, waste, pass_number
        return tuple.__new__(type(position), parts + position[len(parts) :])


@dataclass(frozen=True, kw_only=True)
class DealtStock(Stock):
    """A draw puts one card on each column, from the left, while the cards last."""

    piles = (STOCK,)
    onto_columns = True

    needs_full_columns: bool = False

    def refusal(self, position: Position, move: Move, title: Words | str) -> Words | None:
        if move != DRAW:
            return _dealt_once(title)
        if not position.stock:
            return _EMPTY
        if not self.needs_full_columns or all(position.columns):
            return None
        if sum(map(len, position.columns)) < len(position.columns):
            return say("A draw needs a card in every column, and too few are left on the table.")
        return say("Fill every empty column before you draw.")

    def play(self, position: Position, move: Move) -> Position:
        stock = position.stock
        columns = tuple(
            column + stock[index : index + 1] for index, column in enumerate(position.columns)
        )
        return position._replace(columns=columns, stock=stock[len(columns) :])


NO_STOCK = NoStock()


def _dealt_once(title: Words | str) -> Words:
    return say("{game}'s stock is dealt only once.", game=title)
