"""A beam search for a shorter line than one that is known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from heapq import heappop, heappush
from typing import Generic, TypeVar

from patience.engines.work import Budget, OutOfPositions, Work
from patience.rules.notation import Move

State = TypeVar("State")
Step = TypeVar("Step")

_SLICE = 200  # positions between pauses
_FIRST_WIDTH, _WIDENING = 3, 4
_KEPT = -(10**9)  # a cost that no width cuts off


class Beam(Generic[State, Step]):
    """Compares positions reached in as many moves, and goes on from the cheapest few of each.

    The positions of the known line are always kept, so any shortcut between them is used.
    A family says what its positions and steps are.
    """

    def along(self, line: list[Move]) -> dict[int, tuple[int, State]]:
        """By how many of the line's moves lead to it: a position, after the moves that count."""
        raise NotImplementedError

    def length(self, line: list[Move]) -> int:
        """The moves that count: those that every win must make may be left out."""
        return len(line)

    def children(self, state: State) -> list[tuple[int, State, Step]]:
        """Each with the moves that count on the way there."""
        raise NotImplementedError

    def key(self, state: State) -> Hashable:
        return state

    def judged(self, state: State) -> tuple[int, int] | None:
        """Its cost and the fewest moves that it can still need, or None if it is won."""
        raise NotImplementedError

    def spelled(self, opening: list[Move], start: State, steps: list[Step]) -> list[Move]:
        """The opening, which leads to `start`, and the steps from there as moves."""
        raise NotImplementedError

    def shortened(self, line: list[Move], budget: Budget) -> Work[list[Move]]:
        """Ever wider beams, until one cuts nothing off or the budget has no room for a wider."""
        width = _FIRST_WIDTH
        with suppress(OutOfPositions):
            while True:
                before = budget.used
                found, was_cut = yield from self._run(line, width, budget)
                line = min(line, found or line, key=len)
                room = width * budget.left * 9 // (10 * max(1, budget.used - before))
                if not was_cut or room < width:
                    break
                width = room if room < 2 * _WIDENING * width else _WIDENING * width
        return line

    def _run(
        self, line: list[Move], width: int, budget: Budget
    ) -> Work[tuple[list[Move] | None, bool]]:
        """A shorter line if it finds one, and whether any position was cut off."""
        bound, was_cut, next_pause = self.length(line), False, 0
        # A position, its parent's number or else the opening's length, and the step from there.
        nodes: list[tuple[State, int, Step | None]] = []
        heaps: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        fewest: dict[Hashable, int] = {}
        for opening, (made, state) in self.along(line).items():
            if fewest.get(key := self.key(state), bound) > made:
                fewest[key] = made
                heappush(heaps[made], (_KEPT, len(nodes)))
                nodes.append((state, opening, None))
        known, win = set(fewest), None
        for made in range(bound):
            heap, room = heaps[made], width
            while heap and room and made < bound:
                cost, number = heappop(heap)
                if fewest[self.key(state := nodes[number][0])] < made:
                    continue
                room -= cost != _KEPT
                for moves, child, step in self.children(state):
                    if (total := made + moves) >= fewest.get(key := self.key(child), bound):
                        continue
                    budget.spend()
                    fewest[key] = total
                    nodes.append((child, number, step))
                    cost, least = (judged := self.judged(child)) or (0, 0)
                    if total + least < bound and not judged:
                        bound, win = total, len(nodes) - 1
                    elif total + least < bound:
                        heappush(heaps[total], (_KEPT if key in known else cost, len(nodes) - 1))
                if budget.used >= next_pause:
                    next_pause = budget.used + _SLICE
                    yield
            was_cut |= bool(heaps.pop(made)) and made < bound
        if win is None:
            return None, was_cut
        steps: list[Step] = []
        while (step_in := nodes[win][2]) is not None:
            steps.append(step_in)
            win = nodes[win][1]
        return self.spelled(line[: nodes[win][1]], nodes[win][0], steps[::-1]), was_cut
