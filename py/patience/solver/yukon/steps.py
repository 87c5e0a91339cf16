"""Every move from a position, each followed by the safe cards."""

from __future__ import annotations

from collections.abc import Iterator
from operator import ge

from patience.rules.cards import KING, SUITS
from patience.rules.game import Game
from patience.rules.notation import HOME, Move
from patience.solver.yukon.columns import Rules, cut

TO_HOME = -1  # in place of a target column

Step = tuple[int, int, int]  # the source column, the cards that stay in it, and the target


class Home:
    """One state of the foundations."""

    def __init__(self, rules: Rules, heights: tuple[int, ...]) -> None:
        self._rules = rules
        self._heights = heights
        self._after: dict[int, Home] = {}
        self.playable = {4 * heights[suit] + suit for suit in SUITS if heights[suit] < KING}
        self.safe = {c for c in self.playable if all(map(ge, heights, rules.heights_needed[c]))}

    def after(self, card: int) -> Home:
        if card not in self._after:
            heights = tuple(h + (suit == card % 4) for suit, h in enumerate(self._heights))
            self._after[card] = Home(self._rules, heights)
        return self._after[card]


def steps_from(rules: Rules, columns: list[bytes], home: Home) -> Iterator[Step]:
    for target, column in enumerate(columns):
        if column:
            if column[-1] in home.playable:
                yield target, len(column) - 1, TO_HOME
        elif target != columns.index(b""):
            continue
        for card in rules.riders[column[-1]] if column else rules.fillers:
            for source, other in enumerate(columns):
                if card in other:
                    if source != target and (column or other[0] != card):
                        yield source, other.index(card), target
                    break


def after(
    game: Game, columns: list[bytes], home: Home, step: Step, line: list[Move] | None = None
) -> tuple[list[bytes], Home]:
    source, staying, target = step
    child, moved = columns.copy(), columns[source][staying:]
    child[source] = rest = cut(columns[source], staying)
    if line is not None:
        names = game.columns
        line.append(Move(names[source], HOME if target == TO_HOME else names[target], len(moved)))
    if target == TO_HOME:
        return child, settle(game, child, home.after(moved[0]), line)
    child[target] += moved
    return child, settle(game, child, home, line) if rest and rest[-1] in home.safe else home


def settle(game: Game, columns: list[bytes], home: Home, line: list[Move] | None) -> Home:
    """Takes the safe cards off `columns`, noting the moves in `line`."""
    while True:
        for column in columns:
            if column and column[-1] in home.safe:
                break
        else:
            return home
        source = columns.index(column)
        columns[source], home = cut(column, len(column) - 1), home.after(column[-1])
        if line is not None:
            line.append(Move(game.columns[source], HOME))
