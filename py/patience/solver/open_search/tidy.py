"""A best-first pass in which a card leaves its cell as soon as a column will take it.

That move can be taken back at once, so the many ways to spread a run over the cells become one
position, and a step parks a whole run. Every card that can go home does so. With no twins this
loses no win; with twins it is only a quick first try.

The cells, and the cards that can go home next, are sets of bits.
"""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush

from patience.rules.position import Position
from patience.solver.model import Budget, Verdict
from patience.solver.open_search.board import Pile
from patience.solver.open_search.line import CELL, FOUNDATION, SPACE, Play
from patience.solver.open_search.passes import ExactBoard
from patience.solver.open_search.rules import CARDS, HOME_KEY_BITS, INDEX, Rules
from patience.solver.open_search.weights import Weights
from patience.solver.sweep import NUMBER_BITS, NUMBER_MASK

_SLICE = 150  # positions opened between pauses
_QUICK_TRY = 3000  # positions; where there are twins, the other passes are better at hard deals
_BIT = [*(1 << card for card in CARDS), 0]  # the last is for NOTHING
_SINGLES = [bytes([card]) for card in CARDS]
_ALL_HOME = 0b1111 << len(CARDS)
_KEY_SHIFT = len(CARDS) + 4 - HOME_KEY_BITS  # makes room for the playable cards
_CELLS = -1  # in place of a column's index

_Step = tuple[int, int, bytes, Pile]  # source, target, the cards that move and what they leave
# Columns, cells, playable cards, key, cost, strays, effort, the parent's number and the step.
_Node = tuple[list[Pile], int, int, int, int, int, int, int, _Step]


