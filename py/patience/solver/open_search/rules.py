"""An open game's rules as tables. Here a card is its index in `DECK`."""

from __future__ import annotations

from collections.abc import Callable

from patience.cards import DECK, KING, SUITS
from patience.games import Game

CARDS = range(len(DECK))
NOTHING = -1  # in place of a card or a kind
INDEX = {card: index for index, card in enumerate(DECK)}


class Rules:
    """`run_limit(free cells, spaces other than the target)` is the longest run that can move."""

    def __init__(self, game: Game, run_limit: Callable[[int, int], int]) -> None:
        self.column_count = game.column_count
        self.pile_names = game.columns + game.cells
        self.riders = [
            tuple(card for card in CARDS if game.builds_on(DECK[card], under)) for under in DECK
        ]
        # Cards of one kind are interchangeable in the columns: they differ only in their way home.
        roles = [(self.riders[card], [card in riders for riders in self.riders]) for card in CARDS]
        self.kind = [roles.index(role) for role in roles]
        self.takes = [self.kind[riders[0]] if riders else NOTHING for riders in self.riders]
        self.fills_space = [game.fills_space(card) for card in DECK]
        self.run_limit = [
            [run_limit(free, spaces) for spaces in range(game.column_count + 1)]
            for free in range(game.cell_count + 1)
        ]
        self.moves_runs = game.moves_with(DECK[self.riders[-1][0]], DECK[-1])
        self._homes: dict[tuple[int, ...], Home] = {}

    def home(self, heights: tuple[int, ...]) -> Home:
        if heights not in self._homes:
            self._homes[heights] = Home(self, heights)
        return self._homes[heights]


class Home:
    """One state of the foundations, shared by every position that has it."""

    __slots__ = ("_rules", "count", "heights", "playable", "safe")

    def __init__(self, rules: Rules, heights: tuple[int, ...]) -> None:
        self._rules = rules
        self.heights = heights
        self.count = sum(heights)
        self.playable = frozenset(
            4 * heights[suit] + suit for suit in SUITS if heights[suit] < KING
        )
        self.safe = frozenset(filter(self._is_needless, self.playable))

    def after(self, card: int) -> Home:
        heights = list(self.heights)
        heights[card % 4] += 1
        return self._rules.home(tuple(heights))

    def _is_needless(self, card: int) -> bool:
        """Is whatever could be built on the card at home, or able to go there just as safely?"""
        return all(
            rider // 4 < self.heights[rider % 4]
            or (rider in self.playable and self._is_needless(rider))
            for rider in self._rules.riders[card]
        )
