"""Columns as bytes, buried card first, and the moves between them.

A card is 4 x rank + suit from 0, plus DOWN if it is face down.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from operator import ge

from patience.engines.yukon.weights import Weights
from patience.rules.cards import DECK, KING, SUITS
from patience.rules.game import Game
from patience.rules.notation import HOME, Move
from patience.rules.position import Position
from patience.rules.safety import heights_needed

DOWN = 64
CARDS = range(len(DECK))
INDEX = {card: index for index, card in enumerate(DECK)}

# A column's cost; and as sets of bits its face-down cards, its strays and the cards that it takes.
Facts = tuple[int, int, int, int]

TO_HOME = -1  # in place of a target column

Step = tuple[int, int, int]  # the source column, the cards that stay in it, and the target


class Rules:
    """What the search needs to know of each card, read off the game."""

    def __init__(self, game: Game) -> None:
        self.riders = [sorted(INDEX[rider] for rider in game.riders[card]) for card in DECK]
        self.rider_bits = [sum(1 << rider for rider in riders) for riders in self.riders]
        self.host_bits = [sum(1 << h for h in CARDS if card in self.riders[h]) for card in CARDS]
        self.lower_bits = [sum(1 << c for c in range(card % 4, card, 4)) for card in CARDS]
        self.fillers = [INDEX[card] for card in DECK if game.fills_space(card)]
        self.heights_needed = [heights_needed(game)[card] for card in DECK]


rules_of = lru_cache(maxsize=16)(Rules)


class Columns(dict[bytes, Facts]):
    """The facts of each column, worked out when it is first met."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._rules = rules
        self._weights = weights
        self._cards = {b"": 0}  # each column's set of cards
        self[b""] = (weights.space, 0, 0, 0)

    def __missing__(self, column: bytes) -> Facts:
        rules, weights = self._rules, self._weights
        rest, card = column[:-1], column[-1] % DOWN
        cost, hidden, strays, takes = self[rest]
        under = self._cards[rest]
        cost += weights.card + (weights.over_suit if under & rules.lower_bits[card] else 0)
        if not rest:
            is_settled = card in rules.fillers
            cost += (0 if is_settled else weights.bad_base) - weights.space
        else:
            is_settled = bool(takes >> card & 1)
        if not is_settled:
            hosts = rules.host_bits[card]
            if under & hosts:
                cost += weights.over_host + (0 if hosts & ~under else weights.over_hosts)
            if card in rules.fillers:
                cost += weights.raised
        if column[-1] >= DOWN:
            cost += weights.face_down + weights.depth * len(rest)
            facts = (cost, hidden | 1 << card, strays, 0)
        else:
            if not is_settled:
                strays |= 1 << card
                cost += weights.stray
                cost += weights.on_low * (KING - 1 - rest[-1] % DOWN // 4) if rest else 0
            cost += weights.over_hidden if hidden else 0
            facts = (cost, hidden, strays, rules.rider_bits[card])
        self._cards[column] = under | 1 << card
        self[column] = facts
        return facts


def laid_out(position: Position) -> list[bytes]:
    return [
        bytes(INDEX[card] + DOWN * (index < hidden) for index, card in enumerate(column))
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def cut(column: bytes, length: int) -> bytes:
    """The first cards of a column, the last of them turned up."""
    if length and column[length - 1] >= DOWN:
        return column[: length - 1] + bytes((column[length - 1] - DOWN,))
    return column[:length]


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
