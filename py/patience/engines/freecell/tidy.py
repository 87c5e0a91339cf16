"""Tidy positions, and the steps between them. A step parks only the cards that are in its way.

In a tidy position every card that can go home has gone, and none lies in a cell that a column would
take. The cells, and the cards that can go home next, are sets of bits.

With no twins, a pass over them loses no win; with twins it is only a quick first try. A step
waits in the queue by a guess at its cost, and its position is made only when its turn comes.
"""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from heapq import heappop, heappush

from patience.engines.freecell.board import CARDS, INDEX, Board, Pile, Rules
from patience.engines.freecell.plans import CELL, FOUNDATION, SPACE, Play
from patience.engines.freecell.weights import Weights
from patience.engines.work import NUMBER_BITS, NUMBER_MASK, Budget, Verdict, Work
from patience.rules.position import Position

LANE = len(CARDS) + 4  # bits for a set of cards, with room for the one after each king
ALL_HOME = 0b1111 << len(CARDS)  # as the playable cards

_EVERY_CARD = (1 << LANE) - 1
_BIT = [*(1 << card for card in CARDS), 0]  # the last is for NOTHING
_FIRST = [1 << card + LANE for card in CARDS]  # in a key, as the first card of a column
_SINGLES = [bytes([card]) for card in CARDS]
_PARKED, _SENT_HOME = ([bytes([card, seat]) for card in CARDS] for seat in (CELL, FOUNDATION))
_CELLS = -1  # in place of a column's index
_DEEPEST, _IN_RUN, _TAKEN_NOW, _FELT = LANE, 2 * LANE, 3 * LANE, 4 * LANE  # lanes of a reach
_EMPTIED = 1 << _FELT
_STRAYS = 2 * LANE  # their lane of a key
_NOT_NOW = ~(_EVERY_CARD << _TAKEN_NOW)

Tidy = tuple[list[Pile], int, int]  # columns, cells and playable cards
# A guess at the change in cost, and the key before any tidying; whether there may be any; a column,
# what digging leaves of it, and the cards that then move; their target, and what is left of that.
Step = tuple[int, int, int, int, Pile, bytes, int, Pile]
# A pile that digging would leave: its column, the cards dug out, the change in cost so far, and the
# cards then in the cells.
_Dig = tuple[int, int, int, int, Pile]

_SLICE = 500  # positions between pauses


class _TidyBoard(Board):
    """A position's key has three lanes: playable cards, columns' first cards, and strays."""

    def key(self, under: Pile, card: int) -> int:
        if under.takes == self.rules.kind[card]:
            return under.key
        return under.key + (1 << card + (LANE if under is self.space else _STRAYS))


class _Tops(dict[Pile, int]):
    """What a pile's top run offers.

    Its lanes are the cards that can be built on it, its deepest card, all its cards, the first
    lane again, and one bit if the pile is empty.
    """

    def __init__(self, rules: Rules, space: Pile) -> None:
        self[space] = _EMPTIED
        self._taken = [riders | riders << _TAKEN_NOW for riders in rules.rider_bits]

    def __missing__(self, pile: Pile) -> int:
        cards = pile.lifts[-1][2]
        members = 0
        for card in cards:
            members |= _BIT[card]
        self[pile] = top = self._taken[pile.card] | _BIT[cards[0]] << _DEEPEST | members << _IN_RUN
        return top


class _Reach(dict[Pile, int]):
    """For so many free cells, all the tops that digging in a pile can bring to light.

    Only the first counts for the cards that can be built there now.
    """

    def __init__(self, tops: _Tops, free: int) -> None:
        self._tops, self._free = tops, free

    def __missing__(self, pile: Pile) -> int:
        tops, free = self._tops, self._free
        reach, left = tops[pile], pile
        while left.lifts:
            _, size, _, left = left.lifts[-1]
            if (free := free - size) < 0:
                break
            reach |= tops[left] & _NOT_NOW
        self[pile] = reach
        return reach


@lru_cache(maxsize=4)
def _run_costs(rules: Rules, weights: Weights) -> list[list[int]]:
    """By the rank of its deepest card and its length: the cost of a run that is a whole column."""
    board, costs = _TidyBoard(rules, weights), []
    for card in CARDS[::4]:
        piles = [board.space, board.stacked(board.space, card)]
        while riders := rules.riders[piles[-1].card]:
            piles.append(board.stacked(piles[-1], riders[0]))
        costs.append([pile.cost for pile in piles])
    return costs


