"""The boards that a search tries in turn, from the quickest to the one that settles everything."""

from __future__ import annotations

from collections.abc import Set

from patience.rules.cards import Cards
from patience.solver.open_search.board import HOME, Board, Pile, Step
from patience.solver.open_search.rules import HOME_KEY_BITS, INDEX, NOTHING, Home, Rules
from patience.solver.open_search.weights import Weights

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
