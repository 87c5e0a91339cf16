"""The boards that are tried in turn, quickest first, and the best-first pass over one."""

from __future__ import annotations

from collections.abc import Set
from heapq import heappop, heappush

from patience.engines.freecell.board import (
    HOME,
    HOME_KEY_BITS,
    INDEX,
    NOTHING,
    Board,
    Home,
    Pile,
    Rules,
    Step,
    totals,
)
from patience.engines.freecell.weights import Weights
from patience.engines.work import NUMBER_BITS, NUMBER_MASK, Budget, Verdict, Work
from patience.rules.cards import KING, Cards
from patience.rules.position import Position

_PRIME = 2**55 - 55
_IN_CELL, _IN_SPACE, _WHERE_FOUND, _ON_CLUB = 1, 2, 3, 4


class ExactBoard(Board):
    """The game itself. The key says in three bits a card what that card lies on."""

    def key(self, under: Pile, card: int) -> int:
        if under is self.cell:
            seat = _IN_CELL
        elif under is self.space:
            seat = _IN_SPACE
        elif under.takes == self.rules.kind[card]:
            seat = _ON_CLUB + under.card % 4
        else:
            seat = _WHERE_FOUND  # no move puts a card out of sequence
        return under.key + (seat << 3 * card + HOME_KEY_BITS)


class BlindBoard(Board):
    """Takes positions that differ only by exchanged twins for the same, and so may miss a win."""

    proves_losses = False

    def key(self, under: Pile, card: int) -> int:
        mixed = under.key + 2 * self.rules.kind[card] + (under is self.cell) + _PRIME // 7
        return mixed * mixed % _PRIME


class HastyBoard(BlindBoard):
    """Also plays every card home that can go, and parks no run that the cells cannot hold."""

    def forced(self, home: Home) -> Set[int]:
        return home.playable

    def parks(self, pile: Pile, free: int, home: Home) -> bool:
        return len(pile.lifts) <= free or pile.under.card in home.playable


class RelaxedBoard(Board):
    """An easier game with far fewer positions: if it is lost, so is the real one.

    A card that moves becomes a blank of its kind, which may go home as any twin that has moved.
    """

    proves_wins = False

    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules, weights)
        self._counters: dict[tuple[int, int, int], int] = {}

    def key(self, under: Pile, card: int) -> int:
        """Above one bit for each unmoved card, blanks are counted by kind and by their footing."""
        footing, deepest = under, card
        while footing.card == NOTHING and footing.lifts:
            footing, deepest = footing.under, footing.lifts[0][0]
        place = (footing.card, deepest + 52 * (footing is self.cell), card)
        # Three bits can count four twins.
        first_free_bit = HOME_KEY_BITS + 52 + 3 * len(self._counters)
        return under.key + self._counters.setdefault(place, 1 << first_free_bit)

    def stacked(self, under: Pile, card: int) -> Pile:
        pile = super().stacked(under, card)
        pile.card = NOTHING
        return pile

    def grow(self, pile: Pile, cards: bytes) -> Pile:
        blanks = bytes([self.rules.kind[card] for card in cards])
        pile.grown[cards] = top = super().grow(pile, blanks)
        return top

    def steps(self, piles: list[Pile], home: Home) -> list[Step]:
        unmoved = 0
        for pile in piles:
            unmoved |= pile.key
        unmoved >>= HOME_KEY_BITS
        homeward: list[Step] = []
        for card in sorted(home.playable):
            if unmoved >> card & 1:
                continue
            kind = self.rules.kind[card]
            for source, pile in enumerate(piles):
                if pile.card == NOTHING and pile.lifts and pile.lifts[0][0] == kind:
                    twins = self.rules.twins[card]
                    moved = [c for c in twins if not (unmoved >> c & 1 or home.holds(c))]
                    if home.safe.issuperset(moved):
                        # Whichever card the blank stands for, nothing else need be tried.
                        return [(source, HOME, (kind, 1, bytes([c]), pile.under)) for c in moved]
                    homeward.append((source, HOME, (kind, 1, bytes([card]), pile.under)))
        return super().steps(piles, home) + homeward

    def dealt(self, empty: Pile, cards: Cards) -> Pile:
        pile = empty
        for card in map(INDEX.__getitem__, cards):
            pile = super().stacked(pile, card)
            pile.key = pile.under.key + (1 << card + HOME_KEY_BITS)
        return pile


