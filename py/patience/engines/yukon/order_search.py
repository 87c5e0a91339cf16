"""Searches for an order in which to free the cards, forgetting which twin each one lies on.

Every real line has such an order, so where there is none the game is lost. Most can be played.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from patience.engines.klondike.bits import (
    ALL,
    CARD,
    KINGS,
    bits_in,
    foundation_cards,
    uncovered,
    with_twins,
)
from patience.engines.work import NUMBER_BITS, NUMBER_MASK, Budget, Finding, Verdict, Work, advanced
from patience.engines.yukon.board import (
    INDEX,
    TO_HOME,
    Home,
    Step,
    after,
    laid_out,
    rules_of,
    settle,
    steps_from,
)
from patience.engines.yukon.loose import PARENTS, LooseGame, Start
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position

_SLICE = 150  # positions between pauses
# What a position costs: each card fixed or face down, each fixed card over one of its
# parents or whose twin has taken a parent, and each doubling of the like positions seen.
_FIXED, _FACE_DOWN, _OVER_PARENT, _RIVAL, _CROWD = 6, 6, 6, 4, 10
_TRIES, _MOST_HOPS = 10, 60  # at playing one order, and positions tried for one of its steps
_ORDERS, _WHIM = 30, 24  # searches for an order, and by how much their costs differ at random
_BRIEF_TRIES, _BRIEF_SLICES = 20, 12  # the first searches are given up soon


def search_by_order(game: Game, position: Position, budget: Budget) -> Work[Finding | None]:
    """None if the orders found could not be played. Raises OutOfPositions."""
    start, random = Start(position), Random(0)
    loose = LooseGame(start, budget)
    for tried in range(_ORDERS):
        work = _find_order(start, loose, budget, random)
        found = yield from (advanced(work, _BRIEF_SLICES) if tried < _BRIEF_TRIES else work)
        if found is None:
            continue
        exists, order = found
        if not exists:
            return Verdict.UNWINNABLE, []
        if line := (yield from _played(game, position, order, budget, random)):
            return Verdict.WINNABLE, line
    return None


def _find_order(
    start: Start, loose_game: LooseGame, budget: Budget, random: Random
) -> Work[tuple[bool, list[int]]]:
    """Whether there is an order, and its cards: negative if they go home."""
    under, face_down = start.under, start.face_down
    # Each search has likings of its own, so that they do not all make the same early mistake.
    whims = {card: int(_WHIM * random.random()) for card in CARD}

    def is_grounded(parents: int, fixed: int, bare: int) -> bool:
        """Can one of these parents rest, through any others, on the table itself?"""
        tried = waiting = parents & bare
        while waiting:
            card = waiting & -waiting
            waiting ^= card
            while card & fixed:
                card = under[card]
            if not card or card & KINGS:
                return True
            waiting |= PARENTS[card] & bare & ~tried
            tried |= waiting
        return False

    # Each node ends with its whims, its parent's number and the step from there.
    nodes = [(start.fixed, start.covered, start.home, 0, 0, 0)]
    seen, crowds, queue = set[int](), dict[int, int](), [0]
    next_pause = 0
    while queue:
        number = -heappop(queue) & NUMBER_MASK
        fixed, covered, home, whim, _, _ = nodes[number]
        if not fixed:
            order = []
            while number:
                *_, number, step = nodes[number]
                order.append(step)
            return True, order[::-1]
        if not (yield from loose_game.is_won(fixed, covered)):
            continue
        bare, loose = ALL ^ covered ^ home, ALL ^ fixed ^ home
        tops = uncovered(bare, loose)
        homeward = bits_in(foundation_cards(home)[0] & bare & tops)
        steps = [-card for card in homeward if not with_twins(card) >> 4 & ~home][:1]
        if not steps:
            steps = start.movable(fixed, covered, loose, tops) + [-c for c in homeward]
        for step in steps:
            card = abs(step)
            new_fixed, new_home = fixed & ~card, home | card if step < 0 else home
            if (key := new_fixed << 52 | new_home) in seen:
                continue
            if step > 0:
                is_legal = card & KINGS or is_grounded(PARENTS[card], new_fixed, bare)
            else:  # a child on it must be able to lie on its twin
                twins = with_twins(card)
                is_legal = not twins >> 4 & loose or is_grounded(twins, fixed, bare ^ card)
            if not is_legal:
                continue
            budget.spend()
            seen.add(key)
            new_covered = covered ^ under[card] if card & fixed else covered
            hidden = new_covered & face_down
            crowds[hidden] = crowd = crowds.get(hidden, 0) + 1
            new_whim = whim + (whims[card] - _WHIM // 2 if step > 0 else 0)
            cost = (
                _FIXED * new_fixed.bit_count()
                + _FACE_DOWN * hidden.bit_count()
                + _OVER_PARENT * (new_fixed & start.over_parent).bit_count()
                + _RIVAL * (with_twins(ALL ^ new_fixed ^ new_home) & new_fixed).bit_count()
                + _CROWD * crowd.bit_length()
                + new_whim
            )
            heappush(queue, (cost << NUMBER_BITS) - len(nodes))
            nodes.append((new_fixed, new_covered, new_home, new_whim, number, step))
        if budget.used >= next_pause:
            next_pause = budget.used + _SLICE
            yield
    return False, []


def _played(
    game: Game, position: Position, order: list[int], budget: Budget, random: Random
) -> Work[list[Move] | None]:
    """The moves of an order, with the hops between twins that it needs, if they are found.

    Once both twins carry a heap, neither heap can hop. So later tries hop at random beforehand.
    """
    for tried in range(_TRIES):
        columns, line = laid_out(position), list[Move]()
        home = settle(game, columns, Home(rules_of(game), position.foundations), line)
        for step in order:
            card = INDEX[CARD[abs(step)]]
            if not any(card in column for column in columns):
                continue  # it was safe, and has gone home
            ways = _ways_to(game, columns, home, card, step < 0, budget)
            way = next(ways, None)
            if tried and step > 0 and random.random() < 0.5:
                way = next(_ways_to(game, columns, home, card, False, budget, twin_first=True), way)
            if way is None:
                break
            for real in way:
                columns, home = after(game, columns, home, real, line)
        if not any(columns):
            return line
        yield
    return None


def _ways_to(
    game: Game,
    start: list[bytes],
    home: Home,
    card: int,
    goes_home: bool,
    budget: Budget,
    twin_first: bool = False,
) -> Iterator[list[Step]]:
    """The fewest hops that let a card move, and then its move."""
    rules = rules_of(game)
    waiting: list[tuple[list[bytes], list[Step]]] = [(start, [])]
    seen = {tuple(start)}
    for columns, hops in waiting:
        budget.spend()
        for step in steps_from(rules, columns, home):
            source, staying, target = step
            moved = columns[source][staying]
            if moved == card and goes_home == (target == TO_HOME):
                if hops or not twin_first:
                    yield [*hops, step]
            elif target != TO_HOME and staying and len(waiting) < _MOST_HOPS:
                host = columns[source][staying - 1]
                is_twin = rules.host_bits[moved] == rules.host_bits[card]
                if rules.host_bits[moved] >> host & 1 and (is_twin or not twin_first):
                    hopped, same_home = after(game, columns, home, step)
                    if same_home is home and tuple(hopped) not in seen:
                        seen.add(tuple(hopped))
                        waiting.append((hopped, [*hops, step]))
