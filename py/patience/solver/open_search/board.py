"""Positions as tuples of shared piles, each of which knows its own key and cost."""

from __future__ import annotations

from typing import NamedTuple

from patience.games import Position
from patience.solver.open_search.rules import INDEX, NOTHING, Home, Rules

HOME = -1
_PRIME = 2**55 - 55


class Weights(NamedTuple):
    card: int
    burying: int
    disorder: int
    column: int
    cell: int
    step: int


class Pile:
    __slots__ = ("card", "cost", "grown", "key", "lifts", "lowest", "takes", "under")

    def __init__(self, key: int = 0) -> None:
        self.card = self.takes = NOTHING
        self.under = self
        self.key = key
        self.cost = 0
        self.lowest = 13
        self.lifts: list[Lift] = []
        self.grown: dict[bytes, Pile] = {}


Lift = tuple[int, int, bytes, Pile]
Piles = tuple[Pile, ...]
Step = tuple[int, int, int]


class Board:
    def __init__(self, rules: Rules, weights: Weights, exact: bool) -> None:
        self.rules = rules
        self.weights = weights
        self.exact = exact
        self.space = Pile()
        self.cell = Pile()

    def lay_out(self, position: Position) -> Piles:
        return (
            *(self.grow(self.space, bytes(INDEX[c] for c in col)) for col in position.columns),
            *(self.grow(self.cell, bytes([INDEX[c]])) if c else self.cell for c in position.cells),
        )

    def grow(self, pile: Pile, cards: bytes) -> Pile:
        top = pile
        for index in range(len(cards)):
            card = cards[index : index + 1]
            if card not in top.grown:
                top.grown[card] = self._stacked(top, card)
            top = top.grown[card]
        pile.grown[cards] = top
        return top

    def _stacked(self, under: Pile, cards: bytes) -> Pile:
        rules, weights = self.rules, self.weights
        card = cards[0]
        kind, rank = rules.kind[card], card // 4
        pile = Pile()
        pile.card, pile.under = card, under
        pile.lowest = min(rank, under.lowest)
        pile.lifts = [(kind, 1, cards, under)]
        cost = weights.card + weights.burying * (rank > under.lowest)
        if under is self.cell:
            seat = 1
            cost += weights.cell
        else:
            pile.takes = rules.takes[card]
            if under is self.space:
                seat = 2
                cost += weights.column
            elif under.takes == kind:
                seat = 4 + under.card % 4
                pile.lifts += [
                    (k, size + 1, run + cards, rest) for k, size, run, rest in under.lifts
                ]
            else:
                seat = 3
                cost += weights.disorder
        pile.cost = under.cost + cost
        if self.exact:
            pile.key = under.key + (seat << 3 * card)
        else:
            pile.key = pow(under.key + 2 * kind + (under is self.cell) + 999_983, 5, _PRIME)
        return pile

    def steps(self, piles: Piles, home: Home) -> list[tuple[int, int, Lift]]:
        space, cell = self.space, self.cell
        spaces, free = piles.count(space), piles.count(cell)
        limits = self.rules.run_limit[free]
        longest = limits[spaces]
        playable = home.playable
        takers: dict[int, list[int]] = {}
        for target, pile in enumerate(piles):
            takers.setdefault(pile.takes, []).append(target)
        steps = []
        for source, pile in enumerate(piles):
            if pile.card in playable:
                steps.append((source, HOME, pile.lifts[0]))
            for lift in pile.lifts:
                kind, size, cards, rest = lift
                if size > longest:
                    break
                if kind in takers:
                    for target in takers[kind]:
                        steps.append((source, target, lift))
                if (
                    spaces
                    and rest is not space
                    and size <= limits[spaces - 1]
                    and self.rules.fills_space[cards[0]]
                ):
                    steps.append((source, piles.index(space), lift))
                if free and size == 1 and rest is not cell:
                    steps.append((source, piles.index(cell), lift))
        return steps


def settle(piles: list[Pile], home: Home, steps: list[Step]) -> Home:
    moved = True
    while moved:
        moved = False
        for source, pile in enumerate(piles):
            if pile.card in home.safe:
                home = home.after(pile.card)
                piles[source] = pile.under
                steps.append((source, HOME, 1))
                moved = True
    return home