class Digger:
    """Its plans are bytes: a card and its new seat, in turn."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._board = _TidyBoard(rules, weights)
        self._rules = rules
        self._weights = weights
        self._run_costs = _run_costs(rules, weights)
        tops = _Tops(rules, self._board.space)
        self._reach = [tops, *(_Reach(tops, free + 1) for free in range(len(rules.cells)))]
        self._per_dig = weights.card + weights.cell + weights.move

    def lay_out(self, position: Position, plan: bytearray) -> Tidy:
        board = self._board
        columns = [board.dealt(board.space, cards) for cards in position.columns]
        cells = sum(1 << INDEX[card] for card in position.cells if card)
        playable = sum(1 << 4 * height + suit for suit, height in enumerate(position.foundations))
        return self._tidied(columns, cells, playable, plan)

    def steps(self, tidy: Tidy, key: int, seen: Container[int]) -> list[Step]:
        """Digs down each column as far as the cells allow, or until something comes of it."""
        columns, cells, playable = tidy
        rules, weights, space = self._rules, self._weights, self._board.space
        free, spaces = len(rules.cells) - cells.bit_count(), columns.count(space)
        reach, tops, rider_bits = self._reach[free], self._reach[0], rules.rider_bits
        every = 0
        for column in columns:
            every |= reach[column]
        matched = every >> _DEEPEST & every & _EVERY_CARD
        taken_now = every >> _TAKEN_NOW & _EVERY_CARD
        movers, going_home = matched << _DEEPEST, playable << _IN_RUN
        sought = -1 if spaces else matched | cells | movers | going_home | _EMPTIED
        per_dig = self._per_dig
        steps: list[Step] = []
        runs: list[_Dig] = []
        hosts: dict[int, list[_Dig]] = {}  # by the kind that they take
        for source, column in enumerate(columns):
            if not reach[column] & sought:
                continue
            pile, dug, held, change = column, 0, cells, -column.cost
            while pile is not space:
                top = tops[pile]
                if top & going_home:
                    over, found = 0, pile
                    while not (bit := _BIT[found.card] & playable):
                        over, found = over + 1, found.under
                    if dug + over <= free:
                        guess = change + over * per_dig + found.under.cost - weights.promise
                        new_key = key + found.under.key - column.key + 15 * bit
                        steps.append((guess, new_key, True, source, found, b"", source, found))
                    if not over:
                        break
                if top & held:
                    guess = change + pile.cost + pile.cover + weights.move - weights.cell
                    new_key = key + pile.key - column.key
                    steps.append((guess, new_key, True, source, pile, b"", source, pile))
                    break
                if spaces or top & movers:
                    runs.append((source, dug, change, held, pile))
                if top & matched:
                    hosts.setdefault(pile.takes, []).append((source, dug, change, held, pile))
                _, size, cards, pile = pile.lifts[-1]
                dug += size
                if dug > free or ((bit := _BIT[cards[0]]) & taken_now and not bit & tops[column]):
                    break
                change, held = (
                    change + size * per_dig,
                    held | (bit if size == 1 else top >> _IN_RUN & _EVERY_CARD),
                )
            else:
                if dug:
                    steps.append((change, key - column.key, True, source, space, b"", 0, space))
        for source, dug, change, held, pile in runs:
            kind, size, cards, rest = pile.lifts[-1]
            for target, more, host_change, host_held, host in hosts.get(kind, ()):
                if (room := free - dug - more) < 0 or target == source:
                    continue
                new_key = key + (rest.key - columns[source].key)
                if more:
                    new_key += host.key - columns[target].key
                if size <= rules.run_limit[room][spaces] and new_key not in seen:
                    each = weights.card + host.cover + weights.burial * (host.lowest < kind // 4)
                    guess = change + self._cost_left(rest, held, playable)
                    guess += host_change + host.cost + size * each
                    more_follows = _BIT[rest.card] & playable or (
                        (taken_now | rider_bits[rest.card]) & (held | host_held)
                        or rider_bits[pile.card] & host_held
                    )
                    steps.append((guess, new_key, more_follows, source, pile, cards, target, host))
        return steps + self._steps_to_a_space(tidy, key, runs) if spaces else steps

    def after(self, tidy: Tidy, step: Step, plan: bytearray) -> Tidy:
        columns, cells, playable = tidy
        _, _, more_follows, source, pile, cards, target, host = step
        columns = columns.copy()
        if source == _CELLS:
            cells ^= _BIT[cards[0]]
        else:
            top = columns[source]
            while top is not pile:
                plan += _PARKED[top.card]
                cells, top = cells | _BIT[top.card], top.under
            columns[source] = pile.lifts[len(cards) - 1][3] if cards else pile
        if cards:
            top = columns[target]
            while top is not host:
                plan += _PARKED[top.card]
                cells, top = cells | _BIT[top.card], top.under
            columns[target] = host.grown.get(cards) or self._board.grow(host, cards)
            plan.extend((cards[0], host.card if host.lifts else SPACE))
        if more_follows:
            return self._tidied(columns, cells, playable, plan)
        return columns, cells, playable

    def _steps_to_a_space(self, tidy: Tidy, key: int, runs: list[_Dig]) -> list[Step]:
        columns, cells, playable = tidy
        rules, weights, space = self._rules, self._weights, self._board.space
        free, others = len(rules.cells) - cells.bit_count(), columns.count(space) - 1
        target, costs = columns.index(space), self._run_costs
        steps: list[Step] = []
        for source, dug, change, held, pile in runs:
            longest = rules.run_limit[free - dug][others]
            for kind, size, cards, rest in pile.lifts[-1:] if rules.has_twins else pile.lifts:
                if size <= longest and rest is not space and rules.fills_space[kind]:
                    guess = change + self._cost_left(rest, held, playable) + costs[kind // 4][size]
                    new_key = key + rest.key - columns[source].key + _FIRST[cards[0]]
                    steps.append((guess, new_key, True, source, pile, cards, target, space))
        while cells:
            card = cells.bit_length() - 1
            cells ^= _BIT[card]
            if rules.fills_space[card]:
                guess = costs[card // 4][1] + weights.move - weights.card - weights.cell
                new_key = key + _FIRST[card]
                steps.append((guess, new_key, True, _CELLS, space, _SINGLES[card], target, space))
        return steps

    def _cost_left(self, rest: Pile, held: int, playable: int) -> int:
        """A guess at the cost of a move, and of the pile that it leaves once that is tidy."""
        weights = self._weights
        if _BIT[rest.card] & playable:
            return weights.move + rest.under.cost - weights.promise
        if self._rules.rider_bits[rest.card] & held:
            return 2 * weights.move + rest.cost + rest.cover - weights.cell
        return weights.move + rest.cost

    def _tidied(self, columns: list[Pile], cells: int, playable: int, plan: bytearray) -> Tidy:
        before = 0
        while playable != before:
            before = playable
            for pile in columns:
                while bit := _BIT[pile.card] & playable:
                    playable += 15 * bit  # the next of its suit is four bits up
                    plan += _SENT_HOME[pile.card]
                    index = columns.index(pile)
                    columns[index] = pile = pile.under
            while leaving := cells & playable:
                card = leaving.bit_length() - 1
                cells, playable = cells ^ _BIT[card], playable + 15 * _BIT[card]
                plan += _SENT_HOME[card]
        rider_bits = self._rules.rider_bits
        for pile in columns if cells else ():
            while riders := rider_bits[pile.card] & cells:
                card, index = riders.bit_length() - 1, columns.index(pile)
                cells ^= _BIT[card]
                plan.extend((card, pile.card))
                single = _SINGLES[card]
                columns[index] = pile = pile.grown.get(single) or self._board.grow(pile, single)
        return columns, cells, playable


def tidy_pass(
    rules: Rules, weights: Weights, position: Position, budget: Budget, most: int
) -> Work[tuple[Verdict, list[Play]]]:
    """The verdict on the pass's own terms, and the plan to the win or the best position.

    It gives up after `most` positions.
    """
    digger, plays = Digger(rules, weights), bytearray()
    steps, after = digger.steps, digger.after
    per_cell, per_move, sameness = weights.card + weights.cell, weights.move, weights.sameness
    used_before = budget.used + 1
    room = min(budget.left, most) - 1
    waiting: list[Step] = []
    origins: list[tuple[Tidy, bytes]] = []  # for each, its position and the plan to that
    queue: list[int] = []
    seen: set[int] = set()
    alike: dict[int, int] = {}
    tidy, expected, best, best_cost = digger.lay_out(position, plays), 0, b"", None
    count = turns = 0
    while True:
        columns, cells, key = tidy
        if key == ALL_HOME:
            verdict, best = Verdict.WINNABLE, bytes(plays)
            break
        cost = 0
        for pile in columns:
            key += pile.key
            cost += pile.cost
        if key == expected or key not in seen:
            seen.add(key)
            plan = bytes(plays)
            cost += per_cell * cells.bit_count()
            cost += per_move * (len(plays) // 2 - plays.count(FOUNDATION))
            if best_cost is None or cost < best_cost or not best:
                best, best_cost = plan, cost
            # Shuffling the same cards about grows dearer, which gets the search off plateaus.
            strays = key >> _STRAYS
            alike[strays] = penalty = alike.get(strays, 0) + sameness
            cost += penalty
            origin = tidy, plan
            for step in steps(tidy, key, seen):
                if step[1] not in seen:
                    seen.add(step[1])
                    waiting.append(step)
                    origins.append(origin)
                    heappush(queue, (cost + step[0] << NUMBER_BITS) - count)
                    count += 1
        if count > room or not queue:
            verdict = Verdict.UNKNOWN if queue else Verdict.UNWINNABLE
            break
        number = -heappop(queue) & NUMBER_MASK
        step, (tidy, plan) = waiting[number], origins[number]
        plays, expected = bytearray(plan), step[1]
        tidy = after(tidy, step, plays)
        turns += 1
        if turns + count + used_before > budget.used + _SLICE:
            budget.used, turns = used_before + count, 0
            yield
    budget.used = used_before + min(count, room)
    return verdict, list(zip(best[::2], best[1::2], strict=True))
