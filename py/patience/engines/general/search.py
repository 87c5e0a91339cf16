"""The search for any game: a hasty pass that finds most wins, and an exact one that settles it."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from patience.engines.general.deadlock import endangered, is_deadlocked
from patience.engines.general.piles import (
    ALL,
    HIDDEN,
    HOME,
    STOCK,
    Lift,
    State,
    can_pack,
)
from patience.engines.general.plain import plain_search
from patience.engines.general.steps import Board, Log, spelled
from patience.engines.general.weights import weights_for
from patience.engines.work import (
    NUMBER_BITS,
    NUMBER_MASK,
    Budget,
    Finding,
    OutOfPositions,
    Verdict,
    Work,
)
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.rules.values.columns import DOWN_IN_SUIT

_SLICE = 250  # steps tried between pauses
_OPENING_WORK = 3  # opening a position takes as long as trying this many steps
_GUESS_STEPS = 4  # enough to hold a move
_HEAD_START = 80  # slices of the hasty pass before the exact one joins in
_HASTY_SLICES = 3  # for each slice of the exact pass

# A position, the cost of the steps to it, its parent's number, and the step from there.
_Node = tuple[State, int, int, int, int, Lift]


def search(game: Game, position: Position, budget: Budget, leaving: int = 0) -> Work[Finding]:
    if not can_pack(game, position):
        return (yield from plain_search(game, position, budget, leaving))
    weights = weights_for(game)
    hasty = Pass(Board(game, weights, is_hasty=True), position, budget)
    exact = Pass(Board(game, weights, is_hasty=False), position, budget)
    slices = 0
    try:
        while not (hasty.is_won or exact.is_won or exact.is_exhausted):
            slices += 1
            is_exacts_turn = slices > _HEAD_START and not slices % (_HASTY_SLICES + 1)
            (exact if hasty.is_exhausted or is_exacts_turn else hasty).advance()
            yield
    except OutOfPositions:
        return Verdict.UNKNOWN, hasty.line()
    finally:
        hasty.stop()
        exact.stop()
    if exact.is_exhausted:
        return Verdict.UNWINNABLE, []
    return Verdict.WINNABLE, (hasty if hasty.is_won else exact).line()


class Pass:
    """Best first within each stage, and through the stages in turn, so like is compared with like.

    A stage is how far a stock that cannot be gone through for ever has been drawn.
    """

    def __init__(self, board: Board, position: Position, budget: Budget) -> None:
        self.is_won = self.is_exhausted = False
        self._board, self._position, self._budget = board, position, budget
        self._nodes: list[_Node] = []
        self._best = 0  # the win, or else the cheapest position of the furthest stage
        self._work = self._run()

    def advance(self) -> None:
        """Searches one slice more. Raises OutOfPositions if the budget runs out."""
        next(self._work, None)

    def stop(self) -> None:
        """Its work refers back to it, which would keep its memory until a full collection."""
        self._work.close()

    def line(self) -> list[Move]:
        """The moves of the win, or the first few towards the best position."""
        board, number = self._board, self._best
        log: Log = []
        while number:
            _, _, number, source, target, lift = self._nodes[number]
            played: Log = []
            board.after(self._nodes[number][0], (source, target, lift), played)
            log[:0] = played
        if not self.is_won:
            del log[_GUESS_STEPS:]
        opening: Log = []
        board.settle(board.laid_out(self._position), opening)
        # Draws are spelled only on the way to a card, which a guess may stop short of.
        draws = board.game.stock_moves(self._position)[: len(log)]
        return spelled(board, self._position, opening + log) or draws

    def _run(self) -> Work[None]:
        board, game, budget, nodes = self._board, self._board.game, self._budget, self._nodes
        weights, cost_of, looks, stocks = board.weights, board.cost, board.looks, board.stocks
        per_draw, sameness, per_crowd = (
            weights.drawn * game.draw_size,
            weights.sameness,
            weights.crowd,
        )
        has_stages = board.is_dealt or game.pass_limit is not None
        can_lock = not (game.has_twins or game.cell_count)
        locks_often = board.tables.moves_heaps and game.building == DOWN_IN_SUIT
        budget.spend()
        start = board.laid_out(self._position)
        board.settle(start, None)
        nodes.append((tuple(start), 0, 0, HOME, HOME, (b"", 0, 0, 0)))
        self.is_won = not any(start[STOCK:])
        seen = {board.look(start)}
        stage = stocks[start[STOCK]].stage if has_stages else 0
        queues = defaultdict(list, {stage: [0]})
        alike: dict[int, int] = {}
        best_stage, best_cost, count, work = stage + 1, 0, 0, 0
        for stage, number in _in_turn(queues, max(1, weights.patience)):
            if self.is_won:
                return
            state, effort, parent, source, target, lift = nodes[number]
            if (
                can_lock
                and (locks_often or not number)
                and is_deadlocked(
                    board, state, endangered(board, nodes[parent][0], source, target, lift[0])
                )
            ):
                steps = []
            else:
                steps = board.steps(state, target == STOCK and not board.is_dealt)
            effort += weights.move
            for step, child in board.unseen(state, steps, seen) if steps else ():
                budget.spend()
                count += 1
                source, target, lift = step
                spent, stock = effort, child[STOCK]
                if has_stages:
                    stage = stocks[stock].stage
                elif source == STOCK:
                    spent += per_draw * board.draws(state, step)
                nodes.append((child, spent, number, source, target, lift))
                if not (stock or any(child[STOCK:])):
                    self.is_won, self._best = True, count
                    return
                cost, marks = cost_of(child)
                if stage < best_stage or (stage == best_stage and cost < best_cost):
                    best_stage, best_cost, self._best = stage, cost, count
                # Going over the same ground grows dearer, which gets the search off plateaus.
                ground = (marks & ALL) << NUMBER_BITS | looks[stock] & NUMBER_MASK
                alike[ground] = same = alike.get(ground, 0) + 1
                cost += spent + sameness * same
                if per_crowd:
                    region = ~((marks >> HIDDEN & ALL) << NUMBER_BITS | stage)
                    alike[region] = crowd = alike.get(region, 0) + 1
                    cost += per_crowd * crowd.bit_length()
                heappush(queues[stage], (cost << NUMBER_BITS) - count)
            work += len(steps) + _OPENING_WORK
            if work >= _SLICE:
                work = 0
                yield
        self.is_exhausted = True


def _in_turn(queues: dict[int, list[int]], patience: int) -> Iterator[tuple[int, int]]:
    """The stage and number of each node to open. A stage is left once its costs stop falling."""
    stage = 0
    while queues:
        stages = sorted(queues)
        stage = stages[bisect_left(stages, stage) - 1]
        queue, idle = queues[stage], 0
        least = queue[0] + 1
        while queue and idle < patience:
            entry = heappop(queue)
            if entry < least:
                idle, least = 0, entry - NUMBER_MASK
            idle += 1
            yield stage, -entry & NUMBER_MASK
        if not queue:
            del queues[stage]
