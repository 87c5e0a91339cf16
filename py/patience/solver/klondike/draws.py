"""Reorders a plan so that its stock cards take fewer draws to reach."""

from __future__ import annotations

from collections.abc import Generator

from patience.solver.klondike.bits import bits_in
from patience.solver.klondike.precedence import prerequisites
from patience.solver.klondike.stock import Stock
from patience.solver.klondike.table import Plan, Table

_WIDE_BEAM, _NARROW_BEAM = 100, 8
_MANY_DRAWS = 40
_PAUSE_AFTER = 300  # beam entries
_OUT_OF_REACH = 10_000

# The draws and recycles made, the recycles among them, the stock cards left and the cursor.
_Progress = tuple[int, int, int, int]


def stock_order(stock: Stock, plan: Plan) -> list[int]:
    """The stock's cards, as the plan takes them."""
    return [card for card in dict.fromkeys(map(abs, plan)) if card & stock.cards]


def count_draws(stock: Stock, plan: Plan) -> int:
    """The draws and recycles that a plan takes: a huge number if it cannot be done."""
    progress = (0, 0, stock.cards, stock.cursor)
    for card in stock_order(stock, plan):
        progress = _taking(stock, progress, card)
    return progress[0]


def with_fewer_draws(table: Table, plan: Plan) -> Generator[None, None, Plan]:
    """The same steps, each as early as the best order of the stock cards lets it be."""
    stock = table.stock
    waits = _stock_cards_needed(table, plan)
    blockers: dict[int, int] = {}
    for step, wait in zip(plan, waits, strict=True):
        if abs(step) & stock.cards:
            blockers.setdefault(abs(step), wait ^ abs(step))
    # In draw 1 the nearest card is nearly always best. In draw 3 it may put others out of reach.
    is_wide = stock.draw_size > 1 and count_draws(stock, plan) > _MANY_DRAWS
    width = _WIDE_BEAM if is_wide else _NARROW_BEAM if stock.draw_size > 1 else 2
    order = yield from _best_order(stock, blockers, width)
    turns = {}
    for wait in set(waits):
        turn = len(order)
        while turn and not order[turn - 1] & wait:
            turn -= 1
        turns[wait] = turn
    return [plan[index] for index in sorted(range(len(plan)), key=lambda at: turns[waits[at]])]


def _stock_cards_needed(table: Table, plan: Plan) -> list[int]:
    """For each step, the stock cards that must be taken before it or by it."""
    waits: list[int] = []
    for step, need in zip(plan, prerequisites(table, plan), strict=True):
        wait = abs(step) & table.stock.cards
        for earlier in bits_in(need):
            wait |= waits[earlier.bit_length() - 1]
        waits.append(wait)
    return waits


def _best_order(
    stock: Stock, blockers: dict[int, int], width: int
) -> Generator[None, None, list[int]]:
    """A beam search. The plan's own order stays in the beam, so that one always gets through."""
    own = (0, 0, stock.cards, stock.cursor)
    beam: dict[_Progress, list[int]] = {own: []}
    for level, own_card in enumerate(blockers):
        reached: dict[_Progress, list[int]] = {}
        for progress, order in beam.items():
            _, _, left, _ = progress
            for card, blocking in blockers.items():
                if card & left and not blocking & left:
                    reached.setdefault(_taking(stock, progress, card), [*order, card])
        own = _taking(stock, own, own_card)
        beam, places = {}, set()
        for progress in sorted(reached):
            draws, _, left, cursor = progress
            if len(beam) == width or draws >= _OUT_OF_REACH:
                break
            if (left, cursor) not in places:
                places.add((left, cursor))
                beam[progress] = reached[progress]
        beam[own] = reached[own]
        if (level + 1) % (_PAUSE_AFTER // width) == 0:
            yield
    yield
    return beam[min(beam)]


def _taking(stock: Stock, progress: _Progress, card: int) -> _Progress:
    draws, recycles, left, cursor = progress
    size, step = left.bit_count(), stock.draw_size
    place = (left & stock.before[card]).bit_count() + 1
    if place >= cursor and (place == size or (place - cursor) % step == 0):
        draws -= (cursor - place) // step
    elif place % step == 0 and recycles != stock.recycles:
        draws += 1 + place // step - (cursor - size) // step
        recycles += 1
    else:
        draws += _OUT_OF_REACH
    return draws, recycles, left ^ card, place - 1
