"""Which steps of a plan must wait for which."""

from __future__ import annotations

from patience.solver.klondike.bits import ALL, KINGS, SUIT_OF, bits_in, with_twins
from patience.solver.klondike.table import Plan, Table

_SPACE = 0


def prerequisites(table: Table, plan: Plan) -> list[int]:
    """For each step, a mask of the earlier steps that it needs. Any order that obeys them is legal.

    Steps keep their order on each card and each foundation. Beyond that, a step uses up an
    uncovered twin or a space, and waits for the step that provided it.
    """
    state = table.start
    # For each pair of twins, and for spaces: the steps that provided those not yet used up.
    providers = {place: [0] * count for place, count in _places(table).items()}
    last_on_card: dict[int, int] = {}
    last_on_suit: dict[int, int] = {}
    needs = []
    for index, step in enumerate(plan):
        card, this = abs(step), 1 << index
        fixed, face_up, home = state
        need = last_on_card.get(card, 0)
        last_on_card[card] = this
        if step < 0 or card & home:
            need |= last_on_suit.get(SUIT_OF[card], 0)
            last_on_suit[SUIT_OF[card]] = this
        if step > 0 or card & face_up:
            need |= providers[_place_under(card) if step > 0 else with_twins(card)].pop(0)
        if card & fixed & face_up:
            shown = table.frees[card][1]
            last_on_card.update(dict.fromkeys(bits_in(shown), this))
            providers[with_twins(shown & -shown)].append(this)
        elif card & face_up:
            providers[_place_under(card)].append(this)
        elif step > 0:
            providers[with_twins(card)].append(this)
        needs.append(need)
        state = table.after(state, step)
    return needs


def _place_under(card: int) -> int:
    return with_twins(card) << 4 & ALL


def _places(table: Table) -> dict[int, int]:
    """How many of each pair of twins are uncovered at the start, and how many columns are empty."""
    face_up, loose = table.face_up, table.face_up & ~table.fixed
    places = {_SPACE: table.column_count - (face_up & (table.fixed | KINGS)).bit_count()}
    for shift in range(0, 52, 2):
        twins = 3 << shift
        places[twins] = (face_up & twins).bit_count() - (loose & twins >> 4).bit_count()
    return places
