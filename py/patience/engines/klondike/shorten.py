"""Shortens a plan: takes out its detours, and reorders it to need fewer draws."""

from __future__ import annotations

from itertools import accumulate

from patience.engines.klondike.bits import bits_in
from patience.engines.klondike.board import Board, Plan, State, Stock
from patience.engines.klondike.plans import prerequisites, stock_order
from patience.engines.work import Work

_WIDE_BEAM, _NARROW_BEAM = 100, 8
_MANY_DRAWS = 40
_PAUSE_AFTER = 300  # beam entries
_OUT_OF_REACH = 10_000

# The draws and recycles made, the recycles among them, the stock cards left and the cursor.
_Progress = tuple[int, int, int, int]


def shorten(board: Board, plan: Plan) -> Work[Plan]:
    """Dropping steps and reordering them each give the other more room, so they take turns."""
    plan = yield from without_detours(board, plan)
    while True:
        reordered = yield from with_fewer_draws(board, plan)
        plan = yield from without_detours(board, reordered)
        if len(plan) == len(reordered):
            return plan


def without_detours(board: Board, plan: Plan) -> Work[Plan]:
    """Merges two steps of one card wherever the steps between them can do without."""
    states = list(accumulate(plan, board.after, initial=board.start))
    draws = count_draws(board.stock, plan)
    # From the end, so that of two nested detours the inner one goes first.
    for first in reversed(range(len(plan))):
        if first == len(plan) // 2:
            yield
        while first < len(plan) and -plan[first] in plan[first:]:
            last = plan.index(-plan[first], first)
            between, second = plan[first + 1 : last], plan[last]
            freed = abs(second) & states[first][0]
            # A loose card ends where it began, but a fixed one still needs the second step.
            for steps in ([second, *between], [*between, second]) if freed else (between,):
                passed = _replayed(board, states[first], steps)
                if passed is None:
                    continue
                shorter = plan[:first] + steps + plan[last + 1 :]
                if freed & board.stock.cards:
                    new_draws = count_draws(board.stock, shorter)
                    if new_draws > draws:
                        continue
                    draws = new_draws
                plan = shorter
                states[first + 1 : last + 2] = passed
                break
            else:
                break
    return plan


def _replayed(board: Board, state: State, steps: Plan) -> list[State] | None:
    """The state after each step, or None if one is illegal. Draws are not looked at."""
    states = []
    for step in steps:
        if not board.choices(state)[step < 0] & abs(step):
            return None
        state = board.after(state, step)
        states.append(state)
    return states


def count_draws(stock: Stock, plan: Plan) -> int:
    """The draws and recycles that a plan takes: a huge number if it cannot be done."""
    progress = (0, 0, stock.cards, stock.cursor)
    for card in stock_order(stock, plan):
        progress = _taking(stock, progress, card)
    return progress[0]


def with_fewer_draws(board: Board, plan: Plan) -> Work[Plan]:
    """The same steps, each as early as the best order of the stock cards lets it be."""
    stock = board.stock
    waits = _stock_cards_needed(board, plan)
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


def _stock_cards_needed(board: Board, plan: Plan) -> list[int]:
    """For each step, the stock cards that must be taken before it or by it."""
    waits: list[int] = []
    for step, need in zip(plan, prerequisites(board, plan), strict=True):
        wait = abs(step) & board.stock.cards
        for earlier in bits_in(need):
            wait |= waits[earlier.bit_length() - 1]
        waits.append(wait)
    return waits


def _best_order(stock: Stock, blockers: dict[int, int], width: int) -> Work[list[int]]:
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
