"""Lines written as plans, "this card goes on that one", which survive having a move taken out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from patience.engines.freecell.board import CARDS, HOME, INDEX, NOTHING, Rules, Step
from patience.engines.work import Work
from patience.rules.notation import Move
from patience.rules.position import Position

# Where a card may lie, other than on another card.
SPACE, CELL, FOUNDATION = range(len(CARDS), len(CARDS) + 3)

Play = tuple[int, int]  # a card, which takes along any on it, and its new seat

_TRIALS_PER_SLICE = 60


class Seating:
    """A position as the seat of each card, which is changed in place."""

    __slots__ = ("counts", "riders", "rules", "seats")

    def __init__(
        self, rules: Rules, seats: list[int], riders: list[int], counts: list[int]
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.riders = riders  # the card on each card
        self.counts = counts  # cards on each seat

    @classmethod
    def of(cls, rules: Rules, position: Position) -> Seating:
        seats, riders = [FOUNDATION] * len(CARDS), [NOTHING] * (FOUNDATION + 1)
        for seat, pile in zip(_empty_seats(rules), _piles(position), strict=True):
            for card in pile:
                seats[card], riders[seat] = seat, card
                seat = card
        counts = [0] * len(riders)
        for seat in seats:
            counts[seat] += 1
        return cls(rules, seats, riders, counts)

    def copy(self) -> Seating:
        return Seating(self.rules, self.seats.copy(), self.riders.copy(), self.counts.copy())

    def play(self, card: int, seat: int) -> bool:
        """Makes the move if it is legal, given that the ranks and suits fit a card for a seat."""
        rules, seats, riders, counts = self.rules, self.seats, self.riders, self.counts
        if seat < SPACE:
            if counts[seat] or seats[seat] > SPACE:
                return False
        elif seat == FOUNDATION:
            if counts[card] or (card >= 4 and seats[card - 4] != FOUNDATION):
                return False
        elif seat == CELL:
            if counts[card] or counts[CELL] == len(rules.cells):
                return False
        elif counts[SPACE] == len(rules.columns) or not rules.fills_space[card]:
            return False
        if counts[card] and not self._carries_run(card, seat):
            return False
        counts[seats[card]] -= 1
        counts[seat] += 1
        seats[card], riders[seat] = seat, card
        return True

    def _carries_run(self, card: int, seat: int) -> bool:
        rules, counts = self.rules, self.counts
        if not rules.moves_runs:
            return False
        size = 1
        while counts[card]:
            rider = self.riders[card]
            if rules.kind[rider] != rules.takes[card]:
                return False
            card, size = rider, size + 1
        spaces = len(rules.columns) - counts[SPACE] - (seat == SPACE)
        return size <= rules.run_limit[len(rules.cells) - counts[CELL]][spaces]


def plan_of(rules: Rules, position: Position, steps: list[Step]) -> list[Play]:
    """The search's steps as plays, each of them one move of the game."""
    piles, empty_seats = _piles(position), _empty_seats(rules)
    plan = []
    for step_source, step_target, (_, step_size, _, _) in steps:
        moves = [(step_source, step_target, step_size)]
        if step_size > 1 and not rules.moves_runs:
            spaces = [i for i, pile in enumerate(piles) if not pile and i != step_target]
            moves = list(_card_by_card(step_source, step_target, step_size, spaces))
        for source, target, size in moves:
            cards = piles[source][-size:]
            del piles[source][-size:]
            if target == HOME:
                plan.append((cards[0], FOUNDATION))
            else:
                plan.append((cards[0], piles[target][-1] if piles[target] else empty_seats[target]))
                piles[target] += cards
    return plan


def moves_of(rules: Rules, position: Position, plan: list[Play]) -> list[Move]:
    piles, names = _piles(position), rules.columns + rules.cells
    pile_of = {card: index for index, pile in enumerate(piles) for card in pile}
    moves = []
    for card, seat in plan:
        source = pile_of[card]
        pile = piles[source]
        if seat == FOUNDATION:
            moves.append(rules.moves_home[source])
            pile.pop()
            continue
        first = len(rules.columns) if seat == CELL else 0
        target, at = pile_of[seat] if seat < SPACE else piles.index([], first), pile.index(card)
        moves.append(Move(names[source], names[target], len(pile) - at))
        for moved in pile[at:]:
            pile_of[moved] = target
            piles[target].append(moved)
        del pile[at:]
    return moves


