"""Klondike's adviser: the exit that a fitted network likes best, spelled out by the solver."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import islice

from patience.engines.advice import SURE
from patience.engines.klondike.bits import bit_of, bits_in
from patience.engines.klondike.board import Board
from patience.engines.klondike.exits import Ground, View, can_win, find_exits
from patience.engines.klondike.outlook import chance_at
from patience.engines.klondike.plans import plan_for, spell
from patience.engines.klondike.shorten import shorten
from patience.engines.seen import coming_up, played, until_shown, worlds
from patience.engines.work import Budget, Line, Work
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.safety import safe_moves

MARGIN = SURE // 50

_WORLDS, _QUICK_WORLDS = 16, 6  # while some of the stock is unknown
_PLAN_POSITIONS = 400
_PLANS_TRIED = 12

_POSITIONS, _QUICK_POSITIONS = 400, 24  # searched for exits
_SLICE = 20  # exits valued between pauses
_CONTENDERS, _CLOSE = 3, SURE // 100  # exits that get a second look, if this near an even best

_Ranked = list[tuple[int, View]]


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    if safe := until_shown(game, seen, safe_moves(game, seen)):
        return (yield from _best_of(game, seen, [safe]))
    world = next(worlds(game, seen))
    board = Board(game, world)
    if UNKNOWN in coming_up(game, seen):
        lines: list[Line] = [game.stock_moves(seen)]
        if not _is_looking_free(game, seen):
            lines += yield from _lines_before_drawing(game, seen, world, board)
        return (yield from _best_of(game, seen, [line for line in lines if line]))
    ranked = yield from best_exits(*start_of(board))
    for chance, state in ranked[:_PLANS_TRIED]:
        if line := (yield from _spelled(game, world, board, state.order)):
            return line, chance
    return (), 0


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    """Only the stock differs from world to world: the network allows for the face-down cards."""
    count = (_QUICK_WORLDS if is_quick else _WORLDS) if _is_stock_unknown(seen) else 1
    samples: list[list[int]] = [[] for _ in lines]
    # A short search would make the chance dip wherever the best exit is a long way off.
    limit = _QUICK_POSITIONS if count > 1 else _POSITIONS
    value = Judge().chance if count == 1 and not is_quick else partial(first_sight, limit=limit)
    for world in islice(worlds(game, seen), count):
        for line, chances in zip(lines, samples, strict=True):
            after = played(game, world, line)
            start = start_of(Board(game, after), _card_shown(world, after))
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
    game: Game, seen: Position, world: Position, board: Board
) -> Work[list[Line]]:
    """A line that frees the waste's top card, and one for each head, where there is one."""
    cards = bits_in(board.fixed & board.face_up) + [bit_of(card) for card in seen.waste[-1:]]
    lines: list[Line] = []
    for card in cards:
        if line := (yield from _spelled(game, world, board, (card,))):
            lines.append(until_shown(game, seen, line))
    return lines


def _spelled(game: Game, world: Position, board: Board, order: tuple[int, ...]) -> Work[Line]:
    """The moves that free these cards, or none if they need an arrangement that is out of reach."""
    stock = board.stock
    at_will = stock.cards if stock.is_open else 0
    plan = yield from plan_for(board, list(order), Budget(_PLAN_POSITIONS), at_will)
    if plan is None:
        return ()
    # What follows the last card rests on the world's guess at the card beneath it.
    plan = plan[: list(map(abs, plan)).index(order[-1]) + 1]
    if stock.is_open:
        plan = yield from shorten(board, plan)
    return spell(game, world, board, plan)


def _card_shown(before: Position, after: Position) -> int:
    for column, was_hidden, hidden in zip(after.columns, before.hidden, after.hidden, strict=True):
        if hidden < was_hidden:
            return bit_of(column[-1])
    return 0


def start_of(board: Board, shown: int = 0) -> tuple[Ground, View]:
    """Forgets which cards lie face down, and the card just `shown` if there is one."""
    heads = board.fixed & board.face_up & ~shown
    depths = {head: board.beneath[head].bit_count() for head in bits_in(heads)}
    turning = board.beneath.get(shown, 0).bit_count() + 1 if shown else 0
    state = View(board.fixed | shown, heads, board.stock.first_offer, turning)
    return Ground(board.stock, board.column_count, depths), state


def first_sight(ground: Ground, state: View, limit: int = _QUICK_POSITIONS) -> Work[int]:
    """The chance at an exit, or at the best one that a short search finds."""
    if state.turning:
        return chance_at(ground, state)
    if not ground.unseen(state):
        return SURE if (yield from can_win(ground, state)) else 0
    ranked = yield from _ranked_exits(ground, state, limit)
    return ranked[0][0] if ranked else 0


def best_exits(ground: Ground, state: View) -> Work[_Ranked]:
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

    def chance(self, ground: Ground, state: View) -> Work[int]:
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


def _ranked_exits(ground: Ground, state: View, limit: int) -> Work[_Ranked]:
    ranked: _Ranked = []
    for found in (yield from find_exits(ground, state, limit)):
        if not len(ranked) % _SLICE:
            yield
        ranked.append((chance_at(ground, found), found))
    return sorted(ranked, key=_best_first)


def _contenders(ranked: _Ranked) -> list[View]:
    """The network errs less, the nearer a game is to being settled."""
    best = ranked[0][0] if ranked else 0
    least = best - 4 * _CLOSE * best * (SURE - best) // SURE**2
    return [found for chance, found in ranked[:_CONTENDERS] if chance >= least]


def _looking_ahead(ground: Ground, state: View) -> Work[int]:
    """Mostly the mean over every card that could show, and a little of the first sight."""
    cards, total = bits_in(ground.unseen(state)), 0
    for card in cards:
        total += yield from first_sight(*ground.turned_up(state, card))
    return (4 * total // len(cards) + chance_at(ground, state)) // 5


def _best_first(entry: tuple[int, View]) -> int:
    return -entry[0]
