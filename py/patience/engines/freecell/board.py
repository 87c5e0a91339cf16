"""A position as a list of piles, columns then cells, and the steps that lead on from it.

A card is its index in `DECK`: 4 x rank + suit, from 0.

Piles are shared between positions and know their own key and cost. A position's key and cost are
the sums over its piles, so the order of the piles is forgotten and a step changes only two terms.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Set
from functools import cached_property, lru_cache

from patience.engines.freecell.weights import Weights
from patience.rules import notation
from patience.rules.cards import DECK, KING, SUITS, Cards
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.rules.values.columns import ONE_CARD

CARDS = range(len(DECK))
NOTHING = -1  # in place of a card or a kind
INDEX = {card: index for index, card in enumerate(DECK)}
HOME_KEY_BITS = 16

_MOST_HOMES_KEPT = 2000

HOME = -1  # in place of a target pile's index

_SINGLES = [bytes([card]) for card in CARDS]
_ONLY = [(index,) for index in CARDS]
_SEVEN, _KING = 6, 12


class Rules:
    """What the search needs to know of a game, read off the game itself.

    `run_limit[free cells][spaces other than the target]` is the longest run that a step carries.
    If `moves_runs`, that is one move of the game; otherwise it is spelled out through the spaces.
    """

    def __init__(self, game: Game) -> None:
        self.columns = game.columns
        self.cells = game.cells
        self.moves_home = [Move(pile, notation.HOME) for pile in game.columns + game.cells]
        self.moves_runs = game.lifting != ONE_CARD
        self.run_limit = [
            [_longest_run(game, free, spaces) for spaces in range(game.column_count + 1)]
            for free in range(game.cell_count + 1)
        ]
        self.fills_space = [game.fills_space(card) for card in DECK]
        # A card's riders may be built on it, and its hosts are those that it may be built on.
        self.riders = [[c for c in CARDS if game.builds_on(DECK[c], host)] for host in DECK]
        self.rider_bits = [*(sum(1 << c for c in riders) for riders in self.riders), 0]
        self.hosts = [[host for host in CARDS if card in self.riders[host]] for card in CARDS]
        # Twins differ only in their foundation. The first of them stands for their kind.
        roles = [(self.riders[card], self.hosts[card]) for card in CARDS]
        self.twins = [[card for card in CARDS if roles[card] == role] for role in roles]
        self.kind = [twins[0] for twins in self.twins]
        self.has_twins = self.kind != list(CARDS)
        self.takes = [self.kind[riders[0]] if riders else NOTHING for riders in self.riders]
        self._homes: dict[int, Home] = {}

    def home(self, heights: tuple[int, ...]) -> Home:
        return self.home_by_key(sum(heights[suit] << 4 * suit for suit in SUITS))

    def home_by_key(self, key: int) -> Home:
        if key not in self._homes:
            if len(self._homes) == _MOST_HOMES_KEPT:
                self._homes.clear()
            self._homes[key] = Home(self, key)
        return self._homes[key]


rules_of = lru_cache(maxsize=16)(Rules)


def _longest_run(game: Game, free: int, spaces: int) -> int:
    if game.lifting == ONE_CARD:
        return 1 << spaces if all(map(game.fills_space, DECK)) else 1
    return game.lifting.room(free, spaces) if game.lifting.through_cells else KING


class Home:
    """One state of the foundations. Its key holds their heights, four bits each."""

    def __init__(self, rules: Rules, key: int) -> None:
        self._rules = rules
        self.heights = heights = [key >> 4 * suit & 15 for suit in SUITS]
        self.key = key
        self.playable = {4 * heights[suit] + suit for suit in SUITS if heights[suit] < KING}
        self.is_full = not self.playable

    @cached_property
    def safe(self) -> set[int]:
        return set(filter(self._is_needless, self.playable))

    def holds(self, card: int) -> bool:
        return card // 4 < self.heights[card % 4]

    def after(self, card: int) -> Home:
        return self._rules.home_by_key(self.key + (1 << card % 4 * 4))

    def _is_needless(self, card: int) -> bool:
        """Is whatever could be built on the card at home, or able to go there just as safely?"""
        for rider in self._rules.riders[card]:
            if not (self.holds(rider) or (rider in self.playable and self._is_needless(rider))):
                return False
        return True


class Pile:
    """A top card on a smaller pile, or an empty column or cell."""

    __slots__ = (
        *("card", "under", "takes", "lifts", "grown"),
        *("key", "cost", "strays", "lowest", "cover"),
    )

    card: int
    under: Pile
    takes: int  # the kind that may be built on it
    lifts: list[Lift]  # the ways to take cards off it, shortest first
    grown: dict[bytes, Pile]  # what it becomes under more cards
    key: int
    cost: int
    strays: int  # a bit for each card that is out of sequence
    lowest: int
    cover: int  # what any card pays for lying on these


def _empty_pile() -> Pile:
    pile = Pile()
    pile.card = pile.takes = NOTHING
    pile.under, pile.lifts, pile.grown, pile.lowest = pile, [], {}, _KING
    pile.key = pile.cost = pile.strays = pile.cover = 0
    return pile


Lift = tuple[int, int, bytes, Pile]  # the deepest card's kind, how many, the cards, what is left
Step = tuple[int, int, Lift]  # source, target and what moves


class Board(ABC):
    """Makes the piles of one pass. Subclasses decide which positions count as the same."""

    proves_wins = True  # its steps are legal moves
    proves_losses = True  # if it has no win, neither has the game

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules = rules
        self.weights = weights
        self.space = _empty_pile()
        self.cell = _empty_pile()

    @abstractmethod
    def key(self, under: Pile, card: int) -> int:
        """The key of `under` with `card` on it."""

    def forced(self, home: Home) -> Set[int]:
        """The cards that go home as soon as they are uncovered."""
        return home.safe

    def lay_out(self, position: Position) -> list[Pile]:
        columns = [self.dealt(self.space, cards) for cards in position.columns]
        return columns + [self.dealt(self.cell, (c,) if c else ()) for c in position.cells]

    def dealt(self, empty: Pile, cards: Cards) -> Pile:
        """A pile of the position that the search starts from."""
        return self.grow(empty, bytes(INDEX[card] for card in cards))

    def grow(self, pile: Pile, cards: bytes) -> Pile:
        """`pile` with `cards` on it."""
        top = pile
        for card in cards:
            grown, single = top.grown, _SINGLES[card]
            if single not in grown:
                grown[single] = self.stacked(top, card)
            top = grown[single]
        pile.grown[cards] = top
        return top

    def steps(self, piles: list[Pile], home: Home) -> list[Step]:
        """Every move, but for those that only exchange two spaces or two cells."""
        space, cell, playable = self.space, self.cell, home.playable
        takers: dict[int, tuple[int, ...]] = {}
        for target, pile in enumerate(piles):
            kind = pile.takes
            takers[kind] = (*takers[kind], target) if kind in takers else _ONLY[target]
        spaces, free = piles.count(space), piles.count(cell)
        limits = self.rules.run_limit[free]
        longest = limits[spaces]
        steps = []
        for source, pile in enumerate(piles):
            if pile.card in playable:
                steps.append((source, HOME, pile.lifts[0]))
            for lift in pile.lifts:
                if lift[1] > longest:
                    break
                if lift[0] in takers:
                    for target in takers[lift[0]]:
                        steps.append((source, target, lift))
        if spaces:
            target, longest = piles.index(space), limits[spaces - 1]
            fills_space = self.rules.fills_space
            for source, pile in enumerate(piles):
                for lift in pile.lifts[:longest]:
                    if lift[3] is not space and fills_space[lift[0]]:
                        steps.append((source, target, lift))
        if free:
            target = piles.index(cell)
            for source, pile in enumerate(piles[: len(self.rules.columns)]):
                if pile is not space and self.parks(pile, free, home):
                    steps.append((source, target, pile.lifts[0]))
        return steps

    def parks(self, pile: Pile, free: int, home: Home) -> bool:
        """Is it worth trying the pile's top card in a cell?"""
        return True

    def after(
        self, piles: list[Pile], home: Home, step: Step, played: list[Step] | None = None
    ) -> tuple[list[Pile], Home]:
        """The position after a step and the forced steps that follow, which go in `played`."""
        source, target, (_, _, cards, rest) = step
        child = piles.copy()
        child[source] = rest
        if target == HOME:
            home = home.after(cards[0])
        else:
            child[target] = piles[target].grown.get(cards) or self.grow(piles[target], cards)
        return child, self.settle(child, home, played)

    def settle(self, piles: list[Pile], home: Home, played: list[Step] | None = None) -> Home:
        """Takes the forced cards off `piles`, noting the steps in `played`."""
        forced = self.forced(home)
        while True:
            for pile in piles:
                if pile.card in forced:
                    break
            else:
                return home
            source = piles.index(pile)
            piles[source] = pile.under
            home = home.after(pile.card)
            forced = self.forced(home)
            if played is not None:
                played.append((source, HOME, pile.lifts[0]))

    def stacked(self, under: Pile, card: int) -> Pile:
        """A new pile."""
        rules, weights = self.rules, self.weights
        kind, rank, single = rules.kind[card], card // 4, _SINGLES[card]
        pile = Pile()
        pile.card = card
        pile.grown = {}
        pile.under = under
        pile.key = self.key(under, card)
        pile.lifts = lifts = [(kind, 1, single, under)]
        if under is self.cell:
            pile.cost, pile.takes = weights.card + weights.cell, NOTHING
            pile.strays = pile.cover = pile.lowest = 0
            return pile
        cost = under.cost + under.cover + weights.card
        lowest, strays = under.lowest, under.strays
        in_sequence = under.takes == kind
        if in_sequence:
            for deepest, size, cards, rest in under.lifts:
                lifts.append((deepest, size + 1, cards + single, rest))
        elif under is self.space:
            cost += weights.column + weights.low_base * (_KING - rank)
        else:
            cost += weights.stray + (weights.gap * (lowest - rank) if rank < lowest else 0)
            strays += 1 << card
        if rank > lowest:
            cost += weights.run_burying if in_sequence else weights.stray_burying
            cost += weights.buried_low * (_SEVEN - lowest) + weights.buried_gap * (rank - lowest)
        else:
            lowest = rank
        pile.takes = rules.takes[card]
        pile.cost, pile.lowest, pile.strays = cost, lowest, strays
        pile.cover = under.cover + weights.cover + weights.covered_low * (_KING - rank)
        return pile


def totals(piles: list[Pile], home: Home) -> tuple[int, int, int]:
    """A position's key, cost and stray cards."""
    key, cost, strays = home.key, 0, 0
    for pile in piles:
        key += pile.key
        cost += pile.cost
        strays += pile.strays
    return key, cost, strays
