"""Values the positions of one world, where the stock is known and face-down cards are not."""

from __future__ import annotations

from patience.advice.klondike.exits import Ground, State, can_win, find_exits
from patience.advice.klondike.outlook import chance_at
from patience.advice.model import SURE, Work
from patience.solver.klondike.bits import bits_in
from patience.solver.klondike.table import Table

_POSITIONS, _QUICK_POSITIONS = 400, 30  # searched for exits
_SLICE = 20  # exits valued between pauses
_CONTENDERS, _CLOSE = 3, SURE * 3 // 100  # exits that get a second look, if this near the best

_Ranked = list[tuple[int, State]]


def start_of(table: Table, shown: int = 0) -> tuple[Ground, State]:
    """Forgets which cards lie face down, and the card just `shown` if there is one."""
    heads = table.fixed & table.face_up & ~shown
    depths = {head: table.beneath[head].bit_count() for head in bits_in(heads)}
    turning = table.beneath.get(shown, 0).bit_count() + 1 if shown else 0
    state = State(table.fixed | shown, heads, table.stock.first_offer, turning)
    return Ground(table.stock, table.column_count, depths), state


def first_sight(ground: Ground, state: State) -> Work[int]:
    """The chance at an exit, or at the best one that a short search finds."""
    if state.turning:
        return chance_at(ground, state)
    if not ground.unseen(state):
        return SURE if (yield from can_win(ground, state)) else 0
    ranked = yield from _ranked_exits(ground, state, _QUICK_POSITIONS)
    return ranked[0][0] if ranked else 0


def best_exits(ground: Ground, state: State) -> Work[_Ranked]:
    """With their chances, best first, and of equals the nearest."""
    ranked = yield from _ranked_exits(ground, state, _POSITIONS)
    if len(contenders := _contenders(ranked)) > 1:
        for at, found in enumerate(contenders):
            ranked[at] = (yield from _looking_ahead(ground, found)), found
        ranked[: len(contenders)] = sorted(ranked[: len(contenders)], key=_best_first)
    return ranked


class Judge:
    """Values several positions of one world carefully, and each exit that they share only once."""

    def __init__(self) -> None:
        self._considered: dict[tuple[int, int], int] = {}

    def chance(self, ground: Ground, state: State) -> Work[int]:
        if not ground.unseen(state):
            return (yield from first_sight(ground, state))
        exits = [state]
        if not state.turning:
            exits = _contenders((yield from _ranked_exits(ground, state, _POSITIONS)))
        best = 0
        for found in exits:
            if (key := (found.fixed, found.offer)) not in self._considered:
                self._considered[key] = yield from _looking_ahead(ground, found)
            best = max(best, self._considered[key])
        return best


def _ranked_exits(ground: Ground, state: State, limit: int) -> Work[_Ranked]:
    ranked: _Ranked = []
    for found in (yield from find_exits(ground, state, limit)):
        if not len(ranked) % _SLICE:
            yield
        ranked.append((chance_at(ground, found), found))
    return sorted(ranked, key=_best_first)


def _contenders(ranked: _Ranked) -> list[State]:
    return [found for chance, found in ranked[:_CONTENDERS] if chance >= ranked[0][0] - _CLOSE]


def _looking_ahead(ground: Ground, state: State) -> Work[int]:
    """Mostly the mean over every card that could show, and a little of the first sight."""
    cards, total = bits_in(ground.unseen(state)), 0
    for card in cards:
        total += yield from first_sight(*ground.turned_up(state, card))
    return (4 * total // len(cards) + chance_at(ground, state)) // 5


def _best_first(entry: tuple[int, State]) -> int:
    return -entry[0]
