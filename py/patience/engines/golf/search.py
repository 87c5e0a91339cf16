"""A step takes one card off the table, after the fewest draws that let it go on the waste."""

from __future__ import annotations

from heapq import heappush

from patience.engines.clearing import Board, sweep
from patience.engines.golf.supply import supply_of
from patience.engines.golf.weights import weights_for
from patience.engines.work import NUMBER_BITS, Budget, Finding, Verdict, Work
from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import DRAW, WASTE, Move
from patience.rules.position import Position

_SLICE = 200  # positions opened between pauses
_NEVER = 1000  # draws
_MOST_SHORT = 56  # no set of ranks can be short of more cards

# The table's cards, the waste's rank, draws made, the free cards, the table's supply and cost,
# the parent's number and the card that was played.
_Node = tuple[int, int, int, tuple[int, ...], int, int, int, int]


def search(game: Game, position: Position, budget: Budget, leaving: int = 0) -> Work[Finding]:
    """It counts as a win to have no more than `leaving` cards on the table."""
    board, supply = Board(game, position), supply_of(game.home)
    weights = weights_for(game)
    ranks, joins, gives, enough = board.ranks, game.home.neighbours, supply.gives, supply.enough
    one, two, three, five = (count * supply.ones for count in (1, 2, 3, 5))
    stock = [card.rank for card in position.stock]
    waits = _waits(stock, joins)
    in_stock = [sum(gives[rank] for rank in stock[drawn:]) for drawn in range(len(stock) + 1)]
    worths = [weights.beneath * beneath.bit_count() for beneath in board.beneath]

    top = position.waste[-1].rank if position.waste else 0
    spare = enough + sum(gives[rank] - supply.needs[rank] for rank in ranks)
    spare += min(leaving, _MOST_SHORT) * supply.ones
    nodes: list[_Node] = [(board.everything, top, 0, board.free_at_first, spare, 0, 0, 0)]
    fewest_draws = {board.everything << 4 | top: 0}
    queues: list[list[int]] = [[] for _ in ranks] + [[0]]
    budget.used += 1
    for opened, number in enumerate(sweep(queues), 1):
        cards, top, drawn, free, spare, cost, _, _ = nodes[number]
        if fewest_draws[cards << 4 | top] < drawn:
            continue
        queue = queues[cards.bit_count() - 1]
        for card in free:
            rank, left = ranks[card], cards ^ 1 << card
            draws = drawn if rank in joins[top] else waits[drawn][rank]
            if draws >= fewest_draws.get(left << 4 | rank, _NEVER):
                continue
            # The card still gives, from the top of the waste.
            counts = spare + supply.needs[rank] + in_stock[draws]
            if counts & enough != enough:
                continue
            if not budget.left:
                return Verdict.UNKNOWN, _line(board, nodes, _furthest(nodes))
            budget.used += 1
            fewest_draws[left << 4 | rank] = draws
            now_free, new_cost = board.free_after(free, card, left), cost - worths[card]
            new_spare = spare + supply.needs[rank] - gives[rank]
            nodes.append((left, rank, draws, now_free, new_spare, new_cost, number, card))
            if left.bit_count() <= leaving:
                return Verdict.WINNABLE, _line(board, nodes, len(nodes) - 1)
            new_cost += (
                weights.drawn * draws
                + weights.free * len(now_free)
                + weights.playable * (not joins[rank].isdisjoint([ranks[c] for c in now_free]))
                - weights.no_spare * (counts - one & enough).bit_count()
                - weights.one_spare * (counts - two & enough).bit_count()
                - weights.two_spare * (counts - three & enough).bit_count()
                - weights.four_spare * (counts - five & enough).bit_count()
            )
            heappush(queue, (new_cost << NUMBER_BITS) - len(nodes) + 1)
        if not opened % _SLICE:
            yield
    return Verdict.UNWINNABLE, []


def _waits(stock: list[int], joins: list[set[int]]) -> list[list[int]]:
    """By draws made and rank: the draws made when the stock next turns up a card that joins it."""
    waits = [[_NEVER] * (KING + 1)]
    for draws in range(len(stock), 0, -1):
        joining = joins[stock[draws - 1]]
        waits.append([draws if rank in joining else later for rank, later in enumerate(waits[-1])])
    return waits[::-1]


def _furthest(nodes: list[_Node]) -> int:
    return min(range(len(nodes)), key=lambda n: (nodes[n][0].bit_count(), nodes[n][2]))


def _line(board: Board, nodes: list[_Node], number: int) -> list[Move]:
    line: list[Move] = []
    while number:
        _, _, draws, _, _, _, number, card = nodes[number]
        line[:0] = [*[DRAW] * (draws - nodes[number][2]), Move(board.piles[card], WASTE)]
    return line
