"""The search for any game: a hasty pass that finds most wins, and an exact one that settles it."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush

from patience.engines.general.deadlock import is_deadlocked
from patience.engines.general.piles import (
    ALL,
    HIDDEN,
    STOCK,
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

# A position, the cost of the steps to it, its parent's number, which of the parent's steps led to
# it, and whether that was a draw onto the waste.
_Node = tuple[State, int, int, int, bool]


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

    def line(self) -> list[Move]:
        """The moves of the win, or the first few towards the best position."""
        board, number = self._board, self._best
        log: Log = []
        while number:
            _, _, number, choice, _ = self._nodes[number]
            state, *_, has_drawn = self._nodes[number]
            played: Log = []
            board.after(state, board.steps(state, has_drawn)[choice], played)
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
        weights, after, look_of, cost_of = board.weights, board.after, board.look, board.cost
        has_stages = board.is_dealt or game.pass_limit is not None
        can_lock = not (game.has_twins or game.cell_count)
        locks_often = board.tables.moves_heaps and game.building == DOWN_IN_SUIT
        budget.spend()
        start = board.laid_out(self._position)
        board.settle(start, None)
        nodes.append((tuple(start), 0, 0, 0, False))
        self.is_won = not any(start[STOCK:])
        seen = {look_of(start)}
        stage = self._stage(start) if has_stages else 0
        queues = {stage: [0]}
        alike: dict[int, int] = {}
        best, work = (stage + 1, 0), 0
        for stage, number in _in_turn(queues, max(1, weights.patience)):
            if self.is_won:
                return
            state, effort, _, _, has_drawn = nodes[number]
            if can_lock and (locks_often or not number) and is_deadlocked(board, state):
                steps = []
            else:
                steps = board.steps(state, has_drawn)
            for choice, step in enumerate(steps):
                child = after(state, step)
                if (look := look_of(child)) in seen:
                    continue
                budget.spend()
                seen.add(look)
                spent = effort + weights.move
                if step[0] == STOCK and not has_stages:
                    spent += weights.drawn * game.draw_size * board.draws(state, step)
                is_draw = step[1] == STOCK and not board.is_dealt
                nodes.append((tuple(child), spent, number, choice, is_draw))
                if not child[-1] and not any(child[STOCK:]):
                    self.is_won, self._best = True, len(nodes) - 1
                    return
                cost, marks = cost_of(child)
                is_same_stage = not has_stages or child[STOCK] == state[STOCK]
                its_stage = stage if is_same_stage else self._stage(child)
                if (its_stage, cost) < best:
                    best, self._best = (its_stage, cost), len(nodes) - 1
                # Going over the same ground grows dearer, which gets the search off plateaus.
                ground = (marks & ALL) << NUMBER_BITS | board.looks[child[STOCK]] & NUMBER_MASK
                alike[ground] = same = alike.get(ground, 0) + 1
                region = ~((marks >> HIDDEN & ALL) << NUMBER_BITS | its_stage)
                alike[region] = crowd = alike.get(region, 0) + 1
                cost += spent + weights.sameness * same + weights.crowd * crowd.bit_length()
                heappush(queues.setdefault(its_stage, []), (cost << NUMBER_BITS) - len(nodes) + 1)
            work += len(steps) + _OPENING_WORK
            if work >= _SLICE:
                work = 0
                yield
        self.is_exhausted = True

    def _stage(self, state: list[int]) -> int:
        """Falls as the stock is drawn."""
        stock = self._board.all[state[STOCK]]
        return stock.passes << 7 | len(stock.cards) - stock.cursor


def _in_turn(queues: dict[int, list[int]], patience: int) -> Iterator[tuple[int, int]]:
    """The stage and number of each node to open. A stage is left once its costs stop falling."""
    stage = 0
    while queues:
        stage = max([later for later in queues if later < stage] or queues)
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
