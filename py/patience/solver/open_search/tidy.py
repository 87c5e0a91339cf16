"""Boards on which a card leaves its cell as soon as a column will take it.

That move can be taken back at once, so the many ways to spread a run over the cells become one
position. A step then parks a whole run.
"""

from __future__ import annotations

from collections.abc import Set

from patience.solver.open_search.board import HOME, PARK, Board, Pile, Step
from patience.solver.open_search.rules import NOTHING, Home, Rules
from patience.solver.open_search.weights import Weights


class TidyBoard(Board):
    """Loses no win if each card has one host, and runs move as one."""

    tidies = True
    splits_runs = True  # tries part of a run in a space

    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules, weights)
        self._columns = len(rules.columns)

    def triggers(self, piles: list[Pile], home: Home) -> Set[int]:
        cards = set(home.playable)
        for pile in piles[self._columns :]:
            if pile.lifts:
                cards.update(self.rules.hosts[pile.card])
        return cards

    def steps(self, piles: list[Pile], home: Home) -> list[Step]:
        space, playable, fills_space = self.space, home.playable, self.rules.fills_space
        columns = piles[: self._columns]
        takes = [pile.takes for pile in columns]
        spaces, free = columns.count(space), piles.count(self.cell)
        limits = self.rules.run_limit[free]
        longest, longest_to_space = limits[spaces], limits[spaces - 1] if spaces else 0
        first_space = columns.index(space) if spaces else NOTHING
        steps = []
        for source, pile in enumerate(columns):
            for lift in pile.lifts:
                kind, size, _, rest = lift
                if rest.takes != kind or rest.card in playable:
                    if size <= longest and kind in takes:
                        steps += [(source, t, lift) for t, k in enumerate(takes) if k == kind]
                    elif size <= free:
                        steps.append((source, PARK, lift))
                elif not self.splits_runs:
                    continue
                if size <= longest_to_space and rest is not space and fills_space[kind]:
                    steps.append((source, first_space, lift))
        if spaces:
            for source, pile in enumerate(piles[self._columns :], self._columns):
                if pile.lifts and fills_space[pile.card]:
                    steps.append((source, first_space, pile.lifts[0]))
        return steps

    def after(
        self, piles: list[Pile], home: Home, step: Step, played: list[Step] | None = None
    ) -> tuple[list[Pile], Home]:
        source, target, (_, size, _, _) = step
        if target != PARK:
            return super().after(piles, home, step, played)
        child, cell = piles.copy(), self.cell
        for _ in range(size):
            lift, target = child[source].lifts[0], child.index(cell)
            child[source] = lift[3]
            child[target] = cell.grown.get(lift[2]) or self.grow(cell, lift[2])
            if played is not None:
                played.append((source, target, lift))
        return child, self.settle(child, home, played)

    def settle(self, piles: list[Pile], home: Home, played: list[Step] | None = None) -> Home:
        playable = home.playable
        while True:
            for pile in piles:
                if pile.card in playable:
                    break
            else:
                break
            source = piles.index(pile)
            piles[source] = pile.under
            home = home.after(pile.card)
            playable = home.playable
            if played is not None:
                played.append((source, HOME, pile.lifts[0]))
        takes = [pile.takes for pile in piles]
        while True:
            for pile in piles[self._columns :]:
                if pile.lifts and pile.lifts[0][0] in takes:
                    break
            else:
                return home
            lift = pile.lifts[0]
            source, target = piles.index(pile), takes.index(lift[0])
            host = piles[target]
            piles[source] = self.cell
            piles[target] = host = host.grown.get(lift[2]) or self.grow(host, lift[2])
            takes[target] = host.takes
            if played is not None:
                played.append((source, target, lift))
