"""A step removes one pair, after the fewest draws that bring it into view.

The waste and the stock are one **row** of ranks, with a **gap** between them: a draw moves the gap
along, a recycle puts it back at the start, and the cards on either side of it can be played. Kings
are left out of the row, as each is removed when it is met.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappush

from patience.engines.clearing import Board, sweep
from patience.engines.pyramid.loose import ONE, LooseGame
from patience.engines.pyramid.weights import weights_for
from patience.engines.work import NUMBER_BITS, Budget, Finding, OutOfPositions, Verdict, Work
from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import DRAW, HOME, RECYCLE, STOCK, WASTE, Move, between
from patience.rules.position import Position

_SLICE = 300  # positions between pauses
PASS = 128  # a time is this for each recycle made, plus the gap
_NEVER = 1 << 30

State = tuple[int, bytes, int, int]  # the table's cards, the row, its counts by rank, the time

NO_CARD = -1

# Two cards of the table; or one, and an index in the row; or only the index of two neighbours.
Step = tuple[int, int, int]
_Node = tuple[State, int, Step]  # with the parent's number and the step from there


def search(game: Game, position: Position, budget: Budget, leaving: int = 0) -> Work[Finding]:
    """It counts as a win to have no more than `leaving` cards on the table."""
    board = Board(game, position)
    loose = LooseGame(board, budget, leaving)
    weights = weights_for(game)
    start, too_late = start_of(loose, position), time_allowed(game, position)
    cards, row, _, gap = start
    nodes: list[_Node] = [(start, 0, (NO_CARD, NO_CARD, NO_CARD))]
    earliest = {(cards, row): gap}
    queues: list[list[int]] = [[] for _ in range(cards.bit_count())] + [[0]]
    table_costs: dict[int, int] = {}

    def line(number: int) -> list[Move]:
        steps = []
        while number:
            _, number, step = nodes[number]
            steps.append(step)
        return spelled(game, position, board, steps[::-1])

    budget.used += 1
    next_pause = budget.used + _SLICE
    try:
        if cards.bit_count() <= leaving:
            return Verdict.WINNABLE, line(0)
        if not loose.clears(cards, start[2]):
            return Verdict.UNWINNABLE, []
        for number in sweep(queues):
            state = nodes[number][0]
            if earliest[state[:2]] < state[3]:
                continue
            for child, step in steps_from(loose, state):
                cards, row, counts, time = child
                if time >= earliest.get((cards, row), too_late) or not loose.clears(cards, counts):
                    continue
                budget.spend()
                earliest[cards, row] = time
                nodes.append((child, number, step))
                if cards.bit_count() <= leaving:
                    return Verdict.WINNABLE, line(len(nodes) - 1)
                if cards not in table_costs:
                    waiting = sum(
                        board.beneath[c].bit_count() for c in board.cards if cards >> c & 1
                    )
                    free = loose.face(cards).free_count
                    table_costs[cards] = weights.beneath * waiting + weights.free * free
                cost = (
                    table_costs[cards]
                    + weights.passes * (time // PASS)
                    + weights.drawn * (time % PASS)
                    + weights.in_row * len(row)
                )
                heappush(queues[cards.bit_count()], (cost << NUMBER_BITS) - len(nodes) + 1)
            if budget.used >= next_pause:
                next_pause = budget.used + _SLICE
                yield
    except OutOfPositions:
        furthest = min(
            range(len(nodes)), key=lambda n: (nodes[n][0][0].bit_count(), nodes[n][0][3])
        )
        return Verdict.UNKNOWN, line(furthest)
    return Verdict.UNWINNABLE, []


def start_of(loose: LooseGame, position: Position) -> State:
    row = bytes(card.rank for card in position.waste + position.stock if card.rank != KING)
    gap = sum(card.rank != KING for card in position.waste)
    return loose.without(loose.board.everything, ()), row, sum(ONE[rank] for rank in row), gap


def time_allowed(game: Game, position: Position) -> int:
    """The first time that lies beyond the last pass."""
    passes = game.pass_limit
    return _NEVER if passes is None else PASS * (max(0, passes - position.pass_number) + 1)


def steps_from(loose: LooseGame, state: State) -> Iterator[tuple[State, Step]]:
    cards, row, counts, time = state
    face, gap = loose.face(cards), time % PASS
    this_pass, next_pass = time - gap, time - gap + PASS
    for card, other, left in face.pairs:
        yield (left, row, counts, time), (card, other, NO_CARD)
    for card, rank, left in face.singles:
        index = row.find(rank)
        while index >= 0:
            then = index + (this_pass if index >= gap - 1 else next_pass)
            shorter = row[:index] + row[index + 1 :]
            yield (left, shorter, counts - ONE[rank], then), (card, NO_CARD, index)
            index = row.find(rank, index + 1)
    for index in range(len(row) - 1):
        if row[index] + row[index + 1] == KING:
            then = index + (this_pass if index >= gap - 1 else next_pass)
            fewer = counts - ONE[row[index]] - ONE[row[index + 1]]
            yield (cards, row[:index] + row[index + 2 :], fewer, then), (NO_CARD, NO_CARD, index)


def spelled(game: Game, position: Position, board: Board, steps: list[Step]) -> list[Move]:
    """The steps as moves, with the draws and the kings put back."""
    line: list[Move] = []

    def play(move: Move | None) -> None:
        """Makes the move, and removes every king that is then in view."""
        nonlocal position
        while True:
            if move:
                line.append(move)
                position = game.apply_unchecked(position, move)
            kings = [p for p in game.free_piles(position) if position.cards_at(p)[-1].rank == KING]
            if not kings or not any(position.columns):
                return
            move = Move(kings[0], HOME)

    def turn_to(*gaps: int) -> int:
        while (gap := sum(card.rank != KING for card in position.waste)) not in gaps:
            play(DRAW if position.stock else RECYCLE)
        return gap

    play(None)
    for card, other, index in steps:
        if index == NO_CARD:
            play(Move(board.piles[card], board.piles[other]))
        elif card == NO_CARD:
            turn_to(index + 1)
            play(between(STOCK, WASTE))
        else:
            play(Move(STOCK if turn_to(index, index + 1) == index else WASTE, board.piles[card]))
    return line
