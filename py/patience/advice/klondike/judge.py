"""Values the positions of one world, where the stock is known and face-down cards are not."""

from __future__ import annotations

from patience.advice.klondike.exits import Ground, State, can_win, find_exits
from patience.advice.klondike.outlook import Outlook
from patience.advice.model import SURE, Work
from patience.solver.klondike.bits import bits_in
from patience.solver.klondike.table import Table

_POSITIONS, _QUICK_POSITIONS = 400, 60  # searched for exits
_SLICE = 20  # exits valued between pauses
_CONTENDERS, _CONTENDING_GAP = 3, SURE * 6 // 100


def start_of(table: Table, shown: int = 0) -> tuple[Ground, State]:
    """Forgets which cards lie face down, and the card just `shown` if there is one."""
    heads = table.fixed & table.face_up & ~shown
    depths = {head: table.beneath[head].bit_count() for head in bits_in(heads)}
    turning = table.beneath.get(shown, 0).bit_count() + 1 if shown else 0
    state = State(table.fixed | shown, heads, table.stock.first_offer, turning)
    return Ground(table.stock, table.column_count, depths), state


class Judge:
    """A careful one looks a card further ahead from the best few exits."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._considered: dict[tuple[int, int], int] = {}

    def chance(self, ground: Ground, state: State, is_careful: bool) -> Work[int]:
        if state.turning and is_careful:
            return (yield from self._looking_ahead(ground, state))
        if state.turning:
            return self._outlook.chance(ground, state)
        if not ground.unseen(state):
            return SURE if (yield from can_win(ground, state)) else 0
        ranked = yield from self.ranked_exits(ground, state, is_careful)
        return ranked[0][0] if ranked else 0

    def ranked_exits(
        self, ground: Ground, state: State, is_careful: bool
    ) -> Work[list[tuple[int, State]]]:
        """With their chances, best first, and of equals the nearest."""
        limit = _POSITIONS if is_careful else _QUICK_POSITIONS
        ranked: list[tuple[int, State]] = []
        for found in (yield from find_exits(ground, state, limit)):
            if not len(ranked) % _SLICE:
                yield
            ranked.append((self._outlook.chance(ground, found), found))
        ranked.sort(key=_best_first)
        if not is_careful:
            return ranked
        contenders = []
        for chance, found in ranked[:_CONTENDERS]:
            if chance >= ranked[0][0] - _CONTENDING_GAP:
                contenders.append(((yield from self._looking_ahead(ground, found)), found))
        return sorted(contenders, key=_best_first) + ranked[len(contenders) :]

    def _looking_ahead(self, ground: Ground, state: State) -> Work[int]:
        """Mostly the mean over every card that could show, and a little of the first sight."""
        key = state.fixed, state.offer
        if key not in self._considered:
            cards, total = bits_in(ground.unseen(state)), 0
            for card in cards:
                total += yield from self.chance(*ground.turned_up(state, card), is_careful=False)
            first_sight = self._outlook.chance(ground, state)
            self._considered[key] = (4 * total // len(cards) + first_sight) // 5
        return self._considered[key]


def _best_first(entry: tuple[int, State]) -> int:
    return -entry[0]
