"""Takes the needless moves out of a line."""

from __future__ import annotations

from collections.abc import Generator

from patience.solver.open_search.line import CELL, FOUNDATION, SPACE, Play, Table

_TRIALS_PER_SLICE = 60


def shortened(
    start: Table, plan: list[Play], is_tidy: bool = False
) -> Generator[None, None, list[Play]]:
    """A plan with the same end, in which no move can be left out and the rest made to fit.

    The tidy pass's plans have little slack, so they get fewer repairs, and after one round only
    a card that moves twice running is tried.
    """
    end = start.copy()
    for play in plan:
        end.play(*play)
    trials, tries_all = 0, True
    while True:
        length = len(plan)
        table, index = start.copy(), 0
        while index < len(plan):
            card, seat = plan[index]
            moves_again = index + 1 < len(plan) and plan[index + 1][0] == card
            if seat != FOUNDATION and (tries_all or moves_again):
                trials += 1
                if trials % _TRIALS_PER_SLICE == 0:
                    yield
                trial = table.copy()
                rest = _without_first(trial, plan[index:], is_tidy)
                if rest is not None and trial.seats == end.seats:
                    plan = plan[:index] + rest
                    continue
            table.play(*plan[index])
            index += 1
        if len(plan) == length:
            return plan
        tries_all = not is_tidy


def _without_first(table: Table, plan: list[Play], gives_up: bool) -> list[Play] | None:
    """Follows a plan from its second play. The plays made, if they are fewer than the plan's."""
    (idler, _), *rest = plan
    seats, play, hosts = table.seats, table.play, table.rules.hosts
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
        later = next((p for p in rest[index:] if p[0] == idler), None)
        if later and seats[idler] != later[1] and play(*later):
            made.append(later)
            del rest[rest.index(later, index)]
            index -= 1
            idler = -1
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