class TidySearch:
    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._board = ExactBoard(rules, weights)
        self._rules = rules
        self._weights = weights

    def run(
        self, position: Position, budget: Budget
    ) -> Generator[None, None, tuple[Verdict, list[Play]]]:
        """The verdict on the pass's own terms, and the plan to the win or the best position."""
        weights, steps, grow = self._weights, self.steps, self._board.grow
        rider_bits, sameness = self._rules.rider_bits, weights.sameness
        per_cell, per_move = weights.card + weights.cell, weights.move
        opening: list[Play] = []
        columns, cells, playable = self.lay_out(position, opening)
        key, cost, strays = _totals(columns, playable)
        no_step = (0, 0, b"", self._board.space)
        nodes: list[_Node] = [(columns, cells, playable, key, cost, strays, 0, 0, no_step)]
        seen = {key}
        alike: dict[int, int] = {}
        queue = [0]
        best = best_cost = opened = 0
        used_before = budget.used
        room = min(budget.left, _QUICK_TRY) if self._rules.has_twins else budget.left

        def finish(verdict: Verdict, number: int) -> tuple[Verdict, list[Play]]:
            budget.used = used_before + len(nodes)
            return verdict, opening + self._plan_to(nodes, number)

        if playable == _ALL_HOME:
            return finish(Verdict.WINNABLE, 0)
        while queue:
            number = -heappop(queue) & NUMBER_MASK
            columns, cells, playable, key, cost, strays, effort, _, _ = nodes[number]
            for step in steps(columns, cells, playable):
                source, target, cards, rest = step
                exposed, is_parked = rest.card, target == _CELLS
                spent = effort + (per_move * len(cards) if is_parked else per_move)
                if (
                    _BIT[exposed] & playable
                    or source == _CELLS
                    or rider_bits[exposed] & cells
                    or (is_parked and len(cards) > 1)
                ):
                    child, new_cells, new_playable = self.after(columns, cells, playable, step)
                    new_key, new_cost, new_strays = _totals(child, new_playable)
                    if new_key in seen:
                        continue
                else:
                    # Nothing follows from most steps, and many lead to a position already seen.
                    pile, host = columns[source], columns[target]
                    grown = host if is_parked else host.grown.get(cards) or grow(host, cards)
                    new_key = key + (rest.key - pile.key + grown.key - host.key << _KEY_SHIFT)
                    if new_key in seen:
                        continue
                    child, new_playable = columns.copy(), playable
                    child[target] = grown
                    child[source] = rest
                    new_cells = cells | _BIT[cards[0]] if is_parked else cells
                    new_cost = cost + rest.cost - pile.cost + grown.cost - host.cost
                    new_strays = strays + rest.strays - pile.strays
                count = len(nodes)
                if count == room:
                    return finish(Verdict.UNKNOWN, best)
                seen.add(new_key)
                nodes.append(
                    (
                        child,
                        new_cells,
                        new_playable,
                        new_key,
                        new_cost,
                        new_strays,
                        spent,
                        number,
                        step,
                    )
                )
                if new_playable == _ALL_HOME:
                    return finish(Verdict.WINNABLE, count)
                new_cost += spent + per_cell * new_cells.bit_count()
                if new_cost < best_cost or not best:
                    best, best_cost = count, new_cost
                alike[new_strays] = penalty = alike.get(new_strays, 0) + sameness
                heappush(queue, ((new_cost + penalty) << NUMBER_BITS) - count)
            opened += 1
            if not opened % _SLICE:
                budget.used = used_before + len(nodes)
                yield
        return finish(Verdict.UNWINNABLE, best)

    def lay_out(self, position: Position, plan: list[Play]) -> tuple[list[Pile], int, int]:
        """The columns, cells and playable cards once the position is tidy."""
        board = self._board
        columns = [board.dealt(board.space, cards) for cards in position.columns]
        cells = sum(1 << INDEX[card] for card in position.cells if card)
        playable = sum(1 << 4 * height + suit for suit, height in enumerate(position.foundations))
        return self._tidied(columns, cells, playable, plan)

    def steps(self, columns: list[Pile], cells: int, playable: int) -> list[_Step]:
        rules, space = self._rules, self._board.space
        takes = [pile.takes for pile in columns]
        spaces, free = columns.count(space), len(rules.cells) - cells.bit_count()
        longest = rules.run_limit[free][spaces]
        steps = []
        for source, pile in enumerate(columns):
            for kind, size, cards, rest in pile.lifts:
                if rest.takes == kind and not _BIT[rest.card] & playable:
                    continue  # part of a run would only come straight back
                if size > longest:
                    break
                if kind in takes:
                    target = -1
                    for _ in range(takes.count(kind)):
                        target = takes.index(kind, target + 1)
                        steps.append((source, target, cards, rest))
                elif size <= free:
                    steps.append((source, _CELLS, cards, rest))
        if spaces:
            target, longest = columns.index(space), rules.run_limit[free][spaces - 1]
            for source, pile in enumerate(columns):
                for kind, size, cards, rest in pile.lifts[-1:] if rules.has_twins else pile.lifts:
                    if size <= longest and rest is not space and rules.fills_space[kind]:
                        steps.append((source, target, cards, rest))
            while cells:
                card = cells.bit_length() - 1
                cells ^= 1 << card
                if rules.fills_space[card]:
                    steps.append((_CELLS, target, _SINGLES[card], space))
        return steps

    def after(
        self,
        columns: list[Pile],
        cells: int,
        playable: int,
        step: _Step,
        plan: list[Play] | None = None,
    ) -> tuple[list[Pile], int, int]:
        """The tidy position after a step. The plays that lead to it go in `plan`."""
        source, target, cards, rest = step
        columns = columns.copy()
        if source == _CELLS:
            cells ^= _BIT[cards[0]]
        else:
            columns[source] = rest
        if target == _CELLS:
            for card in cards:
                cells |= _BIT[card]
            if plan is not None:
                plan += [(card, CELL) for card in reversed(cards)]
        else:
            host = columns[target]
            columns[target] = host.grown.get(cards) or self._board.grow(host, cards)
            if plan is not None:
                plan.append((cards[0], host.card if host.lifts else SPACE))
        return self._tidied(columns, cells, playable, plan)

    def _tidied(
        self, columns: list[Pile], cells: int, playable: int, plan: list[Play] | None
    ) -> tuple[list[Pile], int, int]:
        before = 0
        while playable != before:
            before = playable
            for index, pile in enumerate(columns):
                while bit := _BIT[pile.card] & playable:
                    playable += 15 * bit  # the next of its suit is four bits up
                    if plan is not None:
                        plan.append((pile.card, FOUNDATION))
                    columns[index] = pile = pile.under
            while leaving := cells & playable:
                card = leaving.bit_length() - 1
                cells, playable = cells ^ _BIT[card], playable + 15 * _BIT[card]
                if plan is not None:
                    plan.append((card, FOUNDATION))
        rider_bits = self._rules.rider_bits
        for index, pile in enumerate(columns if cells else ()):
            while riders := rider_bits[pile.card] & cells:
                card = riders.bit_length() - 1
                cells ^= _BIT[card]
                if plan is not None:
                    plan.append((card, pile.card))
                single = _SINGLES[card]
                columns[index] = pile = pile.grown.get(single) or self._board.grow(pile, single)
        return columns, cells, playable

    def _plan_to(self, nodes: list[_Node], number: int) -> list[Play]:
        plan: list[Play] = []
        while number:
            number, step = nodes[number][-2:]
            plays: list[Play] = []
            self.after(*nodes[number][:3], step, plays)
            plan[:0] = plays
        return plan


def _totals(columns: list[Pile], playable: int) -> tuple[int, int, int]:
    """A position's key, its columns' cost and its strays. A card that is nowhere is in a cell."""
    key = cost = strays = 0
    for pile in columns:
        key += pile.key
        cost += pile.cost
        strays += pile.strays
    return (key << _KEY_SHIFT) + playable, cost, strays
