"""Exact searches for the fewest moves that win. They share none of the solver's steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, count

from patience.engines.clearing import Board
from patience.engines.seen import cards_left
from patience.rules.cards import KING, Card, Cards
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_NEVER = 1000  # moves


def shortest(game: Game, start: Position, limit: int) -> int | None:
    """By A* over the legal moves of any game. None if it reaches the limit."""
    at_once = 2 if game.home.takes_pairs else len(game.deck) if game.home.takes_whole_suits else 1
    per_draw = game.column_count if game.stock.onto_columns else game.draw_size

    @cache
    def blocking_runs(column: Cards, hidden: int) -> int:
        """Each run with a card over a lower one of its suit must move before it goes home."""
        lowest: dict[int, int] = {}
        runs, first = set(), 0
        for at, card in enumerate(column):
            if at <= hidden or not game.at(start).moves_with(card, column[at - 1]):
                first = at
            if (height := start.height_of(card)) > lowest.setdefault(card.suit, height):
                runs.add(first)
            lowest[card.suit] = min(height, lowest[card.suit])
        return len(runs)

    def least(position: Position) -> int:
        moves = -(-cards_left(game, position) // at_once)
        if game.home.builds_up and position.stock:
            moves += -(-len(position.stock) // per_draw)
        if game.home.builds_up and not game.has_twins:
            moves += sum(map(blocking_runs, position.columns, position.hidden))
        return moves

    fewest: dict[Hashable, int] = {likeness(game, start): 0}
    queue, arrivals = [(0, 0, 0, start)], count()
    while queue and len(fewest) < limit:
        _, negated, _, position = heappop(queue)
        if game.is_won(position):
            return -negated
        made = 1 - negated
        safe = None if game.spaces.from_reserve else safe_home_move(game, position)
        for move in [safe] if safe else game.moves(position):
            after = game.apply_unchecked(position, move)
            if made < fewest.get(key := likeness(game, after), made + 1):
                fewest[key] = made
                heappush(queue, (made + least(after), -made, next(arrivals), after))
    return None


def shortest_by_next_ranks(game: Game, start: Position) -> int | None:
    """Golf and TriPeaks: every table that can be reached with no draw, then with one, and so on."""
    board = Board(game, start)
    ranks = range(1, KING + 1)
    joins = {a: {b for b in ranks if game.home.joins(Card(a, 0), Card(b, 0))} for a in ranks}
    free = {board.everything: board.free_at_first}  # for each table
    tried: defaultdict[int, set[int]] = defaultdict(set)  # the tables, by the rank on the waste
    for draws, top in [*enumerate(start.waste[-1:]), *enumerate(start.stock, 1)]:
        waiting = [(table, top.rank) for table in free.keys() - tried[top.rank]]
        tried[top.rank].update(free)
        while waiting:
            table, rank = waiting.pop()
            if not table:
                return len(board.cards) + draws
            for card in free[table]:
                left, next_rank = table ^ 1 << card, board.ranks[card]
                if next_rank in joins[rank] and left not in tried[next_rank]:
                    tried[next_rank].add(left)
                    waiting.append((left, next_rank))
                    if left not in free:
                        free[left] = board.free_after(free[table], card, left)
    return None


def shortest_by_pairs(game: Game, start: Position) -> int | None:
    """Pyramid: A* over tables, and the ranks of the stock and the waste, both with the top last."""
    board = Board(game, start)
    ranks = board.ranks

    @cache
    def free(table: int) -> list[int]:
        return [c for c in board.cards if table >> c & 1 and not board.covers[c] & table]

    @cache
    def after_own_moves(table: int) -> list[int]:
        """A king of the table must go some time, and is only in the way until it does."""
        kings = [table ^ 1 << card for card in free(table) if ranks[card] == KING]
        pairs = combinations(free(table), 2)
        return kings[:1] or [
            table ^ 1 << a ^ 1 << b for a, b in pairs if ranks[a] + ranks[b] == KING
        ]

    @cache
    def least(table: int, spare: bytes) -> int:
        """The fewest moves if all the other cards, given in order of rank, were to hand."""
        moves = [least(left, spare) for left in after_own_moves(table)]
        for card in free(table):
            if (wanted := KING - ranks[card]) in spare and wanted:
                moves.append(least(table ^ 1 << card, spare.replace(bytes([wanted]), b"", 1)))
        return 1 + min(moves, default=_NEVER) if table else 0

    def children(table: int, stock: bytes, waste: bytes) -> Iterator[tuple[int, bytes, bytes]]:
        for left in after_own_moves(table):
            yield left, stock, waste
        if any(ranks[card] == KING for card in free(table)):
            return
        for top, rest in ((stock[-1:], (stock[:-1], waste)), (waste[-1:], (stock, waste[:-1]))):
            if top == bytes([KING]):
                yield table, *rest
            for card in free(table):
                if ranks[card] + sum(top) == KING:
                    yield table ^ 1 << card, *rest
        if stock and waste and stock[-1] + waste[-1] == KING:
            yield table, stock[:-1], waste[:-1]
        yield (table, stock[:-1], waste + stock[-1:]) if stock else (table, waste[::-1], b"")

    stock, waste = (
        bytes(card.rank for card in cards) for cards in (start.stock[::-1], start.waste)
    )
    queue = [(0, 0, start.pass_number, (board.everything, stock, waste))]
    earliest: dict[tuple[int, bytes, bytes], int] = {}  # the pass in which it has been opened
    while queue:
        _, made, this_pass, state = heappop(queue)
        if not state[0]:
            return made
        if earliest.get(state, _NEVER) <= this_pass:
            continue
        earliest[state] = this_pass
        for child in children(*state):
            table, stock, waste = child
            its_pass = this_pass + (len(stock) > len(state[1]))
            if its_pass <= (game.pass_limit or _NEVER) and its_pass < earliest.get(child, _NEVER):
                moves = made + 1 + least(table, bytes(sorted(stock + waste)))
                if moves < _NEVER:
                    heappush(queue, (moves, made + 1, its_pass, child))
    return None
