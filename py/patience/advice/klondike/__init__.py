"""Klondike's model: the exit that a fitted network likes best, spelled out by the solver."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from patience.advice.klondike.judge import Judge, best_exits, first_sight, start_of
from patience.advice.model import SURE, Line, Work
from patience.advice.seen import played, until_shown
from patience.advice.worlds import worlds
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.safety import safe_moves
from patience.solver.klondike.bits import bit_of, bits_in
from patience.solver.klondike.planning import plan_for
from patience.solver.klondike.shortening import shorten
from patience.solver.klondike.spelling import spell
from patience.solver.klondike.table import Table
from patience.solver.model import Budget

MARGIN = SURE // 50

_WORLDS, _QUICK_WORLDS = 16, 6  # while some of the stock is unknown
_PLAN_POSITIONS = 400
_PLANS_TRIED = 12


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    if safe := until_shown(game, seen, safe_moves(game, seen)):
        return (yield from _best_of(game, seen, [safe]))
    world = next(worlds(game, seen))
    table = Table(game, world)
    if _is_stock_unknown(seen):
        lines: list[Line] = [game.stock_moves(seen)]
        if not _is_looking_free(game, seen):
            lines += yield from _lines_before_drawing(game, seen, world, table)
        return (yield from _best_of(game, seen, [line for line in lines if line]))
    ranked = yield from best_exits(*start_of(table))
    for chance, state in ranked[:_PLANS_TRIED]:
        if line := (yield from _spelled(game, world, table, state.order)):
            return line, chance
    return (), 0


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    """Only the stock differs from world to world: the network allows for the face-down cards."""
    count = (_QUICK_WORLDS if is_quick else _WORLDS) if _is_stock_unknown(seen) else 1
    samples: list[list[int]] = [[] for _ in lines]
    value = Judge().chance if count == 1 and not is_quick else first_sight
    for world in islice(worlds(game, seen), count):
        for line, chances in zip(lines, samples, strict=True):
            after = played(game, world, line)
            start = start_of(Table(game, after), _card_shown(world, after))
            chances.append((yield from value(*start)))
            yield
    return samples


def _best_of(game: Game, seen: Position, lines: list[Line]) -> Work[tuple[Line, int]]:
    if not lines:
        return (), 0
    samples = yield from weigh(game, seen, lines, is_quick=len(lines) == 1)
    best = max(samples, key=sum)
    return lines[samples.index(best)], sum(best) // len(best)


def _is_stock_unknown(seen: Position) -> bool:
    return UNKNOWN in seen.stock or UNKNOWN in seen.waste


def _is_looking_free(game: Game, seen: Position) -> bool:
    """Will every card that is on offer now be on offer again, after a pass through the stock?"""
    return game.pass_limit is None and not len(seen.waste) % game.draw_size


def _lines_before_drawing(
    game: Game, seen: Position, world: Position, table: Table
) -> Work[list[Line]]:
    """A line that frees the waste's top card, and one for each head, where there is one."""
    cards = bits_in(table.fixed & table.face_up) + [bit_of(card) for card in seen.waste[-1:]]
    lines: list[Line] = []
    for card in cards:
        if line := (yield from _spelled(game, world, table, (card,))):
            lines.append(until_shown(game, seen, line))
    return lines


def _spelled(game: Game, world: Position, table: Table, order: tuple[int, ...]) -> Work[Line]:
    """The moves that free these cards, or none if they need an arrangement that is out of reach."""
    stock = table.stock
    at_will = stock.cards if stock.is_open else 0
    plan = yield from plan_for(table, list(order), Budget(_PLAN_POSITIONS), at_will)
    if plan is None:
        return ()
    # What follows the last card rests on the world's guess at the card beneath it.
    plan = plan[: list(map(abs, plan)).index(order[-1]) + 1]
    if stock.is_open:
        plan = yield from shorten(table, plan)
    return spell(game, world, table, plan)


def _card_shown(before: Position, after: Position) -> int:
    for column, was_hidden, hidden in zip(after.columns, before.hidden, after.hidden, strict=True):
        if hidden < was_hidden:
            return bit_of(column[-1])
    return 0
