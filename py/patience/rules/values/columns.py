"""The rules of the columns: what goes on what, what moves together, and what fills a space."""

from __future__ import annotations

from collections.abc import Callable, Container, Set
from dataclasses import dataclass

from patience.rules.card_names import ANY_OF_RANK, RANK_NAMES
from patience.rules.cards import ACE, DECK, KING, SUITS, Card
from patience.words import Words, say


@dataclass(frozen=True, init=False)
class Building:
    """Which card may lie on which. The function is asked once, and only its answers are kept."""

    riders: tuple[int, ...]  # for each card of DECK, a bit for each card that goes on it

    def __init__(self, allows: Callable[[Card, Card], bool]) -> None:
        riders = (sum(1 << n for n, card in enumerate(DECK) if allows(card, on)) for on in DECK)
        object.__setattr__(self, "riders", tuple(riders))

    def allows(self, card: Card, under: Card, base: int = ACE) -> bool:
        """The ranks are counted round the corner from `base`."""
        if not (card.rank and under.rank):
            return False
        rider = (card.rank - base) % KING * 4 + card.suit
        return bool(self.riders[(under.rank - base) % KING * 4 + under.suit] >> rider & 1)


DOWN_IN_ANY_SUIT = Building(lambda card, under: card.rank + 1 == under.rank)
DOWN_IN_SUIT = Building(lambda card, under: (card.rank + 1, card.suit) == under)
DOWN_IN_ALTERNATE_COLOURS = Building(
    lambda card, under: card.rank + 1 == under.rank and card.is_red != under.is_red
)
NO_BUILDING = Building(lambda card, under: False)


@dataclass(frozen=True)
class Lifting:
    """Which cards of a column move together, and how many at once."""

    together: Building | None = None  # None for the game's own building
    through_cells: bool = False  # no more than could pass through the free cells one by one
    through_spaces: bool = False  # each empty column doubles that

    def room(self, free_cells: int, spaces: int) -> int:
        """The most cards that move at once, if they must pass through cells."""
        return (free_cells + 1) << (spaces if self.through_spaces else 0)


ONE_CARD = Lifting(NO_BUILDING)
RUNS = Lifting()
RUNS_IN_SUIT = Lifting(DOWN_IN_SUIT)
RUNS_THROUGH_CELLS = Lifting(through_cells=True)
RUNS_THROUGH_CELLS_AND_SPACES = Lifting(through_cells=True, through_spaces=True)
ANY_FACE_UP = Lifting(Building(lambda card, under: True))


@dataclass(frozen=True, init=False)
class Spaces:
    """The ranks that may fill an empty column."""

    ranks: frozenset[int]
    from_reserve: bool  # while the reserve lasts, it fills a space at once

    def __init__(self, ranks: Container[int], *, from_reserve: bool = False) -> None:
        object.__setattr__(self, "ranks", frozenset(r for r in range(ACE, KING + 1) if r in ranks))
        object.__setattr__(self, "from_reserve", from_reserve)

    @property
    def refusal(self) -> Words:
        if self.ranks == {KING}:
            return say("Only a king can fill an empty column.")
        if self.ranks:
            return say("That card cannot fill an empty column.")
        return say("An empty column stays empty.")


ANY_CARD = Spaces(range(ACE, KING + 1))
KINGS_ONLY = Spaces((KING,))
NO_CARD = Spaces(())
FROM_RESERVE = Spaces(ANY_CARD.ranks, from_reserve=True)


def why_not_built(card: Card, under: Card, taken: Set[Card]) -> Words:
    """The reason is read off the cards that are `taken`, so it is true under any rule."""
    if not taken and under.rank == ACE:
        return say("Nothing goes on an ace in a column.")
    if not taken:
        return say("Nothing goes on the {card} in a column.", card=under)
    if len({other.rank for other in taken}) == 1:
        first = min(taken)
        if len(taken) == 1:
            return say(
                "The {under} takes the {wanted}, not the {card}.",
                under=under,
                wanted=first,
                card=card,
            )
        if len(taken) == len(SUITS):
            wanted = ANY_OF_RANK[first.rank - 1]
            return say(
                "The {under} takes {wanted}, not the {card}.", under=under, wanted=wanted, card=card
            )
        rank, colours = RANK_NAMES[first.rank - 1], {other.is_red for other in taken}
        if colours == {True}:
            return say(
                "The {under} takes a red {rank}, not the {card}.", under=under, rank=rank, card=card
            )
        if colours == {False}:
            return say(
                "The {under} takes a black {rank}, not the {card}.",
                under=under,
                rank=rank,
                card=card,
            )
    return say("The {card} does not go on the {under}.", card=card, under=under)