def passes(rules: Rules) -> list[type[Board]]:
    if rules.has_twins:
        return [HastyBoard, RelaxedBoard, BlindBoard, ExactBoard]
    return [HastyBoard, ExactBoard]


# Piles, foundations, key, cost, stray cards, the parent's number and which of its steps led here.
_Node = tuple[list[Pile], Home, int, int, int, int, int]

_WORK_PER_SLICE = 900  # a step tried is one unit of work, and a position opened is three


def best_first(
    board: Board, position: Position, budget: Budget
) -> Work[tuple[Verdict, list[Step]]]:
    """The verdict on the board's own terms, and the steps to the win or the best position seen."""
    if not budget.left:
        return Verdict.UNKNOWN, []
    weights = board.weights
    sameness = weights.sameness
    effort = [
        weights.move * (1 if board.rules.moves_runs else 2 * size - 1) for size in range(KING + 1)
    ]

    opening: list[Step] = []
    piles = board.lay_out(position)
    home = board.settle(piles, board.rules.home(position.foundations), opening)
    key, cost, strays = totals(piles, home)
    nodes: list[_Node] = [(piles, home, key, cost, strays, 0, 0)]
    seen = {key}
    alike: dict[int, int] = {}
    # Plain integers make the quickest heap: the priority, then the newest node first.
    queue = [0]
    best = best_cost = 0
    used_before, room = budget.used, budget.left
    count, work = 1, 0

    def finish(verdict: Verdict, number: int) -> tuple[Verdict, list[Step]]:
        budget.used = used_before + len(nodes)
        return verdict, opening + _steps_to(board, nodes, number)

    if home.is_full:
        return finish(Verdict.WINNABLE, 0)
    while queue:
        number = -heappop(queue) & NUMBER_MASK
        piles, home, key, cost, strays, _, _ = nodes[number]
        forced = board.forced(home)
        steps = board.steps(piles, home)
        for choice, (source, target, (_, size, cards, rest)) in enumerate(steps):
            pile = piles[source]
            if target == HOME or rest.card in forced:
                child, new_home = board.after(piles, home, steps[choice])
                new_key, new_cost, new_strays = totals(child, new_home)
                if new_key in seen:
                    continue
                # What the parent's cost has over its piles' is the effort spent so far.
                new_cost += cost - totals(piles, home)[1] + (target != HOME) * effort[size]
            else:
                # Nearly every step comes this way, and most lead to a position already seen.
                host = piles[target]
                grown = host.grown.get(cards) or board.grow(host, cards)
                new_key = key - pile.key + rest.key - host.key + grown.key
                if new_key in seen:
                    continue
                child, new_home = piles.copy(), home
                child[source], child[target] = rest, grown
                new_cost = cost - pile.cost + rest.cost - host.cost + grown.cost + effort[size]
                new_strays = strays
                if rest.strays != pile.strays:
                    new_strays += rest.strays - pile.strays
            if count == room:
                return finish(Verdict.UNKNOWN, best)
            seen.add(new_key)
            nodes.append((child, new_home, new_key, new_cost, new_strays, number, choice))
            if new_home.is_full:
                return finish(Verdict.WINNABLE, count)
            if new_cost < best_cost or not best:
                best, best_cost = count, new_cost
            # Shuffling the same cards about grows dearer, which gets the search off plateaus.
            alike[new_strays] = penalty = alike.get(new_strays, 0) + sameness
            heappush(queue, ((new_cost + penalty) << NUMBER_BITS) - count)
            count += 1
        work += len(steps) + 3
        if work > _WORK_PER_SLICE:
            budget.used, work = used_before + count, 0
            yield
    return finish(Verdict.UNWINNABLE, best)


def _steps_to(board: Board, nodes: list[_Node], number: int) -> list[Step]:
    steps: list[Step] = []
    while number:
        number, choice = nodes[number][-2:]
        piles, home = nodes[number][:2]
        played = [board.steps(piles, home)[choice]]
        board.after(piles, home, played[0], played)
        steps[:0] = played
    return steps