def _card_by_card(
    source: int, target: int, size: int, spaces: list[int]
) -> Iterator[tuple[int, int, int]]:
    """Carries a run by way of the spaces, setting aside as few cards at a time as will do."""
    if size == 1:
        yield source, target, 1
        return
    spare, *others = spaces
    aside = max(1, size - (1 << len(others)))
    yield from _card_by_card(source, spare, aside, others)
    yield from _card_by_card(source, target, size - aside, others)
    yield from _card_by_card(spare, target, aside, others)


def _piles(position: Position) -> list[list[int]]:
    columns = [[INDEX[card] for card in column] for column in position.columns]
    return columns + [[INDEX[card]] if card else [] for card in position.cells]


def _empty_seats(rules: Rules) -> list[int]:
    return [SPACE] * len(rules.columns) + [CELL] * len(rules.cells)


def shortened(start: Seating, plan: list[Play], is_tidy: bool = False) -> Work[list[Play]]:
    """A plan with the same end, in which no move can be left out and the rest made to fit.

    The tidy pass's plans have little slack, so they get fewer trials and repairs, and after one
    round only a card that moves twice running is tried.
    """
    end = start.seats.copy()
    for card, seat in plan:
        end[card] = seat
    trials, tries_all = 0, True
    while tries_all or any(play[0] == then[0] for play, then in pairwise(plan)):
        length = len(plan)
        seating, index = start.copy(), 0
        while index < len(plan):
            card, seat = plan[index]
            if seat == FOUNDATION:
                is_tried = False
            elif tries_all:
                is_tried = not (is_tidy and _makes_way(seating, plan, index))
            else:
                is_tried = index + 1 < len(plan) and plan[index + 1][0] == card
            if is_tried:
                trials += 1
                if trials % _TRIALS_PER_SLICE == 0:
                    yield
                trial = seating.copy()
                rest = _without_first(trial, plan[index:], is_tidy)
                if rest is not None and trial.seats == end:
                    plan = plan[:index] + rest
                    continue
            seating.play(card, seat)
            index += 1
        if len(plan) == length:
            break
        tries_all = not is_tidy
    return plan


def _makes_way(seating: Seating, plan: list[Play], index: int) -> bool:
    """Is it a card's last play but for going home, and off a card that is wanted before then?"""
    card = plan[index][0]
    under, is_wanted = seating.seats[card], False
    for other, seat in plan[index + 1 :] if under < SPACE else ():
        if other == card:
            return is_wanted and seat == FOUNDATION
        is_wanted = is_wanted or under in (other, seat)
    return False


def _without_first(seating: Seating, plan: list[Play], gives_up: bool) -> list[Play] | None:
    """Follows a plan from its second play. The plays made, if they are fewer than the plan's."""
    (idler, _), *rest = plan
    seats, play, hosts = seating.seats, seating.play, seating.rules.hosts
    made: list[Play] = []
    index = 0
    while index < len(rest):
        card, seat = rest[index]
        index += 1
        if seats[card] == seat:
            continue
        if play(card, seat):
            made.append((card, seat))
            continue
        # The card left behind may be in the way: it can make its next move now instead of later.
        later = None
        for coming in rest[index:] if idler != NOTHING else ():
            if coming[0] == idler:
                later = coming
                break
        if later and seats[idler] != later[1] and play(*later):
            made.append(later)
            del rest[rest.index(later, index)]
            index -= 1
            idler = NOTHING
            continue
        if seat == FOUNDATION:
            return None
        for other in (*hosts[card], CELL, SPACE):
            if other != seats[card] and play(card, other):
                made.append((card, other))
                break
        else:
            if gives_up:
                return None
    return made
